//! The position and the pattern of a filter, which mean something else in each variant.

use super::FilterError;
use crate::Error;
use crate::pdn::Placement;
use crate::position::{GameType, Position};
use crate::text::printable;

/// What some text means in each variant that can read it.
#[derive(Clone, Debug)]
pub struct ByVariant(Vec<(GameType, Placement)>);

/// How many moves were legal, and what went wrong then.
type Refusal = (usize, Error);

impl ByVariant {
    pub fn of(position: &Position) -> Self {
        Self(Vec::from_iter(Placement::of(position).map(|pieces| (position.game_type(), pieces))))
    }

    /// The moves may have numbers, marks and commas, as in a book.
    pub fn after(
        only: Option<GameType>,
        fen: Option<&str>,
        moves: &str,
    ) -> Result<Self, FilterError> {
        let fen = fen.filter(|fen| !fen.eq_ignore_ascii_case("startpos"));
        let play = |game| {
            let mut position = Position::starting_at(game, fen).map_err(|error| (0, error))?;
            let words = moves.split(|sign: char| sign.is_whitespace() || ",;".contains(sign));
            let unnumbered = words.filter_map(|word| word.rsplit(['.', '…']).next());
            let texts = unnumbered.map(|word| word.trim_end_matches(['!', '?']));
            for (count, text) in (1..).zip(texts.filter(|text| !text.is_empty())) {
                position.play_text(text).map_err(|error| (count, error))?;
            }
            Ok(position)
        };
        Self::read(only, fen.unwrap_or(moves), play).map_err(FilterError::Position)
    }

    pub fn pattern(only: Option<GameType>, pieces: &str) -> Result<Self, FilterError> {
        let bad = |reason| FilterError::Pattern { text: pieces.into(), reason };
        if !pieces.contains(|sign: char| sign.is_ascii_digit()) {
            return Err(bad("it names no square".into()));
        }
        let fen = format!("W:{pieces}");
        let set_up = |game| Position::from_fen(game, &fen).map_err(|error| (0, error));
        Self::read(only, pieces, set_up).map_err(|error| match error {
            Error::BadFen(fault) => bad(printable(&fault.to_string())),
            other => bad(printable(&other.to_string())),
        })
    }

    /// If no variant reads `text`, the error is that of the first one which got furthest, of those
    /// that name their squares in its way.
    fn read(
        only: Option<GameType>,
        text: &str,
        read_as: impl Fn(GameType) -> Result<Position, Refusal>,
    ) -> Result<Self, Error> {
        let names_a_file = |pair: &[u8]| matches!(pair, [b'a' | b'c'..=b'h', b'1'..=b'9']);
        let is_algebraic = text.as_bytes().windows(2).any(names_a_file);
        let variants = GameType::all().filter(|game| game.is_draughts());
        let (mut meanings, mut likeliest) = (Vec::new(), None);
        for game in only.map_or_else(|| variants.collect(), |game| vec![game]) {
            match read_as(game) {
                Ok(position) => meanings.extend(Self::of(&position).0),
                Err((progress, error)) => {
                    let rank = (game.has_numbered_squares() != is_algebraic, progress);
                    if likeliest.as_ref().is_none_or(|(best, _)| rank > *best) {
                        likeliest = Some((rank, error));
                    }
                }
            }
        }
        match likeliest {
            Some((_, error)) if meanings.is_empty() => Err(error),
            _ => Ok(Self(meanings)),
        }
    }

    pub fn get(&self, game: GameType) -> Option<Placement> {
        self.0.iter().find(|(known, _)| *known == game).map(|&(_, placement)| placement)
    }
}
