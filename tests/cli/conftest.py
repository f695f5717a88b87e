import pytest

from tests.support.paths import IMPOSSIBLE, SMALLEST, TEXT


@pytest.fixture
def folder(tmp_path):
    files = {
        "a.txt": TEXT,
        "a.out": SMALLEST,
        "b.txt": TEXT.replace("16\\13", "oops"),
        "c.txt": IMPOSSIBLE,
        "README.md": TEXT,
        "notes.txt": "Some notes.",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    return tmp_path
