//! Plays a record through under one variant's rules.

use super::lexer::{Label, text};
use super::record::{Kind, Record, Remark, Token};
use crate::game::{Game, MoveList, NotationError, Side};
use crate::games::draughts::board::squares;
use crate::games::draughts::{Draughts, Move, Moves, Position, Square, Variant};
use crate::text::excerpt;

/// How many tokens of a record may be tried to settle its ambiguous captures.
const LOOKAHEAD: usize = 20_000;
/// How many unsettled captures may hang on one another.
const LOOKAHEAD_DEPTH: usize = 16;

/// What a record's tokens turned out to mean.
#[derive(Clone, Copy)]
pub enum Step {
    Move(Move),
    SetUp,
    /// The variation that opens here is illegal, up to the token at this index.
    Illegal(usize),
}

pub struct Replay {
    pub variant: &'static Variant,
    pub start: Position,
    /// By the index of their token.
    pub steps: Vec<(usize, Step)>,
    /// The length of the main line.
    pub plies: usize,
    pub warnings: Vec<Remark>,
    /// Whether men had to be crowned, which speaks against this variant.
    pub was_mended: bool,
}

/// Where a line of play stands.
#[derive(Clone, Copy)]
pub struct Cursor {
    pub position: Position,
    /// The position before the last move, from which a variation starts.
    pub before: Position,
}

impl Cursor {
    pub fn new(position: Position) -> Self {
        Self { position, before: position }
    }

    pub fn play(&mut self, variant: &'static Variant, mv: Move) {
        *self =
            Self { position: Draughts(variant).play(&self.position, mv), before: self.position };
    }
}

pub fn replay(record: &Record, variant: &'static Variant) -> Result<Replay, Remark> {
    let steps = Vec::with_capacity(record.tokens.len());
    let start = variant.start();
    let replay =
        Replay { variant, start, steps, plies: 0, warnings: Vec::new(), was_mended: false };
    let mut walker = Walker { record, variant, replay, moves: Moves::default(), budget: LOOKAHEAD };
    if let Some(fen) = record.tag("FEN") {
        let offset = fen.as_ptr().addr() - record.source.as_ptr().addr();
        walker.replay.start = walker.set_up(fen, offset, 0)?;
    }
    walker.walk()?;
    Ok(walker.replay)
}

/// The position of a set-up within a game, which [`replay`] has accepted.
pub fn position_of(variant: &Variant, fen: &[u8]) -> Position {
    variant.parse_setup(&with_both_sides(text(fen))).map_or(variant.start(), |setup| setup.position)
}

/// Collections hold the place of a missing diagram with an empty board, written `W::.`
fn with_both_sides(fen: &str) -> String {
    fen.trim_end_matches('.').strip_suffix("::").map_or(fen.into(), |start| format!("{start}:W:B"))
}

struct Walker<'a> {
    record: &'a Record<'a>,
    variant: &'static Variant,
    replay: Replay,
    moves: Moves,
    budget: usize,
}

