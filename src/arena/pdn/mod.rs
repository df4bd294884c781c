//! The `--pdn` file. Games of earlier runs are added only if it lacks them, in whatever order it
//! has the others, and however it has been saved since.

mod text;

use std::collections::HashSet;
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use anyhow::{Result, ensure};

use super::results::{self, MatchIdentity, ResultLine};
use crate::files::{Encoding, FileError, in_file};
use crate::os::files::PdnAppender;
use crate::pdn::{GameTree, PdnReader};
use crate::position::GameType;
use crate::types::Side;

/// How every game begins.
const FIRST_TAG: &[u8] = b"[Event \"";
/// Room for a game of a hundred thousand moves.
const MAX_GAME_BYTES: u64 = 4 << 20;

pub struct PdnFile {
    file: PdnAppender,
    game: GameType,
    /// The file's games after a restore. A power cut may have taken some of them from the results.
    earlier: Index,
}

/// The games that a file has, each as a hash of what survives being saved by another program.
#[derive(Default)]
struct Index {
    hasher: RandomState,
    games: HashSet<u64>,
}

impl Index {
    fn key(&self, game: &GameTree) -> u64 {
        // Only ASCII is compared, because a save in another encoding may garble the other letters.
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
    /// Refuses a file whose encoding cannot hold the names of the engines and the event.
    pub fn open(
        path: &Path,
        settings: &MatchIdentity,
        event: Option<&str>,
        force: bool,
    ) -> Result<Self> {
        let game: GameType = settings.game.parse()?;
        ensure!(game.is_draughts(), "--pdn is for draughts");
        let file = PdnAppender::open(path, force)?;
        let names = settings.engines.iter().map(|engine| engine.name.as_str()).chain(event);
        file.check(&Vec::from_iter(names).join("\n"))?;
        Ok(Self { file, game, earlier: Index::default() })
    }

    pub fn append(&mut self, entry: &ResultLine) -> Result<()> {
        let game = text::tree(entry, self.game)?;
        if self.earlier.has(&game) { Ok(()) } else { self.write(game) }
    }

    /// Adds the games of these result files that the PDN lacks.
    pub fn restore(&mut self, sources: &[&Path]) -> Result<()> {
        let (rules, (mut index, mut torn)) = (self.game, self.read()?);
        let each_game = |visit: &mut dyn FnMut(GameTree) -> Result<()>| {
            let mut of_entry = |entry: ResultLine| visit(text::tree(&entry, rules)?);
            sources.iter().try_for_each(|file| results::read(file, false, &mut of_entry))
        };
        // The rest of a game that was cut short must follow it directly.
        if !torn.is_empty() {
            let is_utf8 =
                Encoding::of_file(self.file.path()).is_some_and(|it| it.name() == "UTF-8");
            each_game(&mut |game| {
                if !torn.is_empty()
                    && !index.has(&game)
                    && let Some(rest) = game.to_string().as_bytes().strip_prefix(&torn[..])
                    && (is_utf8 || rest.is_ascii())
                {
                    self.file.complete(rest)?;
                    index.insert(&game);
                    torn.clear();
                }
                Ok(())
            })?;
            index.add_all(&torn[..], rules);
        }
        each_game(&mut |game| if index.insert(&game) { self.write(game) } else { Ok(()) })?;
        self.earlier = index;
        Ok(())
    }

    fn write(&mut self, mut game: GameTree) -> Result<()> {
        // What an engine says of itself is not known before the match, and must not end it.
        for name in ["WhiteEngine", "BlackEngine", "TerminationDetails"] {
            if let Some(value) = game.tag(name).filter(|value| self.file.check(value).is_err()) {
                game.set_tag(name, &deunicode::deunicode(value));
            }
        }
        Ok(self.file.add(&game.to_string())?)
    }

    /// The whole games, and the text of a last one that may have been cut short.
    fn read(&self) -> Result<(Index, Vec<u8>), FileError> {
        let (path, mut index) = (self.file.path(), Index::default());
        if !path.is_file() {
            return Ok((index, Vec::new()));
        }
        in_file(path, || {
            let mut file = File::open(path)?;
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
