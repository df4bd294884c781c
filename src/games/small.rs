//! The games on a grid, by name.

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, usize as number};
use nom::combinator::all_consuming;
use nom::sequence::{preceded, separated_pair};
use nom::{IResult, Parser};

use super::domineering::Domineering;
use super::mnk::Mnk;

#[derive(Clone, Debug)]
pub enum SmallGame {
    Mnk(Mnk),
    Domineering(Domineering),
}

fn mnk_numbers(name: &str) -> IResult<&str, (usize, usize, usize)> {
    let field = || preceded(char('-'), number);
    let numbered = preceded(tag("mnk"), (field(), field(), field()));
    let gomoku = alt((tag("gomokufreestyle"), tag("gomoku"))).map(|_| (15, 15, 5));
    all_consuming(alt((numbered, gomoku, tag("tictactoe").map(|_| (3, 3, 3))))).parse(name)
}

fn domineering_numbers(name: &str) -> IResult<&str, (usize, usize)> {
    let numbered = preceded(tag("domineering-"), separated_pair(number, char('x'), number));
    all_consuming(alt((numbered, tag("domineering").map(|_| (8, 8))))).parse(name)
}

impl SmallGame {
    /// `None` for a name of some other family, and an error if there is no such board.
    pub fn named(name: &str) -> Option<Result<Self, String>> {
        let lower = name.to_ascii_lowercase();
        let game = if let Ok((_, (rows, columns, k))) = mnk_numbers(&lower) {
            Mnk::new(rows, columns, k).map(Self::Mnk)
        } else if let Ok((_, (rows, columns))) = domineering_numbers(&lower) {
            Domineering::new(rows, columns).map(Self::Domineering)
        } else {
            let shape = match lower.split('-').next()? {
                "mnk" => "mnk-ROWS-COLUMNS-K, up to mnk-19-19-19",
                "domineering" => "domineering-ROWSxCOLUMNS, up to domineering-11x11",
                _ => return None,
            };
            return Some(Err(format!("unknown game {name}: write {shape}")));
        };
        Some(game.map_err(|error| format!("cannot play {name}: {error}")))
    }

    /// One name for each game, whichever it was asked for by.
    pub fn name(&self) -> String {
        match self {
            Self::Mnk(game) => match (game.size().rows, game.size().columns, game.k()) {
                (3, 3, 3) => "tictactoe".to_owned(),
                (15, 15, 5) => "gomoku".to_owned(),
                (rows, columns, k) => format!("mnk-{rows}-{columns}-{k}"),
            },
            Self::Domineering(game) => match (game.size().rows, game.size().columns) {
                (8, 8) => "domineering".to_owned(),
                (rows, columns) => format!("domineering-{rows}x{columns}"),
            },
        }
    }
}
