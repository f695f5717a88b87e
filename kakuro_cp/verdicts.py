"""Results are always true, as any object is. Where that would mislead, they warn."""

import warnings

POSITIVE = ("solved", "unique", "valid", "hint", "open")


class WarnsIfNegative:
    """`if verify(...)` reads as "if it is right". Programs may rely on its being true, though."""

    __slots__ = ()

    def _negative(self) -> str | None:
        """What the result says, if that is a no or no verdict."""
        status = getattr(self, "status")  # noqa: B009 - each subclass has its own type for it
        return None if status in POSITIVE else f"its status is {status!r}"

    def __bool__(self) -> bool:
        if negative := self._negative():
            message = (
                f"a {type(self).__name__} is always true, though {negative}: test that instead"
            )
            warnings.warn(message, stacklevel=2)
        return True
