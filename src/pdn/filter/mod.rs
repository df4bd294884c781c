//! Which games of a collection are wanted.

mod line;
mod positions;

use std::borrow::Cow;
use std::str::FromStr;

use self::positions::ByVariant;
use super::dates::Period;
use super::player_name::fold;
use super::{GameTree, PlayerName, Skim, Summary};
use crate::Error;
use crate::position::{GameType, Position};
use crate::text::{excerpt, unknown};
use crate::types::{GameResult, Side};

/// Conditions on a game, all of which must hold. The default has none.
///
/// It is built by its methods, or parsed from one line in which `name:value` calls the method of
/// that name, `fen:` and `moves:` call [`Self::reaching`], and the rest goes to [`Self::words`].
///
/// ```
/// use damier::{Filter, PdnReader, WantedResult};
///
/// let text = "[White \"Jansen, Piet\"][Date \"2019.03.02\"] 1. 32-28 17-21 2. 34-30 2-0";
/// let game = PdnReader::of_text(text).next().expect("a game")?;
/// let won = Filter::default().white("piet jansen").result(WantedResult::White).since("2019")?;
/// assert!(won.matches(&game));
///
/// let transposed: Filter = "jansen moves:\"34-30 17-21 32-28\"".parse()?;
/// assert_eq!(transposed.find(&game), Some(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Filter {
    game: Option<GameType>,
    players: Vec<(Seat, PlayerName)>,
    /// Folded.
    words: Vec<String>,
    result: Option<WantedResult>,
    /// Each with its text.
    since: Option<(Period, String)>,
    until: Option<(Period, String)>,
    position: Option<ByVariant>,
    pattern: Option<ByVariant>,
}

/// The colour that a wanted player must have.
#[derive(Clone, Copy, Debug)]
enum Seat {
    White,
    Black,
    Either,
}

/// A result by colour, as a [`Filter`] asks for it. It is parsed from `white`, `draw` or `black`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WantedResult {
    /// White has won.
    White,
    /// Neither has.
    Draw,
    /// Black has won.
    Black,
}

/// Why a condition cannot be added to a [`Filter`]. Each names the text that was given.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FilterError {
    /// This is no date.
    #[error("bad date \"{}\": write 2019, 2019-03 or 2019-03-02", excerpt(.0))]
    Date(String),
    /// The dates leave no day.
    #[error("bad range of dates: {since} is later than {until}")]
    DateRange {
        /// The first date.
        since: String,
        /// The last date.
        until: String,
    },
    /// This is no list of pieces.
    #[error("bad pattern \"{}\": {reason}; write one like W28,32:BK23", excerpt(text))]
    Pattern {
        /// As it was given.
        text: String,
        /// What is wrong with it.
        reason: String,
    },
    /// No variant has this FEN, or these moves.
    #[error(transparent)]
    Position(Error),
    /// This is no [`WantedResult`].
    #[error("bad result \"{}\": write white, draw or black", excerpt(.0))]
    Result(String),
    /// A line names a condition that there is not.
    #[error("{}", unknown("filter", &excerpt(name), *nearest))]
    UnknownCondition {
        /// As it was given.
        name: String,
        /// The name of which it looks like a typo.
        nearest: Option<&'static str>,
    },
}

/// A game in any of the forms that a [`Filter`] takes.
pub trait Searchable {
    /// All that a filter looks at.
    fn as_summary(&self) -> Cow<'_, Summary>;
}

impl Searchable for Summary {
    fn as_summary(&self) -> Cow<'_, Summary> {
        Cow::Borrowed(self)
    }
}

impl Searchable for Skim<'_> {
    fn as_summary(&self) -> Cow<'_, Summary> {
        Cow::Owned(self.into())
    }
}

impl Searchable for GameTree {
    fn as_summary(&self) -> Cow<'_, Summary> {
        Cow::Owned(self.into())
    }
}

impl FromStr for WantedResult {
    type Err = FilterError;

    fn from_str(text: &str) -> Result<Self, FilterError> {
        match text.trim().to_ascii_lowercase().as_str() {
            "white" => Ok(Self::White),
            "draw" => Ok(Self::Draw),
            "black" => Ok(Self::Black),
            _ => Err(FilterError::Result(text.into())),
        }
    }
}

impl Filter {
    /// Wants only games of one type. Squares and moves are then read as that game's alone, and
    /// otherwise as those of every variant that has them.
    pub fn for_game(game: GameType) -> Self {
        Self { game: Some(game), ..Self::default() }
    }

    /// Either player's name [contains](PlayerName::contains) this.
    pub fn player(self, name: &str) -> Self {
        self.with_player(Seat::Either, name)
    }

    /// White's name does.
    pub fn white(self, name: &str) -> Self {
        self.with_player(Seat::White, name)
    }

    /// Black's name does.
    pub fn black(self, name: &str) -> Self {
        self.with_player(Seat::Black, name)
    }

    fn with_player(mut self, seat: Seat, name: &str) -> Self {
        let name = PlayerName::new(name);
        if !name.is_unknown() {
            self.players.push((seat, name));
        }
        self
    }

    /// Each word is somewhere in the game's title or details, or is part of a player's name.
    pub fn words(mut self, text: &str) -> Self {
        self.words.extend(fold(text).split_whitespace().map(String::from));
        self
    }

    /// The game ended so.
    pub fn result(self, result: WantedResult) -> Self {
        Self { result: Some(result), ..self }
    }

