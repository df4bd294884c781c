"""Checks that pydraughts finds the games of a match's result file in its PDN."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from draughts import Board, Move
from draughts.PDN import PDNReader

RESULTS = {"p1win": "2-0", "draw": "1-1", "p2win": "0-2"}


def check(game, entry):
    moves = f"{entry['opening']} {entry['moves']}".split()
    assert game.moves == moves, (game.moves, moves)
    assert game.tags["White"] == entry["p1"], game.tags
    assert game.tags["Black"] == entry["p2"], game.tags
    assert game.tags["Result"] == RESULTS[entry["result"]], game.tags
    board = Board(fen=game.tags.get("FEN", "startpos"))
    for text in game.moves:
        board.push(Move(board, pdn_move=text))
    if entry["reason"] == "rules" and entry["result"] != "draw":
        assert not board.legal_moves(), board.fen


def main():
    with tempfile.TemporaryDirectory() as folder:
        book, pdn, out = (Path(folder, name) for name in ("book", "pdn", "out"))
        # pydraughts doubles the first move of any game that is set up with Black to move.
        book.write_text("startpos moves 32-28 19-23\nW:W31-40,K46:B11-20\n")
        command = [sys.argv[1], "match", "--engine", "name='Two words' depth=4"]
        command += ["--engine", "depth=1", "--games", "4", "--max-moves", "60"]
        command += ["--openings", book, "--pdn", pdn, "--out", out]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        games = PDNReader(filename=str(pdn)).games
        entries = [json.loads(line) for line in out.read_text().splitlines()]
    assert len(entries) == 4
    for game, entry in zip(games, entries, strict=True):
        check(game, entry)
    print(f"pydraughts replayed {len(games)} games")


if __name__ == "__main__":
    main()
