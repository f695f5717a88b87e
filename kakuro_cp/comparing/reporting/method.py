"""How a comparison was measured: in brief, or in full."""

import math
from collections.abc import Iterator, Sequence

from kakuro_cp.comparing.compare import Setup
from kakuro_cp.comparing.environment import machine
from kakuro_cp.comparing.reporting.columns import Column
from kakuro_cp.wording.words import counted, duration

_TIME_KINDS = {
    "solve only": "Solve only: the solver's set-up and search, without our export or flattening.",
    "whole process": "Whole process: start-up is included, so no ratio is drawn to the others.",
}


def method(setup: Setup, columns: Sequence[Column], in_full: bool) -> Iterator[str]:
    """Yield paragraphs: what the table's marks mean, and then how its times were taken."""
    if any(column.time_outs for column in columns):
        yield "> marks a time-out, which counts at the time that it ran."
    if any(column.is_below_resolution for column in columns):
        yield "< marks a time that a solver reported as 0, which counts as 1 ms."
    kinds = {column.time_kind for column in columns}
    yield from (sentence for kind, sentence in _TIME_KINDS.items() if kind in kinds)
    goal = "decide uniqueness" if setup.unique else "a first solution"
    runs = "one run" if setup.repeat == 1 else f"median of {setup.repeat} runs"
    timed = f"Time to {goal}, {runs}, no imports."
    if not in_full:
        intervals = " Intervals are at 95%." if len(columns) > 1 else ""
        yield f"{timed}{intervals} --stats says more."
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
        f"warm-up, {duration(imports)}. {seeds}. A ratio is that of geometric means, and its "
        "interval is Student's at 95%, on the logarithms of paired times."
    )
    yield machine()


def _settings(columns: Sequence[Column]) -> Iterator[str]:
    presets = set()
    for column in columns:
        settings = dict(column.measurements[0].settings)
        if settings.get("num_workers") == "0":
            settings["num_workers"] = "0 (every core)"
        if "preset" in settings:
            presets.add(settings["preset"])
        text = ", ".join(map("=".join, settings.items())) or "its usual settings"
        yield f"{column.name}: {text}."
    if len(presets) > 1:
        yield (
            "The presets differ, so this compares parameters as well as models. To compare models "
            "alone, give each the same one, as in cpsat:plain:preset=lean."
        )
