"""Each kind of sentence on the search page is checked against the frame that shows it."""

import random
import re
from collections import Counter
from itertools import combinations, product

import kakuro_cp
from kakuro_cp.solving.search_page import Recording, search_page
from tests.support import puzzles
from tests.support.pages import shown
from tests.support.paths import INSTANCES, TEXT

CELL = r"r(\d+)c(\d+)"
RUN = rf"(across|down) at {CELL}"
MOST_FRAMES = 400


class Seen:
    """One frame as its reader sees it, with the grid before and after."""

    def __init__(self, puzzle, frame, before):
        self.puzzle, self.frame, self.before = puzzle, frame, before
        changes = frame.get("contents", {}).items()
        self.after = before | {
            self.cell(square): set(map(int, marks.strip("="))) for square, marks in changes
        }

    def cell(self, square):
        row, col = divmod(int(square), self.puzzle.cols)
        return row + 1, col + 1

    def runs(self):
        named = {(way, int(row), int(col)) for way, row, col in re.findall(RUN, self.frame["text"])}
        return [run for run in self.puzzle.runs if (run.direction, run.row, run.col) in named]

    def given(self, cell):
        return self.puzzle.givens[self.puzzle.cells.index(cell)]

    def in_both(self):
        across, down, both = (set(map(int, digits)) for _, digits in self.frame["table"])
        assert both == across & down
        return both


def start(seen, candidates, choices):
    sizes = [len(digits) for digits in seen.after.values()]
    assert (sum(sizes), sum(size > 1 for size in sizes)) == (candidates, choices)


def tried(seen, digit, *cell):
    assert (digit in seen.before[cell], seen.after[cell], seen.given(cell)) == (True, {digit}, 0)
    assert "table" not in seen.frame or digit in seen.in_both()


def placed(seen, digit, *cell):
    assert digit == seen.given(cell)
    assert digit in seen.in_both()


def excluded(seen, row, col, digit):
    assert digit in seen.before[row, col] - seen.after[row, col]


def assumed(seen, *cell):
    digits = re.findall(r"\d", seen.frame["text"].split(" be ")[1].split(".")[0])
    assert seen.after[cell] <= set(map(int, digits)) <= seen.before[cell]


def removed(seen, candidates, cells):
    lost = [len(seen.before[cell] - seen.after[cell]) for cell in seen.after]
    assert (sum(lost), sum(map(bool, lost))) == (candidates, cells)


def no_digit(seen, *cell):
    assert (seen.in_both(), seen.given(cell)) == (set(), 0)


def given_fails(seen, digit, *cell):
    assert digit == seen.given(cell)
    assert digit not in seen.in_both()


def unfillable(seen):
    (run,) = seen.runs()
    for digits in product(*(seen.after[cell] for cell in run.cells)):
        assert len(set(digits)) < len(digits) or run.clue not in (None, sum(digits))


def unbalanced(seen, at_least, large, most, at_most, small, least):
    high = re.search(r"at least -?\d+ (\w+) \(", seen.frame["text"])[1]
    if "more runs" in seen.frame["text"]:
        return
    higher = [run for run in seen.runs() if run.direction == high]
    lower = [run for run in seen.runs() if run.direction != high]
    hatched = set(map(seen.cell, seen.frame["failed"]))
    cells = [{cell for run in side for cell in run.cells} for side in (higher, lower)]
    assert hatched == cells[0] & cells[1]

    def clues(runs, extreme):
        totals = (map(sum, combinations(range(1, 10), len(run.cells))) for run in runs)
        return sum(run.clue or extreme(each) for run, each in zip(runs, totals, strict=True))

    assert (large, small) == (clues(higher, min), clues(lower, max))
    assert most == sum(max(seen.after[cell]) for cell in cells[0] - hatched)
    assert least == sum(min(seen.after[cell]) for cell in cells[1] - hatched)
    assert at_least == large - most > small - least == at_most


def solution(seen):
    digits = {cell: digit for cell, (digit,) in seen.after.items()}
    for run in seen.puzzle.runs:
        held = [digits[cell] for cell in run.cells]
        assert len(set(held)) == len(held)
        assert run.clue in (None, sum(held))


