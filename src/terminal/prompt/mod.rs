//! The native protocol for a person at a terminal: line editing, and output laid out for reading.

mod complete;
mod history;
mod keyboard;
mod printer;

use std::io;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Editor};

use crate::engine::{Engine, Event, NAME, Request, Scoresheet, Session};
use crate::game::Outcome;
use crate::protocol::native::parse_line;
use complete::Words;
use keyboard::Keyboard;
use printer::ReadablePrinter;

/// How often the keyboard is looked at during a search.
const GLANCE: Duration = Duration::from_millis(20);

/// Serves the person at the terminal until `quit` or Ctrl-D.
pub fn run(engine: Engine) -> io::Result<()> {
    let config = Config::builder().completion_type(CompletionType::List).auto_add_history(true);
    let mut editor: Editor<Words, DefaultHistory> =
        Editor::with_config(config.build()).map_err(io::Error::other)?;
    history::load(editor.history_mut());
    let mut prompt = Prompt::new(engine)?;
    let board = if cfg!(feature = "screen") { " For a board, run: damier play" } else { "" };
    prompt.printer.print(Event::Say(format!("{NAME}. Type help, or Tab to complete.{board}")))?;
    while prompt.is_open {
        editor.set_helper(prompt.session.inspect(Words::of));
        let game = prompt.session.inspect(Scoresheet::game_type).unwrap_or_default();
        match editor.readline(&format!("{game}> ")) {
            Ok(text) => {
                history::append(&text);
                prompt.obey(&text)?;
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
    is_open: bool,
    /// Whether moves were played or taken back since the board was last drawn.
    is_board_due: bool,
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
            is_open: true,
            is_board_due: false,
        })
    }

    /// Serves a line, or several that were pasted, to the end of any search.
    fn obey(&mut self, text: &str) -> io::Result<()> {
        self.keyboard.take_interrupt();
        self.submit(text);
        while self.session.inspect(|_| ()).is_none() {
            if let Ok(event) = self.events.recv_timeout(GLANCE) {
                self.show(event)?;
            }
            if self.keyboard.take_interrupt() {
                self.printer.wipe_echo()?;
                self.session.submit(Request::Stop);
            }
            if let Some(line) = self.keyboard.typed_line() {
                self.submit(&line);
            }
        }
        while let Ok(event) = self.events.try_recv() {
            self.show(event)?;
        }
        if std::mem::take(&mut self.is_board_due)
            && let Some(Some(board)) = self.session.inspect(board)
        {
            self.printer.print(Event::Say(board))?;
        }
        Ok(())
    }

    fn submit(&mut self, text: &str) {
        for request in text.split(['\n', '\r']).flat_map(|line| parse_line(line.trim())) {
            self.is_board_due = matches!(request, Request::Moves(_) | Request::Undo);
            self.is_open &= self.session.submit(request);
        }
    }

    fn show(&mut self, event: Event) -> io::Result<()> {
        self.is_board_due &= !matches!(event, Event::Error(_));
        self.printer.print(event)
    }
}

fn board(sheet: &Scoresheet) -> Option<String> {
    let diagram = sheet.position()?.to_string();
    let result = match sheet.outcome() {
        None => return Some(diagram),
        Some(Outcome::Draw) => "it is drawn".into(),
        Some(Outcome::Win(side)) => {
            format!("the {} player wins", ["first", "second"][side.index()])
        }
    };
    Some(format!("{}\nThe game is over: {result}.", diagram.trim_end()))
}
