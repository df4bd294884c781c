//! Finds and reads the files that the options name. No player and no search opens a file.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;

use super::options::Declaration;
use super::players::Assets;
use super::{Options, TablePath};
use crate::Error;
use crate::files::FileFault;
use crate::games::draughts::Variant;
use crate::games::draughts::book::Book;
use crate::games::draughts::endgame::{self, Tables};
use crate::games::draughts::eval::{Evaluator, WeightsFile};
use crate::games::learned::{Model, ModelFile};
use crate::position::GameType;

/// The assets of one game, with the options that were last tried for them.
#[derive(Default)]
pub struct Loader {
    assets: Assets,
    eval_file: Option<PathBuf>,
    table_path: Option<TablePath>,
    model_file: Option<PathBuf>,
    book_file: Option<PathBuf>,
    /// That file's, or else the built-in one once it has been asked for.
    book: Option<Arc<Book>>,
}

impl Loader {
    pub fn assets(&self) -> Assets {
        self.assets.clone()
    }

    pub fn book(&mut self, game: GameType) -> Option<&Book> {
        let variant = game.variant()?;
        Some(self.book.get_or_insert_with(|| Book::built_in(variant)))
    }

    /// Loads what differs from last time, and tells whether any asset did. Weights or a book that
    /// fail leave the old ones in place.
    pub fn update(&mut self, game: GameType, options: &Options) -> (bool, Result<(), Error>) {
        let mut loads = Vec::new();
        if let Some(variant) = game.variant() {
            if self.eval_file != options.eval_file {
                self.eval_file = options.eval_file.clone();
                loads.push(self.load_weights(variant));
            }
            if self.table_path.as_ref() != Some(&options.table_path) {
                self.table_path = Some(options.table_path.clone());
                loads.push(self.load_tables(variant, &options.table_path));
            }
        } else if !game.is_simultaneous() && self.model_file != options.model_file {
            self.model_file = options.model_file.clone();
            loads.push(self.load_model(game));
        }
        let has_changed = !loads.is_empty();
        if let Some(variant) = game.variant().filter(|_| self.book_file != options.book_file) {
            self.book_file = options.book_file.clone();
            loads.push(self.load_book(variant));
        }
        let faults: Vec<_> = loads.into_iter().filter_map(Result::err).collect();
        (
            has_changed,
            if faults.is_empty() { Ok(()) } else { Err(Error::BadFile(faults.join("; "))) },
        )
    }

    fn load_weights(&mut self, variant: &Variant) -> Result<(), String> {
        let named = |path: &PathBuf| Evaluator::named(&path.to_string_lossy(), variant);
        let evaluator = self.eval_file.as_ref().map(named).transpose();
        self.assets.evaluator = evaluator.map_err(|error| format!("EvalFile {error}"))?;
        Ok(())
    }

    fn load_tables(&mut self, variant: &'static Variant, path: &TablePath) -> Result<(), String> {
        let (tables, folder) = match path {
            TablePath::Usual => (Tables::built_in(variant), endgame::usual_folder()),
            TablePath::Folder(folder) => (Tables::built_in(variant), Some(folder.clone())),
            TablePath::Off => (Tables::default(), None),
        };
        let tables = self.assets.tables.insert(tables);
        match &folder.map_or(Vec::new(), |folder| tables.add_folder(&folder))[..] {
            [] => Ok(()),
            skipped => Err(format!("skipping endgame tables: {}", skipped.join("; "))),
        }
    }

    fn load_book(&mut self, variant: &Variant) -> Result<(), String> {
        let book = self.book_file.as_ref().map(|path| Book::read_for(path, variant)).transpose();
        self.book = book.map_err(|error| format!("BookFile {error}"))?.map(Arc::new);
        Ok(())
    }

    fn load_model(&mut self, game: GameType) -> Result<(), String> {
        self.assets.model = None;
        let Some(path) = &self.model_file else { return Ok(()) };
        let model =
            read_model(path, game).map_err(|fault| format!("ModelFile {}", fault.at(path)))?;
        self.assets.model = Some(Arc::new(model));
        Ok(())
    }
}

/// Unpacks a variant's built-in book beside `work`, so that it adds nothing to the time to start.
pub fn while_unpacking_book<R>(variant: Option<&'static Variant>, work: impl FnOnce() -> R) -> R {
    thread::scope(|scope| {
        if let Some(variant) = variant {
            // If the system refuses the thread, whoever asks for the book unpacks it.
            let _ = thread::Builder::new().spawn_scoped(scope, move || Book::built_in(variant));
        }
        work()
    })
}

fn read_model(path: &Path, game: GameType) -> Result<Model, FileFault> {
    let file = ModelFile::read(path)?;
    if file.game.parse() != Ok(game) {
        return Err(FileFault::Content(format!("it is a model of {}, not of {game}", file.game)));
    }
    Ok(file.model)
}

/// Says what is wrong with the file or folder of an option that has just been set. Whether it suits
/// the game is seen later, as the game may not have been set yet.
pub fn check(option: &Declaration, options: &Options) -> Result<(), String> {
    // Reading a pipe or a terminal could block for ever.
    let is_no_file = |path: &Path| path.metadata().is_ok_and(|metadata| !metadata.is_file());
    match (option.name, options) {
        ("EvalFile", Options { eval_file: Some(path), .. })
        | ("ModelFile", Options { model_file: Some(path), .. })
        | ("BookFile", Options { book_file: Some(path), .. })
            if is_no_file(path) =>
        {
            Err("it is not a file".into())
        }
        ("EvalFile", Options { eval_file: Some(path), .. })
            if !matches!(path.to_str(), Some("material" | "handwritten")) =>
        {
            WeightsFile::read(path).map(drop).map_err(|error| error.fault.to_string())
        }
        ("ModelFile", Options { model_file: Some(path), .. }) => {
            ModelFile::read(path).map(drop).map_err(|fault| fault.to_string())
        }
        ("BookFile", Options { book_file: Some(path), .. }) => {
            Book::check(path).map_err(|fault| fault.to_string())
        }
        ("TablePath", Options { table_path: TablePath::Folder(folder), .. })
            if !folder.is_dir() =>
        {
            Err("it is not a folder".into())
        }
        _ => Ok(()),
    }
}
