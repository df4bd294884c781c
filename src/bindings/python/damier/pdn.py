"""Games with tags, variations and notes, and PDN as people save it.

>>> import damier.pdn
>>> game = damier.pdn.parse('[White "Ann"] [GameType "20"] 1. 32-28 {Central} 19-23 *')
>>> game.headers["White"], [str(move) for move in game.mainline_moves()], game.variations[0].comment
('Ann', ['32-28', '19-23'], 'Central')
"""

from __future__ import annotations

import io
import os
import warnings
from collections.abc import Callable, Iterable, Iterator, MutableMapping
from typing import IO, Any

from ._native import Board, Move, Reader, Tree
from ._values import PdnError, PdnWarning

__all__ = ["Game", "GameNode", "Headers", "PdnError", "PdnWarning", "parse", "read_games"]


class Headers(MutableMapping[str, str]):
    """A game's tags, whose names match in any letter case. `GameType` and `FEN` follow from its start."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree

    def __getitem__(self, name: str) -> str:
        value = self._tree.tag(name)
        if value is None:
            raise KeyError(name)
        return value

    def __setitem__(self, name: str, value: str) -> None:
        self._tree.set_tag(name, value)

    def __delitem__(self, name: str) -> None:
        if name not in self:
            raise KeyError(name)
        self._tree.remove_tag(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._tree.tag_names())

    def __len__(self) -> int:
        return len(self._tree.tag_names())

    def __repr__(self) -> str:
        return f"Headers({dict(self)})"


class GameNode:
    """A place in a game: its start, or the position after a move."""

    def __init__(self, tree: Tree, index: int) -> None:
        self._tree = tree
        self._index = index

    def _node(self, index: int) -> GameNode:
        return GameNode(self._tree, index) if index else self.game()

    def game(self) -> Game:
        """The start."""
        return Game._of(self._tree)

    @property
    def parent(self) -> GameNode | None:
        """The node before this one."""
        index = self._tree.parent(self._index)
        return None if index is None else self._node(index)

    @property
    def move(self) -> Move | None:
        """The move that leads here. The start has none, nor has a new set-up within the game."""
        return self._tree.move_to(self._index)

    @property
    def variations(self) -> list[GameNode]:
        """The nodes that may follow: the main continuation, then the others."""
        return [self._node(index) for index in self._tree.children(self._index)]

    @property
    def comment(self) -> str:
        """The text after the move, or before the game's first one."""
        return self._tree.comment(self._index)

    @comment.setter
    def comment(self, text: str) -> None:
        self._tree.set_comment(self._index, text)

    @property
    def mark(self) -> str | None:
        """The move's mark: "!", "?", "!!", "??", "!?" or "?!"."""
        return self._tree.mark(self._index)

    @mark.setter
    def mark(self, mark: str | None) -> None:
        self._tree.set_mark(self._index, mark)

    def board(self) -> Board:
        """A new board with the position here."""
        return self._tree.board(self._index)

    def mainline(self) -> list[GameNode]:
        """The nodes with which this one's line goes on, up to any new set-up."""
        return [self._node(index) for index, _ in self._tree.line_after(self._index)]

    def mainline_moves(self) -> list[Move]:
        """The moves of `mainline`."""
        return [move for _, move in self._tree.line_after(self._index)]

    def next(self) -> GameNode | None:
        """The main continuation."""
        return next(iter(self.variations), None)

    def end(self) -> GameNode:
        """The last node of `mainline`, or this one."""
        return [self, *self.mainline()][-1]

    def add_line(self, moves: Iterable[Move | str]) -> GameNode:
        """Adds moves as the last variation, and returns the node after them. If one is illegal, none is added."""
        return self._node(self._tree.add_line(self._index, list(moves)))

    def add_variation(self, move: Move | str, *, comment: str = "") -> GameNode:
        """Adds a move as the last variation, or as the continuation if there is none."""
        if not isinstance(comment, str):
            raise TypeError(f"a comment is a str, not {type(comment).__name__}")
        node = self.add_line([move])
        node.comment = comment
        return node

    def add_main_variation(self, move: Move | str, *, comment: str = "") -> GameNode:
        """Adds a move as the continuation."""
        node = self.add_variation(move, comment=comment)
        self.promote_to_main(node)
        return node

    def promote(self, variation: GameNode | Move | str) -> None:
        """Moves one of `variations`, given by its node or its move, up by one place."""
        self._tree.promote(self._child(variation), False)

    def promote_to_main(self, variation: GameNode | Move | str) -> None:
        """Makes one of `variations` the continuation."""
        self._tree.promote(self._child(variation), True)

    def remove_variation(self, variation: GameNode | Move | str) -> None:
        """Takes out one of `variations`, with all that follows it."""
        self._tree.remove(self._child(variation))

    def _child(self, variation: GameNode | Move | str) -> int:
        wanted = self.board().parse_move(variation) if isinstance(variation, str) else variation
        for child in self.variations:
            if wanted in (child, child.move):
                return child._index
        raise ValueError(f"{variation} is no variation here")

    def _repr_svg_(self) -> str:
        return self.board().svg()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, GameNode) and self._tree is other._tree and self._index == other._index

    def __hash__(self) -> int:
        return hash((id(self._tree), self._index))

    def __repr__(self) -> str:
        return f"<GameNode after {self.move}>"


