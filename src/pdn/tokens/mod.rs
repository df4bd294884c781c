//! Finds where a record ends, and cuts its moves and notes into tokens.

mod ending;
mod prose;

use std::ops::Range;

use self::prose::Bracket;
use super::lexer::{self, Word, blanks, split_line, text};
use super::record::{RawRecord, Token, TokenKind};
use super::{PdnErrorKind, header, tags};
use crate::games::draughts::notation::grammar::Labels;
use crate::position::GameType;
use crate::text::excerpt;

/// The glyph for an only move.
const FORCED: u32 = 7;

/// Reads the record that starts the input, as the `chosen` game or else as its tags say.
pub fn parse(input: &[u8], chosen: Option<GameType>) -> RawRecord<'_> {
    let (tokens, labels) = (Vec::with_capacity(128), Vec::with_capacity(256));
    let mut record =
        RawRecord { tags: Vec::with_capacity(16), tokens, labels, ..RawRecord::default() };
    let at = header::read(input, &mut record);
    record.body_start = at;
    record.game = chosen.map(Ok).or_else(|| record.declared_game());
    if let (None, Some(Ok(game)), Some(name)) = (chosen, &record.game, record.tag("Variant"))
        && tags::game_named_by(name).is_some_and(|named| named != Ok(*game))
    {
        let message = format!("the Variant {} is dropped: the GameType says {game}", excerpt(name));
        record.warn(0, PdnErrorKind::Tag, message);
    }
    let is_draughts =
        |game: &Result<GameType, _>| game.as_ref().is_ok_and(|game| game.is_draughts());
    let has_words = !record.game.as_ref().is_none_or(is_draughts);
    let mut parser =
        Parser { record, input, at, has_words, unnumbered: Some(0), ..Parser::default() };
    parser.read_body();
    parser.finish()
}

#[derive(Default)]
struct Parser<'a> {
    record: RawRecord<'a>,
    input: &'a [u8],
    at: usize,
    path: Labels,
    /// The game is not draughts, so any word may be a move.
    has_words: bool,
    /// The open ones, the innermost last.
    brackets: Vec<Bracket>,
    /// The last move number of the main line.
    move_number: u32,
    /// The moves of the main line since its last set-up.
    plies: usize,
    /// The moves since the start or a set-up, until a number has come that tells the first one's.
    unnumbered: Option<u32>,
    /// The index of the token after the last set-up.
    after_set_up: usize,
    /// Moves are written as `1115`.
    has_bare_digits: bool,
    /// Move numbers are written as `1)`.
    has_bracketed_numbers: bool,
    /// A star has marked the move to come as the only one.
    is_next_move_forced: bool,
    /// The token of the move just before, in the same line of play.
    last_move: Option<usize>,
}

impl<'a> Parser<'a> {
    /// The next word, where it stands, and the line ends before it.
    #[inline(always)]
    fn peek(&mut self) -> Option<(Word<'a>, Range<usize>, usize)> {
        let (start, line_ends) = blanks(&self.input[self.at..]);
        start.first()?;
        let (rest, word) = lexer::word(start, &mut self.path);
        Some((word, self.input.len() - start.len()..self.input.len() - rest.len(), line_ends))
    }

    fn read_body(&mut self) {
        while let Some((word, span, line_ends)) = self.peek() {
            match word {
                Word::Tag(tag) if tag.is_quoted || line_ends > 0 && tag.may_start_record() => {
                    return;
                }
                Word::MoveNumber(1) if self.starts_next_game(span.end) => return,
                Word::Result if self.is_mark_before_move(&span) => self.is_next_move_forced = true,
                Word::Result if self.is_forced_mark(&span) => {
                    self.push(TokenKind::Glyph(FORCED), span.clone());
                }
                Word::Result if self.brackets.is_empty() => return self.read_ending(span),
                _ => {}
            }
            self.at = span.end;
            let is_forced = self.is_next_move_forced && word.is_move();
            self.take(word, span.clone(), line_ends);
            if is_forced {
                self.is_next_move_forced = false;
                self.push(TokenKind::Glyph(FORCED), span);
            }
        }
    }

    #[inline(always)]
    fn take(&mut self, word: Word<'a>, span: Range<usize>, line_ends: usize) {
        match word {
            Word::MoveNumber(number) => self.take_number(number, span),
            // A line that starts so is a comment even if it holds moves.
            Word::Filler if line_ends > 0 && self.input[span.start] == b';' => {
                let words = split_line(&self.input[span.end..]).0;
                self.at = span.end + words.len();
                self.take_comment(words, span.start..self.at, true);
            }
            // A variation's result has no other place in PDN.
            Word::Result
                if self.input[span.start] != b'*'
                    && let Some(bracket) = self.brackets.last_mut() =>
            {
                bracket.has_text = true;
                self.push(TokenKind::Comment(&self.input[span.clone()]), span);
            }
            Word::Filler | Word::Result => {}
            Word::Move | Word::Short(_) | Word::Digits | Word::Huff | Word::Other
                if self.has_words =>
            {
                self.take_spelled(span)
            }
            Word::Move => self.take_move(span),
            Word::Digits
                if self.has_bare_digits
                    || self.record.labels.is_empty() && self.move_number > 0 =>
            {
                self.has_bare_digits = true;
                self.take_move(span);
            }
            Word::Short(short) => {
                self.record.has_short_moves = true;
                self.count_move();
                self.interrupt_line(TokenKind::Short(short), span);
            }
            Word::Huff => {
                self.count_move();
                self.interrupt_line(TokenKind::Spelled, span);
            }
            Word::Strength(mark) => self.push(TokenKind::Strength(mark), span),
            Word::Glyph(number) => self.push(TokenKind::Glyph(number), span),
            Word::Comment(words) => self.take_comment(words, span, line_ends > 0),
            Word::SetUp(fen) => self.take_set_up(fen, span),
            Word::UnclosedComment => self.fail(span.start, || "a comment is never closed".into()),
            Word::Open => self.open_bracket(span),
            Word::Close => self.close_bracket(span),
            Word::Tag(_) | Word::Digits | Word::Other => self.take_prose(span, line_ends),
        }
    }

