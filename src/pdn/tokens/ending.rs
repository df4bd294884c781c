//! Where a game ends, and with which result.

use std::ops::Range;

use super::Parser;
use crate::games::draughts::notation::grammar::{Label, Labels};
use crate::pdn::lexer::{self, Word, blanks, split_line, text, words_of};
use crate::pdn::record::{Token, TokenKind};
use crate::pdn::score::{self, ORIGINAL_RESULT, Score};
use crate::pdn::{PdnErrorKind, stray, tags};
use crate::text::excerpt;

impl Parser<'_> {
    /// Whether the `1.` that ends at `end` opens another game, rather than numbering a first reply.
    pub(super) fn starts_next_game(&self, end: usize) -> bool {
        let rest = blanks(&self.input[end..]).0;
        let is_reply = self.is_reply(end);
        match self.plies {
            _ if !self.brackets.is_empty() => false,
            _ if self.move_number > 1 => true,
            0 => false,
            1 => !is_reply && self.is_first_move_again(rest),
            _ => !is_reply,
        }
    }

    /// Whether the move number that ends at `end` is the second player's, as `1...` is.
    pub(super) fn is_reply(&self, end: usize) -> bool {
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
    pub(super) fn is_forced_mark(&self, star: &Range<usize>) -> bool {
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
            // A star that opens a later line may be the one that `record_separator` has added.
            let after_notes = stray::skip_comments(blanks(rest).0);
            let is_closed_later = after_notes.starts_with(b"*")
                && rest[..rest.len() - after_notes.len()].ends_with(b"\n");
            return !self.brackets.is_empty()
                || !is_closed_later
                    && lexer::words(rest).find(|word| !is_note(word)).is_some_and(goes_on);
        }
        let line = &rest[..rest.len().min(lexer::LINE_SAMPLE)];
        let mut words = words_of(split_line(line).0).filter(|word| !is_note(word)).take(2);
        self.move_number > 0
            && words.find(|word| !word.is_move())
                == Some(Word::MoveNumber(self.move_number.saturating_add(1)))
    }

    /// Other books put that star before the move, as in `1.*30-17`.
    pub(super) fn is_mark_before_move(&self, star: &Range<usize>) -> bool {
        let rest = &self.input[star.end..];
        let follows_number = self.input[..star.start].trim_ascii_end().ends_with(b".");
        let touches_move = rest.first().is_some_and(|byte| !byte.is_ascii_whitespace())
            && self.record.tokens.last().is_none_or(|last| last.span.end < star.start);
        let line = split_line(&rest[..rest.len().min(lexer::LINE_SAMPLE)]).0;
        self.input[star.start] == b'*'
            && (follows_number || touches_move)
            && words_of(line).next().is_some_and(|word| word.is_move())
    }

    /// Takes the result, the comments on its line, and one below it that leads no other record.
    pub(super) fn read_ending(&mut self, result: Range<usize>) {
        self.at = result.end;
        self.record.result = Some(&self.input[result]);
        while let Some((word @ (Word::Comment(_) | Word::Result), span, 0)) = self.peek() {
            self.at = span.end;
            self.take(word, span, 0);
        }
        if blanks(&self.input[self.at..]).0.starts_with(b"{")
            && let Some((Word::Comment(words), span, 1)) = self.peek()
            && matches!(blanks(&self.input[span.end..]), ([], _) | (_, 2..))
        {
            self.at = span.end;
            self.push(TokenKind::Comment(words), span);
        }
    }

    /// Newspapers put the result in brackets, where it looks like a remark.
    pub(super) fn take_back_bracketed_result(&mut self) {
        if let Some(&Token { kind: TokenKind::Comment(words @ [b'(', ..]), ref span }) =
            self.record.tokens.last()
            && self.plies > 0
            && self.record.result_text().is_none()
            && score::is_plain(text(words))
        {
            self.record.warnings.retain(|warning| warning.offset != span.start);
            self.record.result = Some(words);
            self.record.tokens.pop();
        }
    }

    /// A Delft score such as `4-6` looks like a last move, and so does the draw `1x1`.
    pub(super) fn take_back_score(&mut self) {
        let Some(last @ Token { kind: TokenKind::Move(squares), .. }) = self.record.tokens.last()
        else {
            return;
        };
        let [Label::Number(first), Label::Number(second)] = self.record.labels[squares.clone()]
        else {
            return;
        };
        let word = self.record.text_of(last);
        let is_score = first + second == 10 || (first, second) == (1, 1);
        let could_be_a_move = !matches!(word, "1-9" | "9-1" | "4-6" | "6-4" | "5-5");
        let is_stated = || self.record.tag("Result") == Some(word);
        if is_score && (!could_be_a_move || is_stated()) {
            self.record.result = Some(word.as_bytes());
            self.record.tokens.pop();
        }
    }

    /// A tag that can be read has the last word. Another scale of points is no contradiction.
    pub(super) fn compare_results(&mut self) {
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
}
