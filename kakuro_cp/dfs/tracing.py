"""Watches a real search, one step at a time, and reports what each step did.

The searches know nothing of this. A tracer calls the same steps as their own loops do, and reads
their counters and trails in between, so tracing changes no decision.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from kakuro_cp.cells import DIGITS, bit
from kakuro_cp.dfs.board import Board
from kakuro_cp.dfs.classic import Classic
from kakuro_cp.dfs.search import Search
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import Puzzle

TraceEvent = dict[str, Any]
Listener = Callable[[TraceEvent], object]
"""It may return False, to hear no more. The search then goes on at full speed."""

ROOT = 0


class Tracer:
    """Numbers the nodes, and gives the events their form. `current` is where the search stands."""

    def __init__(self, puzzle: Puzzle, listener: Listener) -> None:
        self._puzzle = puzzle
        self._listener = listener
        self.is_heard = True
        self.current = self._last_id = ROOT

    def start(self, board: Board) -> None:
        masks = map(board.candidates, range(board.cell_count))
        self._tell("start", id=ROOT, candidates=self._rows(list(DIGITS[each]) for each in masks))

    def node(
        self, event: str, parent: int, cell: int, lost: Mapping[int, int], **fields: object
    ) -> None:
        self.current = self._last_id = self._last_id + 1
        removed = [
            self.place(each) | {"digits": list(DIGITS[mask])} for each, mask in lost.items() if mask
        ]
        place = self.place(cell)
        self._tell(event, id=self.current, parent=parent, **place, **fields, removed=removed)

    def fail(self, cause: str, **where: object) -> None:
        self._tell("fail", id=self.current, cause=cause, **where)

    def restart(self, node: int) -> None:
        self.current = node
        self._tell("restart", id=node)

    def helper(self, name: str, has_solution: bool) -> None:
        self._tell("helper", id=self.current, helper=name, solvable=has_solution)
        if not has_solution:
            self.fail("helper")

    def solution(self, digits: Iterable[int | None]) -> None:
        self._tell("solution", id=self.current, grid=self._rows(digits))

    def place(self, cell: int) -> dict[str, Any]:
        row, col = self._puzzle.cells[cell]
        return {"row": row, "col": col}

    def given(self, cell: int) -> dict[str, int]:
        digit = self._puzzle.givens[cell]
        return {"given": digit} if digit else {}

    def run(self, index: int) -> dict[str, Any]:
        run = self._puzzle.runs[index]
        return {"row": run.row, "col": run.col, "direction": run.direction, "clue": run.clue}

    def _rows(self, values: Iterable[object]) -> list[list[object]]:
        left = iter(values)
        return [
            [next(left) if isinstance(square, int) else None for square in line]
            for line in self._puzzle.squares
        ]

    def _tell(self, event: str, **fields: object) -> None:
        if self.is_heard and self._listener({"event": event, **fields}) is False:
            self.is_heard = False


class _Decision(NamedTuple):
    parent: int
    digit: int


class TracedSearch(Search):
    """The main adaptive search, which reports to a tracer after each step that it takes."""

    def __init__(self, board: Board, seed: int, tracer: Tracer) -> None:
        super().__init__(board, seed)
        self._tracer = tracer
        self._decisions: list[_Decision] = []
        self._begun_at = tracer.current = ROOT
        self._seen = (0, 0, 0, 0)

    def advance(self, work: int) -> bool | None:
        limit, found = self.board.work + work, None
        while found is None and self.board.work < limit:
            if not self._tracer.is_heard:
                return super().advance(limit - self.board.work)
            found = self.step_once()
            self._look()
        return found

    def begin(self, part: int) -> None:
        super().begin(part)
        self._begun_at = self._tracer.current

    def abandon(self) -> None:
        super().abandon()
        del self._decisions[self.depth :]
        self._tracer.current = self._begun_at

    def restrict(self, cell: int, mask: int) -> bool:
        digits = list(DIGITS[self.board.candidates(cell) & mask])
        is_possible = super().restrict(cell, mask)
        self._look(assumed=digits)
        return is_possible

    def return_to_guard(self) -> bool:
        is_open = super().return_to_guard()
        self._look()
        return is_open

    def refute_guard(self) -> None:
        super().refute_guard()
        self._look()

    def follow(self, helper: Search) -> None:
        super().follow(helper)
        self._look()

    def changes_from(self, known: list[int]) -> list[tuple[int, int]]:
        """The cells, with their digits, in which a new solution differs from the `known` one.

        A search for a second solution ends with this call, so the tracer is told of it here.
        """
        changes = super().changes_from(known)
        self._tracer.solution((dict(enumerate(known)) | dict(changes)).values())
        return changes

    def _look(self, assumed: list[int] | None = None) -> None:
        """Report what the last step did, which shows in the counters that have risen since."""
        tracer = self._tracer
        if not tracer.is_heard:
            return
        nodes, branches, conflicts, restarts = self._seen
        self._seen = (self.nodes, self.branches, self.conflicts, self.restarts)
        if self.restarts > restarts:
            undone = self._decisions[self.depth :]
            del self._decisions[self.depth :]
            tracer.restart(undone[0].parent if undone else tracer.current)
        if self.nodes > nodes:
            self._branched(self.branches > branches, assumed)
        if self.conflicts > conflicts and self.nodes > nodes:
            tracer.fail("run", run=tracer.run(self.board.failed_run))
        elif self.conflicts > conflicts:
            tracer.fail("flow", runs=list(map(tracer.run, sorted(self.unbalanced_runs()))))

    def _branched(self, is_decision: bool, assumed: list[int] | None) -> None:
        tracer, cell = self._tracer, self.last_cell
        lost = self.board.lost_since(self.last_mark)
        if assumed:
            tracer.node("assume", tracer.current, cell, lost, digits=assumed)
        elif is_decision:
            digit = self.board.candidates(cell).bit_length()
            self._decisions.append(_Decision(tracer.current, digit))
            tracer.node("try", tracer.current, cell, lost, digit=digit)
        else:
            parent, digit = self._decisions.pop()
            tracer.node("exclude", parent, cell, lost, digit=digit)


class TracedClassic:
    """Runs a classic search one step at a time, and reports each step to a tracer."""

    def __init__(self, search: Classic, order: list[int], tracer: Tracer, budget: Budget) -> None:
        self._search = search
        self._order = order
        self._tracer = tracer
        self._budget = budget
        # For each depth of the search, the tree node under which its cell is tried, and the
        # `can_mask` that each of the cell's runs had there.
        self._above: dict[int, tuple[int, dict[str, list[int]]]] = {}
        tracer.start(search.board)

    def advance(self, work: int) -> bool | None:
        search, found = self._search, None
        while found is None and work > 0:
            if not self._tracer.is_heard:
                return search.advance(work)
            self._budget.check()
            found = self._step() if 0 <= search.depth < len(self._order) else search.advance(1)
            work -= 1
        if found:
            self._tracer.solution(search.digits())
        return found

    def _step(self) -> bool | None:
        search, tracer, depth = self._search, self._tracer, self._search.depth
        cell, nodes, conflicts = self._order[depth], search.nodes, search.conflicts
        if search.descending:
            across, down = (list(DIGITS[mask]) for mask in search.can_masks(cell))
            self._above[depth] = tracer.current, {"across": across, "down": down}
        parent, masks = self._above[depth]
        found = search.advance(1)
        if search.nodes > nodes:
            digit = search.digit_in(cell)
            lost = {cell: search.board.candidates(cell) & ~bit(digit)}
            tracer.node("try", parent, cell, lost, digit=digit, **masks, **tracer.given(cell))
        elif search.conflicts > conflicts:
            tracer.fail("cell", **tracer.place(cell), **masks, **tracer.given(cell))
        return found
