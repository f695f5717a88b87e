"""Which of two contenders is faster, in words."""

from collections.abc import Iterator, Sequence

from kakuro_cp.comparing.reporting.columns import Column
from kakuro_cp.comparing.reporting.leads import Lead, lead_of, paired, ties
from kakuro_cp.comparing.reporting.ranking import pair_of_the_finding, ranked
from kakuro_cp.comparing.reporting.spans import factor, factors
from kakuro_cp.wording.words import counted


def speed(columns: Sequence[Column], reference: str | None) -> Iterator[str]:
    """Yield sentences on the two best contenders, or on the reference and the best other."""
    if any(each.name == reference and each.has_failed for each in columns):
        yield "No ratio is drawn to a reference that has failed"
    if not (pair := pair_of_the_finding(columns, reference)):
        return
    first, second = pair
    if first.decided != second.decided:
        yield _who_decided_more(*sorted(pair, key=lambda each: -each.decided))
    lead, total, tied = lead_of(first, second), len(paired(first)), ties(first, second)
    unit = "puzzle" if len(first.by_puzzle) > 1 else "seed"
    # Between two programs, the kind of time goes without saying.
    one, other = (each.name if each.family == "program" else each.label for each in pair)
    if not lead.pairs:
        why = "both timed out, which is a tie" if tied == total else "they have no times to compare"
        yield f"There is no ratio between {one} and {other}: {why}"
        return
    where = ""
    if lead.pairs < total:
        where = f" on {lead.pairs} of the {total} {unit}s"
    elif lead.is_range:
        where = f" on each of these {total} {unit}s"
    is_next = reference is None and len(ranked(columns)) > 2
    if lead.is_shown or (lead.has_few_rounds and lead.interval.low >= 1):
        yield _lead(lead, one, f"the runner-up {other}" if is_next else other, where)
    else:
        both = f"{one} and {other}{', the two quickest' * is_next}"
        yield f"The data show no lead between {both}: {_no_lead(lead, where)}"
    if left_out := total - lead.pairs:
        if tied == left_out:
            yield f"Both timed out on the other {left_out}, which is a tie"
        else:
            yield f"On the other {left_out}, one of them has no time, or only a bound on it"


def _who_decided_more(more: Column, fewer: Column) -> str:
    if (runs := len(more.measurements)) == 1:
        return f"{more.name} decided the puzzle, and {fewer.name} did not"
    total = counted(runs, "puzzle" if runs == len(more.by_puzzle) else "run")
    return f"{more.name} decided {more.decided} of {total}, and {fewer.name} {fewer.decided}"


def _lead(lead: Lead, faster: str, slower: str, where: str) -> str:
    ends = factors(lead.interval)
    if lead.has_few_rounds:
        rounds = "one round" if lead.rounds == 1 else f"{lead.rounds} rounds"
        return f"In {rounds}, {faster} was {ends} times as fast as {slower}{where}"
    if lead.is_range:
        return f"{faster} is {ends} times as fast as {slower}{where}"
    ahead = f", ahead on {lead.wins} of {lead.pairs}" if lead.pairs > 1 else ""
    if not lead.ratio.is_exact:
        return f"{faster} is {ends} times as fast as {slower}{where}{ahead}"
    return f"{faster} is {factor(lead.ratio.low)} times as fast as {slower} ({ends}){where}{ahead}"


def _no_lead(lead: Lead, where: str) -> str:
    if not (ends := factors(lead.interval)):
        return "some of their times are only bounds, which leave the ratio open"
    if lead.is_range or not lead.ratio.is_exact or lead.has_few_rounds:
        return f"the first is {ends} times as fast{where}"
    ahead = f", and the first is ahead on {lead.wins} of {lead.pairs}" if lead.pairs > 1 else ""
    return f"their ratio is {factor(lead.ratio.low)} ({ends}){where}{ahead}"
