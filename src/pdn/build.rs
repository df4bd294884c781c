//! Turns a record's tokens into a game.

use super::error::Remark;
use super::game_type::tag_for;
use super::lexer::text;
use super::record::{RawRecord, Token, TokenKind};
use super::replay::{Cursor, Meaning, Replay};
use super::tree::Step;
use super::{GameTree, NodeId, Note};
use crate::Error;
use crate::position::{GameType, Move, Position};

/// A game of draughts, which `replay` has found to be legal.
pub fn draughts_game(record: &RawRecord, replay: &Replay) -> GameTree {
    let variant = replay.variant;
    let start = match record.start() {
        Some(_) => Position::of_draughts(variant, replay.start),
        None => Position::new(GameType::draughts(variant)),
    };
    let tree = GameTree::in_layout(&start, replay.layout, tag_for(record, variant, replay.layout));
    let mut builder = Builder::new(record, tree);
    builder.number(record, 0, replay.start_number);
    let (mut cursor, mut outer) = (Cursor::new(replay.start), Vec::new());
    let mut meanings = replay.meanings.iter().peekable();
    let mut index = 0;
    while let Some(token) = record.tokens.get(index) {
        let meaning = meanings.next_if(|(at, _)| *at == index).map(|&(_, meaning)| meaning);
        match (meaning, &token.kind) {
            (Some(Meaning::Move(mv)), _) => {
                builder.step(Step::Move(Move::draughts(variant, &cursor.position, mv)));
                cursor.play(variant, mv);
            }
            (Some(Meaning::SetUp(position, number)), _) => {
                cursor = Cursor::new(position);
                builder.step(Step::SetUp(Position::of_draughts(variant, position)));
                builder.number(record, index + 1, number);
            }
            (Some(Meaning::Illegal(close)), _) => {
                index = close;
                let end =
                    record.tokens.get(close).map_or(record.source.len(), |last| last.span.end);
                builder.note(comment(&record.source[token.span.start..end]));
            }
            (_, kind) => {
                match kind {
                    TokenKind::Open => {
                        outer.push(cursor);
                        cursor = Cursor::new(cursor.before);
                    }
                    TokenKind::Close => cursor = outer.pop().unwrap_or(cursor),
                    _ => {}
                }
                builder.take(token);
            }
        }
        index += 1;
    }
    builder.finish()
}

/// A game that is not draughts. Its moves are read by its own notation, and must all be legal.
pub fn other_game(record: &RawRecord, game: GameType) -> Result<GameTree, Remark> {
    let at = |offset| move |error: Error| Remark::of(offset, error);
    let mut position = Position::starting_at(game, record.start()).map_err(at(0))?;
    let (mut builder, mut outer) = (Builder::new(record, GameTree::new(&position)), Vec::new());
    builder.number(record, 0, None);
    for (index, token) in record.tokens.iter().enumerate() {
        let at = at(token.span.start);
        match token.kind {
            TokenKind::Move(_) | TokenKind::Spelled => {
                builder.step(Step::Move(position.play_text(record.text_of(token)).map_err(at)?));
            }
            TokenKind::SetUp(fen) => {
                position = Position::from_fen(game, text(fen)).map_err(at)?;
                builder.step(Step::SetUp(position.clone()));
                builder.number(record, index + 1, None);
            }
            TokenKind::Open => {
                outer.push(position.clone());
                if builder.line.last != builder.line.fork {
                    position.undo();
                }
            }
            TokenKind::Close => position = outer.pop().unwrap_or(position),
            _ => {}
        }
        builder.take(token);
    }
    Ok(builder.finish())
}

struct Builder {
    game: GameTree,
    line: OpenLine,
    /// The lines that wait for a variation to close.
    outer: Vec<OpenLine>,
}

/// A line of play that is being read.
struct OpenLine {
    last: NodeId,
    /// Where a variation would branch off: before the last move, or at a set-up.
    fork: NodeId,
    /// It is a variation, and has no step yet.
    is_new: bool,
    /// A bracket stands between the last step and here, so notes belong to the next step.
    preamble: Option<Vec<Note>>,
}

