//! CheckerBoard's settings, as Damier's options. CheckerBoard stores none, so the registry does.

use std::path::{Path, PathBuf};

use damier::{Engine, GameType};

use crate::{Refusal, SHORT_TEXT_BYTES, system};

pub type EngineOptions = Vec<(&'static str, String)>;

/// Its last part is the version of what is stored under it.
const KEY: &str = r"Software\Damier\CheckerBoard\1";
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

#[derive(Clone)]
pub struct Settings {
    key: String,
    /// The DLL's.
    folder: PathBuf,
    game: GameType,
    values: [String; DECLARATIONS.len()],
}

impl Settings {
    /// A stored value that no longer works is kept, and the next search says what is wrong with it.
    pub fn load(folder: &Path, file_stem: &str, game: GameType) -> Self {
        let key = format!(r"{KEY}\{file_stem}");
        let stored = |(name, default, _): (_, &str, _)| {
            system::read_registry(&key, name).unwrap_or_else(|| default.into())
        };
        Self { values: DECLARATIONS.map(stored), key, folder: folder.into(), game }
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
        let (old_options, mut new) = (self.engine_options(), self.clone());
        new.values[index] = value.into();
        let mut trial = Engine::for_game(self.game);
        for (option, text) in new.engine_options().iter().filter(|it| !old_options.contains(it)) {
            trial.set_option(option, text)?;
        }
        *self = new;
        system::write_registry(&self.key, name, value);
        Ok(())
    }

    pub fn engine_options(&self) -> EngineOptions {
        let [hash, threads, all_scores, has_tables, table_path, book, book_file] = &self.values;
        // All kinds of moves, the best moves, or good moves.
        let (book_plies, book_margin) = match book.as_str() {
            "1" => ("20", "25"),
            "3" => ("10", "1"),
            _ => ("10", "8"),
        };
        // CheckerBoard has a bare name mean a file beside the DLL.
        let book_file = match book_file.as_str() {
            "" => String::new(),
            name => self.folder.join(name).to_string_lossy().into(),
        };
        let options = [
            ("Hash", hash.as_str()),
            ("Threads", threads),
            ("MultiPV", if all_scores == "1" { "500" } else { "1" }),
            ("TablePath", if has_tables == "1" { table_path } else { "none" }),
            ("OwnBook", if book == "0" { "false" } else { "true" }),
            ("BookPlies", book_plies),
            ("BookMargin", book_margin),
            ("BookFile", &book_file),
            // There is no pipe to cross.
            ("MoveOverhead", "1"),
        ];
        options.map(|(name, value)| (name, value.to_owned())).into()
    }
}

/// The dialogs grey out a setting that gets a question mark.
fn index(name: &str) -> Result<usize, &'static str> {
    DECLARATIONS.iter().position(|&(known, ..)| known == name).ok_or("?")
}
