"""Our own output of several puzzles is read as a batch."""

import pytest

import kakuro_cp
from tests.support import cli

FORMS = pytest.mark.parametrize("form", [["--json"], ["--to", "puzzlink"]], ids=str)


def generated(*options):
    return cli.run("generate", "6x6", "--seed", 1, *options).stdout


@FORMS
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_each_line_is_a_puzzle(form, encoding, tmp_path):
    (path := tmp_path / "all.txt").write_text(text := generated("--count", 3, *form), encoding)
    numbers = [number for number, line in enumerate(text.splitlines(), 1) if line]
    records = cli.records(cli.run("grade", path, "--json"))
    assert [(each["source"], each["grade"]) for each in records] == [
        (f"{path}:{number}", "medium") for number in numbers
    ]
    assert cli.run("grade", stdin=text).stdout.endswith("3 puzzles: 3 medium\n")
    cli.run("solve", path, "-o", f"{tmp_path}/out/")
    assert len(list((tmp_path / "out").iterdir())) == 3


@FORMS
def test_a_bad_line_is_named_and_the_others_are_read(form):
    lines = list(filter(None, generated("--count", 3, *form).splitlines()))
    lines[1] = lines[1][:-12]
    result = cli.run("grade", "--json", stdin="\n".join(lines))
    assert [each.get("line") for each in cli.records(result)] == [None, 2, None]
    assert (result.exit_code, "standard input, line 2" in result.stderr) == (2, True)


@FORMS
def test_parse_takes_one_and_refuses_several(form):
    assert kakuro_cp.parse(generated(*form)) == kakuro_cp.generate(6, 6, seed=1)
    with pytest.raises(kakuro_cp.InputError, match="a second puzzle starts here"):
        kakuro_cp.parse(generated("--count", 2, *form))


def test_a_grid_that_cites_links_is_one_puzzle():
    links = "".join(
        f"# see {link}\n" for link in generated("--count", 2, "--to", "puzzlink").split()
    )
    assert cli.run("count", stdin=links + generated()).stdout == "1\n"
    assert len(cli.records(cli.run("grade", "--json", stdin=links + generated()))) == 1
