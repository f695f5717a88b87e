"""Commands for `--program`, which run on every system."""

import shlex
import sys


def python(code):
    return shlex.join([sys.executable, "-S", "-c", code])


ECHO = python("import sys; print(*sys.argv[1:])")
CAT = python("import sys; print(sys.stdin.read())")
