//! The bytes of a table's file, and their checksums.
//!
//! A file of version 3 ends with a checksum for each page. A page is checked when it is first
//! read, so opening a table costs the same whatever its size.

use std::io::{self, Write};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

use crate::files::{FileError, FileFault};

const PAGE: usize = 4096;
const CHECKSUM: usize = 4;
/// In `Pages::damaged`.
const NO_PAGE: usize = usize::MAX;

pub(super) enum Bytes {
    #[cfg(feature = "files")]
    Mapped(memmap2::Mmap),
    Owned(Vec<u8>),
}

impl Bytes {
    #[inline(always)]
    pub fn get(&self) -> &[u8] {
        match self {
            #[cfg(feature = "files")]
            Self::Mapped(bytes) => bytes,
            Self::Owned(bytes) => bytes,
        }
    }
}

pub(super) struct Pages {
    bytes: Bytes,
    pub path: PathBuf,
    /// Where the checksums start.
    length: usize,
    /// A bit for each page that is not yet known to be sound.
    unchecked: Vec<AtomicU64>,
    /// The first page that failed its check.
    damaged: AtomicUsize,
    is_reported: AtomicBool,
}

impl Pages {
    /// A file with a checksum for each page, of which none is checked yet.
    pub fn paged(bytes: Bytes, path: PathBuf) -> Result<Self, FileFault> {
        let pages = bytes.get().len().div_ceil(PAGE + CHECKSUM);
        let length = bytes.get().len().saturating_sub(CHECKSUM * pages);
        if length.div_ceil(PAGE) != pages {
            return Err(FileFault::Damaged);
        }
        Ok(Self::new(bytes, path, length, pages))
    }

    /// A file of version 1 or 2, whose one checksum is checked now.
    pub fn whole(bytes: Bytes, path: PathBuf) -> Result<Self, FileFault> {
        let (body, checksum) = bytes.get().split_last_chunk().ok_or(FileFault::Damaged)?;
        if crc32fast::hash(body).to_le_bytes() != *checksum {
            return Err(FileFault::Damaged);
        }
        let length = body.len();
        Ok(Self::new(bytes, path, length, 0))
    }

    fn new(bytes: Bytes, path: PathBuf, length: usize, unchecked_pages: usize) -> Self {
        Self {
            bytes,
            path,
            length,
            unchecked: (0..unchecked_pages.div_ceil(64)).map(|_| u64::MAX.into()).collect(),
            damaged: NO_PAGE.into(),
            is_reported: false.into(),
        }
    }

    pub fn file(&self) -> &[u8] {
        self.bytes.get()
    }

    /// All before the checksums. What is read here counts only if [`Self::is_sound`] says so.
    #[inline(always)]
    pub fn body(&self) -> &[u8] {
        &self.bytes.get()[..self.length]
    }

    /// Whether the page of this byte of the body is as it was written.
    #[inline(always)]
    pub fn is_sound(&self, byte: usize) -> bool {
        let page = byte / PAGE;
        let is_known = |word: &AtomicU64| word.load(Relaxed) >> (page % 64) & 1 == 0;
        self.unchecked.get(page / 64).is_none_or(is_known) || self.check(page)
    }

    /// These bytes of the body, if they are there and sound.
    pub fn checked(&self, range: Range<usize>) -> Result<&[u8], FileFault> {
        let bytes = self.body().get(range.clone()).ok_or(FileFault::Damaged)?;
        let mut pages = range.start / PAGE..range.end.div_ceil(PAGE);
        pages.find(|page| !self.is_sound(page * PAGE)).map_or(Ok(bytes), |page| Err(fault(page)))
    }

    #[cold]
    fn check(&self, page: usize) -> bool {
        let (body, checksums) = self.file().split_at(self.length);
        let found = crc32fast::hash(&body[page * PAGE..body.len().min((page + 1) * PAGE)]);
        let is_sound = checksums[page * CHECKSUM..].starts_with(&found.to_le_bytes());
        if is_sound {
            self.unchecked[page / 64].fetch_and(!(1 << (page % 64)), Relaxed);
        } else {
            let _ = self.damaged.compare_exchange(NO_PAGE, page, Relaxed, Relaxed);
        }
        is_sound
    }

    /// The damage that a probe has met, the first time that it is asked for.
    pub fn take_damage(&self) -> Option<FileError> {
        let page = self.damaged.load(Relaxed);
        (page != NO_PAGE && !self.is_reported.swap(true, Relaxed))
            .then(|| fault(page).at(&self.path))
    }
}

fn fault(page: usize) -> FileFault {
    if page == 0 {
        return FileFault::Damaged;
    }
    FileFault::content(format_args!("it is damaged in the block at byte {}", page * PAGE))
}

/// Writes the pieces of a body, and then the checksums of its pages.
pub(super) fn write(pieces: &[&[u8]], out: &mut dyn Write) -> io::Result<()> {
    let (mut checksums, mut hasher, mut filled) = (Vec::new(), crc32fast::Hasher::new(), 0);
    for &(mut rest) in pieces {
        out.write_all(rest)?;
        while !rest.is_empty() {
            let (now, later) = rest.split_at(rest.len().min(PAGE - filled));
            hasher.update(now);
            (rest, filled) = (later, (filled + now.len()) % PAGE);
            if filled == 0 {
                checksums.extend(std::mem::take(&mut hasher).finalize().to_le_bytes());
            }
        }
    }
    if filled > 0 {
        checksums.extend(hasher.finalize().to_le_bytes());
    }
    out.write_all(&checksums)
}
