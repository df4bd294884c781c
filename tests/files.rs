//! Every output of every subcommand, against each way in which a file can be lost.
#![cfg(unix)]

mod common;

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

const MATCH: &str = "match --engine name=a --engine name=b --depth 1 --games 2 --concurrency 1 --max-moves 2 --random-plies 0";
const SELFPLAY: &str = "selfplay --game english --nodes 20 --eval material --games";
const ANALYSE: &str = "analyse game.pdn --depth 1 --option Hash=1";
const PUZZLES: &str = "puzzles shot.pdn --nodes 25000 --option Hash=1";
const GAME: &str = "[White \"Ann\"]\n1. 32-28 19-23 *\n";

/// Each command line ends in the flag that names an output.
fn outputs() -> Vec<String> {
    vec![
        "solve --game mnk-2-2-2 --hash 1 --graph".into(),
        "learn --game tictactoe --model table --seed 1 --rounds 1 --games 10 --out".into(),
        format!("{ANALYSE} --out"),
        format!("{ANALYSE} --html"),
        format!("{PUZZLES} --out"),
        format!("{PUZZLES} --out puzzles.pdn --html"),
        "pdn clean game.pdn --out".into(),
        "pdn find game.pdn --player ann --out".into(),
        "diagram game.pdn --out".into(),
        "sheet diagram.pdn --out".into(),
        "train --game english games --epochs 1 --threads 1 --out".into(),
        "tables build --game english --pieces 2 --folder tables --bundle".into(),
        "book build --game english --positions 2 --nodes 1000 --threads 1 --out".into(),
        "book import game.pdn --out".into(),
        format!("{SELFPLAY} 2 --threads 1 --out"),
        format!("{MATCH} --out"),
        format!("{MATCH} --pdn"),
        format!("{MATCH} --log"),
        "merge results --pdn".into(),
        "suite problems --depth 1 --log".into(),
    ]
}

/// It plays until it is stopped, so only its refusals are tried here.
const DXP: &str = "dxp --port 0 --pdn";

/// A folder with the inputs of those commands.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        fs::write(folder.path("game.pdn"), GAME).unwrap();
        fs::write(folder.path("shot.pdn"), "1. 32-28 18-23 2. 37-32 *").unwrap();
        fs::write(folder.path("diagram.pdn"), "[FEN \"W:W38:B13,33\"]\n1. 38x29 *").unwrap();
        fs::write(folder.path("problems"), "W:W28:B13,23 bm 28x8;").unwrap();
        folder.succeed(&format!("{SELFPLAY} 100 --out"), "games");
        folder.succeed(&format!("{MATCH} --out"), "results");
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn command(&self, line: &str, out: &str) -> Command {
        let mut command = common::damier(&Vec::from_iter(line.split(' ').chain([out])));
        command.current_dir(self.0.path());
        command
    }

    fn succeed(&self, line: &str, out: &str) -> Output {
        let output = self.command(line, out).output().unwrap();
        assert!(output.status.success(), "{line} {out}: {}", output.stderr.escape_ascii());
        output
    }

    /// A refusal names the file, and comes before any work.
    fn refuse(&self, line: &str, out: &str) -> String {
        let mut child =
            self.command(line, out).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let has_begun = std::io::Read::read(child.stdout.as_mut().unwrap(), &mut [0]).unwrap() > 0;
        if has_begun {
            child.kill().unwrap();
        }
        let output = child.wait_with_output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        let is_refused = matches!(output.status.code(), Some(1 | 2)) && said.contains(out);
        assert!(is_refused && !has_begun, "{line} {out}: {said}");
        said.into_owned()
    }
}

