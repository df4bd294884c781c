//! The order in which a session serves requests.

use std::collections::VecDeque;
use std::sync::Arc;

use super::client::Client;
use super::search::{QueuedSearch, SearchKind, StartedSearch};
use super::{Event, Handshake, Printer, Query, Request, Scoresheet};
use crate::engine::Engine;
use crate::position::GameType;

/// Gives the bytes of the file that [`GameType::asset_file`] names, or says why it cannot.
pub type Fetch<'a> = dyn FnMut(&str) -> Result<Vec<u8>, String> + 'a;

#[allow(clippy::large_enum_variant, reason = "the queue is short, and mostly requests")]
enum Waiting {
    Request(Request),
    Search(Arc<QueuedSearch>),
}

pub struct SessionState {
    /// `None` while a search has it.
    client: Option<Box<Client>>,
    /// The search under way, until its result is printed.
    running: Option<Arc<QueuedSearch>>,
    /// The result of an infinite or pondering search that has ended before the client's word.
    held_result: Option<Event>,
    queue: VecDeque<Waiting>,
    printer: Box<dyn Printer>,
    is_open: bool,
}

impl SessionState {
    pub fn new(game: GameType, printer: Box<dyn Printer>) -> Self {
        Self {
            client: Some(Box::new(Client::new(game))),
            running: None,
            held_result: None,
            queue: VecDeque::new(),
            printer,
            is_open: true,
        }
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Acts on a request that overtakes a search, and queues any other for [`Self::next_search`].
    pub fn accept(&mut self, request: Request) {
        match request {
            _ if !self.is_open => {}
            Request::Stop => self.stop(),
            Request::Quit => self.close(),
            Request::PonderHit => self.searches().for_each(|search| search.start_clock()),
            Request::IsReady if self.is_thinking() => self.print(Event::Ready),
            Request::Go(go) => self.enqueue(SearchKind::Go(Box::new(go))),
            Request::Perft(depth) => self.enqueue(SearchKind::Perft(depth)),
            request => self.queue.push_back(Waiting::Request(request)),
        }
    }

    /// Serves the queue up to its next search, which the caller must run and give to
    /// [`Self::end_search`].
    pub fn next_search(&mut self, engine: &mut Engine, fetch: &mut Fetch) -> Option<StartedSearch> {
        let search = self.serve_queue(engine, fetch);
        self.flush();
        // A flush that fails stops every search, and the held one must not wait for ever.
        if self.held_result.is_some() && !self.is_open {
            return self.next_search(engine, fetch);
        }
        search
    }

    pub fn end_search(&mut self, search: StartedSearch, result: Event) {
        (self.client, self.held_result) = (Some(search.client), Some(result));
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

    fn searches(&self) -> impl Iterator<Item = &Arc<QueuedSearch>> {
        self.running.iter().chain(self.queue.iter().filter_map(|waiting| match waiting {
            Waiting::Search(search) => Some(search),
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
        self.is_open = false;
    }

    fn enqueue(&mut self, kind: SearchKind) {
        self.queue.push_back(Waiting::Search(Arc::new(QueuedSearch::new(kind))));
    }

    fn serve_queue(&mut self, engine: &mut Engine, fetch: &mut Fetch) -> Option<StartedSearch> {
        if self.running.as_ref().is_some_and(|search| search.is_unbounded()) {
            return None;
        }
        let mut client = self.client.take()?;
        if let (Some(search), Some(result)) = (self.running.take(), self.held_result.take()) {
            client.lag.end_turn(search.time_on_clock());
            self.print(result);
        }
        while let Some(waiting) = self.queue.pop_front() {
            match waiting {
                Waiting::Request(request) => {
                    if let Err(error) = self.serve(&mut client, engine, fetch, request) {
                        self.print(Event::Error(error));
                    }
                }
                Waiting::Search(search) => {
                    if matches!(search.kind, SearchKind::Go(_)) {
                        self.fetch_missing(engine, client.sheet.game_type(), fetch);
                    }
                    self.start(Arc::clone(&search));
                    return Some(StartedSearch { search, client });
                }
            }
        }
        self.client = Some(client);
        None
    }

    fn start(&mut self, search: Arc<QueuedSearch>) {
        self.running = Some(search);
        if self.is_thinking() {
            // These were sent after this search was asked for, and may be waiting to stop it.
            let before = self.queue.len();
            self.queue.retain(|waiting| !matches!(waiting, Waiting::Request(Request::IsReady)));
            (self.queue.len()..before).for_each(|_| self.print(Event::Ready));
        }
    }

    fn fetch_missing(&mut self, engine: &mut Engine, game: GameType, fetch: &mut Fetch) {
        for asset in engine.missing_assets(game) {
            let Some(file) = game.asset_file(asset) else { continue };
            let added = match fetch(file) {
                Ok(bytes) => engine.add_asset(game, asset, &bytes).map_err(|it| it.to_string()),
                Err(cause) => Err(format!("cannot get {file}: {cause}")),
            };
            if let Err(error) = added {
                self.print(Event::Error(error));
            }
        }
    }

    /// An error is the line that the client gets.
    fn serve(
        &mut self,
        client: &mut Client,
        engine: &mut Engine,
        fetch: &mut Fetch,
        request: Request,
    ) -> Result<(), String> {
        let game = client.sheet.game_type();
        if matches!(
            request,
            Request::IsReady | Request::Query(Query::Eval | Query::Table | Query::Book)
        ) {
            self.fetch_missing(engine, game, fetch);
            for error in engine.prepare_with_warnings(game) {
                self.print(Event::Error(error.to_string()));
            }
        }
        let words = |error: crate::Error| error.to_string();
        match request {
            Request::Hello(handshake) => {
                client.counts_moves = handshake == Handshake::Uci;
                self.print(Event::Hello { handshake, game });
            }
            Request::IsReady => self.print(Event::Ready),
            Request::SetOption { name, value } => {
                let name = client.set_option(engine, &name, &value).map_err(words)?;
                self.print(Event::OptionSet { name, value });
            }
            Request::NewGame => client.new_game(engine),
            Request::Position { fen, moves } => {
                client.sheet.set_text(fen.as_deref(), &moves).map_err(words)?;
            }
            Request::SetUp(position) => client.sheet = Scoresheet::of(position),
            Request::BadPosition(error) => {
                client.sheet.lose_position();
                return Err(error);
            }
            Request::Moves(moves) => client.sheet.play(&moves).map_err(words)?,
            Request::Undo => client.sheet.undo().map_err(words)?,
            Request::Query(query) => {
                let answer = client.answer(engine, query);
                let answer =
                    answer.inspect_err(|error| self.print(Event::Error(error.to_string())));
                self.print(Event::Answer(answer.unwrap_or(super::Answer::None)));
            }
            Request::Diagram => {
                let position = client.sheet.position().ok_or("there is no position to draw")?;
                self.print(Event::Say(position.to_string()));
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

/// What only a session with a thread of its own asks.
#[cfg(feature = "cli")]
impl SessionState {
    /// Whether a search has the engine.
    pub fn is_searching(&self) -> bool {
        self.client.is_none()
    }

    /// The client's game, once every request has been served.
    pub fn idle_sheet(&self) -> Option<&Scoresheet> {
        self.client.as_deref().filter(|_| self.running.is_none()).map(|client| &client.sheet)
    }

    /// Whether the client is far ahead of a search that will end by itself.
    pub fn has_long_queue(&self) -> bool {
        const LONG_QUEUE: usize = 4096;
        self.queue.len() >= LONG_QUEUE && self.running.as_ref().is_some_and(|it| !it.is_unbounded())
    }

    pub fn stop_unbounded(&self) {
        self.searches().filter(|search| search.is_unbounded()).for_each(|it| it.stop.stop());
    }
}
