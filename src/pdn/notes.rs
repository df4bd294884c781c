//! What the notes on a move come to: its mark, its words, and commands such as `[%eval 0.31]`.

use super::Note;

impl Note {
    /// The marks that the glyphs `$1` to `$6` stand for.
    pub const MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

    /// The mark, or the one that a glyph stands for.
    pub fn as_mark(&self) -> Option<&str> {
        match self {
            Self::Mark(mark) => Some(mark),
            Self::Glyph(number) => Self::MARKS.get(number.checked_sub(1)? as usize).copied(),
            Self::Comment(_) => None,
        }
    }

    /// The text, if it is a comment.
    pub fn as_comment(&self) -> Option<&str> {
        if let Self::Comment(text) = self { Some(text) } else { None }
    }
}

/// The first mark, such as `!?`.
pub fn mark(notes: &[Note]) -> Option<&str> {
    notes.iter().find_map(Note::as_mark)
}

/// The words of the comments, without their commands.
pub fn prose<'a>(notes: impl IntoIterator<Item = &'a Note>) -> String {
    let comments = notes.into_iter().filter_map(Note::as_comment);
    let words = comments.flat_map(parts).flat_map(|(words, _)| words.split_whitespace());
    Vec::from_iter(words).join(" ")
}

/// A comment as stretches of words, each with the command that follows it. The last has none.
pub fn parts(comment: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut rest = Some(comment);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let span = text.find("[%").and_then(|start| Some((start, text[start..].find(']')?)));
        let Some((start, length)) = span else { return Some((text, "")) };
        rest = Some(&text[start + length + 1..]);
        Some((&text[..start], &text[start..=start + length]))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_marks_words_and_commands_apart() {
        let comment = |text: &str| Note::Comment(text.into());
        let notes = [Note::Glyph(7), comment("So[%clk 0:01] good"), Note::Glyph(4), comment("9[%")];
        assert_eq!((mark(&notes), prose(&notes).as_str()), (Some("??"), "So good 9[%"));
        assert_eq!(Vec::from_iter(parts("a [%b c]")), [("a ", "[%b c]"), ("", "")]);
    }
}
