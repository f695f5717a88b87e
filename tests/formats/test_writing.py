import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kakuro_cp
from kakuro_cp import OptionError, convert, parse
from kakuro_cp.formats.doubts import bare_sum
from kakuro_cp.formats.registry import FORMATS, WRITABLE
from tests.formats.texts import PUZZLE
from tests.support import puzzles


@st.composite
def framed_puzzles(draw, givens):
    rng = random.Random(draw(st.integers(0, 10**6)))
    rows, cols = draw(st.integers(1, 14)), draw(st.integers(1, 22))
    pattern = puzzles.layout(rows, cols, draw(st.sampled_from([0, 0.2, 0.6, 1])), rng)
    return puzzles.clued(pattern, rng, draw(st.sampled_from([0, 0.2, 1])), 0.2 * givens)


@pytest.mark.parametrize("name", WRITABLE)
@given(data=st.data())
def test_write_then_read_is_the_identity(name, data):
    puzzle = data.draw(framed_puzzles(givens=FORMATS[name].holds_givens))
    text = convert(puzzle, name)
    assert parse(text, name) == puzzle
    # A given that starts two runs without a clue is read as one only if the format is named.
    assert bare_sum(puzzle) or parse(text) == puzzle


@pytest.mark.parametrize("name", WRITABLE)
def test_a_frameless_puzzle_keeps_its_solutions(name):
    puzzle = kakuro_cp.Puzzle([[0, 0, kakuro_cp.Black(down=3)], [kakuro_cp.Black(across=4), 0, 0]])
    again = parse(convert(puzzle, name))
    assert (again == puzzle) != FORMATS[name].needs_frame
    assert kakuro_cp.count(again).count == kakuro_cp.count(puzzle).count == 64


def test_nothing_is_dropped_silently():
    with pytest.raises(OptionError, match="cannot hold givens; use grid"):
        convert(PUZZLE.with_givens({(2, 3): 5}), "puzzlink")
    with pytest.raises(OptionError, match="cannot hold a solution; use grid or pzprv3"):
        convert(PUZZLE, "contest", solution=kakuro_cp.solve(PUZZLE).solution)
    with pytest.raises(OptionError, match="the sum 46 of r2c2 across; use contest"):
        convert(PUZZLE.with_clue(PUZZLE.runs[0], 46), "puzzlink")


@pytest.fixture(scope="module")
def largest():
    return puzzles.tiled([PUZZLE], 500)


@pytest.mark.parametrize("name", WRITABLE)
def test_the_largest_grid_fits_every_format(name, largest):
    assert (largest.rows, largest.cols) == (500, 500)
    assert parse(convert(largest, name)) == largest


@pytest.mark.parametrize("name", ["grid", "pzprv3"])
def test_a_solution_of_another_shape_is_refused(name):
    solution = kakuro_cp.solve(PUZZLE).solution
    for wrong in (solution[1:], [line[1:] for line in solution], solution[::-1]):
        with pytest.raises(OptionError, match="does not fit the puzzle"):
            convert(PUZZLE, name, solution=wrong)
