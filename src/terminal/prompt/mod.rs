//! The native protocol for a person at a terminal: line editing, and output laid out for reading.

mod complete;
mod game_record;
mod history;
mod keyboard;
mod printer;
mod words;

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Editor};

use crate::engine::{Engine, Event, Go, Request, Scoresheet, Session};
use crate::position::Position;
use crate::types::GameResult;
use complete::Completion;
use game_record::GameRecord;
use keyboard::Keyboard;
use printer::{ReadablePrinter, SearchPurpose};
use words::{Input, PromptCommand};

const MOVE_MILLISECONDS: i64 = 1000;
const ADVICE_MILLISECONDS: i64 = 700;
/// How often the keyboard is looked at during a search.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// Serves the person at the terminal until `quit` or Ctrl-D.
pub fn run(engine: Engine) -> io::Result<()> {
    let config = Config::builder().completion_type(CompletionType::List).auto_add_history(true);
    let mut editor: Editor<Completion, DefaultHistory> =
        Editor::with_config(config.build()).map_err(io::Error::other)?;
    history::load(editor.history_mut());
    let mut prompt = Prompt::new(engine)?;
    let board = if cfg!(feature = "screen") { " For a board, run: damier play" } else { "" };
    prompt
        .printer
        .print(Event::Say(format!("{}. Type help, or Tab to complete.{board}", Engine::NAME)))?;
    while prompt.is_open {
        editor.set_helper(prompt.session.inspect(Completion::of));
        let game = prompt.session.inspect(Scoresheet::game_type).unwrap_or_default();
        match editor.readline(&format!("{game}> ")) {
            Ok(text) => {
                history::append(&text);
                prompt.printer.fit(editor.dimensions().map(|(columns, _)| columns.into()));
                prompt.run_lines(&text)?;
            }
            Err(ReadlineError::Interrupted) => {
                prompt.printer.print(Event::Say("To leave, type quit or Ctrl-D.".into()))?
            }
            Err(ReadlineError::Eof) => break,
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                prompt.printer.print(Event::Error("the line was not UTF-8".into()))?;
            }
            Err(error) => return Err(io::Error::other(error)),
        }
    }
    Ok(())
}

struct Prompt {
    session: Session,
    events: Receiver<Event>,
    printer: ReadablePrinter,
    keyboard: Keyboard,
    record: GameRecord,
    /// What was typed, and has not been served.
    waiting: VecDeque<Input>,
    is_open: bool,
    /// Whether moves were played or taken back since the board was last drawn.
    is_board_due: bool,
    /// Whether the search under way ends in a move on the board.
    plays_best_move: bool,
}

impl Prompt {
    fn new(engine: Engine) -> io::Result<Self> {
        let (sender, events) = channel();
        let (session, printer) = (Session::new(engine, sender)?, ReadablePrinter::new());
        Ok(Self {
            session,
            events,
            printer,
            keyboard: Keyboard::new(),
            record: GameRecord::default(),
            waiting: VecDeque::new(),
            is_open: true,
            is_board_due: false,
            plays_best_move: false,
        })
    }

    /// Serves a line, or several that were pasted, to the end of any search.
    fn run_lines(&mut self, text: &str) -> io::Result<()> {
        self.keyboard.take_interrupt();
        self.waiting.extend(words::parse(text));
        loop {
            let idle = self.session.inspect(|sheet| sheet.playable().cloned());
            if idle.is_some() {
                while let Ok(event) = self.events.try_recv() {
                    self.show(event)?;
                }
            }
            match (self.waiting.pop_front().filter(|_| self.is_open), idle) {
                // What was typed after `play` must wait for the engine's move.
                (Some(input), None) if self.plays_best_move => {
                    self.waiting.push_front(input);
                    self.watch_search()?;
                }
                (None, Some(_)) => break,
                (Some(Input::Native(requests)), _) => {
                    requests.into_iter().for_each(|it| self.submit(it))
                }
                (Some(Input::Prompt(word)), Some(position)) => {
                    let served = self.serve(word, position);
                    served.unwrap_or_else(|why| self.submit(Request::Refuse(why.to_string())));
                }
                (input, None) => {
                    input.into_iter().for_each(|input| self.waiting.push_front(input));
                    self.watch_search()?;
                }
            }
        }
        if std::mem::take(&mut self.is_board_due)
            && let Some(Some(board)) = self.session.inspect(board)
        {
            self.printer.print(Event::Say(board))?;
        }
        Ok(())
    }

