from tests.support import cli
from tests.support.paths import EXAMPLE, IMPOSSIBLE


def test_count():
    assert cli.run("count", EXAMPLE).stdout == "6\n"
    assert cli.run("count", EXAMPLE, "--limit", 4).stdout == "at least 4\n"
    *grids, total = cli.run("count", EXAMPLE, "--print").stdout.split("\n\n")
    assert (len(set(grids)), total) == (6, "6\n")
    late, none = cli.run("count", EXAMPLE, "--time-limit", 0), cli.run("count", stdin=IMPOSSIBLE)
    assert (late.exit_code, late.stdout, none.exit_code, none.stdout) == (
        3,
        "at least 0\n",
        1,
        "0\n",
    )


def test_reaching_the_limit_is_no_time_out():
    for options in (["--limit", 4], ["--limit", 6], ["--limit", 6, "--print"]):
        result = cli.run("count", EXAMPLE, *options)
        assert (result.exit_code, result.stderr) == (0, "")
        assert result.stdout.endswith(f"at least {options[1]}\n")
