"""The engine. It searches on a thread of its own while the caller waits without the GIL."""

from __future__ import annotations

import os
import warnings
import weakref
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Literal, TypeVar, overload

from . import _native
from ._native import Board, Move, Score
from ._review import Review
from ._values import BookMove, EngineError, EngineWarning, Limit, Line, PlayResult
from .pdn import Game

if TYPE_CHECKING:
    from typing_extensions import Self

T = TypeVar("T")

# How long a wait lasts before Python may notice a Ctrl-C.
POLL_SECONDS = 0.02


def _lines(task: _native.Task[T]) -> Iterator[Line]:
    """The lines that a task reports until it is done. An exception meanwhile, as from Ctrl-C, stops it."""
    while not task.is_done():
        try:
            report = task.next_report(POLL_SECONDS)
            if isinstance(report, str):
                warnings.warn(report, EngineWarning, stacklevel=4)
        except BaseException:
            task.stop()
            raise
        if isinstance(report, Line):
            yield report


def _wait(task: _native.Task[T]) -> T:
    try:
        for _ in _lines(task):
            pass
    finally:
        task.stop()
    return task.result()


class Analysis:
    """A search under way. Iterating gives each line as it is found, and leaving its `with` block stops it."""

    def __init__(self, task: _native.Task[PlayResult]) -> None:
        self._task = task
        self._result: PlayResult | None = None

    def stop(self) -> None:
        """Ends the search. Any thread may call it."""
        self._task.stop()

    def wait(self) -> PlayResult:
        """Waits for the end of the search, and returns its best move and lines."""
        if self._result is None:
            self._result = _wait(self._task)
        return self._result

    def __iter__(self) -> Iterator[Line]:
        return self

    def __next__(self) -> Line:
        return next(_lines(self._task))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()


class Engine:
    """A player of every game.

    It takes the protocol's options in snake case: `threads`, `hash` (MB), `multipv`, `skill` (1 to 10), `strategy`,
    `seed`, `move_overhead` (ms), `own_book`, `book_file`, `book_plies`, `book_margin`, `eval_file`, `model_file`,
    `table_path` and `ponder`. With `game` it loads that game's data at once, and not in its first search.

    It does one thing at a time: calls from several threads take turns, and any call stops an `analysis`.
    """

    def __init__(self, **options: Any) -> None:
        self._options: dict[str, Any] = {}
        self._analysis: weakref.ref[Analysis] | None = None
        self._process = os.getpid()
        self._engine: _native.Engine | None = _native.Engine()
        self.configure(**options)

    def configure(self, **options: Any) -> None:
        """Changes options. After an exception none has changed."""
        _wait(self._native().configure(options))
        self._options.update(options)

    def new_game(self) -> None:
        """Forgets earlier searches."""
        _wait(self._native().new_game())

    def play(
        self, board: Board, limit: Limit | None = None, *, root_moves: Iterable[Move | str] | None = None
    ) -> PlayResult:
        """Chooses a move, among `root_moves` if they are given. With no limit it thinks for one second."""
        return _wait(self._native().search(board, limit or Limit(), None, _listed(root_moves), "play"))

    @overload
    def analyse(
        self,
        board: Board,
        limit: Limit | None = None,
        *,
        multipv: None = None,
        root_moves: Iterable[Move | str] | None = None,
    ) -> Line: ...

    @overload
    def analyse(
        self, board: Board, limit: Limit | None = None, *, multipv: int, root_moves: Iterable[Move | str] | None = None
    ) -> list[Line]: ...

    def analyse(
        self,
        board: Board,
        limit: Limit | None = None,
        *,
        multipv: int | None = None,
        root_moves: Iterable[Move | str] | None = None,
    ) -> Line | list[Line]:
        """The best line, or with `multipv` a list of up to so many, best first. The book plays no part.

        Where no move is left the list is empty, and asking for the one best line raises `ValueError`.
        """
        lines = _wait(self._native().search(board, limit or Limit(), multipv, _listed(root_moves), "analyse")).lines
        if multipv is not None:
            return lines
        if not lines:
            raise ValueError("there is no move to analyse: the game is over")
        return lines[0]

    def analysis(
        self,
        board: Board,
        limit: Limit | None = None,
        *,
        multipv: int | None = None,
        root_moves: Iterable[Move | str] | None = None,
    ) -> Analysis:
        """Starts a search, and returns at once. With no limit it runs until it is stopped or has nothing to learn."""
        analysis = Analysis(self._native().search(board, limit or Limit(), multipv, _listed(root_moves), "stream"))
        self._analysis = weakref.ref(analysis)
        return analysis

    def evaluate(self, board: Board) -> Score:
        """The mover's static score, with no search."""
        return _wait(self._native().evaluate(board))

    def book_moves(self, board: Board) -> list[BookMove]:
        """The opening book's moves, best first, whatever `own_book` says."""
        return _wait(self._native().book_moves(board))

    def table_value(self, board: Board) -> Literal["win", "draw", "loss"] | None:
        """The mover's result by the endgame tables, move-count rules aside; `None` if they lack the position."""
        return _wait(self._native().table_value(board))

    def table_moves(self, board: Board) -> list[tuple[Move, str]]:
        """Every move, best first, with what the endgame tables say of it; empty if they lack the position."""
        return _wait(self._native().table_moves(board))

    def review(self, game: Game | Board, limit: Limit | None = None) -> Review:
        """Judges each move of a game's main line, with `limit` for each search: by default, 100,000 nodes."""
        if isinstance(game, Board):
            game = Game.from_board(game)
        if not isinstance(game, Game):
            raise TypeError(f"a review is of a Game or a Board, not of {type(game).__name__}")
        return Review(*_wait(self._native().review(game._tree, limit or Limit(nodes=100_000))))

    def close(self) -> None:
        """Ends the engine's thread and frees its memory, as leaving its `with` block does."""
        self._stop_analysis()
        self._engine = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, Any]:
        return {"options": self._options}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Engine.__init__(self, **state["options"])

    def _stop_analysis(self) -> None:
        analysis = self._analysis and self._analysis()
        if analysis:
            analysis.stop()

    def _native(self) -> _native.Engine:
        """The engine behind this one, free for a new task."""
        if self._engine is not None and self._process != os.getpid():
            # A fork does not inherit the engine's thread.
            Engine.__init__(self, **self._options)
        if self._engine is None:
            raise EngineError("the engine is closed")
        self._stop_analysis()
        return self._engine


def _listed(moves: Iterable[Move | str] | None) -> list[Move | str] | None:
    if isinstance(moves, str):
        raise TypeError("root_moves is a list of moves, not one text")
    return None if moves is None else list(moves)
