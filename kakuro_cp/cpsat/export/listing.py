"""A model as a listing for people, run by run."""

import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator

from kakuro_cp.cpsat.export import posted
from kakuro_cp.cpsat.export.posted import Constraint
from kakuro_cp.cpsat.model import Model

_ROWS_SHOWN = 8
_WIDTH = 80


def write(model: Model) -> str:
    puzzle = model.puzzle
    variables = posted.variables(model)
    domains = {name: posted.domain_text(domain) for name, domain in variables}
    # Runs come first, and even one without a constraint shows its cells.
    cells = {run.name: [variables[index].name for index in run.indices] for run in puzzle.runs}
    groups: dict[str, list[Constraint]] = defaultdict(list, {name: [] for name in cells})
    for constraint in posted.constraints(model):
        groups[constraint.subject].append(constraint)
    headings = {
        run.name: f": {run.clue or 'no clue'} in {len(run.cells)} cell{'s' * (len(run.cells) > 1)}"
        for run in puzzle.runs
    }
    lines = [f"Kakuro {puzzle.rows}x{puzzle.cols}, {model.encoding} encoding"]
    for subject, group in groups.items():
        lines += ["", subject + headings.get(subject, "")]
        names = dict.fromkeys(cells.get(subject, []) + [t for each in group for t in each.terms])
        digits = [f"{name}\0in\0{domains[name]}" for name in names if domains[name] != "0..1"]
        lines += _wrapped("domains", ", ".join(digits))
        for constraint in group:
            lines += _describe(constraint)
    kinds = Counter(each.kind.replace("_", " ") for group in groups.values() for each in group)
    lines += ["", "Size"]
    lines += _wrapped("variables", f"{len(variables)}, of which {len(puzzle.cells)} are cells")
    by_kind = ", ".join(f"{count} {kind}" for kind, count in kinds.items())
    lines += _wrapped("constraints", f"{kinds.total()}" + (f": {by_kind}" if kinds else ""))
    lines += _wrapped("table rows", str(model.table_rows))
    return "\n".join(lines) + "\n"


def _describe(constraint: Constraint) -> Iterator[str]:
    terms = ", ".join(constraint.terms) or "nothing, which cannot be met"
    if constraint.kind == "other":
        yield from _wrapped("not shown", f"{constraint.rule}; export it as pbtxt")
    elif constraint.kind == "linear":
        is_added = constraint.subject == posted.ADDED
        yield from _wrapped("linear" if is_added else constraint.rule, constraint.equation())
    elif constraint.kind in ("table", "forbidden"):
        count = len(constraint.rows)
        size = f"{count} row{'s' * (count != 1)}"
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
