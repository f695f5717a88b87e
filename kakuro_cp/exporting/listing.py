"""A model as a listing for people: a legend, the rules of each run, any others, and its size."""

import textwrap
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from kakuro_cp.cpsat.model import Model
from kakuro_cp.exporting import legend
from kakuro_cp.exporting.readback import Readback
from kakuro_cp.exporting.statements import Call, Constraint, Variable, run_heading
from kakuro_cp.wording.words import counted

_ROWS_SHOWN = 8
_WIDTH = 80


class Line(NamedTuple):
    """A line of any length. When it is wrapped, the rest of its `text` hangs beside the `label`.

    A NUL in the text is a space at which the line may not break.
    """

    label: str
    text: str

    def wrapped(self, width: int) -> list[str]:
        hanging = " " * len(self.label)
        lines = textwrap.wrap(
            self.text, width, initial_indent=self.label, subsequent_indent=hanging
        )
        return [line.replace("\0", " ") for line in lines]

    def whole(self) -> str:
        return self.label + self.text.replace("\0", " ")


class Section(NamedTuple):
    """The lines on one `subject`: a run, a cell, a part, or something else."""

    heading: str
    lines: list[Line]
    subject: str = ""


def write(readback: Readback) -> str:
    blocks = []
    for heading, lines, _ in sections(readback, _ROWS_SHOWN):
        wrapped = (piece for line in lines for piece in line.wrapped(_WIDTH))
        blocks.append("\n".join([heading, *wrapped]))
    return "\n\n".join(blocks) + "\n"


def sections(readback: Readback, rows_shown: int) -> Iterator[Section]:
    model = readback.model
    constraints = list(readback.constraints())
    runs = {run.name: run for run in model.puzzle.runs}
    # Runs come first, and even one without a constraint shows its cells.
    groups: dict[str, list[Constraint]] = {name: [] for name in runs}
    for constraint in constraints:
        groups.setdefault(constraint.subject, []).append(constraint)
    yield Section(
        legend.title(model), [Line("- ", each) for each in legend.legend(model, constraints)]
    )
    for subject, group in groups.items():
        run = runs.get(subject)
        cells = [readback.cells[cell] for cell in run.indices] if run else []
        heading, lines = run_heading(run) if run else subject, _lines(cells, group, rows_shown)
        if why := legend.about_a_part(model, group):
            heading = f"Redundant rules for the {subject}"
            lines = [Line("  ", why), *lines]
        yield Section(heading, lines, subject)
    used = {variable for each in constraints for variable in each.variables}
    if unused := [each for each in readback.variables if each not in used and not each.cell]:
        yield Section("Variables that no constraint uses", _domains(unused))
    yield Section("Size", _size(model, constraints[: len(model.proto.constraints)]))


def _lines(cells: list[Variable], group: list[Constraint], rows_shown: int) -> list[Line]:
    variables = dict.fromkeys([*cells, *(term for each in group for term in each.terms)])
    lines = _domains([each for each in variables if each.domain_text() != "0..1"])
    for constraint in group:
        lines += _describe(constraint, rows_shown)
    return lines


def _domains(variables: list[Variable]) -> list[Line]:
    texts = (f"{each.name}\0in\0{each.domain_text()}" for each in variables)
    return [_labelled("domains", ", ".join(texts))] if variables else []


def _size(model: Model, constraints: list[Constraint]) -> list[Line]:
    kinds = Counter(each.kind_in_words for each in constraints)
    by_kind = ", ".join(f"{count} {kind}" for kind, count in kinds.items())
    variables, cells = len(model.proto.variables), len(model.puzzle.cells)
    return [
        _labelled("variables", f"{variables}, of which {cells} are cells"),
        _labelled("constraints", f"{kinds.total()}: {by_kind}" if kinds else "0"),
        _labelled(
            "table rows", str(sum(len(each.rows) for each in constraints if each.kind == "table"))
        ),
    ]


def _describe(constraint: Constraint, rows_shown: int) -> Iterator[Line]:
    terms = ", ".join(constraint.names)
    if constraint.kind == "other":
        over = f" over {terms}" if terms else ""
        yield _labelled("other", f"{constraint.description}{over}; pbtxt has it in full")
    elif constraint.call:
        arguments = _arguments(constraint.call, rows_shown)
        condition = f" if {constraint.condition()}" if constraint.when else ""
        yield _labelled(constraint.kind_in_words, arguments + condition)
    elif constraint.kind == "linear":
        yield _labelled(constraint.rule, constraint.equation())
    elif constraint.kind not in ("table", "forbidden"):
        yield _labelled(constraint.kind_in_words, terms)
    else:
        count = len(constraint.rows)
        size = counted(count, "row")
        if not count and constraint.kind == "table":
            size = "no rows, so it cannot be met"
        yield _labelled(constraint.kind, f"{constraint.rule} ({terms}): {size}")
        rows = [f"({','.join(map(str, row))})" for row in constraint.rows[:rows_shown]]
        if count > rows_shown:
            rows.append(f"...\0and\0{count - rows_shown}\0more")
        yield _labelled("", " ".join(rows))


def _arguments(call: Call, rows_shown: int) -> str:
    """A call's arguments as text. Only a list of tuples is cut short, after `rows_shown`."""
    texts = []
    for argument in call.arguments:
        if isinstance(argument, str):
            texts.append(argument.removeprefix("cp_model."))
            continue
        items = [item.replace(", ", ",") for item in argument]
        if len(items) > rows_shown and items[0].startswith("("):
            items[rows_shown:] = [f"...\0and\0{len(items) - rows_shown}\0more"]
        texts.append(f"[{', '.join(items)}]")
    return ", ".join(texts)


def _labelled(label: str, text: str) -> Line:
    return Line(f"  {label:<14} ", text)
