"""A literal per cell and digit, and one per run and digit set."""

from kakuro_cp.cells import ALL_DIGITS, DIGITS, Run, bit, cell_name
from kakuro_cp.combinations import digit_sets
from kakuro_cp.cpsat.encodings.narrowed import NarrowedEncoding


class Encoding(NarrowedEncoding):
    def post_cells(self) -> None:
        super().post_cells()
        self.literals = [self.post_digit_literals(index) for index in range(len(self.masks))]

    def post_digit_literals(self, index: int) -> dict[int, int]:
        name = cell_name(self.puzzle.cells[index])
        digits = DIGITS[self.masks[index]]
        literals = [self.writer.literal(f"{name}_is{digit}") for digit in digits]
        self.writer.exactly_one(f"{name}: one digit", literals)
        self.writer.linear(f"{name}: value", [*literals, index], 0, [*digits, -1])
        return dict(zip(digits, literals, strict=True))

    def post_run(self, run: Run, name: str) -> None:
        chosen = {} if run.clue is None else self.post_digit_sets(run, name)
        cells = [self.literals[index] for index in run.indices]
        is_balanced = run in self.holds
        for digit in DIGITS[ALL_DIGITS]:
            places = [literals[digit] for literals in cells if digit in literals]
            lacking = [literal for digits, literal in chosen.items() if not digits & bit(digit)]
            if is_balanced:
                holding = [literal for digits, literal in chosen.items() if digits & bit(digit)]
                self.holds[run][digit] = places if run.clue is None else holding
            if run.clue is None:
                if len(places) > 1:
                    self.writer.at_most_one(f"{name}: {digit} at most once", places)
            elif places or len(lacking) < len(chosen):
                self.writer.exactly_one(f"{name}: {digit} placed or left out", places + lacking)
        self.post_sum(run, name)

    def post_digit_sets(self, run: Run, name: str) -> dict[int, int]:
        prefix = name.replace(" ", "_")
        chosen = {
            digits: self.writer.literal(f"{prefix}_set{''.join(map(str, DIGITS[digits]))}")
            for digits in digit_sets(len(run.indices), run.clue)
        }
        self.writer.exactly_one(f"{name}: one digit set", list(chosen.values()))
        return chosen
