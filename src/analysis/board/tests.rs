use std::time::Duration;

use crate::{
    Answer, Attempt, Board, BoardError, EndReason, Engine, GameResult, GameTree, GameType,
    LiveGame, PdnReader, Pick, Position, Side,
};

fn record(text: &str) -> GameTree {
    PdnReader::new(text.as_bytes()).next().unwrap().unwrap()
}

/// What picking the squares in turn comes to, in words.
fn picking(game: &str, fen: Option<&str>, squares: &str) -> String {
    let game: GameType = game.parse().unwrap();
    let mut board = Board::new(GameTree::new(&Position::starting_at(game, fen).unwrap()));
    let picks = squares.split(' ').map(|name| board.pick(game.square_named(name).unwrap()));
    match Vec::from_iter(picks).pop().unwrap() {
        Ok(Pick::Move(mv)) => mv.to_string(),
        Ok(other) => format!("{other:?}"),
        Err(why) => why.to_string(),
    }
}

#[test]
fn a_move_of_any_game_is_picked_or_refused_with_its_reason() {
    let twins = Some("W:WK4:B13,32,37,20");
    for (game, fen, squares, expected) in [
        ("international", None, "32 33 29", "33-29"),
        ("international", None, "26", "31-26"),
        ("international", None, "23", "pick the piece to move first"),
        ("international", Some("W:W28,40:B23"), "40", "a capture is compulsory: 28x19"),
        ("international", twins, "4 15", "Ambiguous([4x27x38x15, 4x31x42x15])"),
        ("international", twins, "4 31", "Pending"),
        ("international", twins, "4 31 15", "4x31x42x15"),
        ("international", twins, "4 27 38 15", "4x27x38x15"),
        ("tictactoe", Some("3/1x1/3 o"), "b2", "b2 is taken"),
        ("tictactoe", Some("xxx/oo1/3 o"), "a1", "the game is over"),
        ("domineering-3x3", None, "a2 a1", "a1a2"),
        ("domineering-3x3", Some("3/#2/3 v"), "a1", "no domino of yours fits on a1"),
    ] {
        assert_eq!(picking(game, fen, squares), expected, "{game} {squares}");
    }
}

#[test]
fn every_legal_move_of_every_game_can_be_picked() {
    for game in GameType::all().filter(|game| !game.is_simultaneous()) {
        let mut board = Board::new(GameTree::new(&Position::new(game)));
        for ply in 0..24 {
            let moves = board.picker().moves().to_vec();
            for squares in moves.iter().take(20) {
                board.cancel_pick();
                let pick = Vec::from_iter(squares.clicks.iter().map(|&at| board.pick(at))).pop();
                match pick.unwrap().unwrap() {
                    Pick::Move(mv) => assert_eq!(mv, squares.mv),
                    Pick::Ambiguous(moves) => assert!(moves.contains(&squares.mv)),
                    Pick::Pending => panic!("{game}: {} is not complete", squares.mv),
                }
            }
            let Some(next) = moves.get(ply * 7 % moves.len().max(1)) else { break };
            board.play(next.mv).unwrap();
        }
    }
}

fn play(game: &mut LiveGame, seconds: u64, text: &str) {
    game.tick(Duration::from_secs(seconds));
    game.play(game.board().position().parse_move(text).unwrap()).unwrap();
}

#[test]
fn a_take_back_returns_the_time_and_leaves_a_variation() {
    let mut game = LiveGame::new(&Position::new(GameType::default()), "60+2".parse().ok());
    play(&mut game, 10, "32-28");
    play(&mut game, 20, "19-23");
    game.resign(Side::First).unwrap();
    assert!(game.take_back() && game.outcome().is_none());
    assert_eq!(Side::BOTH.map(|side| game.time(side).as_secs()), [52, 60]);
    assert_eq!(game.agree_draw(), Err(BoardError::NotAtEnd));
    assert_eq!(game.record().result(), Some(GameResult::SecondPlayerWins));
    assert!(game.redo() && !game.redo());
    assert_eq!(game.outcome().map(|outcome| outcome.reason), Some(EndReason::Resignation));

    game.take_back();
    play(&mut game, 5, "18-23");
    let text = game.record().to_string();
    assert!(text.contains("18-23 {[%emt 0:00:05.0]} (") && !text.contains("resignation"), "{text}");
    let resumed = LiveGame::resume(record(&text), game.time_control()).unwrap();
    assert_eq!(Side::BOTH.map(|side| resumed.time(side).as_secs()), [52, 57]);
}

