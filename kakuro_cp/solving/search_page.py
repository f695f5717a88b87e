"""The page of a traced search: a frame for each event, and the tree that they make."""

from collections.abc import Sequence

from kakuro_cp.cells import Cell
from kakuro_cp.dfs.tracing import TraceEvent
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.puzzle.parts import runs_through
from kakuro_cp.solving.narration import in_words
from kakuro_cp.solving.result import Result
from kakuro_cp.viewer.page import Frame, Node, Squares, page, titled

MOST_EVENTS = 20_000
_VERDICTS = {"solved": "found a solution", "unsolvable": "proved that there is no solution"}


class Recording:
    """A listener that keeps as many events as a page holds."""

    def __init__(self) -> None:
        self.events: list[TraceEvent] = []
        self.is_cut = False

    def __call__(self, event: TraceEvent) -> bool:
        self.is_cut = len(self.events) == MOST_EVENTS
        if not self.is_cut:
            self.events.append(event)
        return not self.is_cut


def search_page(result: Result, search: str, recording: Recording, name: str) -> str:
    frames = _Frames(result.puzzle, recording.events).frames
    if recording.is_cut:
        frames.append({"base": len(frames) - 1, "text": "The trace was cut here."})
    frames = frames or [{"text": "The search had not begun."}]
    summary = _summary(result, search, recording)
    return page(result.puzzle, titled("The search for", result.puzzle, name), summary, frames)


def _summary(result: Result, search: str, recording: Recording) -> str:
    stats, verdict = result.stats, _VERDICTS.get(result.status, "ran out of time")
    text = (
        f"The {search} search {verdict}. Nodes: {stats.nodes or 0:,}; "
        f"branches: {stats.branches or 0:,}; failures: {stats.conflicts or 0:,}."
    )
    drawn = sum("parent" in event for event in recording.events)
    if recording.is_cut:
        text += f" The trace was cut: this page has its first {MOST_EVENTS:,} events."
    elif helped := (stats.nodes or 0) - drawn:
        text += f" Helpers did {helped:,} of the nodes, and the tree has only their answers."
    elif not drawn and search == "adaptive" and result.status in _VERDICTS:
        text += " Propagation alone did it."
    return text


class _Frames:
    def __init__(self, puzzle: Puzzle, events: Sequence[TraceEvent]) -> None:
        self._puzzle = puzzle
        self._squares = Squares(puzzle)
        self._runs = {run.place: run for run in puzzle.runs}
        self._runs_through = runs_through(puzzle)
        self._frame_of: dict[int, int] = {}
        self._candidates: dict[Cell, set[int]] = {}
        # The path from the root to the current node, with the candidates that each node removed.
        self._path: list[tuple[int, dict[Cell, list[int]]]] = []
        self.frames: list[Frame] = []
        for event in events:
            self.frames.append(self._frame(event))
        self._mark_the_barren()

    def _frame(self, event: TraceEvent) -> Frame:
        frame: Frame = {"text": in_words(event)}
        if event["event"] == "start":
            frame |= self._start(event)
        elif "parent" in event:
            frame |= self._branch(event)
        else:
            frame["base"] = self._frame_of[event["id"]]
        if event["event"] == "fail":
            runs = [event["run"]] if "run" in event else event.get("runs", ())
            failed = (self._runs[run["row"], run["col"], run["direction"]] for run in runs)
            frame["failed"] = self._squares.of_runs(failed)
            frame["node"] = {"shape": "square", "label": ""}
        elif event["event"] == "solution":
            digits = {(r, c): [event["grid"][r - 1][c - 1]] for r, c in self._puzzle.cells}
            frame["contents"] = self._squares.contents(digits)
            frame["node"] = {"shape": "diamond", "label": ""}
        if "row" in event:
            frame["focus"] = self._squares.of((event["row"], event["col"]))
        if "across" in event:
            frame |= self._can_masks(event)
        return frame

    def _start(self, event: TraceEvent) -> Frame:
        rows = event["candidates"]
        start = {(row, col): rows[row - 1][col - 1] for row, col in self._puzzle.cells}
        self._candidates = {cell: set(digits) for cell, digits in start.items()}
        self._frame_of[event["id"]] = len(self.frames)
        return {
            "contents": self._squares.contents(start),
            "node": {"shape": "circle", "label": "start"},
        }

    def _branch(self, event: TraceEvent) -> Frame:
        while self._path and self._path[-1][0] != event["parent"]:
            for cell, digits in self._path.pop()[1].items():
                self._candidates[cell].update(digits)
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

    def _mark_the_barren(self) -> None:
        """Mark each node that has no solution below it, so that the page may fold its subtree."""
        fruitful: set[int] = set()
        for index, frame in reversed(list(enumerate(self.frames))):
            if node := frame.get("node"):
                if node["shape"] == "diamond" or index in fruitful:
                    fruitful.add(frame.get("base", index))
                else:
                    node["barren"] = True


def _node(event: TraceEvent) -> Node:
    cell = f"r{event['row']}c{event['col']}"
    if event["event"] == "exclude":
        return {"shape": "ring", "label": f"{cell}\N{NOT EQUAL TO}{event['digit']}"}
    digits = event.get("digits") or [event["digit"]]
    return {"shape": "circle", "label": f"{cell}={'/'.join(map(str, digits))}"}
