"""The page of a traced search: a frame for each event, and the tree that they make."""

from collections.abc import Sequence

from kakuro_cp.cells import Cell, Grid
from kakuro_cp.dfs.tracing import ROOT, TraceEvent
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.puzzle.parts import runs_through
from kakuro_cp.solving.dead_ends import dead_end, imbalance
from kakuro_cp.solving.narration import in_words, run_in_words
from kakuro_cp.solving.result import Result
from kakuro_cp.viewer.page import Frame, Node, Squares, page, titled
from kakuro_cp.wording.words import counted, listing

MOST_EVENTS = 20_000
_VERDICTS = {"solved": "found a solution", "unsolvable": "proved that there is no solution"}
_EXPLANATIONS = {
    "helper": (
        "A helper is another search, with another method, that takes turns with this one "
        "after many failures. Its own steps are not drawn."
    ),
    "restart": "The search gives up its open guesses, but keeps what it has proved.",
}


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


def search_page(
    puzzle: Puzzle, result: Result | None, search: str, recording: Recording, name: str
) -> str:
    """The page for these events. The `result` is None if the search was interrupted."""
    story = _Frames(puzzle, recording.events)
    if recording.is_cut:
        story.break_off("cut", f"The trace was cut here, after {MOST_EVENTS:,} events.")
    elif result is None:
        story.break_off("stopped", "The search was interrupted here.")
    elif result.status not in _VERDICTS:
        story.break_off("time out", "The time ran out here.")
    story.end_with(_closing_words(result, recording), None if result is None else result.solution)
    summary = _summary(result, search, recording)
    return page(puzzle, titled("The search for", puzzle, name), summary, story.frames)


def _ending(result: Result | None) -> str:
    return "was interrupted" if result is None else _VERDICTS.get(result.status, "ran out of time")


def _closing_words(result: Result | None, recording: Recording) -> str:
    search = "The search went on, and" if recording.is_cut else "The search"
    if result is None or result.status not in _VERDICTS:
        if any(event["event"] == "solution" for event in recording.events):
            return f"{search} {_ending(result)} while it looked for a smaller solution."
        return f"{search} {_ending(result)}. Whether there is a solution is not known."
    if result.solution:
        return f"{search} found this solution."
    if recording.is_cut:
        return f"{search} proved that there is no solution."
    if not any("parent" in event for event in recording.events):
        return "There is no solution, since the search failed before its first guess."
    cause = recording.events[-1].get("cause")
    if cause == "helper":
        return "There is no solution, since every branch failed. A helper closed the last ones."
    if cause == "clues":
        return "There is no solution, since the clues contradict each other."
    return "There is no solution, since every branch failed."


def _summary(result: Result | None, search: str, recording: Recording) -> str:
    """The verdict, the tree's counts of nodes and failures, and how many nodes are not drawn."""
    nodes = sum("parent" in event for event in recording.events)
    failures = sum(event["event"] == "fail" for event in recording.events)
    text = (
        f"The {search} search {_ending(result)}. "
        f"The tree has {counted(nodes, 'node')} and {counted(failures, 'failure')}."
    )
    if result is None:
        return text
    unseen = counted((result.stats.nodes or 0) - nodes, "more node")
    if recording.is_cut:
        text += f" After its first {MOST_EVENTS:,} events, the search had {unseen}."
    elif (result.stats.nodes or 0) > nodes:
        text += f" Helpers searched {unseen}."
    elif not nodes and search == "adaptive" and result.status in _VERDICTS:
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
        self._failed: set[int] = set()
        self.frames: list[Frame] = []
        for event in events:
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
        self._failed.add(event["id"])
        frame: Frame = {"node": {"shape": "square", "label": ""}}
        places = [event["run"]] if "run" in event else event.get("runs", ())
        runs = [self._runs[place["row"], place["col"], place["direction"]] for place in places]
        if not runs:
            return frame
        self._go_back_to(event["id"])
        if event["cause"] == "run":
            reason, cells = dead_end(runs[0], self._candidates)
            text = f"{in_words(event).removesuffix('.')}: {reason}."
        else:
            reason, cells = imbalance(runs, self._candidates)
            names = listing(map(run_in_words, places))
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
        below = [node for node, _ in self._path if node > ancestor and node not in self._failed]
        for node in below:
            if "fate" in (drawn := self.frames[self._frame_of[node]]["node"]):
                drawn["fate"] = "unfinished"
        return below

    def _start(self, event: TraceEvent) -> Frame:
        rows = event["candidates"]
        start = {(row, col): rows[row - 1][col - 1] for row, col in self._puzzle.cells}
        self._candidates = {cell: set(digits) for cell, digits in start.items()}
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
