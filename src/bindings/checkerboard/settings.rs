//! CheckerBoard's settings, as Damier's options. CheckerBoard stores none, so the registry does.

use std::path::{Path, PathBuf};
use std::time::Duration;

use damier::{Error, Options, TablePath};

use crate::{Refusal, SHORT_TEXT_BYTES, system};

/// Its last part is the version of what is stored under it.
const KEY: &str = r"Software\Damier\CheckerBoard\1";
/// More lines than any position has moves.
const ALL_LINES: usize = 500;
const ANY: &[&str] = &[];
const SWITCH: &[&str] = &["0", "1"];
/// Each setting's name and default, and its values unless the engine judges them.
const DECLARATIONS: [(&str, &str, &[&str]); 7] = [
    ("hashsize", "32", ANY),
    ("searchthreads", "1", ANY),
    ("allscores", "0", SWITCH),
    ("enable_wld", "1", SWITCH),
    ("dbpath", "", ANY),
    ("book", "2", &["0", "1", "2", "3"]),
    ("bookfile", "", ANY),
];

#[derive(Clone, PartialEq, Eq)]
pub struct Settings {
    key: String,
    /// The DLL's.
    folder: PathBuf,
    values: [String; DECLARATIONS.len()],
}

impl Settings {
    /// A stored value that no longer works is kept, and the next search says what is wrong with it.
    pub fn load(folder: &Path, file_stem: &str) -> Self {
        let key = format!(r"{KEY}\{file_stem}");
        let stored = |(name, default, _): (_, &str, _)| {
            system::read_registry(&key, name).unwrap_or_else(|| default.into())
        };
        Self { values: DECLARATIONS.map(stored), key, folder: folder.into() }
    }

    pub fn get(&self, name: &str) -> Result<&str, Refusal> {
        Ok(&self.values[index(name)?])
    }

    /// After a refusal nothing has changed.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Refusal> {
        let index = index(name)?;
        let (.., choices) = DECLARATIONS[index];
        if !choices.is_empty() && !choices.contains(&value) {
            return Err(format!("{name} takes one of {}", choices.join(", ")).into());
        } else if system::encode(value).len() >= SHORT_TEXT_BYTES {
            return Err(format!("the value of {name} is too long").into());
        }
        self.apply(name, value, &mut Options::default())?;
        self.values[index] = value.into();
        system::write_registry(&self.key, name, value);
        Ok(())
    }

    /// A setting that no longer works leaves its option at the default, and adds to `errors`.
    pub fn options(&self, errors: &mut Vec<Error>) -> Options {
        let mut options = Options::default();
        // There is no pipe to cross.
        options.move_overhead = Duration::from_millis(1);
        for ((name, ..), value) in DECLARATIONS.iter().zip(&self.values) {
            errors.extend(self.apply(name, value, &mut options).err());
        }
        options
    }

    /// Numbers and paths are text that a user typed, which the engine's own setter judges.
    fn apply(&self, name: &str, value: &str, options: &mut Options) -> Result<(), Error> {
        match (name, value) {
            ("hashsize", _) => options.set("Hash", value)?,
            ("searchthreads", _) => options.set("Threads", value)?,
            ("allscores", "1") => options.multi_pv = ALL_LINES,
            ("enable_wld", "0") => options.table_path = TablePath::Off,
            ("dbpath", _) if options.table_path != TablePath::Off => {
                options.set("TablePath", value)?
            }
            ("book", _) => {
                options.own_book = value != "0";
                // All kinds of moves, the best moves, or good moves.
                (options.book_plies, options.book_margin) = match value {
                    "1" => (20, 25),
                    "3" => (10, 1),
                    _ => (10, 8),
                };
            }
            // CheckerBoard has a bare name mean a file beside the DLL.
            ("bookfile", file) if !file.is_empty() => {
                options.set("BookFile", &self.folder.join(file).to_string_lossy())?;
            }
            _ => {}
        }
        Ok(())
    }
}

/// The dialogs grey out a setting that gets a question mark.
fn index(name: &str) -> Result<usize, &'static str> {
    DECLARATIONS.iter().position(|&(known, ..)| known == name).ok_or("?")
}
