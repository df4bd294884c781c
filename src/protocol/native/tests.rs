//! Seeded property tests of the parsers, the printers, and the session behind them.

use std::time::Duration;

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;
use crate::engine::{Engine, EvalSource, Event, Go, Handshake, Request, SentClock, Session};
use crate::types::Evaluation;
use crate::types::score::WIN;
use crate::{SessionHost, TextSession};

#[rustfmt::skip]
const WORDS: &[&str] = &[
    "go", "go", "query", "position", "position", "moves", "setoption", "ugi", "uci", "isready",
    "uginewgame", "stop", "ponderhit", "d", "undo", "help", "name", "value", "startpos", "fen",
    "depth", "nodes", "movetime", "wtime", "p2time", "binc", "movestogo", "searchmoves", "infinite",
    "ponder", "perft", "eval", "table", "result", "Game", "UCI_Variant", "MultiPV", "Skill",
    "Strategy", "Ponder", "random", "learned", "tictactoe", "rps-2", "polish", "domineering-2x3",
    "0", "1", "2", "-1", "9223372036854775807", "99999999999999999999", "32-28", "19-23", "28x19",
    "b2", "P@a1", "a1a2", "r", "?", "W:W28:B23", "B:W:B", "x2/3/3", "3/3/3[Pp]", "w",
    "\u{feff}", "\u{1b}[2J", "é", "\u{2028}", "\t", "\r",
];

const GAMES: [&str; 5] = ["international", "polish", "tictactoe", "domineering-2x3", "rps-2"];

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

fn moves(most: usize) -> impl Strategy<Value = Vec<String>> {
    vec(select(vec!["32-28", "4x27x38x15", "h23/28-22", "b2", "r"]).prop_map(String::from), 0..most)
}

fn limits() -> impl Strategy<Value = Go> {
    let clock =
        || any::<[Option<i64>; 2]>().prop_map(|[time, increment]| SentClock { time, increment });
    (
        any::<(Option<u32>, Option<u64>, Option<i64>, Option<u32>, Option<u32>, bool, bool)>(),
        [clock(), clock()],
        [clock(), clock()],
        moves(3),
    )
        .prop_map(
            |(
                (depth, nodes, move_time, moves_to_go, mate, infinite, ponder),
                players,
                colours,
                search_moves,
            )| {
                Go {
                    depth,
                    nodes,
                    move_time,
                    players,
                    colours,
                    moves_to_go,
                    mate,
                    search_moves,
                    infinite,
                    ponder,
                    is_analysis: false,
                }
            },
        )
}

fn request() -> impl Strategy<Value = Request> {
    use Request::*;
    let plain = [Hello(Handshake::Ugi), Hello(Handshake::Uci), IsReady, NewGame, Undo, Stop];
    let fen = option::of(select(vec!["W:W31-50:B1-20", "x2/x1o/oox x"]).prop_map(String::from));
    let option = (select(vec!["Hash", "Two words"]), select(vec!["", "16", "a  value/b.dw"]));
    prop_oneof![
        select([&plain[..], &[PonderHit, Diagram, Quit]].concat()),
        select(QUERIES.to_vec()).prop_map(|(_, query)| Query(query)),
        (fen, moves(5)).prop_map(|(fen, moves)| Position { fen, moves: moves.join(" ") }),
        moves(3).prop_map(|moves| Moves(moves.join(" "))),
        option.prop_map(|(name, value)| SetOption { name: name.into(), value: value.into() }),
        (0..20u32).prop_map(Perft),
        limits().prop_map(Go),
    ]
}

fn info() -> impl Strategy<Value = Info> {
    let score =
        option::of(prop_oneof![-500..500, WIN - 99..WIN, -WIN..99 - WIN].prop_map(Evaluation::of));
    (any::<(u32, u32, Option<usize>, u64, u64, u32)>(), score, moves(5)).prop_map(
        |((depth, selective_depth, rank, nodes, table_hits, ms), score, pv)| {
            let time = Duration::from_millis(ms.into());
            Info { depth, selective_depth, rank, score, nodes, time, table_hits, pv }
        },
    )
}

/// Mostly lines that start like a command, as random text alone gets no further than its first word.
fn line() -> impl Strategy<Value = String> {
    let starts = vec!["", "", "go", "position startpos moves", "position fen", "setoption name"];
    let words = (select(starts), vec(select(WORDS), 0..5));
    prop_oneof![
        9 => words.prop_map(|(start, words)| format!("{start} {}", words.join(" "))),
        1 => vec(any::<char>(), 0..20).prop_map(|chars| String::from_iter(chars).replace('\n', "")),
    ]
}

impl SessionHost for String {
    fn write_line(&mut self, line: &str) {
        self.extend([line, "\n"]);
    }
}

