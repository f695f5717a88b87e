import random

import kakuro_cp
from kakuro_cp.checking.slips import slip_rank
from kakuro_cp.puzzle import with_clues
from tests.support import cli, puzzles


def changes(suggestion):
    return [(*each[:3], each.should_be) for each in suggestion]


def test_every_pair_mends_the_puzzle_and_the_true_one_is_listed():
    listed = 0
    for seed in range(25):
        typos, runs = puzzles.twice_mistyped(puzzles.graded("8x8-medium"), random.Random(seed))
        report = kakuro_cp.check(typos)
        named = {run[:3]: run for run in typos.runs}
        for pair in report.pairs:
            mended = with_clues(typos, {named[each[:3]]: each.should_be for each in pair.changes})
            found = kakuro_cp.count(mended, limit=2, search="reading").count
            assert (found, len({each[:3] for each in pair.changes})) == (2 - pair.unique, 2)
        if any(each.unique and not slip_rank(*each[3:5]) for each in report.repairs):
            assert not report.pairs
        elif report.status == "unsolvable":
            assert [run[:4] for run in runs] in map(changes, report.suggestions())
            listed += 1
    assert listed > 15


def test_a_slip_in_each_of_two_parts():
    part = ["\\,4\\,6\\", "\\3,,", "\\{},,"]
    text = "\n".join(f"{row.format(8)},{row.format(1)}" for row in part)
    report = kakuro_cp.check(kakuro_cp.parse(text))
    assert report.repairs == ()
    assert [(3, 1, "across", 7), (3, 4, "across", 7)] in map(changes, report.suggestions())


def test_a_likely_pair_ranks_above_a_far_fetched_single_change(shared):
    path = shared / "cases/drafts/two-typos.csv"
    printed = cli.run("check", path).stdout
    pair = "r2c1 across: 28 could be 26, and r6c2 across: 19 could be 14 (unique)"
    assert printed.index(pair) < printed.index("3 could be 10 (unique)")
    (record,) = cli.records(cli.run("check", path, "--json"))
    assert [each["should_be"] for each in record["repairs"]] == [10]


def test_the_picture_marks_a_pair_only_if_it_stands_out(example):
    part = ["\\,4\\,6\\", "\\3,,", "\\{},,"]
    many_fit = kakuro_cp.parse("\n".join(f"{row.format(8)},{row.format(1)}" for row in part))
    assert set(kakuro_cp.check(many_fit)._picture().suspects.values()) == {None}
    swapped = kakuro_cp.parse(kakuro_cp.convert(example).replace("16\\13", "13\\16"))
    picture = kakuro_cp.check(swapped)._picture()
    assert (sorted(picture.suspects.values()), "both red" in picture.caption) == ([13, 16], True)
