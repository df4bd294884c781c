//! What people type that no client would send. Only the prompt takes it.

use crate::engine::Request;
use crate::pdn::looks_pasted;
use crate::protocol::native::help::{self, Command, command};
use crate::protocol::native::{COMMANDS, parse_line};
use crate::text::{nearest, unknown};

pub const PROMPT_COMMANDS: [Command; 10] = [
    command("new", "start a new game", "new"),
    command("game", "change to another game", "game english"),
    command("fen", "show the position, or set it", "fen W:W28,K46:B13,23"),
    command("redo", "play again what was taken back", "redo"),
    command("play", "have the engine make its move", "play"),
    command("hint", "name a good move", "hint"),
    command("eval", "say who is ahead, and why", "eval"),
    Command {
        details: "A number after the name picks a game of a collection.",
        ..command("load", "open a game from a PDN file", "load club.pdn 3")
    },
    Command {
        details: "The game is added to any others that the file has.",
        ..command("save", "write the game to a PDN file", "save club.pdn")
    },
    command("exit", "leave", "exit"),
];

/// These are left out of the table, so that it fits the screen.
const FOR_CLIENTS: [&str; 8] =
    ["uginewgame", "isready", "ponderhit", "uci", "ucinewgame", "debug", "register", "quit"];

pub enum Input {
    /// What the session can take at any time.
    Native(Vec<Request>),
    /// What needs the game as it stands, and so waits for the end of a search.
    Prompt(PromptCommand),
}

pub enum PromptCommand {
    New(Option<String>),
    ShowFen,
    Redo,
    Undo,
    Play,
    Hint,
    Eval,
    Load(String),
    Save(String),
    Paste(String),
}

/// The inputs in a line, or in several that were pasted.
pub fn parse(text: &str) -> Vec<Input> {
    if looks_pasted(text.trim()) {
        return vec![Input::Prompt(PromptCommand::Paste(text.into()))];
    }
    text.split(['\n', '\r']).map(|line| input(line.trim())).collect()
}

fn input(line: &str) -> Input {
    let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let (name, rest) = (first.to_ascii_lowercase(), rest.trim());
    let native = |request| Input::Native(vec![request]);
    Input::Prompt(match (name.as_str(), rest) {
        _ if looks_pasted(line) => PromptCommand::Paste(line.into()),
        ("new", "") => PromptCommand::New(None),
        ("new" | "game", _) if !rest.is_empty() => PromptCommand::New(Some(rest.into())),
        ("game", _) => return native(Request::Say(games())),
        ("fen", "") => PromptCommand::ShowFen,
        ("fen", _) => PromptCommand::Paste(rest.into()),
        ("undo", "") => PromptCommand::Undo,
        ("redo", "") => PromptCommand::Redo,
        ("play", "") => PromptCommand::Play,
        ("hint", "") => PromptCommand::Hint,
        ("eval", "") => PromptCommand::Eval,
        ("load", _) => PromptCommand::Load(rest.into()),
        ("save", _) => PromptCommand::Save(rest.into()),
        ("exit", _) => return native(Request::Quit),
        ("redo" | "play" | "hint" | "eval", _) => {
            return native(Request::Refuse(format!("unexpected {rest} after {first}")));
        }
        ("help" | "?", _) => return native(about(rest).map_or_else(Request::Refuse, Request::Say)),
        _ => {
            let mut requests = parse_line(line);
            if requests == [Request::Refuse(help::unknown_command(first))] {
                let names = PROMPT_COMMANDS.iter().chain(COMMANDS).map(|command| command.name);
                requests = vec![Request::Refuse(unknown("command", first, nearest(first, names)))];
            }
            return Input::Native(requests);
        }
    })
}

fn games() -> String {
    let names = crate::position::GameType::all().map(|game| game.to_string());
    crate::text::wrap(names, 79).join("\n")
}

fn about(topic: &str) -> Result<String, String> {
    let is_listed = |command: &&Command| !topic.is_empty() || !FOR_CLIENTS.contains(&command.name);
    let (first, last) = PROMPT_COMMANDS.split_at(PROMPT_COMMANDS.len() - 1);
    let text = help::about(topic, first.iter().chain(COMMANDS).chain(last).filter(is_listed))?;
    if !topic.is_empty() {
        return Ok(text);
    }
    let others = FOR_CLIENTS.join(" ");
    Ok(format!("{text}\nYou can paste a FEN, or 1. 32-28 19-23.\nAlso: {others}"))
}
