"""Stands in for `python -m ziglang` under Wine, where zig.exe does not run.

It hands the build's own arguments to Zig for Linux, and adds only the target.
"""

import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def on_linux(argument: str) -> str:
    drives = os.environ["WINEPREFIX"] + "/dosdevices"
    return re.sub(r"^[A-Z]:", lambda drive: f"{drives}/{drive[0].lower()}", argument).replace(
        "\\", "/"
    )


with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
    script, log, status = (Path(folder, name) for name in ("script", "log", "status"))
    words = [os.environ["LINUX_ZIG"], *map(on_linux, sys.argv[1:]), "-target", "x86_64-windows-gnu"]
    cache = shlex.quote(os.environ["WINEPREFIX"] + "/zig")
    lines = [
        f"export ZIG_GLOBAL_CACHE_DIR={cache} ZIG_LOCAL_CACHE_DIR={cache}",
        f"cd {shlex.quote(on_linux(os.getcwd()))}",
        f"{shlex.join(words)} >{shlex.quote(on_linux(str(log)))} 2>&1",
        f"echo $? >{shlex.quote(on_linux(str(status)))}",
    ]
    script.write_text("\n".join(lines), newline="\n")
    # Wine can start a Linux program but cannot wait for it, so its status comes through a file.
    subprocess.run(["start.exe", "/unix", "/bin/sh", on_linux(str(script))], check=True)
    while not (status.exists() and status.read_text()):
        time.sleep(0.1)
    print(log.read_text(), file=sys.stderr)
    sys.exit(int(status.read_text()))
