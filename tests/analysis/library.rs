use damier::{
    Engine, GameTree, Limits, PdnReader, Position, Review, ReviewError, Severity, Side, Stop,
    is_as_good,
};

use crate::SHOT;

fn game(text: &str) -> GameTree {
    PdnReader::new(text.as_bytes()).next().unwrap().unwrap()
}

#[test]
fn a_stopped_review_goes_on_where_it_was() {
    let (mut review, limits) = (Review::new(game(SHOT)), Limits::default().depth(6));
    let mut engine = Engine::for_game(review.game().game_type());
    review.step(&mut engine, &limits).unwrap();
    let stop = Stop::default();
    stop.stop();
    assert_eq!(review.run(&mut engine, &limits.clone().until(&stop)), Err(ReviewError::Stopped));
    assert_eq!((review.progress(), review.start_evaluation()), ((1, 8), None));
    assert_eq!(review.annotated().to_string().matches("[%eval").count(), 1);

    review.run(&mut engine, &limits).unwrap();
    assert!(
        review.moves().map(|reviewed| reviewed.ply).eq(0..8) && review.start_evaluation().is_some()
    );
    let mut blunders = review.faults().filter(|(_, fault)| fault.severity == Severity::Blunder);
    assert_eq!(blunders.next().map(|(reviewed, _)| review.label(reviewed)).unwrap(), "2. 37-32??");
    let [white, black] = Side::BOTH.map(|side| review.summary(side).accuracy.unwrap());
    assert!(white < 80.0 && black > 90.0, "{white} {black}");
}

/// Whether `other` is as good as the solution, by a search of this depth.
fn accepts(game: &str, fen: &str, solution: &str, other: &str, depth: u32) -> bool {
    let start = Position::from_fen(game.parse().unwrap(), fen).unwrap();
    let mut end = start.clone();
    let solution = Vec::from_iter(solution.split(' ').map(|text| end.play_text(text).unwrap()));
    let (mut engine, mv) = (Engine::for_game(start.game_type()), start.parse_move(other).unwrap());
    is_as_good(&mut engine, &Limits::default().depth(depth), &start, mv, &solution).unwrap()
}

#[test]
fn the_tables_tell_whether_another_move_is_as_good() {
    assert!(accepts("english", "W:WK18,K19:BK1", "18-14", "19-15", 1));
    assert!(accepts("english", "W:WK18,K19:BK1", "18-14", "19-24", 1), "a slower win is a win");
    assert!(!accepts("english", "W:WK10,K19:BK1", "19-15", "10-6", 1), "that gives a king away");
}

#[test]
fn a_solution_shows_a_point_that_the_search_does_not_reach() {
    let fen = "B:W28,31-36,38-50:B1-17,19,20,23";
    assert!(!accepts("international", fen, "23-29 34x23 17-22 28x17 19x26", "12-18", 1));
    assert!(accepts("international", "W:W31-50:B1-20", "32-28 18-23", "33-28", 6));
}
