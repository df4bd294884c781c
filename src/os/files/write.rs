//! Writing whole files, so that the output stays what it was: a link, a pipe, a private file.

use std::fs::{self, File, Metadata};
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

use super::is_device;
use super::lock::Lock;
#[cfg(windows)]
use super::windows::persist;
use crate::files::{FileError, FileFault};

/// As many links in a row as Linux follows.
const MAX_LINKS: usize = 40;

/// What is to be written. It can be read twice, and need not fit in memory.
pub(super) trait Content: Read + Seek {
    fn copy_to(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.rewind()?;
        io::copy(self, out)?;
        out.flush()
    }
}

impl<T: Read + Seek> Content for T {}

/// Replaces one of Damier's private files, such as those in the data folder. A file that a user has
/// named needs an [`Output`](super::Output).
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    store(path, &mut Cursor::new(bytes)).map(drop).map_err(unwritable(path))
}

/// The same for a file too large to hold in memory. Its draft lies in the folder of `beside`.
pub fn write_streamed(
    path: &Path,
    beside: &Path,
    write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    let written = draft(beside, 0o666).and_then(|draft| {
        write(&mut draft.as_file())?;
        draft.as_file().sync_all()?;
        persist(draft, path)
    });
    written.map_err(unwritable(path))
}

/// Replaces the file at `path` in one step: a reader sees the old bytes or the new, never a part.
/// If a new file has taken its place, this gives the lock which that has had from the start.
///
/// A link is written through, and a pipe or a device is streamed to. A file keeps its mode and its
/// owner. Where a new file could not take its place, as with a hard link, it is overwritten.
pub(super) fn store(path: &Path, content: &mut dyn Content) -> io::Result<Option<Lock>> {
    match Target::of(path)? {
        Target::Stdout => content.copy_to(&mut io::stdout())?,
        Target::Stream => content.copy_to(&mut File::options().write(true).open(path)?)?,
        Target::New(real) => return replace(draft(&real, 0o666)?, &real, content),
        Target::Old(real, old) => match successor(&real, &old) {
            Some(draft) => return replace(draft, &real, content),
            None => overwrite(&real, content)?,
        },
    }
    Ok(None)
}

/// Keeps content that could not be stored in the system's temporary folder, and tells where.
pub(super) fn rescue(content: &mut dyn Content) -> io::Result<PathBuf> {
    let mut file = NamedTempFile::with_prefix("damier-")?;
    content.copy_to(&mut file)?;
    Ok(file.keep()?.1)
}

/// Makes `copy`, which appears only once it is whole, with the mode of the original.
pub(super) fn copy_file(path: &Path, copy: &Path) -> io::Result<()> {
    let (mut original, draft) = (File::open(path)?, draft(copy, 0o600)?);
    let _ = draft.as_file().set_permissions(original.metadata()?.permissions());
    replace(draft, copy, &mut original).map(drop)
}

pub(super) fn are_equal(one: &Path, other: &Path) -> io::Result<bool> {
    if !other.is_file() || one.metadata()?.len() != other.metadata()?.len() {
        return Ok(false);
    }
    let bytes = |path| File::open(path).map(|file| BufReader::new(file).bytes());
    Ok(bytes(one)?.zip(bytes(other)?).all(|pair| matches!(pair, (Ok(a), Ok(b)) if a == b)))
}

/// Makes a folder and those above it, unless they exist.
pub fn create_folder(path: &Path) -> Result<(), FileError> {
    fs::create_dir_all(path).map_err(unwritable(path))
}

/// What an output's name stands for.
pub(super) enum Target {
    /// The file to which stdout is redirected, under a name such as `/dev/stdout`.
    Stdout,
    /// A pipe or a device.
    Stream,
    New(PathBuf),
    /// A plain file that may be written.
    Old(PathBuf, Metadata),
}

