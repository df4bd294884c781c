//! Peers and users that get it wrong.

use crate::QUICK;
use crate::rig::{Damier, Peer, request, setup};

/// Plays one short game, which must be in the PDN file whatever follows.
fn finish_a_game(peer: &mut Peer) {
    peer.begin("Z001000A");
    peer.send("E10");
    assert_eq!(peer.hear(), "E00");
}

#[test]
fn answers_every_request() {
    let damier = Damier::listening(QUICK);
    let mut peer = damier.peer();
    for (message, code, cause) in [
        (request("W001075A").replace("R01", "R02"), '1', "version 01"),
        ("R01short".into(), '2', "a name of 32 characters"),
        (request("X001075A"), '2', "W or Z"),
        (request(&format!("W001075BW{}", "e".repeat(32))), '2', "one of e, w, z, W and Z"),
        (request(&format!("W001075{}", setup('W', &[(b'w', &[2])]))), '2', "the man on 2"),
        (request(&"W".repeat(200)), '2', "longer than 127"),
    ] {
        peer.send(&message);
        assert_eq!(peer.hear_answer(), code, "{message}");
        peer.hear_chat(cause);
    }
    peer.begin("Z001000A");
    peer.send(&request("Z001000A"));
    assert_eq!(peer.hear_answer(), '2');
}

#[test]
fn a_bad_message_is_named_and_the_game_goes_on() {
    let mut damier = Damier::listening(QUICK);
    let mut peer = damier.peer();
    peer.send("M0000322800");
    peer.hear_chat("move 32-28 is outside a game");
    peer.begin("Z001000A");
    for (bytes, cause) in [
        (&b"M00003228\0"[..], "a count in two digits"),
        (b"\xff\x1b[2J\0", "one of R, A, M"),
        (b"K0\0", "no take-back was asked for"),
        (&[b'C'; 100_000], "longer than 127"),
    ] {
        peer.write(bytes);
        peer.hear_chat(cause);
    }
    peer.send("\0M0000322800");
    peer.hear_move();
    let stderr = damier.kill().stderr;
    assert!(stderr.lines().count() == 5 && !stderr.contains('\x1b'), "{stderr}");
}

#[test]
fn an_illegal_move_forfeits_the_game() {
    let mut damier = Damier::listening(QUICK);
    let mut peer = damier.peer();
    for (message, cause) in [("M0000322300", "illegal move 32-23"), ("M0000329900", "no square 99")]
    {
        peer.begin("Z001000A");
        peer.send(message);
        peer.hear_chat(cause);
        assert_eq!(peer.hear(), "E30");
        peer.send("E00");
    }
    let remains = damier.kill();
    assert!(remains.stderr.contains("error: illegal move 32-23"), "{}", remains.stderr);
    assert_eq!(remains.pdn.matches("[Result \"0-2\"]").count(), 2, "{}", remains.pdn);
}

#[test]
fn a_dropped_connection_loses_no_game_and_the_next_peer_is_served() {
    let mut damier = Damier::listening(QUICK);
    let mut peer = damier.peer();
    finish_a_game(&mut peer);
    peer.begin("Z001000A");
    peer.send("M0000322800");
    peer.hear_move();
    drop(peer);
    finish_a_game(&mut damier.peer());
    let remains = damier.kill();
    assert!(remains.stderr.contains("the peer closed the connection"), "{}", remains.stderr);
    let results: Vec<_> = remains.pdn.lines().filter(|line| line.starts_with("[Result")).collect();
    assert_eq!(results, ["[Result \"0-2\"]", "[Result \"*\"]", "[Result \"0-2\"]"]);
}

#[test]
fn a_silent_peer_is_dropped() {
    let (mut damier, mut peer) = Damier::connecting(&["--initiate", "--timeout", "0.1"]);
    assert!(peer.hear().starts_with('R'));
    peer.hear_chat("the peer was silent for");
    let remains = damier.wait();
    assert_eq!(remains.status, Some(1));
    assert!(remains.stderr.starts_with("error: the peer was silent for"), "{}", remains.stderr);
}

