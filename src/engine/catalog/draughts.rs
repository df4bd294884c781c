//! Draughts and its variants.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use super::Found;
use crate::engine::{BoardPlayer, Expert, Options};
use crate::game::Side;
use crate::games::draughts::eval::{Evaluation, Weights};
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
    evaluation: Option<Evaluation>,
}

impl<R: Rules> Expert<Draughts<R>> for DraughtsExpert {
    type Knowledge = Evaluation;

    fn knowledge(&mut self, game: &Draughts<R>) -> &Evaluation {
        self.evaluation.get_or_insert_with(|| Evaluation::built_in(game.variant()))
    }

    fn configure(&mut self, game: &Draughts<R>, options: &Options) -> Result<(), String> {
        if self.eval_file != options.eval_file {
            *self = Self { eval_file: options.eval_file.clone(), evaluation: None };
            if let Some(path) = &self.eval_file {
                let named = Evaluation::named(&path.to_string_lossy(), game.variant());
                self.evaluation = Some(named.map_err(|error| format!("EvalFile {error}"))?);
            }
        }
        // Unpacking the weights now keeps it off the first move's clock.
        self.knowledge(game);
        Ok(())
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
