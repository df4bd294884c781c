//! Skips the text that stands around games: titles, e-mail headers, signatures.

use super::lexer::{self, Word, blanks, is_at_tag, split_line};
use super::tokens::{LINE_SAMPLE, words_of};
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

fn skip_comments(mut input: &[u8]) -> &[u8] {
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
        (Some(Word::Tag(tag)), _) => tag.name[0].is_ascii_uppercase() || tag.is("FEN"),
        (Some(Word::MoveNumber(_)), Some(Word::Move)) => input[0].is_ascii_digit(),
        // A game whose first move is mistyped must be reported, not skipped.
        (Some(Word::MoveNumber(_)), _) => {
            words_of(line()).filter(|word| *word == Word::Move).count() > 1
        }
        (Some(Word::Move), _) => is_all_moves(line()),
        _ => false,
    }
}

/// Whether a line starts with moves and nothing but moves, unlike prose that cites one.
fn is_all_moves(line: &[u8]) -> bool {
    const WORDS_SEEN: usize = 12;
    let words = || words_of(line).take(WORDS_SEEN).take_while(|word| *word != Word::Result);
    words().any(|word| word == Word::Move) && words().all(|word| word != Word::Other)
}
