//! The same engine, embedded.

use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use damier::{
    Asset, BackgroundEngine, DataFault, Engine, Error, EvalSource, GameType, Limits, OptionFault,
    Position, Report, SessionHost, Stop, Strategy, TextSession,
};

fn start(game: &str) -> (Engine, Position) {
    let game = game.parse().unwrap();
    (Engine::for_game(game), Position::new(game))
}

fn asset(game: &str, asset: Asset) -> Vec<u8> {
    let file = game.parse::<GameType>().unwrap().asset_file(asset).unwrap();
    std::fs::read(format!("{}/src/assets/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn a_search_calls_back_on_this_thread_until_it_is_stopped() {
    let ((mut engine, position), stop) = (start("english"), Stop::default());
    let caller = Rc::new(std::thread::current().id());
    let best = engine.think(&position, &Limits::default().until(&stop), |report| {
        assert_eq!(std::thread::current().id(), *caller);
        if matches!(report, Report::Line(line) if line.depth == 6) {
            stop.stop();
        }
    });
    assert_eq!(best.unwrap().lines[0].depth, 6);
}

#[test]
fn a_poll_callback_ends_one_search_and_no_later_one() {
    for strategy in [Strategy::Best, Strategy::AlphaBeta] {
        let ((mut engine, position), polls) = (start("english"), Arc::new(AtomicU32::new(0)));
        engine.configure(|options| options.strategy = strategy).unwrap();
        let limits = Limits::default().infinite().poll(move || polls.fetch_add(1, Relaxed) == 1);
        assert!(engine.think(&position, &limits, |_| {}).is_some());
        assert_eq!(engine.think(&position, &limits.depth(5), |_| {}).unwrap().lines[0].depth, 5);
    }
}

/// Without optimisation, these few plies take more than this stack.
#[test]
fn a_search_does_not_overflow_a_small_stack() {
    let (mut engine, position) = start("english");
    let search = move || engine.think(&position, &Limits::default().nodes(30_000), |_| {});
    let thread = std::thread::Builder::new().stack_size(256 << 10).spawn(search).unwrap();
    assert!(thread.join().unwrap().is_some());
}

#[test]
#[should_panic = "in the callback"]
fn a_panic_in_the_callback_ends_an_infinite_search() {
    let (mut engine, position) = start("english");
    engine.think(&position, &Limits::default().infinite(), |_| panic!("in the callback"));
}

#[test]
fn errors_can_be_matched() {
    let (mut engine, position) = start("draughts");
    let refusal = engine.configure(|options| options.eval = EvalSource::File("no such".into()));
    let Err(Error::BadValue { option: "EvalFile", reason: OptionFault::File(fault), .. }) = refusal
    else {
        panic!("{refusal:?}")
    };
    assert!(matches!(fault, DataFault::Unreadable { kind: std::io::ErrorKind::NotFound, .. }));
    assert_eq!(engine.options().eval, EvalSource::Network);

    let (game, strategy, mut reports) = (position.game_type(), Strategy::Minasi, Vec::new());
    engine.configure(|options| options.strategy = strategy).unwrap();
    engine.think(&position, &Limits::default().nodes(1), |report| reports.push(report));
    assert_eq!(reports[0], Report::Warning(Error::NoStrategy { game, strategy }));
}

#[test]
fn added_bytes_take_the_place_of_built_in_data() {
    let (mut engine, _) = start("russian");
    let game = engine.game_type();
    let position = Position::from_fen(game, "W:WKa1,c3,e3,h2:Bb6,d6,f8,g5,h6").unwrap();
    let own_score = engine.evaluate(&position).unwrap();

    let weights = asset("english", Asset::Weights);
    let cut = engine.add_asset(game, Asset::Weights, &weights[..weights.len() / 2]);
    assert_eq!(
        cut,
        Err(Error::BadAsset { game, asset: Asset::Weights, reason: DataFault::Damaged })
    );
    let foreign = engine.add_asset(game, Asset::Book, &asset("pool", Asset::Book));
    assert!(matches!(foreign, Err(Error::BadAsset { reason: DataFault::Unsuitable(_), .. })));
    assert_eq!(engine.evaluate(&position), Ok(own_score));

    engine.add_asset(game, Asset::Weights, &weights).unwrap();
    let added_score = engine.evaluate(&position).unwrap();
    assert_ne!(added_score, own_score);
    engine.set_option("Game", "tictactoe").unwrap();
    engine.prepare(engine.game_type()).unwrap();
    assert_eq!(engine.evaluate(&position), Ok(added_score));
}

#[test]
fn the_last_book_move_has_a_reply_to_ponder_on() {
    let (mut engine, mut position) = start("russian");
    engine.configure(|options| options.own_book = true).unwrap();
    while let Some(longer) = engine.book_moves(&position).unwrap().iter().find(|it| it.pv.len() > 1)
    {
        position.play(longer.mv).unwrap();
    }
    let best = engine.think(&position, &Limits::default().time(Duration::from_secs(9)), |_| {});
    let best = best.unwrap();
    assert_eq!((best.lines[0].nodes, best.lines[0].pv.len()), (0, 1));
    position.play(best.mv).unwrap();
    assert!(position.legal_moves().contains(&best.ponder.unwrap()));
}

#[test]
fn background_jobs_run_in_order_and_outlive_a_panic() {
    let (engine, position) = start("english");
    let background = BackgroundEngine::new(engine).unwrap();
    drop(background.think(&position, Limits::default().infinite()));
    let failed = background.run(|_, _, _| -> () { panic!("on purpose") });
    let configured = background.run(|engine, _, _| engine.configure(|it| it.multi_pv = 3));
    let mut search = background.think(&position, Limits::default().depth(4));
    while search.next_report(Duration::MAX).is_some() {}
    let lines = search.lines().to_vec();
    assert!(search.is_done() && lines.len() == 3);
    assert_eq!(search.wait().unwrap().unwrap().lines, lines);
    assert_eq!((failed.wait(), configured.wait()), (Err(Error::EngineFailed), Ok(Ok(()))));

    let endless = background.think(&position, Limits::default().infinite());
    drop(background);
    assert!(endless.wait().unwrap().is_some());
}

#[derive(Default)]
struct Host {
    heard: Vec<String>,
    /// What to send during a search, last first.
    interruptions: Vec<&'static str>,
}

impl SessionHost for Host {
    fn write_line(&mut self, line: &str) {
        if !line.starts_with("info depth") {
            self.heard.push(line.split(' ').next().unwrap().into());
        }
    }

    fn poll_line(&mut self) -> Option<String> {
        self.interruptions.pop().map(String::from)
    }
}

/// The first word of each line that `text` is answered with, but for a search's lines.
fn answers(session: &mut TextSession, text: &str, during: &[&'static str]) -> String {
    let mut host = Host { interruptions: during.iter().rev().copied().collect(), heard: vec![] };
    session.send(text, &mut host);
    host.heard.join(" ")
}

#[test]
fn a_session_without_threads_hears_lines_during_a_search() {
    let session = &mut TextSession::new(start("english").0);
    let during = ["query p1turn", "isready", "stop"];
    assert_eq!(answers(session, "\ngo infinite", &during), "readyok bestmove response");
    assert_eq!(answers(session, "go ponder movetime 1", &["ponderhit"]), "bestmove");
    assert!(!session.send("quit", &mut Host::default()));
    assert_eq!(answers(session, "isready", &[]), "");
}

#[test]
fn a_session_without_threads_holds_a_move_back_for_a_later_line() {
    let session = &mut TextSession::new(start("tictactoe").0);
    assert_eq!(answers(session, "go infinite\nquery fen", &[]), "");
    assert_eq!(answers(session, "isready", &[]), "readyok");
    assert_eq!(answers(session, "stop", &[]), "bestmove response");
}

#[test]
fn a_session_without_threads_speaks_hub() {
    let session = &mut TextSession::new(start("english").0);
    assert!(answers(session, "hub", &[]).ends_with("param wait"));
    assert_eq!(answers(session, "init\ngo analyze", &["ping", "stop"]), "ready pong done");
}
