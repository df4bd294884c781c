//! Skips the text that stands around games: titles, e-mail headers, signatures.

use super::lexer::{self, LINE_SAMPLE, Word, blanks, is_at_tag, split_line, words_of};
use crate::games::draughts::notation::grammar::Labels;

/// How many bytes to skip before looking again, or 0 if a record starts the non-empty input.
pub fn length(input: &[u8]) -> usize {
    let start = blanks(input).0;
    if start.len() < input.len() {
        return input.len() - start.len();
    }
    let after_comments = skip_comments(input);
    if starts_record(after_comments) {
        return 0;
    }
    if after_comments.len() < input.len() {
        return input.len() - after_comments.len();
    }
    let line = split_line(input).0;
    let first_tag = memchr::memchr_iter(b'[', line).find(|&at| is_at_tag(&line[at..]));
    let first_move = || {
        let at = memchr::memmem::find(line, b" 1.")? + 1;
        is_all_moves(&line[at..]).then_some(at)
    };
    first_tag.or_else(first_move).unwrap_or(line.len()).max(1)
}

/// Whether skipped text may belong to a game: it is a note, or has more moves than prose would cite.
pub fn may_be_missed(text: &[u8]) -> bool {
    text.starts_with(b"{") || lexer::words(text).filter(Word::is_move).nth(1).is_some()
}

/// Whether the first bytes of a file are PDN to which games can be added: text with a record in it,
/// or nothing but `%` lines and the start of a first tag.
pub fn is_pdn(start: &[u8]) -> bool {
    let mut rest = start;
    while !rest.is_empty() {
        match length(rest) {
            0 => return !start[..start.len() - rest.len()].contains(&0),
            skipped => rest = &rest[skipped..],
        }
    }
    let mut lines = start.split(|&byte| byte == b'\n').map(|line| blanks(line).0);
    lines.all(|line| line.starts_with(b"%") || b"[Event ".starts_with(line))
}

pub fn skip_comments(mut input: &[u8]) -> &[u8] {
    while let [b'{' | b'%', ..] = input {
        let (rest, Word::Comment(_)) = lexer::word(input, &mut Labels::new()) else { break };
        input = blanks(rest).0;
    }
    input
}

fn starts_record(input: &[u8]) -> bool {
    if is_at_tag(input) {
        return true;
    }
    let line = || split_line(&input[..input.len().min(LINE_SAMPLE)]).0;
    let mut words = words_of(input).filter(|word| !matches!(word, Word::Filler | Word::Comment(_)));
    match (words.next(), words.next()) {
        (Some(Word::Tag(tag)), _) => tag.may_start_record(),
        (Some(Word::SetUp(_)), _) => true,
        (Some(Word::MoveNumber(_)), Some(Word::Move | Word::Short(_))) => input[0].is_ascii_digit(),
        (Some(Word::MoveNumber(1)), Some(Word::Digits)) => {
            words_of(line()).all(|word| word != Word::Other)
        }
        (Some(Word::MoveNumber(1)), Some(Word::Result)) => words_of(line()).any(|it| it.is_move()),
        // A game whose first move is mistyped must be reported, not skipped.
        (Some(Word::MoveNumber(_)), _) => words_of(line()).filter(Word::is_move).count() > 1,
        (Some(Word::Move | Word::Short(_)), _) => is_all_moves(line()),
        _ => false,
    }
}

/// Whether a line starts with moves and nothing but moves, unlike prose that cites one.
fn is_all_moves(line: &[u8]) -> bool {
    const WORDS_SEEN: usize = 12;
    let words = || words_of(line).take(WORDS_SEEN).take_while(|word| *word != Word::Result);
    words().any(|word| word.is_move()) && words().all(|word| word != Word::Other)
}
