//! The m,n,k games and Domineering.

use std::path::{Path, PathBuf};

use super::Found;
use crate::engine::{BoardPlayer, Expert, Job, Options, Report, Strategy};
use crate::game::{Knowledge, Record};
use crate::games::domineering::DomineeringKnowledge;
use crate::games::learned::{Eyes, Model, Saved, Visible};
use crate::games::mnk::MnkKnowledge;
use crate::games::small::SmallGame;

pub const NAMES: &[&str] = &["tictactoe", "gomoku", "domineering"];

pub fn find(name: &str) -> Found {
    let player = |game: SmallGame| match (game.name(), game) {
        (name, SmallGame::Mnk(game)) => {
            let knowledge = MnkKnowledge::new(&game);
            BoardPlayer::boxed(name.clone(), game, GridExpert::new(name, knowledge))
        }
        (name, SmallGame::Domineering(game)) => {
            BoardPlayer::boxed(name.clone(), game, GridExpert::new(name, DomineeringKnowledge))
        }
    };
    Some(SmallGame::named(name)?.map(player))
}

/// Checks what can be checked of a `ModelFile` before the game is known.
pub fn check_model_file(path: &str) -> Result<(), String> {
    Saved::read(Path::new(path)).map(drop).map_err(|error| error.to_string())
}

struct GridExpert<G, K> {
    name: String,
    knowledge: K,
    /// The `ModelFile` that was last tried.
    model_file: Option<PathBuf>,
    learned: Option<(Eyes<G>, Model)>,
}

impl<G: Visible, K> GridExpert<G, K> {
    fn new(name: String, knowledge: K) -> Self {
        Self { name, knowledge, model_file: None, learned: None }
    }

    fn load(&self, game: &G, path: &Path) -> Result<(Eyes<G>, Model), String> {
        let saved = Saved::read(path).map_err(|error| error.to_string())?;
        if saved.game != self.name {
            return Err(format!("it is a model of {}, not of {}", saved.game, self.name));
        }
        Ok((Eyes::new(game)?, saved.model))
    }
}

impl<G: Visible, K: Knowledge<G>> Expert<G> for GridExpert<G, K> {
    type Knowledge = K;

    fn knowledge(&mut self, _: &G) -> &K {
        &self.knowledge
    }

    fn configure(&mut self, game: &G, options: &Options) -> Result<(), String> {
        if self.model_file != options.model_file {
            (self.model_file, self.learned) = (options.model_file.clone(), None);
            if let Some(path) = &self.model_file {
                let named = |fault| format!("ModelFile {}: {fault}", path.display());
                self.learned = Some(self.load(game, path).map_err(named)?);
            }
        }
        Ok(())
    }

    fn choose(
        &mut self,
        _: &G,
        record: &Record<G>,
        allowed: &[G::Move],
        job: &Job,
        _: &mut dyn FnMut(Report),
    ) -> Option<G::Move> {
        let is_wanted = job.options.strategy == Strategy::Learned;
        let (eyes, model) = self.learned.as_ref().filter(|_| is_wanted)?;
        eyes.best_move(record.position(), allowed, &mut |sight| model.rate(sight))
    }
}
