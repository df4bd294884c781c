//! Hub transcripts: what each real client sends, and what it needs to hear.

mod common;

use common::Engine;

const START: &str = "Wbbbbbbbbbbbbbbbbbbbbeeeeeeeeeewwwwwwwwwwwwwwwwwwww";
const SMALL_START: &str = "Wbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww";

/// An engine past its handshake, with `name=value` parameters.
fn start(params: &[&str]) -> Engine {
    let mut engine = Engine::start(&["hub"]);
    engine.send("hub");
    engine.until("wait");
    for (name, value) in params.iter().filter_map(|param| param.split_once('=')) {
        engine.send(&format!("set-param name={name} value={value}"));
    }
    engine.send("init");
    assert_eq!(engine.line(), "ready");
    engine
}

/// Sends lines, and returns all that is printed before `pong`.
fn answers(engine: &mut Engine, lines: &str) -> Vec<String> {
    engine.send(&format!("{lines}\nping"));
    let mut said = engine.until("pong");
    said.pop();
    said
}

fn search(engine: &mut Engine, lines: &str) -> Vec<String> {
    engine.send(lines);
    engine.until("done")
}

fn best(engine: &mut Engine, lines: &str) -> String {
    field(search(engine, lines).last().unwrap(), "move").to_owned()
}

fn field<'a>(line: &'a str, name: &str) -> &'a str {
    let value = line.split(' ').find_map(|word| word.strip_prefix(name)?.strip_prefix('='));
    value.unwrap_or_else(|| panic!("no {name} in {line}"))
}

fn last_info<'a>(said: &'a [String], name: &str) -> &'a str {
    field(&said[said.len() - 2], name)
}

/// A position with White to move, from each letter's squares.
fn position(pieces: &[(u8, &[usize])]) -> String {
    let mut letters = [b'e'; 51];
    letters[0] = b'W';
    for &(letter, squares) in pieces {
        squares.iter().for_each(|&square| letters[square] = letter);
    }
    String::from_utf8(letters.to_vec()).unwrap()
}

#[test]
fn greets_with_or_without_the_argument() {
    for arguments in [&[][..], &["hub"]] {
        let said = common::lines(arguments, "\u{feff}hub\r\ninit\r\n");
        assert!(said[0].starts_with("id name=Damier version="), "{}", said[0]);
        assert_eq!(said[said.len() - 2..], ["wait", "ready"]);
        assert!(said[1].starts_with(
            "param name=variant value=normal type=enum \
             values=\"normal killer bt losing frisian frysk english russian giveaway "
        ));
        let params: Vec<_> =
            said[1..said.len() - 2].iter().map(|line| field(line, "name")).collect();
        assert!(["ponder", "threads", "tt-size"].iter().all(|name| params.contains(name)));
        // pydraughts splits each argument at every equals sign.
        assert!(
            said.iter().flat_map(|line| line.split(' ')).all(|word| word.matches('=').count() < 2)
        );
    }
}

#[test]
fn takes_back_every_value_that_it_declares() {
    let mut engine = Engine::start(&[]);
    engine.send("hub");
    for line in engine.until("wait").iter().filter(|line| line.starts_with("param")) {
        let listed = line.split_once("values=").map_or("", |(_, values)| values.trim_matches('"'));
        for value in listed.split_whitespace().chain([field(line, "value")]) {
            let set = format!("set-param name={} value={value}", field(line, "name"));
            assert_eq!(answers(&mut engine, &set), [""; 0], "{set}");
        }
    }
}

#[test]
fn says_nothing_unasked_and_nothing_on_stderr() {
    let output = common::run(&["hub"], "frobnicate x=1\nstop\nponder-hit\nnew-game\n\n");
    assert!(output.status.success() && output.stdout.is_empty() && output.stderr.is_empty());
}

