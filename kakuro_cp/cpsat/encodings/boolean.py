"""A literal per cell and digit, and one per run and digit set."""

from kakuro_cp.cells import ALL_DIGITS, DIGITS, Run, bit
from kakuro_cp.combinations import digit_sets
from kakuro_cp.cpsat.encodings import plain
from kakuro_cp.cpsat.encodings.redundant import RedundantRules
from kakuro_cp.cpsat.labels import Label
from kakuro_cp.cpsat.model import Model
from kakuro_cp.domains import narrowed_domains


class Encoding(plain.Encoding):
    def build(self) -> Model:
        domains = narrowed_domains(self.puzzle, self.candidates)
        self.redundant = RedundantRules(self.puzzle, self.writer)
        self.writer.cell_variables(domains)
        self.literals = [self.post_digit_literals(*each) for each in enumerate(domains)]
        for run in self.puzzle.runs:
            if run.clue is None:
                self.post_no_repeats(run)
            else:
                self.post_placed_or_left_out(run, self.post_digit_sets(run))
            self.post_sum(run)
        self.redundant.post()
        return self.writer.finish()

    def post_digit_literals(self, index: int, domain: int) -> dict[int, int]:
        """Returns the cell's literal for each digit."""
        cell, digits = self.puzzle.cells[index], DIGITS[domain]
        literals = [self.writer.literal(Label("cell is digit", cell, digit)) for digit in digits]
        self.writer.exactly_one(Label("one digit", cell), literals)
        self.writer.sum_equals(Label("value", cell), [*literals, index], 0, [*digits, -1])
        return dict(zip(digits, literals, strict=True))

    def post_digit_sets(self, run: Run) -> dict[int, int]:
        """Returns the run's literal for each digit set."""
        chosen = {
            held: self.writer.literal(Label("run has set", run, held))
            for held in digit_sets(len(run.cells), run.clue)
        }
        self.writer.exactly_one(Label("one digit set", run), list(chosen.values()))
        return chosen

    def post_placed_or_left_out(self, run: Run, chosen: dict[int, int]) -> None:
        """Each digit is in exactly one cell, unless the chosen set lacks it."""
        needs_digit_balance = self.redundant.needs_digit_balance(run)
        for digit in DIGITS[ALL_DIGITS]:
            places = self.places(run, digit)
            lacking = [literal for held, literal in chosen.items() if not held & bit(digit)]
            if places or len(lacking) < len(chosen):
                self.writer.exactly_one(Label("placed or left out", run, digit), places + lacking)
            if needs_digit_balance:
                holding = [literal for held, literal in chosen.items() if held & bit(digit)]
                self.redundant.holds(run, digit, holding)

    def post_no_repeats(self, run: Run) -> None:
        for digit in DIGITS[ALL_DIGITS]:
            places = self.places(run, digit)
            if len(places) > 1:
                self.writer.at_most_one(Label("at most once", run, digit), places)
            if self.redundant.needs_digit_balance(run):
                self.redundant.holds(run, digit, places)

    def places(self, run: Run, digit: int) -> list[int]:
        """The literals that put the digit in a cell of the run."""
        return [self.literals[cell][digit] for cell in run.indices if digit in self.literals[cell]]
