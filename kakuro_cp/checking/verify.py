"""Judges someone's answer, whole or partly filled."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from threading import Event
from typing import Literal

from kakuro_cp.cells import Cell, bit
from kakuro_cp.checking.answers import parse_answers
from kakuro_cp.checking.conflicts import shrink
from kakuro_cp.cpsat.encoding import EncodingChoice, encoding_of
from kakuro_cp.dfs.probing import PROBE_TURNS
from kakuro_cp.errors import InputError, OptionError, TimeLimitError, require_rows
from kakuro_cp.exporting.solver_output import Answers
from kakuro_cp.exporting.targets import Excluded, excluded_solutions
from kakuro_cp.formats.contest import strict_digits
from kakuro_cp.limits.budget import DEFAULT_SECONDS, Budget, WorkBudget, WorkLimitError
from kakuro_cp.puzzle import Answer, Puzzle, answer_digits, require_puzzle
from kakuro_cp.puzzle.rules import broken_rules
from kakuro_cp.solving.claims import Claim, judge
from kakuro_cp.solving.count import Counter
from kakuro_cp.solving.engines import Dfs
from kakuro_cp.solving.portfolio import portfolio, solutions_of
from kakuro_cp.verdicts import YesOrNo
from kakuro_cp.wording.records import Record, cell_records
from kakuro_cp.wording.words import counted

_QUICK_TURNS = 6
_IF_EXCLUDED = "; if the export ruled out a solution, name that with --exclude"


@dataclass(frozen=True, slots=True)
class Verdict(YesOrNo):
    """The judgement of an answer.

    The status `incomplete` means a partial answer that can be finished, and `unknown` means that
    time ran out before a verdict.

    `broken` describes each rule that the entries break. For a partial answer, `wrong` has the
    entries that no solution holds; if there are none, `incompatible` has a minimal set of
    entries that no solution holds together. `answers` counts the grids in a solver's output, and is
    0 for its claim that there is no solution. `all_solutions` is true if the solver said that it
    had listed every solution, and is right.
    """

    status: Literal["valid", "invalid", "incomplete", "unknown"]
    empty: int
    broken: tuple[str, ...] = ()
    wrong: tuple[Cell, ...] = ()
    incompatible: tuple[Cell, ...] = ()
    complete: bool = True
    answers: int = 1
    all_solutions: bool = False

    def to_dict(self) -> Record:
        """The record that `verify --json` prints, without the file's name (`source`)."""
        return asdict(self) | {
            "broken": list(self.broken),
            "wrong": cell_records(self.wrong),
            "incompatible": cell_records(self.incompatible),
        }


def verify(
    puzzle: Puzzle,
    answer: Answer | str | bytes,
    *,
    time_limit: float | None = DEFAULT_SECONDS,
    strict: bool = False,
    encoding: EncodingChoice = "tables",
    exclude: Excluded = None,
    cancel: Event | None = None,
) -> Verdict:
    """Accept any valid solution. In `answer`, 0 or None leaves a white cell empty.

    Text is read as by `parse_answer`, but may hold several solutions, or say that there is none.
    If `strict`, it must be exactly the contest's tokens, and any fault in it makes it `invalid`.
    If a solver has answered an export of your own encoding, pass that as `encoding`. If that export
    ruled out solutions, pass them as `exclude`, and a claim is then about the others.
    """
    require_puzzle(puzzle)
    if not isinstance(answer, str | bytes):
        require_rows("an answer that is no text", answer)
    budget, chosen = Budget(time_limit, cancel), encoding_of(encoding)
    if strict and exclude is not None:
        raise OptionError("a strict judge takes any solution, so none can be excluded")
    if strict:
        try:
            return _judge_digits(puzzle, strict_digits(_as_bytes(answer), puzzle), budget)
        except InputError as error:
            return Verdict("invalid", 0, (str(error),))
    if isinstance(answer, str | bytes):
        answers = parse_answers(answer, puzzle, encoding=chosen)
        return judge_answers(puzzle, answers, budget, exclude)
    return _judge_grids(puzzle, [answer], _as_set(puzzle, exclude), budget)


