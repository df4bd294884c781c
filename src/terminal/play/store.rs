//! Games on disk. They are PDN, with the players and the clock in tags of Damier's own.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use nom::Parser;
use nom::bytes::complete::{tag, take_until};
use nom::character::complete::{char, u16 as number};
use nom::number::complete::double;

use super::scene::Kind;
use super::settings::{FIELDS, Seat, Settings};
use super::table::Table;
use crate::files;
use crate::game::Side;
use crate::games::draughts::pdn::{Item, PdnGame, Reader};

const VERSION_TAG: &str = "DamierFormat";
const VERSION: &str = "1";
/// The settings that belong to a game wherever it goes. The others may name files of this machine.
const PORTABLE: [&str; 6] = ["First", "Second", "Skill", "MoveTime", "Clock", "Strategy"];
pub const YOU: &str = "You";
const MOST_LISTED: usize = 2000;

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

pub fn player_name(table: &Table, settings: &Settings, side: Side) -> String {
    match (settings.seats[side.index()], settings.seats[(!side).index()]) {
        (Seat::Engine, _) => settings.engine_name(),
        (Seat::Person, Seat::Engine) => YOU.into(),
        (Seat::Person, Seat::Person) => table.names[side.index()]
            .clone()
            .unwrap_or_else(|| Kind::of(&settings.game).side_name(side).into()),
    }
}

pub fn to_pdn(table: &Table, settings: &Settings, purpose: Purpose) -> PdnGame {
    let first_mover = table.line().first().map_or(table.mover(), |first| first.mover);
    let mut game =
        PdnGame::new(&settings.game, table.start.as_deref().map(|fen| (fen, first_mover)));
    for side in Side::BOTH {
        let name = player_name(table, settings, side);
        game.set_player(side, if name == YOU { "Player" } else { &name });
    }
    // Looking back through a game must not shorten it, but a throw not yet answered is secret.
    let secret = if Kind::of(&settings.game) == Kind::Throws { table.line().len() % 2 } else { 0 };
    let line = &table.line()[..table.line().len() - secret];
    game.set_result(table.final_outcome());
    game.set_tag(VERSION_TAG, VERSION);
    for field in
        purpose.fields().filter(|field| settings.get(field) != Settings::default().get(field))
    {
        game.set_tag(&format!("Damier{field}"), &settings.get(field));
    }
    for played in line {
        let (minutes, seconds) =
            (played.spent.as_secs() / 60, played.spent.as_millis() % 60_000 / 100);
        game.push_move(&played.text);
        game.push_comment(&format!(
            "[%emt {}:{:02}:{:02}.{}]",
            minutes / 60,
            minutes % 60,
            seconds / 10,
            seconds % 10
        ));
    }
    game
}

/// Sets a game up at its end. One that Damier did not save is between two people.
pub fn from_pdn(
    game: &PdnGame,
    current: &Settings,
    purpose: Purpose,
) -> Result<(Table, Settings), String> {
    let mut settings = current.clone();
    settings.set("Game", game.game())?;
    match game.tag(VERSION_TAG) {
        Some(VERSION) => {
            for field in purpose.fields() {
                let usual = Settings::default().get(field);
                // A file that an option names may be gone, which is no reason to lose the game.
                let _ = settings.set(field, game.tag(&format!("Damier{field}")).unwrap_or(&usual));
            }
        }
        Some(_) => return Err("the game was saved by a later release of Damier".into()),
        None => (settings.seats, settings.clock) = ([Seat::Person; 2], None),
    }
    let mut table = Table::new(&settings.game, game.fen(), settings.clock)?;
    let known =
        |name: &&str| name.contains(char::is_alphanumeric) && game.tag(VERSION_TAG).is_none();
    table.names = Side::BOTH.map(|side| game.player(side).filter(known).map(String::from));
    for (index, text) in game.main_line() {
        if let Some(Item::Comment(comment)) = game.items.get(index + 1) {
            table.running = elapsed_time(comment).unwrap_or_default();
        }
        table.play(text, String::new()).map_err(|error| error.to_string())?;
    }
    Ok((table, settings))
}

fn elapsed_time(comment: &str) -> Option<Duration> {
    let start = (take_until::<_, _, ()>("[%emt "), tag("[%emt "));
    let (_, (_, hours, _, minutes, _, seconds)) =
        (start, number, char(':'), number, char(':'), double).parse(comment).ok()?;
    let whole = f64::from(hours) * 3600.0 + f64::from(minutes) * 60.0;
    (0.0..60.0).contains(&seconds).then(|| Duration::from_secs_f64(whole + seconds))
}

pub fn write(path: &Path, game: &PdnGame) -> Result<(), String> {
    files::write_atomically(path, game.to_string().as_bytes()).map_err(|error| error.to_string())
}

/// The first games of a file, of which there is at least one, and what is wrong with any other.
pub fn read(path: &Path) -> Result<(Vec<PdnGame>, Option<String>), String> {
    let name = path.display();
    let file = File::open(path).map_err(|error| format!("cannot read {name}: {error}"))?;
    let (mut games, mut complaint) = (Vec::new(), None);
    let mut records = Reader::new(file, None).with_other_games();
    for record in records.by_ref().take(MOST_LISTED) {
        match record {
            Ok(game) => games.push(game),
            Err(problem) => complaint = complaint.or(Some(format!("{name}, {problem}"))),
        }
    }
    if records.next().is_some() {
        complaint = Some(format!("only the first {MOST_LISTED} games of {name} are listed"));
    }
    match games[..] {
        [] => Err(complaint.unwrap_or(format!("{name} holds no game"))),
        _ => Ok((games, complaint)),
    }
}

fn recovery_folder() -> Option<PathBuf> {
    Some(files::data_folder()?.join("games"))
}

/// Keeps the latest game of each kind, and tells where.
pub fn keep(table: &Table, settings: &Settings) -> Result<PathBuf, String> {
    let folder = recovery_folder().ok_or("there is no folder to keep games in: set DAMIER_HOME")?;
    files::create_folder(&folder).map_err(|error| error.to_string())?;
    let path = folder.join(format!("{}.pdn", settings.game));
    write(&path, &to_pdn(table, settings, Purpose::Recovery))?;
    Ok(path)
}

/// The game kept last, of the given kind or of any, unless it was finished.
pub fn unfinished(game: Option<&str>) -> Option<PdnGame> {
    let entries = fs::read_dir(recovery_folder()?).ok()?.flatten().map(|entry| entry.path());
    let is_wanted = |path: &PathBuf| {
        path.extension().is_some_and(|extension| extension == "pdn")
            && game.is_none_or(|game| path.file_stem().is_some_and(|stem| stem == game))
    };
    let latest = entries
        .filter(is_wanted)
        .max_by_key(|path| path.metadata().and_then(|m| m.modified()).ok())?;
    let game = read(&latest).ok()?.0.pop()?;
    (game.tag("Result") == Some("*") && !game.main_line().is_empty()).then_some(game)
}

/// Expands the `~` that a shell would have.
pub fn typed_path(text: &str) -> PathBuf {
    let in_home = text.strip_prefix("~/").and_then(|rest| Some(dirs::home_dir()?.join(rest)));
    in_home.unwrap_or_else(|| text.into())
}
