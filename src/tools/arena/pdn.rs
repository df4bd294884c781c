//! The `--pdn` file. A game's text follows from its entry alone, so a resumed match can tell which
//! games the file has, and add the rest.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::ending::Termination;
use super::results::{GameLog, ResultLine};
use crate::error::Failure;
use crate::files::{self, FileFault};
use crate::game::{Evaluation, Score, Side};
use crate::pdn::{GameTree, date};
use crate::rules::{GameResult, GameType, Position};

pub struct PdnFile {
    path: PathBuf,
    /// What the file held, and how far games have been found in it. Read only if it is needed.
    old: Option<(Vec<u8>, usize)>,
    /// Kept open, so that the reader of a pipe does not see its end after one game.
    _file: File,
}

impl PdnFile {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        Ok(Self { path: path.to_owned(), old: None, _file: files::append_text(path, "", b"")? })
    }

    pub fn append(&mut self, entry: &ResultLine) -> Result<(), Failure> {
        self.old = None;
        Ok(files::append_text(&self.path, "\n\n", text(entry)?.as_bytes()).map(drop)?)
    }

    /// Adds a game of an earlier run, or as much of it as the file lacks. Games must come in the
    /// order in which they were played.
    pub fn restore(&mut self, entry: &ResultLine) -> Result<(), Failure> {
        let text = text(entry)?.into_bytes();
        if self.old.is_none() && self.path.is_file() {
            self.old = Some((
                fs::read(&self.path).map_err(|error| FileFault::Io(error).at(&self.path))?,
                0,
            ));
        }
        let (old, searched) = self.old.get_or_insert_default();
        let unsearched = &old[*searched..];
        if let Some(start) = memchr::memmem::find(unsearched, &text) {
            *searched += start + text.len();
            return Ok(());
        }
        let written = (1..text.len()).rfind(|&length| unsearched.ends_with(&text[..length]));
        *searched = old.len();
        // The rest of a game that was cut short must follow it directly.
        let gap = if written.is_some() { "" } else { "\n\n" };
        Ok(files::append_text(&self.path, gap, &text[written.unwrap_or(0)..]).map(drop)?)
    }
}

fn text(
    ResultLine { game: number, p1, p2, played, settings, .. }: &ResultLine,
) -> Result<String, Failure> {
    let rules = settings.game.parse().ok().filter(|game: &GameType| game.is_draughts());
    let mut position =
        Position::starting_at(rules.ok_or("--pdn is for draughts")?, played.fen.as_deref())?;
    for text in played.opening.split_whitespace().chain(played.moves.split_whitespace()) {
        position.play_text(text)?;
    }
    let mut game = GameTree::new(&position);
    game.set_tag("Event", "damier match");
    game.set_tag("Date", &date(played.started));
    game.set_tag("Round", &number.to_string());
    game.set_player(Side::First, p1);
    game.set_player(Side::Second, p2);
    game.set_result(Some(GameResult::of(played.result)));
    if played.reason != Termination::Rules {
        let separator = if played.detail.is_empty() { "" } else { ": " };
        game.set_tag("Termination", &[played.reason.words(), separator, &played.detail].concat());
    }
    let book = played.opening.split_whitespace().map(|_| "book".into());
    game.comment_main_line(book.chain(comments(played)));
    Ok(game.to_string())
}

/// `+0.31/12 0.520s`, as cutechess has it: the mover's score in men, the depth and the time.
fn comments(played: &GameLog) -> impl Iterator<Item = String> {
    let moves = played.scores.iter().zip(&played.depths).zip(&played.times_us);
    moves.map(|((score, depth), &time)| {
        let score = score.map(score_text).unwrap_or_default();
        let depth = depth.map(|depth| format!("/{depth}")).unwrap_or_default();
        format!("{score}{depth} {:.3}s", time as f64 / 1e6).trim_start().to_owned()
    })
}

fn score_text(score: Score) -> String {
    match Evaluation::of(score) {
        Evaluation::WinIn(plies) => format!("+M{plies}"),
        Evaluation::LossIn(plies) => format!("-M{plies}"),
        _ => Evaluation::Score(score).to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writes_scores() {
        assert_eq!(
            [31, -5, crate::game::score::WIN - 7].map(score_text),
            ["+0.31", "-0.05", "+M7"]
        );
    }
}
