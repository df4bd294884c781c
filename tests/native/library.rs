//! The same engine, embedded.

use damier::{Engine, GameResult, Limits, Stop};

#[test]
fn a_game_can_be_played_to_its_end() {
    let mut engine = Engine::new("tictactoe").unwrap();
    while let Some(line) = engine.search(&Limits::default().depth(9), |_| {}).unwrap() {
        engine.play(&line.moves[0]).unwrap();
    }
    assert_eq!(engine.result(), Some(GameResult::Draw));
    engine.undo().unwrap();
    assert_eq!((engine.result(), engine.legal_moves().len()), (None, 1));
    engine.new_game();
    assert_eq!(engine.fen().unwrap(), "3/3/3 x");
}

#[test]
fn a_search_runs_until_it_is_stopped() {
    let (mut engine, stop) = (Engine::new("english").unwrap(), Stop::default());
    let line = engine.search(&Limits::default().until(&stop), |line| {
        if line.depth == 6 {
            stop.stop();
        }
    });
    assert!((6..10).contains(&line.unwrap().unwrap().depth));
}

#[test]
fn errors_name_their_cause() {
    assert!(Engine::new("chess").is_err_and(|error| error.to_string().contains("chess")));
    let mut engine = Engine::new("draughts").unwrap();
    assert!(engine.play("32-23").unwrap_err().to_string().contains("32-23"));
    engine.set_option("Strategy", "minasi").unwrap();
    let error = engine.search(&Limits::default().nodes(1), |_| {}).unwrap_err();
    assert!(error.to_string().contains("minasi"));
}
