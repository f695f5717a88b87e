"""Counts solutions by dynamic programming over a frontier: the transfer-matrix method.

The *sweep* fills the cells one by one in a fixed order. Its *frontier* is the runs that are partly
filled. Fillings that leave those runs in the same states have the same completions, so only their
number is kept. Those states are packed side by side into one integer, called a *key*.
"""

import heapq
import math
import random
from collections.abc import Generator, Sequence
from itertools import islice
from typing import NamedTuple

from kakuro_cp.dfs.counting.automaton import Automaton
from kakuro_cp.dfs.counting.layer import Layer, RunMove

# The states of the frontier's runs are packed into one key of 62 bits. A frontier with more than
# about 2**40 states would never fit in memory, so no order with one is considered.
MAX_FRONTIER_BITS = 40
KEY_BITS = 62
FIRST_BEAM, WIDEST_BEAM = 4, 1024
# Only this many cells are tried as the first cell of the order, because trying every cell of a huge
# part would take gigabytes of memory.
_MOST_STARTS = 500
SLOTS_PER_TURN = 1 << 14
# The cost of one choice while planning the order, and of one cell while sweeping. Both are in the
# search's units of work, so that listing and sweeping can share the time.
_WORK_PER_CHOICE = 15
_WORK_PER_MOVE = 200
# A wider beam search finds a better order. It is tried while the sweep is expected to cost far more
# than the planning so far.
_STATES_PER_PLANNED_STEP = 10_000

_Chain = tuple[int, "_Chain"] | None
"""Cells as a linked list, the latest first, so that plans share their starts."""


class _Field(NamedTuple):
    """The bits of a key that hold one run's state."""

    offset: int = 0
    width: int = 0


class _Choice(NamedTuple):
    """A plan, extended by one cell.

    Choices compare by `bits` and then `cost`, the lower the better.
    """

    bits: float
    cost: float
    name: int
    cell: int
    plan: "_Plan"


class _Plan(NamedTuple):
    """The first cells of an order in which to sweep.

    `cut` has, for each partly filled run, the mask of its filled cells. `bits` is the logarithm of
    the frontier's number of states, and `cost` adds up those numbers so far. `name` is a hash of
    the set of cells, by which plans of the same cells are merged.
    """

    cost: float
    bits: float
    name: int
    cut: dict[Automaton, int]
    order: _Chain


class Sweep:
    """Counts the solutions of one connected part that has at least one.

    Its methods are generators that yield how much work they have done, so the caller can pause
    them.
    """

    def __init__(self, runs: Sequence[Automaton]) -> None:
        self._places: dict[int, list[tuple[Automaton, int]]] = {}
        for run in runs:
            for place, cell in enumerate(run.cells):
                self._places.setdefault(cell, []).append((run, place))
        names = random.Random(0)
        self._names = {cell: names.getrandbits(62) for cell in self._places}

    def count(self) -> Generator[int, None, int | None]:
        """Returns the count, or None if the frontier has too many states for the memory."""
        beam = FIRST_BEAM
        if (best := (yield from self._plan(beam))) is None:
            return None
        steps = len(self._places)
        while beam < WIDEST_BEAM and best.cost > _STATES_PER_PLANNED_STEP * beam * steps:
            beam *= 4
            if (other := (yield from self._plan(beam))) and other.cost < best.cost:
                best = other
        order, chain = [], best.order
        while chain:
            cell, chain = chain
            order.append(cell)
        try:
            return (yield from self._sweep(order[::-1]))
        except MemoryError:
            return None

    def _plan(self, beam: int) -> Generator[int, None, _Plan | None]:
        """A beam search for an order of the cells that keeps the frontier's states few."""
        plans = [_Plan(0, 0, 0, {}, None)]
        for _ in self._places:
            choices: dict[int, _Choice] = {}
            for plan in plans:
                cut = plan.cut
                beside = {cell for run, done in cut.items() for cell in run.left(done)}
                for cell in beside or islice(self._places, _MOST_STARTS):
                    bits = plan.bits
                    for run, place in self._places[cell]:
                        done = cut.get(run, 0)
                        bits += run.bits(done | 1 << place) - run.bits(done)
                    cost, name = plan.cost + 2**bits, plan.name ^ self._names[cell]
                    is_best = name not in choices or cost < choices[name].cost
                    if bits <= MAX_FRONTIER_BITS and is_best:
                        choices[name] = _Choice(bits, cost, name, cell, plan)
                    # Working out a run's states is slow, so let the caller look at the clock.
                    yield 0
            yield _WORK_PER_CHOICE * len(choices)
            plans = [
                _Plan(cost, bits, name, self._after(plan.cut, cell), (cell, plan.order))
                for bits, cost, name, cell, plan in heapq.nsmallest(beam, choices.values())
            ]
            if not plans:
                return None
        return plans[0]

    def _after(self, cut: dict[Automaton, int], cell: int) -> dict[Automaton, int]:
        """The frontier once this cell is filled.

        Its two runs go last, or drop out if they are full.
        """
        cut = cut.copy()
        for run, place in self._places[cell]:
            if (done := cut.pop(run, 0) | 1 << place) != run.full:
                cut[run] = done
        return cut

    def _sweep(self, order: list[int]) -> Generator[int, None, int | None]:
        layer = Layer(1, 1)
        layer.start()
        cut: dict[Automaton, int] = {}
        for cell in order:
            after = self._after(cut, cell)
            if sum(field.width for field in _fields(after).values()) > KEY_BITS:
                return None
            upper, lower = self._moves(cell, cut, after)
            following = Layer(layer.needed_limbs(), 2 * layer.size)
            finished = False
            while not finished:
                if not following.make_room(9 * min(layer.size, SLOTS_PER_TURN)):
                    return None
                finished = layer.pass_on(following, upper, lower, SLOTS_PER_TURN)
                yield min(layer.slots, SLOTS_PER_TURN) + _WORK_PER_MOVE
            layer, cut = following, after
        return layer.total()

    def _moves(
        self, cell: int, cut: dict[Automaton, int], after: dict[Automaton, int]
    ) -> list[RunMove]:
        """How filling the cell changes the state of each of its two runs.

        The move of the run whose state lies in the higher bits of the key comes first.
        """
        old, new = _fields(cut), _fields(after)
        moves = []
        for run, place in self._places[cell]:
            field, new_field = old.get(run, _Field()), new.get(run, _Field())
            transitions = run.transitions(cut.get(run, 0), place)
            moves.append((field, RunMove(field.offset, field.width, new_field.offset, transitions)))
        moves.sort(key=lambda pair: pair[0], reverse=True)
        return [move for _, move in moves]


def _fields(cut: dict[Automaton, int]) -> dict[Automaton, _Field]:
    fields, offset = {}, 0
    for run, done in cut.items():
        fields[run] = _Field(offset, math.ceil(run.bits(done)))
        offset += fields[run].width
    return fields