#[test]
fn every_output_in_the_help_is_tried_here() {
    let help = |words: &[&str]| common::lines(&[words, &["--help"]].concat(), "");
    let (mut unseen, tried) = (vec![Vec::<String>::new()], [outputs(), vec![DXP.into()]].concat());
    while let Some(path) = unseen.pop() {
        let lines = help(&Vec::from_iter(path.iter().map(String::as_str)));
        let listed = lines.iter().skip_while(|line| *line != "Commands:").skip(1);
        let names = listed.map_while(|line| line.split_whitespace().next());
        unseen.extend(
            names.filter(|&name| name != "help").map(|name| [&path[..], &[name.into()]].concat()),
        );
        for flag in ["--out", "--pdn", "--html", "--graph", "--bundle", "--log"] {
            let is_offered = lines.iter().any(|line| line.trim().starts_with(&format!("{flag} <")));
            let is_tried =
                |line: &String| line.starts_with(&path.join(" ")) && line.ends_with(flag);
            assert!(!is_offered || tried.iter().any(is_tried), "{path:?} {flag}");
        }
    }
}

#[test]
fn a_link_is_written_through_and_a_private_file_stays_so() {
    let folder = Folder::new();
    for (number, line) in outputs().iter().enumerate() {
        let (link, real) = (format!("link{number}"), format!("real{number}"));
        symlink(&real, folder.path(&link)).unwrap();
        folder.succeed(line, &link);
        fs::set_permissions(folder.path(&real), Permissions::from_mode(0o600)).unwrap();
        folder.succeed(line, &link);
        let file = folder.path(&real).metadata().unwrap();
        assert!(folder.path(&link).is_symlink() && file.len() > 20, "{line}");
        assert_eq!(file.permissions().mode() & 0o777, 0o600, "{line}");
    }
}

#[test]
fn a_pipe_is_streamed_to_or_refused() {
    let folder = Folder::new();
    assert!(Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success());
    for line in outputs() {
        if line.starts_with("selfplay") {
            folder.refuse(&line, "pipe");
        } else {
            std::thread::scope(|scope| {
                let reader = scope.spawn(|| folder.read("pipe"));
                let output = folder.command(&line, "pipe").output().unwrap();
                // This frees the reader if the program never came.
                let _ = File::options().read(true).write(true).open(folder.path("pipe"));
                assert!(output.status.success() && reader.join().unwrap().len() > 20, "{line}");
            });
        }
        assert!(folder.path("pipe").metadata().unwrap().file_type().is_fifo(), "{line}");
    }
}

#[test]
fn another_kind_of_file_is_left_alone() {
    let folder = Folder::new();
    let wide = format!("\u{feff}{GAME}");
    fs::write(
        folder.path("wide.pdn"),
        Vec::from_iter(wide.encode_utf16().flat_map(u16::to_le_bytes)),
    )
    .unwrap();
    fs::write(folder.path("letter"), "Dear Ann,").unwrap();
    for line in outputs().iter().map(String::as_str).chain([DXP]) {
        let own: &[&str] = match line {
            _ if line.ends_with("--pdn") => &["game.pdn", "wide.pdn"],
            _ if line.ends_with("--log") => &[],
            _ if line.starts_with("match") => &["results"],
            _ if line.starts_with("selfplay") => &["games"],
            _ => &[],
        };
        for name in ["wide.pdn", "letter", "game.pdn", "results", "games"]
            .into_iter()
            .filter(|name| !own.contains(name))
        {
            let before = folder.read(name);
            folder.refuse(line, name);
            assert!(folder.read(name) == before, "{line} {name}");
        }
    }
}

#[test]
fn an_output_that_cannot_be_written_is_found_first() {
    let folder = Folder::new();
    fs::write(folder.path("locked"), "").unwrap();
    fs::set_permissions(folder.path("locked"), Permissions::from_mode(0o444)).unwrap();
    fs::create_dir(folder.path("folder")).unwrap();
    for line in outputs().iter().map(String::as_str).chain([DXP]) {
        ["locked", "folder", "absent/out"].iter().for_each(|name| drop(folder.refuse(line, name)));
    }
    assert_eq!(folder.read("locked"), b"");
}

