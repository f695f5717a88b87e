"""The frames of a traced search: one for each event, and the tree that they make."""

from collections.abc import Iterable, Sequence

from kakuro_cp.cells import Cell, Grid, Run
from kakuro_cp.dfs.tracing import ROOT, TraceEvent
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.puzzle.parts import runs_through
from kakuro_cp.solving.dead_ends import dead_end, imbalance
from kakuro_cp.solving.narration import in_words, runs_in_words
from kakuro_cp.viewer.frames import Frame, Node, Squares

_EXPLANATIONS = {
    "helper": (
        "A helper is another search, with another method, that takes turns with this one "
        "after many failures. Its own steps are not drawn."
    ),
    "restart": "The search gives up its open guesses, but keeps what it has proved.",
}


class SearchFrames:
    """`start_of_last_part` is the first event after the last part that was solved on its own."""

    def __init__(self, puzzle: Puzzle, events: Sequence[TraceEvent]) -> None:
        self._puzzle = puzzle
        self._squares = Squares(puzzle)
        self._runs = {run.place: run for run in puzzle.runs}
        self._runs_through = runs_through(puzzle)
        self._frame_of: dict[int, int] = {}
        self._candidates: dict[Cell, set[int]] = {}
        # The path from the root to the current node, with the candidates that each node removed.
        self._path: list[tuple[int, dict[Cell, list[int]]]] = []
        # The nodes that have failed, or that have solved a part.
        self._closed: set[int] = set()
        # The cells that were open at the start, and those of them that the search is working on.
        self._open: set[Cell] = set()
        self._part: set[Cell] = set()
        self.frames: list[Frame] = []
        self.start_of_last_part = 0
        is_unsolved = not any(event["event"] == "solution" for event in events)
        for number, event in enumerate(events):
            if is_unsolved and self._has_left_a_part(event):
                self._show_the_part_solved()
                self.start_of_last_part = number
            self.frames.append(self._frame(event))
        self._mark_the_fruitful()

    def break_off(self, label: str, text: str) -> None:
        """Show where the trace stops, at the end of the branch that was still open."""
        if not self.frames:
            return
        open_nodes = self._leave_unfinished(ROOT)
        self.frames.append(
            {
                "base": self._frame_of[open_nodes[-1] if open_nodes else ROOT],
                "text": f"{text} This branch was still open.",
                "node": {"shape": "open", "label": label},
            }
        )

    def end_with(self, verdict: str, solution: Grid | None) -> None:
        frame: Frame = {"text": verdict}
        if self.frames:
            is_open = self.frames[-1].get("node", {}).get("shape") == "open"
            frame["base"] = len(self.frames) - 1 if solution or is_open else 0
        if solution:
            frame["contents"] = self._filled(solution)
        self.frames.append(frame)

    def _has_left_a_part(self, event: TraceEvent) -> bool:
        """Whether the adaptive search has filled the last guess's part, and begun another.

        Cells are in one part if runs link them through cells that were open at the start.
        """
        if not self._path or "across" in event or self._path[-1][0] in self._closed:
            return False
        if event.get("parent", event["id"]) != self._path[-1][0]:
            return False
        places = [event["run"]] if "run" in event else event.get("runs", ())
        cells = [cell for run in self._runs_at(places) for cell in run.cells]
        cells += [(event["row"], event["col"])] if "row" in event else []
        return bool(cells) and self._part_with(next(iter(self._path[-1][1]))).isdisjoint(cells)

    def _part_with(self, cell: Cell) -> set[Cell]:
        if cell not in self._part:
            reached = [cell]
            self._part = {cell}
            for each in reached:
                mates = (mate for run in self._runs_through[each] for mate in run.cells)
                new = self._open.intersection(mates) - self._part
                self._part |= new
                reached += new
        return self._part

    def _show_the_part_solved(self) -> None:
        """The next part hangs below this frame, so its failures are not laid to these digits."""
        node = self._path[-1][0]
        self.frames.append(
            {
                "base": self._frame_of[node],
                "text": "These digits solve one part of the grid. No run links it to the next.",
                "node": {"shape": "diamond", "label": "one part"},
            }
        )
        self._frame_of[node] = len(self.frames) - 1
        self._closed.add(node)

    def _runs_at(self, places: Iterable[TraceEvent]) -> list[Run]:
        return [self._runs[place["row"], place["col"], place["direction"]] for place in places]

    def _frame(self, event: TraceEvent) -> Frame:
        frame: Frame = {"text": in_words(event)}
        if event["event"] == "start":
            frame |= self._start(event)
        elif "parent" in event:
            frame |= self._branch(event)
        else:
            frame["base"] = self._frame_of[event["id"]]
        if event["event"] == "fail":
            frame |= self._failure(event)
        elif event["event"] == "restart":
            self._leave_unfinished(event["id"])
        elif event["event"] == "solution":
            frame["contents"] = self._filled(event["grid"])
            frame["node"] = {"shape": "diamond", "label": ""}
        if explanation := _EXPLANATIONS.get(event["event"]):
            frame["text"] += f" {explanation}"
        if "row" in event:
            frame["focus"] = self._squares.of((event["row"], event["col"]))
        if "across" in event:
            frame |= self._can_masks(event)
        return frame

    def _failure(self, event: TraceEvent) -> Frame:
        self._closed.add(event["id"])
        frame: Frame = {"node": {"shape": "square", "label": ""}}
        places = [event["run"]] if "run" in event else event.get("runs", ())
        runs = self._runs_at(places)
        if not runs:
            return frame
        self._go_back_to(event["id"])
        if event["cause"] == "run":
            reason, cells = dead_end(runs[0], self._candidates)
            text = f"{in_words(event).removesuffix('.')}: {reason}."
        else:
            reason, cells = imbalance(runs, self._candidates)
            names = runs_in_words(places)
            text = f"Fail: the dashed runs cannot balance: {reason}. The runs are {names}."
        return frame | {
            "text": text,
            "used": self._squares.of_runs(runs),
            "failed": sorted(map(self._squares.of, cells)),
        }

    def _filled(self, grid: Grid) -> dict[int, str]:
        cells = self._puzzle.cells
        return self._squares.contents({(r, c): [grid[r - 1][c - 1] or 0] for r, c in cells})

    def _leave_unfinished(self, ancestor: int) -> list[int]:
        """Mark and return the open nodes below this one, on the way to the current node."""
        # A node's number is greater than those of its ancestors.
        below = [node for node, _ in self._path if node > ancestor and node not in self._closed]
        for node in below:
            if "fate" in (drawn := self.frames[self._frame_of[node]]["node"]):
                drawn["fate"] = "unfinished"
        return below

    def _start(self, event: TraceEvent) -> Frame:
        rows = event["candidates"]
        start = {(row, col): rows[row - 1][col - 1] for row, col in self._puzzle.cells}
        self._candidates = {cell: set(digits) for cell, digits in start.items()}
        self._open = {cell for cell, digits in start.items() if len(digits) > 1}
        self._frame_of[event["id"]] = len(self.frames)
        return {
            "contents": self._squares.contents(start),
            "node": {"shape": "circle", "label": "start"},
        }

    def _go_back_to(self, node: int) -> None:
        while self._path and self._path[-1][0] != node:
            for cell, digits in self._path.pop()[1].items():
                self._candidates[cell].update(digits)

    def _branch(self, event: TraceEvent) -> Frame:
        self._go_back_to(event["parent"])
        removed = {(each["row"], each["col"]): each["digits"] for each in event["removed"]}
        for cell, digits in removed.items():
            self._candidates[cell].difference_update(digits)
        self._path.append((event["id"], removed))
        self._frame_of[event["id"]] = len(self.frames)
        left = {cell: sorted(self._candidates[cell]) for cell in removed}
        return {
            "base": self._frame_of[event["parent"]],
            "contents": self._squares.contents(left),
            "struck": {} if "across" in event else self._squares.marks(removed),
            "node": _node(event),
        }

    def _can_masks(self, event: TraceEvent) -> Frame:
        runs = self._runs_through[event["row"], event["col"]]
        rows = {
            f"can_mask of {run.clue or 'unclued'} {run.direction}": event[run.direction]
            for run in runs
        }
        rows["in both"] = sorted(set(event["across"]) & set(event["down"]))
        table = [(name, "".join(map(str, digits))) for name, digits in rows.items()]
        return {"table": table, "used": self._squares.of_runs(runs)}

    def _mark_the_fruitful(self) -> None:
        """Remove `fate` from nodes that lead to a solution, so the viewer never collapses them."""
        fruitful: set[int] = set()
        for index, frame in reversed(list(enumerate(self.frames))):
            if (node := frame.get("node")) and (node["shape"] == "diamond" or index in fruitful):
                fruitful.add(frame.get("base", index))
                node.pop("fate", None)


def _node(event: TraceEvent) -> Node:
    """The node of the tree for an event that tries, excludes or assumes digits.

    It is marked as failed, until it later proves to be unfinished or to lead to a solution.
    """
    cell = f"r{event['row']}c{event['col']}"
    if event["event"] == "exclude":
        label = f"{cell}\N{NOT EQUAL TO}{event['digit']}"
        return {"shape": "ring", "label": label, "fate": "failed"}
    digits = event.get("digits") or [event["digit"]]
    return {"shape": "circle", "label": f"{cell}={'/'.join(map(str, digits))}", "fate": "failed"}
