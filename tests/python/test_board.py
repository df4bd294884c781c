import copy
import pickle
import random
import xml.etree.ElementTree as ET

import damier
import pytest

TWINS = "W:WK4:B13,20,32,37"


def play_out(game, seed, plies=10_000):
    board, chance = damier.Board(game), random.Random(seed)
    while not board.is_game_over() and board.ply() < plies:
        board.push(chance.choice(board.legal_moves))
    return board


def perft(board, depth):
    if depth == 0:
        return 1
    leaves = 0
    for move in board.legal_moves:
        board.push(move)
        leaves += perft(board, depth - 1)
        assert board.pop() == move
    return leaves


@pytest.mark.parametrize(("game", "leaves"), [("international", 27_117), ("english", 7_361), ("tictactoe", 15_120)])
def test_push_and_pop_give_the_published_counts(game, leaves):
    assert perft(damier.Board(game), 5) == leaves


@pytest.mark.parametrize("game", [*damier.games(), "mnk-4-5-3", "domineering-2x3", "rps-5"])
def test_every_game_ends_copies_pickles_and_draws(game):
    board = play_out(game, 1)
    assert board.outcome().result() == board.result() != "*"
    for twin in (board.copy(), copy.copy(board), copy.deepcopy(board), pickle.loads(pickle.dumps(board))):
        assert (twin, hash(twin), twin.outcome()) == (board, hash(board), board.outcome())
        assert twin.move_stack == board.move_stack
        twin.pop()
        assert twin != board
    moves = board.move_stack[-40:]
    assert [(move, str(move)) for move in pickle.loads(pickle.dumps(moves))] == [(move, str(move)) for move in moves]
    assert board.root() == damier.Board(game)
    assert ET.fromstring(board._repr_svg_()).tag.endswith("svg")


def test_a_move_has_its_path_and_victims():
    board = damier.Board(fen="W:W28:B13,23")
    (move,) = board.legal_moves
    assert (move.from_square, move.path, move.to_square) == ("28", ["28", "19", "8"], "8")
    assert (sorted(move.captures), move.huffed) == (["13", "23"], None)
    assert board.piece_at(28) == board.piece_map()["28"] == damier.Piece("man", damier.FIRST)
    board.push(move)
    assert (board.outcome().termination, board.outcome().winner) == (damier.Termination.WIN, damier.FIRST)


def test_black_starts_in_english():
    board = damier.Board("checkers")
    assert (board.game, board.turn, board.white) == ("english", damier.FIRST, damier.SECOND)
    assert board.side_name(board.turn) == "Black"


def test_a_repetition_is_named_and_survives_a_pickle():
    board = damier.Board(fen="W:WK47,36:BK4,15")
    for move in ["47-42", "4-9", "42-47", "9-4"] * 2:
        board.push(move)
    outcome = pickle.loads(pickle.dumps(board)).outcome()
    assert (outcome.termination, outcome.winner) == (damier.Termination.REPETITION, None)
    assert board == board.root()


@pytest.mark.parametrize(
    ("move", "error", "words"),
    [
        ("4x15", damier.AmbiguousMoveError, "4x27x38x15 or 4x31x42x15"),
        ("4-9", damier.IllegalMoveError, "4-9"),
        ("", damier.IllegalMoveError, "illegal move"),
        (damier.Board("gomoku").legal_moves[0], damier.IllegalMoveError, "another position"),
        (7, TypeError, "not int"),
        (None, TypeError, "not NoneType"),
    ],
)
def test_a_bad_move_changes_nothing(move, error, words):
    board = damier.Board(fen=TWINS)
    with pytest.raises(error, match=words):
        board.push(move)
    assert (board.fen(), board.move_stack) == (TWINS, [])


def test_other_bad_input_is_named():
    with pytest.raises(ValueError, match="russian"):
        damier.Board("rusian")
    with pytest.raises(damier.FenError, match="51"):
        damier.Board(fen="W:W51:B1")
    with pytest.raises(IndexError):
        damier.Board().pop()
    with pytest.raises(ValueError, match="z9"):
        damier.Board("russian").piece_at("z9")


def test_a_caption_stays_text():
    caption = '<script>&"'
    picture = ET.fromstring(damier.Board().svg(caption=caption, arrows=["32-28", (33, 29)], color=False))
    assert caption in "".join(picture.itertext())


def test_a_very_long_game_is_freed_without_overflow():
    board = damier.Board("rps-100000")
    for _ in range(200_000):
        board.push("r")
    assert board.outcome().termination == damier.Termination.TIE
    del board


def test_renju_names_its_forbidden_points():
    board = damier.Board("renju")
    for move in ["g8", "a1", "i8", "c1", "h7", "e1", "h9", "o15"]:
        board.push(move)
    assert board.forbidden_points() == ["h8"]
    with pytest.raises(damier.IllegalMoveError, match="two open threes"):
        board.push("h8")
