"""Coverage-guided fuzzing of one reader: `python -m tests.fuzz READER -max_total_time=120`.

It needs `pip install atheris`. READER is a format, `auto`, `penpa-payload` or `answer`.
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
    from kakuro_cp.formats.table import FORMATS, WRITABLE

    for name in [*FORMATS, "loading", "answer"]:
        import_module(f"kakuro_cp.formats.{name}")

READER = sys.argv.pop(1)
PUZZLE = kakuro_cp.load(EXAMPLE)


def read(data):
    try:
        if READER == "answer":
            kakuro_cp.parse_answer(data, PUZZLE)
        elif READER == "penpa-payload":
            kakuro_cp.parse(penpa_link(data.decode(errors="replace")))
        else:
            kakuro_cp.parse(data, None if READER == "auto" else READER)
    except kakuro_cp.InputError as error:
        # Wording the error must not fail either.
        error_message(error)


if __name__ == "__main__":
    seeds = [kakuro_cp.convert(PUZZLE, name) for name in WRITABLE]
    seeds += [penpa_text(PUZZLE), penpa_link(penpa_text(PUZZLE)), SMALLEST]
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(seeds):
            Path(corpus, str(number)).write_text(seed)
        atheris.Setup([*sys.argv, corpus], read)
        atheris.Fuzz()
