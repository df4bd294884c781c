//! The game in progress: its record, the line that is played in it, and the clocks.

use std::time::Duration;

use nom::Parser;
use nom::bytes::complete::{tag, take_until};
use nom::character::complete::{char, u16 as number};
use nom::number::complete::double;

use super::concede::Concession;
use super::settings::FischerClock;
use crate::Error;
use crate::engine::Forecast;
use crate::pdn::{GameTree, NodeId, Note};
use crate::position::{Ending, Move, Position};
use crate::types::{GameResult, Side};

#[derive(Clone)]
pub struct TimedMove {
    pub node: NodeId,
    pub mv: Move,
    pub mover: Side,
    pub spent: Duration,
    /// What the engine expected as it chose this move.
    pub forecast: Option<Forecast>,
}

pub struct TimedGame {
    /// With all that its file held, and with the moves that were taken back as variations.
    record: GameTree,
    /// It was played elsewhere, so its main line stays what it is.
    pub is_borrowed: bool,
    /// What the players ended the line with.
    pub concession: Option<Concession>,
    position: Position,
    pub clock: Option<FischerClock>,
    /// The whole game. The position stands at its end unless moves were taken back.
    line: Vec<TimedMove>,
    /// The time that the mover has used on this move.
    pub running: Duration,
    /// The players' names, in a game that was loaded.
    pub names: [Option<String>; 2],
}

impl TimedGame {
    /// A game from a position that has no history.
    pub fn new(start: Position, clock: Option<FischerClock>) -> Self {
        Self::at_end_of(GameTree::new(&start), clock)
    }

    pub fn at_end_of(record: GameTree, clock: Option<FischerClock>) -> Self {
        let (is_borrowed, concession, line, running, names) = Default::default();
        let position = record.position(record.root());
        let mut game =
            Self { record, is_borrowed, concession, position, clock, line, running, names };
        game.extend_line();
        while game.redo() {}
        game
    }

    pub fn record(&self) -> &GameTree {
        &self.record
    }

    /// The node of the position on the board.
    pub fn node(&self) -> NodeId {
        self.played().last().map_or(self.record.root(), |last| last.node)
    }

    /// The node at the end of the line.
    pub fn last_node(&self) -> NodeId {
        self.line.last().map_or(self.record.root(), |last| last.node)
    }

    /// Adds the moves with which the record goes on from the position, which is at the line's end.
    fn extend_line(&mut self) {
        let mut mover = self.mover();
        for (node, mv) in self.record.line_after(self.last_node()) {
            let mut comments = self.record.notes(node).iter().filter_map(Note::as_comment);
            let spent = comments.find_map(elapsed_time).unwrap_or_default();
            self.line.push(TimedMove { node, mv, mover, spent, forecast: None });
            mover = !mover;
        }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn mover(&self) -> Side {
        self.position.side_to_move()
    }

    /// The moves that led to the position on the board.
    pub fn played(&self) -> &[TimedMove] {
        &self.line[..self.position.plies()]
    }

    /// The moves played, then those taken back.
    pub fn line(&self) -> &[TimedMove] {
        &self.line
    }

    /// Plays a move. Those that were taken back leave the line, but not the record.
    pub fn play(&mut self, mv: Move, forecast: Option<Forecast>) -> Result<(), Error> {
        let (mover, plies) = (self.mover(), self.position.plies());
        self.position.play(mv)?;
        self.line.truncate(plies);
        let (parent, spent) = (self.last_node(), std::mem::take(&mut self.running));
        let node = if self.is_borrowed {
            self.record.follow(parent, mv)
        } else {
            let node = self.record.continue_with(parent, mv);
            self.record.notes_mut(node).push(time_comment(spent));
            node
        };
        self.line.push(TimedMove { node, mv, mover, spent, forecast });
        self.concession = None;
        self.extend_line();
        Ok(())
    }

    pub fn undo(&mut self) -> bool {
        let moved = self.position.undo().is_some();
        self.restart_clock_if(moved)
    }

    pub fn redo(&mut self) -> bool {
        let next = self.line.get(self.position.plies());
        let moved = next.is_some_and(|next| self.position.play(next.mv).is_ok());
        self.restart_clock_if(moved)
    }

    fn restart_clock_if(&mut self, moved: bool) -> bool {
        if moved {
            self.running = Duration::ZERO;
        }
        moved
    }

    /// The time left on a side's clock, or the time that it has used if there is no clock.
    pub fn time(&self, side: Side) -> Duration {
        let moves = || self.played().iter().filter(|played| played.mover == side);
        let running = if side == self.mover() { self.running } else { Duration::ZERO };
        let used = moves().map(|played| played.spent).sum::<Duration>() + running;
        self.clock.map_or(used, |clock| {
            (clock.base + clock.increment * moves().count() as u32).saturating_sub(used)
        })
    }

    /// The position and the result at the end of the line, even while an earlier position is shown.
    pub fn at_end(&self) -> (Position, Option<GameResult>) {
        let (mut end, ahead) = (self.position.clone(), &self.line[self.position.plies()..]);
        ahead.iter().for_each(|next| end.play(next.mv).expect("it was played here before"));
        let outcome = match ahead {
            [] => self.ending().map(|(outcome, _)| outcome),
            _ => self.concession.map(Concession::outcome).or(end.ending().map(Ending::result)),
        };
        (end, outcome)
    }

    pub fn has_flag_fallen(&self) -> bool {
        self.clock.is_some() && self.time(self.mover()).is_zero()
    }

    /// The result, and the words that follow "wins" or "drawn".
    pub fn ending(&self) -> Option<(GameResult, &'static str)> {
        if let Some(concession) = self.concession.filter(|_| self.played().len() == self.line.len())
        {
            return Some((concession.outcome(), concession.words()));
        }
        match self.position.ending() {
            Some(Ending::Repetition) => Some((GameResult::Draw, " by repetition")),
            Some(Ending::MoveCount) => Some((GameResult::Draw, " by a move-count rule")),
            Some(ending) => Some((ending.result(), "")),
            None => self.has_flag_fallen().then(|| (GameResult::win(!self.mover()), " on time")),
        }
    }
}

fn time_comment(spent: Duration) -> Note {
    let (minutes, tenths) = (spent.as_secs() / 60, spent.as_millis() % 60_000 / 100);
    let (hours, minutes) = (minutes / 60, minutes % 60);
    Note::Comment(format!("[%emt {hours}:{minutes:02}:{:02}.{}]", tenths / 10, tenths % 10))
}

fn elapsed_time(comment: &str) -> Option<Duration> {
    let start = (take_until::<_, _, ()>("[%emt "), tag("[%emt "));
    let (_, (_, hours, _, minutes, _, seconds)) =
        (start, number, char(':'), number, char(':'), double).parse(comment).ok()?;
    let whole = f64::from(hours) * 3600.0 + f64::from(minutes) * 60.0;
    (0.0..60.0).contains(&seconds).then(|| Duration::from_secs_f64(whole + seconds))
}
