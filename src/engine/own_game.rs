//! The game that an engine keeps for programs that want no types but text.

use super::{Engine, Limits, Line, Report};
use crate::Error;
use crate::types::GameResult;

/// An engine also keeps a game of its own, in the same text as the protocol.
///
/// ```
/// use damier::{Engine, Evaluation, GameResult, Limits};
///
/// let mut engine = Engine::new("international")?;
/// engine.set_position("W:W28:B13,23")?;
/// assert_eq!(engine.legal_moves(), ["28x8"]);
///
/// let line = engine.search(&Limits::default().depth(4), |_| {})?.expect("White has a move");
/// assert_eq!(line.evaluation, Some(Evaluation::WinIn(1)));
/// engine.play(&line.moves[0])?;
/// assert_eq!(engine.result(), Some(GameResult::FirstPlayerWins));
/// engine.undo()?;
/// assert_eq!(engine.fen().as_deref(), Some("W:W28:B13,23"));
/// engine.new_game();
/// # Ok::<(), damier::Error>(())
/// ```
impl Engine {
    /// The named game at its start, such as `international`, `english`, `gomoku` or `rps`.
    pub fn new(game: &str) -> Result<Self, Error> {
        game.parse().map(Self::for_game)
    }

    /// Starts from a FEN. After an error there is no position, so no move, until one is set.
    pub fn set_position(&mut self, fen: &str) -> Result<(), Error> {
        self.own_game.set_text(Some(fen), "")
    }

    /// Plays moves separated by blanks: all of them, or none.
    pub fn play(&mut self, moves: &str) -> Result<(), Error> {
        self.own_game.play(moves)
    }

    /// Takes back the last move.
    pub fn undo(&mut self) -> Result<(), Error> {
        self.own_game.undo()
    }

    /// The mover's moves. A draw by repetition or by a move count does not remove them.
    pub fn legal_moves(&self) -> Vec<String> {
        self.own_game.legal_moves().iter().map(ToString::to_string).collect()
    }

    /// The position as a FEN. Rock-paper-scissors has none.
    pub fn fen(&self) -> Option<String> {
        self.own_game.position()?.fen()
    }

    /// The result by every rule, or `None` while the game goes on.
    pub fn result(&self) -> Option<GameResult> {
        self.own_game.outcome()
    }

    /// Chooses a move without playing it, and shows each line to `progress` on the way. It gives
    /// `None` if there is no legal move, and an error if the options do not suit the game.
    pub fn search(
        &mut self,
        limits: &Limits,
        mut progress: impl FnMut(&Line) + Send,
    ) -> Result<Option<Line>, Error> {
        let Some(position) = self.own_game.playable().cloned() else {
            return self.prepare(self.game_type()).map(|()| None);
        };
        let (mut lines, mut failure) = (Vec::new(), None);
        let best = self.think(&position, limits, |report| match report {
            Report::Line(line) => {
                progress(&line);
                lines.push(line);
            }
            Report::Warning(error) => failure = Some(error),
        });
        let chosen = best.map(|best| {
            let last = lines.into_iter().rfind(|line| line.pv.first() == Some(&best.mv));
            last.unwrap_or_else(|| Line::of(vec![best.mv]))
        });
        failure.map_or(Ok(chosen), Err)
    }
}
