//! The commands that a manager sends.

use std::fmt;

use nom::branch::alt;
use nom::character::complete::{char, space0, u16};
use nom::combinator::all_consuming;
use nom::sequence::{delimited, preceded, separated_pair};
use nom::{IResult, Parser};

use crate::games::gomoku::MAX_CELLS;
use crate::games::grid::Size;
use crate::protocol::transport::{InputLine, TOO_LONG};
use crate::text::excerpt;
use crate::types::Square;

/// A cell as `x,y`, from 0, from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    pub x: u16,
    pub y: u16,
}

/// Whose a stone is. Gomocup names no colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Brain,
    Opponent,
    /// In a continuous game, a stone of a line that has already won.
    Nobody,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Start {
        columns: u16,
        rows: u16,
    },
    Restart,
    Begin,
    Turn(Point),
    /// The manager makes this move for the brain.
    Play(Point),
    TakeBack(Point),
    Board(Vec<(Point, Owner)>),
    Swap2(Vec<Point>),
    Info {
        key: String,
        value: String,
    },
    About,
    Stop,
    End,
    Unknown(String),
    /// A known command that cannot be read, with the cause.
    Malformed(String),
}

fn comma(input: &str) -> IResult<&str, char, ()> {
    delimited(space0, char(','), space0).parse(input)
}

fn point(input: &str) -> IResult<&str, Point, ()> {
    separated_pair(u16, comma, u16).map(|(x, y)| Point { x, y }).parse(input)
}

fn stone(input: &str) -> IResult<&str, (Point, Owner), ()> {
    let owner = alt((
        char('1').map(|_| Owner::Brain),
        char('2').map(|_| Owner::Opponent),
        char('3').map(|_| Owner::Nobody),
    ));
    (point, preceded(comma, owner)).parse(input)
}

/// Reads the whole of `text`, or says that it is not of this `form`.
fn whole<'a, T>(
    text: &'a str,
    parser: impl Parser<&'a str, Output = T, Error = ()>,
    form: &str,
) -> Result<T, String> {
    let read = all_consuming(parser).parse(text);
    read.map(|(_, value)| value).map_err(|_| format!("\"{}\" is not {form}", excerpt(text)))
}

impl Point {
    pub fn parse(text: &str) -> Result<Self, String> {
        whole(text, point, "a point such as 7,7")
    }

    pub fn of(square: Square, size: Size) -> Self {
        Self { x: square.file.into(), y: (size.rows - 1) as u16 - u16::from(square.rank) }
    }

    pub fn square(self, size: Size) -> Result<Square, String> {
        let (column, from_top) = (usize::from(self.x), usize::from(self.y));
        if column >= size.columns || from_top >= size.rows {
            return Err(format!(
                "{self} is off the board, which ends at {},{}",
                size.columns - 1,
                size.rows - 1
            ));
        }
        Ok(size.square(size.cell(size.rows - 1 - from_top, column)))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{},{}", self.x, self.y)
    }
}

/// Gathers lines into commands, two of which run on until `DONE`.
#[derive(Default)]
pub struct CommandReader {
    unfinished: Option<Command>,
}

impl CommandReader {
    pub fn read(&mut self, line: &InputLine) -> Option<Command> {
        let InputLine::Text(text) = *line else { return self.refuse(TOO_LONG.into()) };
        let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let (name, rest) = (word.to_ascii_uppercase(), rest.trim());
        let read = match (name.as_str(), &mut self.unfinished) {
            ("", _) => return None,
            ("END", _) => return Some(Command::End),
            ("DONE", Some(_)) => return self.unfinished.take(),
            (_, Some(command)) => {
                return add_line(command, text).err().and_then(|it| self.refuse(it));
            }
            ("BOARD", _) => return self.unfinished.replace(Command::Board(Vec::new())),
            ("SWAP2BOARD", _) => return self.unfinished.replace(Command::Swap2(Vec::new())),
            ("START", _) => {
                whole(rest, u16, "a size").map(|side| Command::Start { columns: side, rows: side })
            }
            ("RECTSTART", _) => whole(rest, point, "a size such as 20,15")
                .map(|it| Command::Start { columns: it.x, rows: it.y }),
            ("RESTART", _) => Ok(Command::Restart),
            ("BEGIN", _) => Ok(Command::Begin),
            ("TURN", _) => Point::parse(rest).map(Command::Turn),
            ("PLAY", _) => Point::parse(rest).map(Command::Play),
            ("TAKEBACK", _) => Point::parse(rest).map(Command::TakeBack),
            ("INFO", _) => {
                let (key, value) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
                Ok(Command::Info { key: key.to_ascii_lowercase(), value: value.trim().into() })
            }
            ("ABOUT", _) => Ok(Command::About),
            ("YXSTOP" | "STOP", _) => Ok(Command::Stop),
            _ => Ok(Command::Unknown(excerpt(word))),
        };
        Some(read.unwrap_or_else(|cause| Command::Malformed(format!("{name}: {cause}"))))
    }

    /// Within a command of several lines, the one answer waits for `DONE`.
    fn refuse(&mut self, cause: String) -> Option<Command> {
        match &mut self.unfinished {
            None => return Some(Command::Malformed(cause)),
            Some(Command::Malformed(_)) => {}
            Some(command) => *command = Command::Malformed(cause),
        }
        None
    }
}

fn add_line(command: &mut Command, text: &str) -> Result<(), String> {
    match command {
        Command::Board(stones) if stones.len() < MAX_CELLS => {
            stones.push(whole(text, stone, "a stone such as 7,7,1")?);
        }
        Command::Swap2(points) if points.len() < MAX_CELLS => points.push(Point::parse(text)?),
        _ => return Err(format!("no board has more than {MAX_CELLS} stones")),
    }
    Ok(())
}