#[test]
fn starts_as_lidraughts_bot_starts_it() {
    let mut engine = Engine::start(&["hub", "--variant=russian", "--book=false", "--threads=1"]);
    engine.send("hub");
    assert!(engine.until("wait")[1].starts_with("param name=variant value=russian "));
    let params =
        ["initial-time value=60", "book-ply value=4", "tt-size value=18", "bb-size value=0"];
    let lines = params.map(|param| format!("set-param name={param}\n")).concat();
    assert_eq!(answers(&mut engine, &format!("{lines}init\nstop\nponder-hit")), ["ready"]);
    let lines = format!("pos pos={SMALL_START} moves=\"22-18 11-15\"\nlevel depth=3\ngo think");
    assert_eq!(best(&mut engine, &lines), "18x11x15");
}

#[test]
fn refuses_bad_arguments_with_status_2() {
    for arguments in [["hub", "--game=tictactoe"], ["hub", "threads"]] {
        assert_eq!(common::run(&arguments, "").status.code(), Some(2));
    }
}

#[test]
fn every_move_has_a_score_even_without_a_search() {
    for strategy in ["strategy=best", "strategy=random"] {
        let lines = format!("pos pos={START} moves=\"32-28 19-23\"\nlevel time=0\ngo think");
        let said = search(&mut start(&[strategy]), &lines);
        assert!(last_info(&said, "score").parse::<f64>().is_ok(), "{said:?}");
    }
}

#[test]
fn info_is_numeric_and_done_is_bare() {
    let mut engine = start(&[]);
    let mut said = search(&mut engine, &format!("pos pos={START}\nlevel depth=5\ngo think"));
    assert_eq!(last_info(&said, "depth"), "5");
    let done = said.pop().unwrap();
    assert_eq!(
        done,
        format!("done move={} ponder={}", field(&done, "move"), field(&done, "ponder"))
    );
    for line in said {
        let (numbers, pv) = line.strip_prefix("info ").unwrap().split_once(" pv=").unwrap();
        for (name, value) in numbers.split(' ').map(|pair| pair.split_once('=').unwrap()) {
            assert!(value.parse::<f64>().is_ok(), "{line}");
            assert!(!matches!(name, "depth" | "nodes") || value.parse::<u64>().is_ok(), "{line}");
        }
        assert_eq!(answers(&mut engine, &format!("pos pos={START} moves={pv}")), [""; 0]);
    }
}

#[test]
fn gives_the_expected_reply_under_scans_stock_settings() {
    let said = search(&mut start(&["ponder=false"]), "level depth=4\ngo think");
    assert!(said.last().unwrap().contains(" ponder="), "{said:?}");
}

#[test]
fn a_capture_is_its_ends_then_its_victims_and_a_win_is_100_less_its_plies() {
    let mut engine = start(&[]);
    let pos = format!("pos pos={}", position(&[(b'w', &[28]), (b'b', &[23, 13])]));
    let said = search(&mut engine, &format!("{pos}\nlevel depth=4\ngo think"));
    assert_eq!(said.last().unwrap(), "done move=28x8x13x23");
    assert_eq!(last_info(&said, "score"), "99.99");
    for sent in ["28x8x13x23", "28x8x23x13", "\"28x08x23x13\"", "28x8", "28x19x8"] {
        let said = search(&mut engine, &format!("{pos} moves={sent}\ngo think"));
        assert_eq!(said, ["done move=0-0"], "{sent}");
    }
}

#[test]
fn captures_with_the_same_ends_differ_by_their_victims() {
    let mut engine = start(&[]);
    let pos = format!("pos pos={}", position(&[(b'W', &[4]), (b'b', &[13, 20, 32, 37])]));
    assert!(answers(&mut engine, &format!("{pos} moves=4x15"))[0].contains("ambiguous move 4x15"));
    let reply = best(&mut engine, &format!("{pos} moves=4x15x20x32x13\nlevel depth=1\ngo think"));
    assert!(reply.starts_with("37-"), "{reply}");
}