    /// The game may have been played in or after a year, a month or a day, written as in
    /// `2019-03-02`. A game without a date is not wanted.
    pub fn since(self, date: &str) -> Result<Self, FilterError> {
        Self { since: Some(read_date(date)?), ..self }.with_ordered_dates()
    }

    /// The same for in or before.
    pub fn until(self, date: &str) -> Result<Self, FilterError> {
        Self { until: Some(read_date(date)?), ..self }.with_ordered_dates()
    }

    fn with_ordered_dates(self) -> Result<Self, FilterError> {
        match (&self.since, &self.until) {
            (Some((start, since)), Some((end, until))) if start.first > end.last => {
                Err(FilterError::DateRange { since: since.clone(), until: until.clone() })
            }
            _ => Ok(self),
        }
    }

    /// The main line reaches this position of draughts, by any order of moves.
    pub fn position(self, position: &Position) -> Self {
        Self { position: Some(ByVariant::of(position)), ..self }
    }

    /// The same for the position after some moves, which may be none, from a FEN or the start.
    pub fn reaching(self, fen: Option<&str>, moves: &str) -> Result<Self, FilterError> {
        Ok(Self { position: Some(ByVariant::after(self.game, fen, moves)?), ..self })
    }

    /// Some position of the main line has at least these men and kings, written as in a FEN that
    /// lacks its mover: `W28,32:BK23`.
    pub fn pattern(self, pieces: &str) -> Result<Self, FilterError> {
        Ok(Self { pattern: Some(ByVariant::pattern(self.game, pieces)?), ..self })
    }

    /// Whether it has no condition.
    pub fn is_empty(&self) -> bool {
        self.game.is_none()
            && self.players.is_empty()
            && self.words.is_empty()
            && self.result.is_none()
            && !self.has_dates()
            && self.position.is_none()
            && self.pattern.is_none()
    }

    /// Whether it asks for a player by name.
    pub fn names_player(&self) -> bool {
        !self.players.is_empty()
    }

    /// Whether a game is wanted.
    pub fn matches(&self, game: &impl Searchable) -> bool {
        self.find(game).is_some()
    }

    /// If a game is wanted, the ply at which it has the position, or else the pattern, or else 0.
    pub fn find(&self, game: &impl Searchable) -> Option<usize> {
        if self.is_empty() {
            return Some(0);
        }
        let game = game.as_summary();
        if !self.fits_tags(&game) {
            return None;
        }
        let (rules, mut ply) = (game.naming().game, 0);
        if let Some(pattern) = &self.pattern {
            let pieces = pattern.get(rules)?;
            ply = game.placements().position(|seen| seen.includes(pieces))?;
        }
        if let Some(position) = &self.position {
            ply = game.find(position.get(rules)?)?.0;
        }
        Some(ply)
    }

    /// By [`Side::index`], whether a player who is asked for has that side of a game. It is both
    /// sides if no player is asked for.
    pub fn sides(&self, game: &impl Searchable) -> [bool; 2] {
        if !self.names_player() {
            return [true; 2];
        }
        let game = game.as_summary();
        Side::BOTH.map(|side| self.players.iter().any(|player| is_seated(player, &game, side)))
    }

    fn has_dates(&self) -> bool {
        self.since.is_some() || self.until.is_some()
    }

    /// Whether the filter asks for dates, and the game has none that can be read.
    pub(crate) fn misses_date(&self, game: &Summary) -> bool {
        self.has_dates() && game.date.is_none()
    }

    fn fits_tags(&self, game: &Summary) -> bool {
        let white = game.naming().white();
        let has_result = |wanted| {
            game.result()
                == Some(match wanted {
                    WantedResult::White => GameResult::win(white),
                    WantedResult::Draw => GameResult::Draw,
                    WantedResult::Black => GameResult::win(!white),
                })
        };
        let is_in_range = |date: Period| {
            self.since.as_ref().is_none_or(|(since, _)| date.last >= since.first)
                && self.until.as_ref().is_none_or(|(until, _)| date.first <= until.last)
        };
        let has_player = |player| Side::BOTH.into_iter().any(|side| is_seated(player, game, side));
        self.game.is_none_or(|wanted| wanted == game.naming().game)
            && self.result.is_none_or(has_result)
            && game.date.map_or(!self.has_dates(), is_in_range)
            && self.players.iter().all(has_player)
            && self.has_words(game)
    }

    fn has_words(&self, game: &Summary) -> bool {
        if self.words.is_empty() {
            return true;
        }
        let heading = fold(&format!("{} {}", game.title(), game.details()));
        let found = self.words.iter().filter(|word| heading.contains(*word)).count();
        // `Ton Sijbrands` must find `T. Sijbrands` here too.
        let is_name = || {
            let player = (Seat::Either, PlayerName::new(&self.words.join(" ")));
            Side::BOTH.into_iter().any(|side| is_seated(&player, game, side))
        };
        found == self.words.len() || found > 0 && is_name()
    }
}

fn is_seated((seat, wanted): &(Seat, PlayerName), game: &Summary, side: Side) -> bool {
    let has_colour = match seat {
        Seat::White => side == game.naming().white(),
        Seat::Black => side != game.naming().white(),
        Seat::Either => true,
    };
    has_colour && game.player(side).is_some_and(|name| PlayerName::new(name).contains(wanted))
}

fn read_date(text: &str) -> Result<(Period, String), FilterError> {
    let period = Period::parse(text).ok_or_else(|| FilterError::Date(text.into()))?;
    Ok((period, text.trim().into()))
}
