//! Going over the open game for its mistakes, in the background, as `damier analyse` does.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};

use super::app::App;
use crate::analysis::review::{Analysis, Examiner};
use crate::engine::{Engine, Limits, Stop};
use crate::workers;

const SEARCH_TIME: Duration = Duration::from_millis(120);

/// Dropping it stops the work.
pub struct Review {
    plies: usize,
    done: Arc<AtomicUsize>,
    stop: Stop,
    result: Receiver<Result<Analysis>>,
}

impl Review {
    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.done.load(Relaxed) as f64 / self.plies.max(1) as f64
    }
}

impl Drop for Review {
    fn drop(&mut self) {
        self.stop.stop();
    }
}

impl App {
    pub fn start_review(&mut self) -> Result<()> {
        let (game, plies) = (self.game.clone(), self.game.main_line().count());
        if plies == 0 && !game.has_set_up() {
            bail!("the game has no move to judge");
        }
        let mut engine = Engine::for_game(game.game_type());
        for (name, value) in self.settings.options.iter().filter(|(name, _)| **name != "MultiPV") {
            engine.set_option(name, value)?;
        }
        let (done, stop, (sender, result)) =
            (Arc::<AtomicUsize>::default(), Stop::default(), channel());
        let (counter, limits) =
            (Arc::clone(&done), Limits::default().time(SEARCH_TIME).until(&stop));
        workers::spawn(move || {
            let step = || _ = counter.fetch_add(1, Relaxed);
            let _ = sender.send(Examiner { engine: &mut engine, limits }.analyse(game, &step));
        })?;
        self.review = Some(Review { plies, done, stop, result });
        Ok(())
    }

    /// Once the review is done, and nothing else is going on, puts it into the game as one edit.
    pub fn hear_reviewer(&mut self) -> Result<()> {
        let is_free = self.dialog.is_none() && self.editor.is_none() && self.attempt.is_none();
        let analysis = match self.review.as_ref().filter(|_| is_free).map(|it| it.result.try_recv())
        {
            None | Some(Err(TryRecvError::Empty)) => return Ok(()),
            Some(Err(TryRecvError::Disconnected)) => Err(anyhow!("the engine failed")),
            Some(Ok(analysis)) => analysis,
        };
        self.review = None;
        let analysis = analysis?.moved_to(self.game.clone());
        let analysis = analysis.context("the main line has changed, so the analysis is dropped")?;
        self.message = Some(match (&analysis.verdict, analysis.flaws().count()) {
            (Some(verdict), _) => verdict.words.clone(),
            (None, 0) => "Damier found no mistake".into(),
            (None, count) => format!("Damier marked {count} of the moves: m goes to the next"),
        });
        let annotated = analysis.annotated();
        self.edit(|game, node| {
            *game = annotated;
            // The board may have been in a line of the last analysis.
            game.ancestors(node).find(|&node| game.has_node(node)).unwrap_or(game.root())
        })
    }
}
