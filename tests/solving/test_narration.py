import re

import kakuro_cp
from tests.support import puzzles
from tests.support.paths import INSTANCES

KINDS = [
    r"For the smallest solution, let r\d+c\d+ be \d",
    r"Fail: the across and down sums cannot balance among \d+ across at r\d+c\d+",
    r"Try \d in r\d+c\d+\. can_mask: across \d+, down \d+",
    r"The \w+ helper found digits",
    r"Fail: the clues contradict each other",
]


def test_the_log_has_words_for_the_rarer_events(example, monkeypatch):
    monkeypatch.setattr("kakuro_cp.dfs.fixed_order._STEPS_PER_SLICE", 1)
    lines = []
    for puzzle, options in [
        (puzzles.loose(8, 0), {"smallest": True}),
        (puzzles.loose(9, 2, 0.2), {}),
        (example, {"search": "reading"}),
        (example.with_clue(example.runs[-1], 45), {"search": "reading"}),
        *((kakuro_cp.load(path), {}) for path in (INSTANCES / "dense").iterdir()),
    ]:
        kakuro_cp.solve(puzzle, engine="dfs", log=lines.append, **options)
    assert [kind for kind in KINDS if not re.search(kind, "\n".join(lines))] == []
