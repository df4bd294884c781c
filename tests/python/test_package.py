import doctest
import re
import signal
import subprocess
import sys
from pathlib import Path

import damier
import pytest

COMMAND = Path(sys.executable).parent / "damier"
MANUAL = Path(__file__).parents[2] / "docs" / "python.md"


def run(*arguments, **more):
    return subprocess.run([COMMAND, *arguments], capture_output=True, text=True, timeout=300, check=False, **more)


def test_the_command_speaks_the_protocol_and_gives_its_statuses():
    assert run(input="position startpos\ngo depth 3\n").stdout.splitlines()[-1].startswith("bestmove ")
    assert run("--version").stdout == f"damier {damier.__version__}\n"
    assert (run("perft").returncode, run("pdn", "check", "none.pdn").returncode) == (2, 1)


def test_a_match_starts_damier_even_beside_another_module_of_that_name(tmp_path):
    (tmp_path / "damier.py").write_text("raise SystemExit(9)")
    engines = ["--engine", "name=a", "--engine", f"name=b dir={tmp_path}"]
    done = run("match", "--game", "tictactoe", "--games", "2", "--nodes", "9999", *engines, cwd=tmp_path)
    assert done.returncode == 0 and done.stdout.splitlines()[-1].startswith("games 2 "), done.stderr
    assert "crash" not in done.stdout


def test_ctrl_c_ends_the_command():
    with subprocess.Popen([COMMAND], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:
        print("isready", file=engine.stdin, flush=True)
        assert engine.stdout.readline() == "readyok\n"
        engine.send_signal(signal.SIGINT)
        assert signal.getsignal(signal.SIGINT) == signal.SIG_IGN or engine.wait(60) == -signal.SIGINT


def test_importing_needs_no_extra():
    check = "import sys, damier; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


@pytest.mark.parametrize("module", [damier, damier.pdn])
def test_the_docstrings_examples_hold(module):
    result = doctest.testmod(module)
    assert result.attempted > 0 and result.failed == 0


def test_the_manuals_examples_run(tmp_path):
    examples = re.findall(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    subprocess.run([sys.executable, "-W", "error::UserWarning", "-c", "\n".join(examples)], cwd=tmp_path, check=True)
    assert "<svg" in (tmp_path / "review.html").read_text(encoding="utf-8")
