//! Finds where a record ends, and cuts its moves and notes into tokens.

use std::ops::Range;

use super::lexer::{self, Word, blanks, split_line, text, words_of};
use super::record::{RawRecord, Token, TokenKind};
use super::score::{ORIGINAL_RESULT, Score};
use super::{PdnErrorKind, header, tags};
use crate::games::draughts::notation::grammar::{Label, Labels};
use crate::position::GameType;
use crate::text::{excerpt, foreign_letter};

/// How deep variations may nest.
const MAX_NESTING: usize = 64;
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
    depth: usize,
    /// The last move number of the main line.
    move_number: u32,
    /// The moves of the main line since its last set-up.
    plies: usize,
    /// The moves since the start or a set-up, until a number has come that tells the first one's.
    unnumbered: Option<u32>,
    /// Moves are written as `1115`.
    has_bare_digits: bool,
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
                Word::Tag(tag) if tag.is_quoted || line_ends > 0 => return,
                Word::MoveNumber(1) if self.starts_next_game(span.end) => return,
                Word::Result if self.is_forced_mark(&span) => {
                    self.push(TokenKind::Glyph(FORCED), span.clone());
                }
                Word::Result if self.depth == 0 => return self.read_ending(span),
                _ => {}
            }
            self.at = span.end;
            self.take(word, span, line_ends);
        }
    }

    /// Whether the `1.` that ends at `end` opens another game, rather than numbering a first reply.
    fn starts_next_game(&self, end: usize) -> bool {
        let rest = blanks(&self.input[end..]).0;
        let is_reply = self.is_reply(end);
        match self.plies {
            _ if self.depth > 0 => false,
            _ if self.move_number > 1 => true,
            0 => false,
            1 => !is_reply && self.is_first_move_again(rest),
            _ => !is_reply,
        }
    }

    /// Whether the move number that ends at `end` is the second player's, as `1...` is.
    fn is_reply(&self, end: usize) -> bool {
        blanks(&self.input[end..]).0.starts_with(b".")
            || self.input[..end].ends_with("…".as_bytes())
    }

    /// All first moves go from one row to the next, and all replies between two others.
    fn is_first_move_again(&self, input: &[u8]) -> bool {
        let telling = |squares: &[Label]| match *squares {
            [from @ Label::Number(_), ..] => Some(from),
            _ => squares.last().copied(),
        };
        let mut path = Labels::new();
        let second = match (!input.is_empty()).then(|| lexer::word(input, &mut path).1) {
            Some(Word::Move | Word::Digits) => telling(&path),
            Some(Word::Short(short)) => Some(short.to),
            _ => None,
        };
        let first = self.record.tokens.iter().find_map(|token| match &token.kind {
            TokenKind::Move(squares) => telling(&self.record.labels[squares.clone()]),
            TokenKind::Short(short) => Some(short.to),
            _ => None,
        });
        match (first, second) {
            _ if self.record.start().is_some() => false,
            (Some(Label::Number(one)), Some(Label::Number(other))) => one.abs_diff(other) < 5,
            (Some(Label::Algebraic(_, one)), Some(Label::Algebraic(_, other))) => one == other,
            _ => false,
        }
    }

    /// Books put a star after an only move, and PDN ends a game with one. What follows tells which.
    fn is_forced_mark(&self, star: &Range<usize>) -> bool {
        let Some(last) = self.record.tokens.last().filter(|_| self.input[star.start] == b'*')
        else {
            return false;
        };
        let rest = &self.input[star.end..];
        let is_note = |word: &Word| matches!(word, Word::Comment(_) | Word::Filler);
        if last.span.end == star.start && !matches!(last.kind, TokenKind::Comment(_)) {
            let goes_on = |word| match word {
                Word::MoveNumber(number) => {
                    number > 1 || self.plies == 1 && lexer::starts_reply(rest)
                }
                Word::Tag(_) | Word::SetUp(_) => false,
                Word::Other => words_of(split_line(rest).0).any(|word| word.is_move()),
                _ => true,
            };
            return self.depth > 0
                || lexer::words(rest).find(|word| !is_note(word)).is_some_and(goes_on);
        }
        let line = &rest[..rest.len().min(lexer::LINE_SAMPLE)];
        let mut words = words_of(split_line(line).0).filter(|word| !is_note(word)).take(2);
        self.move_number > 0
            && words.find(|word| !word.is_move())
                == Some(Word::MoveNumber(self.move_number.saturating_add(1)))
    }

    #[inline(always)]
    fn take(&mut self, word: Word<'a>, span: Range<usize>, line_ends: usize) {
        match word {
            Word::MoveNumber(number) => self.take_number(number),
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
                self.turn_off(TokenKind::Short(short), span);
            }
            Word::Huff => {
                self.count_move();
                self.turn_off(TokenKind::Spelled, span);
            }
            Word::Strength(mark) => self.push(TokenKind::Strength(mark), span),
            Word::Glyph(number) => self.push(TokenKind::Glyph(number), span),
            Word::Comment(comment) => self.push(TokenKind::Comment(comment), span),
            Word::SetUp(fen) => self.take_set_up(fen, span),
            Word::UnclosedComment => self.fail(span.start, || "a comment is never closed".into()),
            Word::Open => {
                self.depth += 1;
                if self.depth > MAX_NESTING {
                    let message = || format!("variations nest over {MAX_NESTING} deep");
                    self.record.fail(span.start, PdnErrorKind::TooLarge, message);
                }
                self.turn_off(TokenKind::Open, span);
            }
            Word::Close if self.depth == 0 => self.fail(span.start, || "`)` closes nothing".into()),
            Word::Close => {
                self.depth -= 1;
                self.turn_off(TokenKind::Close, span);
            }
            Word::Tag(_) | Word::Digits | Word::Other => self.take_prose(span, line_ends),
        }
    }

    #[inline(always)]
    fn take_number(&mut self, number: u32) {
        if self.depth == 0 {
            self.move_number = number;
        }
        if let Some(plies) = self.unnumbered.take() {
            let earlier = if self.is_reply(self.at) { plies / 2 } else { plies.div_ceil(2) };
            let after_set_up = |token: &Token| matches!(token.kind, TokenKind::SetUp(_));
            let index = self.record.tokens.iter().rposition(after_set_up).map_or(0, |at| at + 1);
            self.record.numbers.push((index, number.saturating_sub(earlier)));
        }
    }

    fn take_set_up(&mut self, fen: &'a [u8], span: Range<usize>) {
        let is_comment = |token: &Token| matches!(token.kind, TokenKind::Comment(_));
        if self.depth == 0 {
            (self.move_number, self.plies) = (0, 0);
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
            self.turn_off(TokenKind::SetUp(fen), span);
        }
    }

    #[inline(always)]
    fn count_move(&mut self) {
        self.plies += usize::from(self.depth == 0);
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

    /// Keeps words as a comment, unless they may be a mistyped move.
    fn take_prose(&mut self, mut span: Range<usize>, line_ends: usize) {
        if line_ends > 0 && self.depth == 0 {
            let line = split_line(&self.input[span.start..]).0;
            let holds_move = words_of(line).any(|word| word.is_move());
            if !holds_move || (line_ends > 1 && self.plies > 0) {
                self.at = span.start + line.len();
                return self.record.keep_as_comment(self.input, span.start..self.at, "a move");
            }
        }
        let word = &self.input[span.clone()];
        if word.iter().any(u8::is_ascii_digit) {
            let (word, hint) = (excerpt(text(word)), foreign_letter(text(word)));
            return self.fail(span.start, || format!("`{word}` is not a move{hint}"));
        }
        if let Some(last) = self.record.tokens.last()
            && matches!(last.kind, TokenKind::Comment(comment) if comment.len() == last.span.len())
            && !self.input[last.span.end..span.start].contains(&b'[')
        {
            span.start = last.span.start;
            self.record.tokens.pop();
            return self.push(TokenKind::Comment(&self.input[span.clone()]), span);
        }
        self.record.keep_as_comment(self.input, span, "a move");
    }

    /// Takes the result, and the comments on its line.
    fn read_ending(&mut self, result: Range<usize>) {
        self.at = result.end;
        self.record.result = Some(&self.input[result]);
        while let Some((word @ (Word::Comment(_) | Word::Result), span, 0)) = self.peek() {
            self.at = span.end;
            self.take(word, span, 0);
        }
    }

    /// A Delft score such as `4-6` looks like a last move.
    fn take_back_score(&mut self) {
        let Some(last @ Token { kind: TokenKind::Move(squares), .. }) = self.record.tokens.last()
        else {
            return;
        };
        let [Label::Number(first), Label::Number(second)] = self.record.labels[squares.clone()]
        else {
            return;
        };
        let word = self.record.text_of(last);
        let could_be_a_move = !matches!(word, "1-9" | "9-1" | "4-6" | "6-4" | "5-5");
        if first + second == 10
            && (!could_be_a_move
                || self.record.tag("Result").and_then(Score::of) == Score::of(word))
        {
            self.record.result = Some(word.as_bytes());
            self.record.tokens.pop();
        }
    }

    /// A tag that can be read has the last word. Another scale of points is no contradiction.
    fn compare_results(&mut self) {
        let Some(tag) = self.record.tag("Result").filter(|tag| tags::is_known(tag)) else { return };
        let closing = self.record.result.map(text);
        if closing == Some(tag) {
            return;
        }
        let (offset, message) = match (Score::of(tag), closing.zip(closing.and_then(Score::of))) {
            (None, _) => (
                self.record.offset_of(tag),
                format!("`{}` is not a result; kept in the tag {ORIGINAL_RESULT}", excerpt(tag)),
            ),
            (Some(stated), Some((closing, score))) if score.result() != stated.result() => {
                let (closing, tag) = (excerpt(closing), excerpt(tag));
                (self.at, format!("the result {closing} is dropped: the Result tag says {tag}"))
            }
            _ => return,
        };
        self.record.warn(offset, PdnErrorKind::Result, message);
    }

    fn finish(mut self) -> RawRecord<'a> {
        self.record.source = &self.input[..self.at];
        if self.depth > 0 {
            self.fail(self.at, || "a variation is never closed".into());
        }
        if self.record.result.is_none() {
            self.take_back_score();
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
    fn turn_off(&mut self, kind: TokenKind<'a>, span: Range<usize>) {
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
