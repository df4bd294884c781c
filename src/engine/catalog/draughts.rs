//! Draughts and its variants.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use super::Found;
use crate::engine::{BoardPlayer, Expert, Options, TablePath};
use crate::game::{Outcome, Side};
use crate::games::draughts::endgame::{self, Tables};
use crate::games::draughts::eval::{DraughtsKnowledge, Evaluator, Weights};
use crate::games::draughts::{
    Colour, Draughts, English, Frisian, International, Position, Rules, Russian, Variant,
};
use crate::search::perft::{self, Cache};

pub fn names() -> impl Iterator<Item = &'static str> {
    Variant::ALL.into_iter().map(|variant| variant.name)
}

/// The main game gets a search with its rules compiled in. The others share one, to save build time.
pub fn find(name: &str) -> Found {
    let (variant, expert) = (Variant::named(name)?, DraughtsExpert::default());
    Some(Ok(if *variant == Variant::INTERNATIONAL {
        BoardPlayer::boxed(variant.name, Draughts(International), expert)
    } else {
        BoardPlayer::boxed(variant.name, Draughts(variant), expert)
    }))
}

/// Checks what can be checked of an `EvalFile` before the variant is known.
pub fn check_eval_file(name: &str) -> Result<(), String> {
    if matches!(name, "material" | "handwritten") {
        return Ok(());
    }
    Weights::read(Path::new(name)).map(drop).map_err(|error| error.fault.to_string())
}

#[derive(Default)]
struct DraughtsExpert {
    /// The `EvalFile` that was last tried.
    eval_file: Option<PathBuf>,
    /// The `TablePath` that was last tried.
    table_path: Option<TablePath>,
    evaluation: Option<DraughtsKnowledge>,
}

impl DraughtsExpert {
    fn evaluation(&mut self, variant: &Variant) -> &mut DraughtsKnowledge {
        self.evaluation.get_or_insert_with(|| DraughtsKnowledge::built_in(variant))
    }

    /// Unpacking the weights now keeps it off the first move's clock. A file that fails changes
    /// nothing.
    fn load_weights(&mut self, variant: &Variant, file: &Option<PathBuf>) -> Option<String> {
        if self.evaluation.is_some() && self.eval_file == *file {
            return None;
        }
        self.eval_file = file.clone();
        let name = file.as_deref().unwrap_or(Path::new("")).to_string_lossy();
        let evaluator = match Evaluator::named(&name, variant) {
            Ok(evaluator) => evaluator,
            Err(error) => return Some(format!("EvalFile {error}")),
        };
        match &mut self.evaluation {
            Some(evaluation) => evaluation.evaluator = evaluator,
            None => self.evaluation = Some(DraughtsKnowledge::new(evaluator)),
        }
        None
    }

    fn load_tables(&mut self, variant: &'static Variant, path: &TablePath) -> Option<String> {
        if self.table_path.replace(path.clone()).as_ref() == Some(path) {
            return None;
        }
        let (mut tables, folder) = match path {
            TablePath::Usual => (Tables::built_in(variant), endgame::usual_folder()),
            TablePath::Folder(folder) => (Tables::built_in(variant), Some(folder.clone())),
            TablePath::Off => (Tables::default(), None),
        };
        let skipped = folder.map_or(Vec::new(), |folder| tables.add_folder(&folder));
        self.evaluation(variant).tables = tables;
        (!skipped.is_empty()).then(|| format!("skipping endgame tables: {}", skipped.join("; ")))
    }
}

impl<R: Rules> Expert<Draughts<R>> for DraughtsExpert {
    type Knowledge = DraughtsKnowledge;

    fn knowledge(&mut self, game: &Draughts<R>) -> &DraughtsKnowledge {
        self.evaluation(game.variant())
    }

    fn configure(&mut self, game: &Draughts<R>, options: &Options) -> Result<(), String> {
        let weights = self.load_weights(game.variant(), &options.eval_file);
        let tables = self.load_tables(game.variant(), &options.table_path);
        let errors: Vec<_> = weights.into_iter().chain(tables).collect();
        if errors.is_empty() { Ok(()) } else { Err(errors.join("; ")) }
    }

    fn table_value(&mut self, game: &Draughts<R>, position: &Position) -> Option<Outcome> {
        self.evaluation(game.variant()).tables.outcome(position)
    }

    fn perft(
        &self,
        game: &Draughts<R>,
        position: &Position,
        depth: u32,
        cache: Option<&Cache>,
        stop: &AtomicBool,
    ) -> Option<u64> {
        match game.variant().name {
            "english" => perft::count(&Draughts(English), position, depth, cache, stop),
            "russian" => perft::count(&Draughts(Russian), position, depth, cache, stop),
            "frisian" => perft::count(&Draughts(Frisian), position, depth, cache, stop),
            _ => perft::count(game, position, depth, cache, stop),
        }
    }

    fn white(&self, game: &Draughts<R>) -> Side {
        game.variant().side(Colour::White)
    }
}
