//! Plays a record through under one variant's rules.

use super::PdnErrorKind;
use super::error::Remark;
use super::game_type::Layouts;
use super::lexer::text;
use super::record::{RawRecord, Token, TokenKind};
use crate::Error;
use crate::error::MoveFault;
use crate::games::draughts::notation::{Layout, WrittenMove};
use crate::games::draughts::wide::{Move, Position};
use crate::games::draughts::{self, Draughts, Moves, SquareIndex, Variant, Word};
use crate::text::excerpt;
use crate::types::{Game, MoveList, Side};

/// How many tokens of a record may be tried to settle its ambiguous captures.
const LOOKAHEAD: usize = 20_000;
/// How many unsettled captures may hang on one another.
const LOOKAHEAD_DEPTH: usize = 16;

/// What a record's tokens turned out to mean.
#[derive(Clone, Copy)]
pub enum Meaning {
    Move(Move),
    /// A set-up, with the move number that its FEN states.
    SetUp(Position, Option<u32>),
    /// The variation that opens here is illegal, up to the token at this index.
    Illegal(usize),
}

pub struct Replay {
    pub variant: &'static Variant,
    pub layout: Layout,
    /// Why that is not the layout which the tags state.
    pub layout_warning: Option<String>,
    pub start: Position,
    /// The move number that the start's FEN states.
    pub start_number: Option<u32>,
    /// By the index of their token.
    pub meanings: Vec<(usize, Meaning)>,
    /// The length of the main line.
    pub plies: usize,
    pub warnings: Vec<Remark>,
    /// Whether men had to be crowned, which speaks against this variant.
    pub was_mended: bool,
}

impl Replay {
    /// The moves and set-ups outside the variations.
    pub fn main_steps(&self, record: &RawRecord) -> impl Iterator<Item = Meaning> {
        let (mut meanings, mut depth) = (self.meanings.iter().peekable(), 0);
        record.tokens.iter().enumerate().filter_map(move |(index, token)| {
            depth += i32::from(matches!(token.kind, TokenKind::Open));
            depth -= i32::from(matches!(token.kind, TokenKind::Close));
            let meaning = meanings.next_if(|(at, _)| *at == index)?.1;
            (depth == 0 && !matches!(meaning, Meaning::Illegal(_))).then_some(meaning)
        })
    }

    /// The start, and the position after each of those.
    pub fn main_line(&self, record: &RawRecord) -> impl Iterator<Item = Position> {
        let later = self.main_steps(record).scan(self.start, |position, step| {
            *position = match step {
                Meaning::Move(mv) => self.variant.game().play(position, mv),
                Meaning::SetUp(new, _) => new,
                Meaning::Illegal(_) => return None,
            };
            Some(*position)
        });
        std::iter::once(self.start).chain(later)
    }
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
        *self = Self { position: variant.game().play(&self.position, mv), before: self.position };
    }
}

/// Plays a record in the first layout that makes it legal. If none does, the fault is the one found
/// in the layout that got furthest.
pub fn replay(record: &RawRecord, variant: &'static Variant) -> Result<Replay, Remark> {
    let layouts = Layouts::of(record, variant);
    let mut best = replay_in(record, variant, layouts.candidates[0]);
    for &layout in &layouts.candidates[1..] {
        if best.as_ref().is_ok_and(|replay| !replay.was_mended || replay.plies > 0) {
            break;
        }
        best = match (best, replay_in(record, variant, layout)) {
            (Ok(_), Ok(other)) if !other.was_mended && layouts.is_stated => Ok(other),
            (Err(_), Ok(other)) => Ok(other),
            (Err(fault), Err(other)) if other.offset > fault.offset => Err(other),
            (best, _) => best,
        };
    }
    best.map(|replay| Replay {
        layout_warning: layouts.warning(record, variant, replay.layout),
        ..replay
    })
}

