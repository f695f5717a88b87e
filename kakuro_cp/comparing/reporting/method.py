"""How a comparison was measured: in brief, or in full."""

import math
from collections.abc import Iterator, Sequence

from kakuro_cp.comparing.compare import Setup
from kakuro_cp.comparing.environment import machine
from kakuro_cp.comparing.reporting.columns import Column
from kakuro_cp.comparing.reporting.leads import lead_of
from kakuro_cp.comparing.reporting.ranking import pair_of_the_finding
from kakuro_cp.comparing.reporting.spans import UNKNOWN
from kakuro_cp.wording.words import counted, duration

_TIME_KINDS = {
    "solve only": "Solve only: the solver's set-up and search, without our export or flattening.",
    "whole process": "Whole process: start-up is included, so no ratio is drawn to the others.",
}


def method(
    setup: Setup, columns: Sequence[Column], reference: str | None, in_full: bool
) -> Iterator[str]:
    """Yield paragraphs: what the table's marks mean, and then how its times were taken."""
    if any(column.time_outs for column in columns):
        yield "> marks a time-out, or a figure that rests on one: the truth is greater."
    if any(column.is_below_resolution for column in columns):
        yield "< marks a time that a solver reported as 0, and so is under 1 ms."
    if any(column.time_outs and column.is_below_resolution for column in columns):
        yield "~ marks a figure that rests on both, and so is no bound."
    kinds = {column.time_kind for column in columns}
    yield from (sentence for kind, sentence in _TIME_KINDS.items() if kind in kinds)
    goal = "decide uniqueness" if setup.unique else "a first solution"
    decided = (each for column in columns for each in column.measurements if each.decided)
    rounds = sorted(len(each.samples) for each in decided) or [1]
    counts = " to ".join(map(str, dict.fromkeys([rounds[0], rounds[-1]])))
    runs = "one run" if rounds[-1] == 1 else f"median of {counts} runs"
    timed = f"Time to {goal}, {runs}, no imports."
    if not in_full:
        lead = lead_of(*pair) if (pair := pair_of_the_finding(columns, reference)) else None
        has_intervals = lead is not None and lead.interval != UNKNOWN and not lead.has_few_rounds
        yield f"{timed}{' Intervals are at 95%.' * has_intervals} --stats says more."
        return
    yield from _settings(columns)
    is_unlimited = setup.time_limit in (None, math.inf)
    limit = "no time limit" if is_unlimited else f"at most {setup.time_limit:g} s"
    seeds = f"Seed {setup.seed}"
    if setup.seeds > 1:
        seeds = f"{counted(setup.seeds, 'seed')} from {setup.seed}"
    imports = columns[0].measurements[0].setup["import_seconds"]
    yield (
        f"{timed} Each run had {limit}, and the order of turns rotated. Left out: imports and "
        f"warm-up, {duration(imports)}. {seeds}. A ratio is that of geometric means. From "
        "five puzzles or seeds on, its interval is Student's at 95%. On fewer, it spans the "
        "intervals that their rounds give."
    )
    yield machine()


def _settings(columns: Sequence[Column]) -> Iterator[str]:
    for column in columns:
        settings = dict(column.measurements[0].settings)
        if settings.get("num_workers") == "0":
            settings["num_workers"] = "0 (every core)"
        text = ", ".join(map("=".join, settings.items())) or "its usual settings"
        yield f"{column.name}: {text}."
