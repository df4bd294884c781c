"""Whole games through py-draughts' HubEngine. Run it through py-draughts.sh."""

import random
import sys

from draughts import HubEngine, StandardBoard


def play(binary, seed):
    """Odd games are searched to a depth, so fast that their lines would arrive together."""
    board, chance = StandardBoard(), random.Random(seed)
    for _ in range(4):
        board.push(chance.choice(list(board.legal_moves)))
    limit = {"depth_limit": 3} if seed % 2 else {"time_limit": 0.005}
    plies = 4
    with HubEngine(binary, **limit) as engine:
        assert engine.info.name == "Damier" and "normal" in engine.params["variant"].values
        engine.new_game()
        assert engine.ping()
        while not board.game_over:
            move, score = engine.get_best_move(board, with_evaluation=True)
            assert abs(score) <= 100
            board.push(move)
            plies += 1
    print(f"py-draughts, game {seed + 1}: {board.result} after {plies} plies")


if __name__ == "__main__":
    for game in range(int(sys.argv[2])):
        play(sys.argv[1], game)
