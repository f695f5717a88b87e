"""An argument of the wrong type is the caller's mistake, and is reported as one."""

import inspect

import pytest

import kakuro_cp
from tests.support.paths import EXAMPLE, SMALLEST, TEXT, UNIQUE

PUZZLE = kakuro_cp.load(UNIQUE)
REQUIRED = {
    "combos": {"total": 10, "length": 3},
    "compare": {"puzzle": PUZZLE, "contenders": ["dfs"]},
    "generate": {"rows": 5, "cols": 5},
    "load": {"source": EXAMPLE},
    "load_answer": {"source": EXAMPLE, "puzzle": kakuro_cp.load(EXAMPLE)},
    "parse": {"text": TEXT},
    "parse_answer": {"text": SMALLEST, "puzzle": kakuro_cp.load(EXAMPLE)},
    "render": {"items": PUZZLE},
    "verify": {"puzzle": kakuro_cp.load(EXAMPLE), "answer": SMALLEST},
    "Puzzle": {"squares": [[0]]},
}
FUNCTIONS = [*(name for name in kakuro_cp.__all__ if name.islower()), "Puzzle"]
JUNK = [object(), "five", b"5", 2.5, 7, None, [object()], [[object()]], [7], {"a": []}, [[[]]]]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_no_argument_gives_a_bare_error(name):
    function, usual = getattr(kakuro_cp, name), REQUIRED.get(name, {"puzzle": PUZZLE})
    escaped = []
    for argument in inspect.signature(function).parameters:
        for junk in JUNK:
            try:
                result = function(**usual | {argument: junk})
                if name == "solutions":
                    list(result)
            except kakuro_cp.KakuroError:
                pass
            except Exception as error:
                escaped.append(f"{argument}={junk!r}: {error!r}")
    assert not escaped, "\n".join(escaped)


@pytest.mark.parametrize(
    "options",
    [{"time_limit": "5"}, {"params": ["a=1"]}, {"log": True}, {"engine": ["dfs"]}, {"seed": "1"}],
    ids=str,
)
def test_the_error_is_an_option_error(options):
    with pytest.raises(kakuro_cp.OptionError):
        kakuro_cp.solve(PUZZLE, **options)
