//! Bytes as text, and back. chardetng guesses the encoding, and encoding_rs decodes it.

use std::fs::File;
use std::io::{self, Chain, Cursor, Read};
use std::path::Path;
use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

const CHUNK_BYTES: u64 = 128 << 10;
/// How much of a stream is read ahead for a guess. A file can be read twice, and needs no sample.
const SAMPLE_BYTES: u64 = 8 << 20;

/// A text encoding. It is parsed from a label of the WHATWG Encoding Standard.
///
/// ```
/// use damier::Encoding;
///
/// let cyrillic: Encoding = "cp1251".parse()?;
/// assert_eq!(cyrillic.name(), "windows-1251");
/// assert_eq!(Encoding::decode(b"\xc8\xe2\xe0\xed", Some(cyrillic))?.text, "Иван");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    codec: &'static encoding_rs::Encoding,
    /// Neither the user nor a byte-order mark has named it, so a reader must say what it took.
    is_guess: bool,
}

/// No [`Encoding`] has this label.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it takes a label such as utf-8, utf-16le, cp1250, koi8-r or cp866")]
#[non_exhaustive]
pub struct UnknownEncoding;

/// A whole file as text. [`Encoding::decode`] makes it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DecodedText {
    /// With the file's own line ends, and without a byte-order mark.
    pub text: String,
    /// Whether the file starts with one.
    pub has_byte_order_mark: bool,
    /// Whether the text is the file's own bytes after any such mark.
    pub is_verbatim: bool,
    /// What was guessed or could not be decoded.
    pub warning: Option<String>,
}

impl Encoding {
    /// What Damier writes.
    pub const UTF_8: Self = Self::named(UTF_8);

    const fn named(codec: &'static encoding_rs::Encoding) -> Self {
        Self { codec, is_guess: false }
    }

    /// Its name in the standard.
    pub fn name(self) -> &'static str {
        self.codec.name()
    }

    /// The guess for a file, however late its first accent comes. There is none for a pipe, which
    /// cannot be read twice, or for a file that cannot be read.
    pub fn of_file(path: &Path) -> Option<Self> {
        if !path.is_file() {
            return None;
        }
        Some(guess(File::open(path).ok()?, true).ok()?.0)
    }

    /// Decodes a whole file. A byte-order mark goes before `encoding`, and that before a guess.
    pub fn decode(bytes: &[u8], encoding: Option<Self>) -> io::Result<DecodedText> {
        let encoding = settle(bytes, true, encoding)?;
        let (text, _, is_lossy) = encoding.codec.decode(bytes);
        check_is_text(text.as_bytes())?;
        Ok(DecodedText {
            text: text.into_owned(),
            has_byte_order_mark: encoding_rs::Encoding::for_bom(bytes).is_some(),
            is_verbatim: encoding.codec == UTF_8 && !is_lossy,
            warning: is_lossy.then(|| encoding.loss_warning()).or(encoding.guess_warning()),
        })
    }

    fn guess_warning(self) -> Option<String> {
        (self.is_guess && self.codec != UTF_8)
            .then(|| format!("not UTF-8: reading as {}; --encoding names another", self.name()))
    }

    fn loss_warning(self) -> String {
        let name = self.name();
        format!("some bytes are not {name}, and are read as \u{fffd}; --encoding names another")
    }
}

impl FromStr for Encoding {
    type Err = UnknownEncoding;

    fn from_str(label: &str) -> Result<Self, UnknownEncoding> {
        let known = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        known.map(Self::named).ok_or(UnknownEncoding)
    }
}

/// The guess, and the bytes that it rests on: two chunks, of which the first ends the plain ASCII.
fn guess(mut input: impl Read, is_whole: bool) -> io::Result<(Encoding, Vec<u8>)> {
    let mut evidence = Vec::new();
    while input.by_ref().take(CHUNK_BYTES).read_to_end(&mut evidence)? > 0 && evidence.is_ascii() {
        evidence.clear();
    }
    let is_last = input.take(CHUNK_BYTES).read_to_end(&mut evidence)? < CHUNK_BYTES as usize;
    Ok((detect(&evidence, is_whole && is_last), evidence))
}

