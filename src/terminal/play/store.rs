//! Games on disk. They are PDN, with the players and the clock in tags of Damier's own.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};

use super::concede::Concession;
use super::game::TimedGame;
use super::settings::{FIELDS, Seat, Settings};
use crate::files::{Encoding, FileError};
use crate::os::files;
use crate::pdn::{GameTree, PDN_FILE, PdnReader};
use crate::position::GameType;
use crate::types::Side;

const VERSION_TAG: &str = "DamierFormat";
const VERSION: &str = "1";
/// The settings that belong to a game wherever it goes. The others may name files of this machine.
const PORTABLE: [&str; 6] = ["First", "Second", "Skill", "MoveTime", "Clock", "Strategy"];
pub const YOU: &str = "You";
const MAX_LISTED: usize = 2000;

/// Whether a file is the one kept after each move, or one that a person saves or loads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Recovery,
    Sharing,
}

impl Purpose {
    fn fields(self) -> impl Iterator<Item = &'static str> {
        let is_kept = move |field: &&str| match self {
            Self::Recovery => !matches!(*field, "Game" | "Theme"),
            Self::Sharing => PORTABLE.contains(field),
        };
        FIELDS.into_iter().filter(is_kept)
    }
}

pub fn player_name(game: &TimedGame, settings: &Settings, side: Side) -> String {
    match (settings.seats[side.index()], settings.seats[(!side).index()]) {
        (Seat::Engine, _) => settings.engine_name(),
        (Seat::Person, Seat::Engine) => YOU.into(),
        (Seat::Person, Seat::Person) => game.names[side.index()]
            .clone()
            .unwrap_or_else(|| game.record().naming().side_name(side).into()),
    }
}

pub fn to_pdn(game: &TimedGame, settings: &Settings, purpose: Purpose) -> GameTree {
    // Looking back through a game must not shorten it, but a throw not yet answered is secret.
    let (mut record, last, (end, outcome)) =
        (game.record().clone(), game.last_node(), game.at_end());
    if game.is_borrowed && purpose == Purpose::Sharing {
        if record.result().is_none() && last == record.last_node() && outcome.is_some() {
            record.set_result(outcome);
        }
        return record;
    }
    game.record().ancestors(last).for_each(|node| record.promote_fully(node));
    if settings.game.is_simultaneous() && end.side_to_move() == Side::Second {
        record.remove(last);
    }
    for side in Side::BOTH {
        let name = player_name(game, settings, side);
        record.set_player(side, if name == YOU { "Player" } else { &name });
    }
    record.set_result(outcome);
    Concession::write(game.concession, &mut record);
    record.set_tag(VERSION_TAG, VERSION);
    for field in FIELDS {
        let (tag, value) = (format!("Damier{field}"), settings.get(field));
        if purpose.fields().any(|kept| kept == field) && value != Settings::default().get(field) {
            record.set_tag(&tag, &value);
        } else {
            record.remove_tag(&tag);
        }
    }
    record
}

/// Sets a game up at its end. One that Damier did not save is between two people.
pub fn from_pdn(
    record: &GameTree,
    current: &Settings,
    purpose: Purpose,
) -> Result<(TimedGame, Settings)> {
    let mut settings = Settings { game: record.game_type(), ..current.clone() };
    match record.tag(VERSION_TAG) {
        Some(VERSION) => {
            for field in purpose.fields() {
                let usual = Settings::default().get(field);
                // A file that an option names may be gone, which is no reason to lose the game.
                let _ =
                    settings.set(field, record.tag(&format!("Damier{field}")).unwrap_or(&usual));
            }
        }
        Some(_) => bail!("the game was saved by a later release of Damier"),
        None => (settings.seats, settings.clock) = ([Seat::Person; 2], None),
    }
    let mut game = TimedGame::at_end_of(record.clone(), settings.clock);
    game.is_borrowed = record.tag(VERSION_TAG).is_none();
    game.concession = Concession::read(record);
    if settings.seats == [Seat::Person; 2] {
        game.names = Side::BOTH.map(|side| Some(record.name(side).into()));
    }
    Ok((game, settings))
}

pub fn write(
    path: &Path,
    game: &TimedGame,
    settings: &Settings,
    purpose: Purpose,
) -> Result<(), FileError> {
    if purpose == Purpose::Sharing {
        files::check_output(path, PDN_FILE)?;
    }
    files::write_atomically(path, to_pdn(game, settings, purpose).to_string().as_bytes())
}

/// The first games of a file, of which there is at least one, and what is wrong with any other
/// or had to be guessed.
pub fn read(path: &Path, encoding: Option<Encoding>) -> Result<(Vec<GameTree>, Option<String>)> {
    let name = path.display();
    let file = File::open(path).map_err(|error| anyhow!("cannot read {name}: {error}"))?;
    let (mut games, mut complaint) = (Vec::new(), None);
    let mut records = PdnReader::decoding(file, encoding);
    for record in records.by_ref().take(MAX_LISTED) {
        match record {
            Ok(game) => games.push(game),
            Err(problem) => complaint = complaint.or(Some(format!("{name}, {problem}"))),
        }
    }
    if records.next().is_some() {
        complaint = Some(format!("only the first {MAX_LISTED} games of {name} are listed"));
    }
    match games[..] {
        [] => Err(anyhow!(complaint.unwrap_or(format!("{name} holds no game")))),
        _ => {
            let doubt = records.take_warnings().first().map(|doubt| format!("{name}, {doubt}"));
            Ok((games, complaint.or(doubt)))
        }
    }
}

fn recovery_folder() -> Option<PathBuf> {
    Some(files::data_folder()?.join("games"))
}

/// Keeps the latest game of each kind, and tells where.
pub fn keep(game: &TimedGame, settings: &Settings) -> Result<PathBuf> {
    let folder =
        recovery_folder().context("there is no folder to keep games in: set DAMIER_HOME")?;
    files::create_folder(&folder)?;
    let path = folder.join(format!("{}.pdn", settings.game));
    write(&path, game, settings, Purpose::Recovery)?;
    Ok(path)
}

/// The game kept last, of the given kind or of any, unless it was finished.
pub fn unfinished(game: Option<GameType>) -> Option<GameTree> {
    let entries = fs::read_dir(recovery_folder()?).ok()?.flatten().map(|entry| entry.path());
    let is_wanted = |path: &PathBuf| {
        path.extension().is_some_and(|extension| extension == "pdn")
            && game
                .is_none_or(|game| path.file_stem().is_some_and(|stem| *stem == *game.to_string()))
    };
    let latest = entries
        .filter(is_wanted)
        .max_by_key(|path| path.metadata().and_then(|m| m.modified()).ok())?;
    let game = read(&latest, None).ok()?.0.pop()?;
    (game.tag("Result") == Some("*") && game.main_line().next().is_some()).then_some(game)
}
