import kakuro_cp


def test_propagation_leaves_the_supported_digits(dfs):
    puzzle = kakuro_cp.parse("\\,\\,\\,\\\n\\7,,,\n\\,\\,,\\\n\\,\\,1,\\").with_givens({(2, 2): 4})
    board = dfs.board.Board(puzzle, dfs.shared_tables())
    assert board.settle()
    assert [board.candidates(cell) for cell in range(4)] == [0b1000, 0b10, 0b1, 0b111111100]