fn small_engine(game: &str) -> Engine {
    let mut engine = Engine::for_game(game.parse().unwrap());
    engine
        .configure(|options| (options.hash_mb, options.eval) = (1, EvalSource::Material))
        .unwrap();
    engine
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_written_request_reads_back(request in request()) {
        prop_assert_eq!(parse_line(&write_request(&request).unwrap()), [request]);
    }

    #[test]
    fn a_written_info_line_reads_back(info in info()) {
        let reply = Reply::Info(info);
        prop_assert_eq!(Reply::parse(&reply.to_string()), Some(reply));
    }

    #[test]
    fn no_reply_panics_a_client(start in select(vec!["info", "bestmove", "id", "option"]), rest in line()) {
        let reply = Reply::parse(&format!("{start} {rest}"));
        prop_assert!(reply.is_some() || matches!(start, "id" | "option"));
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_input_gets_its_answers_and_tidy_lines(game in select(&GAMES[..]), lines in vec(line(), 0..25)) {
        // Whether a command after other words is obeyed is tried elsewhere.
        let is_plain = |line: &String| {
            let mut words = line.split_ascii_whitespace();
            words.next().is_some_and(|first| COMMANDS.iter().any(|known| known.name == first))
                || !words.any(|word| ["go", "query", "isready"].contains(&word))
        };
        let lines = Vec::from_iter(lines.into_iter().filter(is_plain));
        let mut output = String::new();
        TextSession::new(small_engine(game)).send(&(lines.join("\n") + "\nquit"), &mut output);
        let sent = |name| {
            let first_words = lines.iter().filter_map(|line| {
                line.trim_start_matches('\u{feff}').trim().split_ascii_whitespace().next()
            });
            first_words.filter(|word| word.eq_ignore_ascii_case(name)).count()
        };
        let heard = |start| output.lines().filter(|line| line.starts_with(start)).count();
        prop_assert_eq!(heard("bestmove ") + heard("Nodes searched: "), sent("go"));
        prop_assert_eq!(heard("response"), sent("query"));
        prop_assert_eq!(heard("readyok"), sent("isready"));
        prop_assert!(!output.contains("this is a bug"));
        for line in output.split('\n') {
            prop_assert!(line == line.trim_end() && !line.contains(char::is_control), "{line:?}");
        }
    }

    #[test]
    fn each_go_gets_one_move_for_its_own_position(steps in vec((0..9usize, 0..200u64), 0..20), quits: bool) {
        let (sender, events) = std::sync::mpsc::channel();
        let session = Session::new(small_engine("international"), sender).unwrap();
        let (mut white_moves, mut expected) = (true, Vec::new());
        for (step, pause) in steps {
            let line = [
                "position startpos", "position startpos moves 32-28", "go nodes 300", "go infinite",
                "go ponder nodes 300", "go wtime 0 btime 0", "stop", "ponderhit", "isready",
            ][step];
            match step {
                0 | 1 => white_moves = step == 0,
                2..=5 => expected.push(white_moves),
                _ => {}
            }
            prop_assert!(parse_line(line).into_iter().all(|request| session.submit(request)));
            std::thread::sleep(Duration::from_micros(pause.saturating_sub(100)));
        }
        if !quits {
            session.finish();
        }
        drop(session);
        let movers: Vec<_> = events.iter().filter_map(|event| match event {
            Event::BestMove(choice) => Some(choice.unwrap().mv.to_string().starts_with('3')),
            _ => None,
        }).collect();
        prop_assert_eq!(movers, expected);
    }
}

#[test]
fn every_other_reply_reads_back() {
    let choice = |ponder| Reply::BestMove(Some(("32-28".into(), ponder)));
    let replies = [
        Reply::Name("Damier 1".into()),
        Reply::Author("A and B".into()),
        Reply::Option { name: "Two words".into(), declaration: "type button".into() },
        Reply::HelloOk(Handshake::Ugi),
        Reply::HelloOk(Handshake::Uci),
        Reply::ReadyOk,
        Reply::Text("depth 3".into()),
        Reply::Error("no".into()),
        Reply::BestMove(None),
        choice(None),
        choice(Some("19-23".into())),
        Reply::Response(String::new()),
        Reply::Response("a1 b2".into()),
    ];
    for reply in replies {
        assert_eq!(Reply::parse(&reply.to_string()), Some(reply));
    }
}

#[test]
fn another_engines_info_is_read_around_its_unknown_words() {
    let line = "info depth 7 currmove e2 score cp -12 hashfull 3 pv a1 b2 nodes 90";
    let pv = vec!["a1".into(), "b2".into()];
    let info =
        Info { depth: 7, score: Some(Evaluation::Score(-12)), nodes: 90, pv, ..Info::default() };
    assert_eq!(Reply::parse(line), Some(Reply::Info(info.clone())));
    let bound = line.replace("-12", "-12 lowerbound");
    assert_eq!(Reply::parse(&bound), Some(Reply::Info(Info { score: None, ..info })));
}
