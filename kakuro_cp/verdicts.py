"""What a result's status means: yes, no, or no verdict."""

from kakuro_cp.errors import TimeLimitError

_YES = ("solved", "unique", "valid", "hint", "open")


def is_yes(status: str) -> bool | None:
    """None stands for no verdict."""
    return None if status == "unknown" else status in _YES


class YesOrNo:
    """A result that tests as it reads, so that `if verify(...)` means "if the answer is right"."""

    __slots__ = ()

    def _is_yes(self) -> bool | None:
        return is_yes(getattr(self, "status"))  # noqa: B009 - each result has its own type for it

    def __bool__(self) -> bool:
        if (answer := self._is_yes()) is None:
            name = type(self).__name__
            raise TimeLimitError(f"this {name} has no verdict, so it is neither true nor false")
        return answer
