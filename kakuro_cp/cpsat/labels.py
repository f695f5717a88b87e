"""What each variable and constraint of a model is, and the name that follows from that."""

from typing import Literal, NamedTuple

from kakuro_cp.cells import DIGITS, Cell, Run, cell_name

Role = Literal[
    # Variables.
    "cell",
    "cell is digit",
    "left-out digit",
    "run holds digit",
    "run has set",
    # Constraints.
    "all different",
    "sum",
    "tuples",
    "left-out digits",
    "one digit",
    "value",
    "one digit set",
    "at most once",
    "placed or left out",
    "balance",
    "across total",
    "down total",
    "excluded",
    # Whatever the user has added.
    "added",
]

_SUFFIXES = {"cell is digit": "is", "left-out digit": "out", "run holds digit": "has"}


class Part(NamedTuple):
    """A connected part of the grid, known by its first cell."""

    first: Cell


class Label(NamedTuple):
    """`detail` is the digit concerned, a digit set's mask, or a left-out digit's rank from 1."""

    role: Role
    owner: Cell | Run | Part | None = None
    detail: int = 0

    @property
    def subject(self) -> str:
        """The owner in words, as in `r2c2 across`."""
        if isinstance(self.owner, Run):
            return self.owner.name
        if isinstance(self.owner, Part):
            return f"part at {cell_name(self.owner.first)}"
        if self.owner is None:
            return "answer" if self.role == "excluded" else "added constraints"
        return cell_name(self.owner)

    @property
    def rule(self) -> str:
        """A constraint's role in words, as in `balance of 5`."""
        if self.role == "balance":
            return f"balance of {self.detail}"
        return f"{self.detail} {self.role}" if self.detail else self.role

    def constraint_name(self) -> str:
        return f"{self.subject}: {self.rule}"

    def variable_name(self) -> str:
        """As in `r2c3`, `r2c3_is5` or `r2c2_across_set589`: a name in every export format."""
        if self.role == "cell":
            return self.subject
        owner = self.subject.replace(" ", "_")
        if self.role == "run has set":
            return f"{owner}_set{''.join(map(str, DIGITS[self.detail]))}"
        return f"{owner}_{_SUFFIXES[self.role]}{self.detail}"


ADDED = Label("added")
EXCLUDED = Label("excluded")
