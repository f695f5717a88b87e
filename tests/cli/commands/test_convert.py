import pytest

import kakuro_cp
from kakuro_cp.formats.registry import WRITABLE
from tests.support import cli
from tests.support.paths import TEXT, UNIQUE


@pytest.mark.parametrize("to", WRITABLE)
def test_a_format_whose_usual_model_lets_an_unclued_run_repeat_is_noted(to):
    def is_noted(text):
        return "lets digits repeat" in cli.run("convert", "--to", to, stdin=text).stderr

    assert is_noted(TEXT.replace("XX\\14", "XXXXX")) == (to in ("puzzlekit", "pycsp3", "dzn"))
    assert not is_noted(TEXT)


def test_a_players_entries_are_kept_or_missed_aloud_and_hints_start_from_them():
    puzzle = kakuro_cp.load(UNIQUE)
    (first,) = kakuro_cp.hint(puzzle).steps
    entered = kakuro_cp.Puzzle(puzzle.squares, entries={(first.row, first.col): first.digit})
    text = kakuro_cp.convert(entered, "pzprv3")
    assert text != kakuro_cp.convert(puzzle, "pzprv3")
    kept = cli.run("convert", "--to", "pzprv3", stdin=text)
    assert (kept.stdout, kept.stderr) == (text, "")
    assert "entries (1) are left out" in cli.run("convert", "--to", "grid", stdin=text).stderr
    assert cli.run("hint", stdin=text).stdout != cli.run("hint", UNIQUE).stdout


def test_the_help_offers_only_what_can_be_written():
    offered = cli.run("convert", "--help").stdout.split("--to")[1].split("--output")[0]
    assert ("pzprv3" in offered, "twogrid" in offered) == (True, False)
