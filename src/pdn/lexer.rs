//! The words of PDN, as nom parsers over UTF-8 bytes.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_till, take_while_m_n, take_while1};
use nom::character::complete::{char, digit0, multispace0, one_of, space0, u16, u32 as number};
use nom::combinator::{consumed, not, opt, peek, recognize, value, verify};
use nom::sequence::{delimited, preceded, terminated};

use super::score::score;
use crate::games::draughts::notation::grammar::{self, Label, Labels, Parsed, ShortMove, sign};

const MAX_BRACE_DEPTH: usize = 8;
/// How much of a line decides whether it is prose.
pub const LINE_SAMPLE: usize = 400;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Word<'a> {
    Tag(Tag<'a>),
    MoveNumber(u32),
    /// A move, whose squares are left in the path given to [`word`].
    Move,
    Short(ShortMove),
    /// Four digits, which are a year or a move. Its squares are left in the path too.
    Digits,
    /// A move of `polish` that starts with a huff.
    Huff,
    Result,
    Strength(&'a [u8]),
    Glyph(u32),
    Comment(&'a [u8]),
    UnclosedComment,
    Open,
    Close,
    SetUp(&'a [u8]),
    /// Punctuation that means nothing, such as `...`.
    Filler,
    /// Anything else, up to the next blank.
    Other,
}

impl Word<'_> {
    pub fn is_move(&self) -> bool {
        matches!(self, Self::Move | Self::Short(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tag<'a> {
    pub name: &'a [u8],
    /// Still escaped.
    pub value: &'a [u8],
    pub is_quoted: bool,
}

/// Skips blanks and counts the line ends among them. Invisible characters are blanks, and so are
/// the escapes `\r`, `\n` and `\t` that a careless export leaves.
#[inline(always)]
pub fn blanks(mut input: &[u8]) -> (&[u8], usize) {
    let mut line_ends = 0;
    loop {
        input = match input {
            [b'!'..=b'[' | b']'..=b'~', ..] => return (input, line_ends),
            [b'\n', rest @ ..] => {
                line_ends += 1;
                rest
            }
            [0..=b' ' | 0x7F, rest @ ..]
            | [b'\\', b'r' | b'n' | b't', rest @ ..]
            | [0xC2, 0xA0, rest @ ..]
            | [0xE2, 0x80, 0x80..=0x8F | 0xAF, rest @ ..]
            | [0xEF, 0xBB, 0xBF, rest @ ..] => rest,
            _ => return (input, line_ends),
        }
    }
}

/// Splits the input before its first line end.
pub fn split_line(input: &[u8]) -> (&[u8], &[u8]) {
    input.split_at(memchr::memchr(b'\n', input).unwrap_or(input.len()))
}

/// Reads the word that starts a non-empty input. Some input is always consumed.
#[inline(always)]
pub fn word<'a>(input: &'a [u8], path: &mut Labels) -> (&'a [u8], Word<'a>) {
    let parsed = match input[0] {
        b'0'..=b'9' => numeric(input, path),
        // The last two start the Cyrillic letters.
        b'a'..=b'j' | b'A'..=b'J' | 0xD0 | 0xD1 => {
            alt((value(Word::Move, |input| squares(input, path)), huff, short)).parse(input)
        }
        b'[' => tag_pair.map(Word::Tag).parse(input),
        b'{' => Ok(comment(input)),
        _ => symbol(input),
    };
    parsed.unwrap_or_else(|_| {
        let ends_word = |byte: &u8| *byte <= b' ' || b"{()[".contains(byte);
        let length = input[1..].iter().position(ends_word).map_or(input.len(), |end| end + 1);
        (&input[length..], Word::Other)
    })
}

#[inline(always)]
fn numeric<'a>(input: &'a [u8], path: &mut Labels) -> Parsed<'a, Word<'a>> {
    let dots = alt((value((), char('.')), value((), tag("…"))));
    if let Ok((rest, count)) = terminated(number, dots).parse(input) as Parsed<u32> {
        // No square is 0, so `0.5-0.5` and `1.0-0.0` are results.
        let may_be_points = count == 0 || matches!(rest, [b'0', _, b'0' | b'1', b'.', b'0', ..]);
        if may_be_points && let Ok(found) = result(input) {
            return Ok(found);
        }
        return Ok((rest, Word::MoveNumber(count)));
    }
    let Ok((rest, ())) = squares(input, path) else {
        let before_move = peek((space0, square, alt((value((), sign), value((), square)))));
        let undotted = terminated(number, (one_of(" )"), before_move)).map(Word::MoveNumber);
        return alt((halves, |input| digits(input, path), undotted)).parse(input);
    };
    let is_score = match path[..] {
        [Label::Number(0), Label::Number(0..=2 | 10)]
        | [Label::Number(1 | 2 | 10), Label::Number(0)] => true,
        // A man on square 1 can capture its way back to it, but that is written `1x1`.
        [Label::Number(1), Label::Number(1)] => input[1] != b'x',
        _ => false,
    };
    if is_score { result(input) } else { Ok((rest, Word::Move)) }
}

fn digits<'a>(input: &'a [u8], path: &mut Labels) -> Parsed<'a, Word<'a>> {
    let four = take_while_m_n(4, 4, |byte: u8| byte.is_ascii_digit()).and_then(u16);
    let (rest, both) = terminated(four, word_end).parse(input)?;
    *path = [both / 100, both % 100].map(Label::Number).into_iter().collect();
    Ok((rest, Word::Digits))
}

fn short(input: &[u8]) -> Parsed<'_, Word<'_>> {
    let is_on_board = |short: &ShortMove| matches!(short.to, Label::Algebraic(_, 1..=10));
    terminated(verify(grammar::short_move, is_on_board), word_end).map(Word::Short).parse(input)
}

fn word_end(input: &[u8]) -> Parsed<'_, ()> {
    not(alt((
        value((), sign),
        value((), take_while1(|byte: u8| byte.is_ascii_alphanumeric() || byte == b'/')),
    )))
    .parse(input)
}

fn result(input: &[u8]) -> Parsed<'_, Word<'_>> {
    value(Word::Result, score).parse(input)
}

/// A result that starts with a fraction. Whole points look like a move, and are told from one there.
fn halves(input: &[u8]) -> Parsed<'_, Word<'_>> {
    let fraction = (digit0, alt((tag("/2"), tag("½"), tag(",5"))));
    preceded(peek(fraction), result).parse(input)
}

/// Newspapers end each pair of moves with a semicolon. Before other words it starts a comment.
fn semicolon_between_moves(input: &[u8]) -> Parsed<'_, Word<'_>> {
    let (rest, _) = char(';').parse(input)?;
    let line = split_line(&rest[..rest.len().min(LINE_SAMPLE)]).0;
    let mut next = words(line.split(|&byte| byte == b';').next().unwrap_or(line));
    let goes_on = match next.next() {
        Some(Word::MoveNumber(_) | Word::Move | Word::Short(_) | Word::Result | Word::Open) => {
            next.next() != Some(Word::Other)
        }
        Some(Word::Comment(_) | Word::Close) | None => true,
        Some(_) => false,
    };
    if goes_on { Ok((rest, Word::Filler)) } else { Err(nom::Err::Error(())) }
}

fn symbol(input: &[u8]) -> Parsed<'_, Word<'_>> {
    let marks = || take_while1(|byte| byte == b'!' || byte == b'?');
    let to_line_end = || take_till(|byte| byte == b'\n');
    let fen = take_till(|byte| b"\"/\n".contains(&byte));
    alt((
        value(Word::Filler, alt((take_while1(|byte| b".,}".contains(&byte)), tag("…")))),
        value(Word::Result, char('*')),
        alt((marks(), recognize((char('('), marks(), char(')'))))).map(Word::Strength),
        value(Word::Open, char('(')),
        value(Word::Close, char(')')),
        preceded(char('$'), number).map(Word::Glyph),
        semicolon_between_moves,
        preceded(one_of("%;"), to_line_end()).map(Word::Comment),
        delimited(
            (char('/'), space0, tag_no_case("FEN"), multispace0, char('"')),
            fen,
            (char('"'), space0, char('/')),
        )
        .map(Word::SetUp),
        halves,
        value(Word::Filler, take_while1(|byte| byte == b'-')),
    ))
    .parse(input)
}

/// In running text, a longer label is a year or a word.
#[inline(always)]
fn square(input: &[u8]) -> Parsed<'_, Label> {
    let is_short = |(text, label): &(&[u8], Label)| {
        matches!((label, text.len()), (Label::Number(_), ..=2) | (Label::Algebraic(_, 1..=10), _))
    };
    verify(consumed(grammar::label), is_short).map(|(_, label)| label).parse(input)
}

