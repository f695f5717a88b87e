"""What several commands say about the result of a solve."""

import math

import kakuro_cp
from kakuro_cp.checking.slips import swap_note
from kakuro_cp.cli.sources import STDIN, Source
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.solving.result import Result
from kakuro_cp.wording.escaping import shell_word

SEVERAL = "this puzzle has several solutions; `kakuro-cp check` shows where they differ"


def why_unsolved(source: Source, result: Result, time_limit: float | None) -> list[str]:
    if result.status == "solved":
        return []
    if result.status == "unknown":
        cause = "" if result.gave_up else " within the time limit"
        return [f"{source.label}: no verdict{cause}"]
    messages = [f"{source.label}: no solution" + (f": {result.reason}" if result.reason else "")]
    left = math.inf if time_limit is None else max(0, time_limit - result.stats.seconds)
    if swap := swap_note(result.puzzle, Budget(left)):
        messages.append(source.note(swap))
    return [*messages, check_advice(source)]


def check_advice(source: Source) -> str:
    is_named = source.name != STDIN and source.label == source.name
    target = f" {shell_word(source.name)}" if is_named else ""
    return f"Run `kakuro-cp check{target}` to see which clue or digit may be wrong."


def solved_quickly(
    source: Source, puzzle: Puzzle, time_limit: float | None
) -> tuple[Result, list[str]]:
    """Solve with the DFS, for commands that need any solution.

    Also returns messages if there is none.
    """
    result = kakuro_cp.solve(puzzle, engine="dfs", time_limit=time_limit)
    return result, why_unsolved(source, result, time_limit)
