"""One run as a minimal automaton that reads its cells' digits, in any order of the cells."""

from collections.abc import Sequence
from math import log2

from kakuro_cp.cells import DIGITS, bit
from kakuro_cp.propagation.can_mask import digit_sets


class Automaton:
    """A state stands for the digits used so far.

    Two sets of used digits are the same state if the same digits can complete them.

    `done` says which open cells are filled: bit i is for `cells[i]`.
    """

    def __init__(self, clue: int | None, masks: dict[int, int]) -> None:
        self.cells = [cell for cell, mask in masks.items() if mask.bit_count() > 1]
        self.full = (1 << len(self.cells)) - 1
        self._masks = [masks[cell] for cell in self.cells]
        placed = sum(masks.values()) - sum(self._masks)
        sets = digit_sets(len(masks), clue)
        self._sets: Sequence[int] = [each ^ placed for each in sets if each & placed == placed]
        self._fillings = {0: {0}}
        self._states: dict[int, dict[int, int]] = {}
        self._bits: dict[int, float] = {}

    def left(self, done: int) -> list[int]:
        return [cell for place, cell in enumerate(self.cells) if not done >> place & 1]

    def bits(self, done: int) -> float:
        """The base-2 logarithm of the number of states when the cells `done` are filled."""
        if done not in self._bits:
            self._bits[done] = log2(max(self._state_by_used(done).values()) + 1)
        return self._bits[done]

    def transitions(self, done: int, place: int) -> list[int]:
        """For each state and each digit in the cell at `place`, the next state, or -1."""
        following = self._state_by_used(done | (1 << place))
        # All sets of used digits in one state behave alike, so one example of each state is enough.
        examples = {state: used for used, state in self._state_by_used(done).items()}
        transitions = []
        for _, used in sorted(examples.items()):
            allowed = self._masks[place] & ~used
            for digit in range(1, 10):
                is_allowed = bit(digit) & allowed
                transitions.append(following.get(used | bit(digit), -1) if is_allowed else -1)
        return transitions

    def _used_by(self, done: int) -> set[int]:
        """The masks of the digit sets that the cells `done` can hold together."""
        if done not in self._fillings:
            last = done.bit_length() - 1
            self._fillings[done] = {
                used | bit(digit)
                for used in self._used_by(done & ~(1 << last))
                for digit in DIGITS[self._masks[last] & ~used]
            }
        return self._fillings[done]

    def _state_by_used(self, done: int) -> dict[int, int]:
        if done not in self._states:
            rests = self._used_by(self.full ^ done)
            numbers: dict[frozenset[int], int] = {}
            states = self._states[done] = {}
            for used in self._used_by(done):
                wanted = {each & ~used for each in self._sets if each & used == used}
                if completions := rests & wanted:
                    states[used] = numbers.setdefault(frozenset(completions), len(numbers))
        return self._states[done]
