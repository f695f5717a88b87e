"""How a comparison was measured: in one line, or in full."""

import math
import os
import platform
import re
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple

import kakuro_cp
from kakuro_cp import dfs
from kakuro_cp.comparing.compare import Comparison
from kakuro_cp.comparing.contenders import PROGRAM
from kakuro_cp.wording.escaping import printable
from kakuro_cp.wording.tabulate import WIDTH
from kakuro_cp.wording.words import counted, duration


class Setup(NamedTuple):
    import_seconds: float
    repeat: int
    unique: bool
    time_limit: float | None
    workers: int | None
    seed: int
    seeds: int

    def arguments(self) -> dict[str, Any]:
        """The keyword arguments that `kakuro_cp.compare` takes from this setup."""
        return {name: value for name, value in self._asdict().items() if name != "import_seconds"}

    def fields(self) -> dict[str, object]:
        # JSON has no infinity.
        limit = None if self.time_limit == math.inf else self.time_limit
        return self._asdict() | {"time_limit": limit} | _environment()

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
        method = (
            f"Time to {goal}: the median of {counted(self.repeat, 'interleaved run')}, {limit}. "
            f"Left out: imports and warm-up, {duration(self.import_seconds)}. {seeds}"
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


def machine() -> str:
    known = _environment()
    return (
        f"kakuro-cp {known['kakuro_cp']}, DFS {'compiled' if dfs.COMPILED else 'interpreted'}, "
        f"OR-Tools {known['ortools']}, Python {known['python']}; "
        f"CPU: {known['cpu']}, {known['cores']} cores."
    )


@cache
def _environment() -> dict[str, object]:
    cpu = platform.processor() or platform.machine()
    with suppress(OSError):
        if match := re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()):
            cpu = match[1]
    ortools = "not installed"
    with suppress(metadata.PackageNotFoundError):
        ortools = metadata.version("ortools")
    return {
        "kakuro_cp": kakuro_cp.__version__,
        "ortools": ortools,
        "python": platform.python_version(),
        "compiled": dfs.COMPILED,
        "cpu": cpu,
        "cores": os.cpu_count(),
    }
