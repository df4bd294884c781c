//! The one grammar of results, in the `Result` tag and after the moves.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case};
use nom::character::complete::{char, digit1, multispace0, one_of, u8};
use nom::combinator::{eof, not, opt, value};
use nom::sequence::{delimited, preceded, separated_pair, terminated};

use super::lexer::blanks;
use super::tags;
use crate::games::draughts::notation::grammar::{Parsed, sign};
use crate::position::GameType;
use crate::types::GameResult;

/// The tag that keeps what the `Result` tag said, where its standard form says less.
pub const ORIGINAL_RESULT: &str = "OriginalResult";

/// The half points of the side that starts the game, and of the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score(u16, u16);

impl Score {
    const HALVES: Self = Self(1, 1);

    /// The score that starts a tag's value or a game's last word, and whether that is all of it.
    fn read(text: &str) -> Option<(Self, bool)> {
        let score = preceded((multispace0, opt(char('('))), alt((score, in_words)));
        let (rest, score) = terminated(score, opt(char(')'))).parse(text.as_bytes()).ok()?;
        Some((score, blanks(rest).0.is_empty()))
    }

    pub fn of(text: &str) -> Option<Self> {
        Some(Self::read(text)?.0)
    }

    /// A game that both sides forfeited, `0-0`, has none.
    pub fn result(self) -> Option<GameResult> {
        match self {
            Self(0, 0) => None,
            Self(first, second) if first == second => Some(GameResult::Draw),
            Self(first, second) if first > second => Some(GameResult::FirstPlayerWins),
            _ => Some(GameResult::SecondPlayerWins),
        }
    }

    /// As a game of this type writes it.
    pub fn text(self, game: GameType) -> &'static str {
        if self == Self(0, 0) { "0-0" } else { result_text(game, self.result()) }
    }
}

/// Whether the game's own form would say all that this text does. It would not for `2-0 (time)`,
/// or for a Delft score such as `4-6`.
pub fn is_plain(text: &str) -> bool {
    matches!(
        Score::read(text),
        Some((Score(0 | 2 | 4, 0) | Score(0, 2 | 4) | Score(1, 1) | Score(2, 2), true))
    )
}

/// `1`, `1/2`, `½`, `0.5` or `1,0`, in half points.
fn points(input: &[u8]) -> Parsed<'_, u16> {
    let decimal = preceded(one_of(".,"), alt((value(1, char('5')), value(0, char('0')))));
    let fraction = opt(alt((value(1, tag("½")), decimal)));
    let number = (u8, fraction).map(|(whole, half)| 2 * u16::from(whole) + half.unwrap_or(0));
    terminated(alt((value(1, alt((tag("1/2"), tag("½")))), number)), not(digit1)).parse(input)
}

/// Two sides' points with any sign of a move between them, or one half for both.
pub fn score(input: &[u8]) -> Parsed<'_, Score> {
    let gap = |input| Ok((blanks(input).0, ()));
    let both = separated_pair(points, delimited(gap, (sign, opt(char('-'))), gap), points);
    let half = value(Score::HALVES, (alt((tag("1/2"), tag("½"), tag("0,5"))), not(digit1)));
    alt((both.map(|(first, second)| Score(first, second)), half)).parse(input)
}

/// What only a tag may say: a draw by name, or a forfeit as `+:-`.
fn in_words(input: &[u8]) -> Parsed<'_, Score> {
    let draw = alt((tag("="), tag("0.5"), tag_no_case("draw"), tag_no_case("remise")));
    let mark = || alt((value(2, char('+')), value(0, char('-'))));
    let forfeit = separated_pair(mark(), one_of(":/"), mark());
    let forfeit = forfeit.map(|(first, second)| Score(first, second));
    terminated(alt((value(Score::HALVES, draw), forfeit)), (multispace0, eof)).parse(input)
}

/// The value of the `Result` tag in a game's own form, such as `2-0` or `1/2-1/2`. The first number
/// is the score of the side that starts the game.
pub fn result_text(game: GameType, result: Option<GameResult>) -> &'static str {
    let two_points = tags::style(game).two_point_results;
    let [win, draw, loss] =
        if two_points { ["2-0", "1-1", "0-2"] } else { ["1-0", "1/2-1/2", "0-1"] };
    match result {
        None => "*",
        Some(GameResult::FirstPlayerWins) => win,
        Some(GameResult::Draw) => draw,
        Some(GameResult::SecondPlayerWins) => loss,
    }
}

/// The reverse, in any spelling and on any scale of points.
///
/// ```
/// use damier::{GameResult, result_named_by};
///
/// assert_eq!(["1-1", "½:½", "0.5 - 0.5"].map(result_named_by), [Some(GameResult::Draw); 3]);
/// assert_eq!(["*", "0-0"].map(result_named_by), [None; 2]);
/// ```
pub fn result_named_by(text: &str) -> Option<GameResult> {
    Score::of(text)?.result()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_result_reads_back() {
        use GameResult::{Draw, FirstPlayerWins, SecondPlayerWins};
        for game in GameType::all() {
            for result in [None, Some(FirstPlayerWins), Some(Draw), Some(SecondPlayerWins)] {
                assert_eq!(result_named_by(result_text(game, result)), result, "{game}");
            }
        }
        assert_eq!(["4-6", "0-0"].map(result_named_by), [Some(SecondPlayerWins), None]);
    }
}
