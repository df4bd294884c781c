"""The plain values that boards, engines and games give and take."""

from __future__ import annotations

import enum
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from ._native import Move, Score


class Side(enum.IntEnum):
    """A player, named by who moves first from the usual start. `Board.side_name` gives the colour."""

    FIRST = 0
    SECOND = 1

    @property
    def opponent(self) -> Side:
        """The other side."""
        return Side(1 - self)


class Termination(enum.Enum):
    """Why the rules have ended a game."""

    WIN = "no move is left, and one side has won"
    TIE = "no move is left, and neither side has won"
    REPETITION = "a position has come up too often"
    MOVE_COUNT = "the rules allow no more moves without progress"


@dataclass(frozen=True)
class Outcome:
    """How a game has ended. `winner` is `None` for a draw."""

    termination: Termination
    winner: Side | None
    _result: str

    def result(self) -> str:
        """The result as PDN has it for this game, such as "2-0"."""
        return self._result

    def __repr__(self) -> str:
        return f"<Outcome {self._result} by {self.termination.name}>"


@dataclass(frozen=True)
class Piece:
    """What stands on a square. A domino is nobody's."""

    kind: Literal["man", "king", "mark", "domino"]
    side: Side | None


@dataclass(frozen=True)
class Limit:
    """When a search ends: at the first limit reached. Times are in seconds, and `depth` is in plies.

    With a clock the engine takes a fair share of the mover's time; `remaining_moves` counts the moves until it is
    filled again. Outside draughts, White is the first player.
    """

    time: float | None = None
    depth: int | None = None
    nodes: int | None = None
    white_clock: float | None = None
    black_clock: float | None = None
    white_inc: float | None = None
    black_inc: float | None = None
    remaining_moves: int | None = None


@dataclass(frozen=True)
class Line:
    """A line of play that a search has found. `line["pv"]` is `line.pv`, as in python-chess.

    `score` is the mover's, or `None` for a move chosen without one. `multipv` is 1 for the best move.
    """

    pv: list[Move]
    score: Score | None
    depth: int
    seldepth: int
    multipv: int
    nodes: int
    tbhits: int
    time: float

    def __getitem__(self, name: str) -> Any:
        return vars(self)[name]


@dataclass(frozen=True)
class PlayResult:
    """The engine's move, the reply that it expects, and its best lines. `move` is `None` if there is no legal one."""

    move: Move | None
    ponder: Move | None
    lines: list[Line]


@dataclass(frozen=True)
class BookMove:
    """A move of the opening book. A book that was made from games also has the mover's `wins_draws_losses`."""

    move: Move
    score: Score
    pv: list[Move]
    wins_draws_losses: tuple[int, int, int] | None


@dataclass(frozen=True)
class Fault:
    """What was wrong with a move. Both lines start before it: the better one, and the move with its punishment.

    `better_score` is White's.
    """

    severity: Literal["inaccuracy", "mistake", "blunder"]
    better_line: list[Move]
    better_score: Score
    refutation: list[Move]


@dataclass(frozen=True)
class PlayerSummary:
    """How well one side has played. `accuracy` is from 0 to 100, or `None` for a side that had no move."""

    accuracy: float | None
    inaccuracies: int
    mistakes: int
    blunders: int
    missed_combinations: int


class FenError(ValueError):
    """A FEN is no position of its game."""


class IllegalMoveError(ValueError):
    """A move cannot be read, or the rules forbid it."""


class AmbiguousMoveError(IllegalMoveError):
    """Several captures fit a text. The message lists them, and so does `candidates`."""

    candidates: list[str]


class PdnError(ValueError):
    """A record cannot be read. The message names the line, and so does `line`."""

    line: int


class EngineError(RuntimeError):
    """The engine could not do its work."""


class PdnWarning(UserWarning):
    """Something in a file was guessed, mended or skipped."""


class EngineWarning(UserWarning):
    """The engine cannot do something that its options ask for, and plays on without it."""
