"""Lets an encoding's file import the files beside it, as a script in that folder could."""

import os
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import ModuleType

# Two encodings in one race, and their caller, may each have a `common.py` of their own. So a
# folder's modules are kept here, and are in `sys.modules` only while its code runs.
_MODULES: dict[str, dict[str, ModuleType]] = defaultdict(dict)


@contextmanager
def importing_beside(file: str | None) -> Iterator[None]:
    if file is None:
        yield
        return
    folder = _folder_of(file)
    own = _MODULES[folder]
    clashing = sys.modules.keys() & {*own, *_modules_in(folder)}
    set_aside = {name: sys.modules.pop(name) for name in clashing}
    count = len(sys.modules)
    sys.path.insert(0, folder)
    sys.modules.update(own)
    try:
        yield
    finally:
        sys.path.remove(folder)
        new = list(sys.modules)[count:]
        for name in new:
            top = name.partition(".")[0]
            place = os.path.join(folder, top)
            if top in new and (os.path.isfile(f"{place}.py") or os.path.isdir(place)):
                own[name] = sys.modules.pop(name)
        sys.modules.update(set_aside)


def files_imported_beside(file: str) -> list[str]:
    files = (getattr(module, "__file__", None) for module in _MODULES[_folder_of(file)].values())
    return list(filter(None, files))


def _folder_of(file: str) -> str:
    return os.path.dirname(os.path.abspath(file))


@cache
def _modules_in(folder: str) -> frozenset[str]:
    """Python's own modules are left out, since the rest of the process relies on them."""
    return frozenset(path.stem for path in Path(folder).glob("*.py")) - sys.stdlib_module_names