#[test]
fn an_input_is_no_output_by_any_name() {
    let folder = Folder::new();
    fs::hard_link(folder.path("game.pdn"), folder.path("same.pdn")).unwrap();
    folder.refuse(&format!("{ANALYSE} --out"), "same.pdn");
    folder.refuse(&format!("{ANALYSE} --out both --html"), "both");
    folder.refuse(&format!("{MATCH} --out both --pdn"), "both");
    let open = || File::options().read(true).append(true).open(folder.path("game.pdn")).unwrap();
    let from_stdin = folder.command("analyse - --depth 1 --out", "game.pdn").stdin(open()).output();
    let to_stdout = folder.command("pdn clean", "game.pdn").stdout(open()).output();
    assert_eq!([from_stdin, to_stdout].map(|run| run.unwrap().status.code()), [Some(2); 2]);
    assert_eq!(folder.read("game.pdn"), GAME.as_bytes());
}

#[test]
fn a_closed_stdout_costs_no_file() {
    let folder = Folder::new();
    let others = ["bench --depth 1", "perft --depth 1", "pdn check game.pdn", "pdn clean game.pdn"];
    let run = |line: &str, last: &str| {
        let (_, writer) = std::io::pipe().unwrap();
        let output = folder.command(line, last).stdout(writer).output().unwrap();
        assert!(
            matches!(output.status.code(), Some(0 | 1)),
            "{line}: {}",
            output.stderr.escape_ascii()
        );
    };
    for (number, line) in outputs().iter().enumerate() {
        run(line, &number.to_string());
        assert!(
            fs::read(folder.path(&number.to_string())).is_ok_and(|bytes| bytes.len() > 20),
            "{line}"
        );
    }
    others.iter().filter_map(|line| line.rsplit_once(' ')).for_each(|(line, last)| run(line, last));
}

#[test]
fn a_warning_that_nobody_reads_costs_no_file() {
    let folder = Folder::new();
    fs::write(folder.path("games"), [folder.read("games"), vec![0; 4096]].concat()).unwrap();
    let (_, writer) = std::io::pipe().unwrap();
    let mut train = folder.command("train --game english games --epochs 1 --out", "weights");
    assert!(train.stderr(writer).output().unwrap().status.success());
    assert!(folder.read("weights").len() > 20);
}

#[test]
fn a_second_writer_is_refused() {
    let folder = Folder::new();
    let first = File::create(folder.path("taken")).unwrap();
    first.lock().unwrap();
    for line in outputs().iter().map(String::as_str).chain([DXP]) {
        folder.refuse(line, "taken");
        assert_eq!(folder.read("taken"), b"", "{line}");
    }
}

/// The outputs that are no files of records to take up again, nor logs.
fn replaceable_outputs() -> impl Iterator<Item = String> {
    let has_records = |line: &str| {
        line.ends_with("--log")
            || (line.ends_with("--out")
                && (line.starts_with("match") || line.starts_with("selfplay")))
    };
    outputs().into_iter().filter(move |line| !has_records(line))
}

#[test]
fn a_persons_file_is_replaced_by_force_alone() {
    let folder = Folder::new();
    for line in replaceable_outputs() {
        fs::write(folder.path("mine"), "Dear Ann,").unwrap();
        assert!(folder.refuse(&line, "mine").contains("--force"), "{line}");
        folder.succeed(&format!("{line} mine"), "--force");
        assert!(!folder.read("mine").starts_with(b"Dear"), "{line}");
    }
}

#[test]
fn text_is_replaced_until_someone_edits_it() {
    let folder = Folder::new();
    let mut tried = 0;
    for (number, line) in replaceable_outputs().filter(|it| !it.ends_with("--pdn")).enumerate() {
        let name = number.to_string();
        folder.succeed(&line, &name);
        folder.succeed(&line, &name);
        let Ok(text) = String::from_utf8(folder.read(&name)) else { continue };
        let edited = text.replacen('\n', " \n", 1);
        fs::write(folder.path(&name), &edited).unwrap();
        assert!(folder.refuse(&line, &name).contains("--force"), "{line}");
        assert_eq!(folder.read(&name), edited.as_bytes(), "{line}");
        tried += 1;
    }
    assert!(tried >= 5, "{tried}");
}

