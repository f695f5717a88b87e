"""Imports OR-Tools when it is first needed, or says why it cannot."""

import sys
from contextlib import suppress
from functools import cache
from importlib import import_module
from types import ModuleType

from kakuro_cp.errors import DependencyError
from kakuro_cp.limits.memory import MEGABYTE, require_room_to_import
from kakuro_cp.propagation.can_mask import can_mask_table

_CP_MODEL = "ortools.sat.python.cp_model"
# Keep these two in step with the requirement in pyproject.toml.
_OLDEST_ORTOOLS = (9, 15)
_FIRST_PYTHON_WITHOUT_ORTOOLS = (3, 15)
# The address space of OR-Tools' libraries, and that of pandas, which `cp_model` imports.
_ORTOOLS_BYTES, _PANDAS_BYTES = 70 * MEGABYTE, 48 * MEGABYTE
# The address space of two threads and a small search.
_WORKING_BYTES = 186 * MEGABYTE

_defers_pandas = False


def defer_pandas() -> None:
    """From now on, load OR-Tools without pandas, which takes longer than all the rest of a solve.

    That meddles with imports, so only the command line asks for it, in its own processes.
    """
    global _defers_pandas
    _defers_pandas = True


@cache
def load_ortools(is_optional: bool = False) -> None:
    """Import OR-Tools and our modules that use it, so that no timing includes them.

    It cannot be unloaded again. So if it `is_optional`, there must also be room for it to work.
    """
    size = _ORTOOLS_BYTES + (0 if _defers_pandas else _PANDAS_BYTES)
    require_room_to_import(_CP_MODEL, size + (_WORKING_BYTES if is_optional else 0))
    try:
        _require_recent(import_module("ortools").__version__)
        if _defers_pandas and "pandas" not in sys.modules:
            _import_without_pandas()
        for name in ("search", "encodings.tables", "encodings.plain", "encodings.boolean"):
            import_module(f"kakuro_cp.cpsat.{name}")
    except (MemoryError, DependencyError):
        raise
    except Exception as error:
        # An extension module that is interrupted while it loads reports an ImportError.
        if isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):
            raise KeyboardInterrupt from None
        cause = str(error)
        if sys.version_info >= _FIRST_PYTHON_WITHOUT_ORTOOLS:
            cause = "version 9.15 is built only for Python 3.14 and earlier"
        raise DependencyError(f"OR-Tools cannot be loaded ({cause})") from error
    from kakuro_cp.cpsat.worker import throw_once

    throw_once()
    can_mask_table()


def _require_recent(version: str) -> None:
    if tuple(map(int, version.split(".")[:2])) < _OLDEST_ORTOOLS:
        needed = ".".join(map(str, _OLDEST_ORTOOLS))
        raise DependencyError(
            f"OR-Tools {needed} or later is needed, and this is {version}: "
            "run `pip install --upgrade ortools`"
        )


def _import_without_pandas() -> None:
    """Import `cp_model` with a stand-in for pandas, which fetches the real one on its first use.

    While it is being imported, `cp_model` uses only two names from pandas, in annotations. If a
    later version needs more, this fails quietly and the ordinary import follows.
    """
    stand_in = sys.modules["pandas"] = ModuleType("pandas")
    vars(stand_in).update(Index=object, Series=object)
    try:
        with suppress(AttributeError, ImportError, TypeError):
            import_module(_CP_MODEL)
    finally:
        del sys.modules["pandas"], stand_in.Index, stand_in.Series
        vars(stand_in)["__getattr__"] = lambda name: getattr(import_module("pandas"), name)
