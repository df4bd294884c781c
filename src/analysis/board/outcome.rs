//! How a game in play ends: by its rules, by the clock, or by the players' choice.

use crate::pdn::GameTree;
use crate::position::{Ending, Position};
use crate::types::{Evaluation, GameResult, Score};

const TERMINATION_TAG: &str = "Termination";
const TERMINATIONS: [(EndReason, &str); 3] = [
    (EndReason::Resignation, "resignation"),
    (EndReason::Agreement, "agreement"),
    (EndReason::Time, "time forfeit"),
];

/// The engine takes a draw when it is this far behind.
const DRAW_WHEN_BEHIND: Score = 50;
/// Later in a game it also takes one unless it is further ahead than this.
const DRAW_UP_TO_LEAD: Score = 15;

/// What ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EndReason {
    /// Its rules.
    Rules(Ending),
    /// The loser gave up.
    Resignation,
    /// The players agreed on a draw.
    Agreement,
    /// The loser's clock ran out.
    Time,
}

impl EndReason {
    /// What follows "wins" or "drawn", such as " on time". It is empty for a game played out.
    pub fn words(self) -> &'static str {
        match self {
            Self::Rules(Ending::Repetition) => " by repetition",
            Self::Rules(Ending::MoveCount) => " by a move-count rule",
            Self::Rules(_) => "",
            Self::Resignation => " by resignation",
            Self::Agreement => " by agreement",
            Self::Time => " on time",
        }
    }
}

/// How a [`LiveGame`](crate::LiveGame) ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// Who has won.
    pub result: GameResult,
    /// Why.
    pub reason: EndReason,
}

impl Outcome {
    pub(super) fn by_rules(position: &Position) -> Option<Self> {
        let ending = position.ending()?;
        Some(Self { result: ending.result(), reason: EndReason::Rules(ending) })
    }

    /// What the tags say of a game that the rules did not end.
    pub(super) fn read(record: &GameTree) -> Option<Self> {
        let named = record.tag(TERMINATION_TAG)?;
        let &(reason, _) = TERMINATIONS.iter().find(|(_, name)| *name == named)?;
        Some(Self { result: record.result()?, reason })
    }

    pub(super) fn write(outcome: Option<Self>, record: &mut GameTree) {
        record.set_result(outcome.map(|outcome| outcome.result));
        let reason = outcome.map(|outcome| outcome.reason);
        match TERMINATIONS.iter().find(|(known, _)| Some(*known) == reason) {
            Some((_, name)) => record.set_tag(TERMINATION_TAG, name),
            None => record.remove_tag(TERMINATION_TAG),
        }
    }
}

/// The engine's answer to the offer of a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawAnswer {
    /// It agrees.
    Accept,
    /// It declines, because it stands better.
    Ahead,
    /// It declines a level position in the first twenty moves.
    TooEarly,
}

impl DrawAnswer {
    pub(super) fn to_offer(offerer: Evaluation, is_early: bool) -> Self {
        match offerer.score() {
            DRAW_WHEN_BEHIND.. => Self::Accept,
            score if score < -DRAW_UP_TO_LEAD => Self::Ahead,
            _ if is_early => Self::TooEarly,
            _ => Self::Accept,
        }
    }
}
