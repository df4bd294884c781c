//! Turns a file in any usual encoding into UTF-8 with Unix line ends, a piece at a time.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::{Decoder, Encoding, UTF_16BE, UTF_16LE, WINDOWS_1251, WINDOWS_1252};

const CHUNK_BYTES: u64 = 256 << 10;

pub struct TextStream<R> {
    input: R,
    /// Bytes read but not yet decoded: the start of a line.
    pending: Vec<u8>,
    started: bool,
    utf16: Option<Decoder>,
    after_carriage_return: bool,
}

impl<R: Read> TextStream<R> {
    pub fn new(input: R) -> Self {
        Self {
            input,
            pending: Vec::new(),
            started: false,
            utf16: None,
            after_carriage_return: false,
        }
    }

    /// Appends more text, and tells whether still more may follow.
    pub fn read_into(&mut self, text: &mut Vec<u8>) -> io::Result<bool> {
        let count = self.input.by_ref().take(CHUNK_BYTES).read_to_end(&mut self.pending)?;
        let is_last = (count as u64) < CHUNK_BYTES;
        if !std::mem::replace(&mut self.started, true) {
            self.utf16 = utf16_flavour(&self.pending).map(Encoding::new_decoder_with_bom_removal);
        }
        let whole = is_last || self.utf16.is_some();
        let end = if whole { self.pending.len() } else { cut(&self.pending) };
        let bytes = &self.pending[..end];
        let decoded = match &mut self.utf16 {
            Some(decoder) => {
                let mut decoded = String::with_capacity(2 * bytes.len() + 16);
                let _ = decoder.decode_to_string(bytes, &mut decoded, is_last);
                Cow::Owned(decoded)
            }
            None => decode_lines(bytes),
        };
        append_with_unix_line_ends(decoded.as_bytes(), &mut self.after_carriage_return, text);
        self.pending.drain(..end);
        Ok(!is_last)
    }
}

/// Goes by the byte-order mark, or else by the zero bytes of ASCII characters.
fn utf16_flavour(start: &[u8]) -> Option<&'static Encoding> {
    let pairs = || start.chunks_exact(2).take(512);
    let is_often_zero =
        |at: usize| 3 * pairs().filter(|pair| pair[at] == 0).count() > pairs().len();
    match start {
        [0xFF, 0xFE, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] => Some(UTF_16BE),
        _ => match (is_often_zero(0), is_often_zero(1)) {
            (false, true) => Some(UTF_16LE),
            (true, false) => Some(UTF_16BE),
            _ => None,
        },
    }
}

/// A place to cut that splits no character: after the last line, if there is one.
fn cut(bytes: &[u8]) -> usize {
    let last_ascii = || bytes.iter().rposition(u8::is_ascii);
    let last = memchr::memrchr2(b'\n', b'\r', bytes).or_else(last_ascii);
    last.map_or(bytes.len(), |last| last + 1)
}

/// Files get pasted together, so each line that is UTF-8 is taken as such.
fn decode_lines(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return Cow::Borrowed(text);
    }
    let lines = || bytes.split_inclusive(|&byte| byte == b'\n' || byte == b'\r');
    let old_lines = lines().filter(|line| str::from_utf8(line).is_err());
    let is_cyrillic = old_lines.map(cyrillic_evidence).sum::<i32>() > 0;
    let code_page = if is_cyrillic { WINDOWS_1251 } else { WINDOWS_1252 };
    let decode = |line| match str::from_utf8(line) {
        Ok(line) => Cow::Borrowed(line),
        Err(_) => code_page.decode_without_bom_handling(line).0,
    };
    Cow::Owned(lines().map(decode).collect())
}

/// Cyrillic letters come in runs, while accented Latin ones stand among plain letters.
fn cyrillic_evidence(line: &[u8]) -> i32 {
    let weigh = |pair: &[u8]| match *pair {
        [0xC0..=0xFF, 0xC0..=0xFF] => 1,
        [b'A'..=b'Z' | b'a'..=b'z', 0xC0..=0xFF] => -2,
        _ => 0,
    };
    line.windows(2).map(weigh).sum()
}

fn append_with_unix_line_ends(mut bytes: &[u8], after_return: &mut bool, text: &mut Vec<u8>) {
    while !bytes.is_empty() {
        if std::mem::take(after_return) {
            bytes = bytes.strip_prefix(b"\n").unwrap_or(bytes);
        }
        let Some(end) = memchr::memchr(b'\r', bytes) else {
            return text.extend_from_slice(bytes);
        };
        text.extend_from_slice(&bytes[..end]);
        text.push(b'\n');
        *after_return = true;
        bytes = &bytes[end + 1..];
    }
}
