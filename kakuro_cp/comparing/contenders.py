"""What a contender's name stands for.

It is `cpsat:ENCODING`, `dfs:SEARCH` or `minizinc:SOLVER`, each followed by any `:NAME=VALUE`
settings, or else `sat:COMMAND` or `program:COMMAND`.
"""

import re
from collections.abc import Sequence
from typing import Literal, cast

from kakuro_cp import dfs
from kakuro_cp.comparing.engines import OurEngine
from kakuro_cp.comparing.minizinc import MiniZinc
from kakuro_cp.comparing.program import Program
from kakuro_cp.comparing.sat import Sat
from kakuro_cp.comparing.trial import Contender
from kakuro_cp.cpsat.encoding import ENCODINGS, FILE_SUFFIX, Encode, Encoding, encoding_of
from kakuro_cp.cpsat.model import Model
from kakuro_cp.errors import OptionError, require_choice
from kakuro_cp.solving.attempt import SEARCHES, Settings

CONTENDERS = (*(f"cpsat:{name}" for name in ENCODINGS), *(f"dfs:{name}" for name in SEARCHES))
DEFAULT_CONTENDERS = ("cpsat:tables", "dfs:adaptive")
PROGRAM, SAT, MINIZINC = "program:", "sat:", "minizinc:"
_OTHER_FORMS = ("all", "cpsat:FILE.py", "minizinc:SOLVER", "sat:COMMAND")
_ALIASES = {"all": CONTENDERS, "cpsat": ("cpsat:tables",), "dfs": ("dfs:adaptive",)}
# Names are separated by commas, or by spaces unless those are within a command or a file's name.
_BETWEEN_NAMES = re.compile(r",|\s(?=(?:cpsat|dfs|all)(?![^\s:,])|(?:minizinc|sat|program):)")

Choices = Sequence[str | Encode]
"""Contenders' names, and encoding functions."""

TimeKind = Literal["", "solve only", "whole process"]


def time_kind(name: str) -> TimeKind:
    """What a contender's time covers, as a label for tables.

    Our own engines have the empty label, and their time is build plus search.
    """
    if name.startswith(PROGRAM):
        return "whole process"
    return "solve only" if name.startswith((SAT, MINIZINC)) else ""


def with_time_kind(name: str) -> str:
    """The name for a table or a plot, where times of several kinds may stand side by side."""
    return f"{name} ({kind})" if (kind := time_kind(name)) else name


def split_names(text: str) -> list[str]:
    return [name.strip() for name in _BETWEEN_NAMES.split(text) if name.strip()]


def contenders_of(choices: Choices, base: Settings, files: bool = False) -> dict[str, Contender]:
    """Each contender once, by its name. With `files`, programs use input.txt and output.txt."""
    if isinstance(choices, str):
        choices = split_names(choices)
    elif callable(choices) or isinstance(choices, Model):
        choices = cast(Choices, [choices])
    if base.model:
        return _on_a_model(base.model, choices, base)
    found: dict[str, Contender] = {}
    for choice in dict.fromkeys(choices):
        if isinstance(choice, str):
            found |= {name: _named(name, base, files) for name in _ALIASES.get(choice, (choice,))}
            continue
        _require_a_function(choice)
        encoding = encoding_of(choice)
        name = f"cpsat:{encoding.name}"
        if name in found:
            name += f"#{len(found) + 1}"
        found[name] = OurEngine("cpsat", base._replace(encoding=encoding))
    if not found:
        raise OptionError("name at least one contender")
    return _on_one_builder(found)


def _require_a_function(choice: object) -> None:
    if isinstance(choice, Model):
        raise OptionError(
            "a Model is for one puzzle, so it is no contender: pass it in place of the puzzle, "
            "or race a function encode(model, puzzle)"
        )
    if not callable(choice):
        raise OptionError(f"a contender is a name or a function, not a {type(choice).__name__}")


