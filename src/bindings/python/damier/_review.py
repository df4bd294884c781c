"""What the engine has found in a game."""

from __future__ import annotations

from dataclasses import dataclass, field

from ._native import Board, Move, Score, Tree
from ._values import Fault, PlayerSummary, Side
from .pdn import Game, GameNode


@dataclass(frozen=True)
class ReviewedMove:
    """A move of the main line. `label` is such as "12... 18-23?", and `score` is White's after it."""

    label: str
    move: Move
    side: Side
    score: Score
    fault: Fault | None
    _parent: GameNode = field(repr=False)

    def board(self) -> Board:
        """The position before the move."""
        return self._parent.board()

    def svg(self, *, size: int = 300) -> str:
        """That position as a picture, with an arrow for the better move, or for this one if it has no fault."""
        if self.fault is None:
            return self.board().svg(arrows=[self.move], caption=self.label, size=size)
        better = self.fault.better_line[0]
        return self.board().svg(arrows=[better], caption=f"{self.label} Better is {better}.", size=size)

    def _repr_svg_(self) -> str:
        return self.svg()


class Review:
    """The review of a game, from `Engine.review`. A notebook shows it as a diagram of each fault.

    `moves` has every move of the main line, and `players` a summary for each `Side`. `game` is a copy of the game
    with marks, scores and better lines written into it.
    """

    def __init__(
        self,
        annotated: Tree,
        moves: list[tuple[int, str, Move, Side, Score, Fault | None]],
        players: list[PlayerSummary],
    ) -> None:
        self.game = Game._of(annotated)
        self.moves = [
            ReviewedMove(label, move, side, score, fault, self.game._node(parent))
            for parent, label, move, side, score, fault in moves
        ]
        self.players = dict(zip(Side, players, strict=True))

    def faults(self) -> list[ReviewedMove]:
        """The moves that have a `fault`."""
        return [move for move in self.moves if move.fault]

    def html(self) -> str:
        """The game's title and a diagram of each fault, as a piece of HTML."""
        # At the top it would slow every `import damier`.
        from html import escape

        diagrams = "\n".join(move.svg() for move in self.faults()) or "<p>No fault was found.</p>"
        return f"<h3>{escape(self.game.title())}</h3>\n{diagrams}\n"

    def _repr_html_(self) -> str:
        return self.html()
