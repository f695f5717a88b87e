import re
import shutil
import subprocess

import pytest

from tests.support import cli
from tests.support.paths import EXAMPLE, UNIQUE


def pages(*options):
    pdf = cli.run("render", EXAMPLE, UNIQUE, "--to", "pdf", *options).stdout_bytes
    return len(re.findall(rb"/Type /Page\b", pdf))


def test_a_solved_book_needs_no_answers_at_the_back():
    assert (pages(), pages("--solved"), pages("--no-answers")) == (3, 2, 2)


def words_in(book):
    return subprocess.check_output(["pdftotext", book, "-"], text=True)


needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")


@needs_poppler
def test_an_answer_that_is_one_of_several_says_so_on_its_page(tmp_path):
    book = tmp_path / "book.pdf"
    cli.run("render", EXAMPLE, UNIQUE, "-o", book)
    assert words_in(book).count("One of several solutions") == 1
    cli.run("generate", "12x12", "--loose", "--count", 2, "--seed", 1, "-o", book)
    assert words_in(book).count("One of several solutions") == 2


@needs_poppler
@pytest.mark.parametrize(
    ("option", "is_kept"), [("--answers", False), ("--solved", False), ("--no-answers", True)]
)
def test_a_puzzle_without_a_solution_is_named_and_gets_no_place_among_answers(
    tmp_path, option, is_kept
):
    (typo := tmp_path / "typo.txt").write_text(EXAMPLE.read_text().replace("XX\\14", "XX\\18"))
    result = cli.run("render", typo, UNIQUE, option, "-o", book := tmp_path / "book.pdf")
    assert result.exit_code == 1
    assert re.search("typo.txt: .*no solution", result.stderr)
    assert ("1. typo" in words_in(book), "2. " in words_in(book)) == (is_kept, is_kept)