#[test]
fn stdout_gets_the_output_alone() {
    let folder = Folder::new();
    // Times differ between two runs, so the figures are left out.
    let words =
        |bytes: &[u8]| Vec::from_iter(bytes.iter().copied().filter(u8::is_ascii_alphabetic));
    for (number, line) in outputs().iter().filter(|line| !line.ends_with("--log")).enumerate() {
        let (name, redirected) = (format!("file{number}"), format!("redirected{number}"));
        let summary = folder.succeed(line, &name).stdout;
        let file = File::create(folder.path(&redirected)).unwrap();
        let to_file = folder.command(line, "/dev/stdout").stdout(file).output().unwrap();
        let mut runs = vec![(folder.read(&redirected), to_file)];
        if !line.starts_with("selfplay") {
            let piped = folder.succeed(line, "/dev/stdout");
            runs.push((piped.stdout.clone(), piped));
        }
        for (sent, run) in runs {
            // The file has the same bytes, and perhaps a mark after them.
            assert!(run.status.success() && sent.len() > 20, "{line}");
            assert!(words(&folder.read(&name)).starts_with(&words(&sent)), "{line}");
            assert!(summary.is_empty() || !run.stderr.is_empty(), "{line}: the summary is lost");
        }
    }
}

#[test]
fn a_full_disk_leaves_a_collection_whole() {
    let folder = Folder::new();
    let script = format!("trap '' XFSZ; ulimit -f 4; exec \"$0\" {MATCH} --pdn game.pdn");
    let mut shell = Command::new("sh");
    let script = script.replace("--games 2", "--games 200");
    shell.args(["-c", &script, common::BINARY]).current_dir(folder.0.path());
    assert_eq!(shell.output().unwrap().status.code(), Some(1));
    let text = String::from_utf8(folder.read("game.pdn")).unwrap();
    assert!(text.starts_with(GAME) && text.len() > 1000 && text.ends_with("*\n\n"), "{text}");
}

#[test]
fn a_tail_of_zeros_spoils_no_sound_game() {
    let folder = Folder::new();
    for (line, name) in
        [(format!("{SELFPLAY} 100 --out"), "games"), (format!("{MATCH} --out"), "results")]
    {
        let sound = folder.read(name);
        fs::write(folder.path(name), [&sound[..], &[0; 4096]].concat()).unwrap();
        assert!(folder.succeed(&line, name).stderr.starts_with(b"warning"), "{line}");
        assert!(folder.read(name) == sound, "{line}");
    }
}

#[test]
fn an_ignored_signal_stays_ignored() {
    use std::io::{BufRead, BufReader, Read, Write};
    let folder = tempfile::tempdir().unwrap();
    let script = "trap '' HUP INT; exec \"$0\" dxp --port 0 --depth 1 --pdn games.pdn";
    let mut shell = Command::new("sh");
    shell.args(["-c", script, common::BINARY]).current_dir(folder.path()).stdout(Stdio::piped());
    let mut child = shell.spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let address = lines.next().unwrap().replace("listening on ", "");
    let mut peer = std::net::TcpStream::connect(address).unwrap();
    lines.find(|line| line.starts_with("connected")).unwrap();
    for signal in [libc::SIGHUP, libc::SIGINT] {
        // SAFETY: the call takes no pointer, and the process is this test's own child.
        assert_eq!(unsafe { libc::kill(child.id() as libc::pid_t, signal) }, 0);
    }
    write!(peer, "R01{:32}W001000A\0", "Peer").unwrap();
    let mut answer_and_move = [0; 36];
    let heard = peer.read_exact(&mut answer_and_move);
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(heard.is_ok() && answer_and_move[35] == b'M');
}
