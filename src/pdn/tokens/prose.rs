//! Words among the moves, and round brackets, which hold a variation or a remark.

use std::ops::Range;

use super::Parser;
use crate::pdn::PdnErrorKind;
use crate::pdn::lexer::{blanks, split_line, text, words_of};
use crate::pdn::record::TokenKind;
use crate::text::{excerpt, foreign_letter};

/// How deep variations may nest.
const MAX_NESTING: usize = 64;

/// An open bracket, with what is needed to take back all that it holds.
pub struct Bracket {
    start: usize,
    tokens: usize,
    labels: usize,
    numbers: usize,
    warnings: usize,
    unnumbered: Option<u32>,
    after_set_up: usize,
    /// It holds words, a number or a result. Without a move beside them it is a remark.
    pub has_text: bool,
    pub has_moves: bool,
    /// It holds what may be a mistyped move, so its other moves cannot be trusted.
    has_typo: bool,
}

impl<'a> Parser<'a> {
    pub(super) fn open_bracket(&mut self, span: Range<usize>) {
        self.brackets.push(Bracket {
            start: span.start,
            tokens: self.record.tokens.len(),
            labels: self.record.labels.len(),
            numbers: self.record.numbers.len(),
            warnings: self.record.warnings.len(),
            unnumbered: self.unnumbered,
            after_set_up: self.after_set_up,
            has_text: false,
            has_moves: false,
            has_typo: false,
        });
        if self.brackets.len() > MAX_NESTING {
            let message = || format!("variations nest over {MAX_NESTING} deep");
            self.record.fail(span.start, PdnErrorKind::TooLarge, message);
        }
        self.interrupt_line(TokenKind::Open, span);
    }

    pub(super) fn close_bracket(&mut self, span: Range<usize>) {
        let Some(bracket) = self.brackets.pop() else {
            return self.fail(span.start, || "`)` closes nothing".into());
        };
        let is_remark = bracket.has_typo || bracket.has_text && !bracket.has_moves;
        if !is_remark || self.brackets.len() >= MAX_NESTING {
            if let Some(outer) = self.brackets.last_mut() {
                outer.has_moves |= bracket.has_moves;
            }
            return self.interrupt_line(TokenKind::Close, span);
        }
        self.record.tokens.truncate(bracket.tokens);
        self.record.labels.truncate(bracket.labels);
        self.record.numbers.truncate(bracket.numbers);
        self.record.warnings.truncate(bracket.warnings);
        (self.unnumbered, self.after_set_up) = (bracket.unnumbered, bracket.after_set_up);
        self.last_move = None;
        self.record.keep_as_comment(self.input, bracket.start..span.end, "a variation");
    }

    /// A `%` or `;` within a line starts a comment, which must not take moves away unseen.
    pub(super) fn take_comment(&mut self, words: &'a [u8], span: Range<usize>, starts_line: bool) {
        let is_meant = match self.input[span.start] {
            b'{' => true,
            sign => sign == b'%' && starts_line,
        };
        if !is_meant && words_of(words).any(|word| word.is_move()) {
            let message = format!(
                "the moves in `{}` are kept as a comment",
                excerpt(text(&self.input[span.clone()]))
            );
            self.record.warn(span.start, PdnErrorKind::Comment, message);
        }
        self.push(TokenKind::Comment(words), span);
    }

    /// Keeps words as a comment, unless they may be a mistyped move.
    pub(super) fn take_prose(&mut self, mut span: Range<usize>, line_ends: usize) {
        if line_ends > 0 && self.brackets.is_empty() {
            let line = split_line(&self.input[span.start..]).0;
            let holds_move = words_of(line).any(|word| word.is_move());
            if !holds_move || (line_ends > 1 && self.plies > 0) {
                self.at = span.start + line.len();
                return self.record.keep_as_comment(self.input, span.start..self.at, "a move");
            }
        }
        // The words just before, which have no braces around them.
        let earlier = self.record.tokens.last().filter(|last| {
            matches!(last.kind, TokenKind::Comment(comment) if comment.len() == last.span.len())
                && self.input[last.span.start] != b'('
                && !self.input[last.span.end..span.start].contains(&b'[')
        });
        let (earlier, word) = (earlier.map(|last| last.span.clone()), &self.input[span.clone()]);
        let is_number_in_prose = !word.iter().any(|byte| b"-x:".contains(byte))
            && earlier
                .as_ref()
                .is_some_and(|words| blanks(&self.input[words.end..span.start]).0.is_empty());
        let is_aside = matches!(word, [b'[', .., b']']);
        let is_typo = word.iter().any(u8::is_ascii_digit) && !is_number_in_prose && !is_aside;
        if let Some(bracket) = self.brackets.last_mut() {
            bracket.has_text = true;
            bracket.has_typo |= is_typo;
        } else if is_typo {
            let (word, hint) = (excerpt(text(word)), foreign_letter(text(word)));
            return self.fail(span.start, || format!("`{word}` is not a move{hint}"));
        }
        let Some(earlier) = earlier else {
            return self.record.keep_as_comment(self.input, span, "a move");
        };
        span.start = earlier.start;
        self.record.tokens.pop();
        self.push(TokenKind::Comment(&self.input[span.clone()]), span);
    }
}
