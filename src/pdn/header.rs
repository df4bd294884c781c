//! Reads a record's tags, through whatever people and programs leave between them.

use std::ops::Range;

use super::lexer::{self, Tag, Word, blanks, text};
use super::record::{RawRecord, Token, TokenKind};
use super::{PdnErrorKind, score, tags};
use crate::games::draughts::notation::grammar::Labels;
use crate::text::excerpt;

const MAX_TAGS: usize = 256;
/// How many words are looked at to see whether the header goes on.
const LOOKAHEAD: usize = 64;

/// The words from `at` on, each with its place and the line ends before it.
fn words(input: &[u8], mut at: usize) -> impl Iterator<Item = (Word<'_>, Range<usize>, usize)> {
    let mut path = Labels::new();
    std::iter::from_fn(move || {
        let (start, line_ends) = blanks(&input[at..]);
        start.first()?;
        let (rest, word) = lexer::word(start, &mut path);
        at = input.len() - rest.len();
        Some((word, input.len() - start.len()..at, line_ends))
    })
}

/// Reads the header that starts the input, and tells where it ends.
pub fn read<'a>(input: &'a [u8], record: &mut RawRecord<'a>) -> usize {
    let mut header = Header { input, record, spacing: 1 };
    let mut at = 0;
    while let Some((word, span, line_ends)) = words(input, at).next() {
        match header.take(word, span, line_ends) {
            Some(end) => at = end,
            None => break,
        }
    }
    rename_local_tags(record);
    at
}

/// Gives tags such as `Bianco` their standard names, unless the standard ones say as much.
fn rename_local_tags(record: &mut RawRecord) {
    for (standard, others) in tags::LOCAL_NAMES {
        // A result that can be read says more than other text, and that more than a filler.
        let worth = |tag: &Tag| {
            let value = text(tag.value);
            let is_result = standard == "Result" && score::result_named_by(value).is_some();
            u8::from(tags::is_known(value)) + u8::from(is_result)
        };
        let locals = record.tags.iter().filter(|tag| others.iter().any(|name| tag.is(name)));
        let Some(local) = locals.rev().max_by_key(|tag| worth(tag)).copied() else { continue };
        let own_worth =
            record.tags.iter().filter(|tag| tag.is(standard)).map(worth).max().unwrap_or(0);
        if own_worth == 0 || own_worth < worth(&local) {
            record.tags.retain(|tag| !tag.is(standard) || worth(tag) > 0);
            for tag in record.tags.iter_mut().filter(|tag| tag.is(standard)) {
                tag.name = score::ORIGINAL_RESULT.as_bytes();
            }
            for tag in record.tags.iter_mut().filter(|tag| **tag == local) {
                tag.name = standard.as_bytes();
            }
        }
        // Written out, a spare tag loses its control characters, and might then be read as the result.
        if standard == "Result" && own_worth.max(worth(&local)) < 2 {
            for tag in record.tags.iter_mut().filter(|tag| others.iter().any(|name| tag.is(name))) {
                tag.name = score::ORIGINAL_RESULT.as_bytes();
            }
        }
    }
}

struct Header<'a, 'r> {
    input: &'a [u8],
    record: &'r mut RawRecord<'a>,
    /// The line ends between two tags: some transfers double them.
    spacing: usize,
}