#[inline(always)]
fn next_square(input: &[u8]) -> Parsed<'_, Label> {
    let gap = |input| Ok((blanks(input).0, ()));
    // In `32-28 - 2. 33-29` the dash stands for a missing move.
    let spaced = delimited((gap, sign, gap), square, not(char('.')));
    let joined = verify(square, |label| matches!(label, Label::Algebraic(..)));
    match input {
        [b' ' | b'\n', b'0'..=b'9' | b'a'..=b'h', ..] => Err(nom::Err::Error(())),
        _ => alt((preceded(sign, square), joined, spaced)).parse(input),
    }
}

#[inline(always)]
fn squares<'a>(input: &'a [u8], path: &mut Labels) -> Parsed<'a, ()> {
    let (rest, ()) = grammar::squares(input, square, next_square, path)?;
    // What goes on, as a date does, is no move.
    let goes_on = matches!(rest, [b'0'..=b'9', ..] | [b'-' | b'x' | b'/', b'0'..=b'9', ..]);
    if goes_on { Err(nom::Err::Error(())) } else { Ok((rest, ())) }
}

fn huff(input: &[u8]) -> Parsed<'_, Word<'_>> {
    let then_move = preceded(char('/'), |input| squares(input, &mut Labels::new()));
    value(Word::Huff, (grammar::huff, opt(then_move), not(sign))).parse(input)
}

