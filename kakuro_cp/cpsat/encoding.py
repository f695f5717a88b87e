"""What `encoding=` stands for: a built-in encoding, the user's function, or the user's file."""

import os
import runpy
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, get_args

from kakuro_cp.cells import Cell, cell_name
from kakuro_cp.cpsat.loading import load_ortools
from kakuro_cp.cpsat.neighbours import importing_beside
from kakuro_cp.errors import OptionError, TimeLimitError
from kakuro_cp.puzzle import Puzzle

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, IntVar

# The built-in encodings. Each is a module in `encodings`, with a function `encode`.
EncodingName = Literal["tables", "plain", "boolean"]
ENCODINGS: tuple[EncodingName, ...] = get_args(EncodingName)
FILE_SUFFIX = ".py"

Encode = Callable[["CpModel", Puzzle], Mapping[Cell, "IntVar"]]
EncodingChoice = str | os.PathLike[str] | Encode
"""The name of a built-in encoding, the path of a Python file, or a function."""


class Encoding(NamedTuple):
    """An encoding's name. The user's own also has its function, and perhaps the file of that."""

    name: str
    function: Encode | None = None
    file: str | None = None

    @property
    def is_own(self) -> bool:
        return self.function is not None

    def __reduce__(self) -> tuple[Callable[..., "Encoding"], tuple[object, ...]]:
        """A function from a file cannot be pickled, so another process runs that file again."""
        return (encoding_of, (self.file,)) if self.file else (Encoding, tuple(self))


TABLES, PLAIN, BOOLEAN = map(Encoding, ENCODINGS)


def encoding_of(choice: EncodingChoice) -> Encoding:
    """A file is run as Python code, to get its function `encode`."""
    if callable(choice):
        name = getattr(choice, "__name__", type(choice).__name__)
        return Encoding(f"{name}()" if name in ENCODINGS else name, choice)
    if isinstance(choice, str) and choice in ENCODINGS:
        return Encoding(choice)
    path = os.fspath(choice) if isinstance(choice, str | os.PathLike) else ""
    if not isinstance(path, str) or not path.endswith(FILE_SUFFIX):
        raise OptionError(
            f"unknown encoding {choice!r}: choose from {', '.join(ENCODINGS)}, or name a .py file"
        )
    try:
        source = Path(path).read_bytes()
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise OptionError(f"cannot read the encoding {path}: {cause}") from None
    return Encoding(os.path.basename(path), _function_in(path, source), path)


@lru_cache(maxsize=64)
def _function_in(path: str, source: bytes) -> Encode:
    """Run the user's file, and return its function `encode`.

    `source` is only part of the cache's key, so that an edited file is run again.
    """
    # The file may import OR-Tools itself, which would go round our checks.
    load_ortools()
    with _users_errors(path, path), importing_beside(path):
        function: Encode | None = runpy.run_path(path).get("encode")
    if not callable(function):
        raise OptionError(f"{path} has no function encode(model, puzzle)")
    return function


def own_cells(
    name: str, function: Encode, model: "CpModel", puzzle: Puzzle
) -> dict[Cell, "IntVar"]:
    """Run the user's encoding, and check that it returns a variable for each white cell."""
    from ortools.sat.python.cp_model import IntVar

    with _users_errors(name, getattr(getattr(function, "__code__", None), "co_filename", None)):
        returned: Any = function(model, puzzle)
    expected = (
        f"the encoding {name} must return a dict from each white cell (row, col) to its IntVar"
    )
    if not isinstance(returned, Mapping):
        raise OptionError(f"{expected}, but it returned {type(returned).__name__}")
    cells, taken = {}, set()
    for cell in puzzle.cells:
        if cell not in returned:
            raise OptionError(f"{expected}, but {cell} is missing")
        variable = returned[cell]
        if not isinstance(variable, IntVar):
            raise OptionError(f"{expected}, but {cell} has a {type(variable).__name__}")
        if variable.model_proto is not model.proto:
            raise OptionError(f"{expected}, but that of {cell} belongs to another CpModel")
        if variable.index in taken:
            # The model's `new_constant` returns one variable for all equal givens. Exports need a
            # variable for each cell, so a cell that shares one gets its own.
            shared = variable
            variable = model.new_int_var_from_domain(shared.domain, cell_name(cell))
            model.add(variable == shared)
        taken.add(variable.index)
        cells[cell] = variable
    return cells


@contextmanager
def _users_errors(name: str, file: str | None) -> Iterator[None]:
    """Report an exception in the user's code by its last line in the user's `file`."""
    try:
        yield
    except (TimeLimitError, MemoryError):
        raise
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        places = [(each.lineno, each.line) for each in frames if each.filename == file]
        cause = f"{type(error).__name__}: {error}"
        if isinstance(error, SyntaxError) and error.filename == file:
            places, cause = [(error.lineno, error.text)], f"{type(error).__name__}: {error.msg}"
        where = f"the encoding {name}"
        if places:
            number, line = places[-1]
            where = f"{file}, line {number}"
            cause += f", in: {line.strip()}" if line else ""
        raise OptionError(f"{where}: {cause}") from error
