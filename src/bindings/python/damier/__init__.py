"""Damier: boards, an engine and PDN for draughts, m,n,k games, Domineering and rock-paper-scissors.

>>> import damier
>>> board = damier.Board("russian")
>>> board.push("c3-d4")
>>> damier.Engine().play(board, damier.Limit(depth=6)).move in board.legal_moves
True

`damier.pdn` reads and writes games. `damier.rl` and `damier.env` are for learning, and need the extra `damier[rl]`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import pdn
from ._engine import Analysis, Engine
from ._native import VERSION, Board, Move, Score, games
from ._review import Review, ReviewedMove
from ._values import (
    AmbiguousMoveError,
    BookMove,
    EngineError,
    EngineWarning,
    Fault,
    FenError,
    IllegalMoveError,
    Limit,
    Line,
    Outcome,
    Piece,
    PlayerSummary,
    PlayResult,
    Side,
    Termination,
)

if TYPE_CHECKING:
    from .rl import Environment

__all__ = [
    "FIRST",
    "SECOND",
    "AmbiguousMoveError",
    "Analysis",
    "Board",
    "BookMove",
    "Engine",
    "EngineError",
    "EngineWarning",
    "Fault",
    "FenError",
    "IllegalMoveError",
    "Limit",
    "Line",
    "Move",
    "Outcome",
    "Piece",
    "PlayResult",
    "PlayerSummary",
    "Review",
    "ReviewedMove",
    "Score",
    "Side",
    "Termination",
    "env",
    "games",
    "pdn",
]
__version__ = VERSION

FIRST = Side.FIRST
SECOND = Side.SECOND


def env(game: str = "international", *, fen: str | None = None, render_mode: str | None = None) -> Environment:
    """A PettingZoo AEC environment of any game. It needs the extra `damier[rl]`."""
    from .rl import Environment

    return Environment(game, fen=fen, render_mode=render_mode)


# Pickles name these two functions and hold their arguments, so neither may change.
def _restore_board(game: str, fen: str | None, moves: list[str]) -> Board:
    board = Board(game, fen)
    for move in moves:
        board.push(move)
    return board


def _restore_move(game: str, fen: str | None, text: str) -> Move:
    return Board(game, fen).parse_move(text)
