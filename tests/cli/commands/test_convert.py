import pytest

from kakuro_cp.formats.registry import WRITABLE
from tests.support import cli
from tests.support.paths import TEXT


@pytest.mark.parametrize("to", WRITABLE)
def test_a_format_whose_usual_model_lets_an_unclued_run_repeat_is_noted(to):
    def is_noted(text):
        return "lets digits repeat" in cli.run("convert", "--to", to, stdin=text).stderr

    assert is_noted(TEXT.replace("XX\\14", "XXXXX")) == (to in ("puzzlekit", "pycsp3", "dzn"))
    assert not is_noted(TEXT)
