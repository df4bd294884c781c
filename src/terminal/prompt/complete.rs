//! Completion of commands, their words, options and legal moves.

use rustyline::completion::{Completer, Pair};
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::validate::Validator;
use rustyline::{Context, Helper};

use crate::engine::options::{self, DECLARATIONS, Kind};
use crate::engine::{Core, catalog};
use crate::protocol::native::{COMMANDS, GO_KEYWORDS, QUERIES};

/// What completion knows of the engine's state.
pub struct Words {
    game: String,
    fen: Option<String>,
    legal_moves: Vec<String>,
}

fn owned<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    words.into_iter().map(String::from).collect()
}

impl Words {
    pub fn of(core: &Core) -> Self {
        let fen = core.referee().and_then(|referee| referee.fen());
        Self { game: core.game().into(), fen, legal_moves: core.legal_moves() }
    }

    /// Every word that can follow these, which are in lower case.
    fn after(&self, words: &[&str]) -> Vec<String> {
        let commands = || owned(COMMANDS.iter().map(|command| command.name));
        match words {
            [] => [commands(), self.legal_moves.clone()].concat(),
            ["help"] => commands(),
            ["query"] => owned(QUERIES.map(|(name, _)| name)),
            ["setoption"] => owned(["name"]),
            ["setoption", "name"] => owned(DECLARATIONS.iter().map(|option| option.name)),
            ["setoption", "name", _] => owned(["value"]),
            ["setoption", "name", name, "value"] => values_of(name),
            ["go", limits @ ..] if limits.contains(&"searchmoves") => self.legal_moves.clone(),
            ["go"] => owned(GO_KEYWORDS.into_iter().chain(["perft"])),
            ["go", ..] => owned(GO_KEYWORDS),
            ["position"] => owned(["startpos", "fen"]),
            ["position", "fen"] => self.fen.iter().cloned().collect(),
            ["position", rest @ ..] => match rest.iter().position(|&word| word == "moves") {
                Some(at) => {
                    let fen = rest[..at].strip_prefix(&["fen"]).map(|fen| fen.join(" "));
                    self.moves_after(fen.as_deref(), &rest[at + 1..])
                }
                None => owned(["moves"]),
            },
            ["moves"] => self.legal_moves.clone(),
            ["moves", played @ ..] | played => self.moves_after(self.fen.as_deref(), played),
        }
    }

    fn moves_after(&self, fen: Option<&str>, played: &[&str]) -> Vec<String> {
        let Ok(mut referee) = catalog::referee(&self.game) else { return Vec::new() };
        let reached = referee
            .set_start(fen)
            .and_then(|()| played.iter().try_for_each(|text| referee.play(text)));
        reached.map_or(Vec::new(), |()| referee.legal_moves())
    }
}

fn values_of(option: &str) -> Vec<String> {
    match options::find(option).map(|option| option.kind) {
        Ok(Kind::Game | Kind::Variant) => owned(catalog::names()),
        Ok(Kind::Check { .. }) => owned(["true", "false"]),
        Ok(Kind::Combo(names)) => owned(names.iter().copied()),
        _ => Vec::new(),
    }
}

impl Completer for Words {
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

impl Hinter for Words {
    type Hint = String;
}

impl Highlighter for Words {}

impl Validator for Words {}

impl Helper for Words {}
