//! The referee and player of any board game.

use super::{Choice, Ending, Job, Options, Player, Reason, Referee, Report};
use crate::game::{Game, Knowledge, Notation, NotationError, Outcome, Record, Score, Side};

/// What a family of games brings to a [`BoardPlayer`]. Making one must be cheap.
pub trait Expert<G: Game>: Send {
    type Knowledge: Knowledge<G>;

    fn knowledge(&mut self, game: &G) -> &Self::Knowledge;

    /// See [`Player::configure`].
    fn configure(&mut self, _game: &G, _options: &Options) -> Result<(), String> {
        Ok(())
    }

    /// A move found without the search, as by `Strategy learned`, or `None` to leave it to the
    /// search. `allowed` holds the moves to choose from, at least one.
    fn choose(
        &mut self,
        _game: &G,
        _record: &Record<G>,
        _allowed: &[G::Move],
        _job: &Job,
        _report: &mut dyn FnMut(Report),
    ) -> Option<G::Move> {
        None
    }

    /// See [`Player::table_value`].
    fn table_value(&mut self, _game: &G, _position: &G::Position) -> Option<Outcome> {
        None
    }

    /// See [`Referee::white`].
    fn white(&self, _game: &G) -> Side {
        Side::First
    }
}

pub struct BoardPlayer<G: Game, E> {
    name: String,
    game: G,
    record: Record<G>,
    expert: E,
}

impl<G: Notation, E: Expert<G> + 'static> BoardPlayer<G, E> {
    pub fn boxed(name: impl Into<String>, game: G, expert: E) -> Box<dyn Player> {
        let record = Record::new(game.start());
        Box::new(Self { name: name.into(), game, record, expert })
    }
}

impl<G: Notation, E: Expert<G>> Referee for BoardPlayer<G, E> {
    fn game(&self) -> &str {
        &self.name
    }

    fn set_start(&mut self, fen: Option<&str>) -> Result<(), NotationError> {
        let start = fen.map_or(Ok(self.game.start()), |fen| self.game.parse_position(fen))?;
        self.record = Record::new(start);
        Ok(())
    }

    fn play(&mut self, text: &str) -> Result<(), NotationError> {
        let mv = self.game.parse_move(self.record.position(), text)?;
        self.record.play(&self.game, mv);
        Ok(())
    }

    fn undo(&mut self) -> bool {
        self.record.undo().is_some()
    }

    fn plies(&self) -> usize {
        self.record.past().len()
    }

    fn last_move(&self) -> Option<String> {
        self.record.past().last().map(|(position, mv)| self.game.write_move(position, *mv))
    }

    fn legal_moves(&self) -> Vec<String> {
        let position = self.record.position();
        self.game.moves(position).iter().map(|&mv| self.game.write_move(position, mv)).collect()
    }

    fn side(&self) -> Side {
        self.game.side(self.record.position())
    }

    fn ending(&self) -> Option<Ending> {
        let outcome = self.record.outcome(&self.game)?;
        let reason = if !self.game.has_moves(self.record.position()) {
            Reason::PlayedOut
        } else if self.record.is_drawn_by_repetition(&self.game) {
            Reason::Repetition
        } else {
            Reason::MoveCount
        };
        Some(Ending { outcome, reason })
    }

    fn fen(&self) -> Option<String> {
        Some(self.game.write_position(self.record.position()))
    }

    fn diagram(&self) -> String {
        self.game.diagram(self.record.position(), self.record.past().last().map(|&(_, mv)| mv))
    }

    fn white(&self) -> Side {
        self.expert.white(&self.game)
    }
}

impl<G: Notation, E: Expert<G>> Player for BoardPlayer<G, E> {
    fn configure(&mut self, options: &Options) -> Result<(), String> {
        self.expert.configure(&self.game, options)
    }

    fn forget(&mut self) {}

    fn think(&mut self, job: &Job, report: &mut dyn FnMut(Report)) -> Option<Choice> {
        let moves = self.game.moves(self.record.position());
        let first = *moves.first()?;
        let mv = self.expert.choose(&self.game, &self.record, &moves, job, report).unwrap_or(first);
        Some(Choice { best: self.game.write_move(self.record.position(), mv), ponder: None })
    }

    fn evaluate(&mut self) -> Score {
        0
    }

    fn table_value(&mut self) -> Option<Outcome> {
        self.expert.table_value(&self.game, self.record.position())
    }
}
