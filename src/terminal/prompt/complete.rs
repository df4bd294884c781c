//! Completion of commands, their words, options and legal moves.

use rustyline::completion::{Completer, Pair};
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::validate::Validator;
use rustyline::{Context, Helper};

use super::words::PROMPT_COMMANDS;
use crate::engine::{OptionInfo, OptionType, Scoresheet};
use crate::position::{GameType, Position};
use crate::protocol::native::{COMMANDS, GO_KEYWORDS, QUERIES};

/// What completion knows of the engine's state.
pub struct Completion {
    game: GameType,
    /// Unless no move can be played.
    position: Option<Position>,
}

fn owned(words: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    words.into_iter().map(|word| word.to_string()).collect()
}

/// The legal moves after those that have been typed.
fn moves_after(position: Option<Position>, typed: &[&str]) -> Vec<String> {
    let play =
        |mut position: Position, text: &&str| position.play_text(text).ok().map(|_| position);
    let reached = position.and_then(|position| typed.iter().try_fold(position, play));
    owned(reached.iter().flat_map(Position::legal_moves))
}

impl Completion {
    pub fn of(sheet: &Scoresheet) -> Self {
        Self { game: sheet.game_type(), position: sheet.playable().cloned() }
    }

    /// Every word that can follow these, which are in lower case.
    fn after(&self, words: &[&str]) -> Vec<String> {
        let commands = || owned(PROMPT_COMMANDS.iter().chain(COMMANDS).map(|command| command.name));
        match words {
            [] => [commands(), moves_after(self.position.clone(), &[])].concat(),
            ["help"] => commands(),
            ["game" | "new"] => owned(GameType::all()),
            ["query"] => owned(QUERIES.map(|(name, _)| name)),
            ["setoption"] => owned(["name"]),
            ["setoption", "name"] => owned(OptionInfo::ALL.iter().map(|option| option.name)),
            ["setoption", "name", _] => owned(["value"]),
            ["setoption", "name", name, "value"] => values_of(name),
            ["go", limits @ ..] if limits.contains(&"searchmoves") => {
                moves_after(self.position.clone(), &[])
            }
            ["go"] => owned(GO_KEYWORDS.into_iter().chain(["perft"])),
            ["go", ..] => owned(GO_KEYWORDS),
            ["position"] => owned(["startpos", "fen"]),
            ["position", "fen"] => self.position.iter().filter_map(Position::fen).collect(),
            ["position", rest @ ..] => match rest.iter().position(|&word| word == "moves") {
                Some(at) => {
                    let fen = rest[..at].strip_prefix(&["fen"]).map(|fen| fen.join(" "));
                    moves_after(
                        Position::starting_at(self.game, fen.as_deref()).ok(),
                        &rest[at + 1..],
                    )
                }
                None => owned(["moves"]),
            },
            ["moves", played @ ..] | played => moves_after(self.position.clone(), played),
        }
    }
}

fn values_of(option: &str) -> Vec<String> {
    match OptionInfo::named(option).map(|option| option.kind) {
        Ok(OptionType::Game | OptionType::Variant) => owned(GameType::all()),
        Ok(OptionType::Check { .. }) => owned(["true", "false"]),
        Ok(OptionType::Combo(names)) => owned(names.iter().copied()),
        _ => Vec::new(),
    }
}

impl Completer for Completion {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        at: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let typed = line[..at].to_ascii_lowercase();
        let start = typed.rfind([' ', '\t', '\n']).map_or(0, |blank| blank + 1);
        let before: Vec<_> = typed[..start].split_ascii_whitespace().collect();
        let mut words = self.after(&before);
        words.retain(|word| word.to_ascii_lowercase().starts_with(&typed[start..]));
        let pair = |word| Pair { replacement: format!("{word} "), display: word };
        Ok((start, words.into_iter().map(pair).collect()))
    }
}

impl Hinter for Completion {
    type Hint = String;
}

impl Highlighter for Completion {}

impl Validator for Completion {}

impl Helper for Completion {}
