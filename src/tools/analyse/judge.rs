//! Searches every position of a game, and judges each move by the winning chances it gave away.

use crate::engine::{Core, Go, Report, Signals};
use crate::game::{Score, Side, score};
use crate::games::draughts::pdn::PdnGame;

/// How much of a better line is shown.
const LINE_PLIES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Verdict {
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// Judges a move by the mover's scores with the best move and with this one.
    pub fn of(best: Score, played: Score) -> Option<Self> {
        match chances(best) - chances(played) {
            0.6.. => Some(Self::Blunder),
            0.35.. => Some(Self::Mistake),
            0.18.. => Some(Self::Inaccuracy),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        ["Inaccuracy", "Mistake", "Blunder"][self as usize]
    }

    pub fn mark(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }
}

/// Winning chances from -1 to 1. The first man won matters much more than the third.
pub fn chances(score: Score) -> f64 {
    (f64::from(score) / 120.0).tanh()
}

/// A score in men, or `#n` for a win in `n` moves. A win from the endgame tables is 99.99.
pub fn score_text(score: Score) -> String {
    match score::plies_to_end(score) {
        Some(plies) => format!("#{}{}", if score < 0 { "-" } else { "" }, (plies.abs() + 1) / 2),
        None => format!("{:+.2}", f64::from(score.clamp(-9_999, 9_999)) / 100.0),
    }
}

pub struct Fault {
    pub verdict: Verdict,
    /// The position before the move.
    pub fen: String,
    pub better_line: Vec<String>,
    /// White's score after the better move.
    pub better_score: Score,
}

pub struct JudgedMove {
    /// Where the move stands among the game's items.
    pub item: usize,
    pub text: String,
    /// As in `12.` or `12...`.
    pub number: String,
    pub mover: Side,
    /// White's score after the move.
    pub score: Score,
    pub fault: Option<Fault>,
}

pub struct Analysis {
    pub game: PdnGame,
    pub white: Side,
    pub moves: Vec<JudgedMove>,
}

impl Analysis {
    pub fn faults(&self) -> impl Iterator<Item = (&JudgedMove, &Fault)> {
        self.moves.iter().filter_map(|judged| Some((judged, judged.fault.as_ref()?)))
    }

    pub fn count(&self, side: Side, verdict: Verdict) -> usize {
        self.faults().filter(|(mv, fault)| mv.mover == side && fault.verdict == verdict).count()
    }

    pub fn name(&self, side: Side) -> &str {
        let colour = if side == self.white { "White" } else { "Black" };
        self.game.player(side).filter(|name| !matches!(name.trim(), "" | "?")).unwrap_or(colour)
    }

    /// The players, then whatever is known of the event and the result.
    pub fn heading(&self) -> (String, String) {
        let known = ["Event", "Date", "Result"].iter().filter_map(|name| self.game.tag(name));
        let details: Vec<_> = known.filter(|value| value.contains(char::is_alphanumeric)).collect();
        (format!("{} - {}", self.name(Side::First), self.name(Side::Second)), details.join(", "))
    }
}

/// The mover's score, and the line that earns it.
#[derive(Clone)]
struct Value {
    score: Score,
    line: Vec<String>,
}

impl Value {
    /// The same value, seen from the position before a move.
    fn before(&self, text: &str) -> Self {
        let one_ply_further = if score::is_decisive(self.score) { self.score.signum() } else { 0 };
        let line = std::iter::once(text.to_owned()).chain(self.line.iter().cloned());
        Self { score: one_ply_further - self.score, line: line.take(LINE_PLIES).collect() }
    }
}

pub struct Judge<'a> {
    pub core: &'a mut Core,
    pub limit: &'a Go,
    pub signals: &'a Signals,
}

