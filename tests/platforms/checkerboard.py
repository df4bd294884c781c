"""The engine DLL, through host.c. The Linux program is the referee. windows.sh runs this."""

import os
import random
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import NamedTuple

WHITE, BLACK, MAN, KING = 1, 2, 4, 8
DRAW, WIN, LOSS, UNKNOWN = range(4)
RESET, EXACT = 1, 2
RUBBISH = 0x5A5A5A5A
GAME_TYPES = {
    "english": 21,
    "italian": 22,
    "spanish": 24,
    "russian": 25,
    "brazilian": 26,
    "czech": 29,
}
DARK = [(x, y) for y in range(8) for x in range(8) if (x + y) % 2 == 0]
START = {at: (BLACK if at[1] < 3 else WHITE) | MAN for at in DARK if at[1] not in (3, 4)}


class Move(NamedTuple):
    old: int
    new: int
    path: tuple
    victims: tuple

    @classmethod
    def of(cls, text):
        jumps, new, old, *rest = numbers = list(map(int, text.split()))
        assert RUBBISH not in numbers, "the move is not written"
        points = list(zip(rest[0:52:2], rest[1:52:2], strict=True))
        path = (points[0], *points[3 : 3 + jumps]) if jumps else (points[0], points[1])
        assert path[-1] == points[1]
        return cls(old, new, path, tuple(zip(points[14 : 14 + jumps], rest[52:], strict=False)))

    def on(self, board):
        assert board.get(self.path[0], 0) == self.old
        for (at, piece), start, end in zip(self.victims, self.path, self.path[1:], strict=False):
            assert board[at] == piece and abs(at[0] - start[0]) == abs(at[1] - start[1])
            assert all((start[i] - at[i]) * (at[i] - end[i]) > 0 for i in (0, 1))
        gone = [self.path[0], *(at for at, _ in self.victims)]
        after = {at: cell for at, cell in board.items() if at not in gone}
        return after | {self.path[-1]: self.new} if self.new else after


class Answer(NamedTuple):
    verdict: int
    seconds: float
    board: dict
    move: Move
    status: str


def cells(board):
    return " ".join(str(board.get((x, y), 0)) for x in range(8) for y in range(8))


def fen(board, colour, name):
    def pieces(side):
        own = [(at, cell) for at, cell in board.items() if cell & side]
        return ",".join(f"{'K' if cell & KING else ''}{name(at)}" for at, cell in own)

    return f"{' WB'[colour]}:W{pieces(WHITE)}:B{pieces(BLACK)}"


class Pipe:
    def __init__(self, test, *command, **options):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        self.process = subprocess.Popen(command, encoding="cp1252", **pipes, **options)
        test.addCleanup(lambda: test.assertEqual(self.close(), ("", 0)))

    def ask(self, line):
        print(line, file=self.process.stdin, flush=True)
        return self.process.stdout.readline().rstrip("\n")

    def close(self):
        return self.process.communicate()[0], self.process.returncode


