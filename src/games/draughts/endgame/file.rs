//! The file of one material. `docs/formats.md` has the layout.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::pages::{self, Bytes, Pages};
use super::runs::{self, HEAD, Runs};
use super::{Contents, Cut, Material, Value};
use crate::files::{FileError, FileFault, Format};
use crate::games::draughts::Variant;

pub(super) const FORMAT: Format =
    Format { name: "endgame table", signature: b"DAMIERTB", version: 3 };
pub(super) const IDENTITY_START: usize = FORMAT.signature.len() + 2;
pub(super) const IDENTITY_END: usize = IDENTITY_START + 20;
const DIRECTORY_START: usize = IDENTITY_END + 12;
/// A slice's number, the length of its body, and its head.
const ENTRY: usize = 12 + HEAD;
/// No builder cuts finer. It bounds what a file can make a reader allocate.
const MAX_SLICES: usize = 1 << 22;

/// By their numbers.
type Slices = Vec<Option<Box<Runs>>>;

/// All that a file's name implies.
pub(super) fn identity(variant: &Variant, material: Material) -> Vec<u8> {
    [format!("{:\0<16}", variant.name).as_bytes(), &material.0].concat()
}

/// Version 1 gave Czech and Spanish kings 40 moves. With four pieces that changes no value.
fn version_1_is_too_lenient(variant: &Variant, material: Material) -> bool {
    [&Variant::CZECH, &Variant::SPANISH].contains(&variant) && material.pieces() > 4
}

/// Writes a file of some slices, each given by its number, its head and its body.
fn write(
    identity: &[u8],
    cut: Cut,
    slices: &[(usize, Vec<u8>, &[u8])],
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut start = [&FORMAT.header(), identity].concat();
    for number in [cut.lengths[0], cut.lengths[1], slices.len() as u64] {
        start.extend((number as u32).to_le_bytes());
    }
    for (number, head, body) in slices {
        start.extend((*number as u32).to_le_bytes());
        start.extend((body.len() as u64).to_le_bytes());
        start.extend(head);
    }
    let bodies = slices.iter().map(|&(_, _, body)| body);
    pages::write(&Vec::from_iter([&start[..]].into_iter().chain(bodies)), out)
}

impl Contents {
    /// A file with this slice alone: a whole table, if it is not cut.
    pub fn to_bytes(
        &self,
        variant: &Variant,
        material: Material,
        cut: Cut,
        number: usize,
    ) -> Vec<u8> {
        let slice = (number, runs::head(self.order, self.longest, &self.codes), &self.body[..]);
        let mut bytes = Vec::new();
        write(&identity(variant, material), cut, &[slice], &mut bytes).expect("it is in memory");
        bytes
    }
}

/// The slices of one material: all of them, except in a build.
pub struct Table {
    material: Material,
    is_outdated: bool,
    longest: u8,
    cut: Cut,
    /// How many ranges the opponent's men have.
    columns: usize,
    pub(super) slices: Slices,
}

impl Table {
    /// Reads and checks only the start of the file, unless it is of version 1 or 2.
    #[cfg(feature = "files")]
    pub fn open(path: &Path, variant: &Variant, material: Material) -> Result<Self, FileFault> {
        Self::open_part(path, variant, material)?.if_complete()
    }

    /// The same for a file that may lack slices.
    #[cfg(feature = "files")]
    pub fn open_part(
        path: &Path,
        variant: &Variant,
        material: Material,
    ) -> Result<Self, FileFault> {
        // Opening a pipe could block for ever.
        if !path.metadata()?.is_file() {
            return Err(FileFault::Foreign(FORMAT.name));
        }
        let file = std::fs::File::open(path)?;
        // SAFETY: the builder replaces a table by renaming another over it, never in place.
        let map = unsafe { memmap2::Mmap::map(&file) }?;
        Self::parse(Bytes::Mapped(map), path.to_owned(), variant, material)
    }

    pub fn read(bytes: Vec<u8>, variant: &Variant, material: Material) -> Result<Self, FileFault> {
        Self::parse(Bytes::Owned(bytes), PathBuf::new(), variant, material)?.if_complete()
    }

    fn if_complete(self) -> Result<Self, FileFault> {
        if self.slices.iter().all(Option::is_some) {
            Ok(self)
        } else {
            Err(FileFault::content("it holds only a part of its table"))
        }
    }

    fn parse(
        bytes: Bytes,
        path: PathBuf,
        variant: &Variant,
        material: Material,
    ) -> Result<Self, FileFault> {
        let version = FORMAT.read_header(&mut bytes.get())?;
        let pages = Arc::new(if version < 3 {
            Pages::whole(bytes, path)
        } else {
            Pages::paged(bytes, path)
        }?);
        if pages.checked(IDENTITY_START..IDENTITY_END)? != identity(variant, material) {
            return Err(FileFault::content(
                "it holds another game or other pieces than its name says",
            ));
        }
        let whole = Cut::whole(material.sizes(variant));
        let (cut, slices) = if version < 3 {
            let head = pages.body()[IDENTITY_END..].first_chunk().ok_or(FileFault::Damaged)?;
            let body = IDENTITY_END + HEAD..pages.body().len();
            (whole, vec![Some(Box::new(Runs::new(&pages, head, body, whole.ranks(0))?))])
        } else {
            read_directory(&pages, whole)?
        };
        Ok(Self {
            material,
            is_outdated: version == 1 && version_1_is_too_lenient(variant, material),
            longest: slices.iter().flatten().map(|slice| slice.longest).max().unwrap_or(0),
            cut,
            columns: cut.ranges()[1],
            slices,
        })
    }

