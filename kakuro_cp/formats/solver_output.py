"""What outside solvers print for our exported models.

Each reader returns the values of each solution, by variable. An empty list is the solver's claim
that there is none.
"""

import re
from collections.abc import Callable, Iterable

from kakuro_cp.cells import DIGITS, Cell, Grid, cell_name
from kakuro_cp.combinations import digit_sets
from kakuro_cp.domains import narrowed_domains
from kakuro_cp.errors import InputError
from kakuro_cp.formats.text import quoted
from kakuro_cp.puzzle import Puzzle, grid_of

Values = dict[str, int]

_COLOUR = re.compile(r"\x1b\[[0-9;]*+m")
_NAME = r"r[0-9]++c[0-9]++\w*+"
_TOLERANCE = 1e-4
_UNSATISFIABLE = re.compile(
    r"^(?:s UNSATISFIABLE|UNSAT(?:ISFIABLE)?|=====UNSATISFIABLE=====|no solution"
    r"|Model status:?\s++(?:: )?Infeasible|(?:Integer i|I)nfeasible - objective value.*+"
    r"|(?:c )?Status: ++INTEGER EMPTY) *+$",
    re.MULTILINE,
)
_UNDECIDED = re.compile(
    r"^(?:s UNKNOWN|INDET|=====UNKNOWN=====|(?:c )?Status: ++(?:INTEGER )?UNDEFINED"
    r"|Stopped on .*no integer solution.*+|# Primal solution values\nNone) *+$",
    re.MULTILINE,
)


def read_solver_output(text: str, puzzle: Puzzle) -> list[Grid] | None:
    """None if no solver printed this."""
    text = _COLOUR.sub("", text)
    if _UNSATISFIABLE.search(text):
        return []
    if _UNDECIDED.search(text):
        raise InputError("the solver stopped without a verdict, so this holds no answer")
    for sign, reader in _READERS:
        if re.search(sign, text, re.MULTILINE):
            # Some solvers print their last solution twice.
            return list(dict.fromkeys(_grid(values, puzzle) for values in reader(text, puzzle)))
    return None


def _dimacs(text: str, puzzle: Puzzle) -> list[Values]:
    """`cnf` numbers the literals of each cell in turn, and then those of each run's digit sets."""
    lines = re.findall(r"^v\s(.*+)", text, re.MULTILINE) or text.split("SAT", 1)[1:]
    *literals, last = [_whole(token) for line in lines for token in line.split()] or [1]
    if last != 0 or 0 in literals:
        raise InputError("expected one list of literals that ends in 0; is the output complete?")
    truth = {abs(literal): int(literal > 0) for literal in literals}
    names = [name for _, of_cell in _cell_literals(puzzle) for name in of_cell]
    clued = [run for run in puzzle.runs if run.clue is not None]
    sets = [(run, held) for run in clued for held in digit_sets(len(run.cells), run.clue)]
    count = len(names) + len(sets)
    if len(truth) < len(literals) or not truth.keys() >= set(range(1, count + 1)):
        cause = f"expected one value for each of the {count} variables of this puzzle's cnf"
        raise InputError(f"{cause}, but there are {len(literals)} literals")
    values = {name: truth[number] for number, name in enumerate(names, 1)}
    grid = _grid(values, puzzle)
    for number, (run, held) in enumerate(sets, len(names) + 1):
        digits = {grid[row - 1][col - 1] for row, col in run.cells}
        if truth[number] and digits != set(DIGITS[held]):
            raise InputError(f"variable {number} gives {run.name} other digits than its cells have")
    return [values]


def _xcsp3(text: str, puzzle: Puzzle) -> list[Values]:
    text = re.sub(r"(?m)^v\s", "", text)
    found = re.findall(r"<list>([^<]*+)</list>\s*+<values>([^<]*+)</values>", text)
    if len(found) < text.count("<instantiation"):
        raise InputError("an instantiation lacks its list or its values; is the output complete?")
    domains = dict(zip(map(cell_name, puzzle.cells), narrowed_domains(puzzle), strict=True))
    solutions = []
    for listed, written in found:
        names = listed.split()
        tokens: list[str] = []
        for token in written.split():
            # 7x3 is three sevens.
            value, _, times = token.partition("x")
            tokens += [value] * min(_whole(times or "1"), len(names) + 1 - len(tokens))
        if len(tokens) != len(names):
            raise InputError(f"an instantiation has {len(names)} variables, but not as many values")
        # A star is any value, for a variable that is in no constraint.
        solutions.append(
            {
                name: min(DIGITS[domains[name]]) if token == "*" else _whole(token)
                for name, token in zip(names, tokens, strict=True)
                if token != "*" or name in domains
            }
        )
    return solutions


