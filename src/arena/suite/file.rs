//! Files of test positions: PDN set-ups with their solutions, or a FEN a line with EPD's operations.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use nom::branch::alt;
use nom::bytes::complete::{take_till, take_till1};
use nom::character::complete::{char, multispace0};
use nom::combinator::all_consuming;
use nom::multi::{many0, separated_list0};
use nom::sequence::{delimited, terminated};
use nom::{IResult, Parser};

use crate::arena::{list_file, remark};
use crate::files::Encoding;
use crate::pdn::PdnReader;
use crate::position::{GameType, Move, Position};
use crate::text::{excerpt, printable_path};

/// The operations that can end a FEN.
const FIRST_OPERATIONS: [&str; 3] = ["bm", "am", "id"];

pub struct Problem {
    /// Its `id` or its `Event`, or else its place in the file.
    pub name: String,
    pub position: Position,
    /// The solutions. If there are none, any move that is not to be avoided will do.
    pub best: Vec<Move>,
    pub avoid: Vec<Move>,
}

impl Problem {
    pub fn accepts(&self, mv: Move) -> bool {
        (self.best.is_empty() || self.best.contains(&mv)) && !self.avoid.contains(&mv)
    }
}

/// Every problem of the file, checked. They are all of one game, and there is at least one.
pub fn read(
    path: &Path,
    game: Option<GameType>,
    encoding: Option<Encoding>,
) -> Result<Vec<Problem>> {
    let mut warn = |text: &str| remark(format!("warning: {}: {text}", printable_path(path)));
    let text = list_file::read_text(File::open(path)?, encoding, &mut warn)?;
    let lines = text.lines().map(|line| line.trim_matches(is_padding));
    let is_pdn = lines.clone().any(|line| line.starts_with('[') || line.starts_with("/FEN"));
    let problems = match is_pdn {
        true => from_pdn(&text, game, &warn)?,
        false => from_lines(lines, game.unwrap_or_default())?,
    };
    if problems.is_empty() {
        Err(anyhow!("it holds no position with a solution"))
    } else {
        Ok(problems)
    }
}

/// Joined files have byte-order marks inside.
fn is_padding(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{feff}' | '\x1a')
}

/// The solution is the first move of the main line.
fn from_pdn(text: &str, game: Option<GameType>, warn: &dyn Fn(&str)) -> Result<Vec<Problem>> {
    let mut reader =
        game.into_iter().fold(PdnReader::of_text(text).naming_stray_text(), PdnReader::only);
    let mut problems: Vec<Problem> = Vec::new();
    for (number, record) in (1..).zip(&mut reader) {
        let record = record?;
        let position = record.position(record.root());
        let solution = record.main_line().next().filter(|_| position.start_fen().is_some());
        let Some((_, mv)) = solution else {
            warn(&format!("record {number} is left out: it is no set-up with a solution"));
            continue;
        };
        let (this, first) =
            (record.game_type(), problems.first().map(|first| first.position.game_type()));
        if let Some(first) = first.filter(|&first| first != this) {
            bail!("record {number} reads as {this}, the first as {first}: give --game");
        }
        let event = record.tag("Event").map(str::trim).filter(|event| !["", "?"].contains(event));
        let name = event.map_or_else(|| format!("record {number}"), excerpt);
        let problem = Problem { name, position, best: vec![mv], avoid: Vec::new() };
        list_file::push(&mut problems, problem)?;
    }
    reader.take_warnings().iter().for_each(|warning| warn(&excerpt(&warning.to_string())));
    Ok(problems)
}

fn from_lines<'a>(lines: impl Iterator<Item = &'a str>, game: GameType) -> Result<Vec<Problem>> {
    // A Domineering FEN may start with `#` too, but then a `/` comes before the first blank.
    let is_comment = |line: &str| {
        line.starts_with(['#', '%'])
            && !line.split(' ').next().is_some_and(|word| word.contains('/'))
    };
    let wanted = (1_usize..).zip(lines).filter(|(_, line)| !line.is_empty() && !is_comment(line));
    let mut problems = Vec::new();
    for (number, line) in wanted {
        let problem = from_line(line, game, format!("line {number}"))
            .map_err(|cause| anyhow!("line {number}: {}", excerpt(&cause.to_string())))?;
        list_file::push(&mut problems, problem)?;
    }
    Ok(problems)
}

/// A FEN may have blanks in it, so it ends only where an operation begins.
fn split_fen(line: &str) -> Option<(&str, &str)> {
    let starts = line.match_indices([' ', '\t', '\u{a0}', ';']).map(|(at, gap)| at + gap.len());
    let is_operation = |&at: &usize| {
        let mut words = line[at..].split(|letter: char| letter.is_whitespace() || letter == ';');
        let word = words.next().unwrap_or_default();
        FIRST_OPERATIONS.iter().any(|known| known.eq_ignore_ascii_case(word))
    };
    let (fen, operations) = line.split_at(starts.into_iter().find(is_operation)?);
    Some((fen.trim_end_matches(|letter: char| letter.is_whitespace() || letter == ';'), operations))
}

/// Lists of words with semicolons between them. A word in quotes may hold anything.
fn operations(input: &str) -> IResult<&str, Vec<Vec<&str>>> {
    let is_gap = |letter: char| letter.is_whitespace() || letter == ',';
    let gap = || take_till(move |letter| !is_gap(letter));
    let quoted = delimited(char('"'), take_till(|letter| letter == '"'), char('"'));
    let word =
        alt((quoted, take_till1(move |letter| is_gap(letter) || matches!(letter, ';' | '"'))));
    let operation = delimited(gap(), many0(terminated(word, gap())), multispace0);
    all_consuming(separated_list0(char(';'), operation)).parse(input)
}

/// Takes off the quotes that a spreadsheet puts around a line, or around each part between semicolons.
fn without_cell_quotes(line: &str) -> String {
    let unquote = |cell: &str| match cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"'))
    {
        Some(quoted) => quoted.replace("\"\"", "\""),
        None => cell.to_owned(),
    };
    let cells: Vec<_> = line.split(';').collect();
    let is_one_cell = line.starts_with('"') && cells[0].matches('"').count() % 2 == 1;
    if is_one_cell {
        unquote(line)
    } else {
        Vec::from_iter(cells.into_iter().map(unquote)).join(";")
    }
}

fn from_line(line: &str, game: GameType, name: String) -> Result<Problem> {
    let line = &without_cell_quotes(line);
    let (fen, rest) = split_fen(line).context("give a FEN, then `bm MOVE...;` or `am MOVE...;`")?;
    let (_, operations) = operations(rest).map_err(|_| anyhow!("a quote is not closed"))?;
    let position = Position::starting_at(game, Some(fen).filter(|&fen| fen != "startpos"))?;
    let mut problem = Problem { name, position, best: Vec::new(), avoid: Vec::new() };
    for (word, operands) in operations.iter().filter_map(|words| words.split_first()) {
        let list = match word.to_ascii_lowercase().as_str() {
            "bm" => &mut problem.best,
            "am" => &mut problem.avoid,
            "id" => {
                problem.name = excerpt(&operands.join(" "));
                continue;
            }
            // A semicolon between two solutions would otherwise drop the second.
            _ if problem.position.parse_move(word).is_ok() => {
                bail!("{word} needs bm or am before it");
            }
            _ => continue,
        };
        for text in operands {
            list.push(problem.position.parse_move(text.trim_end_matches(['!', '?']))?);
        }
    }
    if problem.best.is_empty() && problem.avoid.is_empty() {
        bail!("it has no move after bm or am");
    }
    Ok(problem)
}
