//! Decides under which rules each record is read, and what becomes of one with a typo.

use super::error::Remark;
use super::record::RawRecord;
use super::replay::{Replay, replay};
use super::skim::Reading;
use super::{PdnError, PdnErrorKind, build, infer};
use crate::games::draughts::Variant;
use crate::position::GameType;
use crate::text::excerpt;

/// Warnings that nobody collects must not pile up.
const MAX_WARNINGS: usize = 100;
/// How the warning about a whole file's variant begins.
pub const GUESSING: &str = "no GameType: reading as";

/// Which games with a typo are taken up to it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Salvage {
    #[default]
    None,
    WithSoundMoves,
    /// Also one whose first move is wrong, of which only the tags are left.
    All,
}

#[derive(Default)]
pub struct VariantChooser {
    pub chosen: Option<GameType>,
    pub is_for_draughts: bool,
    pub salvage: Salvage,
    pub warnings: Vec<PdnError>,
    /// The variants that fit the file's first untagged records, once one has been met.
    guesses: Option<Vec<&'static Variant>>,
    /// The last warning about a layout. One program wrote the whole file, so it is not repeated.
    layout_warning: Option<String>,
}

impl VariantChooser {
    /// `window` is the text from the record on, which starts on `line`.
    pub fn read<'a>(
        &mut self,
        record: RawRecord<'a>,
        window: &[u8],
        line: usize,
    ) -> Result<(RawRecord<'a>, Reading), PdnError> {
        let mut fault = match self.apply(&record, window, line) {
            Ok(reading) => return Ok((record, reading)),
            Err(fault) => fault,
        };
        let may_be_empty = self.salvage == Salvage::All && !record.is_fragment();
        // A mistyped word is found before any move is played, and an illegal move may precede it.
        while self.salvage != Salvage::None
            && let Some(part) = record.sound_part(fault.offset, self.chosen)
            && (may_be_empty || !part.is_empty())
        {
            match self.apply(&part, window, line) {
                Ok(reading) => {
                    fault.message += "; the rest of the game is kept as a comment";
                    self.warn(fault.locate(window, line));
                    return Ok((part, reading));
                }
                Err(earlier) if earlier.offset < fault.offset => fault = earlier,
                Err(_) => break,
            }
        }
        Err(fault.locate(window, line))
    }

    fn apply(&mut self, record: &RawRecord, window: &[u8], line: usize) -> Result<Reading, Remark> {
        if let Some(error) = &record.error {
            return Err(error.clone());
        }
        let unknown = |name: &str| {
            let message = format!("game type {} is no draughts that Damier knows", excerpt(name));
            Err(Remark { offset: 0, kind: PdnErrorKind::UnknownGame, message })
        };
        let replay = match &record.game {
            None => self.guess(record, window, line),
            Some(Err(name)) => return unknown(name),
            &Some(Ok(game)) => match game.variant() {
                Some(variant) => replay(record, variant),
                None if self.is_for_draughts => return unknown(&game.to_string()),
                None => {
                    self.warn_of(&record.warnings, window, line);
                    return build::other_game(record, game).map(Reading::Other);
                }
            },
        }?;
        if let Some(cause) = &replay.layout_warning
            && self.layout_warning.as_ref() != Some(cause)
        {
            self.layout_warning = Some(cause.clone());
            self.warn(PdnError::new(line, PdnErrorKind::Guess, cause));
        }
        self.warn_of(&record.warnings, window, line);
        self.warn_of(&replay.warnings, window, line);
        Ok(Reading::Draughts(replay))
    }

    fn guess(&mut self, record: &RawRecord, window: &[u8], line: usize) -> Result<Replay, Remark> {
        let is_first = self.guesses.is_none();
        let guesses = self.guesses.get_or_insert_with(|| infer::survey(window));
        let usual = guesses.first().copied();
        if is_first && let [usual, others @ ..] = &guesses[..] {
            let mut cause = format!("{GUESSING} {}", usual.name);
            if !others.is_empty() {
                let names = Vec::from_iter(others.iter().map(|variant| variant.name));
                cause += &format!(", though {} would fit too", names.join(" or "));
            }
            self.warn(PdnError::new(line, PdnErrorKind::Guess, cause));
        }
        let replay = infer::replay_guessing(record, usual)?;
        if usual != Some(replay.variant) {
            let contrast = if usual.is_some() { "unlike the others, " } else { "" };
            let cause =
                format!("no GameType: {contrast}this game reads as {}", replay.variant.name);
            self.warn(PdnError::new(line, PdnErrorKind::Guess, cause));
        }
        Ok(replay)
    }

    fn warn_of(&mut self, remarks: &[Remark], window: &[u8], line: usize) {
        for remark in remarks.iter().take(MAX_WARNINGS) {
            self.warn(remark.locate(window, line));
        }
    }

    pub fn warn(&mut self, warning: PdnError) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(warning);
        }
    }
}
