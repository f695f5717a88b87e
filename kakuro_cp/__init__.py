"""Solve, check, explain and generate Kakuro. `__all__` is the whole public API."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "1.0.0"

__all__ = [
    "Black",
    "Check",
    "Comparison",
    "Count",
    "DependencyError",
    "Grade",
    "Hint",
    "InputError",
    "KakuroError",
    "Model",
    "OptionError",
    "Puzzle",
    "Result",
    "Run",
    "Stats",
    "TimeLimitError",
    "Verdict",
    "VerificationError",
    "build_model",
    "check",
    "combos",
    "compare",
    "convert",
    "count",
    "export",
    "generate",
    "grade",
    "hint",
    "load",
    "load_answer",
    "parse",
    "parse_answer",
    "render",
    "solutions",
    "solve",
    "verify",
]

# Each name is imported on first use, so that a quick solve loads only what it needs.
_MODULES = {
    "checking": "Check check",
    "comparing": "Comparison compare",
    "counting": "Count count solutions",
    "cpsat.model": "Model",
    "engines": "build_model",
    "errors": "DependencyError InputError KakuroError OptionError TimeLimitError VerificationError",
    "exporting": "export",
    "formats.loading": "load load_answer parse parse_answer",
    "formats.writing": "convert",
    "generating": "generate",
    "grading": "Grade grade",
    "hinting": "Hint combos hint",
    "puzzle": "Black Puzzle Run",
    "rendering": "render",
    "result": "Result Stats",
    "solving": "solve",
    "verifying": "Verdict verify",
}

if TYPE_CHECKING:
    from kakuro_cp.checking import Check, check
    from kakuro_cp.comparing import Comparison, compare
    from kakuro_cp.counting import Count, count, solutions
    from kakuro_cp.cpsat.model import Model
    from kakuro_cp.engines import build_model
    from kakuro_cp.errors import (
        DependencyError,
        InputError,
        KakuroError,
        OptionError,
        TimeLimitError,
        VerificationError,
    )
    from kakuro_cp.exporting import export
    from kakuro_cp.formats.loading import load, load_answer, parse, parse_answer
    from kakuro_cp.formats.writing import convert
    from kakuro_cp.generating import generate
    from kakuro_cp.grading import Grade, grade
    from kakuro_cp.hinting import Hint, combos, hint
    from kakuro_cp.puzzle import Black, Puzzle, Run
    from kakuro_cp.rendering import render
    from kakuro_cp.result import Result, Stats
    from kakuro_cp.solving import solve
    from kakuro_cp.verifying import Verdict, verify
else:

    def __getattr__(name: str) -> object:
        for module, names in _MODULES.items():
            if name in names.split():
                globals()[name] = getattr(import_module(f"kakuro_cp.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'kakuro_cp' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