    #[inline(always)]
    fn take_number(&mut self, number: u32, span: Range<usize>) {
        let is_bracketed = self.input[span.end - 1] == b')';
        match self.brackets.last_mut() {
            None => (self.move_number, self.has_bracketed_numbers) = (number, is_bracketed),
            // The number ends a remark, as in `(board 4) 30-25`.
            Some(_) if is_bracketed && !self.has_bracketed_numbers => {
                self.at = span.end - 1;
                return self.take_prose(span.start..self.at, 0);
            }
            Some(bracket) => bracket.has_text = true,
        }
        if let Some(plies) = self.unnumbered.take() {
            let earlier = if self.is_reply(self.at) { plies / 2 } else { plies.div_ceil(2) };
            self.record.numbers.push((self.after_set_up, number.saturating_sub(earlier)));
        }
    }

    fn take_set_up(&mut self, fen: &'a [u8], span: Range<usize>) {
        let is_comment = |token: &Token| matches!(token.kind, TokenKind::Comment(_));
        match self.brackets.last_mut() {
            Some(bracket) => bracket.has_moves = true,
            None => (self.move_number, self.plies) = (0, 0),
        }
        if self.record.tokens.iter().rev().all(is_comment) && self.record.leading_set_up.is_none() {
            if self.record.tag("FEN").is_some_and(|tag| tag != text(fen).trim()) {
                self.record.warn(
                    span.start,
                    PdnErrorKind::SetUp,
                    "this set-up replaces the FEN tag".into(),
                );
            }
            self.record.leading_set_up = Some(fen);
        } else {
            self.unnumbered = Some(0);
            self.interrupt_line(TokenKind::SetUp(fen), span);
            self.after_set_up = self.record.tokens.len();
        }
    }

    #[inline(always)]
    fn count_move(&mut self) {
        match self.brackets.last_mut() {
            Some(bracket) => bracket.has_moves = true,
            None => self.plies += 1,
        }
        self.unnumbered = self.unnumbered.map(|plies| plies + 1);
    }

    #[inline(always)]
    fn take_move(&mut self, span: Range<usize>) {
        let RawRecord { tokens, labels, .. } = &mut self.record;
        // No reply starts where the last move ended, so this is a further hop of that capture.
        if let Some(last) = self.last_move.filter(|_| labels.last() == self.path.first())
            && let TokenKind::Move(squares) = &mut tokens[last].kind
        {
            labels.extend_from_slice(&self.path[1..]);
            squares.end = labels.len();
            tokens[last].span.end = span.end;
            return;
        }
        self.last_move = Some(tokens.len());
        tokens.push(Token {
            kind: TokenKind::Move(labels.len()..labels.len() + self.path.len()),
            span,
        });
        labels.extend(self.path.iter().copied());
        self.count_move();
    }

    fn take_spelled(&mut self, span: Range<usize>) {
        let rest = &self.input[span.start..];
        let letters = rest.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        let is_marked = letters > 0 && matches!(rest.get(letters), Some(b'!' | b'?' | b'$' | b'*'));
        self.at = if is_marked { span.start + letters } else { span.end.max(span.start + letters) };
        self.count_move();
        self.push(TokenKind::Spelled, span.start..self.at);
    }

    fn finish(mut self) -> RawRecord<'a> {
        self.record.source = &self.input[..self.at];
        if !self.brackets.is_empty() {
            self.fail(self.at, || "a variation is never closed".into());
        }
        if self.record.result.is_none() {
            self.take_back_score();
            self.take_back_bracketed_result();
        }
        self.compare_results();
        if self.record.is_empty() && !self.record.is_hollow() {
            self.record.warn(
                0,
                PdnErrorKind::Empty,
                "this record has neither moves nor a set-up".into(),
            );
        }
        self.record
    }

    fn push(&mut self, kind: TokenKind<'a>, span: Range<usize>) {
        self.record.tokens.push(Token { kind, span });
    }

    /// Pushes a token after which no capture can go on.
    fn interrupt_line(&mut self, kind: TokenKind<'a>, span: Range<usize>) {
        if matches!(kind, TokenKind::Open | TokenKind::Close) {
            self.unnumbered.take_if(|plies| *plies > 0);
        }
        self.last_move = None;
        self.push(kind, span);
    }

    fn fail(&mut self, offset: usize, message: impl FnOnce() -> String) {
        self.record.fail(offset, PdnErrorKind::Syntax, message);
    }
}