#[test]
fn the_moves_of_a_ballot_earn_no_increment() {
    let ballot = &"english".parse::<GameType>().unwrap().ballots()[0];
    let game = LiveGame::new(ballot, "60+2".parse().ok());
    assert_eq!((game.ply(), game.has_started(), game.time(Side::First).as_secs()), (3, false, 60));
}

fn answer(board: &mut Board, attempt: &mut Attempt, text: &str) -> Answer {
    let position = board.position().clone();
    let mv = position.parse_move(text).unwrap();
    let table = Engine::for_game(position.game_type()).table_moves(&position).unwrap();
    let is_as_good = attempt.is_as_good_by_tables(board, mv, &table.unwrap_or_default());
    attempt.try_move(board, mv, is_as_good).unwrap()
}

#[test]
fn every_right_answer_is_accepted() {
    let kings = "[GameType \"21\"] [FEN \"W:WK10,K11:BK1\"] 1... 11-15";
    let shot = "[GameType \"20\"] [FEN \"B:W27,29,35,39,45:B2,5,7,12,17\"] 1... 17-22 2. 27x18";
    for (text, tried, expected) in [
        (format!("{kings} *"), "11-7", Answer::AsGood),
        (format!("{kings} *"), "10-6", Answer::Wrong),
        (format!("{kings} (1... 11-7!) *"), "11-7", Answer::Solved),
        (shot.replace("2. 27x18", "(1... 17-21 $3 2. 27x16) *"), "17-21", Answer::Right),
        (shot.replace("2. 27x18", "(1... 17-21 2. 27x16) *"), "17-21", Answer::Wrong),
    ] {
        let mut board = Board::new(record(&text));
        let mut attempt = Attempt::start(&mut board);
        assert_eq!(answer(&mut board, &mut attempt, tried), expected, "{text}");
    }
}

#[test]
fn a_mistake_of_a_game_is_bettered_by_its_variation() {
    let mut board = Board::new(record("1. 32-28 18-23 2. 37-32?? (2. 37-32 23-29) (2. 33-29) *"));
    board.go_to(board.next_mistake().unwrap());
    board.back();
    let mut attempt = Attempt::guess_better(&mut board);
    assert_eq!(answer(&mut board, &mut attempt, "37-32"), Answer::Wrong);
    assert_eq!(answer(&mut board, &mut attempt, "33-29"), Answer::Solved);
}

#[test]
fn a_whole_game_from_a_set_up_is_no_exercise() {
    let shuffle = "47-42 4-9 42-47 9-4 ".repeat(5);
    for (tags, moves, is_exercise) in [
        ("[FEN \"W:WK47,36:BK4,15\"]", &shuffle[..], true),
        ("[FEN \"W:WK47,36:BK4,15\"] [White \"White\"] [Black \"?\"]", &shuffle, true),
        ("[FEN \"W:WK47,36:BK4,15\"] [White \"Ann\"] [Black \"Bea\"]", &shuffle, false),
        ("[FEN \"W:WK47,36:BK4,15\"]", &shuffle.repeat(3), false),
        ("[FEN \"W:WK47,36:BK4,15\"] [DamierFormat \"1\"]", "47-42", false),
        ("[FEN \"B:W28,31,33-50:B1-20\"]", "19-23", false),
    ] {
        let game = record(&format!("[GameType \"20\"] {tags} {moves} *"));
        assert_eq!(Attempt::is_exercise(&game), is_exercise, "{tags}");
    }
}
