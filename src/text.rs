//! Other people's words in Damier's messages.

use std::path::Path;

use unicode_width::UnicodeWidthStr;

/// The most characters that a message quotes.
const MAX_EXCERPT: usize = 120;

/// Escapes what would split a line, steer a terminal, or pass for a plain blank.
pub fn printable(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for letter in text.chars() {
        let turns_text = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if letter.is_control() || turns_text || (letter.is_whitespace() && letter != ' ') {
            line.extend(letter.escape_default());
        } else {
            line.push(letter);
        }
    }
    line
}

/// A file's name, fit for a message.
pub fn printable_path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// The start of some text, fit to quote.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(MAX_EXCERPT) {
        Some((end, _)) => format!("{}...", printable(&text[..end])),
        None => printable(text),
    }
}

/// Joins words into rows of at most `width` columns. A longer word has a row of its own.
pub fn wrap(words: impl IntoIterator<Item = impl AsRef<str>>, width: usize) -> Vec<String> {
    let mut rows: Vec<String> = Vec::new();
    for word in words {
        match (rows.last_mut(), word.as_ref()) {
            (Some(row), word) if row.width() + 1 + word.width() <= width => row.extend([" ", word]),
            (_, word) => rows.push(word.into()),
        }
    }
    rows
}

/// Points out a letter that passes for a Latin one, as the end of a message about `word`.
pub fn foreign_letter(word: &str) -> String {
    let foreign = word.chars().filter(|&letter| letter.is_alphanumeric() && !letter.is_ascii());
    // Moves and FENs may have these Cyrillic ones, so any other is the likelier cause.
    let found = foreign.min_by_key(|&letter| "\u{430}\u{441}\u{435}\u{445}".contains(letter));
    found.map_or_else(String::new, |letter| {
        format!(" ({letter} is U+{:04X}, no Latin letter or digit)", u32::from(letter))
    })
}

/// The one of the `known` words of which `word` looks like a typo.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const MAX_TYPO_LENGTH: usize = 40;
    let lower: String = word.chars().take(MAX_TYPO_LENGTH).flat_map(char::to_lowercase).collect();
    let distance = |name: &str| strsim::osa_distance(&lower, &name.to_ascii_lowercase());
    let nearest = known.into_iter().min_by_key(|name| distance(name));
    nearest.filter(|name| distance(name) <= name.len().div_ceil(4))
}

/// The complaint about a word that should have named a `kind` of thing.
pub fn unknown(kind: &str, word: &str, nearest: Option<&str>) -> String {
    match nearest {
        _ if word.is_empty() => format!("no {kind} was named"),
        Some(name) => format!("unknown {kind} {word}: did you mean {name}?"),
        None => format!("unknown {kind} {word}"),
    }
}

/// The same for a word that is none of `known`.
pub fn none_of<'a>(kind: &str, word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    unknown(kind, word, nearest(word, known))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_excerpt_is_one_short_line() {
        assert_eq!(excerpt("a\n\u{1b}[2J\u{a0}é"), r"a\n\u{1b}[2J\u{a0}é");
        assert_eq!(printable_path(Path::new("\u{9b}2J\u{202e}.pdn")), r"\u{9b}2J\u{202e}.pdn");
        assert_eq!(excerpt(&"é".repeat(999)), "é".repeat(MAX_EXCERPT) + "...");
    }
}
