"""What a reader must know before trusting a comparison."""

from collections.abc import Iterator, Sequence

from kakuro_cp.comparing.measurements import INTERPRETED
from kakuro_cp.comparing.reporting.columns import Column
from kakuro_cp.dfs.advice import how_to_compile
from kakuro_cp.solving.claims import UNCONFIRMED
from kakuro_cp.wording.words import listing

# A contender that had a core for less than this share of its time was kept waiting by other work.
_LEAST_SHARE_OF_A_CORE = 0.75
# Windows counts CPU time in ticks of 16 ms, so this much may be missing from a total.
_CPU_CLOCK_ERROR = 0.03


def caveats(columns: Sequence[Column]) -> Iterator[str]:
    for column in columns:
        doubted = [each for each in column.measurements if each.symptom == UNCONFIRMED]
        if doubted:
            runs = len(column.measurements)
            where = f" in {len(doubted)} of {runs} runs" if runs > 1 else ""
            claim = "no other solution" if doubted[0].unique else "no solution"
            yield f'The "{claim}" of {column.name} is unconfirmed{where}: no other engine showed it'
    share, name = min((_share_of_a_core(each), each.name) for each in columns)
    if share < _LEAST_SHARE_OF_A_CORE:
        yield (
            f"The machine seems to have been too busy to trust these times: {name} had a core for "
            f"only {share:.0%} of its time, unless it was waiting for something else"
        )
    presets = {each.measurements[0].settings.get("preset") for each in columns} - {None}
    if len(presets) > 1:
        yield (
            f"The presets differ ({listing(sorted(map(str, presets)))}), so this compares "
            "parameters as well as models. To compare models alone, give each the same one, as in "
            "cpsat:plain:preset=lean"
        )
    if any(column.mark == INTERPRETED for column in columns):
        yield (
            "The DFS ran interpreted, and so far slower than it can. "
            f"To compile it, {how_to_compile()}"
        )


def _share_of_a_core(column: Column) -> float:
    """CPU time over wall time. It is 1 where the two do not cover the same work.

    They do not for MiniZinc, and a user's program may wait for reasons of its own.
    """
    runs = [each for each in column.measurements if each.cpu_samples]
    wall = sum(each.raced(sample) for each in runs for sample in each.samples)
    if column.family in ("minizinc", "program") or not wall:
        return 1.0
    return (sum(sum(each.cpu_samples) for each in runs) + _CPU_CLOCK_ERROR) / wall
