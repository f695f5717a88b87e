"""The software and the machine on which a comparison was made."""

import os
import platform
import re
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path

import kakuro_cp
from kakuro_cp import dfs


def machine() -> str:
    known = environment()
    return (
        f"kakuro-cp {known['kakuro_cp']}, DFS {'compiled' if dfs.COMPILED else 'interpreted'}, "
        f"OR-Tools {known['ortools']}, Python {known['python']}; "
        f"CPU: {known['cpu']}, {known['cores']} cores."
    )


@cache
def environment() -> dict[str, object]:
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
