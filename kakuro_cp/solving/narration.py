"""The events of a traced search, in words."""

from collections.abc import Callable, Iterable

from kakuro_cp.dfs.tracing import Listener, TraceEvent
from kakuro_cp.wording.words import at_most, counted, listing

_RUNS_NAMED = 6


def with_log(trace: Listener | None, log: Callable[[str], object]) -> Listener:
    """A listener that writes each event to the log in words, and passes it on to `trace`.

    Either of them hears no more once it has returned False.
    """
    listeners: list[Listener] = [lambda event: log(log_line(event)), *filter(None, [trace])]

    def listen(event: TraceEvent) -> bool:
        listeners[:] = [each for each in listeners if each(event) is not False]
        return bool(listeners)

    return listen


def log_line(event: TraceEvent) -> str:
    node = f"#{event['id']}" + (f" under #{event['parent']}" if "parent" in event else "")
    line = f"{node}: {in_words(event)}"
    if "across" in event:
        return f"{line} can_mask: across {_packed(event['across'])}, down {_packed(event['down'])}"
    lost = [f"{_packed(each['digits'])} from {_cell(each)}" for each in event.get("removed", ())]
    return f"{line}\n    {', '.join(lost)}" if lost else line


def in_words(event: TraceEvent) -> str:
    match event["event"]:
        case "start":
            sizes = [len(digits) for line in event["candidates"] for digits in line if digits]
            choices = counted(sum(size > 1 for size in sizes), "cell")
            return f"Start with {counted(sum(sizes), 'candidate')}, and a choice in {choices}."
        case "try" if "given" in event:
            return f"Place the given {event['given']} in {_cell(event)}."
        case "try":
            return f"Try {event['digit']} in {_cell(event)}.{_effect(event)}"
        case "exclude":
            return f"Go back: {_cell(event)} is not {event['digit']}.{_effect(event)}"
        case "assume":
            digits = listing(event["digits"], "or")
            return f"For the smallest solution, let {_cell(event)} be {digits}.{_effect(event)}"
        case "fail":
            return f"Fail: {_cause(event)}."
        case "restart":
            return "Restart, knowing which runs failed most."
        case "helper" if event["solvable"]:
            return f"The {event['helper']} helper found digits, which are tried next."
        case "helper":
            return f"The {event['helper']} helper proved that no solution lies below here."
        case _:
            return "A solution."


def _effect(event: TraceEvent) -> str:
    """How many candidates a step removed.

    A classic search does not propagate, so it has no such line.
    """
    if "across" in event:
        return ""
    lost = sum(len(each["digits"]) for each in event["removed"])
    return (
        f" That removes {counted(lost, 'candidate')} from {counted(len(event['removed']), 'cell')}."
    )


def _cause(event: TraceEvent) -> str:
    match event["cause"]:
        case "run":
            return f"{_run_in_words(event['run'])} cannot be filled"
        case "flow":
            return f"the across and down sums cannot balance among {runs_in_words(event['runs'])}"
        case "cell" if "given" in event:
            given = f"the given {event['given']} in {_cell(event)}"
            return f"{given} is not in the can_mask of both its runs"
        case "cell":
            return f"no digit for {_cell(event)} is in the can_mask of both its runs"
        case "helper":
            return "the helper's proof closes this branch"
        case _:
            return "the clues contradict each other on their face, so the search stops"


def _cell(place: TraceEvent) -> str:
    return f"r{place['row']}c{place['col']}"


def runs_in_words(runs: Iterable[TraceEvent]) -> str:
    return listing(at_most(_RUNS_NAMED, list(map(_run_in_words, runs)), "more runs"))


def _run_in_words(run: TraceEvent) -> str:
    return f"{run['clue'] or 'the unclued run'} {run['direction']} at {_cell(run)}"


def _packed(digits: Iterable[int]) -> str:
    return "".join(map(str, digits)) or "none"
