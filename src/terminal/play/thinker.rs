//! The engine, on a thread of its own so that the screen stays alive.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::thread;
use std::time::{Duration, Instant};

use super::settings::Settings;
use super::table::Table;
use crate::engine::{Clock, Core, Go, Info, Report, Signals};
use crate::game::Side;
use crate::workers::STACK_BYTES;

const GLANCE: Duration = Duration::from_millis(150);
const HINT_TIME: Duration = Duration::from_millis(700);
/// The options that make a player of the engine. Advice comes at full strength.
const HANDICAPS: [&str; 3] = ["Skill", "Strategy", "ModelFile"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    Move,
    Hint,
    /// A score for the evaluation bar.
    Score,
}

type Options = BTreeMap<&'static str, String>;

struct Task {
    aim: Aim,
    game: String,
    options: Options,
    fen: Option<String>,
    moves: String,
    go: Go,
    signals: Arc<Signals>,
    replies: Sender<Reply>,
}

enum Reply {
    Report(Report),
    Done(Option<String>),
}

/// A search under way. Dropping it stops the search.
pub struct Thought {
    pub aim: Aim,
    pub started: Instant,
    /// About how long it will take.
    pub allowance: Duration,
    pub info: Option<Info>,
    pub remark: String,
    pub error: Option<String>,
    pub is_done: bool,
    pub best: Option<String>,
    signals: Arc<Signals>,
    replies: Receiver<Reply>,
}

impl Thought {
    /// Takes in what the engine has said since the last call.
    pub fn listen(&mut self) -> io::Result<()> {
        while !self.is_done {
            match self.replies.try_recv() {
                Ok(Reply::Report(Report::Line(info))) if info.rank.unwrap_or(1) == 1 => {
                    self.info = Some(info)
                }
                Ok(Reply::Report(Report::Line(_))) => {}
                Ok(Reply::Report(Report::Text(text))) => self.remark = text,
                Ok(Reply::Report(Report::Error(error))) => self.error = Some(error),
                Ok(Reply::Done(best)) => (self.is_done, self.best) = (true, best),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => {
                    return Err(io::Error::other("the engine failed"));
                }
            }
        }
        Ok(())
    }

    /// Asks for the best move so far.
    pub fn hurry(&self) {
        self.signals.stop();
    }
}

impl Drop for Thought {
    fn drop(&mut self) {
        self.hurry();
    }
}

pub struct Thinker {
    tasks: Sender<Task>,
}

impl Thinker {
    pub fn start() -> io::Result<Self> {
        let (tasks, inbox) = channel();
        thread::Builder::new()
            .name("search".into())
            .stack_size(STACK_BYTES)
            .spawn(|| work(inbox))?;
        Ok(Self { tasks })
    }

    pub fn think(&self, aim: Aim, table: &Table, settings: &Settings) -> Thought {
        let (go, allowance) = limit(aim, table, settings);
        let mut options = settings.options.clone();
        options.retain(|name, _| aim == Aim::Move || !HANDICAPS.contains(name));
        let moves: Vec<_> = table.played().iter().map(|played| played.text.as_str()).collect();
        let (sender, replies) = channel();
        let signals = Arc::new(Signals::default());
        // If the thread has died, the closed channel of replies will tell.
        let _ = self.tasks.send(Task {
            aim,
            game: settings.game.clone(),
            options,
            fen: table.start.clone(),
            moves: moves.join(" "),
            go,
            signals: Arc::clone(&signals),
            replies: sender,
        });
        let (info, remark, error, is_done, best) = Default::default();
        let started = Instant::now();
        Thought { aim, started, allowance, info, remark, error, is_done, best, signals, replies }
    }
}

fn limit(aim: Aim, table: &Table, settings: &Settings) -> (Go, Duration) {
    let millis = |time: Duration| Some(time.as_millis() as i64);
    let time = match (aim, table.clock) {
        (Aim::Move, Some(control)) => {
            // The screen looks for the move only now and then, and that time is the engine's too.
            let left = |side| table.time(side).saturating_sub(Duration::from_millis(50));
            let clock =
                |side| Clock { time: millis(left(side)), increment: millis(control.increment) };
            let go = Go { players: Side::BOTH.map(clock), ..Go::default() };
            return (go, table.time(table.mover()) / 20 + control.increment);
        }
        (Aim::Move, None) => settings.move_time,
        (Aim::Hint, _) => HINT_TIME,
        (Aim::Score, _) => GLANCE,
    };
    (Go { move_time: millis(time), ..Go::default() }, time)
}

fn work(inbox: Receiver<Task>) {
    // The opponent and the adviser, each with the options that it was made with.
    let mut engines: [Option<(Core, Options)>; 2] = [None, None];
    for task in inbox {
        let best = perform(&task, &mut engines[usize::from(task.aim != Aim::Move)]);
        let best = best.unwrap_or_else(|error| {
            let _ = task.replies.send(Reply::Report(Report::Error(error)));
            None
        });
        let _ = task.replies.send(Reply::Done(best));
    }
}

fn perform(task: &Task, engine: &mut Option<(Core, Options)>) -> Result<Option<String>, String> {
    engine.take_if(|(core, options)| core.game() != task.game || *options != task.options);
    let (core, _) = match engine {
        Some(engine) => engine,
        None => {
            let mut core = Core::new(&task.game)?;
            for (name, value) in &task.options {
                core.set_option(name, value)?;
            }
            engine.insert((core, task.options.clone()))
        }
    };
    if !task.moves.contains(' ') {
        // With at most one move played this is a new game, which deserves a new seed.
        core.new_game();
    }
    core.set_position(task.fen.as_deref(), &task.moves)?;
    let mut report = |report| drop(task.replies.send(Reply::Report(report)));
    Ok(core.think(&task.go, &task.signals, &mut report).map(|choice| choice.best))
}
