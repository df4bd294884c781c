//! Going over the open game for its mistakes, in the background, as `damier analyse` does.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::app::App;
use crate::terminal::screen::engine;
use crate::{Job, Limits, Review};

const SEARCH_TIME: Duration = Duration::from_millis(120);

/// Dropping it stops the work.
pub struct ReviewJob {
    job: Job<Result<Review>>,
    steps_done: Arc<AtomicUsize>,
    steps: usize,
}

impl ReviewJob {
    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.steps_done.load(Relaxed) as f64 / self.steps.max(1) as f64
    }
}

impl App {
    pub fn start_review(&mut self) -> Result<()> {
        let game = self.game();
        ensure!(game.has_set_up() || game.main_line().count() > 0, "the game has no move to judge");
        let (mut review, mut options) = (Review::new(game.clone()), self.settings.options.clone());
        options.multi_pv = 1;
        let (steps_done, steps) = (Arc::<AtomicUsize>::default(), review.progress().1);
        let counter = Arc::clone(&steps_done);
        let job = self.analyst.idle_engine().run(move |engine, stop, _| {
            engine.set_options(options)?;
            let limits = Limits::default().time(SEARCH_TIME).until(stop);
            while !review.is_done() {
                review.step(engine, &limits)?;
                counter.store(review.progress().0, Relaxed);
            }
            Ok(review)
        });
        self.review = Some(ReviewJob { job, steps_done, steps });
        Ok(())
    }

    /// Once the review is done, and nothing else is going on, puts it into the game as one edit.
    pub fn poll_review(&mut self) -> Result<()> {
        let is_free = self.dialog.is_none() && self.editor.is_none();
        let is_due = |review: &mut ReviewJob| {
            engine::poll(&mut review.job);
            is_free && review.job.is_done()
        };
        let Some(ReviewJob { job, .. }) = self.review.take_if(is_due) else { return Ok(()) };
        let review = job.wait()??.moved_to(self.game().clone());
        let review = review.context("the main line has changed, so the analysis is dropped")?;
        self.message = Some(match (review.verdict(), review.faults().count()) {
            (Some(verdict), _) => verdict.words.clone(),
            (None, 0) => "Damier found no mistake".into(),
            (None, count) => format!("Damier marked {count} of the moves: m goes to the next"),
        });
        Ok(self.board.edit(|game, node| {
            *game = review.annotated();
            // The board may have been in a line of the last review.
            game.ancestors(node).find(|&node| game.has_node(node)).unwrap_or(game.root())
        })?)
    }
}
