"""What-if chains: suppose a digit, follow it from run to run, and meet a contradiction."""

from collections.abc import Container, Iterator

from kakuro_cp.arrangements import supported
from kakuro_cp.budget import Budget
from kakuro_cp.cells import DIGITS, bit
from kakuro_cp.logic import phrases
from kakuro_cp.logic.state import Deduction, Marks
from kakuro_cp.run_queue import RunQueue
from kakuro_cp.words import listing

# How many runs a supposition may narrow before it is given up. The shortest are tried first.
REACHES = (4, 12, 40)

# A run, and the candidates that it left in the cells that it narrowed.
_Link = tuple[int, dict[int, int]]


def what_if(marks: Marks, budget: Budget) -> Iterator[Deduction]:
    empty = [cell for cell, digit in enumerate(marks.placed) if not digit]
    empty.sort(key=lambda cell: marks.candidates[cell].bit_count())
    for reach in REACHES:
        for cell in empty:
            budget.check()
            for digit in DIGITS[marks.candidates[cell]]:
                yield from _suppose(marks, cell, digit, reach, range(len(marks.runs)))


def _suppose(
    marks: Marks, cell: int, digit: int, reach: int, within: Container[int]
) -> Iterator[Deduction]:
    chain = _follow(marks, cell, digit, reach, within)
    if chain is None or not marks.candidates[cell] & bit(digit):
        return
    # The first contradiction comes with detours: drop each run that it can do without.
    for run in [run for run, _ in reversed(chain)]:
        fewer = {other for other, _ in chain if other != run}
        chain = _follow(marks, cell, digit, reach, fewer) or chain
    links = chain
    runs = list(dict.fromkeys(run for run, _ in links))

    def reason() -> str:
        steps = []
        for position, (run, narrowed) in enumerate(links[:-1]):
            later = {c for r, _ in links[position + 1 :] if r != run for c in marks.runs[r].indices}
            told = [
                f"{marks.name(other)} {phrases.digits(mask)}"
                for other, mask in narrowed.items()
                if other in later
            ]
            if told:
                steps.append(f"{phrases.run_name(marks.runs[run])} makes {listing(told)}")
        steps.append(f"{phrases.run_name(marks.runs[links[-1][0]])} cannot be filled")
        return f"what if {marks.name(cell)} were {digit}? Then {'; then '.join(steps)}"

    yield Deduction(
        "what-if",
        runs,
        [other for run in runs for other in marks.runs[run].indices],
        {cell: bit(digit)},
        reason,
        lambda others: _suppose(others, cell, digit, 2 * reach, runs),
    )


def _follow(
    marks: Marks, cell: int, digit: int, reach: int, within: Container[int]
) -> list[_Link] | None:
    """The links up to a run that cannot be filled, if one comes within reach."""
    supposed = {cell: bit(digit)}
    waiting = RunQueue(run for run in marks.crossing[cell] if run in within)
    chain: list[_Link] = []
    while waiting and len(chain) < reach:
        run = waiting.pop_oldest()
        cells = marks.runs[run].indices
        masks = tuple([supposed.get(other) or marks.candidates[other] for other in cells])
        kept = supported(marks.runs[run].clue, masks)
        if kept == masks:
            continue
        if not kept[0]:
            return [*chain, (run, {})]
        narrowed = {
            c: left for c, mask, left in zip(cells, masks, kept, strict=True) if mask != left
        }
        chain.append((run, narrowed))
        supposed |= narrowed
        for other in narrowed:
            waiting.add([each for each in marks.crossing[other] if each != run and each in within])
    return None
