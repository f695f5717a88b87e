"""What to do about a DFS that runs interpreted."""

import os
import shutil
import sysconfig


def how_to_compile() -> str:
    """Advice that names what this machine lacks for building the core."""
    again = "install kakuro-cp again, with pip's --no-cache-dir"
    if not os.path.exists(os.path.join(sysconfig.get_path("include"), "Python.h")):
        return f"install Python's C headers (python3-dev on Debian), and then {again}"
    if not any(map(shutil.which, ("cc", "gcc", "clang", "cl"))):
        return f"install a C compiler, and then {again}"
    return f"{again} and --verbose, which shows why the compiler fails"
