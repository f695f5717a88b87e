"""The propagation loop (AC-3): revise a run, and queue the runs that cross its narrowed cells."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from typing import NamedTuple

from kakuro_cp.cells import Run
from kakuro_cp.propagation.run_queue import RunQueue

Masks = tuple[int, ...]
Rule = Callable[[int | None, Masks], Masks]
"""Takes a run's clue and its cells' candidates, and returns the candidates that they keep.

A mask of 0 means that the run cannot be filled. Applying a rule twice must remove nothing more.
"""

Revision = tuple[int, dict[int, int] | None]
"""A run's index, and the new mask of each cell that it narrowed, or None if it cannot be filled."""


class Propagator(NamedTuple):
    """Runs and cells are known by their indices. `crossing` has the two runs of each cell."""

    runs: Sequence[Run]
    crossing: Sequence[Sequence[int]]
    rule: Rule

    def revisions(
        self,
        masks: Sequence[int],
        start: Sequence[int],
        supposed: Mapping[int, int] | None = None,
        within: Container[int] | None = None,
    ) -> Iterator[Revision]:
        """Revise the runs in `start`, and then any that change, until a fixpoint or a failure.

        `masks` is left as it is. `supposed` maps some cells to masks that are used in place of
        their entries in `masks`. If `within` is given, only the runs in it are revised.
        """
        within = range(len(self.runs)) if within is None else within
        changed = dict(supposed or {})
        waiting = RunQueue(index for index in start if index in within)
        while waiting:
            index = waiting.pop_oldest()
            run = self.runs[index]
            held = tuple([changed.get(cell) or masks[cell] for cell in run.indices])
            kept = self.rule(run.clue, held)
            if 0 in kept:
                yield index, None
                return
            narrowed = {}
            if kept != held:
                for cell, old, new in zip(run.indices, held, kept, strict=True):
                    if new != old:
                        narrowed[cell] = changed[cell] = new
                        across, down = self.crossing[cell]
                        if (other := down if index == across else across) in within:
                            waiting.add([other])
            yield index, narrowed
