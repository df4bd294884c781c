//! The self-play file: a header, then games of four bytes a ply. `docs/formats.md` has the layout.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use nom::combinator::{cond, consumed};
use nom::multi::{length_count, length_data};
use nom::number::streaming::{le_i16, le_u16, le_u32, le_u64, u8};
use nom::{IResult, Parser};
use serde::{Deserialize, Serialize};

use crate::error::remark;
use crate::files::{FileError, FileFault, Format, in_file};
use crate::games::draughts::eval::DEFAULT_POINTS_PER_LOGIT;
use crate::games::draughts::wide::{Draughts, Move, Moves, Position};
use crate::games::draughts::{Variant, stored};
use crate::os::files::Appender;
use crate::types::{Game, GameResult, Side};

/// Version 1 has no set-ups, and is otherwise as version 2. Version 3 is that of wide boards.
const FORMAT: Format = Format { name: "self-play file", signature: b"DAMIERSP", version: 3 };
const NO_SCORE: i16 = i16::MIN;
/// Self-play calls a longer game a draw.
pub const LONGEST_GAME: usize = 400;
const OUTCOMES: [GameResult; 3] =
    [GameResult::SecondPlayerWins, GameResult::Draw, GameResult::FirstPlayerWins];
/// Added to the outcome's code if a set-up follows it.
const HAS_SETUP: u8 = 4;

/// All that decides a file's games, besides their numbers and the tables.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub game: String,
    pub evaluation: String,
    pub nodes: u64,
    pub seed: u64,
    pub shard: String,
    #[serde(default = "default_points_per_logit")]
    pub points_per_logit: u16,
}

impl Settings {
    fn is_wide(&self) -> bool {
        Variant::named(&self.game).is_some_and(|variant| variant.board.is_wide())
    }
}

fn default_points_per_logit() -> u16 {
    DEFAULT_POINTS_PER_LOGIT
}

/// A move, named in a way that does not depend on the generator's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ply {
    /// The move's code, and in the top bit whether it was chosen at random.
    code: u16,
    score: i16,
}

impl Ply {
    /// `None` if too many moves share this one's ends.
    pub fn new(
        variant: &Variant,
        legal: &[Move],
        mv: Move,
        score: Option<i16>,
        is_random: bool,
    ) -> Option<Self> {
        Some(Self::of_code(stored::move_code(variant, legal, mv)?, score, is_random))
    }

    pub fn of_code(code: u16, score: Option<i16>, is_random: bool) -> Self {
        Self { code: code | u16::from(is_random) << 15, score: score.unwrap_or(NO_SCORE) }
    }

    pub fn code(self) -> u16 {
        self.code & !(1 << 15)
    }

    /// The search's score for the mover, before the move.
    pub fn score(self) -> Option<i16> {
        (self.score != NO_SCORE).then_some(self.score)
    }

    pub fn is_random(self) -> bool {
        self.code >> 15 == 1
    }