fn replay_in(
    record: &RawRecord,
    variant: &'static Variant,
    layout: Layout,
) -> Result<Replay, Remark> {
    let replay = Replay {
        variant,
        layout,
        layout_warning: None,
        start: variant.start(),
        start_number: None,
        meanings: Vec::with_capacity(record.tokens.len()),
        plies: 0,
        warnings: Vec::new(),
        was_mended: false,
    };
    let mut walker =
        Walker { record, variant, layout, replay, moves: Moves::default(), budget: LOOKAHEAD };
    if let Some(fen) = record.start() {
        (walker.replay.start, walker.replay.start_number) =
            walker.set_up(fen, record.offset_of(fen), 0)?;
    }
    walker.walk()?;
    Ok(walker.replay)
}

/// Collections hold the place of a missing diagram with an empty board, written `W::.`
fn with_both_sides(fen: &str) -> String {
    fen.trim_end_matches('.').strip_suffix("::").map_or(fen.into(), |start| format!("{start}:W:B"))
}

struct Walker<'a> {
    record: &'a RawRecord<'a>,
    variant: &'static Variant,
    layout: Layout,
    replay: Replay,
    moves: Moves,
    budget: usize,
}

impl Walker<'_> {
    /// Reads a FEN that is followed by the tokens from `next`, and gives its move number too.
    fn set_up(
        &mut self,
        fen: &str,
        offset: usize,
        next: usize,
    ) -> Result<(Position, Option<u32>), Remark> {
        let setup = self
            .variant
            .parse_setup(self.layout, &with_both_sides(fen))
            .map_err(|error| Remark::of(offset, error))?;
        for square in setup.crowned_squares() {
            let name = self.layout.label(square);
            let message = format!("the man on {name} stands on its crowning row: crowned");
            self.warn(offset, PdnErrorKind::SetUp, message);
            self.replay.was_mended = true;
        }
        let first = setup.position;
        if !setup.side_unknown || next > 0 {
            return Ok((first, setup.move_number));
        }
        let second = first.with_mover(Side::Second);
        let is_second = self.reach(second, next, 0) > self.reach(first, next, 0);
        Ok((if is_second { second } else { first }, setup.move_number))
    }

    fn walk(&mut self) -> Result<(), Remark> {
        let mut cursor = Cursor::new(self.replay.start);
        // For each open variation: its token, the steps before it, and the line that it left.
        let mut outer: Vec<(usize, usize, Cursor)> = Vec::new();
        let mut index = 0;
        while let Some(token) = self.record.tokens.get(index) {
            let step = match token.kind {
                TokenKind::Move(_) | TokenKind::Short(_) | TokenKind::Spelled => {
                    self.choose(&cursor.position, index).map(|mv| {
                        cursor.play(self.variant, mv);
                        self.replay.plies += usize::from(outer.is_empty());
                        Some(Meaning::Move(mv))
                    })
                }
                TokenKind::SetUp(fen) => {
                    self.set_up(text(fen), token.span.start, index + 1).map(|(new, number)| {
                        cursor = Cursor::new(new);
                        Some(Meaning::SetUp(new, number))
                    })
                }
                TokenKind::Open => {
                    outer.push((index, self.replay.meanings.len(), cursor));
                    cursor = Cursor::new(cursor.before);
                    Ok(None)
                }
                TokenKind::Close => {
                    cursor = outer.pop().map_or(cursor, |(_, _, left)| left);
                    Ok(None)
                }
                _ => Ok(None),
            };
            match step {
                Ok(step) => self.replay.meanings.extend(step.map(|step| (index, step))),
                Err(fault) => {
                    let Some((open, steps, left)) = outer.pop() else { return Err(fault) };
                    let message = fault.message + "; its variation is kept as a comment";
                    self.warn(fault.offset, PdnErrorKind::Comment, message);
                    (index, cursor) = (self.end_of_line(index), left);
                    self.replay.meanings.truncate(steps);
                    self.replay.meanings.push((open, Meaning::Illegal(index)));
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
            depth += i32::from(matches!(token.kind, TokenKind::Open));
            depth -= i32::from(matches!(token.kind, TokenKind::Close));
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
            Err(error) => Err(Remark::of(token.span.start, error)),
        }
    }

    /// The usual case, in which no text is needed.
    #[inline(always)]
    fn only_move_between_ends(&mut self, position: &Position, token: &Token) -> Option<Move> {
        let TokenKind::Move(labels) = &token.kind else { return None };
        let &[from, to] = &self.record.labels[labels.clone()] else { return None };
        let ends = (self.layout.square(from)?, self.layout.square(to)?, None);
        if self.variant.board.is_wide() {
            return only_move(&self.variant.game().moves(position), ends);
        }
        self.moves.clear();
        Draughts(self.variant).generate(&position.cast(), &mut self.moves);
        only_move(&self.moves, ends)
    }

    fn meanings(&self, position: &Position, token: &Token) -> Result<Vec<Move>, Error> {
        let text = self.record.text_of(token);
        let (variant, layout) = (self.variant, self.layout);
        let TokenKind::Move(labels) = &token.kind else {
            return variant.moves_named(layout, position, text);
        };
        let squares = self.record.labels[labels.clone()].try_into().map_err(|_| {
            Error::illegal(excerpt(text), MoveFault::Syntax("it names too many squares".into()))
        })?;
        let is_capture = text.contains(['x', 'X', ':', '×', '\u{445}']);
        let written = WrittenMove { huffed: None, squares, is_capture };
        variant.moves_written(layout, position, &written, &written)
    }

    /// Picks the capture after which the line goes on furthest.
    fn settle(&mut self, position: &Position, index: usize, meanings: &[Move]) -> Move {
        let game = self.variant.game();
        let reach = |&mv: &Move| self.reach(game.play(position, mv), index + 1, 0);
        let reaches: Vec<_> = meanings.iter().map(reach).collect();
        let furthest = reaches.iter().max();
        let mut best = meanings.iter().zip(&reaches).filter(|(_, reach)| Some(*reach) == furthest);
        let chosen = best.next().map_or(meanings[0], |(&mv, _)| mv);
        if best.next().is_some() {
            let token = &self.record.tokens[index];
            let written = excerpt(self.record.text_of(token));
            let path = self.variant.write_move_in(self.layout, position, chosen);
            let kind = if chosen.is_capture() { "captures" } else { "moves" };
            let message = format!("{written} fits several {kind}: took {path}");
            self.warn(token.span.start, PdnErrorKind::AmbiguousMove, message);
        }
        chosen
    }

    /// The index of the first token from `start` that cannot go on this line.
    fn reach(&mut self, mut position: Position, start: usize, depth: usize) -> usize {
        let game = self.variant.game();
        let mut nesting = 0;
        for (index, token) in self.record.tokens.iter().enumerate().skip(start) {
            let Some(budget) = self.budget.checked_sub(1) else { return index };
            self.budget = budget;
            match token.kind {
                TokenKind::Close | TokenKind::SetUp(_) if nesting == 0 => return index,
                TokenKind::Close => nesting -= 1,
                TokenKind::Open => nesting += 1,
                _ if nesting == 0 && token.kind.is_move() => {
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

    fn warn(&mut self, offset: usize, kind: PdnErrorKind, message: String) {
        self.replay.warnings.push(Remark { offset, kind, message });
    }
}

/// The one move with this origin, destination and huff.
#[inline(always)]
fn only_move<W: Word>(
    moves: &[draughts::Move<W>],
    ends: (SquareIndex, SquareIndex, Option<SquareIndex>),
) -> Option<Move> {
    let mut fitting = moves.iter().filter(|mv| (mv.from(), mv.to(), mv.huffed()) == ends);
    fitting.next().map(|mv| mv.cast()).filter(|_| fitting.next().is_none())
}