def _on_one_builder(found: dict[str, Contender]) -> dict[str, Contender]:
    """If a user's encoding is in the race, build every encoding on OR-Tools' own `CpModel`.

    The built-in encodings normally use a quicker stand-in for it, which would be an unfair lead.
    """
    engines = {name: each for name, each in found.items() if isinstance(each, OurEngine)}
    if not any(each.chosen.encoding.is_own for each in engines.values()):
        return found
    return found | {
        name: each._replace(chosen=each.chosen._replace(on_cpmodel=True))
        for name, each in engines.items()
    }


def _on_a_model(model: Model, choices: Choices, base: Settings) -> dict[str, Contender]:
    """The contenders for a `Model` that is already built. They can differ only in their settings.

    Only CP-SAT can read the model's constraints, so any other contender is refused.
    """
    own = f"cpsat:{model.encoding}"
    found: dict[str, Contender] = {}
    for choice in [own] if tuple(choices) == DEFAULT_CONTENDERS else choices:
        engine, *rest = choice.split(":") if isinstance(choice, str) else [""]
        typed = [each for each in rest if each != model.encoding]
        if engine != "cpsat" or not all("=" in each for each in typed):
            raise OptionError(f"{choice} cannot see this model's constraints; only {own} can")
        name = ":".join([own, *typed])
        chosen = base._replace(encoding=Encoding(model.encoding), params=_settings(name, typed))
        found[name] = OurEngine("cpsat", chosen)
    if not found:
        raise OptionError("name at least one contender")
    return found


def _named(name: str, base: Settings, files: bool) -> Contender:
    if name.startswith(PROGRAM):
        return Program(name.removeprefix(PROGRAM), files)
    if name.startswith(SAT):
        return Sat(name.removeprefix(SAT))
    if name.startswith(MINIZINC):
        return _minizinc(name)
    # A file's name may have colons of its own, as it does on Windows.
    if own := re.fullmatch(r"cpsat:([^=]*?\.py)((?::.*)?)", name):
        params = _settings(name, own[2].split(":")[1:])
        return OurEngine(
            "cpsat", base._replace(encoding=encoding_of(own[1]), params=params), own[1]
        )
    head, *rest = name.split(":")
    if rest and "=" not in rest[0]:
        head = f"{head}:{rest.pop(0)}"
    if head == "all":
        raise OptionError("all takes no settings: name each contender with its own")
    (head,) = _ALIASES.get(head, (head,))
    if head not in CONTENDERS:
        forms = ", ".join((*CONTENDERS, *_OTHER_FORMS))
        raise OptionError(f"unknown contender {head!r}: choose from {forms}")
    params = _settings(name, rest)
    engine, variant = head.split(":")
    if engine == "cpsat":
        return OurEngine("cpsat", base._replace(encoding=Encoding(variant), params=params))
    if params and variant != "adaptive":
        raise OptionError(f"{head} has no settings; dfs:adaptive has {', '.join(dfs.PIECES)}")
    for piece, value in params.items():
        require_choice("piece of the DFS", piece, dfs.PIECES)
        require_choice(f"value of {piece}", value.lower(), ("true", "false"))
    off = frozenset(piece for piece, value in params.items() if value.lower() == "false")
    return OurEngine("dfs", base._replace(search=variant, off=off))


def _minizinc(name: str) -> MiniZinc:
    solver, _, setting = name.removeprefix(MINIZINC).partition(":")
    key, _, encoding = (setting or "encoding=tables").partition("=")
    if not solver or key != "encoding":
        raise OptionError(f"expected minizinc:SOLVER or minizinc:SOLVER:encoding=NAME, not {name}")
    return MiniZinc(
        solver, encoding_of(encoding), encoding if encoding.endswith(FILE_SUFFIX) else None
    )


def _settings(name: str, typed: list[str]) -> dict[str, str]:
    settings = {}
    for each in typed:
        key, equals, value = each.partition("=")
        if not equals:
            raise OptionError(f"a setting in {name} must be NAME=VALUE, not {key!r}")
        settings[key] = value
    return settings