/// A name of other signs than PDN allows makes a tag only before a quoted value.
fn tag_name(input: &[u8]) -> Parsed<'_, &[u8]> {
    let signs = take_while_m_n(1, 64, |byte: u8| byte > b' ' && !b"\"[]{}%".contains(&byte));
    let (rest, name) = delimited((char('['), multispace0), signs, space0).parse(input)?;
    match peek(preceded(multispace0, char::<_, ()>('"'))).parse(rest) {
        Ok(_) => Ok((rest.trim_ascii_start(), name)),
        Err(_) if is_identifier(name) => Ok((rest, name)),
        Err(error) => Err(error),
    }
}

fn is_identifier(name: &[u8]) -> bool {
    name[0].is_ascii_alphabetic()
        && name.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

fn tag_pair(input: &[u8]) -> Parsed<'_, Tag<'_>> {
    let (rest, name) = tag_name(input)?;
    if let Some(quoted) = rest.strip_prefix(b"\"") {
        let (rest, value) = quoted_value(quoted);
        return Ok((rest, Tag { name, value, is_quoted: true }));
    }
    let bare = take_till(|byte| b"[]\n".contains(&byte));
    let (rest, value) = terminated(bare, char(']')).parse(rest)?;
    let value = text(value).trim().trim_matches(['"', '\'', '“', '”', '„']).as_bytes();
    Ok((rest, Tag { name, value, is_quoted: false }))
}

/// People leave quotes within a value unescaped, so only `"]` ends it, or else the line does,
/// unless the next one closes it.
fn quoted_value(input: &[u8]) -> (&[u8], &[u8]) {
    let mut at = 0;
    while let Some(offset) = memchr::memchr3(b'"', b'\\', b'\n', &input[at..]) {
        at += offset;
        let closing: Parsed<_> = (char('"'), multispace0, char(']')).parse(&input[at..]);
        match (closing, &input[at..]) {
            (Ok((rest, _)), _) => return (rest, &input[..at]),
            (_, [b'\n', next @ ..]) if !is_wrapped(&input[..at], next) => break,
            (_, [b'\\', b'"' | b'\\', ..]) => at += 2,
            _ => at += 1,
        }
    }
    let (line, rest) = split_line(input);
    (rest, text(line).trim_end().trim_end_matches(']').trim_end_matches('"').as_bytes())
}

/// Whether a mail program has broken a value between these two pieces.
fn is_wrapped(before: &[u8], after: &[u8]) -> bool {
    let next = split_line(&after[..after.len().min(LINE_SAMPLE)]).0;
    next.trim_ascii_end().ends_with(b"\"]")
        && !next.contains(&b'[')
        && !matches!(before.trim_ascii_end(), [.., b'"' | b']'])
}

/// The words of some text.
pub fn words(mut input: &[u8]) -> impl Iterator<Item = Word<'_>> {
    let mut path = Labels::new();
    std::iter::from_fn(move || {
        let start = blanks(input).0;
        start.first()?;
        let found;
        (input, found) = word(start, &mut path);
        Some(found)
    })
}