fn detect(bytes: &[u8], is_whole: bool) -> Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, is_whole);
    Encoding { codec: detector.guess(None, Utf8Detection::Allow), is_guess: true }
}

/// The encoding of a text that starts with these bytes.
fn settle(start: &[u8], is_whole: bool, given: Option<Encoding>) -> io::Result<Encoding> {
    match (encoding_rs::Encoding::for_bom(start), given) {
        (Some((marked, _)), _) => Ok(Encoding::named(marked)),
        (None, Some(given)) => Ok(given),
        (None, None) => Ok(guess(start, is_whole)?.0),
    }
}

/// chardetng never guesses UTF-16, and read as anything else every other byte of it is zero.
fn check_is_text(text: &[u8]) -> io::Result<()> {
    const ADVICE: &str = "it is no text, or UTF-16 without a byte-order mark: \
                          give --encoding utf-16le or utf-16be";
    if text.windows(4).take(4096).any(|bytes| matches!(bytes, [1..=255, 0, 1..=255, 0])) {
        return Err(io::Error::new(io::ErrorKind::InvalidData, ADVICE));
    }
    Ok(())
}

/// Turns a file into UTF-8 with Unix line ends, a piece at a time.
pub struct TextReader<R> {
    decoder: DecodeReaderBytes<Chain<Cursor<Vec<u8>>, R>, Vec<u8>>,
    /// The error is that of reading the sample, and waits for the first call of `read_into`.
    encoding: io::Result<Encoding>,
    /// A CRLF becomes a space and a line feed, so that offsets in the text are those of the input.
    keeps_offsets: bool,
    is_at_start: bool,
    after_carriage_return: bool,
    warnings: Vec<String>,
    is_lossy: bool,
}

impl<R: Read> TextReader<R> {
    /// A byte-order mark goes before `encoding`, and that before a guess from the first 8 MiB.
    pub fn new(mut input: R, encoding: Option<Encoding>) -> Self {
        const MAX_MARK_BYTES: u64 = 3;
        let wanted = if encoding.is_some() { MAX_MARK_BYTES } else { SAMPLE_BYTES };
        let mut sample = Vec::new();
        let sampled = input.by_ref().take(wanted).read_to_end(&mut sample);
        let encoding = sampled.and_then(|count| settle(&sample, (count as u64) < wanted, encoding));
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(encoding.as_ref().ok().map(|encoding| encoding.codec));
        Self::with_decoder(decoder.build(Cursor::new(sample).chain(input)), encoding)
    }

    /// For UTF-8 that has been decoded already, and whose offsets must hold.
    pub fn keeping_offsets(text: R) -> Self {
        let input = Cursor::new(Vec::new()).chain(text);
        let unchanged = DecodeReaderBytesBuilder::new().bom_sniffing(false).build(input);
        Self { keeps_offsets: true, ..Self::with_decoder(unchanged, Ok(Encoding::UTF_8)) }
    }

    fn with_decoder(
        decoder: DecodeReaderBytes<Chain<Cursor<Vec<u8>>, R>, Vec<u8>>,
        encoding: io::Result<Encoding>,
    ) -> Self {
        Self {
            decoder,
            warnings: encoding.iter().filter_map(|encoding| encoding.guess_warning()).collect(),
            encoding,
            keeps_offsets: false,
            is_at_start: true,
            after_carriage_return: false,
            is_lossy: false,
        }
    }

