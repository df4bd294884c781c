import io
import pickle

import damier
import pytest
from damier import pdn

GOOD = '[White "Иванов Борис"]\n[Black "Петров Александр"]\n[GameType "20"]\n1. 32-28 {Центр} 19-23 (1... 18-23!) 2-0\n\n'
TYPO = '[Event "Typo"]\n[GameType "20"]\n1. 32-28 19-23 2. 28-11 14-19 *\n\n'
BAD = '[Event "Bad"]\n[GameType "20"]\n[FEN "W:W99:B1"]\n*\n\n'


def texts(game):
    return [str(move) for move in game.mainline_moves()]


def test_a_code_page_is_guessed_and_named(tmp_path):
    path = tmp_path / "club.pdn"
    path.write_bytes(GOOD.replace("\n", "\r\n").encode("cp1251"))
    with pytest.warns(pdn.PdnWarning, match="club.pdn.*1251"):
        (game,) = pdn.read_games(path)
    assert (game.headers["white"], texts(game), game.next().comment) == ("Иванов Борис", ["32-28", "19-23"], "Центр")
    assert [node.mark for node in game.next().variations] == [None, "!"]
    with path.open("rb") as binary, path.open(encoding="cp1251") as text:
        for source in (binary, text):
            assert [str(same) for same in pdn.read_games(source, encoding="cp1251")] == [str(game)]


def test_bad_records_warn_or_raise():
    with pytest.warns(pdn.PdnWarning) as warned:
        games = list(pdn.read_games(io.StringIO(TYPO + BAD + GOOD)))
    assert [len(texts(game)) for game in games] == [2, 2]
    assert "28-11" in str(games[0]) and "28-11" in str(warned[0].message) and "99" in str(warned[1].message)
    with pytest.raises(pdn.PdnError, match="28-11") as raised:
        list(pdn.read_games(io.StringIO(TYPO), strict=True))
    assert raised.value.line == 3


def test_reading_streams():
    class Endless:
        def read(self, count):
            return GOOD if count else ""

    games = pdn.read_games(Endless())
    assert [next(games).headers["Result"] for _ in range(3)] == ["2-0"] * 3


def test_sources_that_fail_raise_at_once(tmp_path):
    class Broken:
        def read(self, count):
            if count:
                raise ZeroDivisionError
            return b""

    with pytest.raises(FileNotFoundError, match="none.pdn"):
        pdn.read_games(tmp_path / "none.pdn")
    with pytest.raises(IsADirectoryError):
        pdn.read_games(tmp_path)
    with pytest.raises(ValueError, match="klingon"):
        pdn.read_games(io.BytesIO(), encoding="klingon")
    with pytest.raises(ZeroDivisionError):
        list(pdn.read_games(Broken()))


def test_an_edited_game_reads_back():
    game = pdn.Game("russian")
    game.headers["Event"] = 'Club "night"'
    first = game.add_line(["c3-d4", "b6-a5"]).parent
    other = game.add_variation("e3-f4", comment="Sharper")
    other.mark = "!?"
    game.add_main_variation("a3-b4")
    game.remove_variation("a3-b4")
    assert (game.variations, first.parent, game.end().board().ply()) == ([first, other], game, 2)
    game.promote(other)
    for again in (pdn.parse(str(game)), pickle.loads(pickle.dumps(game))):
        assert (again.headers["Event"], texts(again)) == ('Club "night"', ["e3-f4"])
        assert (again.next().mark, again.next().comment, len(again.variations)) == ("!?", "Sharper", 2)


def test_a_bad_edit_changes_nothing():
    game = pdn.parse(GOOD)
    before = str(game)
    for edit in (
        lambda: game.add_line(["33-29", "33-29"]),
        lambda: game.remove_variation("33-29"),
        lambda: game.promote(game.end()),
        lambda: game.headers.update(GameType="21"),
        lambda: game.headers.update({"no name": "x"}),
        lambda: game.headers.pop("GameType"),
        lambda: setattr(game.next(), "mark", "?!?"),
    ):
        with pytest.raises(ValueError):
            edit()
        assert str(game) == before


@pytest.mark.parametrize("name", ["polish", "gomoku", "domineering", "rps-3"])
def test_a_played_game_of_any_kind_reads_back_with_its_result(name):
    board = damier.Board(name)
    while not board.is_game_over():
        board.push(board.legal_moves[0])
    game = pdn.parse(str(pdn.Game.from_board(board)))
    assert (game.mainline_moves(), game.headers["Result"]) == (board.move_stack, board.result())
