"""Coverage-guided fuzzing of one reader: `python -m tests.fuzz READER -max_total_time=120`.

It needs `pip install atheris`. READER is a format, `auto`, `penpa-payload`,
`sheet-payload`, `pattern` or `answer`.
"""

import sys
import tempfile
from importlib import import_module
from pathlib import Path

import atheris

from tests.support.paths import EXAMPLE, SMALLEST
from tests.support.penpa import penpa_link, penpa_text

with atheris.instrument_imports(include=["kakuro_cp"]):
    import kakuro_cp
    from kakuro_cp.cli.console import error_message
    from kakuro_cp.formats.pattern import read_pattern
    from kakuro_cp.formats.registry import FORMATS
    from kakuro_cp.formats.text import plain_text
    from tests.formats.test_workbook import far_rows, ods
    from tests.formats.texts import DIALECTS, TEXTS

    for name in [*FORMATS, "loading", "answer", "workbook"]:
        import_module(f"kakuro_cp.formats.{name}")

READER = sys.argv.pop(1)
PUZZLE = kakuro_cp.load(EXAMPLE)


def read(data):
    try:
        if READER == "answer":
            kakuro_cp.parse_answer(data, PUZZLE)
        elif READER == "penpa-payload":
            kakuro_cp.parse(penpa_link(data.decode(errors="replace")))
        elif READER == "sheet-payload":
            kakuro_cp.parse(ods(data.decode(errors="replace")))
        elif READER == "pattern":
            read_pattern(plain_text(data))
        else:
            kakuro_cp.parse(data, None if READER == "auto" else READER)
    except kakuro_cp.InputError as error:
        # Wording the error must not fail either.
        error_message(error)


if __name__ == "__main__":
    seeds = [*TEXTS.values(), *DIALECTS.values(), penpa_text(PUZZLE), SMALLEST, far_rows("")]
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(seeds):
            Path(corpus, str(number)).write_text(seed, "utf-8")
        atheris.Setup([*sys.argv, corpus], read)
        atheris.Fuzz()
