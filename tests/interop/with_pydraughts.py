"""Whole games with pydraughts as the referee. Run it through pydraughts.sh."""

import argparse
import logging
import random
import socket
import subprocess
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import draughts
from draughts.engine import DXPEngine, HubEngine, Limit

IS_OLD = draughts.__version__.startswith("0.5")
SMALL = ["russian", "brazilian", "english", "italian"]
FULL = ["turkish"]
LARGE = ["standard", "frisian", "frysk!", "antidraughts", "breakthrough"]
# Frisian and Turkish draughts have no general move limit.
MOST_PLIES = 300


class Complaint(logging.Handler):
    """pydraughts only logs a line that it does not expect, such as `error`."""

    def emit(self, record):
        raise AssertionError(record.getMessage())


def new_board(variant):
    return draughts.Game(variant) if IS_OLD else draughts.Board(variant)


def push(board, move):
    board.push(move.board_move if IS_OLD else move)


def play_at_random(board, chance):
    board.push(chance.choice(board.legal_moves()[0] if IS_OLD else board.legal_moves()))


@contextmanager
def hub_engine(binary, variant="standard"):
    engine = HubEngine([binary, "hub"])
    engine.configure({"variant": variant})
    engine.init()
    try:
        yield engine
    finally:
        engine.quit()
        engine.p.communicate()
        assert engine.p.returncode == 0


def variants(binary, games):
    """Damier plays both sides after a random opening. pydraughts raises on an illegal move."""
    for variant in SMALL if IS_OLD else LARGE + SMALL + FULL:
        results, plies = Counter(), 0
        with hub_engine(binary, variant) as engine:
            for seed in range(games):
                board, chance = new_board(variant), random.Random(seed)
                for _ in range(4):
                    play_at_random(board, chance)
                while not board.is_over() and len(board.move_stack) < MOST_PLIES:
                    # Unequal depths end most games on the board.
                    depth = 4 if (len(board.move_stack) + seed) % 2 else 1
                    push(board, searched_move(engine, board, depth))
                winner = board.get_winner() if IS_OLD else board.winner()
                results["won" if winner else "drawn" if board.is_over() else "stopped"] += 1
                plies += len(board.move_stack)
        print(
            f"pydraughts {draughts.__version__}, {variant}: {dict(results)}, {plies} plies",
            flush=True,
        )


def searched_move(engine, board, depth):
    """What `engine.play` does, without its slow copy of the board."""
    start = (board if IS_OLD else board._game).initial_hub_fen
    best, _ = engine.go(start, " ".join(move.hub_move for move in board.move_stack), depth=depth)
    assert best != "0-0" and "score" in engine.info
    return draughts.Move(board, hub_move=best)


def pondering(binary, _games):
    """White ponders in a thread, as in lidraughts-bot. A shallow Black is often hard to foresee."""
    board, clock, guesses = new_board("standard"), Limit(time=0.2, inc=0.005), Counter()
    with hub_engine(binary) as white, hub_engine(binary) as black, ThreadPoolExecutor() as pool:
        result = None
        while not board.is_over():
            result = result or white.play(board, clock, ponder=False)
            push(board, result.move)
            if board.is_over():
                break
            expected, result, search = result.ponder, None, None
            if expected:
                ahead = board.copy()
                push(ahead, expected)
                if not ahead.is_over():
                    search = pool.submit(white.play, ahead, clock, True)
                    while white._last_sent != "go ponder":
                        time.sleep(0.001)
            reply = searched_move(black, board, 1)
            push(board, reply)
            if search:
                assert not search.done(), "the search ended while pondering"
                is_hit = reply.hub_move == expected.hub_move
                white.ponderhit() if is_hit else white.stop()
                pondered = search.result()
                result = pondered if is_hit else None
                guesses["hits" if is_hit else "misses"] += 1
    assert len(guesses) == 2, guesses
    print(f"pydraughts {draughts.__version__}, pondering: {dict(guesses)}")


def round_robin(binary, _games):
    from draughts.tournament import RoundRobin

    players = [
        ([binary, "hub"], "hub", {"strategy": strategy}, None) for strategy in ("best", "random")
    ]
    with tempfile.TemporaryDirectory() as folder:
        scores = RoundRobin(f"{folder}/games.pdn", players, start_time=1, increment=0.01).play()
    assert sum(scores) == 4 and scores[0] > scores[1], scores
    print(f"pydraughts {draughts.__version__}, round robin against random moves: {scores}")


def dxp(binary, _games):
    """Damier opens against random moves, takes one back, wins, and saves the game."""
    with tempfile.TemporaryDirectory() as folder:
        pdn = Path(folder, "games.pdn")
        command = [binary, "dxp", "--port", "0", "--games", "1", "--depth", "6", "--pdn", pdn]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                port = process.stdout.readline().strip().rpartition(":")[2]
                plies = play_over_dxp(DXPEngine(options={"port": port}, initial_time=30), process)
            finally:
                process.kill()
        assert '[Result "2-0"]' in pdn.read_text(), pdn.read_text()
    print(f"pydraughts {draughts.__version__}, DXP: won in {plies} plies")


def play_over_dxp(engine, process):
    board, chance = new_board("standard"), random.Random(0)
    engine.play(board)
    is_accepted, _, again = engine.takeback(1, draughts.WHITE)
    assert is_accepted
    board.push(again.move)
    while not board.is_over():
        play_at_random(board, chance)
        board.push(engine.play(board).move)
    # `engine.quit` would spend seven seconds between these steps.
    engine.sender.gameend()
    assert any(line.startswith("game 1: win") for line in process.stdout)
    engine.sender.socket.closed = True
    engine.sender.socket.sock.shutdown(socket.SHUT_RDWR)
    engine.sender.socket.sock.close()
    assert process.wait() == 0
    return len(board.move_stack)


def main():
    checks = {check.__name__: check for check in (variants, pondering, round_robin, dxp)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("--games", type=int, default=1, help="in each variant")
    parser.add_argument("checks", nargs="*", metavar="CHECK", help=", ".join(checks))
    arguments = parser.parse_intermixed_args()
    logging.getLogger("pydraughts").addHandler(Complaint(logging.WARNING))
    for name in arguments.checks or checks:
        if name == "variants" or not IS_OLD:
            checks[name](arguments.binary, arguments.games)


if __name__ == "__main__":
    main()