    /// Appends more text, which may end within a character, and tells whether more may follow.
    pub fn read_into(&mut self, text: &mut Vec<u8>) -> io::Result<bool> {
        let encoding = match &self.encoding {
            Ok(encoding) => *encoding,
            Err(error) => return Err(io::Error::new(error.kind(), error.to_string())),
        };
        let mut piece = Vec::with_capacity(CHUNK_BYTES as usize);
        let count = self.decoder.by_ref().take(CHUNK_BYTES).read_to_end(&mut piece)?;
        if std::mem::take(&mut self.is_at_start) {
            check_is_text(&piece).inspect_err(|_| self.warnings.clear())?;
        }
        let may_be_lossy = !self.is_lossy && !self.keeps_offsets;
        if may_be_lossy && memchr::memmem::find(&piece, "\u{fffd}".as_bytes()).is_some() {
            self.is_lossy = true;
            self.warnings.push(encoding.loss_warning());
        }
        self.append_with_unix_line_ends(&piece, text);
        Ok(count as u64 == CHUNK_BYTES)
    }

    /// What was guessed or lost since the last call.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    fn append_with_unix_line_ends(&mut self, piece: &[u8], text: &mut Vec<u8>) {
        let mut start = 0;
        for end in memchr::memchr_iter(b'\r', piece).chain([piece.len()]) {
            let mut line = &piece[start..end];
            if self.after_carriage_return
                && let [b'\n', rest @ ..] = line
            {
                line = rest;
                if self.keeps_offsets {
                    text.pop();
                    text.extend(b" \n");
                }
            }
            text.extend_from_slice(line);
            if end < piece.len() {
                text.push(b'\n');
            }
            if start < piece.len() {
                self.after_carriage_return = end < piece.len();
            }
            start = end + 1;
        }
    }
}

/// How a file is written, so that text can be added to it in the same way.
#[derive(Clone)]
pub struct TextStyle {
    encoding: Encoding,
    has_carriage_returns: bool,
    /// The bytes from which a reader guesses the code page, which an addition may join.
    evidence: Vec<u8>,
}

/// Why text cannot be added to a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EncodeError {
    #[error("it is in {encoding}, which has no {letter}")]
    MissingLetter { encoding: &'static str, letter: char },
    #[error("it is in {encoding}, and with this text it would be read as {other}")]
    ChangedGuess { encoding: &'static str, other: &'static str },
}

impl TextStyle {
    pub fn of(mut file: impl Read, encoding: Option<Encoding>) -> io::Result<Self> {
        let mut start = Vec::new();
        file.by_ref().take(CHUNK_BYTES).read_to_end(&mut start)?;
        let (guessed, evidence) = guess(start.chain(file), true)?;
        let encoding = settle(&start, true, encoding.or(Some(guessed)))?;
        let text = encoding.codec.decode(&start).0;
        check_is_text(text.as_bytes())?;
        Ok(Self { encoding, has_carriage_returns: text.contains("\r\n"), evidence })
    }

    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// The bytes to add for a text with Unix line ends. After an error nothing has changed.
    pub fn encode(&mut self, text: &str) -> Result<Vec<u8>, EncodeError> {
        let text = if self.has_carriage_returns { &text.replace('\n', "\r\n") } else { text };
        let (codec, encoding) = (self.encoding.codec, self.encoding.name());
        // encoding_rs decodes UTF-16, but does not encode it.
        if codec == UTF_16LE || codec == UTF_16BE {
            let in_order = if codec == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
            return Ok(text.encode_utf16().flat_map(in_order).collect());
        }
        let is_missing = |letter: &char| codec.encode(letter.encode_utf8(&mut [0; 4])).2;
        if let Some(letter) = text.chars().filter(|letter| !letter.is_ascii()).find(is_missing) {
            return Err(EncodeError::MissingLetter { encoding, letter });
        }
        let bytes = codec.encode(text).0.into_owned();
        let is_guess_open = self.evidence.len() < 2 * CHUNK_BYTES as usize;
        if self.encoding.is_guess && codec != UTF_8 && is_guess_open {
            if !text.is_ascii() {
                let other = detect(&[&self.evidence[..], &bytes].concat(), true);
                if other.codec != codec {
                    return Err(EncodeError::ChangedGuess { encoding, other: other.name() });
                }
            }
            self.evidence.extend(&bytes);
        }
        Ok(bytes)
    }
}
