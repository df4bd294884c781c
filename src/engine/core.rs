//! The engine's state: the options, the game and its position. Every call blocks until it is done.

use std::cmp::Ordering;
use std::time::Instant;

use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::options::{self, Kind};
use super::replay::Replay;
use super::{
    Answer, Choice, Event, Go, Job, Options, Player, Query, Referee, Report, Signals, catalog,
};
use crate::game::{Outcome, Side};

/// What became of the last position that was sent.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    Legal,
    /// The mover sent an illegal move.
    Forfeited,
    /// The position could not be read.
    Lost,
}

pub struct Core {
    player: Box<dyn Player>,
    replay: Replay,
    standing: Standing,
    options: Options,
    /// Whether the player has seen the options as they are now.
    configured: bool,
    /// Whether the player has searched since it last forgot.
    has_searched: bool,
    /// This game's seed while the option `Seed` is zero.
    drawn_seed: u64,
}

impl Core {
    pub fn new(game: &str) -> Result<Self, String> {
        Ok(Self {
            player: catalog::player(game)?,
            replay: Replay::default(),
            standing: Standing::Legal,
            options: Options::default(),
            configured: false,
            has_searched: false,
            drawn_seed: rand::random(),
        })
    }

    pub fn game(&self) -> &str {
        self.player.game()
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The game as it stands, unless the last position could not be read.
    pub fn referee(&self) -> Option<&dyn Referee> {
        (self.standing != Standing::Lost).then_some(&*self.player)
    }

    /// Sets an option and returns its declared name. After an error nothing has changed.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<&'static str, String> {
        let option = options::find(name)?;
        if matches!(option.kind, Kind::Game | Kind::Variant) {
            *self = Self { options: self.options.clone(), ..Self::new(value)? };
        } else {
            self.options.set(option, value)?;
            self.configured = false;
        }
        Ok(option.name)
    }

    /// Loads the files that the options name. One that fails is reported once, and then left out.
    pub fn prepare(&mut self) -> Result<(), String> {
        if std::mem::replace(&mut self.configured, true) {
            return Ok(());
        }
        self.player.configure(&self.options)
    }

    /// Returns to the start, with nothing remembered.
    pub fn new_game(&mut self) {
        self.forget();
        self.drawn_seed = rand::random();
        self.set_position(None, "").expect("every game has a start");
    }

    /// A bad FEN leaves no position, and an illegal move forfeits the game.
    pub fn set_position(&mut self, fen: Option<&str>, moves: &str) -> Result<(), String> {
        self.standing = Standing::Lost;
        let referee = &mut *self.player;
        let new_moves = self.replay.rewind(referee, fen, moves).map_err(|e| e.to_string())?;
        self.standing = Standing::Forfeited;
        self.replay.play(referee, new_moves).map_err(|error| error.to_string())?;
        self.standing = Standing::Legal;
        Ok(())
    }

    pub fn lose_position(&mut self) {
        self.standing = Standing::Lost;
    }

    /// Plays on with moves separated by blanks: all of them, or none.
    pub fn play(&mut self, moves: &str) -> Result<(), String> {
        let Some(first) = moves.split_ascii_whitespace().next() else { return Ok(()) };
        match self.standing {
            Standing::Legal => {}
            Standing::Forfeited => return Err(format!("cannot play {first}: the game is forfeit")),
            Standing::Lost => return Err(format!("cannot play {first}: there is no position")),
        }
        let referee = &mut *self.player;
        let hidden = referee.hidden_move().filter(|&h| referee.last_move().as_deref() == Some(h));
        if hidden.is_some() {
            self.replay.undo(referee);
        }
        let plies = referee.plies();
        let Err(error) = self.replay.play(referee, moves) else { return Ok(()) };
        while referee.plies() > plies {
            self.replay.undo(referee);
        }
        self.replay.play(referee, hidden.unwrap_or("")).map_err(|error| error.to_string())?;
        Err(error.to_string())
    }

