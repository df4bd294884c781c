"""The module's speed beside dame-rs (`pip install dame-rs`) and the native program: speed.py DAMIER_BINARY"""

import os
import random
import re
import signal
import statistics
import subprocess
import sys
import threading
import time

import dame
import damier

ROUNDS = 7


def playouts(module):
    """Plies a second, in random games to their end."""
    choose, plies = random.Random(1).choice, 0
    started = time.process_time()
    for _ in range(2_000):
        board = module.Board()
        while not board.is_game_over():
            board.push(choose(board.legal_moves))
            plies += 1
    return plies / (time.process_time() - started)


def push_and_pop(module):
    """Pairs a second, in a walk of the whole tree to depth 6."""

    def walk(depth):
        pairs = 0
        for move in board.legal_moves:
            board.push(move)
            pairs += 1 + (walk(depth - 1) if depth > 1 else 0)
            board.pop()
        return pairs

    board, started = module.Board(), time.process_time()
    return walk(6) / (time.process_time() - started)


def search_here():
    line = damier.Engine(game="international", seed=1).analyse(damier.Board(), damier.Limit(nodes=5_000_000))
    return line.nodes / line.time


def search_natively():
    script = "setoption name Seed value 1\nisready\ngo nodes 5000000\n"
    output = subprocess.run([sys.argv[1]], input=script, capture_output=True, text=True, check=True).stdout
    return int(re.findall(r" nps (\d+)", output)[-1])


def import_time():
    script = "import time; started = time.perf_counter(); import damier; print(time.perf_counter() - started)"
    return float(subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout)


def ctrl_c_time(engine):
    """From the signal until the engine has answered another call."""
    sent = []

    def interrupt():
        sent.append(time.perf_counter())
        os.kill(os.getpid(), signal.SIGINT)

    threading.Timer(random.uniform(0.1, 0.2), interrupt).start()
    try:
        engine.play(damier.Board(), damier.Limit(time=60))
    except KeyboardInterrupt:
        engine.evaluate(damier.Board())
    return time.perf_counter() - sent[0]


def compare(name, ours, theirs):
    rounds = [(ours(), theirs()) for _ in range(ROUNDS)]
    own, other = map(statistics.median, zip(*rounds, strict=True))
    print(f"{name}: {own:,.0f} and {other:,.0f} a second, ratio {own / other:.2f}")


signal.signal(signal.SIGINT, signal.default_int_handler)
compare("Plies of playouts, beside dame-rs", lambda: playouts(damier), lambda: playouts(dame))
compare("Push and pop, beside dame-rs", lambda: push_and_pop(damier), lambda: push_and_pop(dame))
compare("Nodes, beside the program", search_here, search_natively)
print(f"Import: {statistics.median(import_time() for _ in range(21)) * 1000:.0f} ms")
searcher = damier.Engine(game="international")
print(f"Ctrl-C, the slowest of 20: {max(ctrl_c_time(searcher) for _ in range(20)) * 1000:.0f} ms")
