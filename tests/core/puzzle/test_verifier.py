from itertools import permutations, product

import kakuro_smt as ks

from ...support import SIX, brute_force


def test_verify_names_every_fault():
    puzzle = ks.load(SIX)
    board = {(x, y): digit for x, y, digit in ks.solve(puzzle).cells} | {(1, 1): 2, (0, 0): 1}
    del board[5, 5]
    assert [violation.text for violation in ks.verify(puzzle, board).violations] == [
        "extra cell: (0,0) is not an open cell",
        "missing cell: (5,5) has no digit",
        "repeated digit: 2 is at (1,1) and (2,1) in the across run from (1,1)",
        "wrong sum: the across clue 3 at (0,1) has 2 + 2 = 4",
        "wrong sum: the down clue 4 at (1,0) has 2 + 3 = 5",
    ]


def test_verify_accepts_only_the_solutions():
    puzzle = ks.loads("\\ 6\\ 7\\\n\\6 _ _\n\\7 _ _")
    boards = product(range(1, 10), repeat=4)
    valid = [board for board in boards if ks.verify(puzzle, dict(zip(puzzle.cells, board)))]
    assert valid == list(brute_force(puzzle))
    for order in permutations(zip(puzzle.cells, valid[0])):
        assert ks.verify(puzzle, "\n".join(f"{x} {y} {digit}" for (x, y), digit in order))
