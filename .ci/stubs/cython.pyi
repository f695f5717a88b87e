# The `cython` module ships no types. These are the parts of it that the core uses.
import builtins
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import TypeVar

_F = TypeVar("_F")

compiled: bool
nogil: AbstractContextManager[None, None]
int: object
p_int: object
p_char: object
p_longlong: object
p_ushort: object

def locals(**types: object) -> Callable[[_F], _F]: ...
def sizeof(kind: object) -> builtins.int: ...
def cast(kind: object, value: object) -> list[builtins.int]: ...
