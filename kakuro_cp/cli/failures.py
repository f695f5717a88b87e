"""Shows how a raced program failed, on that puzzle or on the smallest that can be made of it."""

import kakuro_cp
from kakuro_cp.cli.console import Activity, tell
from kakuro_cp.cli.destination import Destination
from kakuro_cp.comparing.program import Program, trial
from kakuro_cp.comparing.shrinking import Shrinker
from kakuro_cp.formats.contest import answer_text
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.wording.words import counted

_LINES_SHOWN = 20
_WIDTH_SHOWN = 120
_SOLVING_SECONDS = 10.0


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


def shrink_and_save(
    program: Program, puzzle: Puzzle, time_limit: float | None, destination: Destination
) -> None:
    failure = trial(program, puzzle, Budget(time_limit))
    if failure.symptom is None:
        tell("note: the program did not fail again on that puzzle, so it was not shrunk")
        destination.close()
        return
    shrinker = Shrinker(program, puzzle, failure, time_limit)
    try:
        with Activity("Shrinking"):
            shrinker.shrink()
    finally:
        # After Ctrl-C, the smallest so far is still worth having.
        small = shrinker.puzzle
        destination.write(text := kakuro_cp.convert(small))
        lines = [
            f"Shrunk from {len(puzzle.cells)} to {counted(len(small.cells), 'white cell')}, "
            f"in {destination.path or 'standard output'}:",
            *_quoted(text),
            f"There it {shrinker.failure.fault}",
            *beside_a_right_answer(shrinker.failure.output, small),
        ]
        tell("\n".join(lines))


def _quoted(text: str) -> list[str]:
    lines = text.splitlines()
    shown = [f"  {line.expandtabs()[:_WIDTH_SHOWN]}" for line in lines[:_LINES_SHOWN]]
    return [*shown, "  ..."] if len(lines) > _LINES_SHOWN else shown