def _highs(text: str, _: Puzzle) -> list[Values]:
    primal = text.partition("# Rows")[0]
    return [_values(re.findall(rf"^({_NAME}) ++(\S++)", primal, re.MULTILINE))]


def _highs_table(text: str, _: Puzzle) -> list[Values]:
    columns = text.partition("\nRows")[0]
    rows = re.findall(rf"(\S++) ++Integer ++({_NAME})$", columns, re.MULTILINE)
    return [_values((name, value) for value, name in rows)]


def _cbc(text: str, _: Puzzle) -> list[Values]:
    return [_values(re.findall(rf"^[* ]*+\d++ ({_NAME}) ++(\S++)", text, re.MULTILINE))]


def _glpk_report(text: str, _: Puzzle) -> list[Values]:
    columns = text.partition("Column name")[2]
    return [_values(re.findall(rf"\d ({_NAME})\s++\* ++(\S++)", columns))]


def _glpk_numbers(text: str, puzzle: Puzzle) -> list[Values]:
    """Columns are numbered as `lp` first names them: the first cell, and literals before cells."""
    names: list[str] = []
    for cell, literals in _cell_literals(puzzle):
        names += [*literals, cell_name(cell)] if names else [cell_name(cell), *literals]
    values = re.findall(r"^j \d++ (\S++)", text, re.MULTILINE)
    return [_values(zip(names, values, strict=False))]


_READERS: list[tuple[str, Callable[[str, Puzzle], list[Values]]]] = [
    (r"<instantiation", _xcsp3),
    (r"^v\s++-?\d|^s SATISFIABLE|\ASAT$", _dimacs),
    (r"^# Primal solution values", _highs),
    (r"^ *+Index Status ++Lower", _highs_table),
    (r"\A[\w ]++- objective value", _cbc),
    (r"^ *+No\. Column name", _glpk_report),
    (r"^s mip \d", _glpk_numbers),
]


def _cell_literals(puzzle: Puzzle) -> list[tuple[Cell, list[str]]]:
    return [
        (cell, [f"{cell_name(cell)}_is{digit}" for digit in DIGITS[domain]])
        for cell, domain in zip(puzzle.cells, narrowed_domains(puzzle), strict=True)
    ]


def _values(pairs: Iterable[tuple[str, str]]) -> Values:
    return {name: _whole(value) for name, value in pairs}


def _whole(token: str) -> int:
    """Solvers of integer programs print such values as 0.9999999 and -0."""
    try:
        whole = round(number := float(token))
    except (ValueError, OverflowError):
        raise InputError(f"expected a number in the solver's output, not {quoted(token)}") from None
    if abs(number - whole) > _TOLERANCE:
        raise InputError(f"{token} is no whole number; did the solver stop at the relaxation?")
    return whole


def _grid(values: Values, puzzle: Puzzle) -> Grid:
    """A cell has its own variable, or literals, or both, which must then say the same."""
    known = set(map(cell_name, puzzle.cells))
    for name in values:
        if re.fullmatch(r"r\d+c\d+", name) and name not in known:
            raise InputError(f"{name} is no white cell, so this answers another puzzle")
    has_literals = any("_is" in name for name in values if re.match(_NAME, name))
    digits = []
    for cell in puzzle.cells:
        name = cell_name(cell)
        said = [digit for digit in range(1, 10) if values.get(f"{name}_is{digit}")]
        if has_literals and len(said) != 1:
            raise InputError(f"expected one true literal, but there are {len(said)}", cell=cell)
        if name not in values and not said:
            raise InputError("the solver's output has no value for this cell", cell=cell)
        digit = values[name] if name in values else said[0]
        if not 1 <= digit <= 9 or (said and said != [digit]):
            expected = f"{said[0]}, as its literals say" if said else "a digit from 1 to 9"
            raise InputError(f"expected {expected}, not {digit}", cell=cell)
        digits.append(digit)
    return grid_of(puzzle, digits)