    /// Takes back the last move, which may be the illegal one that forfeited the game.
    pub fn undo(&mut self) -> Result<(), String> {
        match self.standing {
            Standing::Lost => return Err("cannot undo: there is no position".into()),
            Standing::Forfeited => self.standing = Standing::Legal,
            Standing::Legal if self.replay.undo(&mut *self.player) => {}
            Standing::Legal => return Err("cannot undo: no move has been played".into()),
        }
        Ok(())
    }

    pub fn outcome(&self) -> Option<Outcome> {
        match self.standing {
            Standing::Legal => self.player.ending().map(|ending| ending.outcome),
            Standing::Forfeited => Some(Outcome::Win(!self.player.side())),
            Standing::Lost => None,
        }
    }

    pub fn legal_moves(&self) -> Vec<String> {
        if self.standing == Standing::Legal { self.player.legal_moves() } else { Vec::new() }
    }

    pub fn answer(&mut self, query: Query) -> Answer {
        let lost = self.standing == Standing::Lost;
        let mover = self.player.side();
        match query {
            Query::FirstToMove => Answer::Truth(lost || mover == Side::First),
            Query::GameOver => Answer::Truth(lost || self.outcome().is_some()),
            _ if lost => Answer::None,
            Query::Result => self.outcome().map_or(Answer::None, Answer::Result),
            Query::Moves => Answer::Moves(self.legal_moves()),
            Query::Fen => self.player.fen().map_or(Answer::None, Answer::Fen),
            Query::Eval => Answer::Score(self.player.evaluate()),
            Query::Table => match self.player.table_value() {
                None => Answer::None,
                Some(Outcome::Draw) => Answer::Table(Ordering::Equal),
                Some(Outcome::Win(winner)) if winner == mover => Answer::Table(Ordering::Greater),
                Some(Outcome::Win(_)) => Answer::Table(Ordering::Less),
            },
        }
    }

    /// Searches the current position. There is no choice when there is no legal move.
    pub fn think(
        &mut self,
        go: &Go,
        signals: &Signals,
        report: &mut dyn FnMut(Report),
    ) -> Option<Choice> {
        let started = Instant::now();
        if let Err(error) = self.prepare() {
            report(Report::Error(error));
        }
        if self.standing != Standing::Legal {
            return None;
        }
        // Not every client announces a new game, and an earlier one must not sway a repeatable one.
        if self.is_repeatable(go) && !self.replay.has_gone_on() {
            self.forget();
        }
        self.replay.mark();
        self.has_searched = true;
        let job = Job { go, options: &self.options, signals, started, seed: self.move_seed() };
        self.player.think(&job, report)
    }

    fn forget(&mut self) {
        if std::mem::take(&mut self.has_searched) {
            self.player.forget();
        }
    }

    fn is_repeatable(&self, go: &Go) -> bool {
        self.options.seed != 0 && !go.ponder && (go.depth.is_some() || go.nodes.is_some())
    }

    fn move_seed(&self) -> u64 {
        let seed = if self.options.seed == 0 { self.drawn_seed } else { self.options.seed };
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        random.set_stream(self.player.plies() as u64);
        random.next_u64()
    }

    /// Reports the leaves below each legal move until it is stopped, and returns their sum.
    pub fn perft(&mut self, depth: u32, signals: &Signals, report: &mut dyn FnMut(Event)) -> u64 {
        if depth == 0 {
            return u64::from(self.standing == Standing::Legal);
        }
        let mut total = 0;
        for text in self.legal_moves() {
            if let Err(error) = self.player.play(&text) {
                report(Event::Error(error.to_string()));
                break;
            }
            let leaves = self.player.perft(depth - 1, None, signals);
            self.player.undo();
            let Some(leaves) = leaves else {
                report(Event::Text("perft was stopped: the total is of the moves above".into()));
                break;
            };
            total += leaves;
            report(Event::PerftMove { text, leaves });
        }
        total
    }
}
