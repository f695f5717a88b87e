"""The one table of export targets."""

from collections.abc import Callable, Sequence, Sized
from typing import Any, Literal, NamedTuple, overload

from kakuro_cp.cpsat.build import named_model, require_same_encoding
from kakuro_cp.cpsat.encoding import TABLES, Encoding, EncodingChoice, EncodingName, encoding_of
from kakuro_cp.cpsat.model import Model
from kakuro_cp.errors import InputError, OptionError, require_choice, require_rows
from kakuro_cp.exporting import cnf, listing, lp, minizinc, model_page, proto, script, xcsp3
from kakuro_cp.exporting.readback import Readback
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import Answer, Puzzle
from kakuro_cp.puzzle.rules import solution_digits
from kakuro_cp.solving.engines import puzzle_of
from kakuro_cp.viewer.page import require_viewable


class Target(NamedTuple):
    """A format to which a model can be exported.

    `encoding` is set if the format can express only that one.
    """

    write: Callable[[Readback], str | bytes]
    suffixes: tuple[str, ...] = ()
    encoding: EncodingName | None = None


TARGETS = {
    "text": Target(listing.write),
    "html": Target(model_page.write, (".html", ".htm")),
    "pbtxt": Target(proto.write_text, (".pb.txt", ".pbtxt", ".textproto", ".txtpb")),
    "pb": Target(proto.write_binary, (".pb",)),
    "python": Target(script.write, (".py",)),
    "mzn": Target(minizinc.write, (".mzn",)),
    "xcsp3": Target(xcsp3.write, (".xml", ".xcsp3", ".xcsp")),
    "cnf": Target(cnf.write, (".cnf", ".dimacs"), "boolean"),
    "lp": Target(lp.write, (".lp",), "boolean"),
}

# Model formats that are not written, each with the nearest way to get it.
DETOURS = {
    "fzn": "export mzn, and run `minizinc --compile model.mzn`",
    "mps": "export lp, and run `highs model.lp --write_model_file model.mps`",
    "opb": "export cnf or lp, which pseudo-Boolean solvers also read",
    "wcnf": "export cnf, which has the same clauses without weights",
    "smt2": "export cnf, which `z3 -dimacs` reads",
    "dzn": "use `kakuro-cp convert --to dzn` for the data, or export mzn for a model",
}

Text = Literal["text", "html", "pbtxt", "python", "mzn", "xcsp3", "cnf", "lp"]
Subject = Puzzle | Model
Excluded = Answer | Sequence[Answer] | None


@overload
def export(
    puzzle: Subject,
    to: Literal["pb"],
    *,
    encoding: EncodingChoice = ...,
    exclude: Excluded = ...,
    title: str = ...,
) -> bytes: ...
@overload
def export(
    puzzle: Subject,
    to: Text = ...,
    *,
    encoding: EncodingChoice = ...,
    exclude: Excluded = ...,
    title: str = ...,
) -> str: ...
@overload
def export(
    puzzle: Subject,
    to: str,
    *,
    encoding: EncodingChoice = ...,
    exclude: Excluded = ...,
    title: str = ...,
) -> str | bytes: ...
def export(
    puzzle: Subject,
    to: str = "text",
    *,
    encoding: EncodingChoice = "tables",
    exclude: Excluded = None,
    title: str = "",
) -> str | bytes:
    """The model as a listing (`text`), a page (`html`), a script (`python`), or for another solver.

    `pbtxt` and `pb` are its `CpModelProto`, `mzn` and `xcsp3` take any encoding, and `cnf` and `lp`
    have the `boolean` one. `exclude` is a solution to forbid, or several. If the model is then
    unsatisfiable, the puzzle has no other solution. A page is headed by its `title`.
    """
    target = require_target(to)
    grid = puzzle_of(puzzle)
    if to == "html":
        require_viewable(grid)
    chosen = encoding_of(encoding)
    if isinstance(puzzle, Model):
        require_same_encoding(puzzle, chosen)
        model = puzzle.copy()
    else:
        if target.encoding and chosen == TABLES:
            chosen = Encoding(target.encoding)
        model = named_model(grid, chosen, Budget())
    if fault := model.model.validate():
        raise OptionError(f"CP-SAT refuses this model: {fault}")
    if not model.encoding.is_own and target.encoding not in (None, model.encoding.name):
        raise OptionError(f"{to} needs the {target.encoding} encoding, not {model.encoding.name}")
    for digits in excluded_solutions(grid, exclude):
        model.forbid(digits)
    return target.write(Readback(model, str(title)))


def require_target(to: str) -> Target:
    if isinstance(to, str) and to in DETOURS:
        raise OptionError(f"{to} is not written: {DETOURS[to]}")
    require_choice("export format", to, TARGETS)
    return TARGETS[to]


def excluded_solutions(puzzle: Puzzle, exclude: Any) -> list[list[int]]:
    """The digits of each grid in `exclude`. That may be one grid, or several.

    Each must be a solution. Forbidding a mistyped grid would leave the real solution, and it would
    pass for a second one.
    """
    if exclude is None:
        return []
    require_rows("exclude", exclude)
    is_several = all(isinstance(part, Sized) for each in exclude for part in each)
    grids = list(exclude) if is_several else [exclude]
    solutions = [solution_digits(puzzle, each, "the answer to exclude") for each in grids]
    if not all(solutions):
        raise InputError("the puzzle has no white cell, so there is nothing to exclude")
    return solutions
