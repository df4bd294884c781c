//! The self-play file: a header, then games of four bytes a ply. `docs/training.md` has the layout.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use nom::bytes::streaming::tag;
use nom::combinator::consumed;
use nom::multi::{length_count, length_data};
use nom::number::streaming::{le_i16, le_u16, le_u32, le_u64, u8};
use nom::{IResult, Parser};
use serde::{Deserialize, Serialize};

use crate::game::{Game, Outcome, Side};
use crate::games::draughts::{Draughts, Move, Position, Square};

const MAGIC: &[u8] = b"DAMIERSP";
const VERSION: u16 = 1;
const NO_SCORE: i16 = i16::MIN;
/// Self-play calls a longer game a draw.
pub const LONGEST_GAME: usize = 400;
const OUTCOMES: [Outcome; 3] =
    [Outcome::Win(Side::Second), Outcome::Draw, Outcome::Win(Side::First)];

#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", path.display())]
pub struct ArchiveError {
    pub path: PathBuf,
    pub fault: Fault,
}

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("not a Damier self-play file")]
    Foreign,
    #[error("self-play format {0} is newer than this Damier, which reads format {VERSION}")]
    Newer(u16),
    #[error("damaged after its first {0} games")]
    Damaged(usize),
    #[error("it holds games of {found}, not of {wanted}")]
    OtherGame { found: String, wanted: String },
    #[error("it was started with other settings, {0}: choose another --out")]
    OtherSettings(String),
    #[error("another self-play run is writing it")]
    InUse,
}

/// All that decides a file's games, besides their numbers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub game: String,
    pub evaluation: String,
    pub nodes: u64,
    pub seed: u64,
    pub shard: String,
}

/// A move, named in a way that does not depend on the generator's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ply {
    /// From the lowest bit: origin 6, destination 6, rank among the moves with those ends 3, and
    /// whether the move was chosen at random 1.
    code: u16,
    score: i16,
}

impl Ply {
    /// `None` if too many moves share this one's ends.
    pub fn new(legal: &[Move], mv: Move, score: Option<i16>, is_random: bool) -> Option<Self> {
        let rank = rank_among_twins(legal, mv);
        let code = u16::from(mv.from()) | u16::from(mv.to()) << 6 | (rank as u16) << 12;
        (rank < 8).then_some(Self {
            code: code | u16::from(is_random) << 15,
            score: score.unwrap_or(NO_SCORE),
        })
    }

    /// The search's score for the mover, before the move.
    pub fn score(self) -> Option<i16> {
        (self.score != NO_SCORE).then_some(self.score)
    }

    pub fn is_random(self) -> bool {
        self.code >> 15 == 1
    }

    pub fn legal_move(self, game: &Draughts, position: &Position) -> Option<Move> {
        let ends = ((self.code % 64) as Square, (self.code / 64 % 64) as Square);
        let rank = usize::from(self.code >> 12 & 7);
        let legal = game.moves(position);
        legal
            .iter()
            .copied()
            .find(|&mv| (mv.from(), mv.to()) == ends && rank_among_twins(&legal, mv) == rank)
    }
}

fn rank_among_twins(legal: &[Move], mv: Move) -> usize {
    let effect = |mv: Move| (mv.captured(), mv.huffed());
    let is_twin = |other: &&Move| (other.from(), other.to()) == (mv.from(), mv.to());
    legal.iter().filter(is_twin).filter(|&&other| effect(other) < effect(mv)).count()
}

/// A game from the variant's start position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayedGame {
    pub number: u64,
    pub outcome: Outcome,
    pub plies: Vec<Ply>,
}

