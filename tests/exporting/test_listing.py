import kakuro_cp
from tests.support import puzzles


def legend_of(puzzle, encoding="tables"):
    return " ".join(kakuro_cp.export(puzzle, encoding=encoding).split("\n\n")[0].split())


def test_the_legend_explains_only_what_the_model_has(example):
    topics = ("can_mask", "each way to fill a run", "leaves out", "with no table")
    assert all(topic in legend_of(example) for topic in topics)
    assert not any(topic in legend_of(example, "plain") for topic in topics)
    assert "leaves out" not in legend_of(kakuro_cp.parse("\\,4\\,6\\\n\\3,,\n\\7,,"))


def test_redundant_rules_stand_apart_and_only_in_a_dense_grid():
    runs, _, redundant = kakuro_cp.export(puzzles.dense(7, 0)).partition("Redundant rules")
    assert ("_has" in runs, ",0" in runs, "balance of 1" in redundant) == (False, False, True)
    assert "Redundant" not in kakuro_cp.export(puzzles.graded("8x8-easy"))
