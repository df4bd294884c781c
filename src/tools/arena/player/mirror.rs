//! A draughts game as positions, for the protocols that name squares by their own numbers.

use super::Turn;
use crate::game::{Game, Record};
use crate::games::draughts::{Draughts, Position, Variant};
use crate::protocol::hub::Dialect;
use crate::text::excerpt;
use crate::tools::arena::ending::{Reason, Trouble};

type Rules = Draughts<&'static Variant>;

pub struct Mirror {
    pub dialect: Dialect,
    pub record: Record<Rules>,
}

impl Mirror {
    pub fn new(variant: &'static Variant) -> Self {
        Self { dialect: Dialect::new(variant), record: Record::new(variant.start()) }
    }

    pub fn clear(&mut self) {
        self.record = Record::new(self.dialect.variant.start());
    }

    /// Plays the moves that are new since the last turn.
    pub fn catch_up(&mut self, turn: &Turn) {
        const JUDGED: &str = "the referee has accepted it";
        let variant = self.dialect.variant;
        let known = self.record.past().len();
        if let Some(fen) = turn.fen.filter(|_| known == 0) {
            self.record = Record::new(variant.parse_fen(fen).expect(JUDGED));
        }
        for text in turn.moves.split_ascii_whitespace().skip(known) {
            let mv = variant.parse_move(self.record.position(), text).expect(JUDGED);
            self.record.play(&Draughts(variant), mv);
        }
    }

    /// The position after so many plies.
    pub fn position_after(&self, plies: usize) -> &Position {
        self.record.past().get(plies).map_or(self.record.position(), |(position, _)| position)
    }

    /// After how many plies the oldest position stood that could still be repeated.
    pub fn last_irreversible(&self) -> usize {
        let reversible = Draughts(self.dialect.variant).reversible_plies(self.record.position());
        self.record.past().len().saturating_sub(reversible)
    }

    /// The native spelling of a move on the wire.
    pub fn translate(&self, text: &str) -> Result<String, Trouble> {
        let position = self.record.position();
        match self.dialect.read_move(position, text) {
            Ok(mv) => Ok(self.dialect.variant.write_move(position, mv)),
            Err(cause) => Err(Reason::IllegalMove.because(excerpt(&cause))),
        }
    }
}
