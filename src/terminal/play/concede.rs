//! Ending a game before the rules do: resigning, and offering a draw.

use super::app::App;
use super::dialog::{Dialog, MenuItem};
use super::settings::Seat;
use super::thought::Aim;
use crate::pdn::GameTree;
use crate::types::{GameResult, Score, Side};

/// The engine takes a draw when it is this far behind, and later in a game when it has no more
/// than an edge.
const BEHIND: Score = 50;
const EDGE: Score = 15;
const EARLY_PLIES: usize = 40;
const TAG: &str = "Termination";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Concession {
    ResignationOf(Side),
    AgreedDraw,
}

impl Concession {
    pub fn outcome(self) -> GameResult {
        if let Self::ResignationOf(loser) = self {
            GameResult::win(!loser)
        } else {
            GameResult::Draw
        }
    }

    /// What follows "wins" or "drawn".
    pub fn words(self) -> &'static str {
        if self == Self::AgreedDraw { " by agreement" } else { " by resignation" }
    }

    fn name(self) -> &'static str {
        self.words().trim_start_matches(" by ")
    }

    pub fn read(record: &GameTree) -> Option<Self> {
        let winner = record.result()?.winner();
        let concession = winner.map_or(Self::AgreedDraw, |winner| Self::ResignationOf(!winner));
        (record.tag(TAG) == Some(concession.name())).then_some(concession)
    }

    pub fn write(concession: Option<Self>, record: &mut GameTree) {
        match concession {
            Some(concession) => record.set_tag(TAG, concession.name()),
            None => record.remove_tag(TAG),
        }
    }
}

impl App {
    /// The person who gives up or offers: the only one, or else the mover.
    fn conceding_side(&self) -> Result<Side, &'static str> {
        let mover = self.game.mover();
        if self.game.ending().is_some() {
            return Err("the game is over");
        } else if self.game.played().len() < self.game.line().len() {
            return Err("go to the end of the game first: press End");
        }
        let is_person = |side: &Side| self.settings.seats[side.index()] == Seat::Person;
        [mover, !mover].into_iter().find(is_person).ok_or("no person is playing")
    }

    pub fn ask_to_resign(&mut self) -> Result<(), &'static str> {
        let side = self.conceding_side()?;
        let resign = MenuItem::Concede(Concession::ResignationOf(side));
        let title = format!("Resign as {}?", self.board.scene.naming.side_name(side));
        self.dialog =
            Some(Dialog::menu(&title, [("Resign", resign), ("Play on", MenuItem::Nothing)]));
        Ok(())
    }

    pub fn offer_draw(&mut self) -> Result<(), &'static str> {
        let side = self.conceding_side()?;
        if self.settings.seats[(!side).index()] == Seat::Person {
            let title = format!("{} offers a draw", self.board.scene.naming.side_name(side));
            let accept = MenuItem::Concede(Concession::AgreedDraw);
            self.dialog =
                Some(Dialog::menu(&title, [("Accept", accept), ("Decline", MenuItem::Nothing)]));
        } else if side == self.game.mover() {
            self.think(Aim::Draw);
        } else {
            return Err("offer a draw on your own turn");
        }
        Ok(())
    }

    /// `score` is the person's, who is to move.
    pub fn answer_offer(&mut self, score: Score) {
        let position = self.game.position();
        let is_early = position.plies() < EARLY_PLIES && !self.game.record().has_set_up();
        match score {
            BEHIND.. => self.concede(Concession::AgreedDraw),
            _ if score < -EDGE => {
                self.message = Some("Damier declines: it likes its chances".into())
            }
            _ if is_early => self.message = Some("Damier declines: it is too early".into()),
            _ => self.concede(Concession::AgreedDraw),
        }
    }

    pub fn concede(&mut self, concession: Concession) {
        self.game.concession = Some(concession);
        self.position_changed();
        self.keep();
    }
}
