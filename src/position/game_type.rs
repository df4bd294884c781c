//! Which game is played. This is the one place that reads or writes a game's name.

use std::fmt;
use std::str::FromStr;

use nom::Parser;
use nom::bytes::complete::tag;
use nom::character::complete::{char, usize as number};
use nom::combinator::{all_consuming, opt};
use nom::sequence::{preceded, separated_pair};

use crate::assets::Asset;
use crate::error::SizeFault;
use crate::games::domineering::Domineering;
use crate::games::draughts::{Colour, Goal, Numbering, Variant, endgame};
use crate::games::gomoku::{Gomoku, Rule};
use crate::games::grid::Size;
use crate::games::mnk::Mnk;
use crate::games::rps::{DEFAULT_ROUNDS, MAX_ROUNDS};
use crate::types::{Side, Square};
use crate::{Error, text};

/// A game with all its rules, such as `international` (the default), `mnk-6-7-4` or `rps`. It is
/// parsed from a name in any letter case, and prints as its usual name.
///
/// ```
/// use damier::GameType;
///
/// let game: GameType = "Checkers".parse()?;
/// assert_eq!(game.to_string(), "english");
/// assert!(game.is_draughts() && GameType::all().any(|other| other == game));
///
/// assert_eq!((game.files(), game.ranks(), game.squares().count()), (8, 8, 32));
/// let square = game.square_named("29").expect("English has 32 squares");
/// assert_eq!((square.to_string(), game.square_name(square)), ("a1".into(), "29".into()));
/// # Ok::<(), damier::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct GameType(Family);

/// The family that a [`GameType`] belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GameKind {
    /// A variant of draughts.
    Draughts,
    /// An m,n,k game such as tic-tac-toe, or gomoku under any rule.
    Mnk,
    /// Domineering, on any board.
    Domineering,
    /// Rock-paper-scissors.
    Rps,
}

/// The kind of rules, with what tells its games apart. Every size has been checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    Draughts(&'static Variant),
    /// The board, and how many marks in a line win.
    Mnk(Size, usize),
    Gomoku(Gomoku),
    Domineering(Size),
    /// The number of rounds.
    Rps(usize),
}

const fn square_board(side: usize) -> Size {
    Size { rows: side, columns: side }
}

/// The games other than draughts that have a name of their own.
const NAMED: &[(&str, GameType)] = &[
    ("tictactoe", GameType(Family::Mnk(square_board(3), 3))),
    (Rule::Freestyle.name(), GameType::usual(Rule::Freestyle)),
    (Rule::Exact.name(), GameType::usual(Rule::Exact)),
    (Rule::Renju.name(), GameType::usual(Rule::Renju)),
    (Rule::Caro.name(), GameType::usual(Rule::Caro)),
    (Rule::CaroOverline.name(), GameType::usual(Rule::CaroOverline)),
    ("domineering", GameType(Family::Domineering(square_board(8)))),
    ("rps", GameType(Family::Rps(DEFAULT_ROUNDS))),
];

/// cutechess's names. In the game that it calls `gomoku`, six in a row does not win.
const CUTECHESS: [(&str, GameType); 2] = [
    ("gomokufreestyle", GameType::usual(Rule::Freestyle)),
    ("gomoku", GameType::usual(Rule::Exact)),
];

fn named_games() -> impl Iterator<Item = (&'static str, GameType)> {
    let variants = Variant::ALL.map(|variant| (variant.name, GameType::draughts(variant)));
    variants.into_iter().chain(NAMED.iter().copied())
}

impl GameType {
    /// The games that have a name of their own. Other boards and lengths are named by their numbers.
    pub fn all() -> impl Iterator<Item = Self> {
        named_games().map(|(_, game)| game)
    }

    /// Its family.
    pub fn kind(self) -> GameKind {
        match self.0 {
            Family::Draughts(_) => GameKind::Draughts,
            Family::Mnk(..) | Family::Gomoku(_) => GameKind::Mnk,
            Family::Domineering(_) => GameKind::Domineering,
            Family::Rps(_) => GameKind::Rps,
        }
    }

    /// Whether it is a variant of draughts.
    pub fn is_draughts(self) -> bool {
        self.variant().is_some()
    }

    /// How many rounds a match of rock-paper-scissors has.
    pub fn rounds(self) -> Option<usize> {
        if let Family::Rps(rounds) = self.0 { Some(rounds) } else { None }
    }

    /// Whether it is draughts in which kings move any distance.
    pub fn has_flying_kings(self) -> bool {
        self.variant().is_some_and(|variant| variant.flying_kings)
    }

