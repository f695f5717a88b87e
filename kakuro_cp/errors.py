"""The package's errors. Contradictory clues are a result, never one of these."""

from collections.abc import Collection, Iterable, Mapping
from numbers import Integral
from operator import index
from types import UnionType
from typing import TypeVar

_EXCERPT_WIDTH = 76
_T = TypeVar("_T")


class KakuroError(Exception):
    """Base class of every error that the package raises."""


class InputError(KakuroError):
    """A puzzle or an answer that cannot be read. Lines, columns and cells count from 1."""

    def __init__(
        self,
        cause: str,
        *,
        source: str | None = None,
        line: int | None = None,
        column: int | None = None,
        cell: tuple[int, int] | None = None,
        text: str | None = None,
        advice: str = "",
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.source = source
        self.line = line
        self.column = column
        self.cell = cell
        self.text = text
        self.advice = advice

    def __str__(self) -> str:
        place = [self.source] if self.source else []
        if self.line is not None:
            place.append(f"line {self.line}")
        if self.cell is not None:
            place.append(f"cell r{self.cell[0]}c{self.cell[1]}")
        return f"{', '.join(place)}: {self.cause}" if place else self.cause

    @property
    def excerpt(self) -> str:
        """The offending line, with a caret under the mistake if its column is known."""
        if self.text is None:
            return ""
        offset = (self.column or 1) - 1
        start = max(0, min(offset - _EXCERPT_WIDTH // 2, len(self.text) - _EXCERPT_WIDTH))
        window = self.text[start : start + _EXCERPT_WIDTH]
        shown = "".join(char if char.isprintable() else " " for char in window).rstrip()
        caret = "" if self.column is None else f"\n  {' ' * (offset - start)}^"
        return f"  {shown}{caret}"


class NotAPuzzleError(InputError):
    """Input that resembles no puzzle format at all, as opposed to a puzzle with a mistake."""


class OptionError(KakuroError, ValueError):
    """An argument is out of range, or asks for something that cannot be done."""


class DependencyError(KakuroError):
    """OR-Tools or an optional library cannot be loaded."""


class VerificationError(KakuroError):
    """The engines disagree, or a grid breaks the rules. An engine or an encoding is wrong.

    If a solution was missed, the message shows it below the `cause`.
    """

    def __init__(self, cause: str, missed: str = "") -> None:
        super().__init__(f"{cause}:\n{missed}" if missed else cause)
        self.cause = cause
        self.missed = missed


class TimeLimitError(KakuroError):
    """The time limit ended a job that has no partial result to return."""


def require_choice(what: str, value: str, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise OptionError(f"unknown {what} {value!r}: choose from {', '.join(choices)}")


def require_type(what: str, value: object, kind: type | UnionType, expected: str) -> None:
    if not isinstance(value, kind):
        raise OptionError(f"{what} must be {expected}, not {type(value).__name__}")


def require_rows(what: str, value: object) -> None:
    """Accept any sequence of sequences, such as a NumPy array, but no text."""

    def is_a_list(each: object) -> bool:
        return hasattr(each, "__len__") and not isinstance(each, str | bytes | Mapping)

    if not (is_a_list(value) and isinstance(value, Iterable) and all(map(is_a_list, value))):
        raise OptionError(f"{what} must be a list of rows, not {type(value).__name__}")


def require_function(what: str, value: object) -> None:
    """Accept None too, since every function that the package takes is optional."""
    if value is not None and not callable(value):
        raise OptionError(f"{what} must be a function, not {type(value).__name__}")


def whole_number(value: _T) -> _T | int:
    """Turn another library's integer, such as NumPy's, into an `int`. Leave all else as it is."""
    return index(value) if isinstance(value, Integral) and not isinstance(value, int) else value


def require_range(what: str, value: int, lowest: int, highest: int | None = None) -> int:
    value = whole_number(value)
    if not isinstance(value, int) or value < lowest or (highest is not None and value > highest):
        allowed = f"at least {lowest}" if highest is None else f"from {lowest} to {highest}"
        raise OptionError(f"{what} must be a whole number {allowed}, not {value!r}")
    return value
