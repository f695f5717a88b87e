"""What a contender's name stands for. A name is parsed here, once, and is only a label after that.

It is `cpsat:ENCODING`, `dfs:SEARCH` or `minizinc:SOLVER`, each followed by any `:NAME=VALUE`
settings, or else `sat:COMMAND` or `program:COMMAND`.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Protocol, cast

from kakuro_cp.comparing.engines import OurEngine
from kakuro_cp.comparing.measurements import Entry
from kakuro_cp.comparing.minizinc import MiniZinc
from kakuro_cp.comparing.program import Program
from kakuro_cp.comparing.sat import Sat
from kakuro_cp.cpsat.encoding import ENCODINGS, Encode, encoding_of
from kakuro_cp.cpsat.model import Model
from kakuro_cp.dfs import PIECES
from kakuro_cp.errors import OptionError, require_choice, require_type
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.solving.attempt import Attempt, Goal
from kakuro_cp.solving.engines import SEARCHES, CpSat, Dfs, SearchName
from kakuro_cp.stats import Stats

CONTENDERS = (*(f"cpsat:{name}" for name in ENCODINGS), *(f"dfs:{name}" for name in SEARCHES))
DEFAULT_CONTENDERS = ("cpsat:tables", "dfs:adaptive")
_OTHER_FORMS = ("all", "cpsat:FILE.py", "minizinc:SOLVER", "sat:COMMAND")
_ALIASES = {"all": CONTENDERS, "cpsat": ("cpsat:tables",), "dfs": ("dfs:adaptive",)}
# Names are separated by commas, or by spaces unless those are within a command or a file's name.
_BETWEEN_NAMES = re.compile(r",|\s(?=(?:cpsat|dfs|all)(?![^\s:,])|(?:minizinc|sat|program):)")

Choices = Sequence[str | Encode]
"""Contenders' names, and encoding functions."""


class Contender(Protocol):
    def entry(self, stats: Stats) -> Entry:
        """What it is, and the settings of the run that had these statistics."""

    def inputs(self) -> list[str]:
        """The files that it reads or runs."""

    def warm_up(self, goal: Goal) -> None:
        """Check that it can run, and do the imports that must not be in its times."""

    def run(self, puzzle: Puzzle, budget: Budget, seed: int = 0, goal: Goal = "first") -> Attempt:
        """One timed run, whose answer has been judged."""


def split_names(text: str) -> list[str]:
    return [name.strip() for name in _BETWEEN_NAMES.split(text) if name.strip()]


def contenders_of(choices: Choices, cpsat: CpSat, files: bool = False) -> dict[str, Contender]:
    """Each contender once, by its label.

    `cpsat` has the options that all of CP-SAT's contenders share. With `files`, programs use
    input.txt and output.txt.
    """
    if isinstance(choices, str):
        choices = split_names(choices)
    elif callable(choices) or isinstance(choices, Model):
        choices = cast(Choices, [choices])
    require_type("contenders", choices, Iterable, "a list of names or functions")
    choices = tuple(choices)
    if cpsat.model and choices == DEFAULT_CONTENDERS:
        choices = ("cpsat",)
    found: dict[str, Contender] = {}
    for choice in choices:
        if cpsat.model:
            found |= _on_a_model(choice, cpsat)
        elif isinstance(choice, str):
            found |= {name: _named(name, cpsat, files) for name in _ALIASES.get(choice, (choice,))}
        elif (contender := _of_function(choice, cpsat)) not in found.values():
            name = label = f"cpsat:{encoding_of(choice).name}"
            # Two functions can have the same name, as `encode` has in two modules.
            if name in found:
                label = f"{name}#{len(found) + 1}"
            found[label] = contender
    if not found:
        raise OptionError("name at least one contender")
    return found


def reference_among(names: Sequence[str], typed: str) -> str:
    """The contender that the user means: by its name, an alias, or what follows its family."""
    meant = {typed, *_ALIASES.get(typed, ())} if typed != "all" else set()
    fitting = [name for name in names if name in meant]
    fitting = fitting or [name for name in names if name.partition(":")[2] == typed]
    if len(fitting) != 1:
        choices = ", ".join(names)
        raise OptionError(f"the reference {typed!r} is no contender here: choose from {choices}")
    return fitting[0]


