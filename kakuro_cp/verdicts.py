"""A base for results, which warn if one that says "no" is used as a truth value."""

import warnings

POSITIVE = ("solved", "unique", "valid", "hint", "open")


class WarnsIfNegative:
    """`if verify(...)` looks like "if the answer is right", but any object is true.

    Released programs may rely on that, so a result stays true and gives a warning instead.
    """

    __slots__ = ()

    def _negative(self) -> str | None:
        """What the result says, if it is a "no" or has no verdict. Otherwise None."""
        status = getattr(self, "status")  # noqa: B009 - each subclass has its own type for it
        return None if status in POSITIVE else f"its status is {status!r}"

    def __bool__(self) -> bool:
        if negative := self._negative():
            message = (
                f"a {type(self).__name__} is always true, though {negative}: test that instead"
            )
            warnings.warn(message, stacklevel=2)
        return True
