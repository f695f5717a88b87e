"""A model as a listing for people, run by run."""

import textwrap
from collections import Counter
from collections.abc import Iterator

from kakuro_cp.cpsat.export.readback import Readback
from kakuro_cp.cpsat.export.statements import Constraint, Variable
from kakuro_cp.cpsat.model import Model
from kakuro_cp.words import counted

_ROWS_SHOWN = 8
_WIDTH = 80


def write(model: Model) -> str:
    readback, puzzle = Readback(model), model.puzzle
    # Runs come first, and even one without a constraint shows its cells.
    groups: dict[str, list[Constraint]] = {run.name: [] for run in puzzle.runs}
    for constraint in readback.constraints():
        groups.setdefault(constraint.label.subject, []).append(constraint)
    runs = {run.name: run for run in puzzle.runs}
    lines = [f"Kakuro {puzzle.rows}x{puzzle.cols}, {model.encoding} encoding"]
    for subject, group in groups.items():
        heading, shown = subject, []
        if run := runs.get(subject):
            heading = f"{subject}: {run.clue or 'no clue'} in {counted(len(run.cells), 'cell')}"
            shown = [readback.variables[cell] for cell in run.indices]
        shown += [term for constraint in group for term in constraint.terms]
        lines += ["", heading, *_domains(shown)]
        for constraint in group:
            lines += _describe(constraint)
    kinds = Counter(each.kind.replace("_", " ") for group in groups.values() for each in group)
    by_kind = ", ".join(f"{count} {kind}" for kind, count in kinds.items())
    lines += ["", "Size"]
    lines += _wrapped(
        "variables", f"{len(readback.variables)}, of which {len(puzzle.cells)} are cells"
    )
    lines += _wrapped("constraints", f"{kinds.total()}: {by_kind}" if kinds else "0")
    lines += _wrapped("table rows", str(model.table_rows))
    return "\n".join(lines) + "\n"


def _domains(variables: list[Variable]) -> list[str]:
    integers = [each for each in dict.fromkeys(variables) if each.domain_text() != "0..1"]
    phrases = (f"{each.name}\0in\0{each.domain_text()}" for each in integers)
    return _wrapped("domains", ", ".join(phrases))


def _describe(constraint: Constraint) -> Iterator[str]:
    terms = ", ".join(constraint.names) or "nothing, which cannot be met"
    if constraint.kind == "other":
        yield from _wrapped("not shown", f"{constraint.rule}; export it as pbtxt")
    elif constraint.kind == "linear":
        yield from _wrapped(
            "linear" if constraint.is_added else constraint.rule, constraint.equation()
        )
    elif constraint.kind in ("table", "forbidden"):
        count = len(constraint.rows)
        size = counted(count, "row")
        if not count and constraint.kind == "table":
            size = "no rows, so it cannot be met"
        yield from _wrapped(constraint.kind, f"{constraint.rule} ({terms}): {size}")
        rows = [f"({','.join(map(str, row))})" for row in constraint.rows[:_ROWS_SHOWN]]
        if count > _ROWS_SHOWN:
            rows.append(f"...\0and\0{count - _ROWS_SHOWN}\0more")
        yield from _wrapped("", " ".join(rows))
    elif constraint.kind == "all_different":
        yield from _wrapped("all different", terms)
    else:
        yield from _wrapped(constraint.kind.replace("_", " "), terms)


def _wrapped(label: str, text: str) -> list[str]:
    """A NUL in the text is a space at which no line may break."""
    lines = textwrap.wrap(text, _WIDTH, initial_indent=f"  {label:<15}", subsequent_indent=" " * 17)
    return [line.replace("\0", " ") for line in lines]
