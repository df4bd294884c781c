//! What must stand between some PDN and a record that is added to it.

use super::lexer::{Word, words};
use super::{stray, tokens};

/// The text to put between `earlier` and a new record, so that both read as they do apart. It ends
/// a last record that has no result, and leaves a blank line. The last 1 MiB of a file is enough.
///
/// ```
/// assert_eq!(damier::record_separator("[FEN \"W:W31:B1\"]\n"), "*\n\n");
/// assert_eq!(damier::record_separator("1. 32-28 2-0"), "\n\n");
/// ```
pub fn record_separator(earlier: &str) -> &'static str {
    let text = earlier.replace("\r\n", "\n").replace('\r', "\n");
    match (is_open(text.as_bytes()), text.ends_with('\n')) {
        (true, true) => "*\n\n",
        (true, false) => "\n*\n\n",
        _ if text.trim().is_empty() || text.ends_with("\n\n") => "",
        // A last comment needs its blank line, even if a lone carriage return takes one line feed.
        (false, true) if !text.trim_end().ends_with('}') => "\n",
        (false, _) => "\n\n",
    }
}

/// Whether the text ends in a record without a result, or in a comment, which would open the next.
fn is_open(mut text: &[u8]) -> bool {
    let mut is_open = false;
    while !text.is_empty() {
        let mut length = stray::length(text);
        if length == 0 {
            let record = tokens::parse(text, None);
            (is_open, length) = (record.result.is_none(), record.source.len().max(1));
        } else if let Some(last) = words(&text[..length]).last() {
            is_open = matches!(last, Word::Comment(_));
        }
        text = &text[length..];
    }
    is_open
}
