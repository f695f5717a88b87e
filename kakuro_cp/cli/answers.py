"""A player's answer, as `verify` and `hint` take it and report on it."""

import os

import kakuro_cp
from kakuro_cp.cells import Grid
from kakuro_cp.checking.answers import NO_ANSWER, parse_answers
from kakuro_cp.cli.sources import STDIN, Source, read_stdin
from kakuro_cp.cpsat.encoding import Encoding
from kakuro_cp.errors import InputError, OptionError
from kakuro_cp.formats import loading
from kakuro_cp.formats.answer import is_entry_list
from kakuro_cp.puzzle import Puzzle, grid_of


def answer_sources(source: str | None, answers: list[str]) -> list[Source]:
    """Where each answer is, given where the puzzle is."""
    if STDIN in answers and source in (None, STDIN):
        raise OptionError("the puzzle and the answer cannot both come from standard input")
    if answers.count(STDIN) > 1:
        raise OptionError("only one answer can come from standard input")
    return list(map(_answer_source, answers))


def _answer_source(answer: str) -> Source:
    if is_entry_list(answer) and not os.path.exists(answer):
        return Source("the entries", content=answer.encode(errors="replace"))
    return Source(STDIN, content=read_stdin()) if answer == STDIN else Source(answer)


def content_of(answer: Source) -> str | bytes:
    return loading.content_of(answer.name) if answer.content is None else answer.content


def load_progress(answers: list[Source], puzzle: Puzzle) -> Grid:
    """The digits of all the answers together."""
    entered = [0] * len(puzzle.cells)
    for answer in answers:
        content = content_of(answer)
        grid = kakuro_cp.parse_answer(content, puzzle, source=answer.label, pencil_marks=True)
        for index, (row, col) in enumerate(puzzle.cells):
            digit, earlier = grid[row - 1][col - 1] or 0, entered[index]
            if digit and earlier and digit != earlier:
                cause = f"this has {digit} here, but an earlier --progress has {earlier}"
                raise InputError(cause, source=answer.label, cell=(row, col))
            entered[index] = digit or earlier
    return grid_of(puzzle, entered)


def load_solutions(answers: list[Source], puzzle: Puzzle, encoding: Encoding) -> list[Grid]:
    grids = []
    for answer in answers:
        found = parse_answers(content_of(answer), puzzle, answer.label, encoding=encoding).grids
        if not found:
            raise InputError(NO_ANSWER, source=answer.label)
        grids += found
    return grids
