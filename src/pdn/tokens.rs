//! Finds one record in the text and cuts it into tokens, whatever its rules turn out to be.

use std::ops::Range;

use super::lexer::{self, Tag, Word, blanks, split_line, text};
use super::tags;
use crate::Error;
use crate::games::draughts::notation::grammar::{Label, Labels};
use crate::rules::GameType;
use crate::text::{excerpt, printable};

/// How deep variations may nest.
const MAX_NESTING: usize = 64;
const MAX_TAGS: usize = 256;
/// How much of a line decides whether it is prose.
pub const LINE_SAMPLE: usize = 400;

#[derive(Clone, Debug)]
pub enum TokenKind<'a> {
    /// The squares are this part of [`RawRecord::labels`].
    Move(Range<usize>),
    /// A move that only its game's own notation can read.
    Spelled,
    Strength(&'a [u8]),
    Glyph(u32),
    Comment(&'a [u8]),
    Open,
    Close,
    SetUp(&'a [u8]),
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind<'a>,
    pub span: Range<usize>,
}

/// Something to tell the user about a place in a record's text.
#[derive(Clone, Debug)]
pub struct Remark {
    pub offset: usize,
    pub message: String,
}

impl Remark {
    pub fn of(offset: usize, error: &Error) -> Self {
        Self { offset, message: printable(&error.to_string()) }
    }
}

#[derive(Default)]
pub struct RawRecord<'a> {
    /// From the record's start to its end.
    pub source: &'a [u8],
    pub tags: Vec<Tag<'a>>,
    /// The game that the tags name, or their word for one that Damier does not know.
    pub game: Option<Result<GameType, String>>,
    pub tokens: Vec<Token<'a>>,
    pub labels: Vec<Label>,
    pub result: Option<&'a [u8]>,
    pub error: Option<Remark>,
    pub warnings: Vec<Remark>,
}

impl<'a> RawRecord<'a> {
    /// Reads the record that starts the input, as the `chosen` game or else as its tags say.
    pub fn parse(input: &'a [u8], chosen: Option<GameType>) -> Self {
        let (tokens, labels) = (Vec::with_capacity(128), Vec::with_capacity(256));
        let record =
            RawRecord { tags: Vec::with_capacity(16), tokens, labels, ..RawRecord::default() };
        let mut parser = Parser { record, input, ..Parser::default() };
        parser.read_header();
        parser.record.game = chosen.map(Ok).or_else(|| parser.record.declared_game());
        parser.has_words = parser
            .record
            .game
            .as_ref()
            .is_some_and(|game| !game.as_ref().is_ok_and(|game| game.is_draughts()));
        parser.read_body();
        parser.finish()
    }

    /// The value of a tag, unless it is missing or empty.
    pub fn tag(&self, name: &str) -> Option<&'a str> {
        let tag = self.tags.iter().find(|tag| tag.is(name))?;
        Some(text(tag.value).trim()).filter(|value| !value.is_empty())
    }

    fn declared_game(&self) -> Option<Result<GameType, String>> {
        let named_by = |name| self.tag(name).and_then(tags::game_named_by);
        // A variant without a number of its own is often filed under its parent's.
        let has_no_number = |game: &Result<GameType, String>| {
            game.as_ref()
                .is_ok_and(|&game| game.is_draughts() && tags::style(game).game_type.is_none())
        };
        let variant = named_by("Variant");
        variant.clone().filter(has_no_number).or_else(|| named_by("GameType")).or(variant)
    }

    /// Whether this only looked like a record, as `[see below]` does.
    pub fn is_hollow(&self) -> bool {
        let has_tags = self.tags.iter().any(|tag| tag.is_quoted || tag.is("FEN"));
        let has_body = self.tokens.iter().any(|token| !matches!(token.kind, TokenKind::Comment(_)));
        !has_tags && !has_body && self.result.is_none()
    }

    /// Whether this is one move without tags or number, which may as well be a date or a score.
    pub fn is_fragment(&self) -> bool {
        self.tags.is_empty() && matches!(&self.tokens[..], [only] if only.span.start == 0)
    }

    pub fn text_of(&self, token: &Token) -> &'a str {
        text(&self.source[token.span.clone()])
    }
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

    fn read_header(&mut self) {
        while let Some((word, mut span, line_ends)) = self.peek() {
            match word {
                Word::Tag(tag) if self.starts_next_header(&tag, line_ends) => return,
                Word::Tag(_) if self.record.tags.len() == MAX_TAGS => {
                    self.fail(span.start, || format!("more than {MAX_TAGS} tags"));
                }
                Word::Tag(tag) => self.record.tags.push(tag),
                Word::Comment(comment) => self.push(TokenKind::Comment(comment), span.clone()),
                Word::Other if line_ends == 1 => {
                    // A broken line between two tags must not split their record.
                    let (line, rest) = split_line(&self.input[span.start..]);
                    if !rest.get(1..).is_some_and(lexer::is_at_tag)
                        || words_of(line).any(|word| word == Word::Move)
                    {
                        return;
                    }
                    span.end = span.start + line.len();
                    self.keep_as_comment(span.clone());
                }
                _ => return,
            }
            self.at = span.end;
        }
    }

    /// Set-ups often follow one another with nothing but their tags.
    fn starts_next_header(&self, tag: &Tag, line_ends: usize) -> bool {
        (line_ends > 1 || tag.is("Event") || tag.is("FEN"))
            && self.record.tags.iter().any(|earlier| earlier.name.eq_ignore_ascii_case(tag.name))
    }

    fn read_body(&mut self) {
        while let Some((word, span, line_ends)) = self.peek() {
            match word {
                Word::Tag(tag) if tag.is_quoted || line_ends > 0 => return,
                Word::MoveNumber(1) if self.depth == 0 && self.move_number > 1 => return,
                Word::Result if self.depth == 0 => return self.read_ending(span),
                _ => {}
            }
            self.at = span.end;
            self.take(word, span, line_ends);
        }
    }

    #[inline(always)]
    fn take(&mut self, word: Word<'a>, span: Range<usize>, line_ends: usize) {
        match word {
            Word::MoveNumber(number) if self.depth == 0 => self.move_number = number,
            Word::MoveNumber(_) | Word::Filler | Word::Result => {}
            Word::Move | Word::Huff | Word::Other if self.has_words => self.take_spelled(span),
            Word::Move => self.take_move(span),
            Word::Huff => self.turn_off(TokenKind::Spelled, span),
            Word::Strength(mark) => self.push(TokenKind::Strength(mark), span),
            Word::Glyph(number) => self.push(TokenKind::Glyph(number), span),
            Word::Comment(comment) => self.push(TokenKind::Comment(comment), span),
            Word::SetUp(fen) => self.turn_off(TokenKind::SetUp(fen), span),
            Word::UnclosedComment => self.fail(span.start, || "a comment is never closed".into()),
            Word::Open => {
                self.depth += 1;
                if self.depth > MAX_NESTING {
                    self.fail(span.start, || format!("variations nest over {MAX_NESTING} deep"));
                }
                self.turn_off(TokenKind::Open, span);
            }
            Word::Close if self.depth == 0 => self.fail(span.start, || "`)` closes nothing".into()),
            Word::Close => {
                self.depth -= 1;
                self.turn_off(TokenKind::Close, span);
            }
            Word::Tag(_) | Word::Other => self.take_prose(span, line_ends),
        }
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
    }

    fn take_spelled(&mut self, span: Range<usize>) {
        let rest = &self.input[span.start..];
        self.at = span
            .end
            .max(span.start + rest.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count());
        self.push(TokenKind::Spelled, span.start..self.at);
    }

    /// Keeps words as a comment, unless they may be a mistyped move.
    fn take_prose(&mut self, mut span: Range<usize>, line_ends: usize) {
        if line_ends > 0 && self.depth == 0 {
            let line = split_line(&self.input[span.start..]).0;
            let holds_move = words_of(line).any(|word| word == Word::Move);
            if !holds_move || (line_ends > 1 && !self.record.labels.is_empty()) {
                self.at = span.start + line.len();
                return self.keep_as_comment(span.start..self.at);
            }
        }
        let word = &self.input[span.clone()];
        if word.iter().any(u8::is_ascii_digit) {
            return self.fail(span.start, || format!("`{}` is not a move", excerpt(text(word))));
        }
        if let Some(last) = self.record.tokens.last()
            && matches!(last.kind, TokenKind::Comment(comment) if comment.len() == last.span.len())
        {
            span.start = last.span.start;
            self.record.tokens.pop();
            return self.push(TokenKind::Comment(&self.input[span.clone()]), span);
        }
        self.keep_as_comment(span);
    }

    fn keep_as_comment(&mut self, span: Range<usize>) {
        let words = &self.input[span.clone()];
        let message = format!("`{}` is not a move; kept as a comment", excerpt(text(words)));
        self.record.warnings.push(Remark { offset: span.start, message });
        self.push(TokenKind::Comment(words), span);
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
        if first + second == 10 && (!could_be_a_move || self.record.tag("Result") == Some(word)) {
            self.record.result = Some(word.as_bytes());
            self.record.tokens.pop();
        }
    }

    fn finish(mut self) -> RawRecord<'a> {
        self.record.source = &self.input[..self.at];
        if self.depth > 0 {
            self.fail(self.at, || "a variation is never closed".into());
        }
        if self.record.result.is_none() {
            self.take_back_score();
        }
        self.record
    }

    fn push(&mut self, kind: TokenKind<'a>, span: Range<usize>) {
        self.record.tokens.push(Token { kind, span });
    }

    /// Pushes a token after which no capture can go on.
    fn turn_off(&mut self, kind: TokenKind<'a>, span: Range<usize>) {
        self.last_move = None;
        self.push(kind, span);
    }

    fn fail(&mut self, offset: usize, message: impl FnOnce() -> String) {
        self.record.error.get_or_insert_with(|| Remark { offset, message: message() });
    }
}

/// The first words of a line.
pub fn words_of(line: &[u8]) -> impl Iterator<Item = Word<'_>> {
    let mut rest = &line[..line.len().min(LINE_SAMPLE)];
    let mut path = Labels::new();
    std::iter::from_fn(move || {
        let start = blanks(rest).0;
        start.first()?;
        let word;
        (rest, word) = lexer::word(start, &mut path);
        Some(word)
    })
}