#[test]
fn a_peer_that_falls_silent_in_a_game_makes_way() {
    let mut damier = Damier::listening(&["--timeout", "3"]);
    let mut peer = damier.peer();
    peer.begin("Z.01000A");
    peer.hear_chat("the peer was silent for");
    assert_eq!([peer.hear(), peer.hear()], ["E01", ""]);
    finish_a_game(&mut damier.peer());
    assert!(damier.kill().pdn.contains("[Termination \"the peer was silent for"));
}

#[test]
fn an_idle_peer_gives_way_to_the_next() {
    let damier = Damier::listening(&["--timeout", "0"]);
    let mut idle = damier.peer();
    finish_a_game(&mut damier.peer());
    idle.hear_chat("another has connected");
}

#[test]
fn a_declined_game_is_a_failure() {
    let (mut damier, mut peer) = Damier::connecting(&["--initiate"]);
    peer.hear();
    peer.send(&format!("A{:32}3", "Grump"));
    let remains = damier.wait();
    assert_eq!((remains.status, &*remains.stderr), (Some(1), "error: Grump accepts no games\n"));
}

#[cfg(unix)]
#[test]
fn a_signal_saves_the_game_at_once_and_ends_it_on_damiers_turn() {
    for (signal, moves_again) in
        [(libc::SIGINT, true), (libc::SIGTERM, true), (libc::SIGTERM, false)]
    {
        let mut damier = Damier::listening(QUICK);
        let mut peer = damier.peer();
        peer.begin("Z010000A");
        peer.send("M0000322800");
        peer.hear_move();
        // SAFETY: the call takes no pointer, and the process is this test's own child.
        assert_eq!(unsafe { libc::kill(damier.child.id() as libc::pid_t, signal) }, 0);
        while !std::fs::read_to_string(damier.pdn_path()).unwrap().contains("\n1. 32-28 ") {
            std::thread::yield_now();
        }
        if moves_again {
            peer.send("M0000373200");
        }
        assert_eq!(peer.hear(), if moves_again { "E01" } else { "" });
        assert_eq!(damier.wait().status, Some(0));
    }
}

/// Windows may keep the name of a deleted file for as long as that is open.
#[cfg(unix)]
#[test]
fn a_game_that_cannot_be_saved_is_printed() {
    let mut damier = Damier::listening(&["--games", "1"]);
    std::fs::remove_file(damier.pdn_path()).unwrap();
    std::fs::create_dir(damier.pdn_path()).unwrap();
    let mut peer = damier.peer();
    peer.begin("Z001000A");
    peer.send("E10");
    assert_eq!(peer.hear(), "E01");
    drop(peer);
    let remains = damier.wait();
    assert_eq!(remains.status, Some(1));
    assert!(remains.stderr.contains("[Result \"0-2\"]"), "{}", remains.stderr);
}

#[test]
fn bad_arguments_are_refused_before_any_game() {
    let taken = Damier::listening(&[]);
    for (arguments, status, cause) in [
        (&["--game", "english"][..], 2, "DXP cannot carry english"),
        (&["--time", "10"], 2, "--initiate"),
        (&["--initiate", "--time", "0"], 2, "0.6 to 59940 seconds"),
        (&["--initiate", "--fen", "W:W51:B1"], 2, "51"),
        (&["--option", "Thread=2"], 2, "did you mean Threads?"),
        (&["--pdn", "."], 1, "cannot write ."),
        (&["--port", &taken.port], 1, "cannot listen on 127.0.0.1"),
    ] {
        let remains = Damier::start(arguments).wait();
        assert_eq!(remains.status, Some(status), "{arguments:?}");
        assert!(remains.stderr.contains(cause), "{}", remains.stderr);
    }
}