impl<'a> Header<'a, '_> {
    /// Takes a word that belongs to the header, and tells where to go on.
    fn take(&mut self, word: Word<'a>, span: Range<usize>, line_ends: usize) -> Option<usize> {
        let end = span.end;
        match word {
            Word::Tag(tag) if self.starts_next_record(&tag, span.start, line_ends) => return None,
            Word::Tag(tag) => self.take_tag(tag, span, line_ends),
            // A semicolon between two tags is no line comment.
            Word::Comment(words)
                if self.input[span.start] == b';'
                    && line_ends == 0
                    && lexer::is_at_tag(blanks(words).0) =>
            {
                return Some(span.start + 1);
            }
            Word::Comment(words) => {
                self.record.tokens.push(Token { kind: TokenKind::Comment(words), span });
            }
            _ => return self.take_stray_text(span.start),
        }
        Some(end)
    }

    fn take_tag(&mut self, tag: Tag<'a>, span: Range<usize>, line_ends: usize) {
        if self.record.tags.len() == MAX_TAGS {
            let message = || format!("more than {MAX_TAGS} tags");
            return self.record.fail(span.start, PdnErrorKind::TooLarge, message);
        } else if !tag.has_plain_name() {
            return self.record.keep_as_comment(self.input, span, "a tag that PDN allows");
        } else if self.contradicts(&tag) {
            let name = excerpt(text(tag.name));
            let message = format!("the tag {name} is given twice, with different values");
            self.record.warn(span.start, PdnErrorKind::Tag, message);
        }
        if self.record.tags.len() == 1 {
            self.spacing = line_ends.clamp(1, 2);
        }
        self.record.tags.push(tag);
    }

    /// Text that stands between two tags must not split their record.
    fn take_stray_text(&mut self, start: usize) -> Option<usize> {
        let (mut end, mut widest_gap) = (start, 0);
        for (word, span, line_ends) in words(self.input, start).take(LOOKAHEAD) {
            widest_gap = widest_gap.max(line_ends);
            match word {
                Word::Tag(tag) if tag.is_quoted && !self.record.tags.is_empty() => {
                    if self.starts_next_record(&tag, span.start, widest_gap) {
                        return None;
                    } else if text(&self.input[start..end]).contains(char::is_alphanumeric) {
                        self.record.keep_as_comment(self.input, start..end, "a tag");
                    }
                    return Some(end);
                }
                Word::Result | Word::SetUp(_) | Word::Huff | Word::UnclosedComment => return None,
                // Any word may be a move of a game other than draughts, but its number shows.
                Word::MoveNumber(1) => return None,
                _ if word.is_move() => return None,
                _ => end = span.end,
            }
        }
        None
    }

    fn earlier(&self, tag: &Tag) -> Option<&Tag<'a>> {
        self.record.tags.iter().find(|earlier| earlier.name.eq_ignore_ascii_case(tag.name))
    }

    fn contradicts(&self, tag: &Tag) -> bool {
        self.earlier(tag).is_some_and(|earlier| earlier.value != tag.value)
    }

    /// Set-ups and forfeits follow one another with nothing but their tags. One tag that comes twice
    /// is a slip, unless a blank line or a whole set-up stands before it. Even a blank line parts nothing
    /// where the title is said twice, or the FEN again before the moves.
    fn starts_next_record(&mut self, tag: &Tag, at: usize, line_ends: usize) -> bool {
        if self.earlier(tag).is_none() {
            return false;
        }
        let leads = tag.is("Event") || tag.name.eq_ignore_ascii_case(self.record.tags[0].name);
        if line_ends > self.spacing {
            let ends_header = !matches!(words(self.input, at).nth(1), Some((Word::Tag(_), ..)));
            let is_echo = tag.is("FEN") && !leads && ends_header
                || tag.is("Event") && self.record.tags.len() == 1;
            return !is_echo || self.contradicts(tag);
        }
        if !leads {
            let is_other_start = tag.is("FEN") && self.contradicts(tag);
            if is_other_start {
                let message = "a second FEN, unlike the first, starts a new record";
                self.record.warn(at, PdnErrorKind::Tag, message.into());
            }
            return is_other_start;
        }
        let coming = words(self.input, at).take(LOOKAHEAD).map_while(|(word, ..)| match word {
            Word::Tag(tag) => Some(Some(tag)),
            Word::Comment(_) | Word::Filler | Word::Other => Some(None),
            _ => None,
        });
        let slips_allowed = usize::from(self.record.start().is_none());
        coming.flatten().filter(|tag| self.contradicts(tag)).nth(slips_allowed).is_some()
    }
}