impl Walker<'_> {
    /// Reads a FEN that is followed by the tokens from `next`.
    fn set_up(&mut self, fen: &str, offset: usize, next: usize) -> Result<Position, Remark> {
        let setup = self
            .variant
            .parse_setup(&with_both_sides(fen))
            .map_err(|error| remark(offset, &error))?;
        for square in squares(setup.crowned) {
            let name = self.variant.square_name(square);
            self.warn(offset, format!("the man on {name} stands on its crowning row: crowned"));
            self.replay.was_mended = true;
        }
        let first = setup.position;
        if !setup.side_unknown || next > 0 {
            return Ok(first);
        }
        let pieces = Side::BOTH.map(|side| first.pieces(side));
        let second = Position::new(Side::Second, pieces, first.all_kings());
        Ok(if self.reach(second, next, 0) > self.reach(first, next, 0) { second } else { first })
    }

    fn walk(&mut self) -> Result<(), Remark> {
        let mut cursor = Cursor::new(self.replay.start);
        // For each open variation: its token, the steps before it, and the line that it left.
        let mut outer: Vec<(usize, usize, Cursor)> = Vec::new();
        let mut index = 0;
        while let Some(token) = self.record.tokens.get(index) {
            let step = match token.kind {
                Kind::Move(_) | Kind::Spelled => self.choose(&cursor.position, index).map(|mv| {
                    cursor.play(self.variant, mv);
                    self.replay.plies += usize::from(outer.is_empty());
                    Some(Step::Move(mv))
                }),
                Kind::SetUp(fen) => {
                    self.set_up(text(fen), token.span.start, index + 1).map(|new| {
                        cursor = Cursor::new(new);
                        Some(Step::SetUp)
                    })
                }
                Kind::Open => {
                    outer.push((index, self.replay.steps.len(), cursor));
                    cursor = Cursor::new(cursor.before);
                    Ok(None)
                }
                Kind::Close => {
                    cursor = outer.pop().map_or(cursor, |(_, _, left)| left);
                    Ok(None)
                }
                _ => Ok(None),
            };
            match step {
                Ok(step) => self.replay.steps.extend(step.map(|step| (index, step))),
                Err(fault) => {
                    let Some((open, steps, left)) = outer.pop() else { return Err(fault) };
                    self.warn(fault.offset, fault.message + "; its variation is kept as a comment");
                    (index, cursor) = (self.end_of_line(index), left);
                    self.replay.steps.truncate(steps);
                    self.replay.steps.push((open, Step::Illegal(index)));
                }
            }
            index += 1;
        }
        Ok(())
    }

    /// The index of the token that closes the line in which `index` stands.
    fn end_of_line(&self, index: usize) -> usize {
        let mut depth = 1;
        let closes = |token: &Token| {
            depth += i32::from(matches!(token.kind, Kind::Open));
            depth -= i32::from(matches!(token.kind, Kind::Close));
            depth == 0
        };
        let rest = &self.record.tokens[index + 1..];
        index + 1 + rest.iter().position(closes).unwrap_or(rest.len())
    }

    #[inline(always)]
    fn choose(&mut self, position: &Position, index: usize) -> Result<Move, Remark> {
        let token = &self.record.tokens[index];
        if let Some(mv) = self.only_move_between_ends(position, token) {
            return Ok(mv);
        }
        match self.meanings(position, token) {
            Ok(meanings) if meanings.len() == 1 => Ok(meanings[0]),
            Ok(meanings) => Ok(self.settle(position, index, &meanings)),
            Err(error) => Err(remark(token.span.start, &error)),
        }
    }

    /// The usual case, in which no text is needed.
    #[inline(always)]
    fn only_move_between_ends(&mut self, position: &Position, token: &Token) -> Option<Move> {
        let Kind::Move(labels) = &token.kind else { return None };
        let &[from, to] = &self.record.labels[labels.clone()] else { return None };
        let ends = (self.square(from)?, self.square(to)?, None);
        self.moves.clear();
        Draughts(self.variant).generate(position, &mut self.moves);
        let mut fitting = self.moves.iter().filter(|mv| (mv.from(), mv.to(), mv.huffed()) == ends);
        fitting.next().copied().filter(|_| fitting.next().is_none())
    }

    #[inline(always)]
    fn square(&self, label: Label) -> Option<Square> {
        match label {
            Label::Number(number) => self.variant.numbered_square(number),
            Label::Algebraic(_, _) if self.variant.board.size != 8 => None,
            Label::Algebraic(file, rank) => self.variant.square_at(7 - rank, file),
        }
    }

    fn meanings(&self, position: &Position, token: &Token) -> Result<Vec<Move>, NotationError> {
        let written = self.record.text_of(token);
        let Kind::Move(labels) = &token.kind else {
            return self.variant.meanings(position, written);
        };
        let name = |label: &Label| match *label {
            Label::Number(number) => number.to_string(),
            Label::Algebraic(file, rank) => format!("{}{}", char::from(b'a' + file), rank + 1),
        };
        let names: Vec<_> = self.record.labels[labels.clone()].iter().map(name).collect();
        let sign = if written.contains('-') { "-" } else { "x" };
        self.variant.meanings(position, &names.join(sign)).or_else(|error| {
            let moves = self.by_way_of(position, &self.record.labels[labels.clone()]);
            moves.filter(|moves| !moves.is_empty()).ok_or(error)
        })
    }

    /// The captures that land on these squares among others: people name just enough to tell one.
    fn by_way_of(&self, position: &Position, labels: &[Label]) -> Option<Vec<Move>> {
        let named = labels.iter().map(|&label| self.square(label)).collect::<Option<Vec<_>>>()?;
        let ends = (*named.first()?, *named.last()?, None);
        let fits = |&mv: &Move| {
            (mv.from(), mv.to(), mv.huffed()) == ends && {
                let mut path = self.variant.path(position, mv).into_iter();
                named.iter().all(|&square| path.any(|landing| landing == square))
            }
        };
        Some(Draughts(self.variant).moves(position).iter().copied().filter(fits).collect())
    }

    /// Picks the capture after which the line goes on furthest.
    fn settle(&mut self, position: &Position, index: usize, meanings: &[Move]) -> Move {
        let game = Draughts(self.variant);
        let reach = |&mv: &Move| self.reach(game.play(position, mv), index + 1, 0);
        let reaches: Vec<_> = meanings.iter().map(reach).collect();
        let furthest = reaches.iter().max();
        let mut best = meanings.iter().zip(&reaches).filter(|(_, reach)| Some(*reach) == furthest);
        let chosen = best.next().map_or(meanings[0], |(&mv, _)| mv);
        if best.next().is_some() {
            let token = &self.record.tokens[index];
            let written = excerpt(self.record.text_of(token));
            let path = self.variant.write_move(position, chosen);
            self.warn(token.span.start, format!("{written} fits several captures: took {path}"));
        }
        chosen
    }

    /// The index of the first token from `start` that cannot go on this line.
    fn reach(&mut self, mut position: Position, start: usize, depth: usize) -> usize {
        let game = Draughts(self.variant);
        let mut nesting = 0;
        for (index, token) in self.record.tokens.iter().enumerate().skip(start) {
            let Some(budget) = self.budget.checked_sub(1) else { return index };
            self.budget = budget;
            match token.kind {
                Kind::Close | Kind::SetUp(_) if nesting == 0 => return index,
                Kind::Close => nesting -= 1,
                Kind::Open => nesting += 1,
                Kind::Move(_) | Kind::Spelled if nesting == 0 => {
                    match &self.meanings(&position, token).unwrap_or_default()[..] {
                        &[mv] => position = game.play(&position, mv),
                        _ if depth == LOOKAHEAD_DEPTH => return index,
                        several => {
                            let reach =
                                |&mv| self.reach(game.play(&position, mv), index + 1, depth + 1);
                            return several.iter().map(reach).max().unwrap_or(index);
                        }
                    }
                }
                _ => {}
            }
        }
        self.record.tokens.len()
    }

    fn warn(&mut self, offset: usize, message: String) {
        self.replay.warnings.push(Remark { offset, message });
    }
}

fn remark(offset: usize, error: &NotationError) -> Remark {
    Remark { offset, message: error.to_string().replace(char::is_control, " ") }
}
