"""Positions, moves and self-play games as NumPy arrays, and a PettingZoo environment. It needs `damier[rl]`.

A board's observation has the shape (rows, columns, 6), from the top left with White at the bottom. Its planes are the
observer's men or marks, the observer's kings, the opponent's men or marks, the opponent's kings, dominoes, and all ones
if the observer is the second player. In rock-paper-scissors the shape is (16, 2, 3): the latest rounds first, the
observer's throw and the opponent's, and rock, paper or scissors.

An action is a whole move. With the `n` squares numbered from the top left, it is `from * n + to` in draughts, a cell in
m,n,k games, a domino's lower or left cell in Domineering, and 0, 1 or 2 for a throw. A huff, or a capture with the same
ends as an earlier one in `legal_moves`, takes the next of 256 spare actions from `n * n`.
"""

from __future__ import annotations

import operator
import os
import warnings
from dataclasses import dataclass
from typing import Any, SupportsIndex

from . import _native
from ._native import Board, Move
from ._values import IllegalMoveError, Side

try:
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv
except ImportError as error:
    raise ImportError(f"{error}: learning needs `pip install 'damier[rl]'`") from error

__all__ = ["Environment", "SelfPlay", "action_mask", "action_of", "move_of", "observation", "read_selfplay"]

Observation = dict[str, NDArray[np.int8]]


def observation(board: Board, side: Side | None = None) -> NDArray[np.int8]:
    """What a side sees: by default, the mover."""
    cells = _native.observation(board, board.turn if side is None else side)
    return np.frombuffer(cells, np.int8).reshape(_native.observation_shape(board))


def action_mask(board: Board) -> NDArray[np.int8]:
    """1 for the action of each legal move, and 0 for every other action of the game."""
    mask = np.zeros(_native.action_count(board), np.int8)
    mask[_native.legal_actions(board)] = 1
    return mask


def action_of(board: Board, move: Move | str) -> int:
    """The action that plays a legal move."""
    actions = dict(zip(board.legal_moves, _native.legal_actions(board), strict=True))
    action = actions.get(board.parse_move(move) if isinstance(move, str) else move)
    if action is None:
        raise IllegalMoveError(f"{move} is no legal move here")
    return action


def move_of(board: Board, action: SupportsIndex) -> Move:
    """The legal move that an action plays."""
    moves = dict(zip(_native.legal_actions(board), board.legal_moves, strict=True))
    move = moves.get(operator.index(action))
    if move is None:
        raise IllegalMoveError(f"action {action} is no legal move here: see the action mask")
    return move


@dataclass(frozen=True)
class SelfPlay:
    """A file of `damier selfplay`, with a row in each array for every move. All is as the mover sees it.

    `scores` are the search's, and NaN where there was none. `results` are 1, 0 or -1. `is_random` tells the moves that
    were not the search's choice, and `games` numbers the games from 0.
    """

    game: str
    observations: NDArray[np.int8]
    actions: NDArray[np.int32]
    scores: NDArray[np.float32]
    results: NDArray[np.int8]
    is_random: NDArray[np.bool_]
    games: NDArray[np.int32]


def read_selfplay(path: str | os.PathLike[str], *, start: int = 0, stop: int | None = None) -> SelfPlay:
    """Reads the games from `start` up to `stop`: by default, all. A move takes 0.4 kB on 8x8, and 0.6 on 10x10."""
    game, warning, (cells, actions, scores, results, is_random, games) = _native.read_selfplay(path, start, stop)
    if warning:
        warnings.warn(warning, stacklevel=2)
    return SelfPlay(
        game,
        np.frombuffer(cells, np.int8).reshape(-1, *_native.observation_shape(Board(game))),
        np.frombuffer(actions, np.int32),
        np.frombuffer(scores, np.float32),
        np.frombuffer(results, np.int8),
        np.frombuffer(is_random, np.bool_),
        np.frombuffer(games, np.int32),
    )


def _observation_space(shape: tuple[int, ...], actions: int) -> spaces.Space[Any]:
    return spaces.Dict(observation=spaces.Box(0, 1, shape, np.int8), action_mask=spaces.Box(0, 1, (actions,), np.int8))


class Environment(AECEnv[str, Observation, Any]):
    """A game between `player_0`, who is `Side.FIRST`, and `player_1`. `board` is its position.

    An agent observes a dictionary of `observation` and `action_mask`. The only rewards are 1 and -1 at the end of a won
    game. An illegal action raises `IllegalMoveError`, and changes nothing.
    """

    metadata = {"name": "damier_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}  # noqa: RUF012

    def __init__(self, game: str = "international", *, fen: str | None = None, render_mode: str | None = None) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode is 'ansi' or 'human', not {render_mode!r}")
        self._start = Board(game, fen)
        if self._start.is_game_over():
            raise ValueError(f"the game is already over in {fen}")
        self.render_mode = render_mode
        self.possible_agents = ["player_0", "player_1"]
        shape, actions = _native.observation_shape(self._start), _native.action_count(self._start)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {agent: _observation_space(shape, actions) for agent in self.possible_agents}
        self.reset()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """The space of what `observe` returns."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The space of what `step` takes."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a new game. The games have no chance in them, so `seed` has no effect."""
        self.board = self._start.copy()
        self.agents = list(self.possible_agents)
        self.agent_selection = self.possible_agents[self.board.turn]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> Observation:
        """What an agent sees. Its mask is all zeros unless it is to move."""
        side = Side(self.possible_agents.index(agent))
        mask = action_mask(self.board)
        if side != self.board.turn or self.board.is_game_over():
            mask[:] = 0
        return {"observation": observation(self.board, side), "action_mask": mask}

    def step(self, action: Any) -> None:
        """Plays the selected agent's action. Once the game is over, each agent steps with `None`."""
        if not self.agents:
            raise ValueError("the game is over: call reset()")
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self.board.push(move_of(self.board, action))
        self.agent_selection = self.possible_agents[self.board.turn]
        outcome = self.board.outcome()
        if outcome:
            self.terminations = dict.fromkeys(self.agents, True)
            if outcome.winner is not None:
                self.rewards = {self.possible_agents[side]: 1 if side == outcome.winner else -1 for side in Side}
                self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The board as text, which the mode "human" prints."""
        if self.render_mode != "human":
            return str(self.board)
        print(self.board)
        return None

    def close(self) -> None:
        """There is nothing to free."""