def judge_answers(
    puzzle: Puzzle, answers: Answers, budget: Budget, exclude: Excluded = None
) -> Verdict:
    """Judge each grid, and any claim about how many solutions there are beside those excluded."""
    excluded = _as_set(puzzle, exclude)
    if not answers.grids:
        return _judge_claim_of_none(puzzle, Claim(excluded), budget)
    verdict = _judge_grids(puzzle, answers.grids, excluded, budget)
    if answers.claimed is None or verdict.status != "valid":
        return verdict
    # A solver may count solutions that it does not list, so only another count can check this.
    claimed = answers.claimed
    counter = Counter(Dfs(), budget)
    found = counter.count(counter.lower_bounds(puzzle), limit=claimed + len(excluded) + 1)
    if found.timed_out:
        return replace(verdict, complete=False)
    if (count := found.count - len(excluded)) == claimed:
        return replace(verdict, all_solutions=claimed == len(answers.grids))
    truth = ("more" if count > claimed else str(count)) + " beside those excluded" * bool(excluded)
    fault = (
        f"the solver says that there {'is' if claimed == 1 else 'are'} "
        f"{counted(claimed, 'solution')} in all, but the puzzle has {truth}"
        f"{_IF_EXCLUDED if count > claimed and not excluded else ''}"
    )
    return replace(verdict, status="invalid", broken=(fault,))


def _as_set(puzzle: Puzzle, exclude: Excluded) -> frozenset[bytes]:
    return frozenset(map(bytes, excluded_solutions(puzzle, exclude)))


def _judge_grids(
    puzzle: Puzzle, answers: Sequence[Answer], excluded: frozenset[bytes], budget: Budget
) -> Verdict:
    filled = [answer_digits(puzzle, answer) for answer in answers]
    if len(filled) == 1 and bytes(filled[0]) not in excluded:
        return _judge_digits(puzzle, filled[0], budget)
    broken = []
    for number, digits in enumerate(filled, 1):
        faults = ["a cell is empty"] if 0 in digits else list(broken_rules(puzzle, digits))
        if bytes(digits) in excluded:
            faults.append("it is one that was excluded")
        broken += [f"solution {number}: {fault}" for fault in faults]
    return Verdict("invalid" if broken else "valid", 0, tuple(broken), answers=len(answers))


def _judge_digits(puzzle: Puzzle, digits: list[int], budget: Budget) -> Verdict:
    broken = tuple(broken_rules(puzzle, digits))
    if 0 not in digits:
        return Verdict("invalid" if broken else "valid", 0, broken)
    return judge_entries(puzzle, digits, Verdict("invalid", digits.count(0), broken), budget)


def _judge_claim_of_none(puzzle: Puzzle, claim: Claim, budget: Budget) -> Verdict:
    ruling, _ = judge(claim, solutions_of(puzzle, budget))
    if ruling == "unconfirmed":
        return Verdict("unknown", 0, complete=False, answers=0)
    if ruling == "confirmed":
        return Verdict("valid", 0, answers=0)
    fault = f"the solver says that {claim}, but there is{'' if claim.found else _IF_EXCLUDED}"
    return Verdict("invalid", 0, (fault,), answers=0)


def _as_bytes(answer: Answer | str | bytes) -> bytes:
    if isinstance(answer, bytes):
        return answer
    if not isinstance(answer, str):
        answer = " ".join("_" if each is None else str(each) for line in answer for each in line)
    return answer.encode(errors="replace")


def judge_entries(
    puzzle: Puzzle, digits: list[int], verdict: Verdict, budget: Budget, is_exact: bool = True
) -> Verdict:
    """Add to the verdict on a partial answer which of its digits no solution has.

    If not `is_exact`, searches that take long are skipped. What is reported is then still true, but
    `wrong` may miss a digit, and `incompatible` may not be minimal.
    """
    entries = [index for index, digit in enumerate(digits) if digit != puzzle.givens[index]]

    def is_impossible(kept: list[int], budget: Budget) -> bool:
        return portfolio(puzzle, budget, givens={i: digits[i] for i in kept}).first() is None

    def fails(kept: list[int]) -> bool:
        try:
            return is_impossible(kept, budget if is_exact else WorkBudget(budget, _QUICK_TURNS))
        except WorkLimitError:
            return False

    disproved = bool(verdict.broken)
    try:
        if not disproved and not is_impossible(entries, budget):
            return replace(verdict, status="incomplete")
        disproved = True
        search = portfolio(puzzle, budget)
        if (solution := search.first()) is None:
            return replace(verdict, broken=(*verdict.broken, "the puzzle itself has no solution"))
        asked = [bit(digit) if digit else 0 for digit in digits]
        possible = [0] * len(digits)
        prober = search.prober(solution)
        prober.possible_digits(possible, budget, asked, PROBE_TURNS if is_exact else [_QUICK_TURNS])
        wrong = [index for index in entries if not prober.board.candidates(index) & asked[index]]
        together = [] if wrong else shrink(entries, fails)
    except TimeLimitError:
        return replace(verdict, status="invalid" if disproved else "unknown", complete=False)
    return replace(
        verdict,
        wrong=tuple(puzzle.cells[index] for index in wrong),
        incompatible=tuple(puzzle.cells[index] for index in together),
    )
