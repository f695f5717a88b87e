"""Lets an encoding's file import the files beside it, as a script in that folder could."""

import os
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType

# Two encodings in one race may each have a `common.py` of their own. So a folder's modules are kept
# here, and are in `sys.modules` only while its code runs.
_MODULES: dict[str, dict[str, ModuleType]] = defaultdict(dict)


@contextmanager
def importing_beside(file: str | None) -> Iterator[None]:
    if file is None:
        yield
        return
    folder = os.path.dirname(os.path.abspath(file))
    own, count = _MODULES[folder], len(sys.modules)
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
