//! Gets the weights, books, tables and models that the options ask for. A file comes before added
//! bytes, and those before what is built in. No player and no search loads anything.

#[cfg(feature = "files")]
mod files;
mod gomoku;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::thread;

#[cfg(feature = "files")]
pub use files::check_path;

use super::players::Assets;
use super::{EvalSource, Options, TablePath};
use crate::error::DataFault;
use crate::games::draughts::Variant;
use crate::games::draughts::book::Book;
use crate::games::draughts::endgame::Tables;
use crate::games::draughts::eval::Evaluator;
use crate::games::gomoku::Rule;
use crate::games::gomoku::eval::Network;
use crate::position::{Family, GameType};
use crate::{Asset, Error};

/// What was given as bytes for one variant.
#[derive(Default)]
struct Added {
    evaluator: Option<Evaluator>,
    book: Option<Arc<Book>>,
    tables: Option<Tables>,
}

/// The data of one game, with the options that were last tried for it.
#[derive(Default)]
struct Loaded {
    assets: Assets,
    /// `None` until the book is needed, unless it is a file's.
    book: Option<Arc<Book>>,
    eval: Option<EvalSource>,
    table_path: Option<TablePath>,
    model_file: Option<PathBuf>,
    book_file: Option<PathBuf>,
}

#[derive(Default)]
pub struct Loader {
    added: HashMap<&'static Variant, Added>,
    added_networks: HashMap<Rule, Arc<Network>>,
    loaded: Loaded,
}

/// Stores an option's value, and tells whether it is new.
fn is_new<T: Clone + PartialEq>(last: &mut T, value: &T) -> bool {
    std::mem::replace(last, value.clone()) != *value
}

impl Loader {
    pub fn assets(&self) -> &Assets {
        &self.loaded.assets
    }

    pub fn book(&mut self, game: GameType) -> Option<&Book> {
        let variant = game.variant()?;
        let added = || self.added.get(variant)?.book.clone();
        let unpack = || added().unwrap_or_else(|| Book::built_in(variant));
        Some(self.loaded.book.get_or_insert_with(unpack))
    }

    pub fn add(&mut self, game: GameType, asset: Asset, bytes: &[u8]) -> Result<(), DataFault> {
        if let (Some(rules), Asset::Weights) = (game.gomoku_rules(), asset) {
            return self.add_network(rules.rule(), bytes).map_err(DataFault::of);
        }
        let not_draughts = || DataFault::Unsuitable(format!("{game} has no {asset}"));
        let variant = game.variant().ok_or_else(not_draughts)?;
        let added = self.added.entry(variant).or_default();
        let parsed = match asset {
            Asset::Weights => Evaluator::from_bytes(bytes, variant)
                .map(|evaluator| added.evaluator = Some(evaluator)),
            Asset::Book => {
                Book::from_bytes(bytes, variant).map(|book| added.book = Some(Arc::new(book)))
            }
            Asset::Tables => {
                Tables::from_bundle(bytes, variant).map(|tables| added.tables = Some(tables))
            }
        };
        parsed.map_err(DataFault::of)
    }

    pub fn missing(&self, game: GameType, options: &Options) -> Vec<Asset> {
        let Some(variant) = game.variant() else {
            let rules = game.gomoku_rules().filter(|it| self.lacks_network(it.rule(), options));
            return Vec::from_iter(rules.map(|_| Asset::Weights));
        };
        let none = Added::default();
        let added = self.added.get(variant).unwrap_or(&none);
        let is_wanted = |asset| match asset {
            Asset::Weights => options.eval == EvalSource::Network && added.evaluator.is_none(),
            Asset::Book => options.book_file.is_none() && added.book.is_none(),
            Asset::Tables => options.table_path != TablePath::Off && added.tables.is_none(),
        };
        let is_missing = |&asset: &Asset| {
            is_wanted(asset)
                && game.asset_file(asset).is_some()
                && asset.built_in(variant.name).is_none()
        };
        Asset::ALL.into_iter().filter(is_missing).collect()
    }