    /// Adds the slices of another part, which must be cut alike.
    pub fn merge(mut self, part: Self) -> Self {
        self.longest = self.longest.max(part.longest);
        for (slice, other) in self.slices.iter_mut().zip(part.slices) {
            *slice = slice.take().or(other);
        }
        self
    }

    /// Writes all its slices as one file. They must have passed [`Self::check`].
    pub fn write(&self, variant: &Variant, out: &mut dyn Write) -> io::Result<()> {
        let mut slices = Vec::new();
        for (number, slice) in self.slices.iter().enumerate() {
            if let Some(slice) = slice {
                slices.push((number, slice.head(), &slice.pages.body()[slice.body.clone()]));
            }
        }
        write(&identity(variant, self.material), self.cut, &slices, out)
    }

    /// Checks every page now.
    pub fn check(&self) -> Result<(), FileFault> {
        let mut slices = self.slices.iter().flatten();
        slices.try_for_each(|slice| slice.pages.checked(slice.body.clone()).map(drop))
    }

    /// The damage that probes have met, and that has not been taken before.
    pub fn take_damage(&self) -> impl Iterator<Item = FileError> {
        self.slices.iter().flatten().filter_map(|slice| slice.pages.take_damage())
    }

    /// Whether it was solved under more lenient draw rules. Its draws and its results in theory
    /// still hold, but a win may need longer than it says, or be late.
    pub fn is_outdated(&self) -> bool {
        self.is_outdated
    }

    pub fn material(&self) -> Material {
        self.material
    }

    pub fn cut(&self) -> Cut {
        self.cut
    }

    pub fn has_slice(&self, number: usize) -> bool {
        self.slices.get(number).is_some_and(Option::is_some)
    }

    /// Empty, unless it was read from a file.
    pub fn path(&self) -> &Path {
        self.slices.iter().flatten().next().map_or(Path::new(""), |slice| &slice.pages.path)
    }

    /// The file that it was read from.
    #[cfg(test)]
    pub fn bytes(&self) -> &[u8] {
        self.slices.iter().flatten().next().map_or(&[], |slice| slice.pages.file())
    }

    /// With this many plies on the clock, every loss in the table is in time.
    pub fn longest_loss(&self) -> usize {
        self.longest.into()
    }

    /// The stored value of the position with these ranks.
    #[inline(always)]
    pub fn get(&self, ranks: [u64; 4]) -> Option<Value> {
        // A group has fewer than 2^32 ranks, and the narrower division is the quicker.
        let range = |side: usize| (ranks[2 * side] as u32 / self.cut.lengths[side] as u32) as usize;
        let number = if self.slices.len() == 1 { 0 } else { range(0) * self.columns + range(1) };
        self.slices.get(number)?.as_ref()?.get(ranks)
    }
}

fn read_directory(pages: &Arc<Pages>, whole: Cut) -> Result<(Cut, Slices), FileFault> {
    let number = |bytes: &[u8]| bytes.iter().rfold(0, |sum, &byte| sum << 8 | u64::from(byte));
    let end_of = |start: usize, length: u64| {
        let end = usize::try_from(length).ok().and_then(|length| start.checked_add(length));
        end.ok_or(FileFault::Damaged)
    };
    let fields = pages.checked(IDENTITY_END..DIRECTORY_START)?;
    let [own, enemy, count] = [0, 4, 8].map(|at| number(&fields[at..at + 4]));
    let cut = Cut { lengths: [own, enemy], ..whole };
    if own == 0 || enemy == 0 || cut.ranges()[0].saturating_mul(cut.ranges()[1]) > MAX_SLICES {
        return Err(FileFault::Damaged);
    }
    let mut slices = Vec::from_iter((0..cut.count()).map(|_| None));
    let mut start = end_of(DIRECTORY_START, count * ENTRY as u64)?;
    for entry in pages.checked(DIRECTORY_START..start)?.chunks(ENTRY) {
        let (place, end) = (number(&entry[..4]) as usize, end_of(start, number(&entry[4..12]))?);
        let (slice, head) =
            slices.get_mut(place).zip(entry.last_chunk()).ok_or(FileFault::Damaged)?;
        *slice = Some(Box::new(Runs::new(pages, head, start..end, cut.ranks(place))?));
        start = end;
    }
    if start == pages.body().len() { Ok((cut, slices)) } else { Err(FileFault::Damaged) }
}
