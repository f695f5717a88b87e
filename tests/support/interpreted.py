"""Imports a second copy of the package from its .py files, as where no compiler is found."""

import sys
from functools import cache
from importlib.machinery import FileFinder, SourceFileLoader
from pathlib import Path
from unittest import mock


class _SourceOnly:
    @staticmethod
    def find_spec(name, path, target=None):
        if name.startswith("kakuro_cp."):
            return FileFinder(path[0], (SourceFileLoader, [".py"])).find_spec(name)
        return None


@cache
def interpreted(name):
    """A module of `kakuro_cp`. Its arrays are lists, so an index out of bounds is caught."""
    from importlib import import_module

    core = ("kakuro_cp.dfs", "kakuro_cp.generator")
    package = sys.modules["kakuro_cp"]
    # Shared with the compiled copy, so that puzzles and errors are of the same classes.
    for shared in ("cython", "kakuro_cp.logic.grade", "kakuro_cp.solving.solve"):
        import_module(shared)
    with (
        mock.patch.dict(sys.modules),
        mock.patch.dict(vars(package)),
        mock.patch.object(sys, "meta_path", [_SourceOnly, *sys.meta_path]),
    ):
        for loaded in [each for each in sys.modules if each.startswith(core)]:
            del sys.modules[loaded]
        module = import_module(f"kakuro_cp.{name}")
        assert Path(sys.modules["kakuro_cp.dfs.board"].__file__).suffix == ".py"
    return module
