"""What a contender's name stands for: `ENGINE:VARIANT:NAME=VALUE:...`, or `program:COMMAND`."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from kakuro_cp import dfs
from kakuro_cp.cells import BLANK, WHITE, Black, Square
from kakuro_cp.cpsat.build import ENCODINGS
from kakuro_cp.cpsat.model import Model
from kakuro_cp.errors import OptionError, require_choice
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.solving.attempt import SEARCHES, Settings, attempt, load_engine
from kakuro_cp.solving.result import Engine

CONTENDERS = (*(f"cpsat:{name}" for name in ENCODINGS), *(f"dfs:{name}" for name in SEARCHES))
DEFAULT_CONTENDERS = ("cpsat:tables", "dfs:adaptive")
PROGRAM = "program:"
_ALIASES = {"all": CONTENDERS, "cpsat": ("cpsat:tables",), "dfs": ("dfs:adaptive",)}


class Entrant(NamedTuple):
    """One of our own engines, with its settings."""

    engine: Engine
    settings: Settings

    def stated(self, unique: bool) -> dict[str, str]:
        """The settings that shape this contender's search, including those that are defaults.

        With `unique` there is always one worker, because CP-SAT lists solutions correctly only with
        one.
        """
        if self.engine == "dfs":
            return {piece: "false" for piece in dfs.PIECES if piece in self.settings.off}
        preset, params = self.settings.preset, dict(self.settings.params or {})
        usual = self.settings.workers or (1 if preset == "lean" else 0)
        workers = params.pop("num_workers", params.pop("num_search_workers", usual))
        typed = {name: str(value) for name, value in params.items()}
        return {"preset": preset, "num_workers": "1" if unique else str(workers)} | typed


def resolve_contenders(names: Sequence[str]) -> tuple[str, ...]:
    """The names, without aliases or repeats."""
    listed = names.split(",") if isinstance(names, str) else names
    resolved = [each for name in listed for each in _ALIASES.get(name, (name,))]
    if not resolved:
        raise OptionError("name at least one contender")
    return tuple(dict.fromkeys(resolved))


def contenders_for(model: Model, names: Sequence[str]) -> list[str]:
    """Only CP-SAT sees a model's constraints, and its encoding is already chosen."""
    own = f"cpsat:{model.encoding}"
    if tuple(names) == DEFAULT_CONTENDERS:
        return [own]
    chosen = []
    for name in names.split(",") if isinstance(names, str) else names:
        engine, *rest = name.split(":")
        settings = [each for each in rest if each != model.encoding]
        if engine != "cpsat" or any(each in ENCODINGS for each in settings):
            raise OptionError(f"{name} cannot see this model's constraints; only {own} can")
        chosen.append(":".join([own, *settings]))
    return chosen


def entrant(name: str, base: Settings) -> Entrant:
    head, *rest = name.split(":")
    if rest and "=" not in rest[0]:
        head = f"{head}:{rest.pop(0)}"
    typed = [piece.partition("=") for piece in rest]
    if head == "all":
        raise OptionError("all takes no settings: name each contender with its own")
    (head,) = _ALIASES.get(head, (head,))
    require_choice("contender", head, (*CONTENDERS, "all"))
    for key, equals, _ in typed:
        if not equals:
            raise OptionError(f"a setting in {name} must be NAME=VALUE, not {key!r}")
    params = {key: value for key, _, value in typed}
    engine, variant = head.split(":")
    if engine == "cpsat":
        return Entrant("cpsat", base._replace(encoding=variant, params=params))
    if params and variant != "adaptive":
        raise OptionError(f"{head} has no settings; dfs:adaptive has {', '.join(dfs.PIECES)}")
    for piece, value in params.items():
        require_choice("piece of the DFS", piece, dfs.PIECES)
        require_choice(f"value of {piece}", value.lower(), ("true", "false"))
    off = frozenset(piece for piece, value in params.items() if value.lower() == "false")
    return Entrant("dfs", base._replace(search=variant, off=off))


@cache
def warm_up(name: str) -> None:
    """Run the contender once on a tiny puzzle, so that imports and tables are not in its times."""
    engine, settings = entrant(name, Settings())
    load_engine(engine, settings)
    row: list[Square] = [Black(across=10), WHITE, WHITE]
    puzzle = Puzzle([[BLANK, Black(down=10), Black(down=10)], row, row])
    attempt(puzzle, engine, settings, Budget(1))
