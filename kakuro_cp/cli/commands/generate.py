"""`generate`."""

import random
import re
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

import kakuro_cp
from kakuro_cp.cli import options, status
from kakuro_cp.cli.console import Activity, counted, error_message, note_if, tell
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
from kakuro_cp.cli.workers import mapped
from kakuro_cp.drawing.figures import PICTURE_TYPES, require_matplotlib
from kakuro_cp.errors import OptionError, TimeLimitError
from kakuro_cp.formats.loading import load_layout
from kakuro_cp.formats.table import FORMATS, WRITABLE
from kakuro_cp.generator.generate import GENERATE_SECONDS
from kakuro_cp.logic.ladder import DIFFICULTIES
from kakuro_cp.puzzle import Puzzle

_KINDS = (*WRITABLE, "text", *PICTURE_TYPES)


def generate(
    size: Annotated[
        str | None, typer.Argument(metavar="ROWSxCOLS", help="Frame included: 5x5 to 50x50.")
    ] = None,
    difficulty: Annotated[
        str, options.choice("--difficulty", DIFFICULTIES, "The grade.")
    ] = "medium",
    seed: Annotated[
        int | None,
        typer.Option("--seed", metavar="N", min=0, help="Further puzzles use N+1, N+2 and so on."),
    ] = None,
    count: Annotated[
        int, typer.Option("--count", metavar="N", min=1, max=100_000, help="How many.")
    ] = 1,
    layout: Annotated[
        str | None,
        typer.Option("--layout", metavar="FILE", help="Fill this pattern: rows of # and dots."),
    ] = None,
    loose: Annotated[
        bool, typer.Option("--loose", help="Test data, 2x2 to 500x500: solvable, seldom unique.")
    ] = False,
    to: Annotated[
        str | None, options.choice("--to", _KINDS, "By default, by the suffix of -o, or contest.")
    ] = None,
    output: Annotated[
        str | None,
        typer.Option("--output", "-o", metavar="PATH", help="A file, or a folder for several."),
    ] = None,
    paper: options.Paper = "a4",
    time_limit: options.TimeLimit = GENERATE_SECONDS,
    jobs: options.Jobs = 1,
) -> int:
    """Make new puzzles: unique, without givens, and of the grade asked for."""
    rows, cols = _size(size) if size else (None, None)
    settings = {"rows": rows, "cols": cols, "difficulty": difficulty, "time_limit": time_limit}
    pattern = load_layout(layout) if layout else None
    shelf = _Shelf(
        output, to, count, "loose" if loose else difficulty, paper, [layout] if layout else []
    )
    note_if(paper != "a4" and shelf.kind != "pdf", "--paper has no effect without a PDF")
    note_if(loose and difficulty != "medium", "--difficulty has no effect with --loose")
    if seed is None:
        seed = random.randrange(10**6)
        tell(f"Using --seed {seed}.")
    make = partial(_make, settings | {"layout": pattern, "loose": loose})
    worst = status.YES
    seeds = range(seed, seed + count)
    try:
        with (
            mapped(make, seeds, jobs, in_order=False) as made,
            Activity("Generating", count) as bar,
        ):
            for number, outcome in made:
                if isinstance(outcome, TimeLimitError):
                    tell(error_message(outcome) + (f" (seed {number})" if count > 1 else ""))
                    worst = status.NO_VERDICT
                shelf.add(number - seed, number, outcome if isinstance(outcome, Puzzle) else None)
                bar.advance()
    except KeyboardInterrupt:
        tell(f"Interrupted; keeping {counted(shelf.finished, 'finished puzzle')}.")
        worst = status.INTERRUPTED
    shelf.close()
    return worst


def _size(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"([0-9]{1,9})(?:[xX\u00d7]([0-9]{1,9}))?", text)):
        raise OptionError(f"expected a size like 15x15, not {text!r}")
    return int(match[1]), int(match[2] or match[1])


def _make(settings: dict[str, Any], seed: int) -> tuple[int, Puzzle | TimeLimitError]:
    try:
        return seed, kakuro_cp.generate(seed=seed, **settings)
    except TimeLimitError as error:
        return seed, error


class _Shelf:
    """Takes puzzles as they are finished, and puts them out in the order of their seeds."""

    def __init__(
        self,
        output: str | None,
        to: str | None,
        count: int,
        grade: str,
        paper: str,
        inputs: list[str],
    ) -> None:
        self.path = None if output in (None, "-") else Path(output or "")
        self.is_folder = self.path is not None and (
            is_folder(f"{output}") or (count > 1 and not self.path.suffix)
        )
        named = None if self.is_folder else self.path
        self.kind = to or kind_of(named, PUZZLE_SUFFIXES | PICTURE_SUFFIXES, "contest")
        self.is_booklet = self.kind == "pdf" and not self.is_folder
        self.grade, self.paper, self.inputs = grade, paper, inputs
        holds_one = self.path is not None or self.kind in PICTURE_TYPES
        if count > 1 and holds_one and not self.is_folder and not self.is_booklet:
            raise OptionError("one file holds one puzzle; give -o a folder, or a PDF for a booklet")
        if self.kind in PICTURE_TYPES:
            require_matplotlib()
        check_target(named, inputs)
        self.waiting: dict[int, tuple[int, Puzzle | None]] = {}
        self.next_position = self.finished = self.written = 0

    def add(self, position: int, seed: int, puzzle: Puzzle | None) -> None:
        self.waiting[position] = seed, puzzle
        self.finished += puzzle is not None
        while not self.is_booklet and self.next_position in self.waiting:
            self._write(*self.waiting[self.next_position])
            del self.waiting[self.next_position]
            self.next_position += 1

    def close(self) -> None:
        left = [(seed, puzzle) for _, (seed, puzzle) in sorted(self.waiting.items()) if puzzle]
        if not self.is_booklet:
            for seed, puzzle in left:
                self._write(seed, puzzle)
        elif left:
            puzzles = [puzzle for _, puzzle in left]
            titles = [f"{n}. {self.grade}, seed {seed}" for n, (seed, _) in enumerate(left, 1)]
            answers = [kakuro_cp.solve(each, engine="dfs") for each in puzzles if len(left) > 1]
            with Activity("Drawing"):
                pdf = kakuro_cp.render(
                    puzzles, "pdf", titles=titles, answers=answers, paper=self.paper
                )
            deliver(pdf, self.path)

    def _write(self, seed: int, puzzle: Puzzle | None) -> None:
        if puzzle is None:
            return
        content: str | bytes
        if self.kind in WRITABLE:
            content, suffix = kakuro_cp.convert(puzzle, self.kind), str(FORMATS[self.kind].suffix)
        else:
            content = kakuro_cp.render(puzzle, self.kind, paper=self.paper)
            suffix = ".txt" if self.kind == "text" else f".{self.kind}"
        path = self.path
        if path is not None and self.is_folder:
            make_folder(path)
            path /= f"{puzzle.rows}x{puzzle.cols}-{self.grade}-seed{seed}{suffix}"
            check_target(path, self.inputs)
        elif self.written and isinstance(content, str):
            content = "\n" + content
        deliver_picture(content, path)
        self.written += 1
