"""What damier.exe does in ways of Windows' own. windows.sh runs this."""

import contextlib
import json
import os
import pty
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

DAMIER = ["wine", os.environ["EXE"]]
FOLDER = "mes moteurs é Ж"
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}


def run(*words, status=0, text=""):
    done = subprocess.run(
        [*DAMIER, *words], input=text, capture_output=True, text=True, check=False
    )
    assert done.returncode == status, done
    return done.stderr if status else done.stdout


def match(habit, *flags):
    mock = f'cmd=mock dir="{FOLDER}\\" arg={habit}'
    return ["match", "--engine", "option.Strategy=random", "--engine", mock, "--games", "2", *flags]


def processes(mark):
    count = 0
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        with contextlib.suppress(OSError):
            count += mark.encode() in path.read_bytes().split(b"\0")
    return count


def wait_until(condition):
    # windows.sh ends a wait in vain.
    while not condition():
        time.sleep(0.05)


class Program(unittest.TestCase):
    def setUp(self):
        self.folder = self.enterContext(tempfile.TemporaryDirectory())
        self.enterContext(contextlib.chdir(self.folder))
        os.mkdir(FOLDER)
        shutil.copy(os.environ["MOCK"], FOLDER)

    def losses(self, habit, *flags):
        out = f"{FOLDER}\\{habit[:4]}.jsonl"
        self.assertIn("games 2 wins 2 ", run(*match(habit, "--out", out, *flags)))
        lines = Path(out.replace("\\", "/")).read_text().splitlines()
        return [game for game in map(json.loads, lines) if "reason" in game]

    def test_an_engine_that_crashes_loses(self):
        for habit, detail in [("crash", "out of cheese"), ("fault", "0xc0000005")]:
            games = self.losses(habit, "--game", "rps-3", "--nodes", "1")
            self.assertEqual(
                [(it["reason"], detail in it["detail"]) for it in games], [("crash", True)] * 2
            )

    def test_an_engine_that_stops_reading_loses(self):
        games = self.losses("deaf", "--game", "rps-5000", "--nodes", "1", "--move-timeout", "2")
        self.assertEqual([game["reason"] for game in games], ["hang"] * 2)

    def test_no_engine_and_no_child_of_one_outlives_the_runner(self):
        mark = Path(self.folder).name
        self.losses(f"linger arg={mark}", "--game", "rps-3", "--nodes", "1", "--move-timeout", "2")
        wait_until(lambda: processes(mark) == 0)
        words = match(f"linger arg={mark}", "--game", "rps-3", "--nodes", "1", "--concurrency", "1")
        with subprocess.Popen([*DAMIER, *words, "--out", "out"], **PIPES) as runner:
            wait_until(lambda: processes(mark) == 2)
            self.assertIn("another program", run(*words, "--out", "out", status=1))
            runner.kill()
        wait_until(lambda: processes(mark) == 0)

    def test_a_match_over_each_protocol_can_be_taken_up_and_analysed(self):
        for protocol in ("ugi", "hub", "dxp"):
            out, pdn = f"{FOLDER}\\{protocol}.jsonl", f"{FOLDER}\\{protocol}.pdn"
            engines = ["--engine", f"proto={protocol} depth=2 name=A", "--engine", "depth=1 name=B"]
            for games in ("2", "4"):
                said = run("match", *engines, "--games", games, "--out", out, "--pdn", pdn)
                self.assertTrue(f"games {games} " in said and "faults" not in said, said)
            self.assertIn("records 4 legal 4 ", run("pdn", "check", pdn))
        run("analyse", pdn, "--depth", "2", "--html", f"{FOLDER}\\report.html", "--out", "NUL")
        self.assertIn("</html>", Path(FOLDER, "report.html").read_text())

    def test_tables_are_built_and_read(self):
        where = ["--game", "english", "--folder", f"{FOLDER}\\tables"]
        run("tables", "build", "--pieces", "3", *where)
        run("tables", "verify", "--pieces", "3", *where)
        lines = f"setoption name TablePath value {where[3]}\nposition fen B:WK32:BK1\nquery table\n"
        self.assertEqual(run(*where[:2], text=lines), "response draw\n")
        min(Path(FOLDER, "tables").glob("*.table")).write_text("damaged")
        self.assertIn("not a Damier endgame table", run(*where[:2], text=lines))

    def test_a_file_in_use_is_replaced(self):
        learn = [
            "learn",
            "--game",
            "tictactoe",
            "--model",
            "table",
            "--seat",
            "p1",
            "--games",
            "20",
        ]
        name, path = f"{FOLDER}\\model", Path(FOLDER, "model")
        run(*learn, "--seed", "1", "--out", name)
        for seed, habit, seen in [
            ("2", "open", "same"),
            ("3", "map", "same"),
            ("4", "pin", "changed"),
        ]:
            old = path.read_bytes()
            with subprocess.Popen(["wine", os.environ["MOCK"], habit, name], **PIPES) as holder:
                self.assertEqual(holder.stdout.readline(), "holding\n")
                run(*learn, "--seed", seed, "--out", name)
                self.assertEqual(holder.communicate()[0], seen + "\n")
            self.assertNotEqual(path.read_bytes(), old)
            self.assertEqual(sorted(os.listdir(FOLDER)), ["mock.exe", "model"])

    def test_a_lock_holds_while_its_file_is_replaced(self):
        build = ["book", "build", "--game", "english", "--nodes", "1000", "--out", "book"]
        book = Path("book")
        with subprocess.Popen([*DAMIER, *build, "--positions", "4000000"], **PIPES) as first:
            try:
                saved = set()
                while len(saved) < 3:
                    self.assertIsNone(first.poll())
                    with contextlib.suppress(FileNotFoundError):
                        saved.add(book.read_bytes())
                    time.sleep(0.2)
                self.assertIn("another program", run(*build, "--force", status=1))
            finally:
                first.kill()

    def test_own_output_is_replaced_until_it_is_edited(self):
        Path("game.pdn").write_text("1. 32-28 *")
        clean = ["pdn", "clean", "game.pdn", "--out", "out.pdn"]
        run(*clean)
        run(*clean)
        Path("out.pdn").write_text(Path("out.pdn").read_text().replace("32-28", "33-28"))
        self.assertIn("--force", run(*clean, status=1))
        self.assertEqual(sorted(os.listdir()), ["game.pdn", FOLDER, "out.pdn"])

    def converse(self, words, *steps):
        """Waits for each text in a console, and then types the keys that go with it."""
        child, terminal = pty.fork()
        if not child:
            os.execvp(
                "sh", ["sh", "-c", 'stty raw rows 40 cols 120; exec "$@"', "sh", *DAMIER, *words]
            )
        for wanted, keys in steps:
            seen = b""
            while wanted.encode() not in seen:
                seen += os.read(terminal, 4096)
            os.write(terminal, keys.encode())
        with contextlib.suppress(OSError):
            while os.read(terminal, 4096):
                pass
        self.assertEqual(os.waitpid(child, 0)[1], 0)
        os.close(terminal)

    def test_the_prompt_hears_stop_during_a_search(self):
        self.converse(
            [], ("international>", "go infinite\r"), ("M/s", "stop\r"), ("international>", "quit\r")
        )


if __name__ == "__main__":
    unittest.main()
