"""How a comparison was measured: in one line, or in full."""

import math
import re
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from kakuro_cp.comparing.contenders import PROGRAM
from kakuro_cp.comparing.environment import machine
from kakuro_cp.comparing.measurements import Comparison
from kakuro_cp.wording.escaping import printable
from kakuro_cp.wording.tabulate import WIDTH
from kakuro_cp.wording.words import counted, duration


class Setup(NamedTuple):
    repeat: int
    unique: bool
    time_limit: float | None
    workers: int | None
    seed: int
    seeds: int

    def line(self) -> str:
        goal = "decide uniqueness" if self.unique else "a first solution"
        runs = "one run" if self.repeat == 1 else f"median of {self.repeat} runs"
        return f"Time to {goal}, {runs}, no imports. --stats says more."

    def in_full(self, comparison: Comparison) -> str:
        goal = "the uniqueness proof" if self.unique else "the first solution"
        limit = (
            "no limit"
            if self.time_limit in (None, math.inf)
            else f"at most {self.time_limit:g} s each"
        )
        seeds = f"Seed {self.seed}."
        if self.seeds > 1:
            seeds = f"Seeds {self.seed} to {self.seed + self.seeds - 1}; each counts as a puzzle."
        imports = comparison.measurements[0].setup.get("import_seconds", 0)
        method = (
            f"Time to {goal}: the median of {counted(self.repeat, 'interleaved run')}, {limit}. "
            f"Left out: imports and warm-up, {duration(imports)}. {seeds}"
        )
        parts = (*_settings(comparison), method, machine())
        return "\n".join(
            textwrap.fill(printable(part), WIDTH, break_on_hyphens=False) for part in parts
        )


def _settings(comparison: Comparison) -> Iterator[str]:
    stated = {each.contender: each.settings for each in comparison.measurements}
    for name, settings in stated.items():
        text = ", ".join(map("=".join, settings.items()))
        text = re.sub(r"num_workers=0\b", "num_workers=0 (every core)", text)
        if name.startswith(PROGRAM):
            text = "timed as a whole process, start-up and reading included"
        elif not text:
            text = "no settings" if name in ("dfs:reading", "dfs:shuffled") else "every piece on"
        yield f"{name}: {text}."
    presets = {name: each["preset"] for name, each in stated.items() if "preset" in each}
    if len(set(presets.values())) > 1 and not all("preset=" in name for name in presets):
        yield (
            "The presets differ, so this compares parameters as well as models. To compare models "
            "alone, give each the same one, as in cpsat:plain:preset=lean."
        )