impl Target {
    pub fn of(path: &Path) -> io::Result<Self> {
        if is_device(path) {
            return Ok(Self::Stream);
        }
        let metadata = match path.metadata() {
            Ok(metadata) => metadata,
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            Err(_) if path.to_string_lossy().ends_with(std::path::is_separator) => {
                return Err(io::Error::other("it names a folder"));
            }
            Err(_) => return real_path(path).map(Self::New),
        };
        if metadata.is_dir() {
            return Err(io::Error::other("it is a folder"));
        }
        #[cfg(unix)]
        if std::os::unix::fs::FileTypeExt::is_socket(&metadata.file_type()) {
            return Err(io::Error::other("it is a socket"));
        }
        if !metadata.is_file() {
            return Ok(Self::Stream);
        }
        refuse_read_only(path)?;
        let file = Handle::from_file(File::options().write(true).open(path)?)?;
        if path.is_symlink() && Handle::stdout().is_ok_and(|stdout| stdout == file) {
            return Ok(Self::Stdout);
        }
        Ok(Self::Old(path.canonicalize()?, metadata))
    }
}

/// The system would let a rename, or the superuser, get past the flag.
pub(super) fn refuse_read_only(path: &Path) -> io::Result<()> {
    match path.metadata() {
        Ok(metadata) if metadata.permissions().readonly() => {
            Err(io::Error::other("it is read-only"))
        }
        _ => Ok(()),
    }
}

/// Where a file would be made: after any links, which may lead to nothing yet.
pub(super) fn real_path(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = path.read_link() else { break };
        path = folder_of(&path).join(target);
    }
    let name = path.file_name().ok_or(io::ErrorKind::InvalidFilename)?;
    Ok(folder_of(&path).canonicalize()?.join(name))
}

/// An empty file beside `path`, with this mode less the umask.
#[cfg_attr(not(unix), expect(unused_variables, unused_mut))]
fn draft(path: &Path, mode: u32) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(mode));
    // The rest of the error would name the temporary file.
    builder.tempfile_in(folder_of(path)).map_err(|error| error.kind().into())
}

/// A draft that differs from the old file in its bytes alone, if there can be one.
fn successor(path: &Path, old: &Metadata) -> Option<NamedTempFile> {
    let draft = draft(path, 0o600).ok()?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let (new, owner) = (draft.as_file().metadata().ok()?, (old.uid(), old.gid()));
        if old.nlink() > 1 {
            return None;
        } else if (new.uid(), new.gid()) != owner {
            fchown(draft.as_file(), Some(owner.0), Some(owner.1)).ok()?;
        }
    }
    #[cfg(windows)]
    if winapi_util::file::information(File::open(path).ok()?).ok()?.number_of_links() > 1 {
        return None;
    }
    // A file system without modes refuses this, and has none to lose.
    let _ = draft.as_file().set_permissions(old.permissions());
    Some(draft)
}

fn replace(
    draft: NamedTempFile,
    path: &Path,
    content: &mut dyn Content,
) -> io::Result<Option<Lock>> {
    content.copy_to(&mut draft.as_file())?;
    draft.as_file().sync_all()?;
    let lock = Lock::take(draft.path()).ok();
    match persist(draft, path) {
        Ok(()) => Ok(lock),
        // The file is a mount point, as one that is handed to a container is, or Windows pins it.
        Err(error) if error.kind() == io::ErrorKind::ResourceBusy => {
            overwrite(path, content).map(|()| None)
        }
        Err(error) => Err(error),
    }
}

#[cfg(not(windows))]
fn persist(draft: NamedTempFile, path: &Path) -> io::Result<()> {
    draft.persist(path).map(drop).map_err(|failed| failed.error)
}

/// The file grows first, so that a full disk is met while the old bytes are still whole.
fn overwrite(path: &Path, content: &mut dyn Content) -> io::Result<()> {
    let mut end = File::options().append(true).open(path)?;
    let mut file = File::options().write(true).open(path)?;
    let (old_length, length) = (file.metadata()?.len(), content.seek(SeekFrom::End(0))?);
    content.seek(SeekFrom::Start(old_length.min(length)))?;
    io::copy(content, &mut end).inspect_err(|_| _ = file.set_len(old_length))?;
    content.rewind()?;
    io::copy(&mut content.take(old_length), &mut file)?;
    file.set_len(length)?;
    file.sync_all()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub(super) fn unwritable(path: &Path) -> impl Fn(io::Error) -> FileError {
    |error| FileFault::Unwritable(error).at(path)
}
