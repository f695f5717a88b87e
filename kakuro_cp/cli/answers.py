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
from kakuro_cp.puzzle import Puzzle


def answer_source(source: str | None, answer: str) -> Source:
    if is_entry_list(answer) and not os.path.exists(answer):
        return Source("the entries", content=answer.encode(errors="replace"))
    if answer != STDIN:
        return Source(answer)
    if source in (None, STDIN):
        raise OptionError("the puzzle and the answer cannot both come from standard input")
    return Source(STDIN, content=read_stdin())


def content_of(answer: Source) -> str | bytes:
    return loading.content_of(answer.name) if answer.content is None else answer.content


def load_progress(answer: Source, puzzle: Puzzle) -> Grid:
    return kakuro_cp.parse_answer(
        content_of(answer), puzzle, source=answer.label, pencil_marks=True
    )


def load_solutions(answer: Source, puzzle: Puzzle, encoding: Encoding) -> list[Grid]:
    if not (
        grids := parse_answers(content_of(answer), puzzle, answer.label, encoding=encoding).grids
    ):
        raise InputError(NO_ANSWER, source=answer.label)
    return grids
