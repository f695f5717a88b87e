from pathlib import Path

import pytest

from kakuro_cp.cli.sources import expand
from tests.support import cli


def test_a_folder_is_listed_in_natural_order_without_its_other_files(tmp_path):
    kept = ["license-plate.txt", "readme2.txt", "seed8.txt", "seed10.txt"]
    for name in [*kept, "LICENSE", "ReadMe.txt", ".hidden", "seed8.out"]:
        (tmp_path / name).touch()
    assert [Path(source.name).name for source in expand([str(tmp_path)])] == kept


@pytest.mark.parametrize("kind", ["kakuro", "kakuro_edit"])
def test_a_list_of_links_may_have_a_title_with_a_date(kind):
    links = [f"https://puzz.link/p?{kind}/3/3/l3-m-3l{sums}" for sums in ("4738", "4747")]
    result = cli.run("solve", "--json", stdin="\n".join(["Friday 3/4", *links]))
    assert [each["status"] for each in cli.records(result)] == ["solved", "solved"]