    pub fn legal_move(self, game: &Draughts, position: &Position) -> Option<Move> {
        let mut legal = Moves::default();
        game.generate(position, &mut legal);
        stored::coded_move(game.variant(), &legal, self.code)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayedGame {
    pub number: u64,
    /// The first player's pieces, the second's, and the kings; or `None` for the usual start.
    pub setup: Option<[u128; 3]>,
    pub outcome: GameResult,
    pub plies: Vec<Ply>,
}

impl PlayedGame {
    /// The position before each ply, and the last one. `None` if the game is not legal.
    pub fn positions(&self, game: &Draughts) -> Option<Vec<Position>> {
        let mut position = self.start(game.variant())?;
        let mut positions = Vec::with_capacity(self.plies.len() + 1);
        for ply in &self.plies {
            positions.push(position);
            position = game.play(&position, ply.legal_move(game, &position)?);
        }
        positions.push(position);
        Some(positions)
    }

    fn start(&self, variant: &Variant) -> Option<Position> {
        self.setup.map_or(Some(variant.start()), |it| stored::position(variant, Side::First, it))
    }

    pub fn to_bytes(&self, settings: &Settings) -> Vec<u8> {
        let mut bytes = self.number.to_le_bytes().to_vec();
        let outcome = OUTCOMES.iter().take_while(|&&outcome| outcome != self.outcome).count();
        bytes.push(outcome as u8 + HAS_SETUP * u8::from(self.setup.is_some()));
        if let Some(setup) = self.setup {
            stored::write_bitboards(setup, stored::bitboard_bytes(settings.is_wide()), &mut bytes);
        }
        bytes.extend((self.plies.len() as u16).to_le_bytes());
        for ply in &self.plies {
            bytes.extend(ply.code.to_le_bytes().into_iter().chain(ply.score.to_le_bytes()));
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    fn parse(input: &[u8], version: u16) -> IResult<&[u8], Self, ()> {
        let setup = |input| stored::read_bitboards(input, stored::bitboard_bytes(version >= 3));
        let outcome = u8.map_opt(|code| {
            Some((*OUTCOMES.get(usize::from(code & !HAS_SETUP))?, code & HAS_SETUP != 0))
        });
        let heading = outcome
            .flat_map(|(outcome, has_setup)| cond(has_setup, setup).map(move |it| (outcome, it)));
        let length =
            le_u16.map_opt(|length| (usize::from(length) <= LONGEST_GAME).then_some(length));
        let plies = length_count(length, (le_u16, le_i16).map(|(code, score)| Ply { code, score }));
        (consumed((le_u64, heading, plies)), le_u32)
            .map_opt(|((bytes, (number, (outcome, setup), plies)), checksum)| {
                (crc32fast::hash(bytes) == checksum).then_some(Self {
                    number,
                    setup,
                    outcome,
                    plies,
                })
            })
            .parse(input)
    }
}

/// The whole games of a file. What a kill or a power cut left after them is passed over.
pub struct Archive {
    pub settings: Settings,
    pub games: Vec<PlayedGame>,
    /// The damage that was passed over.
    pub warning: Option<String>,
    version: u16,
    whole_bytes: usize,
}

impl Archive {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::read_quietly(path).inspect(Self::warn)
    }

    /// The same, without printing its warning.
    pub fn read_quietly(path: &Path) -> Result<Self, FileError> {
        in_file(path, || Self::parse(&mut File::open(path)?, path))
    }

    fn parse(file: &mut dyn Read, path: &Path) -> Result<Self, FileFault> {
        let version = FORMAT.read_header(file)?;
        let mut bytes = FORMAT.header();
        let header = bytes.len();
        file.read_to_end(&mut bytes)?;
        let mut settings =
            length_data(le_u16::<_, ()>).map_opt(|json| serde_json::from_slice(json).ok());
        let (mut rest, settings) =
            settings.parse(&bytes[header..]).map_err(|_| FileFault::Damaged)?;
        let (mut games, mut warning) = (Vec::new(), None);
        loop {
            match PlayedGame::parse(rest, version) {
                Ok((after, game)) => {
                    games.push(game);
                    rest = after;
                }
                Err(nom::Err::Incomplete(_)) => break,
                Err(_) if ends_in_zeros(rest, version) => {
                    let (path, count) = (path.display(), games.len());
                    warning = Some(format!("{path}: only zeros follow its first {count} games"));
                    break;
                }
                Err(_) => return Err(Self::damaged_after(games.len())),
            }
        }
        Ok(Self { settings, games, warning, version, whole_bytes: bytes.len() - rest.len() })
    }

    fn warn(&self) {
        if let Some(warning) = &self.warning {
            remark(format!("warning: {warning}"));
        }
    }

    pub fn damaged_after(games: usize) -> FileFault {
        FileFault::content(format_args!("damaged after its first {games} games"))
    }
}

/// Whether this is no more than the beginning of a game, and then zeros.
fn ends_in_zeros(bytes: &[u8], version: u16) -> bool {
    let written = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    matches!(PlayedGame::parse(&bytes[..written], version), Err(nom::Err::Incomplete(_)))
}

/// Starts the file, or takes it up again. Also returns the numbers of the games in it.
pub fn resume(path: &Path, settings: &Settings) -> Result<(Appender, Vec<u64>), FileError> {
    let json = |settings: &Settings| serde_json::to_string(settings).expect("they are plain data");
    #[cfg(unix)]
    if path.metadata().is_ok_and(|file| std::os::unix::fs::FileTypeExt::is_fifo(&file.file_type()))
    {
        return Err(FileFault::content("a run cannot be taken up again from a pipe").at(path));
    }
    let mut found = None;
    let mut file = Appender::open(path, &mut |mut file| {
        let archive = Archive::parse(&mut file, path)?;
        archive.warn();
        if archive.settings != *settings {
            return Err(FileFault::content(format_args!(
                "it was started with other settings, {}: give those again, or move it away",
                json(&archive.settings)
            )));
        }
        Ok(found.insert(archive).whole_bytes as u64)
    })?;
    let header = FORMAT.header_for(settings.is_wide());
    match found {
        None => {
            let json = json(settings);
            let length = (json.len() as u16).to_le_bytes();
            file.append(&[&header[..], &length, json.as_bytes()].concat())?;
            Ok((file, Vec::new()))
        }
        Some(archive) => {
            if archive.version == 1 {
                file.overwrite_start(&header)?;
            }
            Ok((file, archive.games.iter().map(|game| game.number).collect()))
        }
    }
}