SENTENCES = {
    r"Start with (\d+) candidates?, and a choice in (\d+)": start,
    rf"Try (\d) in {CELL}": tried,
    rf"Place the given (\d) in {CELL}": placed,
    rf"Go back: {CELL} is not (\d)": excluded,
    rf"let {CELL} be": assumed,
    r"That removes (\d+) candidates? from (\d+)": removed,
    rf"no digit for {CELL}": no_digit,
    rf"the given (\d) in {CELL} is not in": given_fails,
    r"cannot be filled": unfillable,
    r"cannot balance: " + r"[^-\d]+(-?\d+)" * 6: unbalanced,
    r"A solution|found this solution": solution,
}
# These tell of the search as a whole, which one frame cannot show.
NOT_ABOUT_THE_GRID = (
    r"Restart|helper|There is no solution|on their face|was cut here|went on|solve one part"
)


def cases():
    yield kakuro_cp.load(INSTANCES / "givens.csv"), {"search": "reading"}
    for seed in range(40):
        small, _ = puzzles.small(seed)
        for search in ("adaptive", "reading", "shuffled"):
            yield small, {"search": search}
        loose = puzzles.loose(8, seed, unclued=0.05, givens=0.05)
        yield loose, {"smallest": seed % 2 == 0}
        yield puzzles.mistyped(loose, random.Random(seed))[0], {}


def test_every_sentence_is_true_of_its_frame():
    checked = Counter()
    for puzzle, options in cases():
        recording = Recording()
        result = kakuro_cp.solve(puzzle, trace=recording, **options)
        html = search_page(puzzle, result, options.get("search", "adaptive"), recording, "")
        grids = []
        for frame in shown(html)["frames"][:MOST_FRAMES]:
            seen = Seen(puzzle, frame, grids[frame["base"]] if "base" in frame else {})
            grids.append(seen.after)
            is_known = bool(re.search(NOT_ABOUT_THE_GRID, frame["text"]))
            for pattern, check in SENTENCES.items():
                if found := re.search(pattern, frame["text"]):
                    check(seen, *map(int, found.groups()))
                    checked[check] += 1
                    is_known = True
            assert is_known, frame["text"]
    assert set(checked) == set(SENTENCES.values())


def page_of(puzzle):
    recording = Recording()
    return search_page(puzzle, kakuro_cp.solve(puzzle, trace=recording), "adaptive", recording, "")


def test_the_last_frame_says_what_ended_the_search():
    by_a_helper = page_of(kakuro_cp.load(INSTANCES / "dense/7x7-low-sums.txt"))
    assert "since the sets helper refuted all" in shown(by_a_helper)["frames"][-1]["text"]
    by_flow = page_of(kakuro_cp.parse(TEXT.replace("22\\22", "22\\23")))
    assert ("The flow check did it" in by_flow, "Propagation" in by_flow) == (True, False)
    assert "total 122 but the down clues total 121" in shown(by_flow)["frames"][-1]["text"]


def test_a_part_that_was_solved_is_not_drawn_as_a_failure(example):
    unsolvable = kakuro_cp.load(INSTANCES / "dense/7x7-low-sums.txt")
    top = [[*line, kakuro_cp.Black()] for line in example.squares]
    frames = shown(page_of(kakuro_cp.Puzzle([*top, *unsolvable.squares])))["frames"]
    nodes = [frame["node"] for frame in frames if "node" in frame]
    solved = next(at for at, node in enumerate(nodes) if node["shape"] == "diamond")
    assert solved > 1
    assert [node for node in nodes[:solved] if "fate" in node] == []
    assert ("fate" in nodes[solved + 1], "in the last part" in frames[-1]["text"]) == (True, True)


def test_every_sentence_is_short():
    frames = shown(page_of(kakuro_cp.load(INSTANCES / "loose/30x30.txt")))["frames"]
    assert any("more runs" in frame["text"] for frame in frames)
    assert max(len(frame["text"]) for frame in frames) < 350
