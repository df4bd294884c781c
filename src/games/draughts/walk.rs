//! Follows every capture to its end, one piece at a time, and keeps those that rank highest.

use super::board::{self, Direction, SquareIndex, bit, squares};
use super::capture::Jumps;
use super::{Move, Moves, Position, Priority, Rules};
use crate::types::MoveList;

/// Past this many moves, sorting out duplicates at the end beats looking for each.
const LONG_LIST: usize = 32;

/// Fills an empty list with the captures that rank highest among those of `capturers`.
#[inline(never)]
pub fn generate<R: Rules>(rules: R, position: &Position, capturers: u64, moves: &mut Moves) {
    let (variant, side) = (rules.variant(), position.side());
    let men_jumps = Jumps::of_men(variant, position, side);
    let mut walk = Walk {
        rules,
        moves,
        best_rank: 0,
        enemy_kings: position.kings(!side),
        crowning_row: variant.board.crowning_row(side),
        from: 0,
        jumps: men_jumps,
        is_crowned_in_passing: false,
    };
    for from in squares(capturers & position.men(side)) {
        (walk.from, walk.jumps) = (from, men_jumps.vacating(bit(from)));
        walk.hop(from, Haul::start(variant.priority, false));
    }
    for from in squares(capturers & position.kings(side)) {
        (walk.from, walk.jumps) =
            (from, Jumps::of_kings(variant, position, side).vacating(bit(from)));
        let haul = Haul::start(variant.priority, true);
        if variant.flying_kings {
            walk.fly(from, haul, None);
        } else {
            walk.hop(from, haul);
        }
    }
    if variant.huffing || moves.len() > LONG_LIST {
        moves.remove_duplicates();
    }
}

/// What a capture has taken so far.
#[derive(Clone, Copy)]
struct Haul {
    captured: u64,
    /// Only the captures of the highest rank are legal.
    rank: u32,
}

impl Haul {
    #[inline(always)]
    fn start(priority: Priority, by_king: bool) -> Self {
        let rank = match priority {
            Priority::KingCaptures | Priority::Frisian => u32::from(by_king),
            Priority::Italian => u32::from(by_king) << 20,
            Priority::Free | Priority::MostPieces | Priority::MostPiecesThenKings => 0,
        };
        Self { captured: 0, rank }
    }

    #[inline(always)]
    fn with(self, priority: Priority, victim: u64, kings: u64) -> Self {
        let king = u32::from(victim & kings != 0);
        let gain = match priority {
            Priority::Free | Priority::KingCaptures => 0,
            Priority::MostPieces => 1,
            Priority::MostPiecesThenKings => 64 + king,
            // Kings are worth 199 to a man's 100, doubled to leave the lowest bit to the capturer.
            Priority::Frisian => 200 + 198 * king,
            // From the top: pieces, the capturer, kings, then a bit for each king by its turn.
            Priority::Italian => (1 << 24) + king * ((1 << 16) + (1 << 15 >> (self.rank >> 24))),
        };
        Self { captured: self.captured | victim, rank: self.rank + gain }
    }
}

struct Walk<'a, R> {
    rules: R,
    moves: &'a mut Moves,
    best_rank: u32,
    enemy_kings: u64,
    crowning_row: u64,
    /// Where the capturing piece started.
    from: SquareIndex,
    /// Its jumps. They stay the same all the way, because victims are lifted after the move.
    jumps: Jumps,
    is_crowned_in_passing: bool,
}

impl<R: Rules> Walk<'_, R> {
    /// The adjacent pieces that can be jumped next.
    #[inline(always)]
    fn adjacent_victims(&self, square: SquareIndex, haul: Haul) -> u64 {
        let mut victims = 0;
        Direction::each(
            self.rules.variant().orthogonal_captures,
            #[inline(always)]
            |direction| victims |= direction.ahead(bit(square)) & self.jumps.victims(direction),
        );
        victims & !haul.captured
    }

    /// Goes on with a man, or with a king that does not fly.
    #[inline(always)]
    fn hop(&mut self, square: SquareIndex, haul: Haul) {
        self.hop_over(self.adjacent_victims(square, haul), square, haul);
    }

    fn hop_over(&mut self, victims: u64, square: SquareIndex, haul: Haul) {
        let variant = self.rules.variant();
        for victim in squares(victims) {
            let to = 2 * victim - square;
            let haul = haul.with(variant.priority, bit(victim), self.enemy_kings);
            if variant.crowns_in_passing && bit(to) & self.crowning_row != 0 {
                self.is_crowned_in_passing = true;
                let goes_on = self.fly(to, haul, None);
                self.is_crowned_in_passing = false;
                self.stop(to, haul, goes_on);
                continue;
            }
            let next_victims = self.adjacent_victims(to, haul);
            if next_victims != 0 {
                self.hop_over(next_victims, to, haul);
            }
            self.stop(to, haul, next_victims != 0);
        }
    }

    /// Goes on with a flying king in every direction but `tried`, and tells whether it can.
    fn fly(&mut self, square: SquareIndex, haul: Haul, tried: Option<Direction>) -> bool {
        let mut goes_on = false;
        Direction::each(
            self.rules.variant().orthogonal_captures,
            #[inline(always)]
            |direction| {
                let blocker = board::blocker(square, direction, self.jumps.empty());
                let victim = blocker & self.jumps.victims(direction) & !haul.captured;
                if victim != 0 && tried != Some(direction) {
                    goes_on = true;
                    self.fly_over(victim, direction, haul);
                }
            },
        );
        goes_on
    }

    #[inline(never)]
    fn fly_over(&mut self, victim: u64, direction: Direction, haul: Haul) {
        let variant = self.rules.variant();
        let haul = haul.with(variant.priority, victim, self.enemy_kings);
        let square = victim.trailing_zeros() as SquareIndex;
        let mut landings = board::slide(square, direction, self.jumps.empty());
        let (mut goes_on, mut tried) = (false, None);
        for landing in squares(landings) {
            goes_on |= self.fly(landing, haul, tried);
            // Straight on, every landing square leads to the same victim.
            tried = Some(direction);
        }
        if variant.halts_behind_king && victim & self.enemy_kings != 0 {
            landings = direction.ahead(victim);
        }
        for landing in squares(landings) {
            self.stop(landing, haul, goes_on);
        }
    }

    /// Ends a capture on `to`, if the rules let it end there.
    #[inline(always)]
    fn stop(&mut self, to: SquareIndex, haul: Haul, could_go_on: bool) {
        if could_go_on && !self.rules.variant().huffing || haul.rank < self.best_rank {
            return;
        }
        if haul.rank > self.best_rank {
            self.best_rank = haul.rank;
            self.moves.clear();
        }
        let mv = Move::new(self.from, to, haul.captured)
            .stopping_short(could_go_on)
            .crowned_in_passing(self.is_crowned_in_passing);
        if self.moves.len() > LONG_LIST || !self.moves.contains(&mv) {
            self.moves.push(mv);
        }
    }
}
