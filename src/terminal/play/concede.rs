//! Ending a game before the rules do: resigning, and offering a draw.

use anyhow::{Context, Result, bail};

use super::app::App;
use super::dialog::{Dialog, MenuItem};
use super::search::Purpose;
use super::settings::Seat;
use crate::{DrawAnswer, Evaluation, Side};

impl App {
    /// The person who gives up or offers: the only one, or else the mover.
    fn conceding_side(&self) -> Result<Side> {
        self.game.check_can_concede()?;
        let is_person = |side: &Side| self.settings.seats[side.index()] == Seat::Person;
        [self.mover(), !self.mover()].into_iter().find(is_person).context("no person is playing")
    }

    pub fn ask_to_resign(&mut self) -> Result<()> {
        let side = self.conceding_side()?;
        let title = format!("Resign as {}?", self.naming().side_name(side));
        let choices = [("Resign", MenuItem::Resign(side)), ("Play on", MenuItem::Nothing)];
        self.dialog = Some(Dialog::menu(&title, choices));
        Ok(())
    }

    pub fn offer_draw(&mut self) -> Result<()> {
        let side = self.conceding_side()?;
        if self.settings.seats[(!side).index()] == Seat::Person {
            let title = format!("{} offers a draw", self.naming().side_name(side));
            let choices = [("Accept", MenuItem::AgreeDraw), ("Decline", MenuItem::Nothing)];
            self.dialog = Some(Dialog::menu(&title, choices));
        } else if side == self.mover() {
            self.start_search(Purpose::Draw);
        } else {
            bail!("offer a draw on your own turn");
        }
        Ok(())
    }

    /// The evaluation is the person's, who is to move.
    pub fn answer_draw_offer(&mut self, evaluation: Evaluation) -> Result<()> {
        let reason = match self.game.draw_answer(evaluation) {
            DrawAnswer::Accept => return self.agree_draw(),
            DrawAnswer::Ahead => "it likes its chances",
            DrawAnswer::TooEarly => "it is too early",
        };
        self.message = Some(format!("Damier declines: {reason}"));
        Ok(())
    }

    pub fn agree_draw(&mut self) -> Result<()> {
        self.game.agree_draw()?;
        self.game_changed();
        Ok(())
    }

    pub fn resign(&mut self, side: Side) -> Result<()> {
        self.game.resign(side)?;
        self.game_changed();
        Ok(())
    }
}
