"""What-if chains: suppose a digit, follow it from run to run, and meet a contradiction."""

from collections import Counter
from collections.abc import Container, Iterator
from itertools import groupby
from operator import itemgetter

from kakuro_cp.cells import DIGITS, bit
from kakuro_cp.limits.budget import Budget
from kakuro_cp.logic import phrases
from kakuro_cp.logic.state import Deduction, Marks
from kakuro_cp.propagation.arrangements import supported
from kakuro_cp.propagation.fixpoint import Propagator
from kakuro_cp.wording.words import listing

# A supposition is given up once it has narrowed this many runs. The limits are tried in turn, so
# that short chains are found first.
REACHES = (4, 12, 40)

# One link of a chain: a run, and the new mask of each cell that it narrowed.
_Link = tuple[int, dict[int, int]]


def what_if(marks: Marks, budget: Budget) -> Iterator[Deduction]:
    empty = marks.empty_cells(range(len(marks.runs)))
    for reach in REACHES:
        yield from suppositions(marks, empty, reach, budget)


def suppositions(marks: Marks, cells: list[int], reach: int, budget: Budget) -> Iterator[Deduction]:
    """Yield a deduction for each candidate of these cells that fails within `reach` runs.

    Cells with fewer candidates are tried first.
    """
    for cell in sorted(cells, key=lambda cell: marks.candidates[cell].bit_count()):
        budget.check()
        for digit in DIGITS[marks.candidates[cell]]:
            if chain := _follow(marks, cell, digit, reach, range(len(marks.runs))):
                # The chain that is found first has detours, so drop each run that it can do
                # without.
                for run in [run for run, _ in reversed(chain)]:
                    fewer = {other for other, _ in chain if other != run}
                    chain = _follow(marks, cell, digit, reach, fewer) or chain
                yield _deduction(marks, cell, digit, chain)


def _deduction(marks: Marks, cell: int, digit: int, chain: list[_Link]) -> Deduction:
    runs = list(dict.fromkeys(run for run, _ in chain))
    start = {other: marks.candidates[other] for run in runs for other in marks.runs[run].indices}
    reads = [other for other in start if not marks.placed[other]]
    start[cell] = bit(digit)

    def reason(cell: int, lost: int) -> str:
        return f"what if {marks.name(cell)} were {digit}? Then {_told(marks, start, chain)}"

    def again(others: Marks) -> Iterator[Deduction]:
        if others.candidates[cell] & bit(digit) and (
            links := _follow(others, cell, digit, 2 * len(chain), runs)
        ):
            yield _deduction(others, cell, digit, links)

    return Deduction("what-if", runs, reads, {cell: bit(digit)}, reason, again)


def _told(marks: Marks, start: dict[int, int], chain: list[_Link]) -> str:
    """The chain in words, leaving out each narrowing that the contradiction does not need."""
    *links, (failing, _) = chain
    needed = [(run, cell) for run, narrowed in links for cell in narrowed]
    for index in reversed(range(len(needed))):
        fewer = needed[:index] + needed[index + 1 :]
        if not _narrow(marks, dict(start), fewer, failing):
            needed = fewer
    clues = Counter(phrases.clue_name(marks.runs[run]) for run in {run for run, _ in chain})

    def name(index: int) -> str:
        short = phrases.clue_name(marks.runs[index])
        return short if clues[short] == 1 else phrases.run_name(marks.runs[index])

    masks, steps = dict(start), []
    for run, narrowings in groupby(needed, itemgetter(0)):
        before = dict(masks)
        cells = [cell for _, cell in narrowings]
        _narrow(marks, masks, [(run, cell) for cell in cells], failing)
        outcomes = [
            f"{marks.name(cell)} is {phrases.outcome(before[cell], before[cell] & ~masks[cell])}"
            for cell in cells
        ]
        steps.append(f"{listing(outcomes)} ({name(run)})")
    rest = marks.rest(failing)
    why = phrases.why_not_filled(rest, tuple(masks[cell] for cell in rest.cells))
    steps.append(f"{phrases.run_name(marks.runs[failing])} cannot be filled ({why})")
    return "; then ".join(steps)


def _narrow(
    marks: Marks, masks: dict[int, int], narrowings: list[tuple[int, int]], last: int
) -> bool:
    """Apply the narrowings, each a run and a cell, to `masks`.

    Returns whether the run `last` can still be filled.
    """

    def kept(run: int) -> tuple[int, ...]:
        return supported(marks.runs[run].clue, tuple([masks[c] for c in marks.runs[run].indices]))

    for run, cell in narrowings:
        masks[cell] = kept(run)[marks.runs[run].indices.index(cell)]
    return any(kept(last))


def _follow(
    marks: Marks, cell: int, digit: int, reach: int, within: Container[int]
) -> list[_Link] | None:
    """Suppose the digit and propagate it through the runs `within`.

    Returns the links up to a run that cannot be filled, or None if none comes within `reach` links.
    """
    propagator = Propagator(marks.runs, marks.crossing, supported)
    revisions = propagator.revisions(
        marks.candidates, marks.crossing[cell], {cell: bit(digit)}, within
    )
    chain: list[_Link] = []
    for run, narrowed in revisions:
        if narrowed is None:
            return [*chain, (run, {})]
        if narrowed:
            chain.append((run, narrowed))
        if len(chain) == reach:
            break
    return None
