//! Follows every capture to its end, one piece at a time, and keeps those that rank highest.

use super::board::{self, Direction, Lines, SquareIndex};
use super::capture::Jumps;
use super::{Bitboard, Move, Moves, Position, Priority, Rules, Word};
use crate::types::MoveList;

/// Past this many moves, sorting out duplicates at the end beats looking for each.
const LONG_LIST: usize = 32;

/// Fills an empty list with the captures that rank highest among those of `capturers`.
#[inline(never)]
pub fn generate<R: Rules>(
    rules: R,
    position: &Position<R::Word>,
    capturers: Bitboard<R::Word>,
    moves: &mut Moves<R::Word>,
) {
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
    for from in (capturers & position.men(side)).squares() {
        (walk.from, walk.jumps) = (from, men_jumps.vacating(Bitboard::of(from)));
        walk.hop(from, PartialCapture::start(variant.priority, false));
    }
    for from in (capturers & position.kings(side)).squares() {
        (walk.from, walk.jumps) =
            (from, Jumps::of_kings(variant, position, side).vacating(Bitboard::of(from)));
        let so_far = PartialCapture::start(variant.priority, true);
        if variant.flying_kings {
            walk.fly(from, so_far, [None; 2]);
        } else {
            walk.hop(from, so_far);
        }
    }
    if variant.huffing || moves.len() > LONG_LIST {
        moves.remove_duplicates();
    }
}

/// What a capture has taken so far.
#[derive(Clone, Copy)]
struct PartialCapture<W: Word> {
    captured: Bitboard<W>,
    /// Only the captures of the highest rank are legal.
    rank: u32,
}

impl<W: Word> PartialCapture<W> {
    #[inline(always)]
    fn start(priority: Priority, by_king: bool) -> Self {
        let rank = match priority {
            Priority::KingCaptures | Priority::Frisian => u32::from(by_king),
            Priority::Italian => u32::from(by_king) << 20,
            Priority::Free | Priority::MostPieces | Priority::MostPiecesThenKings => 0,
        };
        Self { captured: Bitboard::EMPTY, rank }
    }

    #[inline(always)]
    fn with(self, priority: Priority, victim: Bitboard<W>, kings: Bitboard<W>) -> Self {
        let king = u32::from(victim.intersects(kings));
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

struct Walk<'a, R: Rules> {
    rules: R,
    moves: &'a mut Moves<R::Word>,
    best_rank: u32,
    enemy_kings: Bitboard<R::Word>,
    crowning_row: Bitboard<R::Word>,
    /// Where the capturing piece started.
    from: SquareIndex,
    /// Its jumps, with every victim still on the board.
    jumps: Jumps<R::Word>,
    is_crowned_in_passing: bool,
}

impl<R: Rules> Walk<'_, R> {
    #[inline(always)]
    fn lines(&self) -> Lines {
        self.rules.variant().capture_lines::<R::Word>()
    }

    /// The jumps of a flying king. A man cannot come back to where it took a piece.
    #[inline(always)]
    fn jumps_after(&self, so_far: PartialCapture<R::Word>) -> Jumps<R::Word> {
        self.jumps.vacating(so_far.captured.only_if(self.lifts_at_once()))
    }

    #[inline(always)]
    fn lifts_at_once(&self) -> bool {
        R::Word::IS_WIDE && self.rules.variant().lifts_at_once
    }

    /// The adjacent pieces that can be jumped next.
    #[inline(always)]
    fn adjacent_victims(
        &self,
        square: SquareIndex,
        so_far: PartialCapture<R::Word>,
    ) -> Bitboard<R::Word> {
        self.jumps.adjacent_victims(square) & !so_far.captured
    }

    /// Goes on with a man, or with a king that does not fly.
    #[inline(always)]
    fn hop(&mut self, square: SquareIndex, so_far: PartialCapture<R::Word>) {
        self.hop_over(self.adjacent_victims(square, so_far), square, so_far);
    }

    fn hop_over(
        &mut self,
        victims: Bitboard<R::Word>,
        square: SquareIndex,
        so_far: PartialCapture<R::Word>,
    ) {
        let variant = self.rules.variant();
        for victim in victims.squares() {
            let to = 2 * victim - square;
            let so_far = so_far.with(variant.priority, Bitboard::of(victim), self.enemy_kings);
            if variant.crowns_in_passing && self.crowning_row.contains(to) {
                self.is_crowned_in_passing = true;
                let goes_on = self.fly(to, so_far, [None; 2]);
                self.is_crowned_in_passing = false;
                self.stop(to, so_far, goes_on);
                continue;
            }
            let next_victims = self.adjacent_victims(to, so_far);
            if next_victims.any() {
                self.hop_over(next_victims, to, so_far);
            }
            self.stop(to, so_far, next_victims.any());
        }
    }

    /// Goes on with a flying king in every direction that is not `barred`, and tells whether it can.
    fn fly(
        &mut self,
        square: SquareIndex,
        so_far: PartialCapture<R::Word>,
        barred: [Option<Direction>; 2],
    ) -> bool {
        let (jumps, mut goes_on) = (self.jumps_after(so_far), false);
        self.lines().each(
            #[inline(always)]
            |direction| {
                let blocker = board::blocker(square, direction, jumps.empty());
                let victim = blocker & jumps.victims(direction) & !so_far.captured;
                if victim.any() && !barred.contains(&Some(direction)) {
                    goes_on = true;
                    self.fly_over(victim, direction, so_far);
                }
            },
        );
        goes_on
    }

    #[inline(never)]
    fn fly_over(
        &mut self,
        victim: Bitboard<R::Word>,
        direction: Direction,
        so_far: PartialCapture<R::Word>,
    ) {
        let variant = self.rules.variant();
        let so_far = so_far.with(variant.priority, victim, self.enemy_kings);
        let square = victim.first();
        let mut landings = board::slide(square, direction, self.jumps_after(so_far).empty());
        // A victim that stays on the board bars the way back by itself.
        let back = self.lifts_at_once().then_some(direction.opposite());
        let (mut goes_on, mut tried) = (false, None);
        for landing in landings.squares() {
            goes_on |= self.fly(landing, so_far, [tried, back]);
            // Straight on, every landing square leads to the same victim.
            tried = Some(direction);
        }
        if variant.halts_behind_king && victim.intersects(self.enemy_kings) {
            landings = direction.ahead(victim);
        }
        for landing in landings.squares() {
            self.stop(landing, so_far, goes_on);
        }
    }

    /// Ends a capture on `to`, if the rules let it end there.
    #[inline(always)]
    fn stop(&mut self, to: SquareIndex, so_far: PartialCapture<R::Word>, could_go_on: bool) {
        if could_go_on && !self.rules.variant().huffing || so_far.rank < self.best_rank {
            return;
        }
        if so_far.rank > self.best_rank {
            self.best_rank = so_far.rank;
            self.moves.clear();
        }
        let mv = Move::new(self.from, to, so_far.captured)
            .stopping_short(could_go_on)
            .crowned_in_passing(self.is_crowned_in_passing);
        if self.moves.len() > LONG_LIST || !self.moves.contains(&mv) {
            self.moves.push(mv);
        }
    }
}