    /// Whether it is draughts in which a player with no move wins.
    pub fn is_giveaway(self) -> bool {
        self.variant().is_some_and(|variant| variant.goal == Goal::NoMove)
    }

    /// Whether it is draughts in which a piece that shirks a capture may be huffed.
    pub fn has_huffing(self) -> bool {
        self.variant().is_some_and(|variant| variant.huffing)
    }

    /// Whether it is draughts that is played on the dark squares only, as all but `turkish` are.
    pub fn is_chequered(self) -> bool {
        self.variant().is_some_and(|variant| !variant.board.geometry().is_full)
    }

    /// Whether its moves name the squares by numbers.
    pub fn has_numbered_squares(self) -> bool {
        self.variant().is_some_and(|variant| variant.numbering != Numbering::Algebraic)
    }

    /// Whether it has endgame tables.
    pub fn has_tables(self) -> bool {
        self.variant().is_some_and(endgame::has_tables)
    }

    /// What it costs to build its endgame tables of up to so many pieces. `None` if they cannot be
    /// built, or are all built in.
    pub fn table_cost(self, pieces: usize) -> Option<endgame::TableCost> {
        let variant = self.variant().filter(|variant| endgame::has_tables(variant))?;
        let buildable = endgame::built_in_pieces(variant) + 1..=endgame::MAX_PIECES;
        let pieces = u8::try_from(pieces).ok().filter(|pieces| buildable.contains(pieces))?;
        Some(endgame::TableCost::up_to(variant, pieces))
    }

    /// The file that holds this game's asset, as a path from the package's `src/assets`. Some games
    /// share a file, and only draughts and gomoku have any.
    pub fn asset_file(self, asset: Asset) -> Option<&'static str> {
        match self.0 {
            Family::Draughts(variant) => asset.path(variant.name),
            Family::Gomoku(game) => asset.path(game.rule().name()),
            _ => None,
        }
    }

    /// The board's width. Rock-paper-scissors has none.
    pub fn files(self) -> u8 {
        self.size().columns as u8
    }

    /// The board's height.
    pub fn ranks(self) -> u8 {
        self.size().rows as u8
    }

    /// The squares on which a piece can stand, rank by rank from the top left.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        let of_rank = move |rank| (0..self.files()).map(move |file| Square { file, rank });
        (0..self.ranks()).rev().flat_map(of_rank).filter(move |&square| self.is_playable(square))
    }

    /// The name that a square has in moves: its number in most kinds of draughts, or else `a1`.
    pub fn square_name(self, square: Square) -> String {
        let own =
            self.variant().and_then(|rules| Some(rules.square_name(rules.bit_index(square)?)));
        own.unwrap_or_else(|| square.to_string())
    }

    /// The square that has this name in moves, in any letter case.
    pub fn square_named(self, name: &str) -> Option<Square> {
        self.squares().find(|&square| self.square_name(square).eq_ignore_ascii_case(name))
    }

    /// The side that is drawn at the bottom: White in draughts, and the first player elsewhere.
    pub fn white(self) -> Side {
        self.variant().map_or(Side::First, |variant| variant.side(Colour::White))
    }

    /// What people call a side, such as `White` or `X`.
    pub fn side_name(self, side: Side) -> &'static str {
        match self.0 {
            Family::Draughts(variant) => variant.colour(side).name(),
            Family::Mnk(..) | Family::Gomoku(_) => ["X", "O"][side.index()],
            Family::Domineering(_) => ["Vertical", "Horizontal"][side.index()],
            Family::Rps(_) => ["Player 1", "Player 2"][side.index()],
        }
    }

    pub(crate) const fn draughts(variant: &'static Variant) -> Self {
        Self(Family::Draughts(variant))
    }

    pub(crate) const fn gomoku(game: Gomoku) -> Self {
        Self(Family::Gomoku(game))
    }

    const fn usual(rule: Rule) -> Self {
        Self::gomoku(Gomoku::usual(rule))
    }

    pub(crate) fn gomoku_rules(self) -> Option<Gomoku> {
        if let Family::Gomoku(game) = self.0 { Some(game) } else { None }
    }

    pub(crate) fn family(self) -> Family {
        self.0
    }

    pub(crate) fn variant(self) -> Option<&'static Variant> {
        if let Family::Draughts(variant) = self.0 { Some(variant) } else { None }
    }

    /// Whether both players move at once, so that the second must not see the first's move.
    pub fn is_simultaneous(self) -> bool {
        matches!(self.0, Family::Rps(_))
    }

    /// Whether a piece can stand on a square.
    pub fn is_playable(self, square: Square) -> bool {
        match self.variant() {
            Some(variant) => variant.bit_index(square).is_some(),
            None => self.size().cell_on(square).is_some(),
        }
    }

    /// Its name in the option `UCI_Variant`.
    pub(crate) fn cutechess_name(self) -> String {
        let own = CUTECHESS.iter().find(|(_, game)| *game == self);
        own.map_or_else(|| self.to_string(), |&(name, _)| name.into())
    }

    /// The game that has this name in that option.
    pub(crate) fn from_cutechess_name(name: &str) -> Result<Self, Error> {
        let own = CUTECHESS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        own.map_or_else(|| name.parse(), |&(_, game)| Ok(game))
    }

    fn size(self) -> Size {
        match self.0 {
            Family::Draughts(variant) => square_board(variant.board.size.into()),
            Family::Mnk(size, _) | Family::Domineering(size) => size,
            Family::Gomoku(game) => game.size(),
            Family::Rps(_) => square_board(0),
        }
    }
}