def _of_function(choice: object, cpsat: CpSat) -> OurEngine:
    if isinstance(choice, Model):
        raise OptionError(
            "a Model is for one puzzle, so it is no contender: pass it in place of the puzzle, "
            "or race a function encode(model, puzzle)"
        )
    if not callable(choice):
        raise OptionError(f"a contender is a name or a function, not a {type(choice).__name__}")
    return OurEngine(replace(cpsat, encoding=encoding_of(choice)))


def _on_a_model(choice: object, cpsat: CpSat) -> dict[str, Contender]:
    """A contender for a `Model`. Only CP-SAT can read one, so only its settings can vary."""
    own = f"cpsat:{cpsat.encoding.name}"
    engine, *rest = choice.split(":") if isinstance(choice, str) else [""]
    typed = [each for each in rest if each != cpsat.encoding.name]
    if engine != "cpsat" or not all("=" in each for each in typed):
        raise OptionError(f"{choice} cannot see this model's constraints; only {own} can")
    name = ":".join([own, *typed])
    return {name: OurEngine(replace(cpsat, params=_settings(name, typed)))}


def _named(name: str, cpsat: CpSat, files: bool) -> Contender:
    family, _, after = name.partition(":")
    if family == "program":
        return Program(after, files)
    if family == "sat":
        return _sat(after)
    if family == "minizinc":
        return _minizinc(after)
    # A file's name may have colons of its own, as it does on Windows.
    if own := re.fullmatch(r"cpsat:([^=]*?\.py)((?::.*)?)", name):
        params = _settings(name, own[2].split(":")[1:])
        return OurEngine(replace(cpsat, encoding=encoding_of(own[1]), params=params))
    head, *rest = name.split(":")
    if rest and "=" not in rest[0]:
        head = f"{head}:{rest.pop(0)}"
    if head == "all":
        raise OptionError("all takes no settings: name each contender with its own")
    (head,) = _ALIASES.get(head, (head,))
    if head not in CONTENDERS:
        forms = ", ".join((*CONTENDERS, *_OTHER_FORMS))
        raise OptionError(f"unknown contender {head!r}: choose from {forms}")
    params, variant = _settings(name, rest), head.partition(":")[2]
    if family == "cpsat":
        return OurEngine(replace(cpsat, encoding=encoding_of(variant), params=params))
    return _dfs(cast(SearchName, variant), params)


def _dfs(search: SearchName, settings: dict[str, str]) -> OurEngine:
    if settings and search != "adaptive":
        raise OptionError(f"dfs:{search} has no settings; dfs:adaptive has {', '.join(PIECES)}")
    for piece, value in settings.items():
        require_choice("piece of the DFS", piece, PIECES)
        require_choice(f"value of {piece}", value.lower(), ("true", "false"))
    off = frozenset(piece for piece, value in settings.items() if value.lower() == "false")
    return OurEngine(Dfs(search, off=off))


def _minizinc(text: str) -> MiniZinc:
    solver, _, setting = text.partition(":")
    key, _, encoding = (setting or "encoding=tables").partition("=")
    if not solver or key != "encoding":
        forms = "minizinc:SOLVER or minizinc:SOLVER:encoding=NAME"
        raise OptionError(f"expected {forms}, not minizinc:{text}")
    return MiniZinc(solver, encoding_of(encoding))


def _sat(command: str) -> Sat:
    if setting := re.search(r":(\w+)=\S*$", command):
        raise OptionError(
            f"a SAT solver takes no setting such as {setting[1]}: it always gets the boolean "
            "encoding as cnf, and its own options follow its name, as in 'sat:cadical --sat'"
        )
    return Sat(command)


def _settings(name: str, typed: list[str]) -> dict[str, str]:
    settings = {}
    for each in typed:
        key, equals, value = each.partition("=")
        if not equals:
            raise OptionError(f"a setting in {name} must be NAME=VALUE, not {key!r}")
        settings[key] = value
    return settings
