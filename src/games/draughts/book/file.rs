//! The book file: trees of moves, which the rules turn back into positions. `docs/formats.md` has
//! the layout.

use std::io::Read;
#[cfg(feature = "files")]
use std::{fs::File, path::Path};

use nom::Parser;
use nom::multi::length_data;
use nom::number::complete::{le_i16, le_u16, le_u32, u8};

use super::{Book, BookResults, BookStats, Entry, MAX_POSITIONS, Source};
#[cfg(feature = "files")]
use crate::files::{FileError, in_file};
use crate::files::{FileFault, FileKind, Format};
use crate::games::draughts::wide::{Move, Position};
use crate::games::draughts::{Variant, stored};
use crate::text::excerpt;
use crate::types::{Game, Side, score};

/// Version 2 is that of wide boards.
const FORMAT: Format = Format { name: "book", signature: b"DAMIERBK", version: 2 };
pub const FILE_KIND: FileKind =
    FileKind { name: "a book", fits: |start| start.starts_with(FORMAT.signature) };
/// Packed or not.
const MAX_BYTES: usize = 64 * MAX_POSITIONS;
const SOURCES: [Source; 2] = [Source::Searches, Source::Games];
/// In a move's code: the position after it follows.
const GOES_ON: u16 = 1 << 15;

#[cfg(feature = "files")]
impl Book {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        in_file(path, || Self::parse(&mut File::open(path)?))
    }

    /// Also refuses a book of another variant.
    pub fn read_for(path: &Path, variant: &Variant) -> Result<Self, FileError> {
        Self::read(path)?.checked_for(variant).map_err(|fault| fault.at(path))
    }

    /// Whether a file is a whole book, for a fraction of what reading it costs.
    pub fn check(path: &Path) -> Result<(), FileFault> {
        checked_bytes(&mut File::open(path)?).map(drop)
    }
}

impl Book {
    /// The book in a file's bytes, which must be this variant's.
    pub fn from_bytes(mut bytes: &[u8], variant: &Variant) -> Result<Self, FileFault> {
        Self::parse(&mut bytes)?.checked_for(variant)
    }

    fn checked_for(self, variant: &Variant) -> Result<Self, FileFault> {
        if self.variant == variant {
            return Ok(self);
        }
        let (found, wanted) = (self.variant.name, variant.name);
        Err(FileFault::content(format_args!("it is a book of {found}, not of {wanted}")))
    }

    pub(super) fn parse(input: &mut dyn Read) -> Result<Self, FileFault> {
        let bytes = checked_bytes(input)?;
        let source = u8::<_, ()>.map_opt(|code| SOURCES.get(usize::from(code)).copied());
        let (packed, (name, source)) =
            (length_data(u8), source).parse(&bytes[..]).map_err(|_| FileFault::Damaged)?;
        let variant = Variant::ALL.into_iter().find(|variant| variant.name.as_bytes() == name);
        let variant = variant.ok_or_else(|| {
            let name = excerpt(&String::from_utf8_lossy(name));
            FileFault::content(format_args!("it is a book of {name}, which is no variant"))
        })?;
        let body = miniz_oxide::inflate::decompress_to_vec_with_limit(packed, MAX_BYTES);
        let (body, mut book) = (body.map_err(|_| FileFault::Damaged)?, Self::new(variant, source));
        let mut rest = &body[..];
        while !rest.is_empty() {
            rest = book.read_tree(rest).ok_or(FileFault::Damaged)?;
        }
        Ok(book)
    }

    fn read_tree<'a>(&mut self, input: &'a [u8]) -> Option<&'a [u8]> {
        let mover = u8::<_, ()>.map_opt(|code| Side::BOTH.get(usize::from(code)).copied());
        let bitboards = |input| {
            stored::read_bitboards(input, stored::bitboard_bytes(self.variant.board.is_wide()))
        };
        let (rest, (mover, bitboards, plies)) = (mover, bitboards, le_u16).parse(input).ok()?;
        self.read_page(rest, stored::position(self.variant, mover, bitboards)?, plies)
    }

    /// Few moves in a row can be taken back, so the rules bound this recursion.
    fn read_page<'a>(&mut self, input: &'a [u8], at: Position, plies: u16) -> Option<&'a [u8]> {
        let (game, new_page) = (self.variant.game(), self.pages.len());
        if new_page == MAX_POSITIONS
            || !Self::admits(self.variant, &at)
            || self.open(at, plies) != new_page
        {
            return None;
        }
        let (mut rest, count) = le_u16::<_, ()>(input).ok()?;
        let legal = legal_moves(self.variant, &at);
        let mut entries = Vec::with_capacity(legal.len().min(count.into()));
        for _ in 0..count {
            let (code, merit);
            (rest, code) = le_u16::<_, ()>(rest).ok()?;
            (rest, merit) = read_merit(rest, self.source)?;
            let mv = stored::coded_move(self.variant, &legal, code)?;
            entries.push(Entry { mv, merit });
            if code & GOES_ON != 0 {
                rest = self.read_page(rest, game.play(&at, mv), plies.saturating_add(1))?;
            }
        }
        self.pages[new_page].entries = entries;
        Some(rest)
    }

    /// The file, and the number of positions in it: those that have a move.
    pub fn to_bytes(&self) -> (Vec<u8>, usize) {
        let is_due = self.pages.iter().map(|page| !page.entries.is_empty()).collect();
        let mut writer = Writer { book: self, is_due, written: 0, body: Vec::new() };
        (0..self.pages.len()).for_each(|page| writer.tree(page));
        let name = self.variant.name.as_bytes();
        // Books of games are large, and squeezing them hard takes longer than making them.
        let (source, level) = if self.source == Source::Searches { (0, 7) } else { (1, 1) };
        let packed = miniz_oxide::deflate::compress_to_vec(&writer.body, level);
        let bytes = [&[name.len() as u8], name, &[source], &packed].concat();
        let checksum = crc32fast::hash(&bytes).to_le_bytes();
        let header = FORMAT.header_for(self.variant.board.is_wide());
        ([&header, &checksum[..], &bytes].concat(), writer.written)
    }
}

