"""A model as a listing for people: a legend, each run, the redundant rules, and its size."""

import textwrap
from collections import Counter
from collections.abc import Iterator
from itertools import compress
from typing import NamedTuple

from kakuro_cp.cells import Run
from kakuro_cp.cpsat.export import legend
from kakuro_cp.cpsat.export.readback import Readback
from kakuro_cp.cpsat.export.statements import Constraint, Variable, run_heading
from kakuro_cp.cpsat.labels import Part
from kakuro_cp.cpsat.model import Model
from kakuro_cp.words import counted

_ROWS_SHOWN = 8
_WIDTH = 80


class Section(NamedTuple):
    """The lines on one run, or on something else."""

    heading: str
    lines: list[str]
    run: Run | None = None


def write(model: Model) -> str:
    blocks = ("\n".join([each.heading, *each.lines]) for each in sections(model, _ROWS_SHOWN))
    return "\n\n".join(blocks) + "\n"


def sections(model: Model, rows_shown: int) -> Iterator[Section]:
    readback, puzzle = Readback(model), model.puzzle
    constraints = list(readback.constraints())
    # Runs come first, and even one without a constraint shows its cells.
    groups: dict[str, list[Constraint]] = {run.name: [] for run in puzzle.runs}
    for constraint in constraints:
        groups.setdefault(constraint.label.subject, []).append(constraint)
    runs = {run.name: run for run in puzzle.runs}
    title = f"Kakuro {puzzle.rows}x{puzzle.cols}, {model.encoding} encoding"
    yield Section(title, legend.legend(model, constraints, _WIDTH))
    redundant = []
    for subject, group in groups.items():
        if group and isinstance(group[0].label.owner, Part):
            heading = f"Redundant rules for the {subject}"
            redundant.append(Section(heading, list(_redundant(model, group))))
        elif run := runs.get(subject):
            cells = [readback.variables[cell] for cell in run.indices]
            lines = _group_lines(cells, list(map(_without_flags, group)), rows_shown)
            yield Section(run_heading(run), lines, run)
        else:
            yield Section(subject, _group_lines([], group, rows_shown))
    yield from redundant
    yield Section("Size", _size(model, constraints))


def _group_lines(cells: list[Variable], group: list[Constraint], rows_shown: int) -> list[str]:
    variables = dict.fromkeys([*cells, *(term for each in group for term in each.terms)])
    integers = [each for each in variables if each.domain_text() != "0..1"]
    domains = ", ".join(f"{each.name}\0in\0{each.domain_text()}" for each in integers)
    lines = _wrapped("domains", domains)
    for constraint in group:
        lines += _describe(constraint, rows_shown)
    return lines


def _without_flags(constraint: Constraint) -> Constraint:
    """Those columns of a table belong to the redundant rules, and are described with them."""
    shown = [term.label.role != "run holds digit" for term in constraint.terms]
    rows = tuple(tuple(compress(row, shown)) for row in constraint.rows)
    return constraint._replace(terms=tuple(compress(constraint.terms, shown)), rows=rows)


def _redundant(model: Model, group: list[Constraint]) -> Iterator[str]:
    totals = [each for each in group if each.label.role != "balance"]
    balances = [each for each in group if each.label.role == "balance"]
    if totals:
        yield from _paragraph(legend.TOTALS)
        for each in totals:
            yield from _wrapped(each.rule, each.equation())
    if balances:
        flags = [legend.FLAGS] if model.encoding == "tables" else []
        yield from _paragraph(" ".join([legend.BALANCE, *flags]))
        first, *others = balances
        yield from _wrapped(first.rule, first.equation())
        if others:
            digits = ", ".join(str(each.label.detail) for each in others)
            yield from _wrapped("", f"and the same for {digits}")


def _size(model: Model, constraints: list[Constraint]) -> list[str]:
    kinds = Counter(each.kind.replace("_", " ") for each in constraints)
    by_kind = ", ".join(f"{count} {kind}" for kind, count in kinds.items())
    variables, cells = len(model.proto.variables), len(model.puzzle.cells)
    return [
        *_wrapped("variables", f"{variables}, of which {cells} are cells"),
        *_wrapped("constraints", f"{kinds.total()}: {by_kind}" if kinds else "0"),
        *_wrapped("table rows", str(model.table_rows)),
    ]


def _describe(constraint: Constraint, rows_shown: int) -> Iterator[str]:
    terms = ", ".join(constraint.names)
    if constraint.kind == "other":
        yield from _wrapped("not shown", f"{constraint.rule}; export it as pbtxt")
    elif constraint.kind == "linear":
        label = "linear" if constraint.is_added else constraint.rule
        yield from _wrapped(label, constraint.equation())
    elif constraint.kind not in ("table", "forbidden"):
        kind = constraint.kind.replace("_", " ")
        yield from _wrapped(kind, terms or "nothing, which cannot be met")
    elif terms:
        count = len(constraint.rows)
        size = counted(count, "row")
        if not count and constraint.kind == "table":
            size = "no rows, so it cannot be met"
        yield from _wrapped(constraint.kind, f"{constraint.rule} ({terms}): {size}")
        rows = [f"({','.join(map(str, row))})" for row in constraint.rows[:rows_shown]]
        if count > rows_shown:
            rows.append(f"...\0and\0{count - rows_shown}\0more")
        yield from _wrapped("", " ".join(rows))


def _paragraph(text: str) -> list[str]:
    return textwrap.wrap(text, _WIDTH, initial_indent="  ", subsequent_indent="  ")


def _wrapped(label: str, text: str) -> list[str]:
    """A NUL in the text is a space at which no line may break."""
    lines = textwrap.wrap(text, _WIDTH, initial_indent=f"  {label:<15}", subsequent_indent=" " * 17)
    return [line.replace("\0", " ") for line in lines]
