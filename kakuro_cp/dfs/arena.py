"""Memory and random numbers that behave alike compiled and interpreted."""

import cython

COMPILED: bool = cython.compiled


class Arena:
    """Owns integer arrays: C pointers when compiled, and bounds-checked lists otherwise."""

    def __init__(self) -> None:
        self.blocks: list[bytearray] = []

    def ints(self, count: int) -> list[int]:
        """`count` zeros, valid for as long as the arena lives."""
        if cython.compiled:
            block = bytearray((count + 1) * cython.sizeof(cython.int))
            self.blocks.append(block)
            return cython.cast(cython.p_int, cython.cast(cython.p_char, block))
        else:  # noqa: RET505 - Cython drops this branch only if it is an `else`
            return [0] * count

    def longs(self, count: int) -> list[int]:
        """As `ints`, but with 64 bits for each number."""
        if cython.compiled:
            return cython.cast(cython.p_longlong, self.ints(2 * count))
        else:  # noqa: RET505
            return self.ints(count)


class Random:
    """Lehmer's generator: it needs no GIL, and a seed gives the same numbers everywhere."""

    def __init__(self, seed: int) -> None:
        self.state = (seed * 2654435761 + 1013904223) % 2147483646 + 1

    def below(self, bound: int) -> int:
        self.state = self.state * 48271 % 2147483647
        return self.state % bound
