from tests.support import cli
from tests.support.paths import EXAMPLE, IMPOSSIBLE, INSTANCES


def test_one_puzzle_shows_its_candidates(tmp_path):
    result = cli.run("propagate", EXAMPLE, "-o", tmp_path / "p.svg")
    assert result.exit_code == 0
    assert "│89  │" in result.stdout
    assert result.stdout.splitlines()[-1].split()[:2] == ["arc", "open"]
    assert "After arc pruning: open" in (tmp_path / "p.svg").read_text()
    assert cli.run("propagate", "--strength", "all", stdin=IMPOSSIBLE).exit_code == 1


def test_many_puzzles_give_a_row_a_strength():
    title, header, *rows = cli.run("propagate", INSTANCES / "graded").stdout.splitlines()
    assert (title, header.split()[:2]) == ("8 puzzles", ["strength", "solved"])
    solved = {row.split()[0]: int(row.split()[1]) for row in rows}
    assert list(solved) == ["bounds", "can-mask", "sets", "arc", "shave"]
    assert solved["bounds"] < solved["arc"] < solved["shave"] == 8
