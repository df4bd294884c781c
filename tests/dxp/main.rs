//! DXP transcripts: what each real peer sends, and what it needs to hear.

#[path = "../common/mod.rs"]
mod common;
mod faults;
mod rig;

use std::time::{Duration, Instant};

use rig::{Damier, request, setup};

const QUICK: &[&str] = &["--depth", "2"];

#[test]
fn follows_a_manager_that_opens_with_an_unasked_end() {
    let mut damier = Damier::listening(QUICK);
    let mut peer = damier.peer();
    peer.send(&format!("E00\0{}", request("Z.17075A")));
    assert_eq!(peer.hear_answer(), '0');
    peer.send("Cconsole exit\0M0000322800");
    assert!(peer.hear_move().starts_with(['1', '2']));
    peer.send("E10");
    assert_eq!(peer.hear(), "E00");
    let remains = damier.kill();
    assert!(remains.stdout.contains("chat: console exit\n"), "{}", remains.stdout);
    for part in [r#"[White "Peer \"1\""]"#, r#"[Result "0-2"]"#, "\"75/10\"", "\n1. 32-28 "] {
        assert!(remains.pdn.contains(part), "no {part} in {}", remains.pdn);
    }
}

#[test]
fn pauses_between_its_answer_and_its_move_and_takes_an_end_out_of_turn() {
    let damier = Damier::listening(&[]);
    let mut peer = damier.peer();
    let asked = Instant::now();
    peer.begin("W000000A");
    assert!(peer.hear_move().starts_with('3'));
    assert!(asked.elapsed() >= Duration::from_millis(200));
    peer.send("E00");
    assert_eq!(peer.hear(), "E00");
    // This search would take minutes, and its move must not stray into the next game.
    peer.begin("W999002A");
    peer.send("E00");
    assert_eq!(peer.hear(), "E00");
    peer.begin(&format!("W000000{}", setup('W', &[(b'w', &[46]), (b'z', &[5])])));
    assert_eq!(peer.hear_move(), "464100");
    peer.send("E01");
    assert_eq!(peer.hear(), "E01");
}

#[test]
fn reads_a_message_that_comes_byte_by_byte() {
    let damier = Damier::listening(QUICK);
    let mut peer = damier.peer();
    format!("{}\0", request("Z010000A")).bytes().for_each(|byte| peer.write(&[byte]));
    assert_eq!(peer.hear_answer(), '0');
}

#[test]
fn plays_a_set_up_to_its_end() {
    let mut damier = Damier::listening(&["--games", "2"]);
    let mut peer = damier.peer();
    let position = setup('W', &[(b'w', &[28]), (b'z', &[13, 23])]);
    peer.begin(&format!("W001000{position}"));
    assert_eq!(peer.hear_move(), "2808021323");
    peer.send("E30");
    assert_eq!(peer.hear(), "E00");
    peer.begin(&format!("Z001000{position}"));
    peer.send("M00002808022313");
    assert_eq!(peer.hear(), "E11");
    peer.send("E01");
    drop(peer);
    let remains = damier.wait();
    assert_eq!(remains.status, Some(0));
    assert!(remains.stdout.ends_with("games 2 wins 1 draws 0 losses 1 undecided 0\n"));
    for part in ["[FEN \"W:W28:B13,23\"]", "[Result \"2-0\"]", "1. 28x8 *"] {
        assert_eq!(remains.pdn.matches(part).count(), 2, "{part} in {}", remains.pdn);
    }
}

#[test]
fn ends_the_game_at_the_move_limit_unless_pydraughts_expects_a_move() {
    let damier = Damier::listening(QUICK);
    let mut peer = damier.peer();
    peer.begin("W001001A");
    peer.hear_move();
    peer.send("M0000202500");
    assert_eq!(peer.hear(), "E00");
    peer.send(&format!("E00\0R01{:32}W001001A", "DXP Client"));
    assert_eq!(peer.hear_answer(), '0');
    peer.hear_move();
    peer.send("M0000202500");
    peer.hear_move();
}

