"""Checks hints as their reader would, with no code of the logic solver's.

Each line must follow from the digits on the grid, the lines before it in the same hint, and the
runs that it names. Its words must say what its data says.
"""

import re
from functools import lru_cache
from itertools import product

DIGITS = frozenset(range(1, 10))
_LIST = r"\d(?:(?:, | or | to )\d\b)*"
_CELLS = r"r\d+c\d+(?:(?:, | and )r\d+c\d+)*"
_OUTCOME = re.compile(rf"({_CELLS}) (?:is|are) (not |at most |at least )?({_LIST})")


def confirm(puzzle, steps):
    placed = {cell: digit for cell, digit in zip(puzzle.cells, puzzle.givens, strict=True) if digit}
    through = {cell: [] for cell in puzzle.cells}
    for run in puzzle.runs:
        for cell in run.cells:
            through[cell].append(run)
    for step in steps:
        marks, from_nine = _Marks(placed, through), {}
        assert "[" not in step.text
        assert "earlier" not in step.text
        for line in step.eliminations:
            before = {cell: marks[cell] for cell, _ in line.removed}
            for cell, digits in line.removed:
                assert marks[cell] & set(digits) or step.technique == "naked-single"
                for digit in marks[cell] & set(digits):
                    assert _is_ruled_out(line, marks, cell, digit), (step.text, line.text)
            for cell, digits in line.removed:
                marks[cell] -= set(digits)
                from_nine[cell] = from_nine.get(cell, DIGITS) - set(digits)
            _compare_words(line.text, before, marks)
        assert marks[step.row, step.col] == from_nine[step.row, step.col] == {step.digit}
        placed[step.row, step.col] = step.digit


class _Marks(dict):
    def __init__(self, placed, through):
        self.placed, self.through = placed, through

    def __missing__(self, cell):
        if cell in self.placed:
            return {self.placed[cell]}
        return DIGITS - {
            self.placed.get(other) for run in self.through[cell] for other in run.cells
        }


def _compare_words(text, before, marks):
    conclusion = re.split(r", so |\. So ", text)[-1]
    for cells, kind, listed in _OUTCOME.findall(conclusion) if "can take it" not in text else ():
        digits = set(map(int, re.findall(r"\d", listed)))
        for low, high in re.findall(r"(\d) to (\d)", listed):
            digits.update(range(int(low), int(high)))
        for row, col in re.findall(r"r(\d+)c(\d+)", cells):
            old, new = before[int(row), int(col)], marks[int(row), int(col)]
            said = {
                "": digits,
                "not ": old - digits,
                "at most ": {digit for digit in old if digit <= max(digits)},
                "at least ": {digit for digit in old if digit >= min(digits)},
            }
            assert said[kind] == new, text


def _is_ruled_out(line, marks, cell, digit):
    if line.technique == "region-sum":
        return not _balances(line.runs, marks, cell, digit)
    # Digit sets see placed digits alone. The other techniques see the cells that they read.
    options = {
        other: marks[other] if other in line.reads or other in marks.placed else DIGITS
        for run in line.runs
        for other in run.cells
    }
    options[cell] = {digit}
    if line.technique != "what-if":
        return not all(can_fill(run, options) for run in line.runs)
    while all(can_fill(run, options) for run in line.runs):
        narrowed = dict(options)
        for run in line.runs:
            for other in run.cells:
                fitting = {d for d in narrowed[other] if can_fill(run, narrowed | {other: {d}})}
                narrowed[other] = fitting
        if narrowed == options:
            return False
        options = narrowed
    return True


def can_fill(run, options):
    return _can_fill(run.clue, tuple(sorted(tuple(sorted(options[cell])) for cell in run.cells)))


@lru_cache(maxsize=1 << 18)
def _can_fill(clue, choices):
    ways = {frozenset()}
    for digits in choices:
        ways = {way | {digit} for way in ways for digit in digits if digit not in way}
    return any(clue in (None, sum(way)) for way in ways)


def _balances(runs, marks, cell, digit):
    weights, difference = {}, 0
    for run in runs:
        sign = 1 if run.direction == "across" else -1
        difference += sign * run.clue
        for other in run.cells:
            weights[other] = weights.get(other, 0) + sign
    border = [other for other, weight in weights.items() if weight]
    for digits in product(*({digit} if other == cell else marks[other] for other in border)):
        held = dict(zip(border, digits, strict=True))
        rivals = (other for run in marks.through[cell] for other in run.cells if other != cell)
        is_repeated = any(held.get(other) == digit for other in rivals)
        if not is_repeated and sum(weights[other] * held[other] for other in border) == difference:
            return True
    return False
