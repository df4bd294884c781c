//! Files of openings: PDN, lines that each hold a position or moves, or both in any order.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};

use super::line;
use crate::arena::list_file;
use crate::error::remark;
use crate::files::Encoding;
use crate::pdn::{PdnError, PdnReader};
use crate::position::{GameType, Position};
use crate::text::printable_path;

/// Stands for the game's built-in ballots, unless a file has this name.
const BALLOTS: &str = "ballots";

/// Every opening of the file, checked.
pub fn read(path: &Path, game: GameType, encoding: Option<Encoding>) -> Result<Vec<Position>> {
    if path.as_os_str() == BALLOTS && !path.is_file() {
        let ballots = game.ballots();
        ensure!(!ballots.is_empty(), "{game} has none built in: give --game english, or a file");
        return Ok(ballots);
    }
    let mut warn = |warning: &str| remark(format!("warning: {}: {warning}", printable_path(path)));
    parse(File::open(path)?, game, encoding, &mut warn)
}

/// Every opening of any input. Each line is used, or else named in the error or a warning.
pub fn parse(
    input: impl Read,
    game: GameType,
    encoding: Option<Encoding>,
    warn: &mut dyn FnMut(&str),
) -> Result<Vec<Position>> {
    if game.is_simultaneous() {
        bail!("{game} has no openings");
    }
    let text = list_file::read_text(input, encoding, warn)?;
    let has_pdn = text.lines().any(|text| PdnBlock::starts_with(line::trimmed(text)));
    let mut list = OpeningList { game, has_pdn, openings: Vec::new(), block: None, warn };
    (1..).zip(text.lines()).try_for_each(|(number, text)| list.take(number, text))?;
    list.close_block()?;
    if list.openings.is_empty() { Err(anyhow!("it holds no opening")) } else { Ok(list.openings) }
}

struct OpeningList<'a> {
    game: GameType,
    /// In a file with PDN, a line that is no opening is a title, and not an error.
    has_pdn: bool,
    openings: Vec<Position>,
    block: Option<PdnBlock>,
    warn: &'a mut dyn FnMut(&str),
}

/// Lines of PDN that follow one another.
#[derive(Default)]
struct PdnBlock {
    first_line: usize,
    text: String,
    is_in_comment: bool,
    /// The last game has tags or has just been given a number, and no result yet.
    awaits_moves: bool,
}

impl PdnBlock {
    fn starts_with(line: &str) -> bool {
        line.starts_with(['[', '/']) && !line.starts_with("//")
            || line.starts_with("1.")
            || line.contains(" 1.")
    }

    fn push(&mut self, line: &str) {
        const RESULTS: [&str; 9] =
            ["*", "1-0", "0-1", "2-0", "0-2", "1-1", "0-0", "1/2-1/2", "½-½"];
        if let Some(brace) = line.rfind(['{', '}']) {
            self.is_in_comment = line[brace..].starts_with('{');
        }
        let last_word = line.split_whitespace().next_back().unwrap_or_default();
        if RESULTS.contains(&last_word) {
            self.awaits_moves = false;
        } else if line.trim_start().starts_with(['[', '/']) || last_word.ends_with(['.', '(']) {
            self.awaits_moves = true;
        }
        self.text.extend([line, "\n"]);
    }
}

impl OpeningList<'_> {
    fn take(&mut self, number: usize, text: &str) -> Result<()> {
        let at = |cause: String| anyhow!("line {number}: {cause}");
        let (is_in_comment, awaits_moves) = self
            .block
            .as_ref()
            .map_or((false, false), |block| (block.is_in_comment, block.awaits_moves));
        let content = line::without_notes(text, self.game);
        if !is_in_comment && line::has_second_cell(text, self.game) {
            (self.warn)(&format!("line {number}: what follows the `;` is taken for a comment"));
        }
        let pdn = if is_in_comment {
            text
        } else if content.is_empty() && !(self.has_pdn && text.contains('{')) {
            ""
        } else if let Some(opening) = line::position(content, self.game) {
            return self.add(number, opening.map_err(at)?);
        } else {
            // The moves that a wrapped game goes on with are not legal at the start.
            match line::bare_moves(content, self.game) {
                Ok(opening) if !awaits_moves && !content.is_empty() => {
                    return self.add(number, opening);
                }
                Err(cause) if !self.has_pdn => return Err(at(cause)),
                _ if content.starts_with("1.") && !text.contains(['{', '%', ';']) => content,
                _ => text,
            }
        };
        self.block
            .get_or_insert_with(|| PdnBlock { first_line: number, ..PdnBlock::default() })
            .push(pdn);
        Ok(())
    }

    fn add(&mut self, number: usize, opening: Position) -> Result<()> {
        self.close_block()?;
        if opening.ending().is_some() {
            bail!("line {number}: the game is already over");
        }
        list_file::push(&mut self.openings, opening)
    }

    fn close_block(&mut self) -> Result<()> {
        let Some(PdnBlock { first_line, text, .. }) = self.block.take() else { return Ok(()) };
        let in_file =
            |remark: PdnError| format!("line {}: {}", first_line + remark.line - 1, remark.cause);
        let mut reader = PdnReader::of_text(&text).only(self.game).naming_stray_text();
        loop {
            let record = reader.next();
            reader.take_warnings().into_iter().for_each(|remark| (self.warn)(&in_file(remark)));
            let Some(record) = record else { return Ok(()) };
            let record = record.map_err(|error| anyhow!(in_file(error)))?;
            let opening = record.position(record.last_node());
            if opening.ending().is_some() {
                let number = self.openings.len() + 1;
                bail!("record {number}: the game is already over");
            }
            list_file::push(&mut self.openings, opening)?;
        }
    }
}
