"""Writes new puzzles in the order asked for: one by one, or together as a book."""

import json
from pathlib import Path
from typing import NamedTuple

import kakuro_cp
from kakuro_cp.cli.book import Style, headings, note_repeats, with_uniqueness
from kakuro_cp.cli.destination import Destination
from kakuro_cp.cli.pictures import fit_for
from kakuro_cp.drawing.figures import PICTURE_TYPES
from kakuro_cp.errors import OptionError
from kakuro_cp.formats.registry import FORMATS, WRITABLE
from kakuro_cp.puzzle import Puzzle


class Generated(NamedTuple):
    """One new puzzle, or None if time ran out.

    The `score` is worked out only for a book or JSON.
    """

    seed: int
    grade: str
    puzzle: Puzzle | None
    score: float = 0.0


class PuzzleWriter:
    """Takes puzzles in any order, and writes them in the order in which they were asked for.

    A book is written only when all are there, sorted by score. The puzzles go to `destination`,
    and their JSON to `records`. Either may be None.
    """

    def __init__(
        self,
        destination: Destination | None,
        records: Destination | None,
        kind: str,
        count: int,
        style: Style,
    ) -> None:
        self.destination, self.records, self.kind, self.style = destination, records, kind, style
        if destination is None and kind not in WRITABLE:
            raise OptionError(f"--json holds a puzzle's text, so it cannot go with --to {kind}")
        self.is_book = False
        if destination and not destination.is_folder:
            self.is_book = kind == "pdf"
            holds_one = destination.file is not None or kind in PICTURE_TYPES
            if count > 1 and holds_one and kind not in ("pdf", "puzzlink"):
                raise OptionError(
                    "one file holds one puzzle; give -o a folder, or a PDF for a book"
                )
        style.check(kind)
        self.waiting: dict[int, Generated] = {}
        self.next_position = self.finished = self.written = 0

    def add(self, position: int, made: Generated) -> None:
        self.waiting[position] = made
        if made.puzzle is not None:
            self.finished += 1
        while not self.is_book and self.next_position in self.waiting:
            self._write(self.waiting[self.next_position])
            del self.waiting[self.next_position]
            self.next_position += 1

    def close(self, with_answers: bool | None) -> None:
        in_order = [self.waiting[position] for position in sorted(self.waiting)]
        left = sorted(in_order, key=lambda made: made.score)
        if self.destination and self.is_book:
            self._write_book(self.destination, left, with_answers)
        for made in left:
            self._write(made)
        if self.destination and self.kind == "puzzlink":
            self.destination.close()
        if self.records:
            self.records.close()

    def _write_book(
        self, destination: Destination, book: list[Generated], with_answers: bool | None
    ) -> None:
        if puzzles := [made.puzzle for made in book if made.puzzle]:
            titles = headings([made.grade.capitalize() for made in book if made.puzzle])
            note_repeats(puzzles)
            is_wanted = len(puzzles) > 1 if with_answers is None else with_answers
            solved = (kakuro_cp.solve(each, engine="dfs") for each in puzzles if is_wanted)
            answers = [with_uniqueness(result) for result in solved]
            destination.write(self.style.render(puzzles, "pdf", titles=titles, answers=answers))

    def _write(self, made: Generated) -> None:
        if (puzzle := made.puzzle) is None:
            return
        stem = f"{puzzle.rows}x{puzzle.cols}-{made.grade}-seed{made.seed}"
        if self.destination and not self.is_book:
            self._write_puzzle(self.destination, puzzle, stem)
        if self.records:
            kind, name = self.kind if self.kind in WRITABLE else "contest", Path(f"{stem}.json")
            self.records.require_free(name)
            self.records.add(_json_line(made, puzzle, kind), name)
        self.written += 1

    def _write_puzzle(self, destination: Destination, puzzle: Puzzle, stem: str) -> None:
        content: str | bytes
        if self.kind in WRITABLE:
            content, suffix = kakuro_cp.convert(puzzle, self.kind), FORMATS[self.kind].suffix
        else:
            content = kakuro_cp.render(puzzle, self.kind, **self.style._asdict())
            suffix = ".txt" if self.kind == "text" else f".{self.kind}"
        if self.written and destination.is_standard_output and isinstance(content, str):
            content = "\n" + content
        name = Path(f"{stem}{suffix}")
        destination.require_free(name)
        if self.kind == "puzzlink":
            destination.add(str(content), name)  # One file can hold many links.
        else:
            destination.write(fit_for(destination, content, self.kind), name)


def _json_line(made: Generated, puzzle: Puzzle, kind: str) -> str:
    record = {
        "puzzle": kakuro_cp.convert(puzzle, kind),
        "grid": kakuro_cp.solve(puzzle, engine="dfs").solution,
        "grade": made.grade if made.score else None,
        "score": made.score or None,
        "seed": made.seed,
    }
    return json.dumps(record) + "\n"