/// The game that a name in lower case gives by its numbers, or why they give none. It is `None` if
/// the name is of no family.
fn numbered(name: &str) -> Option<Result<Family, SizeFault>> {
    let field = || preceded(char::<_, ()>('-'), number);
    Some(match name.split('-').next()? {
        "mnk" => match all_consuming((tag("mnk"), field(), field(), field())).parse(name) {
            Ok((_, (_, 15, 15, 5))) => Ok(GameType::usual(Rule::Freestyle).0),
            Ok((_, (_, rows, columns, k))) => {
                Mnk::new(rows, columns, k).map(|game| Family::Mnk(game.size(), k))
            }
            Err(_) => Err(SizeFault::Syntax("mnk-ROWS-COLUMNS-K, up to mnk-19-19-19")),
        },
        "gomoku" | "renju" | "caro" => {
            let sized = |rule: Rule| {
                let size = (tag(rule.name()), field(), opt(preceded(char('x'), number)));
                let (_, (_, rows, columns)) = all_consuming(size).parse(name).ok()?;
                Some(Gomoku::new(rows, columns.unwrap_or(rows), rule).map(Family::Gomoku))
            };
            const FORM: &str = "gomoku, gomoku-exact, renju, caro or caro-overline, with any -SIZE";
            Rule::ALL.into_iter().find_map(sized).unwrap_or(Err(SizeFault::Syntax(FORM)))
        }
        "domineering" => {
            let size = separated_pair(field(), char('x'), number);
            match all_consuming(preceded(tag("domineering"), size)).parse(name) {
                Ok((_, (rows, columns))) => {
                    Domineering::new(rows, columns).map(|game| Family::Domineering(game.size()))
                }
                Err(_) => {
                    Err(SizeFault::Syntax("domineering-ROWSxCOLUMNS, up to domineering-11x11"))
                }
            }
        }
        "rps" => match all_consuming(preceded(tag("rps"), field())).parse(name) {
            Ok((_, rounds @ 1..=MAX_ROUNDS)) => Ok(Family::Rps(rounds)),
            _ => Err(SizeFault::Rounds(MAX_ROUNDS)),
        },
        _ => return None,
    })
}

impl FromStr for GameType {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let lower = name.to_ascii_lowercase();
        let mut others = NAMED.iter().chain(&CUTECHESS);
        let other = others.find(|(known, _)| *known == lower).map(|&(_, game)| game);
        if let Some(game) = Variant::named(name).map(Self::draughts).or(other) {
            return Ok(game);
        }
        match numbered(&lower) {
            Some(family) => {
                family.map(Self).map_err(|reason| Error::BadSize { name: name.into(), reason })
            }
            None => {
                let nearest = text::nearest(name, named_games().map(|(known, _)| known));
                Err(Error::UnknownGame { name: name.into(), nearest })
            }
        }
    }
}

impl fmt::Display for GameType {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match (NAMED.iter().find(|(_, game)| game == self), self.0) {
            (Some((name, _)), _) => out.pad(name),
            (_, Family::Draughts(variant)) => out.pad(variant.name),
            (_, Family::Mnk(Size { rows, columns }, k)) => write!(out, "mnk-{rows}-{columns}-{k}"),
            (_, Family::Gomoku(game)) => {
                let (name, Size { rows, columns }) = (game.rule().name(), game.size());
                let width = if rows == columns { String::new() } else { format!("x{columns}") };
                write!(out, "{name}-{rows}{width}")
            }
            (_, Family::Domineering(Size { rows, columns })) => {
                write!(out, "domineering-{rows}x{columns}")
            }
            (_, Family::Rps(rounds)) => write!(out, "rps-{rounds}"),
        }
    }
}

impl fmt::Debug for GameType {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl Default for GameType {
    fn default() -> Self {
        Self::draughts(&Variant::INTERNATIONAL)
    }
}
