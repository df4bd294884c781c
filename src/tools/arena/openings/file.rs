//! Files of openings: PDN, or lines that hold what follows `position` in the native protocol.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::engine::Request;
use crate::error::Failure;
use crate::pdn::PdnReader;
use crate::protocol::native::parse_line;
use crate::rules::{GameType, Position};
use crate::text::excerpt;

const LARGEST_FILE: u64 = 256 << 20;

/// Every opening of the file, checked.
pub fn read(path: &Path, game: GameType) -> Result<Vec<Position>, Failure> {
    if game.is_simultaneous() {
        return Err(format!("{game} has no openings").into());
    }
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes));
    if read? as u64 > LARGEST_FILE {
        return Err(format!("it is larger than {} MiB", LARGEST_FILE >> 20).into());
    }
    // This obeys a byte-order mark, for UTF-16 too.
    let text = encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n");
    let lines = text.split(['\n', '\r']).map(|line| line.trim_matches(is_padding));
    let is_pdn = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pdn"))
        || lines.clone().any(|line| line.starts_with('[') || line.starts_with("1."));
    let openings = if is_pdn && game.is_draughts() {
        from_pdn(&bytes, game)?
    } else {
        from_lines(lines, game)?
    };
    if openings.is_empty() { Err("it holds no opening".into()) } else { Ok(openings) }
}

/// Spreadsheets quote a line that has commas, and joined files have byte-order marks inside.
fn is_padding(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '"' | '\u{feff}' | '\x1a')
}

fn from_pdn(bytes: &[u8], game: GameType) -> Result<Vec<Position>, Failure> {
    let mut reader = PdnReader::new(bytes).only(game);
    let mut openings = Vec::new();
    for (number, record) in (1..).zip(&mut reader) {
        let opening = unfinished(record?.final_position());
        openings.push(opening.map_err(|cause| format!("record {number}: {cause}"))?);
    }
    for problem in reader.take_warnings() {
        eprintln!("warning: in the openings, {}", excerpt(&problem.to_string()));
    }
    Ok(openings)
}

fn from_lines<'a>(
    lines: impl Iterator<Item = &'a str>,
    game: GameType,
) -> Result<Vec<Position>, Failure> {
    // A Domineering FEN may start with `#` too, but then a `/` comes before the first blank.
    let is_comment = |line: &str| {
        line.starts_with('#') && !line.split(' ').next().is_some_and(|word| word.contains('/'))
    };
    let wanted = (1_usize..).zip(lines).filter(|(_, line)| !line.is_empty() && !is_comment(line));
    let read =
        |(number, line)| from_line(line, game).map_err(|cause| format!("line {number}: {cause}"));
    Ok(wanted.map(read).collect::<Result<_, _>>()?)
}

fn from_line(line: &str, game: GameType) -> Result<Position, Failure> {
    let Some(Request::Position { fen, moves }) = parse_line(&format!("position fen {line}")).pop()
    else {
        let line = excerpt(line);
        return Err(format!("{line} is not a FEN or startpos, with any moves after `moves`").into());
    };
    let refuse = |error: crate::Error| excerpt(&error.to_string());
    let mut opening = Position::starting_at(game, fen.as_deref()).map_err(refuse)?;
    for text in moves.split_whitespace() {
        opening.play_text(text).map_err(refuse)?;
    }
    unfinished(opening)
}

fn unfinished(opening: Position) -> Result<Position, Failure> {
    if opening.ending().is_some() { Err("the game is already over".into()) } else { Ok(opening) }
}
