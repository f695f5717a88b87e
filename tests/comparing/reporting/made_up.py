"""Measurements that are made up, so that no figure depends on the machine."""

from statistics import median

from kakuro_cp import Comparison, Measurement, Stats
from kakuro_cp.comparing.reporting.columns import Compared

KINDS = {"sat": "solve only", "minizinc": "solve only", "program": "whole process"}


def measured(contender, seconds, status="solved", size=6, build=0, spread=(0.99, 1, 1.01), **more):
    """Each round takes `seconds` times a factor in `spread`."""
    family = contender.partition(":")[0]
    rounds = [seconds * each for each in spread] if status == "solved" else [seconds]
    return Measurement(
        contender=contender,
        family=family,
        time_kind=KINDS.get(family, "engine"),
        status=status,
        stats=Stats(build + median(rounds), build, median(rounds)),
        samples=tuple(Stats(0, build, each) for each in rounds),
        rows=size,
        cols=size,
        cells=size**2,
        **more,
    )


def puzzle(*measurements, name="in/a.txt", grade="easy"):
    return Compared(name, name, grade, Comparison(measurements, None))


def compared(slow, fast, name="in/a.txt", size=6, grade="easy", **options):
    first = measured("cpsat:tables", slow, size=size, **options)
    return puzzle(first, measured("dfs:adaptive", fast, size=size), name=name, grade=grade)


def under_a_limit(limit, **seconds):
    """One puzzle, on which each of these DFS searches would take so long."""
    statuses = {name: "solved" if time < limit else "unknown" for name, time in seconds.items()}
    return puzzle(*(measured(f"dfs:{n}", min(t, limit), statuses[n]) for n, t in seconds.items()))
