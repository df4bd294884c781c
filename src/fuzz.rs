//! Entry points for the fuzzer in `tests/fuzz`. Each takes any bytes, and panics only on a bug.

use std::cell::RefCell;
use std::io::{self, Write};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::arena;
use crate::engine::session::SessionState;
use crate::engine::{Engine, EvalSource, Go, Printer, Request, Session, Strategy, TablePath};
use crate::games::draughts::Variant;
use crate::pdn::{self, PdnReader};
use crate::position::{GameType, Position};
use crate::protocol::dxp::{Action, Challenge, Conversation, DxpConfig, Framer, Message, Notice};
use crate::protocol::transport::{InputLine, LineReader};
use crate::protocol::{Output, gomocup, hub, native};

/// The real search and its thread cost far more than the protocol does, so one input in this many
/// gets them. The others get the textbook search, which needs no memory of its own.
const REAL_SEARCH_EVERY: u32 = 512;

/// Native commands: every `go` gets one `bestmove`, and every `query` one `response`.
pub fn native(bytes: &[u8]) {
    let lines = lines(bytes);
    lines.iter().for_each(|line| _ = native::Reply::parse(line));
    let requests: Vec<_> = lines.iter().flat_map(|line| native::parse_line(line)).collect();
    let output = Transcript::default();
    let served = serve(bytes, requests, native::NativePrinter::new(output.clone()));
    assert_eq!(output.count("bestmove "), count(&served, |r| matches!(r, Request::Go(_))));
    let is_query = |request: &Request| match request {
        Request::Say(answer) => answer.starts_with("response"),
        other => matches!(other, Request::Query(_)),
    };
    assert_eq!(output.count("response"), count(&served, is_query));
}

/// Hub commands: every `go` gets one `done`, and every `init` or `ping` its answer.
pub fn hub(bytes: &[u8]) {
    let output = Transcript::default();
    let (mut adapter, printer) = hub::Adapter::new(output.clone());
    let mut requests = adapter.set_up(GameType::default());
    for line in lines(bytes).iter().filter_map(|text| hub::HubLine::parse(text)) {
        requests.extend(adapter.requests(&line));
    }
    let served = serve(bytes, requests, printer);
    assert_eq!(output.count("done move="), count(&served, |r| matches!(r, Request::Go(_))));
    let answers = output.count("ready") + output.count("pong");
    assert_eq!(answers, count(&served, |request| *request == Request::IsReady));
}

/// Gomocup commands: each gets one answer on one line, but `INFO` none.
pub fn gomocup(bytes: &[u8]) {
    let mut engine = Engine::for_game(GameType::default());
    engine.configure(|options| options.hash_mb = 1).unwrap();
    let (mut brain, mut reader) = (gomocup::Brain::new(engine), gomocup::CommandReader::default());
    let stopped = crate::Stop::default();
    stopped.stop();
    for command in lines(bytes).iter().filter_map(|text| reader.read(&InputLine::Text(text))) {
        use gomocup::Command::{End, Info, Stop};
        if matches!(&command, Info { key, .. } if is_costly(key) || key == "thread_num") {
            continue;
        }
        let is_silent = matches!(command, Info { .. } | Stop | End);
        let lines = brain.serve(command, Instant::now(), &stopped);
        assert!(lines.iter().all(|line| !line.contains(['\n', '\r'])));
        let answers = lines.iter().filter(|line| !line.starts_with("MESSAGE")).count();
        assert_eq!(answers, usize::from(!is_silent));
    }
}

/// Whether an option, in lower case, takes memory or threads, or opens a file.
fn is_costly(name: &str) -> bool {
    ["hash", "threads", "file", "path"].iter().any(|end| name.ends_with(end))
}