#[test]
fn reads_every_form_of_level() {
    let mut engine = start(&[]);
    for level in [
        "depth=2",
        "nodes=500",
        "move-time=0.005",
        "time=0.05",
        "moves=40 time=0.1",
        "time=-1.5 inc=1.52",
        "time=-3",
        "time=1.0000000000065512e-05 inc=0.01",
        "moves=75 time=0,200 inc=0,001",
        "depth=1 colour=blue quick",
    ] {
        let said = search(&mut engine, &format!("pos pos={START}\nlevel {level}\ngo think"));
        assert!(said.iter().all(|line| !line.starts_with("error")), "{level}: {said:?}");
        assert!(field(said.last().unwrap(), "move").starts_with('3'), "{level}: {said:?}");
    }
}

#[test]
fn level_lines_add_up_until_a_search_has_used_them() {
    let mut engine = start(&[]);
    let said = search(&mut engine, "pos\nlevel depth=3\nlevel move-time=1000\ngo think");
    assert_eq!(last_info(&said, "depth"), "3");
    let said = search(&mut engine, "pos\nlevel nodes=5000\ngo analyze");
    assert!(last_info(&said, "depth").parse::<u32>().unwrap() > 3, "{said:?}");
}

#[test]
fn answers_ping_during_analysis_and_done_once_after_stop() {
    let mut engine = start(&[]);
    let said = answers(&mut engine, &format!("pos pos={START}\nlevel infinite\ngo analyze"));
    assert!(said.iter().all(|line| line.starts_with("info")), "{said:?}");
    let said = answers(&mut engine, "stop\nstop");
    assert_eq!(said.iter().filter(|line| line.starts_with("done")).count(), 1, "{said:?}");
}

#[test]
fn ponders_until_a_hit_or_a_miss() {
    let mut engine = start(&[]);
    let ponder = format!("pos pos={START} moves=32-28\nlevel moves=75 time=0,100\ngo ponder");
    assert!(answers(&mut engine, &ponder).iter().all(|line| line.starts_with("info")));
    assert!(best(&mut engine, "ponder-hit").starts_with(['1', '2']));
    let miss =
        format!("{ponder}\nstop\npos pos={START} moves=\"32-28 19-23\"\nlevel depth=2\ngo think");
    assert!(best(&mut engine, &miss).starts_with(['1', '2']));
    assert_eq!(best(&mut engine, ""), "28x19x23");
    assert_eq!(answers(&mut engine, ""), [""; 0]);
}

#[test]
fn new_game_leaves_the_position() {
    let lines = "pos moves=\"32-28 19-23\"\nnew-game\nlevel depth=1\ngo think";
    assert_eq!(best(&mut start(&[]), lines), "28x19x23");
}

#[test]
fn the_end_of_input_means_quit() {
    for level in ["infinite", "move-time=1000"] {
        let said = common::lines(&["hub"], format!("level {level}\ngo think\n"));
        assert!(said.last().unwrap().starts_with("done move=3"), "{said:?}");
    }
    assert_eq!(common::lines(&["hub"], "ping\nquit\nping\n"), ["pong"]);
}

#[test]
fn a_bad_position_gets_an_error_and_its_go_one_done() {
    let mut engine = start(&[]);
    for (arguments, cause) in [
        (format!("pos={SMALL_START}"), "it has 32 squares, and international has 50"),
        (format!("pos={}", START.replace('e', "x")), "x is none of"),
        (format!("pos={}", position(&[(b'w', &[3])])), "the man on 3 is on its crowning row"),
        ("pos=\"\"".into(), "it must start with W or B"),
        (format!("pos={START} moves=\"32-28 19-28\""), "illegal move 19-28"),
        (format!("pos={START} moves=32-51"), "there is no square 51"),
    ] {
        let said = search(&mut engine, &format!("pos {arguments}\nlevel depth=1\ngo think"));
        assert!(said[0].starts_with("error message=\"") && said[0].contains(cause), "{said:?}");
        assert_eq!(said[1..], ["done move=0-0"]);
    }
    assert!(best(&mut engine, "pos\nlevel depth=1\ngo think").starts_with('3'));
}

