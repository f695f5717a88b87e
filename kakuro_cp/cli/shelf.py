"""Where new puzzles go: to the screen, a file, a folder or a book."""

from pathlib import Path
from typing import NamedTuple

import kakuro_cp
from kakuro_cp.cli.book import Style, headings
from kakuro_cp.cli.output import (
    PICTURE_SUFFIXES,
    PUZZLE_SUFFIXES,
    check_target,
    deliver,
    deliver_picture,
    is_folder,
    kind_of,
    make_folder,
)
from kakuro_cp.drawing.figures import PICTURE_TYPES
from kakuro_cp.errors import OptionError
from kakuro_cp.formats.table import FORMATS, WRITABLE
from kakuro_cp.puzzle import Puzzle


class Made(NamedTuple):
    """`puzzle` is None if time ran out. Only a book needs the `score`."""

    seed: int
    grade: str
    puzzle: Puzzle | None
    score: float = 0.0


class Shelf:
    """Takes puzzles as they are finished, and puts them out in the order of their seeds.

    A book waits for all of them, and rises by score.
    """

    def __init__(
        self, output: str | None, to: str | None, count: int, style: Style, inputs: list[str]
    ) -> None:
        self.path = None if output in (None, "-") else Path(output or "")
        self.is_folder = self.path is not None and (
            is_folder(f"{output}") or (count > 1 and not self.path.suffix)
        )
        named = None if self.is_folder else self.path
        self.kind = to or kind_of(named, PUZZLE_SUFFIXES | PICTURE_SUFFIXES, "contest")
        self.is_book = self.kind == "pdf" and not self.is_folder
        self.style, self.inputs = style, inputs
        holds_one = self.path is not None or self.kind in PICTURE_TYPES
        if count > 1 and holds_one and not self.is_folder and not self.is_book:
            raise OptionError("one file holds one puzzle; give -o a folder, or a PDF for a book")
        style.check(self.kind)
        check_target(named, inputs)
        self.waiting: dict[int, Made] = {}
        self.next_position = self.finished = self.written = 0

    def add(self, position: int, made: Made) -> None:
        self.waiting[position] = made
        self.finished += made.puzzle is not None
        while not self.is_book and self.next_position in self.waiting:
            self._write(self.waiting[self.next_position])
            del self.waiting[self.next_position]
            self.next_position += 1

    def close(self, with_answers: bool | None) -> None:
        left = sorted(self.waiting.values(), key=lambda made: (made.score, made.seed))
        if not self.is_book:
            for made in left:
                self._write(made)
        elif puzzles := [made.puzzle for made in left if made.puzzle]:
            titles = headings([made.grade.capitalize() for made in left if made.puzzle])
            is_wanted = len(puzzles) > 1 if with_answers is None else with_answers
            answers = [kakuro_cp.solve(each, engine="dfs") for each in puzzles if is_wanted]
            deliver(self.style.render(puzzles, "pdf", titles=titles, answers=answers), self.path)

    def _write(self, made: Made) -> None:
        if (puzzle := made.puzzle) is None:
            return
        content: str | bytes
        if self.kind in WRITABLE:
            content, suffix = kakuro_cp.convert(puzzle, self.kind), str(FORMATS[self.kind].suffix)
        else:
            content = kakuro_cp.render(puzzle, self.kind, **self.style._asdict())
            suffix = ".txt" if self.kind == "text" else f".{self.kind}"
        path = self.path
        if path is not None and self.is_folder:
            make_folder(path)
            path /= f"{puzzle.rows}x{puzzle.cols}-{made.grade}-seed{made.seed}{suffix}"
            check_target(path, self.inputs)
        elif self.written and isinstance(content, str):
            content = "\n" + content
        deliver_picture(content, path)
        self.written += 1