    /// An error for each table in which a probe has met a damaged block since the last call.
    pub fn take_damage(&self) -> Vec<Error> {
        #[cfg(feature = "files")]
        return self.loaded.take_damage();
        #[cfg(not(feature = "files"))]
        Vec::new()
    }

    /// Makes room for another game. What was added stays.
    pub fn unload(&mut self) {
        self.loaded = Loaded::default();
    }

    /// Loads what differs from last time, and tells whether any of the player's assets did.
    pub fn update(&mut self, game: GameType, options: &Options) -> (bool, Result<(), Error>) {
        let mut errors = Vec::new();
        let has_changed = match game.family() {
            Family::Draughts(variant) => self.update_draughts(variant, options, &mut errors),
            Family::Gomoku(rules) => self.update_gomoku(rules.rule(), options, &mut errors),
            _ => {
                let model_file = &options.model_file;
                let is_due =
                    !game.is_simultaneous() && is_new(&mut self.loaded.model_file, model_file);
                #[cfg(feature = "files")]
                if is_due {
                    errors.extend(self.loaded.read_model(game).err());
                }
                is_due
            }
        };
        if options.own_book {
            self.book(game);
        }
        (has_changed, Error::all_of(errors))
    }

    #[cfg_attr(not(feature = "files"), allow(unused_variables, clippy::ptr_arg))]
    fn update_draughts(
        &mut self,
        variant: &'static Variant,
        options: &Options,
        errors: &mut Vec<Error>,
    ) -> bool {
        let (loaded, added) = (&mut self.loaded, self.added.get(variant));
        let has_new_eval = is_new(&mut loaded.eval, &Some(options.eval.clone()));
        let has_new_tables = is_new(&mut loaded.table_path, &Some(options.table_path.clone()));
        thread::scope(|scope| {
            if cfg!(feature = "embedded") && has_new_eval && options.own_book {
                // Beside the weights, this adds nothing to the time to start. If the system
                // refuses the thread, the book is unpacked when it is needed.
                let _ = thread::Builder::new().spawn_scoped(scope, || Book::built_in(variant));
            }
            if has_new_eval {
                #[cfg(feature = "files")]
                errors.extend(loaded.read_weights(variant).err());
                loaded.choose_evaluator(variant, added.and_then(|added| added.evaluator.as_ref()));
            }
            if has_new_tables {
                loaded.choose_tables(variant, added.and_then(|added| added.tables.as_ref()));
                #[cfg(feature = "files")]
                errors.extend(loaded.read_tables());
            }
        });
        if is_new(&mut loaded.book_file, &options.book_file) {
            #[cfg(feature = "files")]
            errors.extend(loaded.read_book(variant).err());
        }
        has_new_eval || has_new_tables
    }
}

impl Loaded {
    fn choose_evaluator(&mut self, variant: &'static Variant, added: Option<&Evaluator>) {
        let network = || added.cloned().or_else(|| Evaluator::embedded(variant));
        self.assets.evaluator = match self.eval {
            Some(EvalSource::Handwritten) => Some(Evaluator::Handwritten),
            Some(EvalSource::Material) => Some(Evaluator::Material),
            // A file that failed has left the earlier evaluation in place, if there was one.
            Some(EvalSource::File(_)) => self.assets.evaluator.take().or_else(network),
            Some(EvalSource::Network) | None => network(),
        };
    }

    fn choose_tables(&mut self, variant: &'static Variant, added: Option<&Tables>) {
        let is_on = self.table_path != Some(TablePath::Off);
        self.assets.tables =
            is_on.then(|| added.cloned().unwrap_or_else(|| Tables::built_in(variant)));
    }
}

#[cfg(not(feature = "files"))]
pub fn check_path(_: &super::OptionInfo, _: &std::path::Path) -> Result<(), crate::OptionFault> {
    Err(crate::OptionFault::NoFiles)
}
