//! Files of openings: PDN, or lines that hold what follows `position` in the native protocol.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::Opening;
use crate::engine::{Referee, Request, catalog};
use crate::games::draughts::Variant;
use crate::games::draughts::pdn::Reader;
use crate::protocol::native::parse_line;
use crate::text::excerpt;
use crate::tools::arena::plan::Plan;

const LARGEST_FILE: u64 = 256 << 20;

/// Every opening of the file, checked, and spelt as the engines will be sent it.
pub fn read(path: &Path, plan: &Plan) -> Result<Vec<Opening>, String> {
    let mut referee = catalog::referee(&plan.game)?;
    if referee.hidden_move().is_some() {
        return Err(format!("{} has no openings", plan.game));
    }
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes));
    if read.map_err(|error| error.to_string())? as u64 > LARGEST_FILE {
        return Err(format!("it is larger than {} MiB", LARGEST_FILE >> 20));
    }
    // This obeys a byte-order mark, for UTF-16 too.
    let text = encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n");
    let lines = text.split(['\n', '\r']).map(|line| line.trim_matches(is_padding));
    let is_pdn = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pdn"))
        || lines.clone().any(|line| line.starts_with('[') || line.starts_with("1."));
    let openings = match plan.variant().filter(|_| is_pdn) {
        Some(variant) => from_pdn(&bytes, variant, &mut *referee)?,
        None => from_lines(lines, &mut *referee)?,
    };
    if openings.is_empty() { Err("it holds no opening".into()) } else { Ok(openings) }
}

/// Spreadsheets quote a line that has commas, and joined files have byte-order marks inside.
fn is_padding(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '"' | '\u{feff}' | '\x1a')
}

fn from_pdn(
    bytes: &[u8],
    variant: &'static Variant,
    referee: &mut dyn Referee,
) -> Result<Vec<Opening>, String> {
    let mut reader = Reader::new(bytes, Some(variant));
    let mut openings = Vec::new();
    for (number, game) in (1..).zip(&mut reader) {
        let game = game.map_err(|problem| problem.to_string())?;
        let moves = game.main_line().into_iter().map(|(_, text)| text);
        let opening = checked(referee, game.fen(), moves);
        openings.push(opening.map_err(|cause| format!("record {number}: {cause}"))?);
    }
    for problem in reader.take_warnings() {
        eprintln!("warning: in the openings, {}", excerpt(&problem.to_string()));
    }
    Ok(openings)
}

fn from_lines<'a>(
    lines: impl Iterator<Item = &'a str>,
    referee: &mut dyn Referee,
) -> Result<Vec<Opening>, String> {
    // A Domineering FEN may start with `#` too, but then a `/` comes before the first blank.
    let is_comment = |line: &str| {
        line.starts_with('#') && !line.split(' ').next().is_some_and(|word| word.contains('/'))
    };
    let wanted = (1_usize..).zip(lines).filter(|(_, line)| !line.is_empty() && !is_comment(line));
    let mut read = |line: &str| match parse_line(&format!("position fen {line}")).pop() {
        Some(Request::Position { fen, moves }) => {
            checked(referee, fen.as_deref(), moves.split_whitespace())
        }
        _ => {
            Err(format!("{} is not a FEN or startpos, with any moves after `moves`", excerpt(line)))
        }
    };
    let numbered = |(number, line)| read(line).map_err(|cause| format!("line {number}: {cause}"));
    wanted.map(numbered).collect()
}

fn checked<'a>(
    referee: &mut dyn Referee,
    fen: Option<&str>,
    moves: impl Iterator<Item = &'a str>,
) -> Result<Opening, String> {
    let refuse = |error| excerpt(&format!("{error}"));
    referee.set_start(fen).map_err(refuse)?;
    let mut opening = Opening { fen: fen.and(referee.fen()), moves: Vec::new() };
    for text in moves {
        referee.play(text).map_err(refuse)?;
        opening.moves.extend(referee.last_move());
    }
    match referee.ending() {
        Some(_) => Err("the game is already over".into()),
        None => Ok(opening),
    }
}
