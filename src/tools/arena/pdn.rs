//! The `--pdn` file. A game's text follows from its entry alone, so a resumed match can tell which
//! games the file has, and add the rest.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use super::ending::Reason;
use super::results::{Entry, Played, in_file};
use crate::engine::catalog;
use crate::game::{Score, Side, score};
use crate::games::draughts::Variant;
use crate::games::draughts::pdn::PdnGame;

pub struct PdnFile {
    file: File,
    path: PathBuf,
    /// What the file held, and how far games have been found in it. Read only if it is needed.
    old: Option<(Vec<u8>, usize)>,
}

impl PdnFile {
    pub fn open(path: &Path) -> Result<Self, String> {
        let file = File::options().append(true).create(true).open(path).map_err(in_file(path))?;
        Ok(Self { file, path: path.to_owned(), old: None })
    }

    pub fn append(&mut self, entry: &Entry) -> Result<(), String> {
        self.old = None;
        self.file.write_all(text(entry)?.as_bytes()).map_err(in_file(&self.path))
    }

    /// Adds a game of an earlier run, or as much of it as the file lacks. Games must come in the
    /// order in which they were played.
    pub fn restore(&mut self, entry: &Entry) -> Result<(), String> {
        let text = text(entry)?.into_bytes();
        if self.old.is_none() && self.path.is_file() {
            self.old = Some((fs::read(&self.path).map_err(in_file(&self.path))?, 0));
        }
        let (old, searched) = self.old.get_or_insert_default();
        let unsearched = &old[*searched..];
        if let Some(start) = memchr::memmem::find(unsearched, &text) {
            *searched += start + text.len();
            return Ok(());
        }
        let written = (1..text.len()).rfind(|&length| unsearched.ends_with(&text[..length]));
        *searched = old.len();
        self.file.write_all(&text[written.unwrap_or(0)..]).map_err(in_file(&self.path))
    }
}

fn text(Entry { game: number, p1, p2, played, settings, .. }: &Entry) -> Result<String, String> {
    let name = &settings.game;
    Variant::named(name).ok_or("--pdn is for draughts")?;
    let mut referee = catalog::referee(name)?;
    referee.set_start(played.fen.as_deref()).map_err(|error| error.to_string())?;
    let mut game = PdnGame::new(name, played.fen.as_deref().map(|fen| (fen, referee.side())));
    game.set_tag("Event", "damier match");
    game.set_tag("Date", &date(played.started));
    game.set_tag("Round", &number.to_string());
    game.set_player(Side::First, p1);
    game.set_player(Side::Second, p2);
    game.set_result(Some(played.result.outcome()));
    if played.reason != Reason::Rules {
        let separator = if played.detail.is_empty() { "" } else { ": " };
        game.set_tag("Termination", &[played.reason.words(), separator, &played.detail].concat());
    }
    for text in played.opening.split_whitespace() {
        game.push_move(text);
        game.push_comment("book");
    }
    for (text, comment) in played.moves.split_whitespace().zip(comments(played)) {
        game.push_move(text);
        game.push_comment(&comment);
    }
    Ok(game.to_string())
}

/// `+0.31/12 0.520s`, as cutechess has it: the mover's score in men, the depth and the time.
fn comments(played: &Played) -> impl Iterator<Item = String> {
    let moves = played.scores.iter().zip(&played.depths).zip(&played.times_us);
    moves.map(|((score, depth), &time)| {
        let score = score.map(score_text).unwrap_or_default();
        let depth = depth.map(|depth| format!("/{depth}")).unwrap_or_default();
        format!("{score}{depth} {:.3}s", time as f64 / 1e6).trim_start().to_owned()
    })
}

fn score_text(score: Score) -> String {
    match score::plies_to_end(score.clamp(-score::WIN, score::WIN)) {
        Some(plies) => format!("{}M{}", if score > 0 { '+' } else { '-' }, plies.abs()),
        None => format!("{:+.2}", f64::from(score) / 100.0),
    }
}

/// The day in UTC, as `2026.12.25`.
pub fn date(seconds_since_1970: u64) -> String {
    const YEAR_10000: u64 = 253_402_300_800;
    if seconds_since_1970 >= YEAR_10000 {
        return "????.??.??".into();
    }
    let time = UNIX_EPOCH + Duration::from_secs(seconds_since_1970);
    humantime::format_rfc3339(time).to_string()[..10].replace('-', ".")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writes_dates_and_scores() {
        assert_eq!(
            [0, 951_782_400, 1_798_761_599].map(date),
            ["1970.01.01", "2000.02.29", "2026.12.31"]
        );
        assert_eq!([31, -5, score::WIN - 7].map(score_text), ["+0.31", "-0.05", "+M7"]);
    }
}