class Game(GameNode):
    """A game's record, and its first node. `str(game)` is PDN, and ends in a blank line so that games can be joined."""

    def __init__(self, game: str = "international", fen: str | None = None) -> None:
        super().__init__(Tree(Board(game, fen)), 0)

    @classmethod
    def from_board(cls, board: Board) -> Game:
        """A game whose main line is the board's moves, with its result if it is over."""
        return cls._of(Tree(board))

    @classmethod
    def _of(cls, tree: Tree) -> Game:
        game = cls.__new__(cls)
        GameNode.__init__(game, tree, 0)
        return game

    @property
    def headers(self) -> Headers:
        """The tags, to be read and changed."""
        return Headers(self._tree)

    def title(self) -> str:
        """The players, or the event where they have no names."""
        return self._tree.title()

    def __str__(self) -> str:
        return self._tree.pdn()

    def __repr__(self) -> str:
        return f"<Game {self.title()!r}>"

    def __reduce__(self) -> tuple[Callable[..., Game], tuple[Any, ...]]:
        return parse, (str(self),)


def read_games(
    source: str | os.PathLike[str] | IO[bytes] | IO[str],
    *,
    game: str | None = None,
    encoding: str | None = None,
    strict: bool = False,
) -> Iterator[Game]:
    """The games of a file, named or open, one by one and in bounded memory.

    Each is read as the game that its tags or its moves say, unless `game` is given. The encoding is guessed, unless
    it is given. What is guessed or mended gives a `PdnWarning`. So does a typo, after which the rest of that game is
    kept as a comment, and a record that is skipped as unreadable. With `strict`, those two raise `PdnError`.
    """
    if isinstance(source, (str, os.PathLike)):
        name = os.fsdecode(source)
        reader = Reader.open(name, game, encoding, strict)
    elif hasattr(source, "read"):
        name = str(getattr(source, "name", "PDN"))
        is_text = isinstance(source.read(0), str)
        reader = Reader.over(source, game, "utf-8" if is_text else encoding, strict)
    else:
        raise TypeError(f"games are read from a path or an open file, not from {type(source).__name__}")
    return _games(reader, name, strict)


def _games(reader: Reader, name: str, strict: bool) -> Iterator[Game]:
    while True:
        record, remarks = reader.read()
        if isinstance(record, PdnError) and not strict:
            remarks.append(f"{record}; the record is skipped")
        for remark in remarks:
            warnings.warn(f"{name}, {remark}", PdnWarning, stacklevel=2)
        if record is None:
            return
        if isinstance(record, Tree):
            yield Game._of(record)
        elif strict:
            raise record


def parse(text: str, *, game: str | None = None) -> Game:
    """The one game in a text. It raises `PdnError` if that is bad, and `ValueError` if there are more or none."""
    games = list(read_games(io.StringIO(text), game=game, strict=True))
    if len(games) != 1:
        raise ValueError(f"the text holds {len(games)} games, not one")
    return games[0]
