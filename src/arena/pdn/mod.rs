//! The `--pdn` file. Games of earlier runs are added only if it lacks them, in whatever order it
//! has the others, and however it has been saved since.

mod text;

use std::collections::HashSet;
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::results::{self, ResultLine};
use crate::files::{FileError, in_file};
use crate::os::files;
use crate::pdn::{GameTree, PDN_FILE, PdnReader};
use crate::position::GameType;
use crate::types::Side;

/// How every game begins.
const FIRST_TAG: &[u8] = b"[Event \"";
/// Room for a game of a hundred thousand moves.
const MAX_GAME_BYTES: u64 = 4 << 20;

pub struct PdnFile {
    path: PathBuf,
    game: GameType,
    /// What it held after a restore. A power cut may have taken some of those from the results.
    earlier: Index,
    /// Kept open, so that the reader of a pipe does not see its end after one game.
    _file: File,
}

/// The games that a file has, each as a hash of what survives being saved by another program.
#[derive(Default)]
struct Index {
    hasher: RandomState,
    games: HashSet<u64>,
}

impl Index {
    fn key(&self, game: &GameTree) -> u64 {
        // Another encoding garbles all other letters.
        let plain = |text: Option<&str>| {
            text.unwrap_or_default().replace(|letter: char| !letter.is_ascii_alphanumeric(), "")
        };
        let tags = [
            game.tag("Date"),
            game.tag("Round"),
            game.player(Side::First),
            game.player(Side::Second),
        ];
        let moves: Vec<_> = game.main_line().map(|(_, mv)| mv).collect();
        self.hasher.hash_one((tags.map(plain), moves))
    }

    fn has(&self, game: &GameTree) -> bool {
        !self.games.is_empty() && self.games.contains(&self.key(game))
    }

    /// Tells whether the game is new.
    fn insert(&mut self, game: &GameTree) -> bool {
        self.games.insert(self.key(game))
    }

    fn add_all(&mut self, text: impl Read, rules: GameType) {
        for game in PdnReader::new(text).only(rules).flatten() {
            self.insert(&game);
        }
    }
}

impl PdnFile {
    pub fn open(path: &Path, game: GameType) -> Result<Self> {
        if !game.is_draughts() {
            bail!("--pdn is for draughts");
        }
        files::check_output(path, PDN_FILE)?;
        let _file = files::append_text(path, "", b"")?;
        Ok(Self { path: path.to_owned(), game, earlier: Index::default(), _file })
    }

    pub fn append(&mut self, entry: &ResultLine) -> Result<()> {
        let game = text::tree(entry, self.game)?;
        if self.earlier.has(&game) {
            Ok(())
        } else {
            self.write("\n\n", game.to_string().as_bytes())
        }
    }

    /// Adds the games of these result files that it lacks.
    pub fn restore(&mut self, sources: &[&Path]) -> Result<()> {
        let (mut index, mut torn) = self.read()?;
        let each_game = |visit: &mut dyn FnMut(GameTree) -> Result<()>| {
            let mut of_entry = |entry: ResultLine| visit(text::tree(&entry, self.game)?);
            sources.iter().try_for_each(|file| results::read(file, false, &mut of_entry))
        };
        // The rest of a game that was cut short must follow it directly.
        if !torn.is_empty() {
            each_game(&mut |game| {
                if !torn.is_empty()
                    && !index.has(&game)
                    && let Some(rest) = game.to_string().as_bytes().strip_prefix(&torn[..])
                {
                    self.write("", rest)?;
                    index.insert(&game);
                    torn.clear();
                }
                Ok(())
            })?;
            index.add_all(&torn[..], self.game);
        }
        each_game(&mut |game| match index.insert(&game) {
            true => self.write("\n\n", game.to_string().as_bytes()),
            false => Ok(()),
        })?;
        self.earlier = index;
        Ok(())
    }

    fn write(&self, gap: &str, text: &[u8]) -> Result<()> {
        Ok(files::append_text(&self.path, gap, text).map(drop)?)
    }

    /// The whole games, and the text of a last one that may have been cut short.
    fn read(&self) -> Result<(Index, Vec<u8>), FileError> {
        let mut index = Index::default();
        if !self.path.is_file() {
            return Ok((index, Vec::new()));
        }
        in_file(&self.path, || {
            let mut file = File::open(&self.path)?;
            let length = file.metadata()?.len();
            file.seek(SeekFrom::Start(length.saturating_sub(MAX_GAME_BYTES)))?;
            let mut tail = Vec::new();
            file.by_ref().take(length.min(MAX_GAME_BYTES)).read_to_end(&mut tail)?;
            let torn = tail.split_off(torn_game_start(&tail));
            file.rewind()?;
            index.add_all(file.take(length - torn.len() as u64), self.game);
            Ok((index, torn))
        })
    }
}

fn torn_game_start(text: &[u8]) -> usize {
    let mut line_starts = memchr::memrchr_iter(b'\n', text).map(|at| at + 1).chain([0]);
    let begins_game = |&at: &usize| {
        at < text.len() && (text[at..].starts_with(FIRST_TAG) || FIRST_TAG.starts_with(&text[at..]))
    };
    let is_whole = text.trim_ascii_end().ends_with(b"*");
    line_starts.find(begins_game).filter(|_| !is_whole).unwrap_or(text.len())
}
