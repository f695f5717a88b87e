"""The page of a model: the candidates at each stage, and what is posted for each run."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from kakuro_cp.cells import DIGITS, Cell, cell_name
from kakuro_cp.cpsat.model import Model
from kakuro_cp.cpsat.scopes import scopes
from kakuro_cp.dfs import Adaptive
from kakuro_cp.errors import TimeLimitError, VerificationError
from kakuro_cp.exporting.listing import sections
from kakuro_cp.exporting.readback import Readback
from kakuro_cp.limits.budget import Budget
from kakuro_cp.propagation.domains import narrowed_domains
from kakuro_cp.puzzle import Puzzle, starting_masks
from kakuro_cp.puzzle.parts import runs_through
from kakuro_cp.solving.engines import CpSat
from kakuro_cp.solving.solve import solve
from kakuro_cp.viewer.frames import Frame, Squares, Topic
from kakuro_cp.viewer.page import page, titled
from kakuro_cp.wording.words import at_most, counted, listing

_SECONDS_A_STAGE = 10
_ROWS_SHOWN = 1000
_REFUTED = "no solution"

Candidates = Sequence[Sequence[int]]


class _Stage(NamedTuple):
    """One step of the page. `left` has the candidates after it, or else a few words.

    It strikes out those that it has removed from the ones at its `start`, if it has any.
    """

    name: str
    text: str
    left: Candidates | str
    start: Candidates = ()


def write(readback: Readback) -> str:
    model, puzzle = readback.model, readback.model.puzzle
    summary = (
        f"The {model.encoding.name} model has {counted(len(model.proto.variables), 'variable')} "
        f"and {counted(len(model.proto.constraints), 'constraint')}. Step through the stages, "
        "or choose a clue or a cell to see what is posted for it. Choose it again to clear it."
    )
    frames = [_frame(stage, puzzle) for stage in _stages(readback)]
    return page(
        puzzle, titled("The model of", puzzle, readback.source), summary, frames, _topics(readback)
    )


def _stages(readback: Readback) -> Iterator[_Stage]:
    model, puzzle = readback.model, readback.model.puzzle
    cut = [DIGITS[mask] for mask in narrowed_domains(puzzle)]
    domains = [tuple(filter(cell.allows, range(1, 10))) for cell in readback.cells]
    whole = [DIGITS[mask] for mask in starting_masks(puzzle)]
    if model.encoding.is_own:
        declared = list(dict.fromkeys(cell.domain_text() for cell in readback.cells))
        text = f"The encoding gives its cells these domains: {listing(at_most(3, declared))}."
        yield _Stage("Domains", text, domains)
    else:
        text = "Each white cell is an IntVar 1..9, unless its digit is given."
        yield _Stage("1..9", text, whole)
    text = (
        "A cell keeps the digits in the can_mask of both its runs. This is one pass: "
        "propagate --strength can-mask repeats it whenever a cell becomes known. "
    )
    text += "CP-SAT starts from these." if domains == cut else "This model has other domains."
    yield _Stage("can_mask", text, cut, whole)
    start = "starts from" if domains == cut else "sets can_mask aside, and starts again from"
    text = (
        f"CP-SAT's presolve {start} the model's domains. It has the parameters of solve, "
        "but must keep every solution, which can weaken it."
    )
    yield _Stage("CP-SAT's presolve", text, _presolved(model), domains)
    search = Adaptive(puzzle, Budget())
    left = (
        _REFUTED
        if search.refuted_by_propagation()
        else [DIGITS[each] for each in search.candidates()]
    )
    text = (
        "The DFS revises each run's digit sets until none changes. It starts again from "
        "can_mask, so it may keep digits that presolve removed."
    )
    yield _Stage("The DFS's propagation", text, left, cut)
    yield _Stage("Search", "Search decides what is left.", _solution(model))


def _presolved(model: Model) -> Candidates | str:
    engine = CpSat(model.encoding, workers=1, model=model)
    try:
        left = engine.start(model.puzzle, Budget(_SECONDS_A_STAGE)).presolved()
    except TimeLimitError:
        return f"unfinished after {_SECONDS_A_STAGE} s"
    return _REFUTED if left is None else left


def _solution(model: Model) -> Candidates | str:
    """A solution from the DFS, or from CP-SAT if the DFS cannot see all of the model's rules."""
    if model.encoding.is_own or model.is_extended:
        try:
            result = solve(model, time_limit=_SECONDS_A_STAGE)
        except VerificationError as error:
            return f"wrong ({error.cause})"
    else:
        result = solve(model.puzzle, engine="dfs", time_limit=_SECONDS_A_STAGE)
    if grid := result.solution:
        return [[grid[row - 1][col - 1] or 0] for row, col in model.puzzle.cells]
    return _REFUTED if result.status == "unsolvable" else f"none found in {_SECONDS_A_STAGE} s"


