"""Ranks contenders, and chooses those between which ratios are drawn."""

import math
from collections.abc import Sequence

from kakuro_cp.comparing.reporting.columns import Column
from kakuro_cp.comparing.reporting.leads import lead_of


def comparable(columns: Sequence[Column], reference: str | None = None) -> list[Column]:
    """The contenders between which a ratio is drawn.

    A whole process includes its start-up, so programs are compared only with each other.
    """
    programs = [each for each in columns if each.family == "program"]
    others = [each for each in columns if each not in programs]
    if reference:
        return programs if any(each.name == reference for each in programs) else others
    return programs if len(programs) > 1 or not others else others


def ranked(columns: Sequence[Column], reference: str | None = None) -> list[Column]:
    """The comparable contenders: the reference, and then by puzzles decided and by time.

    One that has failed is left out: a model that loses solutions may be quick for that very reason.
    Without its reference, there is no ranking.
    """

    def rank(column: Column) -> tuple[bool, int, float]:
        seconds = column.mean().seconds if column.times else math.inf
        return column.name != reference, -column.decided, seconds

    sound = (each for each in comparable(columns, reference) if not each.has_failed)
    order = sorted(sound, key=rank)
    return order if order and reference in (None, order[0].name) else []


def leading_pair(columns: Sequence[Column], reference: str | None) -> list[Column]:
    """The two best contenders, or the reference and the best other, with the faster first."""
    if len(pair := ranked(columns, reference)[:2]) < 2:
        return []
    first, second = pair
    lead = lead_of(first, second)
    is_behind = lead.ratio.high < 1 and (lead.has_a_winner or first.decided <= second.decided)
    return [second, first] if is_behind else pair


def pair_of_the_finding(columns: Sequence[Column], reference: str | None) -> list[Column]:
    """Beside one program, our engines are only a yardstick, so their race is left to the table."""
    has_one_program = sum(each.family == "program" for each in columns) == 1
    return [] if has_one_program and not reference else leading_pair(columns, reference)
