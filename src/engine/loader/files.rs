//! Reads the files and folders that the options name.

use std::path::Path;
use std::sync::Arc;

use super::Loaded;
use crate::Error;
use crate::engine::{EvalSource, OptionInfo, TablePath};
use crate::error::{DataFault, OptionFault};
use crate::files::{FileError, FileFault, tables_folder};
use crate::games::draughts::Variant;
use crate::games::draughts::book::Book;
use crate::games::draughts::eval::WeightsFile;
use crate::games::gomoku::eval::{Network, Weights};
use crate::games::learned::ModelFile;
use crate::position::GameType;

impl Loaded {
    /// Weights that fail leave the earlier ones in place.
    pub fn read_weights(&mut self, variant: &Variant) -> Result<(), Error> {
        if let Some(EvalSource::File(path)) = &self.eval {
            let file = WeightsFile::read_for(path, variant).map_err(bad_file("EvalFile"))?;
            self.assets.evaluator = Some(file.into());
        }
        Ok(())
    }

    pub fn read_network(&mut self) -> Result<(), Error> {
        if let Some(EvalSource::File(path)) = &self.eval {
            let weights = Weights::read(path).map_err(bad_file("EvalFile"))?;
            self.assets.network = Some(Arc::new(Network::new(&weights)));
        }
        Ok(())
    }

    /// Adds the folder's tables, and returns an error for each file that it skips.
    pub fn read_tables(&mut self) -> Vec<Error> {
        let folder = match &self.table_path {
            Some(TablePath::Folder(folder)) => Some(folder.clone()),
            _ => tables_folder(),
        };
        let (Some(tables), Some(folder)) = (&mut self.assets.tables, folder) else {
            return Vec::new();
        };
        tables.load_folder(&folder).into_iter().map(bad_file("TablePath")).collect()
    }

    /// The damaged files that probes have met since the last call.
    pub fn take_damage(&self) -> Vec<Error> {
        let damage = self.assets.tables.iter().flat_map(|tables| tables.take_damage());
        damage.map(bad_file("TablePath")).collect()
    }

    /// A book that fails leaves the earlier one in place.
    pub fn read_book(&mut self, variant: &'static Variant) -> Result<(), Error> {
        let book = self.book_file.as_ref().map(|path| Book::read_for(path, variant)).transpose();
        self.book = book.map_err(bad_file("BookFile"))?.map(Arc::new);
        Ok(())
    }

    pub fn read_model(&mut self, game: GameType) -> Result<(), Error> {
        self.assets.model = None;
        let Some(path) = &self.model_file else { return Ok(()) };
        let refuse = |fault: FileFault| bad_file("ModelFile")(fault.at(path));
        let file = ModelFile::read(path).map_err(refuse)?;
        if file.game.parse() != Ok(game) {
            let cause = format!("it is a model of {}, not of {game}", file.game);
            return Err(refuse(FileFault::content(cause)));
        }
        self.assets.model = Some(Arc::new(file.model));
        Ok(())
    }
}

fn bad_file(option: &'static str) -> impl Fn(FileError) -> Error {
    move |error| Error::BadFile { option, path: error.path, reason: DataFault::of(error.fault) }
}

/// Says what is wrong with the path of an option that is being set. Whether it suits the game is
/// seen later, as the game may not have been set yet.
pub fn check_path(option: &OptionInfo, path: &Path) -> Result<(), OptionFault> {
    if option.name == "TablePath" {
        return if path.is_dir() { Ok(()) } else { Err(OptionFault::NotAFolder) };
    }
    // Reading a pipe or a terminal could block for ever.
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err(OptionFault::NotAFile);
    }
    let checked = match option.name {
        "EvalFile" => match Weights::read(path).map_err(|error| error.fault) {
            Err(FileFault::Foreign(_)) => {
                WeightsFile::read(path).map(drop).map_err(|error| error.fault)
            }
            of_gomoku => of_gomoku.map(drop),
        },
        "ModelFile" => ModelFile::read(path).map(drop),
        _ => Book::check(path),
    };
    checked.map_err(|fault| OptionFault::File(DataFault::of(fault)))
}
