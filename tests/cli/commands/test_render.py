import re

from tests.support import cli
from tests.support.paths import EXAMPLE, UNIQUE


def pages(*options):
    pdf = cli.run("render", EXAMPLE, UNIQUE, "--to", "pdf", *options).stdout_bytes
    return len(re.findall(rb"/Type /Page\b", pdf))


def test_a_solved_book_needs_no_answers_at_the_back():
    assert (pages(), pages("--solved"), pages("--no-answers")) == (3, 2, 2)
