//! DXP opponents, played here from a script.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use serde_json::Value;

use crate::{Folder, RANDOM, text};

const ACCEPT: &str = "Amock                            0";

/// Plays a game as White from the usual start. For each message that it gets, but for chat, the
/// script has what to say back; after the script it hangs up. Gives the game and those messages.
fn play_script(
    words: &str,
    flags: &str,
    script: &[&'static [&'static str]],
) -> (Value, Vec<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let spec = format!("proto=dxp role=connect host=127.0.0.1 port={port} {words}");
    let folder = Folder::new();
    let script = script.to_vec();
    let engine = std::thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        let mut messages = BufReader::new(stream.try_clone().unwrap()).split(0);
        let mut heard: Vec<String> = Vec::new();
        for replies in script {
            loop {
                heard.push(String::from_utf8(messages.next().unwrap().unwrap()).unwrap());
                if !heard[heard.len() - 1].starts_with('C') {
                    break;
                }
            }
            replies.iter().for_each(|reply| write!(stream, "{reply}\0").unwrap());
        }
        heard
    });
    let flags = format!("--games 1 --nodes 1 --random-plies 0 --out out {flags}");
    folder.play(&[&spec, RANDOM], &flags).result();
    (folder.games("out").remove(0), engine.join().unwrap())
}

fn ending(game: &Value) -> [&str; 2] {
    [text(game, "result"), text(game, "reason")]
}

#[test]
fn the_runner_ends_a_game_on_its_own_turn() {
    let script: &[&'static [&str]] =
        &[&[ACCEPT, "Chello", "M0000312600"], &["M0000363100"], &["E00"], &[]];
    let (game, heard) = play_script("tc=40/120 chat='console time 5'", "--max-moves 2", script);
    assert_eq!(ending(&game), ["draw", "move-limit"]);
    assert_eq!(heard[..2], ["Cconsole time 5".into(), format!("R01{:32}W002040A", "damier match")]);
    assert!(heard[2].starts_with("M0000"));
    assert_eq!(heard[3..], ["E20", "E01"]);
}

#[test]
fn a_new_period_or_a_false_claim_goes_on_as_a_new_game() {
    let set_up = |message: &str| message.starts_with("R01") && message.contains("BWzzzzz");
    let script: &[&'static [&str]] = &[&[ACCEPT, "M0000312600"], &["E00"], &[ACCEPT, "E10"], &[]];
    let (game, heard) = play_script("tc=1/120", "", script);
    assert_eq!(ending(&game), ["p2win", "resignation"]);
    assert!(heard[1] == "E00" && set_up(&heard[2]), "{heard:?}");

    let script: &[&'static [&str]] =
        &[&[ACCEPT, "M0000312600"], &["E20"], &[], &[ACCEPT, "E30"], &[]];
    let (game, heard) = play_script("tc=120", "", script);
    assert_eq!(ending(&game), ["p2win", "illegal-move"]);
    assert!(heard[2] == "E00" && set_up(&heard[3]), "{heard:?}");
}

#[test]
fn faults_lose() {
    for (replies, reason) in [
        (&[ACCEPT, "M0000322300"][..], "illegal-move"),
        (&[ACCEPT, "M00"], "illegal-move"),
        (&[ACCEPT], "crash"),
    ] {
        assert_eq!(ending(&play_script("tc=120", "", &[replies]).0), ["p2win", reason]);
    }
}

#[test]
fn damier_plays_itself_from_either_end() {
    let engines = ["proto=dxp option.Hash=1 nodes=100", "proto=dxp role=connect"];
    let flags = "--games 4 --movetime 1 --time-margin 60000 --max-moves 6 --concurrency 2";
    let run = Folder::new().play(&engines, flags);
    assert!(run.stdout.contains("endings: 4 move limit"), "{}{}", run.stdout, run.stderr);
}
