import random
import subprocess
import sys

import damier
import numpy as np
import pytest
from damier import rl
from pettingzoo.test import api_test, seed_test


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("game", [*damier.games(), "mnk-4-5-3", "domineering-3x4", "rps-5"])
def test_the_environment_passes_pettingzoo(game):
    api_test(damier.env(game), num_cycles=400)
    seed_test(lambda: damier.env(game), num_cycles=20)


@pytest.mark.parametrize("game", damier.games())
def test_every_legal_move_has_an_action_of_its_own(game):
    board, chance = damier.Board(game), random.Random(2)
    while not board.is_game_over() and board.ply() < 150:
        moves = [rl.move_of(board, action) for action in np.flatnonzero(rl.action_mask(board))]
        assert len(moves) == len(board.legal_moves) and set(moves) == set(board.legal_moves)
        move = chance.choice(moves)
        assert rl.move_of(board, rl.action_of(board, move)) == move
        board.push(move)


def test_twin_captures_stay_distinct():
    board = damier.Board(fen="W:WK4:B13,20,32,37")
    assert sorted(rl.action_of(board, text) for text in ["4x27x38x15", "4x31x42x15"]) == [3 * 50 + 14, 2_500]


def test_an_observation_is_from_the_observers_seat():
    board = damier.Board("russian", "W:Wa1,Kc1:Bh8")
    assert np.argwhere(rl.observation(board)).tolist() == [[0, 7, 2], [7, 0, 0], [7, 2, 1]]
    theirs = rl.observation(board, damier.SECOND)
    assert np.argwhere(theirs[..., :5]).tolist() == [[0, 7, 0], [7, 0, 2], [7, 2, 3]] and theirs[..., 5].all()


def test_a_pending_throw_is_hidden_and_the_winner_is_rewarded():
    env = damier.env("rps-1")
    env.step(0)
    assert not env.observe("player_1")["observation"].any()
    with pytest.raises(damier.IllegalMoveError, match="action 3"):
        env.step(3)
    env.step(1)
    assert np.argwhere(env.observe("player_1")["observation"]).tolist() == [[0, 0, 1], [0, 1, 0]]
    assert env.rewards == {"player_0": -1, "player_1": 1}


def test_selfplay_games_replay_from_their_arrays(tmp_path):
    path = tmp_path / "1.games"
    command = ["selfplay", "--game", "english", "--games", "12", "--nodes", "50", "--out", path]
    subprocess.run([sys.executable, "-m", "damier", *command], check=True)
    data, start = rl.read_selfplay(path), rl.observation(damier.Board("english"))
    games = [np.flatnonzero(data.games == game) for game in set(data.games)]
    whole = [rows for rows in games if (data.observations[rows[0]] == start).all()]
    assert data.game == "english" and whole and np.isfinite(data.scores).any() and data.is_random.any()
    for rows in whole:
        board = damier.Board("english")
        for row in rows:
            assert (rl.observation(board) == data.observations[row]).all()
            board.push(rl.move_of(board, data.actions[row]))
        assert (data.results[rows[1:]] == -data.results[rows[:-1]]).all()
    assert set(rl.read_selfplay(path, start=2, stop=4).games) == {2, 3}
    with pytest.raises(ValueError, match="not a Damier"):
        rl.read_selfplay(__file__)
    with pytest.raises(FileNotFoundError):
        rl.read_selfplay(tmp_path / "none")
