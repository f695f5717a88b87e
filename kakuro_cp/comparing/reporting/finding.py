"""What a comparison found, in words: which contender is faster, and whether all were right."""

from collections.abc import Sequence

from kakuro_cp.comparing.measurements import INTERPRETED
from kakuro_cp.comparing.reporting.columns import Column, Compared, columns_of
from kakuro_cp.comparing.reporting.ranking import factor, lead_of, ranked
from kakuro_cp.dfs.advice import how_to_compile
from kakuro_cp.wording.words import counted

_CLAIMS = {
    "solved": "that it is solvable",
    "unsolvable": "that it has no solution",
    "unique": "that it has one solution",
    "multiple": "that it has several solutions",
}
_FAILURES = {"wrong": "gave a wrong answer", "crashed": "crashed"}


def finding(puzzles: Sequence[Compared]) -> str:
    columns = columns_of(puzzles)
    if failures := _failures(columns):
        sentences = [*failures, *_speed(columns)]
    elif len(columns) == 1:
        (column,) = columns
        share = f"{column.decided} of {counted(len(column.measurements), 'run')}"
        time = f", in {column.total()}" if column.times else ""
        sentences = [f"{column.label} decided {share}{time}"]
    else:
        sentences = [*_speed(columns), _agreement(puzzles, len(columns))]
    if any(column.mark == INTERPRETED for column in columns):
        sentences.append(
            "The DFS ran interpreted, and so far slower than it can. "
            f"To compile it, {how_to_compile()}"
        )
    return " ".join(f"{each}." for each in sentences)


def _failures(columns: Sequence[Column]) -> list[str]:
    sentences = []
    for status, words in _FAILURES.items():
        for column in columns:
            failed = sum(any(m.status == status for m in seeds) for seeds in column.by_puzzle)
            total = len(column.by_puzzle)
            if failed:
                where = f" on {failed} of {total} puzzles" if total > 1 else ""
                sentences.append(f"{column.name} {words}{where}")
    return sentences


def _agreement(puzzles: Sequence[Compared], contenders: int) -> str:
    verdicts = [
        {each.contender: each.verdict for each in puzzle.comparison.measurements if each.decided}
        for puzzle in puzzles
    ]
    checked = [each for each in verdicts if len(each) > 1]
    if not checked:
        return "No two of them had a verdict to compare"
    if len(checked) < len(puzzles):
        return f"They agree wherever two had a verdict ({len(checked)} of {len(puzzles)} puzzles)"
    subject = "They" if min(map(len, checked)) == contenders else "Those that finished"
    if len(puzzles) > 1:
        return f"{subject} agree on all {len(puzzles)} puzzles"
    return f"{subject} agree {_CLAIMS[min(checked[0].values())]}"


def _speed(columns: Sequence[Column]) -> list[str]:
    """Compare the fastest contender with the next one."""
    order = ranked(columns)
    if len(order) < 2 or not order[0].decided:
        return []
    first, second, *others = order
    sentences = [_lead(first, second, is_next=bool(others))]
    if (first.time_outs or second.time_outs) and len(first.measurements) > 1:
        sentences.append(
            f"{first.name} decided {first.decided}, and {second.name} {second.decided}"
        )
    return sentences


def _lead(first: Column, second: Column, is_next: bool) -> str:
    lead = lead_of(first, second)
    no_lead = f"The data show no lead between {first.label} and {second.label}"
    if is_next:
        no_lead += ", the two quickest"
    if second.is_below_resolution:
        return f"{no_lead}, since {second.name} reports times below its resolution"
    if lead.interval is None:
        return f"{no_lead}: one round cannot show one, so repeat it or add puzzles"
    wins = f"{lead.wins} of {lead.pairs}" if len(first.by_puzzle) > 1 else ""
    if not lead.is_shown:
        ahead = f", and the first is ahead on {wins}" if wins else ""
        return f"{no_lead}: their ratio is {factor(lead.ratio)} ({lead.interval_text()}){ahead}"
    is_understated = (second.time_outs or first.is_below_resolution) and not first.time_outs
    amount = f"{'at least ' if is_understated else ''}{factor(lead.ratio)} times as fast"
    other = f"the next, {second.label}" if is_next else second.label
    ahead = f", ahead on {wins}" if wins else ""
    return f"{first.label} is {amount} as {other} ({lead.interval_text()}){ahead}"