    fn watch_search(&mut self) -> io::Result<()> {
        if let Ok(event) = self.events.recv_timeout(POLL_INTERVAL) {
            self.show(event)?;
        }
        if self.keyboard.take_interrupt() {
            self.printer.wipe_echo()?;
            self.session.submit(Request::Stop);
        }
        self.waiting.extend(self.keyboard.typed_line().iter().flat_map(|line| words::parse(line)));
        // An input that waits must not keep a later one from ending the search.
        let ends_search = |input: &Input| matches!(input, Input::Native(it) if matches!(it[..], [Request::Stop | Request::Quit]));
        if self.waiting.iter().any(ends_search) {
            self.session.submit(Request::Stop);
        }
        Ok(())
    }

    fn submit(&mut self, request: Request) {
        self.is_board_due =
            matches!(request, Request::Moves(_) | Request::Undo | Request::SetUp(_));
        let is_game = |name: &str| ["game", "uci_variant"].contains(&&*name.to_ascii_lowercase());
        match &request {
            Request::NewGame | Request::Position { .. } => self.record = GameRecord::default(),
            Request::SetOption { name, .. } if is_game(name) => self.record = GameRecord::default(),
            _ => {}
        }
        self.is_open &= self.session.submit(request);
    }

    /// There is no position after a bad FEN or a forfeit.
    fn serve(&mut self, word: PromptCommand, position: Option<Position>) -> Result<()> {
        let game = self.session.inspect(Scoresheet::game_type).unwrap_or_default();
        let position = position.context("there is no position to play from: type new");
        match word {
            PromptCommand::New(name) => {
                let game = name.map_or(Ok(game), |name| name.parse())?;
                self.submit(Request::NewGame);
                self.set_up(Position::new(game));
            }
            PromptCommand::ShowFen => {
                self.submit(Request::Say(position?.fen().context("this game has no FEN")?))
            }
            PromptCommand::Undo => {
                position.iter().for_each(|position| self.record.remember(position));
                self.submit(Request::Undo);
            }
            PromptCommand::Redo => {
                let mv = self.record.undone_move(&position?).context("there is no move to redo")?;
                self.submit(Request::Moves(mv.to_string()));
            }
            PromptCommand::Play => {
                let position = position?;
                ensure!(position.ending().is_none(), "the game is over");
                self.printer.sum_up_next_search(SearchPurpose::Move, position);
                self.plays_best_move = true;
                self.submit(Request::Go(Go {
                    move_time: Some(MOVE_MILLISECONDS),
                    ..Go::default()
                }));
            }
            PromptCommand::Hint => self.advise(SearchPurpose::Hint, position?)?,
            PromptCommand::Eval => self.advise(SearchPurpose::Evaluation, position?)?,
            PromptCommand::Load(words) => {
                let (end, remarks) = self.record.load(&words)?;
                self.submit(Request::Say(remarks));
                self.set_up(end);
            }
            PromptCommand::Save(name) => {
                let said = self.record.save(&position?, &name)?;
                self.submit(Request::Say(said));
            }
            PromptCommand::Paste(text) => {
                let end = self.record.paste(&position.unwrap_or(Position::new(game)), &text)?;
                self.set_up(end);
            }
        }
        Ok(())
    }

    fn set_up(&mut self, position: Position) {
        if self.session.inspect(Scoresheet::game_type) != Some(position.game_type()) {
            let value = position.game_type().to_string();
            self.session.submit(Request::SetOption { name: "Game".into(), value });
        }
        self.submit(Request::SetUp(position));
    }

    fn advise(&mut self, purpose: SearchPurpose, position: Position) -> Result<()> {
        if position.legal_moves().is_empty() {
            bail!("the game is over");
        }
        self.printer.sum_up_next_search(purpose, position);
        self.submit(Request::Go(Go { move_time: Some(ADVICE_MILLISECONDS), ..Go::default() }));
        Ok(())
    }

    fn show(&mut self, event: Event) -> io::Result<()> {
        self.is_board_due &= !matches!(event, Event::Error(_));
        if let Event::BestMove(best) = &event
            && std::mem::take(&mut self.plays_best_move)
            && let Some(best) = best
        {
            self.waiting.push_front(Input::Native(vec![Request::Moves(best.mv.to_string())]));
        }
        self.printer.print(event)
    }
}

fn board(sheet: &Scoresheet) -> Option<String> {
    let diagram = sheet.position()?.to_string();
    let result = match sheet.outcome().map(GameResult::winner) {
        None => return Some(diagram),
        Some(None) => "it is drawn".into(),
        Some(Some(side)) => {
            format!("the {} player wins", ["first", "second"][side.index()])
        }
    };
    Some(format!("{}\nThe game is over: {result}.", diagram.trim_end()))
}
