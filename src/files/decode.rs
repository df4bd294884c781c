//! Bytes as text, for every reader. chardetng names the encoding, and encoding_rs decodes it.

use std::io::{self, Read};
use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, UTF_8};

const CHUNK_BYTES: u64 = 256 << 10;

/// What `--encoding` names: a label of the WHATWG standard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    pub const UTF_8: Self = Self(UTF_8);
}

impl FromStr for Encoding {
    type Err = &'static str;

    fn from_str(label: &str) -> Result<Self, Self::Err> {
        let known = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        known.map(Self).ok_or("it takes a label such as utf-8, utf-16le, cp1250, koi8-r or cp866")
    }
}

fn guess(bytes: &[u8], is_whole: bool) -> &'static encoding_rs::Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, is_whole);
    detector.guess(None, Utf8Detection::Allow)
}

/// A short text whose encoding nobody has stated.
pub fn decode(bytes: &[u8]) -> String {
    guess(bytes, true).decode(bytes).0.into_owned()
}

/// Turns a file into UTF-8 with Unix line ends, a piece at a time.
pub struct TextReader<R> {
    input: R,
    /// Bytes read but not yet decoded.
    pending: Vec<u8>,
    /// None for as long as the file is plain ASCII.
    decoder: Option<Decoder>,
    after_carriage_return: bool,
    /// Each kind of doubt is voiced once.
    doubts: Vec<String>,
    voiced: usize,
    /// Whether some bytes could not be decoded.
    pub is_lossy: bool,
    pub has_carriage_returns: bool,
}

impl<R: Read> TextReader<R> {
    /// A byte-order mark goes before `encoding`, and that before a guess.
    pub fn new(input: R, encoding: Option<Encoding>) -> Self {
        let decoder = encoding.map(|encoding| encoding.0.new_decoder());
        let (pending, doubts) = Default::default();
        Self {
            input,
            pending,
            decoder,
            after_carriage_return: false,
            doubts,
            voiced: 0,
            is_lossy: false,
            has_carriage_returns: false,
        }
    }

    /// Appends more text, and tells whether still more may follow.
    pub fn read_into(&mut self, text: &mut Vec<u8>) -> io::Result<bool> {
        let wanted = CHUNK_BYTES - self.pending.len() as u64;
        let count = self.input.by_ref().take(wanted).read_to_end(&mut self.pending)?;
        let is_last = (count as u64) < wanted;
        if self.decoder.is_none() {
            // A guess is best made from a whole chunk that starts where the doubt does.
            let plain = encoding_rs::Encoding::ascii_valid_up_to(&self.pending);
            let line_start = memchr::memrchr2(b'\n', b'\r', &self.pending[..plain]);
            let end = if plain == self.pending.len() { plain } else { line_start.unwrap_or(0) };
            if end > 0 || self.pending.is_empty() {
                let rest = self.pending.split_off(end);
                let piece = std::mem::replace(&mut self.pending, rest);
                self.append(&piece, text);
                return Ok(!is_last || !self.pending.is_empty());
            }
        }
        let bytes = std::mem::take(&mut self.pending);
        let mut decoder = self.decoder.take().unwrap_or_else(|| self.decoder_for(&bytes));
        let room = decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default();
        let mut piece = String::with_capacity(room);
        if decoder.decode_to_string(&bytes, &mut piece, is_last).2 {
            self.is_lossy = true;
            let name = decoder.encoding().name();
            self.doubt(format!("some bytes from here on are not {name}, and are read as \u{fffd}"));
        }
        self.decoder = Some(decoder);
        self.append(piece.as_bytes(), text);
        Ok(!is_last)
    }

    /// What was guessed or lost in the pieces since the last call.
    pub fn take_warnings(&mut self) -> &[String] {
        &self.doubts[std::mem::replace(&mut self.voiced, self.doubts.len())..]
    }

    /// Whether the text so far is the file's own bytes, line ends and a byte-order mark aside.
    pub fn is_verbatim(&self) -> bool {
        self.doubts.is_empty() && self.decoder.as_ref().is_none_or(|it| it.encoding() == UTF_8)
    }

    fn decoder_for(&mut self, bytes: &[u8]) -> Decoder {
        let marked = encoding_rs::Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
        let encoding = marked.unwrap_or_else(|| guess(bytes, false));
        if marked.is_none() && encoding != UTF_8 {
            let name = encoding.name();
            self.doubt(format!("not UTF-8: reading as {name}; --encoding names another"));
        }
        encoding.new_decoder()
    }

    /// Appends a piece with Unix line ends, and without zeros, which are no text.
    fn append(&mut self, mut piece: &[u8], text: &mut Vec<u8>) {
        while let Some(&first) = piece.first() {
            let plain = memchr::memchr2(b'\r', 0, piece).unwrap_or(piece.len());
            match first {
                0 => self.doubt("zero bytes are skipped; UTF-16 may need --encoding utf-16le"),
                b'\r' => text.push(b'\n'),
                b'\n' if self.after_carriage_return => text.extend_from_slice(&piece[1..plain]),
                _ => text.extend_from_slice(&piece[..plain]),
            }
            if first != 0 {
                self.after_carriage_return = first == b'\r';
                self.has_carriage_returns |= self.after_carriage_return;
            }
            piece = &piece[plain.max(1)..];
        }
    }

    fn doubt(&mut self, doubt: impl AsRef<str>) {
        if !self.doubts.iter().any(|known| known == doubt.as_ref()) {
            self.doubts.push(doubt.as_ref().to_owned());
        }
    }
}
