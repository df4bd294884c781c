//! What `help` says.

use crate::text::{nearest, none_of, unknown};

pub struct Command {
    pub name: &'static str,
    pub summary: &'static str,
    pub example: &'static str,
    /// What `help NAME` adds.
    pub details: &'static str,
}

pub const fn command(name: &'static str, summary: &'static str, example: &'static str) -> Command {
    Command { name, summary, example, details: "" }
}

pub const COMMANDS: &[Command] = &[
    command("d", "draw the board", "d"),
    command("moves", "play moves; the word is optional", "moves 32-28 19-23"),
    command("undo", "take back the last move", "undo"),
    Command {
        details: "It names the best move without playing it, after one second unless limited by\n\
            depth N, nodes N, movetime MS, or a clock: p1time, p2time, p1inc, p2inc (or wtime,\n\
            btime, winc, binc) and movestogo. searchmoves M ... narrows the choice. infinite and\n\
            ponder last until stop or ponderhit. mate N looks for a win in N plies. go perft D counts\n\
            the move sequences of length D.",
        ..command("go", "search for the best move", "go depth 12")
    },
    command("stop", "end the search now", "stop"),
    Command {
        details: "position startpos [moves M ...]\nposition fen FEN [moves M ...]",
        ..command("position", "set up a position", "position fen W:W28,K46:B13,23")
    },
    command("uginewgame", "start a new game", "uginewgame"),
    Command {
        details: "Ask for p1turn, gameover, result, moves, fen, eval, table or book.",
        ..command("query", "ask about the position", "query moves")
    },
    Command {
        details: "ugi lists the options.",
        ..command("setoption", "set an option", "setoption name Game value english")
    },
    command("ugi", "list the options", "ugi"),
    command("isready", "ask for readyok", "isready"),
    command("ponderhit", "start a pondering search's clock", "ponderhit"),
    command("uci", "ugi, for UCI clients", "uci"),
    command("ucinewgame", "uginewgame, for UCI clients", "ucinewgame"),
    command("debug", "ignored, for UCI clients", "debug on"),
    command("register", "ignored, for UCI clients", "register later"),
    command("help", "explain all commands, or one", "help go"),
    command("quit", "leave", "quit"),
];

pub fn nearest_command(name: &str) -> Option<&'static str> {
    nearest(name, COMMANDS.iter().map(|command| command.name))
}

pub fn unknown_command(name: &str) -> String {
    unknown("command", name, nearest_command(name))
}

/// The help on one of some commands, or on all of them if the topic is empty.
pub fn about<'a>(
    topic: &str,
    commands: impl Iterator<Item = &'a Command> + Clone,
) -> Result<String, String> {
    let row = |Command { name, summary, example, .. }: &Command| {
        format!("{name:<11} {summary:<33} {example}")
    };
    if topic.is_empty() {
        let heading = row(&command("Command", "What it does", "Example"));
        let rows: Vec<_> = [heading].into_iter().chain(commands.map(row)).collect();
        return Ok(rows.join("\n"));
    }
    let found = commands.clone().find(|command| command.name.eq_ignore_ascii_case(topic));
    let command = found.ok_or_else(|| none_of("command", topic, commands.map(|it| it.name)))?;
    Ok(format!("{}\n{}", row(command), command.details).trim_end().into())
}