#[test]
fn other_bad_input_gets_one_error_that_names_it() {
    let mut engine = start(&[]);
    for (line, cause) in [
        ("set-param name=variant value=frisan", "frisan: did you mean frisian?"),
        ("set-param name=tt-size value=99", "'99' for tt-size"),
        ("set-param name=threads value=many", "'many'"),
        ("set-param value=1", "needs a name"),
        ("level time=nan", "'nan' is not a number"),
        (&"x".repeat(2 << 20), "longer than 1 MiB"),
    ] {
        let said = answers(&mut engine, line);
        assert!(said.len() == 1 && said[0].contains(cause), "{said:?}");
    }
}

#[test]
fn plays_8x8_in_both_of_pydraughts_numberings() {
    for (variant, numbers, moves, capture) in [
        ("russian", "position", "22-18 11-15", "18x11x15"),
        ("russian", "variant", "10-14 23-19", "14x23x19"),
        ("brazilian", "variant", "10-14 23-19", "14x23x19"),
        ("english", "position", "22-18 11-15", "18x11x15"),
        ("english", "variant", "11-15 22-18", "15x22x18"),
        ("italian", "position", "23-19 10-14", "19x10x14"),
        ("italian", "variant", "23-19 10-14", "19x10x14"),
    ] {
        let lines = format!("pos pos={SMALL_START} moves=\"{moves}\"\nlevel depth=1\ngo think");
        let params = [format!("variant={variant}"), format!("move-numbers={numbers}")];
        for params in [&[&*params[0], &params[1]][..], &[&params[0]]] {
            assert_eq!(best(&mut start(params), &lines), capture, "{params:?}");
        }
    }
}

#[test]
fn a_numbering_that_was_learnt_holds_for_the_next_game() {
    let mut engine = start(&["variant=russian"]);
    let origin = |engine: &mut Engine| {
        let mv = best(engine, &format!("new-game\npos pos={SMALL_START}\nlevel depth=1\ngo think"));
        mv.split('-').next().unwrap().parse::<u8>().unwrap()
    };
    assert!((21..=24).contains(&origin(&mut engine)));
    assert_eq!(answers(&mut engine, "pos moves=9-13"), [""; 0]);
    assert!((9..=12).contains(&origin(&mut engine)));
}

#[test]
fn a_move_in_the_other_numbering_gets_a_hint() {
    let said = answers(&mut start(&["variant=russian", "move-numbers=position"]), "pos moves=9-13");
    assert!(said[0].contains("9-13") && said[0].contains("move-numbers with variant"), "{said:?}");
}

#[test]
fn a_huff_goes_before_its_move() {
    let mut engine = start(&["variant=polish"]);
    assert_eq!(answers(&mut engine, "pos moves=\"32-28 19-23 31-27 h28/23-29\""), [""; 0]);
}

/// Reads as py-draughts does: the awaited line must not come in one read with an earlier line.
#[cfg(target_os = "linux")]
#[test]
fn wait_and_done_arrive_in_a_read_of_their_own() {
    use std::io::{Read, Write};
    use std::process::Stdio;

    let mut command = common::damier(&["hub"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut stdin, mut stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut alone = |request: &str, awaited: &str| {
        stdin.write_all(request.as_bytes()).unwrap();
        let mut bytes = [0; 1 << 16];
        loop {
            let length = stdout.read(&mut bytes).unwrap();
            assert!(length > 0, "the engine has exited");
            if let Some(place) = str::from_utf8(&bytes[..length]).unwrap().find(awaited) {
                return place == 0;
            }
        }
    };
    // A reader that is starved for half a second is not waited for, so one miss is forgiven.
    for (request, awaited) in [("hub\n", "wait\n"), ("level depth=2\ngo think\n", "done ")] {
        assert!((0..10).filter(|_| alone(request, awaited)).count() >= 9, "{awaited}");
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}