impl PlayedGame {
    fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.number.to_le_bytes().to_vec();
        bytes.extend(
            (0..).zip(OUTCOMES).find(|&(_, outcome)| outcome == self.outcome).map(|(code, _)| code),
        );
        bytes.extend((self.plies.len() as u16).to_le_bytes());
        for ply in &self.plies {
            bytes.extend(ply.code.to_le_bytes().into_iter().chain(ply.score.to_le_bytes()));
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    fn parse(input: &[u8]) -> IResult<&[u8], Self, ()> {
        let outcome = u8.map_opt(|code| OUTCOMES.get(usize::from(code)).copied());
        let length =
            le_u16.map_opt(|length| (usize::from(length) <= LONGEST_GAME).then_some(length));
        let plies = length_count(length, (le_u16, le_i16).map(|(code, score)| Ply { code, score }));
        (consumed((le_u64, outcome, plies)), le_u32)
            .map_opt(|((bytes, (number, outcome, plies)), checksum)| {
                (crc32fast::hash(bytes) == checksum).then_some(Self { number, outcome, plies })
            })
            .parse(input)
    }
}

/// The whole games of a file. A last game cut short by a kill is left out.
pub struct Archive {
    pub settings: Settings,
    pub games: Vec<PlayedGame>,
    whole_bytes: usize,
}

impl Archive {
    pub fn read(path: &Path) -> Result<Self, ArchiveError> {
        let read = || Self::from_file(&mut File::open(path)?);
        read().map_err(|fault| ArchiveError { path: path.to_owned(), fault })
    }

    fn from_file(file: &mut File) -> Result<Self, Fault> {
        // The magic comes first, so that a foreign file of any size is refused at once.
        let mut bytes = Vec::new();
        file.take(MAGIC.len() as u64 + 2).read_to_end(&mut bytes)?;
        let start: IResult<_, _, ()> = (tag(MAGIC), le_u16).parse(&bytes[..]);
        match start {
            Ok((_, (_, version))) if version > VERSION => return Err(Fault::Newer(version)),
            Ok(_) => {}
            Err(_) => return Err(Fault::Foreign),
        }
        let header = bytes.len();
        file.read_to_end(&mut bytes)?;
        let mut settings =
            length_data(le_u16::<_, ()>).map_opt(|json| serde_json::from_slice(json).ok());
        let (mut rest, settings) =
            settings.parse(&bytes[header..]).map_err(|_| Fault::Damaged(0))?;
        let mut games = Vec::new();
        loop {
            match PlayedGame::parse(rest) {
                Ok((after, game)) => {
                    games.push(game);
                    rest = after;
                }
                Err(nom::Err::Incomplete(_)) => break,
                Err(_) => return Err(Fault::Damaged(games.len())),
            }
        }
        Ok(Self { settings, games, whole_bytes: bytes.len() - rest.len() })
    }
}

/// Adds games to a file, which it keeps locked.
pub struct Appender(File);

impl Appender {
    /// Starts the file, or takes it up again. Also returns the numbers of the games in it.
    pub fn open(path: &Path, settings: &Settings) -> Result<(Self, Vec<u64>), Fault> {
        let json = |settings| serde_json::to_string(settings).map_err(io::Error::from);
        if path.metadata().map_or(true, |metadata| metadata.len() == 0) {
            let json = json(settings)?;
            let header = [
                MAGIC,
                &VERSION.to_le_bytes(),
                &(json.len() as u16).to_le_bytes(),
                json.as_bytes(),
            ];
            crate::files::write_atomically(path, &header.concat()).map_err(io::Error::other)?;
        }
        let mut file = File::options().read(true).write(true).open(path)?;
        if matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock)) {
            return Err(Fault::InUse);
        }
        let archive = Archive::from_file(&mut file)?;
        if archive.settings != *settings {
            return Err(Fault::OtherSettings(json(&archive.settings)?));
        }
        file.set_len(archive.whole_bytes as u64)?;
        file.seek(io::SeekFrom::End(0))?;
        Ok((Self(file), archive.games.iter().map(|game| game.number).collect()))
    }

    pub fn add(&mut self, game: &PlayedGame) -> io::Result<()> {
        self.0.write_all(&game.to_bytes())
    }
}