/// A DXP peer's bytes, after one that picks the roles and how fast time passes. The engine plays
/// its first legal move. Whatever is sent can be read, and every game is legal PDN.
pub fn dxp(bytes: &[u8]) {
    let Some((&roles, bytes)) = bytes.split_first() else { return };
    let config = config(roles);
    let mut now = Instant::now();
    let mut conversation = Conversation::new(&config, 0, now);
    let mut position = Position::new(GameType::draughts(config.variant));
    let mut framer = Framer::default();
    for message in bytes.iter().filter_map(|&byte| framer.push(byte)) {
        conversation.receive(message, now);
        now += Duration::from_millis(100 * u64::from(roles >> 5));
        conversation.tick(now);
        if has_disconnected(&mut conversation, &mut position, now) {
            return;
        }
    }
    conversation.hang_up("the end of input");
    assert!(has_disconnected(&mut conversation, &mut position, now));
}

/// A byte that picks the game, a FEN, then a move a line. What is written reads back the same.
pub fn fen(bytes: &[u8]) {
    let Some((game, bytes)) = pick_game(bytes) else { return };
    let text = String::from_utf8_lossy(bytes);
    let mut lines = text.lines();
    let Ok(mut position) = Position::starting_at(game, lines.next()) else { return };
    lines.for_each(|text| _ = position.play_text(text));
    let (Some(fen), moves) = (position.fen(), position.legal_moves()) else { return };
    let copy = Position::from_fen(game, &fen).unwrap();
    assert_eq!((copy.fen(), &copy.legal_moves()), (Some(fen), &moves));
    for &mv in moves.iter().take(8) {
        assert_eq!(copy.parse_move(&mv.to_string()), Ok(mv));
    }
}

/// A PDN file: what was read is written, and reads back the same.
pub fn pdn(bytes: &[u8]) {
    pdn::check_round_trip(bytes);
}

/// A byte that picks the game, then a file of openings. Each can be played on, and reads back from
/// its own line.
pub fn openings(bytes: &[u8]) {
    let Some((game, bytes)) = pick_game(bytes) else { return };
    let read = |bytes: &[u8]| arena::parse_openings(bytes, game, None, &mut |_| {});
    for opening in read(bytes).unwrap_or_default() {
        assert_eq!(opening.ending(), None);
        let start = opening.start_fen().unwrap_or("startpos".into());
        let line = format!("{start} moves {}", opening.history_text());
        assert_eq!(read(line.as_bytes()).unwrap(), [opening], "{line}");
    }
}

fn pick_game(bytes: &[u8]) -> Option<(GameType, &[u8])> {
    let (&choice, rest) = bytes.split_first()?;
    Some((GameType::all().nth(usize::from(choice) % GameType::all().count())?, rest))
}

fn lines(bytes: &[u8]) -> Vec<String> {
    let (mut reader, mut lines) = (LineReader::new(bytes), Vec::new());
    while let Some(InputLine::Text(text)) = reader.next_line().unwrap() {
        lines.push(text.to_owned());
    }
    lines
}

fn count(requests: &[Request], is_wanted: fn(&Request) -> bool) -> usize {
    requests.iter().filter(|request| is_wanted(request)).count()
}

/// Serves the requests up to `quit`, and returns those.
fn serve(input: &[u8], requests: Vec<Request>, printer: impl Printer + 'static) -> Vec<Request> {
    let requests = requests.into_iter().take_while(|request| *request != Request::Quit);
    let is_real = crc32fast::hash(input).is_multiple_of(REAL_SEARCH_EVERY);
    let requests: Vec<_> = requests.filter_map(|request| tame(request, is_real)).collect();
    let mut engine = Engine::for_game(GameType::default());
    engine.configure(|options| options.hash_mb = 1).unwrap();
    if !is_real {
        let cheap = |options: &mut crate::Options| {
            options.strategy = Strategy::AlphaBeta;
            (options.table_path, options.eval) = (TablePath::Off, EvalSource::Material);
        };
        engine.configure(cheap).unwrap();
        serve_here(engine, printer, &requests);
        return requests;
    }
    let session = Session::new(engine, printer).unwrap();
    requests.iter().for_each(|request| assert!(session.submit(request.clone())));
    session.finish();
    requests
}

