"""The page of a traced search, and what it says of the search as a whole."""

from kakuro_cp.dfs.tracing import TraceEvent
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.solving.result import Result
from kakuro_cp.solving.search_frames import SearchFrames
from kakuro_cp.viewer.page import page, titled
from kakuro_cp.wording.words import counted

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


def search_page(
    puzzle: Puzzle, result: Result | None, search: str, recording: Recording, name: str
) -> str:
    """The page for these events. The `result` is None if the search was interrupted."""
    story = SearchFrames(puzzle, recording.events)
    if recording.is_cut:
        story.break_off("cut", f"The trace was cut here, after {MOST_EVENTS:,} events.")
    elif result is None:
        story.break_off("stopped", "The search was interrupted here.")
    elif result.status not in _VERDICTS:
        story.break_off("time out", "The time ran out here.")
    closing = _closing_words(result, recording, story.start_of_last_part)
    story.end_with(closing, None if result is None else result.solution)
    summary = _summary(result, search, recording)
    return page(puzzle, titled("The search for", puzzle, name), summary, story.frames)


def _ending(result: Result | None) -> str:
    return "was interrupted" if result is None else _VERDICTS.get(result.status, "ran out of time")


def _closing_words(result: Result | None, recording: Recording, last_part: int) -> str:
    search = "The search went on, and" if recording.is_cut else "The search"
    if result is None or result.status not in _VERDICTS:
        if any(event["event"] == "solution" for event in recording.events):
            return f"{search} {_ending(result)} while it looked for a smaller solution."
        return f"{search} {_ending(result)}. Whether there is a solution is not known."
    if result.solution:
        return f"{search} found this solution."
    if recording.is_cut:
        return f"{search} proved that there is no solution."
    reason = f" Put plainly, {result.reason}." if result.reason else ""
    where = "in the last part " if last_part else ""
    return (
        f"There is no solution, since {where}{_last_failure(recording.events[last_part:])}.{reason}"
    )


def _last_failure(events: list[TraceEvent]) -> str:
    """What ended a search that found no solution."""
    cause = events[-1].get("cause") if events else None
    if cause == "helper":
        return f"the {events[-2]['helper']} helper refuted all that was still open"
    if cause == "clues":
        return "the clues contradict each other"
    if not any("parent" in event for event in events):
        return f"{_first_pruning(events)} failed before the first guess"
    if any(event["event"] == "restart" for event in events):
        return "every branch failed that was left after the last restart"
    return "every branch failed"


def _first_pruning(events: list[TraceEvent]) -> str:
    """What decided a search that made no guess."""
    names = {"flow": "the flow check", "cell": "can_mask"}
    return names.get(events[-1].get("cause", "") if events else "", "propagation")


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
        text += f" {_first_pruning(recording.events).capitalize()} did it, without a guess."
    return text
