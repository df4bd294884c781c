//! The former names, which the terminal's boards still use.

pub use super::is_review_comment as is_finding;
use super::{DiagramVerdict, Review};
use crate::engine::{Engine, Limits};
use crate::pdn::GameTree;

pub fn chances(score: i32) -> f64 {
    super::winning_chances(crate::types::Evaluation::of(score))
}

pub struct Examiner<'a> {
    pub engine: &'a mut Engine,
    pub limits: Limits,
}

pub struct Analysis {
    review: Review,
    pub verdict: Option<DiagramVerdict>,
}

#[cfg(feature = "cli")]
impl Examiner<'_> {
    pub fn analyse(&mut self, game: GameTree, step: &dyn Fn()) -> anyhow::Result<Analysis> {
        let mut review = Review::new(game);
        while !review.is_done() {
            review.step(self.engine, &self.limits)?;
            step();
        }
        Ok(Analysis { verdict: review.verdict().cloned(), review })
    }
}

impl Analysis {
    pub fn moved_to(self, game: GameTree) -> Option<Self> {
        Some(Self { review: self.review.moved_to(game)?, verdict: self.verdict })
    }

    pub fn flaws(&self) -> impl Iterator {
        self.review.faults()
    }

    pub fn annotated(&self) -> GameTree {
        self.review.annotated()
    }
}
