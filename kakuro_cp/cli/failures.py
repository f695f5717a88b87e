"""Shows how a contender failed, on that puzzle or on the smallest that can be made of it."""

from collections.abc import Iterable
from pathlib import Path

import kakuro_cp
from kakuro_cp.cli.console import Activity, tell
from kakuro_cp.cli.destination import Destination
from kakuro_cp.cli.suffixes import PUZZLE_SUFFIXES, kind_of
from kakuro_cp.comparing.shrinking import Runner, Shrinker
from kakuro_cp.formats.contest import answer_text
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.wording.words import counted

_LINES_SHOWN = 20
_WIDTH_SHOWN = 120
_SOLVING_SECONDS = 10.0
# A contender may spend this many seconds on a smaller puzzle, plus this many times what its first
# failure took.
_LEAST_SECONDS, _SLOWDOWN = 1.0, 3


def beside_a_right_answer(output: str | None, puzzle: Puzzle) -> list[str]:
    result = kakuro_cp.solve(puzzle, engine="dfs", time_limit=_SOLVING_SECONDS)
    lines = (
        ["Its output:", *_quoted(output)] if output and output.strip() else ["It had no output."]
    )
    if result.solution:
        lines += ["A right answer:", *_quoted(answer_text(result.solution))]
    elif result.status == "unsolvable":
        lines.append("The puzzle has no solution.")
    return lines


class ShrunkFile:
    """The file that `--shrink` names. Its suffix chooses the format."""

    def __init__(self, path: Path, inputs: Iterable[str]) -> None:
        self._format = kind_of(path, PUZZLE_SUFFIXES, "contest")
        self.destination = Destination(path, inputs)

    def shrink_and_save(
        self, name: str, run: Runner, puzzle: Puzzle, time_limit: float | None
    ) -> None:
        failure = run(puzzle, Budget(time_limit))
        if failure.fault is None:
            tell(f"note: {name} did not fail again on that puzzle, so it was not shrunk")
            self.destination.close()
            return
        if failure.status != "unknown":
            time_limit = _LEAST_SECONDS + _SLOWDOWN * failure.stats.seconds
        shrinker = Shrinker(run, puzzle, failure.fault, time_limit)
        try:
            with Activity("Shrinking"):
                shrinker.shrink()
        finally:
            # After Ctrl-C, the smallest so far is still worth having.
            small = shrinker.puzzle
            # A failure that needs its givens cannot be written in the contest format.
            is_lossy = self._format == "contest" and any(small.givens)
            text = kakuro_cp.convert(small, "grid" if is_lossy else self._format)
            self.destination.write(text)
            lines = [
                f"Shrunk from {len(puzzle.cells)} to {counted(len(small.cells), 'white cell')}, "
                f"in {self.destination.path or 'standard output'}:",
                *_quoted(text),
                f"There {name} {shrinker.fault.text}",
                *beside_a_right_answer(shrinker.fault.output, small),
            ]
            tell("\n".join(lines))


def _quoted(text: str) -> list[str]:
    lines = text.splitlines()
    shown = [f"  {line.expandtabs()[:_WIDTH_SHOWN]}" for line in lines[:_LINES_SHOWN]]
    return [*shown, "  ..."] if len(lines) > _LINES_SHOWN else shown
