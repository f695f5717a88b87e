"""Reads an answer, whether a person typed it or a solver printed it."""

from functools import partial

from kakuro_cp.cells import Grid
from kakuro_cp.cpsat.encoding import TABLES, Encoding
from kakuro_cp.errors import InputError
from kakuro_cp.exporting.solver_output import Answers, read_solver_output
from kakuro_cp.exporting.values import Exported
from kakuro_cp.formats.answer import is_entry_list, read_answer, read_entries
from kakuro_cp.formats.loading import Source, content_of, label, naming, read_content
from kakuro_cp.puzzle import Puzzle, require_puzzle

NO_ANSWER = "the solver found no solution, so this holds no answer"
_EMPTY = (
    "the answer is empty; a solver may have written its verdict to standard error, "
    "which 2>&1 passes on"
)


def parse_answer(
    text: str | bytes, puzzle: Puzzle, *, source: str | None = None, pencil_marks: bool = False
) -> Grid:
    """Read someone's digits for a puzzle; 0 marks a cell that they left empty.

    With `pencil_marks`, a cell of several digits, such as 89, is empty too, and not an error.
    """
    grids = parse_answers(text, puzzle, source, pencil_marks).grids
    if len(grids) != 1:
        cause = f"this holds {len(grids)} solutions, where one is needed"
        raise InputError(cause if grids else NO_ANSWER, source=source)
    return grids[0]


def parse_answers(
    text: str | bytes,
    puzzle: Puzzle,
    source: str | None = None,
    pencil_marks: bool = False,
    encoding: Encoding = TABLES,
) -> Answers:
    """As `parse_answer`, but a solver's output may hold any number of solutions.

    `encoding` is the one whose export that solver has answered.
    """
    require_puzzle(puzzle)
    with naming(source):
        answers, _ = read_content(
            text, partial(_read_answers, Exported(puzzle, encoding), pencil_marks)
        )
    return answers


def load_answer(source: Source, puzzle: Puzzle) -> Grid:
    """As `parse_answer`, from a file or a link."""
    return parse_answer(content_of(source), puzzle, source=label(source))


def _read_answers(exported: Exported, has_pencil_marks: bool, text: str) -> Answers:
    puzzle = exported.puzzle
    if not text.strip():
        raise InputError(_EMPTY)
    if is_entry_list(text):
        return Answers([read_entries(text, puzzle, has_pencil_marks)])
    if (found := read_solver_output(text, exported)) is not None:
        return found
    return Answers([read_answer(text, puzzle, has_pencil_marks)])