class Host(Pipe):
    def __init__(self, test, game, has_book=False):
        self.folder = Path(test.enterContext(tempfile.TemporaryDirectory()))
        # A name of its own keeps other runs' settings out.
        self.game, self.file = game, f"Damier {game.title()} {random.getrandbits(48)}.dll"
        shutil.copy(os.environ["DLL"], self.folder / self.file)
        super().__init__(test, "wine", os.environ["HOST"], cwd=self.folder)
        self.load()
        if not has_book:
            self.command("set book 0")

    def load(self):
        assert self.ask(f"load {self.file}") == "1"

    def number(self, at):
        """`coorstonumber` of the specification."""
        x, y = at
        return {
            "italian": 1 + 4 * y + x // 2,
            "spanish": 1 + 4 * (7 - y) + (7 - x) // 2,
            "czech": 33 - (1 + 4 * y + x // 2),
        }.get(self.game, 4 * (y + 1) - x // 2)

    def point(self, number):
        return next(at for at in DARK if self.number(at) == number)

    def board(self, text):
        _, *sides = text.split(":")
        return {
            self.point(int(word.lstrip("K"))): colour | (KING if "K" in word else MAN)
            for colour, side in zip((WHITE, BLACK), sides, strict=True)
            for word in filter(None, side[1:].split(","))
        }

    def command(self, text):
        room = 1024 if text.startswith("get movelist") and text[-6:] != "B:W1:B" else 250
        is_done, reply = self.ask(f"command {room} {text}").split("|", 1)
        return int(is_done), reply

    def move_list(self, board, colour):
        is_done, reply = self.command(f"get movelist {fen(board, colour, self.number)}")
        assert is_done, reply
        count, _, entries = reply.removeprefix("movelist ").partition(",")
        moves = []
        for entry in entries.split(";")[:-1]:
            jumps, old, new, start, end, *rest = map(int, entry.split(","))
            path = [start, *(rest[0::3] or [end])]
            assert (len(rest), path[-1]) == (3 * jumps, end)
            victims = zip(map(self.point, rest[1::3]), rest[2::3], strict=True)
            moves.append(Move(old, new, tuple(map(self.point, path)), tuple(victims)))
        assert len(moves) == int(count)
        return moves

    def is_legal(self, board, colour, start, end):
        is_legal, move, _ = self.ask(f"islegal {colour} {start} {end} {cells(board)}").split("|")
        if int(is_legal):
            return Move.of(move)
        # CheckerBoard plays what an earlier call has left there.
        assert set(map(int, move.split())) == {RUBBISH}
        return None

    def reloaded(self, board, colour, move):
        """A saved game has only the ends of a move."""
        return self.is_legal(board, colour, self.number(move.path[0]), self.number(move.path[-1]))

    def get_move(self, board, colour, seconds=0.05, info=0, more_info=0, interrupts=0):
        line = f"getmove {colour} {seconds} {info} {more_info} {interrupts} {cells(board)}"
        verdict, seconds, after, move, status = self.ask(line).split("|", 4)
        after = {divmod(at, 8): int(cell) for at, cell in enumerate(after.split()) if cell != "0"}
        return Answer(int(verdict), float(seconds), after, Move.of(move), status)

    def think(self, text, *limits):
        return self.get_move(self.board(text), " WB".index(text[0]), *limits)


class Referee(Pipe):
    def __init__(self, test, host):
        super().__init__(test, os.environ["NATIVE"], "--game", host.game)
        # Where a game's own squares are numbers, CheckerBoard's must be the same.
        is_numbered = host.game in ("english", "italian", "spanish")
        self.name = host.number if is_numbered else lambda at: f"{'hgfedcba'[at[0]]}{8 - at[1]}"

    def query(self, question, board, colour, move=None):
        played = f" moves {'x'.join(str(self.name(at)) for at in move.path)}" if move else ""
        answer = self.ask(f"position fen {fen(board, colour, self.name)}{played}\nquery {question}")
        assert answer.startswith("response"), answer
        return answer.split()[1:]

    def agrees(self, board, colour, move):
        wanted = self.query("fen", move.on(board), 3 - colour)
        return self.query("fen", board, colour, move) == wanted


class Games(unittest.TestCase):
    def test_whole_games_in_each_variant(self):
        for game, game_type in GAME_TYPES.items():
            with self.subTest(game):
                host = Host(self, game, has_book=True)
                self.assertEqual(host.command("get gametype"), (1, str(game_type)))
                self.assertIn(game.title(), host.command("name")[1])
                referee = Referee(self, host)
                for random_side in (WHITE, BLACK, None):
                    self.play(host, referee, random_side)

    def play(self, host, referee, random_side):
        board, colour = START, BLACK if host.game == "english" else WHITE
        chance, history, claims = random.Random(random_side), [], set()
        for ply in range(1000):
            moves = self.checked_moves(host, referee, board, colour)
            history = history or [fen(board, colour, host.number)]
            self.assertEqual(host.command(f"set gamehist {' '.join(history)}")[0], 1)
            answer = host.get_move(board, colour, 0.003, EXACT | (RESET if ply < 2 else 0))
            self.assertEqual(answer.board, answer.move.on(board))
            if not moves:
                self.assertEqual((answer.verdict, answer.board), (LOSS, board))
                return self.assertNotIn((colour, WIN), claims)
            self.assertIn(answer.move, moves)
            move = chance.choice(moves) if colour == random_side else answer.move
            if colour != random_side:
                claims.add((colour, answer.verdict))
                if answer.verdict == DRAW:
                    return None
            is_reversible = move.old & KING and not move.victims
            text = "-".join(str(host.number(at)) for at in move.path)
            history = [*history, text] if is_reversible else []
            board, colour = move.on(board), 3 - colour
        return self.fail("the game does not end")

    def checked_moves(self, host, referee, board, colour):
        moves = host.move_list(board, colour)
        legal = [word for word in referee.query("moves", board, colour) if word != "none"]
        self.assertEqual(len(set(moves)), len(legal))
        for move in moves:
            self.assertTrue(referee.agrees(board, colour, move), move)
            start, end = host.number(move.path[0]), host.number(move.path[-1])
            same_ends = [
                it for it in moves if (it.path[0], it.path[-1]) == (move.path[0], move.path[-1])
            ]
            self.assertIn(host.is_legal(board, colour, start, end), same_ends)
            self.assertTrue(start == end or not host.is_legal(board, 3 - colour, start, end))
        return moves


class Calls(unittest.TestCase):
    def test_the_move_lists_of_the_specification(self):
        host = Host(self, "italian")
        for text, moves in [
            ("B:W1:B", []),
            ("B:W31:B3", ["0,6,6,3,6", "0,6,6,3,7"]),
            ("B:W11,13,19,21:B6,9", ["2,6,6,6,22,15,11,5,22,19,5", "2,6,6,9,25,18,13,5,25,21,5"]),
        ]:
            head, _, entries = host.command(f"get movelist {text}")[1].partition(",")
            self.assertEqual(head, f"movelist {len(moves)}")
            self.assertEqual(sorted(entries.split(";")[:-1]), moves)

    def test_checkerboard_is_sent_no_more_moves_than_it_holds(self):
        kings = "W:WK9,K10,K11,K12,K17,K18,K19,K20,K25,K26,K27,K28:B1"
        host = Host(self, "italian")
        moves = host.move_list(host.board(kings), WHITE)
        self.assertEqual(len(moves), 28)
        self.assertIn(host.think(kings).move, moves)
        self.assertEqual(Host(self, "russian").command("get movelist B:W1:B")[0], 0)

    def test_a_list_is_given_whatever_is_asked(self):
        host = Host(self, "english")
        for text in ("B:W33:B1", "", "é", "B:Wé"):
            self.assertEqual(host.command(f"get movelist {text}"), (1, "movelist 0"))

    def test_men_on_their_crowning_row_are_kings(self):
        board = {(2, 0): WHITE | MAN, (6, 0): WHITE | MAN, (1, 7): BLACK | MAN}
        for game in GAME_TYPES:
            host = Host(self, game)
            for colour in (WHITE, BLACK):
                with self.subTest(game=game, colour=colour):
                    self.assertEqual(host.command(f"set gamehist {fen(board, colour, host.number)}")[0], 1)
                    answer = host.get_move(board, colour)
                    self.assertEqual((answer.move.old, answer.move.new), (colour | MAN, colour | KING))
                    self.assertEqual(answer.board, answer.move.on(board))
                    self.assertIn(answer.move, host.move_list(board, colour))
                    self.assertEqual(host.reloaded(board, colour, answer.move), answer.move)

    def test_a_capture_with_a_twin_reloads_as_it_was_played(self):
        host = Host(self, "spanish")
        for other in range(21, 33):
            board = host.board(f"W:W2:B5,6,13,14,{other}")
            move = host.get_move(board, WHITE).move
            self.assertEqual(host.reloaded(board, WHITE, move), move)
        self.assertEqual([host.number(at) for at in move.path], [2, 11, 18])

    def test_only_a_proof_is_a_verdict(self):
        host = Host(self, "english")
        for text, verdict in [
            ("B:W14:B9", WIN),
            ("B:WK32:BK1,K2,K3", WIN),
            ("W:WK32:BK1,K2,K3", LOSS),
            ("B:WK32:BK1", DRAW),
            ("B:W25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12", UNKNOWN),
        ]:
            self.assertEqual(host.think(text).verdict, verdict, text)
        host.command("set enable_wld 0")
        self.assertEqual(host.think("B:WK32:BK1").verdict, UNKNOWN)

    def test_the_history_lets_a_lost_game_be_drawn(self):
        host = Host(self, "english")
        start, now = "B:WK32:BK1,K2,K3", "W:WK27:BK1,K2,K3"
        history = f"set gamehist {start} 1-5 32-27 5-1 27-32 1-5 32-27 5-1"
        host.command(history)
        answer = host.think(now)
        self.assertEqual((answer.verdict, answer.board), (DRAW, host.board(start)))
        self.assertEqual(host.think(now).verdict, LOSS)
        host.command(history)
        self.assertEqual(host.think("B:W14:B9").verdict, WIN)

    def test_each_kind_of_limit_ends_a_search(self):
        host = Host(self, "russian")
        for _ in range(3):
            answer = host.get_move(START, WHITE, 1e6, interrupts=1)
            self.assertRegex(answer.status, r"^depth \d+/\d+, score [-+]\d.* pv \d+-\d+ \d+")
        for seconds, info, more_info in [
            (0.05, 0, 0),
            (0.05, EXACT, 0),
            (-1, 0, 0),
            (1e6, 1 << 2, 2000 << 16 | 10),
            (1e6, 2 << 2, 200 << 16 | 1),
            (1e6, 3 << 2, 20 << 16),
        ]:
            self.assertNotEqual(host.get_move(START, WHITE, seconds, info, more_info).board, START)

    def test_settings_work_and_are_kept(self):
        host = Host(self, "english")
        tables = host.folder / "mes tables é"
        tables.mkdir()
        (tables / "english-k-k.table").write_text("damaged")
        settings = {"hashsize": "8", "searchthreads": "2", "allscores": "1", "dbpath": tables.name}
        for name, value in settings.items():
            self.assertEqual(host.command(f"set {name} {value}")[0], 1)
        host.ask("unload")
        host.load()
        for name, value in settings.items():
            self.assertEqual(host.command(f"get {name}"), (1, value))
        self.assertRegex(host.get_move(START, BLACK).status, "^warning: .*mes tables é")
        self.assertRegex(host.get_move(START, BLACK).status, r"^depth \d+(, \d+-\d+ \S+){7}$")

    def test_the_book_is_on_and_varies_the_games(self):
        host = Host(self, "english", has_book=True)
        self.assertEqual(host.command("get book"), (1, "2"))
        self.assertRegex(host.get_move(START, BLACK).status, "^book, score .*, pv ")
        self.assertRegex(host.get_move(START, BLACK, 8600000, interrupts=1).status, "^depth ")
        kinds = []
        for level in (1, 3):
            host.command(f"set book {level}")
            kinds.append(len({host.get_move(START, BLACK).move for _ in range(150)}))
        self.assertGreater(*kinds)
        (host.folder / "one.pdn").write_text('[GameType "21"]\n1. 9-13 22-18 1/2-1/2\n' * 9)
        words = [os.environ["NATIVE"], "book", "import", "one.pdn", "--out", "one.book"]
        subprocess.run(words, cwd=host.folder, check=True, capture_output=True)
        self.assertEqual(host.command("set bookfile one.book")[0], 1)
        self.assertRegex(host.get_move(START, BLACK).status, "^book, .* pv 9-13")

    def test_bad_calls_are_refused(self):
        host = Host(self, "english")
        for command, cause in [
            ("", "?"),
            ("dance", "?"),
            ("get dbmbytes", "?"),
            ("set hashsize 0", "from 1 to"),
            ("set allscores 2", "0, 1"),
            ("set bookfile nothing", "BookFile"),
            ("set dbpath nowhere", "not a folder"),
            ("set dbpath " + "é" * 5000, "too long"),
            ("set gamehist B:W21:B1 1-9", "1-9"),
            ("set gamehist B:W21:B1 " + "z" * 5000, "zzz"),
            ("set gamehist B:W33:B1", "33"),
        ]:
            is_done, reply = host.command(command)
            self.assertTrue(not is_done and cause in reply, reply)
        self.assertEqual(host.command("get hashsize"), (1, "32"))
        for board, colour, cause in [
            (START, 3, "colour"),
            (START | {(3, 3): 7}, BLACK, "no piece"),
            (START | {(0, 3): BLACK | MAN}, BLACK, "h5"),
        ]:
            answer = host.get_move(board, colour)
            self.assertEqual((answer.verdict, answer.board), (UNKNOWN, board))
            self.assertEqual(answer.move.on(board), board)
            self.assertRegex(answer.status, f"^error: .*{cause}")
            self.assertIsNone(host.is_legal(board, colour, 11, 15))
        self.assertIsNone(host.is_legal(START, BLACK, -1, 99))
        self.assertEqual(host.ask("null"), f"0|0|{UNKNOWN}")
        self.assertNotEqual(host.get_move(START, BLACK).board, START)

    def test_the_host_may_exit_during_a_search(self):
        host = Host(self, "english")
        self.assertEqual(host.ask(f"getmove {BLACK} 1e6 0 0 2 {cells(START)}"), "alive")

    def test_unloading_leaves_no_thread_and_no_hash_table(self):
        host = Host(self, "english")
        host.command("set searchthreads 4")
        host.command("set hashsize 128")
        for _ in range(3):
            self.assertNotEqual(host.get_move(START, BLACK, 0.3, EXACT).board, START)
            is_gone, threads, megabytes = map(int, host.ask("unload").split("|"))
            self.assertEqual((is_gone, threads), (1, 1))
            self.assertLess(megabytes, 100)
            host.load()


if __name__ == "__main__":
    unittest.main()
