"""What a comparison found, in words: which contender is faster, and whether all were right."""

from collections import Counter
from collections.abc import Sequence

from kakuro_cp.comparing.measurements import FAILURES, Measurement
from kakuro_cp.comparing.reporting.caveats import caveats
from kakuro_cp.comparing.reporting.columns import Column, Compared, columns_of, slowest
from kakuro_cp.comparing.reporting.speed import speed
from kakuro_cp.solving.claims import UNCONFIRMED
from kakuro_cp.wording.words import counted, listing

_CLAIMS: dict[tuple[str, bool | None], str] = {
    ("solved", None): "that it is solvable",
    ("unsolvable", None): "that it has no solution",
    ("solved", True): "that it has one solution",
    ("solved", False): "that it has several solutions",
}
_OUTCOMES = {
    "wrong": "gave a wrong answer",
    "crashed": "crashed",
    "time-out": "timed out",
    "gave up": "gave up",
    UNCONFIRMED: "gave an unconfirmed answer",
    "skipped": "was not run",
    "right": "was right",
}


def finding(puzzles: Sequence[Compared], reference: str | None = None) -> str:
    columns = columns_of(puzzles)
    programs = [each for each in columns if each.family == "program"]
    failed = [each for each in columns if each.has_failed and each not in programs]
    sentences = [_of_a_program(each, puzzles) for each in programs]
    sentences += [_outcomes(each, FAILURES) for each in failed]
    sentences += speed(columns, reference)
    if not programs and not failed:
        sentences.append(_alone(*columns) if len(columns) == 1 else _agreement(puzzles, columns))
    return " ".join(f"{each}." for each in (*sentences, *caveats(columns)))


def _of_a_program(column: Column, puzzles: Sequence[Compared]) -> str:
    sentence = _outcomes(column, tuple(_OUTCOMES))
    if not column.times or column.time_outs:
        return sentence
    time, label = slowest(column, puzzles)
    if len(puzzles) == 1:
        return f"{sentence}, in {time}"
    return f"{sentence}. Its slowest right answer took {time}, on {label}"


def _outcomes(column: Column, shown: Sequence[str]) -> str:
    """On how many puzzles the contender had each of these outcomes. Its worst seed counts."""

    def outcome(seeds: list[Measurement]) -> str:
        verdicts = {each.verdict for each in seeds}
        return next((each for each in _OUTCOMES if each in verdicts), "right")

    tally, total = Counter(map(outcome, column.by_puzzle)), len(column.by_puzzle)
    first, *others = (each for each in shown if tally[each])
    share = f"all {total}" if tally[first] == total else f"{tally[first]} of {total}"
    opening = _OUTCOMES[first] + (f" on {share} puzzles" if total > 1 else "")
    more = (f"{_OUTCOMES[each]} on {tally[each]}" for each in others)
    return f"{column.name} {listing([opening, *more])}"


def _alone(column: Column) -> str:
    share = f"{column.decided} of {counted(len(column.measurements), 'run')}"
    return f"{column.label} decided {share}" + (f", in {column.total()}" if column.times else "")


def _agreement(puzzles: Sequence[Compared], columns: Sequence[Column]) -> str:
    verdicts = [
        {m.contender: (m.status, m.unique) for m in puzzle.comparison.measurements if m.decided}
        for puzzle in puzzles
    ]
    checked = [each for each in verdicts if len(each) > 1]
    if not checked:
        return "No two of them had a verdict to compare"
    if len(checked) < len(puzzles):
        return f"They agree wherever two had a verdict ({len(checked)} of {len(puzzles)} puzzles)"
    subject = "They" if min(map(len, checked)) == len(columns) else "Those that finished"
    if len(puzzles) > 1:
        return f"{subject} agree on all {len(puzzles)} puzzles"
    return f"{subject} agree {_CLAIMS[next(iter(checked[0].values()))]}"
