import _thread
import multiprocessing
import pickle
import threading

import damier
import pytest
from damier import Board, Engine, Limit


@pytest.mark.parametrize("game", damier.games())
def test_it_plays_every_game(game):
    board = Board(game)
    assert Engine().play(board, Limit(nodes=2_000)).move in board.legal_moves


def test_lines_come_best_first_and_can_be_played():
    board, engine = Board("english"), Engine()
    lines = engine.analyse(board, Limit(depth=6), multipv=3)
    assert [(line.multipv, line.depth) for line in lines] == [(1, 6), (2, 6), (3, 6)]
    assert lines[0].score >= lines[1].score >= lines[2]["score"]
    assert lines[0].score.white() == -lines[0].score
    assert pickle.loads(pickle.dumps(lines)) == lines
    assert len(engine.play(board, Limit(depth=3)).lines) == 1
    assert len(engine.analyse(board, Limit(depth=2), multipv=1_000)) == 7
    for move in lines[0].pv:
        board.push(move)


def test_a_win_is_found_and_a_finished_game_has_no_move():
    board, engine = Board("tictactoe", "xx1/oo1/3 x"), Engine()
    line = engine.analyse(board, Limit(depth=5))
    assert (str(line.pv[0]), line.score.mate(), line.score.score()) == ("c3", 1, None)
    assert line.score.pov(damier.SECOND).score(mate_score=999) == -999
    board.push("c3")
    assert (engine.play(board).move, engine.analyse(board, multipv=2)) == (None, [])
    with pytest.raises(ValueError, match="over"):
        engine.analyse(board)


def test_root_moves_bind_the_choice():
    engine = Engine()
    assert str(engine.play(Board(), Limit(depth=4), root_moves=["31-26"]).move) == "31-26"
    with pytest.raises(damier.IllegalMoveError):
        engine.play(Board(), Limit(depth=4), root_moves=["31-22"])


def test_the_book_answers_play_but_not_analysis():
    board, engine = Board("english"), Engine(own_book=True)
    played = engine.play(board, Limit(time=5))
    assert played.move in [entry.move for entry in engine.book_moves(board)]
    assert played.lines[0].nodes == 0 < engine.analyse(board, Limit(time=0.05)).nodes


def test_tables_and_static_scores():
    engine = Engine()
    won = Board(fen="W:WK46:BK10")
    assert (engine.table_value(won), engine.table_value(Board())) == ("win", None)
    assert engine.table_moves(won)[0][0].captures == ["10"]
    assert Engine(table_path="none").table_value(won) is None
    assert engine.evaluate(Board(fen="W:W31-50:B1-17")).score() > 150


def test_analysis_streams_until_it_is_stopped():
    board, engine = Board(), Engine()
    with engine.analysis(board) as analysis:
        assert next(line for line in analysis if line.depth >= 5).pv[0] in board.legal_moves
    assert analysis.wait().move in board.legal_moves
    endless = engine.analysis(board)
    assert engine.play(board, Limit(depth=2)).move in board.legal_moves
    assert endless.wait().move in board.legal_moves


@pytest.mark.parametrize("work", ["play", "review"])
def test_another_thread_runs_and_ctrl_c_ends_the_search(work):
    board, engine = Board(), Engine()
    board.push("32-28")
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        getattr(engine, work)(board, Limit(time=3_600))
    assert engine.play(board, Limit(depth=2)).move in board.legal_moves


INHERITED = Engine(seed=5)


def search_in_child(engine):
    return (engine or INHERITED).play(Board("english"), Limit(depth=5)).move


def test_worker_processes_can_inherit_an_engine_or_be_sent_one():
    expected = search_in_child(None)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.map_async(search_in_child, [None, Engine(seed=5)]).get(120) == [expected] * 2


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"thraeds": 2}, ValueError, "Threads"),
        ({"threads": 0}, ValueError, "1 to 256"),
        ({"hash": -1}, ValueError, "Hash"),
        ({"hash": "big"}, TypeError, "whole number"),
        ({"own_book": "no"}, TypeError, "True or False"),
        ({"eval_file": "missing.weights"}, FileNotFoundError, "missing.weights"),
        ({"eval_file": __file__}, ValueError, "not a Damier"),
        ({"game": "chess"}, ValueError, "chess"),
    ],
)
def test_a_bad_option_changes_none(options, error, words):
    engine = Engine()
    with pytest.raises(error, match=words):
        engine.configure(multi_pv=3, **options)
    assert len(engine.play(Board("english"), Limit(depth=2)).lines) == 1


@pytest.mark.parametrize(
    "fields",
    [{"time": -1}, {"time": float("nan")}, {"time": 1e300}, {"depth": 0}, {"nodes": "9"}, {"black_clock": 5}],
)
def test_a_bad_limit_is_named(fields):
    with pytest.raises(ValueError, match=next(iter(fields))):
        Engine().play(Board(), Limit(**fields))


def test_huge_limits_are_no_fault():
    limit = Limit(time=1e19, white_clock=1e19, white_inc=1e19, remaining_moves=2**63, nodes=2**63, depth=2)
    assert Engine().play(Board(), limit).move


def test_an_option_that_the_game_lacks_gives_a_warning():
    with pytest.warns(damier.EngineWarning, match="minasi"):
        assert Engine(strategy="minasi").play(Board("english"), Limit(depth=2)).move


def test_a_closed_engine_says_so():
    with Engine() as engine:
        pass
    with pytest.raises(damier.EngineError, match="closed"):
        engine.evaluate(Board())


def test_the_review_finds_a_lost_man():
    game = damier.pdn.parse('[GameType "20"] [White "<b>"] 1. 32-28 18-23 2. 37-32 23-29 3. 34x23 17-22 4. 28x17 19x26 *')
    review = Engine().review(game, Limit(nodes=5_000))
    blunder = review.faults()[0]
    assert (str(blunder.move), blunder.side, len(review.moves)) == ("37-32", damier.FIRST, 8)
    assert blunder.score < blunder.fault.better_score
    assert (str(blunder.fault.refutation[1]), blunder.board().ply()) == ("23-29", 2)
    assert review.players[damier.FIRST].accuracy < review.players[damier.SECOND].accuracy
    assert review.game.mainline()[2].mark and not game.mainline()[2].mark
    assert "<svg" in review.html() and "<b>" not in review.html()