impl Builder {
    fn new(record: &RawRecord, mut game: GameTree) -> Self {
        copy_tags(record, &mut game);
        let line = OpenLine { last: game.root(), fork: game.root(), is_new: false, preamble: None };
        Self { game, line, outer: Vec::new() }
    }

    fn step(&mut self, step: Step) {
        let (parent, is_move) = (self.line.last, matches!(step, Step::Move(_)));
        let last = self.game.attach(parent, step, self.line.is_new);
        self.game.nodes[last.0].preamble = self.line.preamble.take().unwrap_or_default();
        let fork = if is_move { parent } else { last };
        self.line = OpenLine { last, fork, is_new: false, preamble: None };
    }

    /// Numbers the moves after the last set-up, which the token at `index` follows. The number that
    /// is written there goes before the one that its FEN has `stated`.
    fn number(&mut self, record: &RawRecord, index: usize, stated: Option<u32>) {
        let found = record.numbers.binary_search_by_key(&index, |&(at, _)| at);
        let number = found.ok().map(|at| record.numbers[at].1).or(stated);
        let is_set_up = index > 0 || record.start().is_some();
        self.game.nodes[self.line.last.0].move_number =
            number.filter(|&number| is_set_up && number > 0);
    }

    /// Takes a note or a bracket.
    fn take(&mut self, token: &Token) {
        match token.kind {
            TokenKind::Strength(mark) => {
                self.note(Some(Note::Mark(text(mark).trim_matches(['(', ')']).into())));
            }
            TokenKind::Glyph(number) => self.note(Some(Note::Glyph(number))),
            TokenKind::Comment(words) => self.note(comment(words)),
            TokenKind::Open => {
                let (fork, preamble) = (self.line.fork, Some(Vec::new()));
                let variation = OpenLine { last: fork, fork, is_new: true, preamble };
                self.outer.push(std::mem::replace(&mut self.line, variation));
            }
            TokenKind::Close => self.close(),
            TokenKind::Move(_) | TokenKind::Short(_) | TokenKind::Spelled | TokenKind::SetUp(_) => {
            }
        }
    }

    fn note(&mut self, note: Option<Note>) {
        match &mut self.line.preamble {
            Some(preamble) => preamble.extend(note),
            None => self.game.notes_mut(self.line.last).extend(note),
        }
    }

    /// Brackets with no move in them leave their notes to the line around them.
    fn close(&mut self) {
        let Some(outer) = self.outer.pop() else { return };
        let closed = std::mem::replace(&mut self.line, outer);
        let notes = closed.preamble.unwrap_or_default();
        if closed.is_new {
            notes.into_iter().for_each(|note| self.note(Some(note)));
        } else {
            self.game.notes_mut(closed.last).extend(notes);
            self.line.preamble.get_or_insert_default();
        }
    }

    fn finish(mut self) -> GameTree {
        self.game.notes_mut(self.line.last).extend(self.line.preamble.unwrap_or_default());
        self.game
    }
}

fn comment(words: &[u8]) -> Option<Note> {
    let words = text(words).split(|letter: char| letter.is_whitespace() || letter.is_control());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    (!words.is_empty()).then(|| Note::Comment(words.join(" ")))
}

/// Copies all tags but those that the game has already written in its own way.
fn copy_tags(record: &RawRecord, game: &mut GameTree) {
    for (index, tag) in record.tags.iter().enumerate() {
        let (name, value) = (text(tag.name), tag.unescaped_value());
        let is_repeated = record.tags[..index].iter().any(|earlier| earlier.is(name));
        match game.tag(name).filter(|&earlier| is_repeated && earlier != value) {
            // Two results that are joined would be none.
            Some(_) if tag.is("Result") => {}
            Some(earlier) => game.set_tag(name, &format!("{earlier}; {value}")),
            None => game.set_tag(name, &value),
        }
    }
    // PDN 3.0 ends every game with `*`, so the result must move to its tag.
    if let Some(result) = record.result_text() {
        game.set_tag("Result", result);
    }
}
