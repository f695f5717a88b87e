"""Region sums: adding up a region's across clues and its down clues tells what its border holds.

Both totals count the same cells, except for the cells that join the region to the rest of the grid.
If there are only one or two of those, the difference gives them away.

Such regions are cuts of one or two edges in the graph whose nodes are runs and whose edges are
empty cells. To find them, each edge outside a depth-first tree gets a random label, and each tree
edge the XOR of the labels that span it. A bridge then has the label 0, and the two edges of a cut
have equal labels.
"""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations

from kakuro_cp.cells import DIGITS, bit, cell_name
from kakuro_cp.logic.state import Deduction, Marks
from kakuro_cp.wording.words import listing

# One node stands for all unclued runs and all runs that are not being searched. No region may
# contain it.
_OUTSIDE = -1
_BRIDGE = 0
_NO_SUBTREE = range(0)


def region_sums(marks: Marks) -> Iterator[Deduction]:
    for region in regions(marks, range(len(marks.runs))):
        yield from balance(marks, region)


def regions(marks: Marks, runs: Iterable[int]) -> Iterator[list[int]]:
    """Yield sets of these runs that only one or two empty cells join to the rest of the grid."""
    edges: dict[int, list[tuple[int, int]]] = defaultdict(list)
    clued = {run for run in runs if marks.runs[run].clue is not None}
    for cell in marks.empty_cells(clued):
        one, other = (run if run in clued else _OUTSIDE for run in marks.crossing[cell])
        if one != other:
            edges[one].append((cell, other))
            edges[other].append((cell, one))
    seen: set[int] = set()
    for root in sorted(edges):
        if root not in seen:
            order, cuts = _label_cuts(edges, root)
            seen.update(order)
            for inside in sorted(_sides(order, cuts, root), key=len):
                if len(inside) > 1:
                    yield inside


def _label_cuts(
    edges: dict[int, list[tuple[int, int]]], root: int
) -> tuple[list[int], dict[int, list[range]]]:
    """Walk the graph depth-first, and group its edges by their labels.

    Returns the nodes in preorder, and for each label the subtree below each of its edges. A subtree
    is a range of that order, and is empty for an edge outside the tree.
    """
    labels = random.Random(0)
    order, place, spanning = [root], {root: 0}, {root: 0}
    cuts: dict[int, list[range]] = defaultdict(list)
    stack = [(root, -1, iter(edges[root]))]
    while stack:
        node, via, unexplored = stack[-1]
        for cell, other in unexplored:
            if other not in place:
                place[other], spanning[other] = len(order), 0
                order.append(other)
                stack.append((other, cell, iter(edges[other])))
                break
            if cell != via and place[other] < place[node]:
                label = labels.getrandbits(64)
                spanning[node] ^= label
                spanning[other] ^= label
                cuts[label].append(_NO_SUBTREE)
        else:
            stack.pop()
            if stack:
                spanning[stack[-1][0]] ^= spanning[node]
                cuts[spanning[node]].append(range(place[node], len(order)))
    return order, cuts


def _sides(order: list[int], cuts: dict[int, list[range]], root: int) -> Iterator[list[int]]:
    for label, subtrees in cuts.items():
        # A single edge cuts off the subtree below it. Two edges with the same label cut off the
        # nodes that are in one's subtree but not in the other's.
        cut_off = [(_NO_SUBTREE, each) for each in subtrees]
        if label != _BRIDGE:
            # A subtree is listed before any that encloses it.
            cut_off = list(combinations(subtrees, 2))
        for inner, outer in cut_off:
            places = [place for place in outer if place not in inner]
            if root != _OUTSIDE and 2 * len(places) > len(order):
                # Both sides of a cut say the same, and the smaller is easier to add up.
                places = [p for p in range(len(order)) if p not in outer or p in inner]
            yield [order[place] for place in places]


def balance(marks: Marks, region: Sequence[int], sees_repeats: bool = False) -> Iterator[Deduction]:
    """Yield what follows from the difference of the region's across and down clues.

    With `sees_repeats`, it also uses that two border cells of one run must differ. Hints do, and
    grades do not.
    """
    totals = {1: 0, -1: 0}
    signs: dict[int, int] = defaultdict(int)
    for run in region:
        rest = marks.rest(run)
        sign = 1 if marks.runs[run].direction == "across" else -1
        totals[sign] += rest.total or 0
        for cell in rest.cells:
            signs[cell] += sign
    border = sorted(((cell, sign) for cell, sign in signs.items() if sign), key=lambda t: -t[1])
    if not 1 <= len(border) <= 2:
        return
    difference = totals[1] - totals[-1]
    cells = [cell for cell, _ in border]
    must_differ = sees_repeats and len({run for cell in cells for run in marks.crossing[cell]}) == 3
    removals: dict[int, int] = {}
    for cell, sign in border:
        others = [s * d for c, s in border if c != cell for d in DIGITS[marks.candidates[c]]] or [0]
        digits = {sign * (difference - other): abs(other) for other in others}
        possible = [
            d for d, other in digits.items() if 0 < d < 10 and not (must_differ and d == other)
        ]
        removals |= marks.outside([cell], sum(map(bit, possible)))
    if removals:
        reason = partial(_reason, marks, region, border)
        again = partial(balance, region=region, sees_repeats=sees_repeats)
        yield Deduction("region-sum", region, cells, removals, reason, again)


def _reason(
    marks: Marks, region: Sequence[int], border: list[tuple[int, int]], cell: int, lost: int
) -> str:
    """The region's sum in words. The direction that holds the first border cell is named first."""
    _, sign = border[0]
    sides, totals = [], []
    for direction in ("across", "down")[::sign]:
        runs = sorted(run for run in region if marks.runs[run].direction == direction)
        places = listing(cell_name(marks.runs[run].clue_cell) for run in runs)
        needs = [marks.rest(run).total or 0 for run in runs]
        still = " still" if any(marks.rest(run).used for run in runs) else ""
        verb = f"clues at {places}{still} need" if runs[1:] else f"clue at {places}{still} needs"
        sides.append(f"the {direction} {verb} {'+'.join(map(str, needs))}")
        totals.append(sum(needs))
    meaning = _equation(
        [(marks.name(each), way * sign) for each, way in border], totals[0] - totals[1]
    )
    return f"{sides[0]}, and {sides[1]}; that means {meaning}"


def _equation(terms: list[tuple[str, int]], difference: int) -> str:
    """In words, that one cell, or the sum or difference of two cells, equals `difference`."""
    first, (second, sign) = terms[0][0], terms[-1]
    if len(terms) == 1:
        return f"{first} is {difference}"
    if sign > 0:
        return f"{first} and {second} make {difference}"
    if difference == 0:
        return f"{first} equals {second}"
    return f"{first} is {abs(difference)} {'more' if difference > 0 else 'less'} than {second}"
