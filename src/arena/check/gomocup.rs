//! What a Gomocup brain must do beyond the checks that every protocol has.

use std::time::{Duration, Instant};

use super::checks::{Check, check};
use super::probe::{CheckError, Checked, Probe, require};
use crate::position::Position;
use crate::protocol::gomocup::Point;
use crate::text::excerpt;

/// The common checks that ask only for what Gomocup has.
pub const COMMON: [&str; 7] =
    ["handshake", "new-game", "move-time", "clock", "legal-moves", "set-ups", "quit"];

pub const CHECKS: [Check; 4] = [
    check("turns", "it follows a game that is sent move by move", turns),
    check("restart", "it clears its board on RESTART, or says UNKNOWN", restart),
    check("take-back", "it frees a point on TAKEBACK, or says UNKNOWN", take_back),
    check(
        "unknown-command",
        "it says UNKNOWN to a command, and nothing to a key, that it does not know",
        unknown,
    ),
];

const TURNS: usize = 4;

/// Has the brain move, and plays that move.
fn advance(probe: &mut Probe, position: &mut Position) -> Checked {
    let (mv, _) = probe.search(position)?;
    position.play(mv).map_err(|error| CheckError::Failed(error.to_string()))
}

fn turns(probe: &mut Probe) -> Checked {
    let mut position = probe.positions.start();
    for _ in 0..TURNS {
        advance(probe, &mut position)?;
        // A brain that has lost track of the board soon picks a point that is taken.
        let (reply, own) = (position.legal_moves(), position.last_move().map(|mv| mv.path()[0]));
        let nearest = reply.into_iter().min_by_key(|mv| own.map(|own| mv.path()[0].distance(own)));
        nearest
            .and_then(|mv| position.play(mv).ok())
            .ok_or(CheckError::Skipped("the game ended"))?;
    }
    Ok(())
}

/// The first word of the answer to a command.
fn ask(probe: &mut Probe, command: &str) -> Checked<String> {
    probe.send(&format!("{command}\n"))?;
    let time = probe.margin().max(Duration::from_millis(100));
    let deadline = Instant::now() + time;
    loop {
        let line =
            probe.line(deadline, &format!("it gave no answer within {time:?} of {command}"))?;
        match line.split_whitespace().next() {
            None | Some("MESSAGE" | "DEBUG") => {}
            Some(word) => return Ok(word.into()),
        }
    }
}

/// Has the brain open, undoes that by `command`, and takes the same point for the opponent.
fn undo_by(probe: &mut Probe, command: fn(Point) -> String) -> Checked {
    let mut position = probe.positions.start();
    advance(probe, &mut position)?;
    let size = position.game_type().gomoku_rules().map(|game| game.size());
    let opened = position.last_move().zip(size).map(|(mv, size)| Point::of(mv.path()[0], size));
    let opened = opened.ok_or(CheckError::Skipped("it made no move"))?;
    match ask(probe, &command(opened))?.as_str() {
        "UNKNOWN" => return Err(CheckError::Skipped("it does not know this command")),
        "OK" => {}
        other => return Err(CheckError::Failed(format!("it says {}, not OK", excerpt(other)))),
    }
    let reply = ask(probe, &format!("TURN {opened}"))?;
    require(probe.engine.wire.read_move(&position, &reply).is_ok(), || {
        format!("it answers {} to a stone on {opened}, which it had freed", excerpt(&reply))
    })
}

fn restart(probe: &mut Probe) -> Checked {
    undo_by(probe, |_| "RESTART".into())
}

fn take_back(probe: &mut Probe) -> Checked {
    undo_by(probe, |point| format!("TAKEBACK {point}"))
}

fn unknown(probe: &mut Probe) -> Checked {
    probe.send("INFO colour blue\n")?;
    probe.search(&probe.positions.early[0])?;
    let answer = ask(probe, "FROBNICATE")?;
    require(answer == "UNKNOWN", || format!("it says {}, not UNKNOWN", excerpt(&answer)))
}