#[test]
fn takes_moves_back() {
    let mut damier = Damier::listening(QUICK);
    let mut peer = damier.peer();
    peer.begin("Z001000A");
    peer.send("M0000322800");
    peer.hear_move();
    for beyond in ["B002Z", "B000W"] {
        peer.send(beyond);
        assert_eq!(peer.hear(), "K2");
    }
    peer.send("B001Z");
    assert_eq!(peer.hear(), "K0");
    peer.hear_move();
    peer.send("B001W");
    assert_eq!(peer.hear(), "K0");
    peer.send("M0000353000");
    peer.hear_move();
    peer.send("E20");
    assert_eq!(peer.hear(), "E00");
    let pdn = damier.kill().pdn;
    assert!(pdn.contains("\n1. 35-30 ") && pdn.contains("[Result \"1-1\"]"), "{pdn}");
}

#[test]
fn counts_moves_from_a_set_up_with_black_to_move() {
    let damier = Damier::listening(QUICK);
    let mut peer = damier.peer();
    peer.begin(&format!("W001000{}", setup('Z', &[(b'w', &[46]), (b'z', &[5])])));
    peer.send("M0000051000");
    assert_eq!(peer.hear_move(), "464100");
    peer.send("B001W\0B001Z\0M0000051000");
    assert_eq!([peer.hear(), peer.hear(), peer.hear_move()], ["K2", "K0", "464100"]);
}

#[test]
fn initiates_games_with_each_colour() {
    let arguments = ["--initiate", "--time", "10", "--chat", "console time 50", "--name", "D"];
    let (mut damier, mut peer) = Damier::connecting(&[&arguments, QUICK].concat());
    let accept = format!("A{:32}0", "Moby Dam");
    assert_eq!([peer.hear(), peer.hear()], ["Cconsole time 50", &format!("R01{:32}Z.17075A", "D")]);
    peer.send(&accept);
    peer.hear_move();
    peer.send("E10");
    assert_eq!([peer.hear(), peer.hear()], ["E00", "Cconsole time 50"]);
    assert!(peer.hear().ends_with("W.17075A"));
    peer.send(&format!("{accept}\0E20"));
    assert_eq!([peer.hear(), peer.hear()], ["E01", ""]);
    let remains = damier.wait();
    assert_eq!(remains.status, Some(0));
    assert!(remains.stdout.ends_with("games 2 wins 1 draws 1 losses 0 undecided 0\n"));
}

#[test]
fn plays_itself_with_the_initiator_listening_and_claims_draws_by_rule() {
    let arguments = ["--initiate", "--fen", "B:WK47:BK5", "--moves", "0", "--depth", "4"];
    let mut initiator = Damier::listening(&arguments);
    let mut follower = Damier::start(&["--connect", "--port", &initiator.port, "--depth", "4"]);
    for damier in [&mut initiator, &mut follower] {
        let remains = damier.wait();
        assert_eq!((remains.status, remains.stderr.as_str()), (Some(0), ""));
        assert!(remains.stdout.ends_with("games 2 wins 0 draws 2 losses 0 undecided 0\n"));
        assert_eq!(remains.pdn.matches("[Termination \"drawn by ").count(), 2, "{}", remains.pdn);
        let checked = common::lines(&["pdn", "check", damier.pdn_path().to_str().unwrap()], "");
        assert!(checked.last().unwrap().starts_with("records 2 legal 2 "), "{checked:?}");
    }
}

#[test]
fn claims_a_draw_that_its_own_move_reached_after_the_peer_has_played_on() {
    // Damier's king is shut in the corner, and can only step between 1 and 6.
    let damier = Damier::listening(QUICK);
    let mut peer = damier.peer();
    let pieces = [(b'Z', &[1][..]), (b'w', &[7, 11, 12, 17, 35]), (b'W', &[47])];
    peer.begin(&format!("Z001000{}", setup('W', &pieces)));
    for mv in ["4742", "4247"].repeat(2) {
        peer.send(&format!("M0000{mv}00"));
        peer.hear_move();
    }
    peer.send("M0000353000");
    assert_eq!(peer.hear(), "E20");
}

#[test]
fn plays_by_the_rules_it_is_given() {
    let damier = Damier::listening(&["--game", "antidraughts"]);
    let mut peer = damier.peer();
    peer.begin(&format!("Z001000{}", setup('W', &[(b'w', &[28]), (b'z', &[23])])));
    peer.send("M000028190123");
    assert_eq!(peer.hear(), "E30");
}