/// Serves a whole script on this thread. A fuzzer cannot afford a thread for each input.
fn serve_here(mut engine: Engine, printer: impl Printer + 'static, requests: &[Request]) {
    let state = RefCell::new(SessionState::new(engine.game_type(), Box::new(printer)));
    requests.iter().for_each(|request| state.borrow_mut().accept(request.clone()));
    let next =
        |engine: &mut Engine| state.borrow_mut().next_search(engine, &mut |_| unreachable!());
    while let Some(mut search) = next(&mut engine) {
        let result = search.run(&mut engine, &|event| state.borrow_mut().print(event), &|| {});
        state.borrow_mut().end_search(search, result);
    }
}

/// Keeps searches short and memory small, and opens no file that the input happens to name.
fn tame(request: Request, is_real: bool) -> Option<Request> {
    match request {
        Request::Go(go) => Some(Request::Go(Go {
            depth: Some(go.depth.unwrap_or(1).min(if is_real { 2 } else { 1 })),
            nodes: Some(go.nodes.unwrap_or(u64::MAX).min(100)),
            infinite: false,
            ponder: false,
            ..go
        })),
        Request::Perft(depth) => Some(Request::Perft(depth.min(1))),
        Request::SetOption { ref name, ref value } => {
            let name = name.to_lowercase();
            let is_costly = is_costly(&name)
                || !is_real && name == "strategy" && !value.eq_ignore_ascii_case("random");
            (!is_costly).then_some(request)
        }
        request => Some(request),
    }
}

#[derive(Clone, Default)]
struct Transcript(Arc<Mutex<Vec<u8>>>);

impl Transcript {
    /// How many lines start with `prefix`. No line may end in a blank or hold a control character.
    fn count(&self, prefix: &str) -> usize {
        let text = String::from_utf8(self.0.lock().unwrap().clone()).unwrap();
        let is_clean = |line: &str| line == line.trim_end() && !line.contains(char::is_control);
        assert!(text.split('\n').all(is_clean), "{text:?}");
        text.lines().filter(|line| line.starts_with(prefix)).count()
    }
}

impl Write for Transcript {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Output for Transcript {}

fn config(roles: u8) -> DxpConfig {
    let challenge = Challenge { time: Duration::from_secs(1), moves: 3, setup: None };
    DxpConfig {
        variant: Variant::ALL[usize::from(roles >> 2 & 7) % 6],
        name: "Damier".into(),
        challenge: (roles & 1 != 0).then_some(challenge),
        games: (roles & 2 != 0).then_some(2),
        limits: Go::default(),
        chat: None,
        timeout: Some(Duration::from_secs(2)),
    }
}

fn has_disconnected(
    conversation: &mut Conversation,
    position: &mut Position,
    now: Instant,
) -> bool {
    loop {
        let actions = conversation.take_actions();
        if actions.is_empty() {
            return false;
        }
        for action in actions {
            match action {
                Action::Send(message) => {
                    _ = Message::parse(message.to_string().as_bytes()).unwrap()
                }
                Action::Request(Request::SetUp(new)) => *position = new,
                Action::Request(Request::Go(_)) => {
                    conversation.on_engine_move(position.legal_moves().into_iter().next(), now);
                }
                Action::Notify(Notice::Game(game)) => {
                    let text = game.pdn.to_string();
                    let read: Vec<_> = PdnReader::new(text.as_bytes()).collect();
                    let is_whole =
                        matches!(&read[..], [Ok(read)] if read.main_line().count() == game.plies);
                    assert!(is_whole, "{text}");
                }
                Action::Disconnect(_) => return true,
                Action::Request(_) | Action::Notify(_) => {}
            }
        }
    }
}
