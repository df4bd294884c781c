//! What the session's lock guards, and the order in which requests are served.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Printer;
use crate::engine::{Core, Event, Go, Query, Request, Signals};

/// A client this far ahead of a search that will end by itself is slowed down.
const LONGEST_QUEUE: usize = 4096;

pub enum Work {
    Go(Box<Go>),
    Perft(u32),
}

/// A search, from the moment it is asked for, so that a `stop` can reach it before it starts.
pub struct Search {
    pub work: Work,
    pub signals: Signals,
}

impl Search {
    /// Whether only the client can end it.
    pub fn is_unbounded(&self) -> bool {
        let infinite = matches!(&self.work, Work::Go(go) if go.infinite);
        !self.signals.is_stopped() && (infinite || self.signals.is_pondering())
    }
}

enum Waiting {
    Request(Request),
    Search(Arc<Search>),
}

pub struct Desk {
    /// Away while the search thread has it.
    pub core: Option<Box<Core>>,
    /// A search for the search thread to take, with the core.
    pub handed_over: Option<(Arc<Search>, Box<Core>)>,
    running: Option<Arc<Search>>,
    queue: VecDeque<Waiting>,
    printer: Box<dyn Printer>,
    open: bool,
}

impl Desk {
    pub fn new(core: Core, printer: Box<dyn Printer>) -> Self {
        let core = Some(Box::new(core));
        Self { core, handed_over: None, running: None, queue: VecDeque::new(), printer, open: true }
    }

    pub fn is_open(&self) -> bool {
        self.open
    }

    pub fn is_idle(&self) -> bool {
        self.running.is_none()
    }

    pub fn is_swamped(&self) -> bool {
        self.queue.len() >= LONGEST_QUEUE
            && self.running.as_ref().is_some_and(|s| !s.is_unbounded())
    }

    pub fn accept(&mut self, request: Request) {
        match request {
            _ if !self.open => return,
            Request::Stop => self.stop(),
            Request::Quit => self.close(),
            Request::PonderHit => self.ponder_hit(),
            Request::IsReady if self.is_thinking() => self.print(Event::Ready),
            Request::Go(go) => {
                let signals = if go.ponder { Signals::pondering() } else { Signals::default() };
                self.enqueue_search(Work::Go(Box::new(go)), signals);
            }
            Request::Perft(depth) => self.enqueue_search(Work::Perft(depth), Signals::default()),
            request => self.queue.push_back(Waiting::Request(request)),
        }
        self.serve_queue();
    }

    /// Takes the core back from a search that has printed its result.
    pub fn end_search(&mut self, core: Box<Core>) {
        self.running = None;
        self.core = Some(core);
        self.serve_queue();
    }

    pub fn print(&mut self, event: Event) {
        self.printer.print(event);
    }

    pub fn flush(&mut self) {
        if let Err(error) = self.printer.flush() {
            log::info!("the client has gone: {error}");
            self.close();
        }
    }

    pub fn stop_unbounded(&self) {
        self.searches().filter(|search| search.is_unbounded()).for_each(|s| s.signals.stop());
    }

    fn searches(&self) -> impl Iterator<Item = &Arc<Search>> {
        self.running.iter().chain(self.queue.iter().filter_map(|waiting| match waiting {
            Waiting::Search(search) => Some(search),
            Waiting::Request(_) => None,
        }))
    }

    /// A search that was told to stop is as good as over, so `isready` waits for its move.
    fn is_thinking(&self) -> bool {
        self.running.as_ref().is_some_and(|search| !search.signals.is_stopped())
    }

    fn stop(&self) {
        self.searches().for_each(|search| search.signals.stop());
    }

    fn close(&mut self) {
        self.stop();
        self.open = false;
    }

    fn ponder_hit(&self) {
        self.searches().for_each(|search| search.signals.ponder_hit());
    }

    fn enqueue_search(&mut self, work: Work, signals: Signals) {
        self.queue.push_back(Waiting::Search(Arc::new(Search { work, signals })));
    }

    fn serve_queue(&mut self) {
        while let Some(mut core) = self.core.take() {
            match self.queue.pop_front() {
                Some(Waiting::Search(search)) => self.start(search, core),
                Some(Waiting::Request(request)) => {
                    if let Err(error) = self.serve(&mut core, request) {
                        self.print(Event::Error(error));
                    }
                    self.core = Some(core);
                }
                None => {
                    self.core = Some(core);
                    break;
                }
            }
        }
        self.flush();
    }

    fn start(&mut self, search: Arc<Search>, core: Box<Core>) {
        self.running = Some(Arc::clone(&search));
        self.handed_over = Some((search, core));
        if self.is_thinking() {
            // These were sent after this search was asked for, and may be waiting to stop it.
            let before = self.queue.len();
            self.queue.retain(|waiting| !matches!(waiting, Waiting::Request(Request::IsReady)));
            (self.queue.len()..before).for_each(|_| self.print(Event::Ready));
        }
    }

    fn serve(&mut self, core: &mut Core, request: Request) -> Result<(), String> {
        if matches!(request, Request::IsReady | Request::Query(Query::Eval | Query::Table))
            && let Err(error) = core.prepare()
        {
            self.print(Event::Error(error));
        }
        match request {
            Request::Hello(handshake) => {
                self.print(Event::Hello { handshake, game: core.game().into() });
            }
            Request::IsReady => self.print(Event::Ready),
            Request::SetOption { name, value } => {
                let name = core.set_option(&name, &value)?;
                self.print(Event::OptionSet { name, value });
            }
            Request::NewGame => core.new_game(),
            Request::Position { fen, moves } => core.set_position(fen.as_deref(), &moves)?,
            Request::BadPosition(error) => {
                core.lose_position();
                return Err(error);
            }
            Request::Moves(moves) => core.play(&moves)?,
            Request::Undo => core.undo()?,
            Request::Query(query) => self.print(Event::Answer(core.answer(query))),
            Request::Diagram => {
                let referee = core.referee().ok_or("there is no position to draw")?;
                self.print(Event::Say(referee.diagram()));
            }
            Request::Say(text) => self.print(Event::Say(text)),
            Request::Refuse(error) => return Err(error),
            Request::Go(_)
            | Request::Perft(_)
            | Request::Stop
            | Request::PonderHit
            | Request::Quit => unreachable!("`accept` queues no such request"),
        }
        Ok(())
    }
}
