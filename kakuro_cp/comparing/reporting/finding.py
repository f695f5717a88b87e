"""What a comparison found, in a sentence: whether the contenders agree, and which is faster."""

from collections.abc import Sequence

from kakuro_cp.comparing.contenders import with_time_kind
from kakuro_cp.comparing.reporting.columns import Column, Compared, columns_of
from kakuro_cp.comparing.reporting.summaries import comparable_names, factor
from kakuro_cp.wording.words import counted

# Times vary by about this factor from run to run, so a smaller lead counts as a tie.
_NOISE = 1.1
_CLAIMS = {
    "solved": "that it is solvable",
    "unsolvable": "that it has no solution",
    "unique": "that it has one solution",
    "multiple": "that it has several solutions",
}


def finding(puzzles: Sequence[Compared]) -> str:
    columns = columns_of(puzzles)
    if len(columns) == 1:
        ((name, column),) = columns.items()
        share = f"{column.decided} of {counted(len(column.measurements), 'run')}"
        return f"{with_time_kind(name)} decided {share}, in {column.total()}."
    is_disputed = any(each.comparison.disagreement for each in puzzles)
    # Speed is not reported after a disagreement: a model that wrongly rules out solutions may be
    # quick for that very reason.
    speed = None if is_disputed else _speed(columns)
    return (
        f"{_agreement(puzzles, columns)}, and {speed}."
        if speed
        else f"{_agreement(puzzles, columns)}."
    )


def slowest_puzzles(puzzles: Sequence[Compared]) -> list[str]:
    lines = []
    for name in columns_of(puzzles):
        timed = [(columns_of([each])[name], each.label) for each in puzzles]
        if worst := [(column.worst(), label) for column, label in timed if column.timed]:
            time, label = max(worst)
            lines.append(f"Worst for {name}: {label} ({time})")
    return lines


def _agreement(puzzles: Sequence[Compared], columns: dict[str, Column]) -> str:
    if disputed := sum(each.comparison.disagreement is not None for each in puzzles):
        where = f" on {disputed} of {len(puzzles)} puzzles" if len(puzzles) > 1 else ""
        wrong = [name for name, column in columns.items() if "wrong" in column.faults]
        return (
            f"{' and '.join(wrong)} gave a wrong answer{where}"
            if wrong
            else f"They disagree{where}"
        )
    if crashed := [name for name, column in columns.items() if "crashed" in column.faults]:
        return f"{' and '.join(crashed)} crashed"
    verdicts = [
        {each.contender: each.verdict for each in puzzle.comparison.measurements if each.decided}
        for puzzle in puzzles
    ]
    checked = [each for each in verdicts if len(each) > 1]
    if not checked:
        return "No two of them had a verdict to compare"
    if len(puzzles) > 1:
        if len(checked) < len(puzzles):
            return (
                f"They agree wherever two had a verdict ({len(checked)} of {len(puzzles)} puzzles)"
            )
        return f"They agree on all {len(puzzles)} puzzles"
    subject = "They" if len(checked[0]) == len(columns) else "Those that finished"
    return f"{subject} agree {_CLAIMS[min(checked[0].values())]}"


def _speed(columns: dict[str, Column]) -> str | None:
    """Compare the fastest contender's total with the next one's. Those with faults are left out."""
    names = comparable_names(list(columns))
    timed = {name: columns[name] for name in names if not columns[name].faults}
    ranked = sorted(timed, key=lambda name: (timed[name].time_outs, timed[name].total()))
    if len(ranked) < 2 or not timed[ranked[0]].decided:
        return None
    first, second, *others = ranked
    best, next_best = timed[first].total(), timed[second].total()
    ratio = next_best.seconds / max(best.seconds, 1e-9)
    if best.is_cut_short or (next_best.is_cut_short and ratio < _NOISE):
        return f"{first} decided {timed[first].decided} to the {timed[second].decided} of {second}"
    if ratio < _NOISE:
        return f"{first} and {second} are about equally fast"
    amount = f"at least {factor(ratio)}" if next_best.is_cut_short else factor(ratio)
    first, second = with_time_kind(first), with_time_kind(second)
    if others:
        aside = "" if len(names) == len(columns) else " of those with comparable times"
        return f"{first} is fastest{aside}: {amount} times as fast as the next, {second}"
    return f"{first} is {amount} times as fast as {second}"
