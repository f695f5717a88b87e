from pathlib import Path

from kakuro_cp.cli.sources import expand


def test_a_folder_is_listed_in_natural_order_without_its_other_files(tmp_path):
    kept = ["license-plate.txt", "readme2.txt", "seed8.txt", "seed10.txt"]
    for name in [*kept, "LICENSE", "ReadMe.txt", ".hidden", "seed8.out"]:
        (tmp_path / name).touch()
    assert [Path(source.name).name for source in expand([str(tmp_path)])] == kept