/// Apart, so that the generator's list is in no frame of a recursion.
#[inline(never)]
fn legal_moves(variant: &'static Variant, position: &Position) -> Vec<Move> {
    variant.game().moves(position).to_vec()
}

/// What follows the header and the checksum.
fn checked_bytes(input: &mut dyn Read) -> Result<Vec<u8>, FileFault> {
    FORMAT.read_header(input)?;
    let mut bytes = Vec::new();
    input.take(MAX_BYTES as u64).read_to_end(&mut bytes)?;
    match bytes.split_first_chunk() {
        Some((checksum, rest)) if *checksum == crc32fast::hash(rest).to_le_bytes() => {
            Ok(bytes.split_off(4))
        }
        _ => Err(FileFault::Damaged),
    }
}

fn read_merit(input: &[u8], source: Source) -> Option<(&[u8], BookStats)> {
    let mut searched = le_i16::<_, ()>.map_opt(|score| {
        (i32::from(score).abs() <= score::WIN).then(|| BookStats::Score(score.into()))
    });
    let mut played = (le_u32, le_u32, le_u32, le_u32).map_opt(|(games, wins, draws, losses)| {
        let decided = u64::from(wins) + u64::from(draws) + u64::from(losses);
        (decided <= u64::from(games)).then_some(BookStats::Played(BookResults {
            games,
            wins,
            draws,
            losses,
        }))
    });
    if source == Source::Searches { searched.parse(input) } else { played.parse(input) }.ok()
}

struct Writer<'a> {
    book: &'a Book,
    /// The pages that are still to be written. One that several moves lead to follows the first.
    is_due: Vec<bool>,
    written: usize,
    body: Vec<u8>,
}

impl Writer<'_> {
    fn tree(&mut self, number: usize) {
        let page = &self.book.pages[number];
        let (mover, bitboards) = (page.position.side(), stored::bitboards(&page.position));
        // What the rules remember of earlier moves, such as the right to huff, has no place here.
        if self.is_due[number]
            && stored::position(self.book.variant, mover, bitboards) == Some(page.position)
        {
            self.body.push(mover.index() as u8);
            stored::write_bitboards(
                bitboards,
                stored::bitboard_bytes(self.book.variant.board.is_wide()),
                &mut self.body,
            );
            self.body.extend(page.plies.to_le_bytes());
            self.page(number);
        }
    }

    fn page(&mut self, number: usize) {
        let (game, page) = (self.book.variant.game(), &self.book.pages[number]);
        (self.is_due[number], self.written) = (false, self.written + 1);
        let legal = legal_moves(game.variant(), &page.position);
        let coded =
            |entry: &Entry| Some((stored::move_code(game.variant(), &legal, entry.mv)?, *entry));
        let entries = Vec::from_iter(page.entries.iter().filter_map(coded));
        self.body.extend((entries.len() as u16).to_le_bytes());
        for (code, Entry { mv, merit }) in entries {
            let next = self.book.find(&game.play(&page.position, mv)).filter(|&it| self.is_due[it]);
            self.body.extend((code | next.map_or(0, |_| GOES_ON)).to_le_bytes());
            match merit {
                BookStats::Score(score) => self.body.extend((score as i16).to_le_bytes()),
                BookStats::Played(BookResults { games, wins, draws, losses }) => self
                    .body
                    .extend([games, wins, draws, losses].into_iter().flat_map(u32::to_le_bytes)),
            }
            next.into_iter().for_each(|next| self.page(next));
        }
    }
}