impl Judge<'_> {
    /// Works backwards, so that what the game showed later is known when a move is judged.
    pub fn analyse(&mut self, game: PdnGame, step: &dyn Fn()) -> Result<Analysis, String> {
        let main_line = game.main_line();
        let texts: Vec<_> = main_line.iter().map(|&(_, text)| text).collect();
        self.core.set_option("Game", game.game())?;
        self.core.prepare()?;
        self.core.set_position(game.fen(), &texts.join(" "))?;
        let white = self.core.referee().map_or(Side::First, |referee| referee.white());
        let mut after = self.value()?;
        let mut moves = Vec::new();
        for (index, &(item, text)) in main_line.iter().enumerate().rev() {
            self.core.undo()?;
            let ply = index + game.first_mover().index();
            let mover = Side::BOTH[ply % 2];
            let for_white = |score: Score| if mover == white { score } else { -score };
            let played = after.before(text);
            let best = self.best_beside(&played)?;
            let fault = Verdict::of(best.score, played.score).map(|verdict| Fault {
                verdict,
                fen: self.core.referee().and_then(|referee| referee.fen()).unwrap_or_default(),
                better_line: best.line.clone(),
                better_score: for_white(best.score),
            });
            let number =
                format!("{}{}", ply / 2 + 1, if mover == Side::First { "." } else { "..." });
            let score = for_white(-after.score);
            moves.push(JudgedMove { item, text: text.into(), number, mover, score, fault });
            after = best;
            step();
        }
        moves.reverse();
        Ok(Analysis { game, white, moves })
    }

    /// The value of the current position, given that of the move played in it.
    fn best_beside(&mut self, played: &Value) -> Result<Value, String> {
        if self.core.legal_moves().len() == 1 {
            return Ok(played.clone());
        }
        let mut best = self.search()?;
        if best.line[0] == played.line[0] {
            // The game may have shown that the favourite fails; then another move may hold.
            if Verdict::of(best.score, played.score).is_none() {
                return Ok(played.clone());
            }
            best = self.search_other_than(&played.line[0])?;
        }
        if Verdict::of(best.score, played.score).is_some() {
            // Blame a move only once its rival has been searched as deeply.
            best = self.value_of(&best.line[0])?;
        }
        Ok(if best.score > played.score { best } else { played.clone() })
    }

    /// A search that has no choice gives no score, so forced moves are played out first.
    fn value(&mut self) -> Result<Value, String> {
        let mover = self.core.referee().map_or(Side::First, |referee| referee.side());
        match (self.core.outcome(), &self.core.legal_moves()[..]) {
            (Some(outcome), _) => {
                Ok(Value { score: score::of_outcome(outcome, mover, 0), line: Vec::new() })
            }
            (None, [only]) => self.value_of(only),
            _ => self.search(),
        }
    }

    fn value_of(&mut self, text: &str) -> Result<Value, String> {
        self.core.play(text)?;
        let value = self.value()?.before(text);
        self.core.undo()?;
        Ok(value)
    }

    fn search(&mut self) -> Result<Value, String> {
        self.think(self.limit)
    }

    fn search_other_than(&mut self, text: &str) -> Result<Value, String> {
        let mut search_moves = self.core.legal_moves();
        search_moves.retain(|other| other != text);
        match &search_moves[..] {
            [only] => self.value_of(only),
            _ => self.think(&Go { search_moves, ..self.limit.clone() }),
        }
    }

    fn think(&mut self, go: &Go) -> Result<Value, String> {
        let mut last = None;
        let choice = self.core.think(go, self.signals, &mut |report| match report {
            Report::Line(info) if info.rank.unwrap_or(1) == 1 && !info.pv.is_empty() => {
                last = info.score.map(|score| Value { score, line: info.pv }).or(last.take());
            }
            _ => {}
        });
        match (last, choice) {
            _ if self.signals.is_stopped() => Err("interrupted".into()),
            (Some(value), _) => Ok(value),
            (None, _) => Err("the search gave no score: raise its limit".into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_man_matters_only_while_the_game_is_open() {
        assert_eq!(Verdict::of(0, -100), Some(Verdict::Blunder));
        assert_eq!(Verdict::of(20, -30), Some(Verdict::Mistake));
        assert_eq!(Verdict::of(10, -15), Some(Verdict::Inaccuracy));
        assert_eq!(Verdict::of(10, 0), None);
        assert_eq!(Verdict::of(500, 400), None);
    }

    #[test]
    fn wins_are_counted_in_moves() {
        let texts = [score::WIN - 3, 4 - score::WIN, -31].map(score_text);
        assert_eq!(texts, ["#2", "#-2", "-0.31"]);
    }
}