def _frame(stage: _Stage, puzzle: Puzzle) -> Frame:
    cells, squares = puzzle.cells, Squares(puzzle)
    if isinstance(stage.left, str):
        return {
            "chapter": f"{stage.name}: {stage.left}",
            "text": f"{stage.text} Result: {stage.left}.",
        }
    left = dict(zip(cells, stage.left, strict=True))
    lost = {
        cell: [digit for digit in digits if digit not in left[cell]]
        for cell, digits in zip(cells, stage.start, strict=False)
    }
    count = counted(sum(map(len, stage.left)), "candidate")
    before = f"{sum(map(len, stage.start)):,} to " if stage.start else ""
    return {
        "chapter": f"{stage.name}: {before}{count}",
        "text": stage.text,
        "contents": squares.contents(left),
        "struck": squares.marks(lost),
    }


def _topics(readback: Readback) -> list[Topic]:
    """What the page shows when a clue or a cell is clicked.

    A clue leads to its run's section of the listing, and a cell to each section about it.
    """
    model, puzzle = readback.model, readback.model.puzzle
    squares = Squares(puzzle)
    runs = {run.name: run for run in puzzle.runs}
    cells_of: dict[str, set[Cell]] = {name: set(run.cells) for name, run in runs.items()}
    # A constraint that is tied to no cell, or a search strategy, concerns the whole grid.
    for constraint, scope in zip_longest(readback.constraints(), scopes(model, readback.budget)):
        if constraint.subject not in runs:
            cells_of.setdefault(constraint.subject, set()).update(scope or puzzle.cells)
    topics: list[Topic] = []
    related: dict[Cell, list[int]] = {cell: [] for cell in puzzle.cells}
    own_lines: dict[str, list[str]] = {cell_name(cell): [] for cell in puzzle.cells}
    for heading, listed, subject in sections(readback, _ROWS_SHOWN):
        lines = [line.whole() for line in listed if line.text]
        if subject in own_lines:
            own_lines[subject] = lines
            continue
        cells = cells_of.get(subject, set())
        used = sorted(map(squares.of, cells))
        topic: Topic = {"name": heading, "text": "\n".join([heading, *lines]), "used": used}
        if (run := runs.get(subject)) and not run.starts_at_edge:
            topic["used"] = squares.of_runs([run])
            topic["square"], topic["half"] = squares.of(run.clue_cell), run.direction
        for cell in cells:
            related[cell].append(len(topics))
        topics.append(topic)
    for (cell, crossing), variable in zip(
        runs_through(puzzle).items(), readback.cells, strict=True
    ):
        domain = f"{variable.name} in {variable.domain_text()}"
        topics.append(
            {
                "name": f"cell {variable.name}",
                "text": "\n".join([domain, *own_lines[variable.name]]),
                "used": squares.of_runs(crossing),
                "square": squares.of(cell),
                "related": related[cell],
            }
        )
    return topics
