//! What the session's lock guards, and the order in which requests are served.

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::{Backend, Printer};
use crate::engine::{Event, Go, Handshake, Query, Request, Scoresheet, Stop};

/// A client this far ahead of a search that will end by itself is slowed down.
const LONGEST_QUEUE: usize = 4096;

pub enum SearchKind {
    Go(Box<Go>),
    Perft(u32),
}

/// A search, from the moment it is asked for, so that a `stop` can reach it before it starts.
pub struct QueuedSearch {
    pub work: SearchKind,
    pub stop: Stop,
}

impl QueuedSearch {
    /// Whether only the client can end it.
    pub fn is_unbounded(&self) -> bool {
        let infinite = matches!(&self.work, SearchKind::Go(go) if go.infinite);
        !self.stop.is_stopped() && (infinite || self.stop.is_pondering())
    }
}

#[allow(clippy::large_enum_variant, reason = "the queue is short, and mostly requests")]
enum Waiting {
    Request(Request),
    QueuedSearch(Arc<QueuedSearch>),
}

pub struct SessionState {
    /// Away while the search thread has it.
    pub backend: Option<Box<Backend>>,
    /// A search for the search thread to take, with the backend.
    pub handed_over: Option<(Arc<QueuedSearch>, Box<Backend>)>,
    running: Option<Arc<QueuedSearch>>,
    queue: VecDeque<Waiting>,
    printer: Box<dyn Printer>,
    open: bool,
}

impl SessionState {
    pub fn new(backend: Backend, printer: Box<dyn Printer>) -> Self {
        let backend = Some(Box::new(backend));
        Self {
            backend,
            handed_over: None,
            running: None,
            queue: VecDeque::new(),
            printer,
            open: true,
        }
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
                let stop = Stop::default();
                stop.set_pondering(go.ponder);
                self.enqueue_search(SearchKind::Go(Box::new(go)), stop);
            }
            Request::Perft(depth) => self.enqueue_search(SearchKind::Perft(depth), Stop::default()),
            request => self.queue.push_back(Waiting::Request(request)),
        }
        self.serve_queue();
    }

    /// Takes the backend back from a search that has printed its result.
    pub fn end_search(&mut self, backend: Box<Backend>) {
        self.running = None;
        self.backend = Some(backend);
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
        self.searches().filter(|search| search.is_unbounded()).for_each(|s| s.stop.stop());
    }

    fn searches(&self) -> impl Iterator<Item = &Arc<QueuedSearch>> {
        self.running.iter().chain(self.queue.iter().filter_map(|waiting| match waiting {
            Waiting::QueuedSearch(search) => Some(search),
            Waiting::Request(_) => None,
        }))
    }

    /// A search that was told to stop is as good as over, so `isready` waits for its move.
    fn is_thinking(&self) -> bool {
        self.running.as_ref().is_some_and(|search| !search.stop.is_stopped())
    }

    fn stop(&self) {
        self.searches().for_each(|search| search.stop.stop());
    }

    fn close(&mut self) {
        self.stop();
        self.open = false;
    }

    fn ponder_hit(&self) {
        self.searches().for_each(|search| search.stop.set_pondering(false));
    }

    fn enqueue_search(&mut self, work: SearchKind, stop: Stop) {
        self.queue.push_back(Waiting::QueuedSearch(Arc::new(QueuedSearch { work, stop })));
    }

    fn serve_queue(&mut self) {
        while let Some(mut backend) = self.backend.take() {
            match self.queue.pop_front() {
                Some(Waiting::QueuedSearch(search)) => self.start(search, backend),
                Some(Waiting::Request(request)) => {
                    if let Err(error) = self.serve(&mut backend, request) {
                        self.print(Event::Error(error.to_string()));
                    }
                    self.backend = Some(backend);
                }
                None => {
                    self.backend = Some(backend);
                    break;
                }
            }
        }
        self.flush();
    }

    fn start(&mut self, search: Arc<QueuedSearch>, backend: Box<Backend>) {
        self.running = Some(Arc::clone(&search));
        self.handed_over = Some((search, backend));
        if self.is_thinking() {
            // These were sent after this search was asked for, and may be waiting to stop it.
            let before = self.queue.len();
            self.queue.retain(|waiting| !matches!(waiting, Waiting::Request(Request::IsReady)));
            (self.queue.len()..before).for_each(|_| self.print(Event::Ready));
        }
    }

    fn serve(&mut self, backend: &mut Backend, request: Request) -> Result<()> {
        if matches!(
            request,
            Request::IsReady | Request::Query(Query::Eval | Query::Table | Query::Book)
        ) {
            for error in backend.prepare().err().into_iter().chain(backend.engine.take_shortfall())
            {
                self.print(Event::Error(error.to_string()));
            }
        }
        match request {
            Request::Hello(handshake) => {
                backend.counts_moves = handshake == Handshake::Uci;
                self.print(Event::Hello { handshake, game: backend.sheet.game_type() });
            }
            Request::IsReady => self.print(Event::Ready),
            Request::SetOption { name, value } => {
                let name = backend.set_option(&name, &value)?;
                self.print(Event::OptionSet { name, value });
            }
            Request::NewGame => backend.new_game(),
            Request::Position { fen, moves } => backend.sheet.set_text(fen.as_deref(), &moves)?,
            Request::SetUp(position) => backend.sheet = Scoresheet::of(position),
            Request::BadPosition(error) => {
                backend.sheet.lose_position();
                bail!(error);
            }
            Request::Moves(moves) => backend.sheet.play(&moves)?,
            Request::Undo => backend.sheet.undo()?,
            Request::Query(query) => self.print(Event::Answer(backend.answer(query))),
            Request::Diagram => {
                let position = backend.sheet.position().context("there is no position to draw")?;
                self.print(Event::Say(position.to_string()));
            }
            Request::Say(text) => self.print(Event::Say(text)),
            Request::Refuse(error) => bail!(error),
            Request::Go(_)
            | Request::Perft(_)
            | Request::Stop
            | Request::PonderHit
            | Request::Quit => unreachable!("`accept` queues no such request"),
        }
        Ok(())
    }
}
