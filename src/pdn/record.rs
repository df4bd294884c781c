//! One record as tags and tokens, whatever its rules turn out to be.

use std::ops::Range;

use super::error::Remark;
use super::lexer::{Tag, text};
use super::score::Score;
use super::{PdnErrorKind, tags, tokens};
use crate::games::draughts::notation::{Label, ShortMove};
use crate::position::GameType;
use crate::text::excerpt;

/// The comment that stands before the part of a game which could not be read.
pub const UNREADABLE: &str = "Unreadable from here:";

#[derive(Clone, Debug)]
pub enum TokenKind<'a> {
    /// The squares are this part of [`RawRecord::labels`].
    Move(Range<usize>),
    Short(ShortMove),
    /// A move that only its game's own notation can read.
    Spelled,
    Strength(&'a [u8]),
    Glyph(u32),
    Comment(&'a [u8]),
    Open,
    Close,
    SetUp(&'a [u8]),
}

impl TokenKind<'_> {
    #[inline(always)]
    pub fn is_move(&self) -> bool {
        matches!(self, Self::Move(_) | Self::Short(_) | Self::Spelled)
    }
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind<'a>,
    pub span: Range<usize>,
}

#[derive(Default)]
pub struct RawRecord<'a> {
    /// From the record's start to its end.
    pub source: &'a [u8],
    pub tags: Vec<Tag<'a>>,
    /// Where the tags end.
    pub body_start: usize,
    /// The game that the tags name, or their word for one that Damier does not know.
    pub game: Option<Result<GameType, String>>,
    /// A `/FEN "…"/` before any move.
    pub leading_set_up: Option<&'a [u8]>,
    pub tokens: Vec<Token<'a>>,
    pub labels: Vec<Label>,
    pub has_short_moves: bool,
    /// The number of the first move after each set-up, by the index of the token that follows it.
    pub numbers: Vec<(usize, u32)>,
    pub result: Option<&'a [u8]>,
    /// It is the part of a record before a typo, and `source` ends there.
    pub is_cut_short: bool,
    pub error: Option<Remark>,
    pub warnings: Vec<Remark>,
}

impl<'a> RawRecord<'a> {
    /// The value of a tag, unless it is missing or empty.
    pub fn tag(&self, name: &str) -> Option<&'a str> {
        let tag = self.tags.iter().find(|tag| tag.is(name))?;
        Some(text(tag.value).trim()).filter(|value| !value.is_empty())
    }

    /// The FEN from which the game starts, unless that is the usual position.
    pub fn start(&self) -> Option<&'a str> {
        self.leading_set_up.map(text).or_else(|| self.tag("FEN").filter(|&fen| fen != "?"))
    }

    pub fn declared_game(&self) -> Option<Result<GameType, String>> {
        let named_by = |name| self.tag(name).and_then(tags::game_named_by);
        // A variant without a number of its own is often filed under its parent's.
        let has_no_number = |game: &Result<GameType, String>| {
            game.as_ref()
                .is_ok_and(|&game| game.is_draughts() && tags::style(game).game_type.is_none())
        };
        let variant = named_by("Variant");
        variant.clone().filter(has_no_number).or_else(|| named_by("GameType")).or(variant)
    }

    /// The `Result` tag if that can be read, or else the score after the moves.
    pub fn result_text(&self) -> Option<&'a str> {
        let stated = self.tags.iter().filter(|tag| tag.is("Result")).map(|tag| tag.value);
        let mut texts = stated.chain(self.result).map(|bytes| text(bytes).trim());
        texts.find(|text| Score::of(text).is_some())
    }

    /// Where a piece of the record's own text starts.
    pub fn offset_of(&self, piece: &str) -> usize {
        piece.as_ptr().addr().saturating_sub(self.source.as_ptr().addr()).min(self.source.len())
    }

    /// Whether this only looked like a record, as `[see below]` does.
    pub fn is_hollow(&self) -> bool {
        let has_tags = self.tags.iter().any(|tag| tag.is_quoted || tag.is("FEN"));
        let has_body = self.tokens.iter().any(|token| !matches!(token.kind, TokenKind::Comment(_)));
        let has_score = self.result.is_some_and(|result| result != b"*");
        !has_tags && !has_body && self.leading_set_up.is_none() && !has_score
    }

    /// Whether it has neither a move nor a set-up.
    pub fn is_empty(&self) -> bool {
        self.start().is_none() && !self.tokens.iter().any(|token| token.kind.is_move())
    }

    pub fn warn(&mut self, offset: usize, kind: PdnErrorKind, message: String) {
        self.warnings.push(Remark { offset, kind, message });
    }

    /// Only the first fault is kept, so later ones need no message.
    pub fn fail(&mut self, offset: usize, kind: PdnErrorKind, message: impl FnOnce() -> String) {
        self.error.get_or_insert_with(|| Remark { offset, kind, message: message() });
    }

    /// Keeps some text of `input` that has no place in PDN.
    pub fn keep_as_comment(&mut self, input: &'a [u8], span: Range<usize>, what: &str) {
        let words = &input[span.clone()];
        let quoted = excerpt(text(words));
        let message = format!("`{quoted}` is not {what}; kept as a comment");
        self.warn(span.start, PdnErrorKind::Comment, message);
        self.tokens.push(Token { kind: TokenKind::Comment(words), span });
    }

    /// The moves before a fault at `offset`, with the text from there on as a comment. There is no
    /// such part if the fault is in the tags.
    pub fn sound_part(&self, offset: usize, chosen: Option<GameType>) -> Option<Self> {
        if offset < self.body_start {
            return None;
        }
        let mut open = Vec::new();
        for token in self.tokens.iter().take_while(|token| token.span.start < offset) {
            match token.kind {
                TokenKind::Open => open.push(token.span.start),
                TokenKind::Close => drop(open.pop()),
                _ => {}
            }
        }
        let end = open.first().copied().unwrap_or(offset);
        let (sound, rest) = self.source.split_at_checked(end)?;
        let mut part =
            Self { result: self.result, is_cut_short: true, ..tokens::parse(sound, chosen) };
        let comment = |words| Token { kind: TokenKind::Comment(words), span: end..end };
        part.tokens.extend([comment(UNREADABLE.as_bytes()), comment(rest)]);
        part.warnings.retain(|warning| warning.kind != PdnErrorKind::Empty);
        Some(part)
    }

    /// Whether this is one move without tags or number, which may as well be a date or a score.
    pub fn is_fragment(&self) -> bool {
        self.tags.is_empty() && matches!(&self.tokens[..], [only] if only.span.start == 0)
    }

    pub fn text_of(&self, token: &Token) -> &'a str {
        text(&self.source[token.span.clone()])
    }
}
