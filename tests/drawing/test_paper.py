import re

import pytest

import kakuro_cp
from kakuro_cp.drawing.pages import _boxes
from kakuro_cp.drawing.paper import paper_of
from tests.support import puzzles


@pytest.mark.parametrize(
    ("size", "points"),
    [("6x9in", (432, 648)), ("5.5 X 8.5 in", (396, 612)), ("148x210mm", (419.5, 595.3))],
)
def test_a_pdf_has_its_trim_size(size, points):
    pdf = kakuro_cp.render(puzzles.graded("8x8-easy"), "pdf", paper=size)
    box = re.search(rb"/MediaBox \[ 0 0 (\S+) (\S+) \]", pdf)
    assert tuple(map(float, box.groups())) == pytest.approx(points, abs=0.1)


def test_the_margin_is_on_the_side_of_the_binding():
    paper = paper_of("6x9in", "0.5in")
    (right_hand,), (left_hand,) = (_boxes(paper, 1, page) for page in (1, 2))
    assert right_hand.left == pytest.approx(paper.edge + 36)
    assert left_hand.left + left_hand.width == pytest.approx(432 - paper.edge - 36)


@pytest.mark.parametrize(
    ("size", "margin", "cause"),
    [
        ("6x9", None, "a size like 6x9in"),
        ("6x9mm", None, "3 to 50 in"),
        ("a4", "12", "like 0.5in or 12mm"),
        ("a5", "3in", "over a third"),
    ],
)
def test_a_bad_size_is_refused(size, margin, cause):
    with pytest.raises(kakuro_cp.OptionError, match=cause):
        paper_of(size, margin)