/// The first words of a line.
pub fn words_of(line: &[u8]) -> impl Iterator<Item = Word<'_>> {
    words(&line[..line.len().min(LINE_SAMPLE)])
}

/// Whether the first move number in the input is the second player's, as `1...` is.
pub fn starts_reply(input: &[u8]) -> bool {
    let mut words = words(input).skip_while(|word| !matches!(word, Word::MoveNumber(_)));
    words.nth(1) == Some(Word::Filler)
}

/// Whether a tag with a quoted value starts here.
pub fn is_at_tag(input: &[u8]) -> bool {
    (tag_name, char('"')).parse(input).is_ok()
}

/// A comment ends at the brace that balances it, or else at its first closing brace. One that is
/// never closed ends before the next tag, so that it spoils only its own game.
fn comment(input: &[u8]) -> (&[u8], Word<'_>) {
    let (mut depth, mut first_close, mut next_tag) = (0, None, None);
    for at in memchr::memchr3_iter(b'{', b'}', b'\n', input) {
        match input[at] {
            b'\n' if next_tag.is_none() && is_at_tag(&input[at + 1..]) => next_tag = Some(at),
            b'\n' => {}
            b'{' if next_tag.is_some() || depth == MAX_BRACE_DEPTH => break,
            b'{' => depth += 1,
            _ if depth == 1 => return (&input[at + 1..], Word::Comment(&input[1..at])),
            _ => {
                depth -= 1;
                first_close.get_or_insert(at);
            }
        }
    }
    match first_close {
        Some(at) => (&input[at + 1..], Word::Comment(&input[1..at])),
        None if depth == MAX_BRACE_DEPTH => (split_line(input).1, Word::UnclosedComment),
        None => (&input[next_tag.unwrap_or(input.len())..], Word::UnclosedComment),
    }
}

/// The text of a piece of the input. Only a cut at the size limit can split a character.
pub fn text(bytes: &[u8]) -> &str {
    bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid())
}

impl Tag<'_> {
    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name.as_bytes())
    }

    /// Whether, without quotes, it is still more likely a tag than an aside such as `[see below]`.
    pub fn may_start_record(&self) -> bool {
        self.name[0].is_ascii_uppercase() || self.is("FEN")
    }

    pub fn has_plain_name(&self) -> bool {
        is_identifier(self.name)
    }

    pub fn unescaped_value(&self) -> String {
        if memchr::memchr2(b'\\', b'\n', self.value).is_none() {
            return text(self.value).into();
        }
        let parts: Vec<_> = text(self.value)
            .split(r"\\")
            .map(|part| part.replace("\\\"", "\"").replace("\\'", "'"))
            .collect();
        parts.join("\\").replace(" \n", " ").replace('\n', " ")
    }
}
