"""Counts without listing: sweep the cells, and merge the fillings that leave the same frontier."""

import heapq
import math
import random
from collections.abc import Generator, Sequence
from typing import NamedTuple

from kakuro_cp.dfs.automaton import Automaton
from kakuro_cp.dfs.layer import Layer

# A key has 62 bits, and far smaller frontiers than that fill the memory.
MAX_FRONTIER_BITS = 40
KEY_BITS = 62
FIRST_BEAM, WIDEST_BEAM = 4, 1024
SLOTS_PER_TURN = 1 << 14
# What planning one step for one order costs, in the search's units of work.
_WORK_PER_CHOICE = 15
# The beam is widened while the sweep looks far dearer than the planning was.
_STATES_PER_PLANNED_STEP = 10_000

_Chain = tuple[int, "_Chain"] | None


class _Plan(NamedTuple):
    """The start of an order. `cut` has the cells `done` of each run that the frontier cuts.

    `cost` adds up the frontiers' sizes so far. Plans of the same cells share a `name`.
    """

    cost: float
    bits: float
    name: int
    cut: dict[Automaton, int]
    order: _Chain


class Sweep:
    """The count of one connected, solvable part. Its generators yield the work that they do."""

    def __init__(self, runs: Sequence[Automaton]) -> None:
        self._places: dict[int, list[tuple[Automaton, int]]] = {}
        for run in runs:
            for place, cell in enumerate(run.cells):
                self._places.setdefault(cell, []).append((run, place))
        names = random.Random(0)
        self._names = {cell: names.getrandbits(62) for cell in self._places}

    def count(self) -> Generator[int, None, int | None]:
        """None if the frontier is too wide for the memory."""
        beam = FIRST_BEAM
        if (best := (yield from self._plan(beam))) is None:
            return None
        while beam < WIDEST_BEAM and best.cost > _STATES_PER_PLANNED_STEP * beam * len(
            self._places
        ):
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
        """A beam search for an order that keeps the product of the cut runs' states small."""
        plans = [_Plan(0, 0, 0, {}, None)]
        for _ in self._places:
            choices: dict[int, tuple[float, float, int, int, _Plan]] = {}
            for plan in plans:
                cut = plan.cut
                beside = {cell for run, done in cut.items() for cell in run.left(done)}
                for cell in beside or self._places:
                    bits = plan.bits
                    for run, place in self._places[cell]:
                        done = cut.get(run, 0)
                        bits += run.bits(done | 1 << place) - run.bits(done)
                    cost, name = plan.cost + 2**bits, plan.name ^ self._names[cell]
                    if bits <= MAX_FRONTIER_BITS and cost < choices.get(name, (0, math.inf))[1]:
                        choices[name] = bits, cost, name, cell, plan
            yield _WORK_PER_CHOICE * len(choices)
            plans = [
                _Plan(cost, bits, name, self._after(plan.cut, cell), (cell, plan.order))
                for bits, cost, name, cell, plan in heapq.nsmallest(beam, choices.values())
            ]
            if not plans:
                return None
        return plans[0]

    def _after(self, cut: dict[Automaton, int], cell: int) -> dict[Automaton, int]:
        """The cell's runs move to the end, or drop out once they are full."""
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
            if sum(width for _, width in _fields(after).values()) > KEY_BITS:
                return None
            move = self._move(cell, cut, after)
            following = Layer(layer.needed_limbs(), 2 * layer.size)
            finished = False
            while not finished:
                if not following.make_room(9 * min(layer.size, SLOTS_PER_TURN)):
                    return None
                finished = layer.pass_on(following, move, SLOTS_PER_TURN)
                yield min(layer.slots, SLOTS_PER_TURN) + len(move)
            layer, cut = following, after
        return layer.total()

    def _move(self, cell: int, cut: dict[Automaton, int], after: dict[Automaton, int]) -> list[int]:
        """As `Layer.pass_on` reads it."""
        old, new = _fields(cut), _fields(after)
        places = sorted(self._places[cell], key=lambda each: old.get(each[0], (0, 0)), reverse=True)
        head: list[int] = []
        tables: list[int] = []
        for run, place in places:
            head += (*old.get(run, (0, 0)), new.get(run, (0, 0))[0], 8 + len(tables))
            tables += run.transitions(cut.get(run, 0), place)
        return head + tables


def _fields(cut: dict[Automaton, int]) -> dict[Automaton, tuple[int, int]]:
    """Where in a key each run's state starts, and how many bits it takes."""
    fields, start = {}, 0
    for run, done in cut.items():
        fields[run] = start, math.ceil(run.bits(done))
        start += fields[run][1]
    return fields
