"""Measures the rock-paper-scissors player over the protocol. Run it through rps.sh."""

import argparse
import ctypes
import random
import resource
import statistics
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

import pyspiel

THROWS = "rps"
ROUNDS = 1000
OPENING = 30


def payoff(ours: str, theirs: str) -> int:
    return (0, 1, -1)[(THROWS.index(ours) - THROWS.index(theirs)) % 3]


def beating(throw: str) -> str:
    return THROWS[(THROWS.index(throw) + 1) % 3]


class Player(Protocol):
    def start(self, seed: int) -> None: ...

    def throw(self) -> str: ...

    def observe(self, ours: str, theirs: str) -> None: ...


class Engine:
    """The binary as p1. It hears of a round only after both throws are made."""

    def __init__(self, binary: str, strategy: str = "best", rounds: int = ROUNDS) -> None:
        self.process = subprocess.Popen(
            [binary, "--game", f"rps-{rounds}"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.unsent = f"setoption name Strategy value {strategy}\n"
        self.forecast: list[float] = []

    def start(self, seed: int) -> None:
        self.unsent += f"setoption name Seed value {seed}\nuginewgame\n"

    def ask(self, command: str, answer: str) -> str:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(f"{self.unsent}{command}\n")
        self.process.stdin.flush()
        self.unsent = ""
        for line in self.process.stdout:
            if line.startswith(answer):
                return line
            if line.startswith("info string predict"):
                self.forecast = [float(word) for word in line.split()[5:10:2]]
            elif line.startswith("info string error"):
                sys.exit(line)
        sys.exit("the engine has exited")

    def throw(self) -> str:
        return self.ask("go nodes 1", "bestmove").split()[1]

    def observe(self, ours: str, theirs: str) -> None:
        self.unsent += f"moves {ours} {theirs}\n"


class Exploiter:
    """Runs a copy of the engine in the engine's seat, and beats the reply to that copy's forecast.

    It knows everything about the engine but its random numbers.
    """

    def __init__(self, binary: str, strategy: str) -> None:
        self.copy = Engine(binary, strategy)

    def start(self, seed: int) -> None:
        self.copy.start(seed)

    def throw(self) -> str:
        self.copy.throw()
        rock, paper, scissors = self.copy.forecast
        payoffs = [scissors - paper, rock - scissors, paper - rock]
        return beating(THROWS[payoffs.index(max(payoffs))])

    def observe(self, ours: str, theirs: str) -> None:
        self.copy.observe(theirs, ours)


class Bot:
    """An entrant of the RoShamBo competitions, made afresh for each episode."""

    GAME = pyspiel.load_game(f"repeated_game(stage_game=matrix_rps(),num_repetitions={ROUNDS})")

    def __init__(self, name: str) -> None:
        self.name = name

    def start(self, seed: int) -> None:
        ctypes.CDLL(None).srandom(seed)
        self.bot = pyspiel.make_roshambo_bot(0, self.name, ROUNDS)
        self.state = self.GAME.new_initial_state()

    def throw(self) -> str:
        return THROWS[self.bot.step(self.state)]

    def observe(self, ours: str, theirs: str) -> None:
        self.state.apply_actions([THROWS.index(ours), THROWS.index(theirs)])


def episode(player: Player, opponent: Player, seeds: random.Random) -> int:
    player.start(seeds.randrange(1, 2**31))
    opponent.start(seeds.randrange(1, 2**31))
    total = 0
    for _ in range(ROUNDS):
        ours, theirs = player.throw(), opponent.throw()
        player.observe(ours, theirs)
        opponent.observe(theirs, ours)
        total += payoff(ours, theirs)
    return total


def summary(samples: Sequence[float], digits: int = 1) -> str:
    """The mean, and its standard error if there is one."""
    mean = f"{statistics.mean(samples):+.{digits}f}"
    if len(samples) < 2:
        return mean
    return f"{mean} +- {statistics.stdev(samples) / len(samples) ** 0.5:.{digits}f}"


def play(args: argparse.Namespace, opponents: dict[str, Player]) -> None:
    engine, returns = Engine(args.binary, args.strategy), {}
    for name, opponent in opponents.items():
        seeds = random.Random(f"{args.seed} {name}")
        returns[name] = [episode(engine, opponent, seeds) for _ in range(args.episodes)]
        print(f"{name:16} {summary(returns[name])}", flush=True)
    sweeps = [statistics.mean(sweep) for sweep in zip(*returns.values(), strict=True)]
    worst = min(returns, key=lambda name: sum(returns[name]))
    print(f"return {summary(sweeps)} worst {worst} {summary(returns[worst])}")
    if args.floor is not None and statistics.mean(sweeps) < args.floor:
        sys.exit(f"the return is below the floor of {args.floor}")


def sweep(args: argparse.Namespace) -> None:
    """Plays the bots of open-spiel."""
    play(args, {name: Bot(name) for name in args.bots})


def duel(args: argparse.Namespace) -> None:
    """Plays another build, such as an earlier version."""
    play(args, {"other": Engine(args.other, args.other_strategy)})


def exploit(args: argparse.Namespace) -> None:
    """Plays a bot that knows what the engine intends."""
    play(args, {"exploiter": Exploiter(args.binary, args.strategy)})


def markov_payoffs(throws: str) -> list[float]:
    """What beating the commonest sequel of the last two throws earns, averaged over ties."""
    sequels: dict[str, Counter[str]] = defaultdict(Counter)
    payoffs = []
    for index, throw in enumerate(throws):
        counts = sequels[throws[max(index - 2, 0) : index]]
        commonest = [t for t in THROWS if counts[t] == max(counts.values(), default=0)]
        payoffs.append(statistics.fmean(payoff(beating(t), throw) for t in commonest))
        counts[throw] += 1
    return payoffs


def replay(engine: Engine, seed: int, seat: str, opponent: str) -> list[int]:
    """What the engine would have scored in each round, sitting behind one player of a game."""
    engine.start(seed)
    payoffs = []
    for ours, theirs in zip(seat, opponent, strict=True):
        payoffs.append(payoff(engine.throw(), theirs))
        engine.observe(ours, theirs)
    return payoffs


def per_throw(games: Sequence[Sequence[float]], first: int | None = None) -> float:
    return statistics.fmean(value for game in games for value in game[:first])


def humans(args: argparse.Namespace) -> None:
    """Replays recorded games from both seats. Each line holds two players' throws, as words."""
    games = [line.split() for line in args.file.read_text().splitlines() if line.strip()]
    seats = [pair for first, second in games for pair in ((first, second), (second, first))]
    engine, seeds = Engine(args.binary, args.strategy), random.Random(args.seed)
    passes = [
        [replay(engine, seeds.randrange(1, 2**31), *seat) for seat in seats]
        for _ in range(args.episodes)
    ]
    markov = [markov_payoffs(opponent) for _, opponent in seats]
    below = False
    for title, first in (("all throws", None), (f"first {OPENING}", OPENING)):
        scores, baseline = [per_throw(one, first) for one in passes], per_throw(markov, first)
        print(f"{title:10} {summary(scores, 3)} order-2 Markov {baseline:+.3f}")
        below |= statistics.mean(scores) < baseline
    results = Counter(value for one in passes for game in one for value in game)
    print(f"won {results[1] / (results[1] + results[-1]):.1%} of the decided throws")
    if below and args.strategy == "best":
        sys.exit("the score is below the Markov model's")


def time_match(args: argparse.Namespace, pairs: list[str], resend: bool) -> tuple[float, float]:
    """The engine's processor time for a match, and the part that it reports as thinking."""
    engine = Engine(args.binary, args.strategy, len(pairs))
    history, thinking = "position startpos moves", 0.0
    for pair in pairs:
        words = engine.ask("go nodes 1", "info depth").split()
        # A throw is one node, so this is finer than the milliseconds of `time`.
        thinking += 1 / max(int(words[words.index("nps") + 1]), 1)
        history += f" {pair}" if resend else ""
        engine.unsent = f"{history}\n" if resend else f"moves {pair}\n"
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    engine.process.communicate()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, thinking


def cost(args: argparse.Namespace) -> None:
    """Times short and long matches, by the fastest of the episodes."""
    rng = random.Random(args.seed)
    histories = {
        "random": [" ".join(rng.choices(THROWS, k=2)) for _ in range(10 * ROUNDS)],
        "constant": ["p r"] * (10 * ROUNDS),
    }
    for name, pairs in histories.items():
        for sent, resend in (("moves", False), ("position", True)):
            runs = []
            for _ in range(args.episodes):
                # Ten short matches last as long as the long one, and so meet as much noise.
                short = [time_match(args, pairs[:ROUNDS], resend) for _ in range(10)]
                means = map(statistics.mean, zip(*short, strict=True))
                runs.append((*means, *time_match(args, pairs, resend)))
            whole, thinking, long_whole, long_thinking = map(min, zip(*runs, strict=True))
            print(
                f"{name:8} by {sent:8} a throw: {whole / ROUNDS * 1e6:.0f} us, "
                f"thinking {thinking / ROUNDS * 1e6:.1f} us; ten times the rounds: "
                f"{long_whole / whole:.1f}x, thinking {long_thinking / thinking:.1f}x"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    measures = parser.add_subparsers(required=True)
    commands = {}
    for measure in (sweep, duel, exploit, humans, cost):
        command = commands[measure] = measures.add_parser(measure.__name__, help=measure.__doc__)
        command.set_defaults(measure=measure)
        command.add_argument("--episodes", type=int, default=5)
        command.add_argument("--seed", type=int, default=1)
        command.add_argument("--strategy", default="best")
    for measure in (sweep, duel, exploit):
        commands[measure].add_argument("--floor", type=float, help="fail below this return")
    bots = sorted(pyspiel.roshambo_bot_names())
    commands[sweep].add_argument("--bots", nargs="+", choices=bots, default=bots, metavar="BOT")
    commands[duel].add_argument("other")
    commands[duel].add_argument("--other-strategy", default="best")
    commands[humans].add_argument("file", type=Path)
    args = parser.parse_args()
    args.measure(args)


if __name__ == "__main__":
    main()
