//! The library with no data built in: `cargo test --no-default-features --test without_data`.

#![cfg(not(feature = "embedded"))]

use damier::{
    Asset, Engine, Error, EvalSource, GameResult, GameType, Limits, Position, Report, SessionHost,
    TextSession,
};

fn read(file: &str) -> Vec<u8> {
    std::fs::read(format!("{}/src/assets/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn an_engine_without_weights_says_so_every_time_and_does_not_play() {
    let game = GameType::default();
    let (mut engine, start) = (Engine::for_game(game), Position::new(game));
    let (missing, limits) =
        (Error::MissingAsset { game, asset: Asset::Weights }, Limits::default().depth(2));
    for _ in 0..2 {
        let mut reports = Vec::new();
        assert_eq!(engine.think(&start, &limits, |report| reports.push(report)), None);
        assert_eq!(reports, [Report::Warning(missing.clone())]);
        assert_eq!(engine.prepare(game), Err(missing.clone()));
        assert_eq!(engine.evaluate(&start), Err(missing.clone()));
        assert_eq!(engine.bench(1, |_, _| {}), Err(missing.clone()));
    }
    engine.configure(|options| options.eval = EvalSource::Handwritten).unwrap();
    assert!(engine.think(&start, &limits, |_| {}).is_some());
}

#[test]
fn an_engine_plays_with_the_bytes_that_it_asks_for() {
    let game: GameType = "italian".parse().unwrap();
    let (mut engine, start) = (Engine::for_game(game), Position::new(game));
    assert_eq!(engine.missing_assets(game), Asset::ALL);
    assert_eq!(engine.book_moves(&start), Ok(Vec::new()));
    for asset in engine.missing_assets(game) {
        engine.add_asset(game, asset, &read(game.asset_file(asset).unwrap())).unwrap();
    }
    assert_eq!(engine.missing_assets(game), []);
    assert!(engine.think(&start, &Limits::default().depth(2), |_| {}).is_some());
    assert!(!engine.book_moves(&start).unwrap().is_empty());
    let ending = Position::from_fen(game, "W:WK22,K23,K27:BK1").unwrap();
    assert_eq!(engine.table_value(&ending), Ok(Some(GameResult::FirstPlayerWins)));
}

#[derive(Default)]
struct Host {
    is_online: bool,
    fetched: Vec<String>,
    lines: Vec<String>,
}

impl SessionHost for Host {
    fn write_line(&mut self, line: &str) {
        self.lines.push(line.into());
    }

    fn fetch(&mut self, file: &str) -> Result<Vec<u8>, String> {
        if !self.is_online {
            return Err("no network".into());
        }
        self.fetched.push(file.into());
        Ok(read(file))
    }
}

#[test]
fn a_session_fetches_only_the_game_that_is_wanted_and_tries_again_after_a_failure() {
    let (mut session, mut host) =
        (TextSession::new(Engine::for_game(GameType::default())), Host::default());
    session.send(
        "ugi\nsetoption name Game value pool\nsetoption name TablePath value none",
        &mut host,
    );
    host.lines.clear();
    session.send("go depth 1", &mut host);
    assert_eq!(host.lines[0], "info string error: cannot get weights/russian.weights: no network");
    assert_eq!(host.lines.last().unwrap(), "bestmove 0000");

    host = Host { is_online: true, ..Host::default() };
    session.send("isready\ngo depth 1 searchmoves 11-15", &mut host);
    assert_eq!(host.fetched, ["weights/russian.weights", "books/pool.book"]);
    assert_eq!([&host.lines[0], host.lines.last().unwrap()], ["readyok", "bestmove 11-15"]);
}
