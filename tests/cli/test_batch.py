import pytest

from tests.support import cli


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_batch_goes_on_past_bad_files_in_order(folder, jobs):
    result = cli.run("solve", folder, "--json", "--jobs", jobs)
    assert result.exit_code == 2
    assert [(record["source"][-5:], record["status"]) for record in cli.records(result)] == [
        ("a.txt", "solved"),
        ("b.txt", "error"),
        ("c.txt", "unsolvable"),
    ]
    assert "notes.txt: note: not a puzzle" in result.stderr
