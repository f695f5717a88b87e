"""An HTML page that steps through hints, one elimination or placement at a time."""

from collections.abc import Iterator

from kakuro_cp.cells import Cell, cell_name
from kakuro_cp.logic.hint import Hint
from kakuro_cp.logic.ladder import LADDER
from kakuro_cp.logic.pencil import PencilMarks
from kakuro_cp.logic.steps import Step
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.viewer.frames import Frame, Squares
from kakuro_cp.viewer.page import page, titled
from kakuro_cp.wording.words import counted


def walk_page(puzzle: Puzzle, digits: list[int], hint: Hint, name: str) -> str:
    """The page for the steps of `hint`, headed by `name`.

    `digits` has the player's digit for each white cell, or 0.
    """
    squares, to_place = Squares(puzzle), {(step.row, step.col) for step in hint.steps}
    known = {
        cell: 0 if cell in to_place else digit
        for cell, digit in zip(puzzle.cells, digits, strict=True)
    }
    pencil = PencilMarks(puzzle, list(known.values()))
    opening: Frame = {
        "contents": squares.contents({cell: [digit] for cell, digit in known.items() if digit}),
        "failed": list(map(squares.of, hint.wrong)),
        "text": "Step forward for a hint." if hint.steps else hint.message or "",
    }
    frames = [opening]
    for step in hint.steps:
        # Pencil marks last for one hint, so all of its frames start from the last placement.
        base: Frame = {"base": len(frames) - 1}
        frames += [base | frame for frame in _frames(step, pencil, squares)]
        pencil.place(step)
    ending = "The puzzle is solved." if hint.status == "solved" else hint.message
    if hint.steps and ending:
        frames.append({"base": len(frames) - 1, "text": ending})
    summary = (
        f"{counted(len(hint.steps), 'placement')}, one elimination at a time. Each rests only on "
        "the digits on the grid. Nothing ahead is shown until you step to it."
    )
    if not hint.steps:
        summary = "There is no step to show."
    printed = dict(zip(puzzle.cells, puzzle.givens, strict=True))
    entered = [squares.of(cell) for cell, digit in known.items() if digit and not printed[cell]]
    return page(puzzle, titled("Hints for", puzzle, name), summary, frames, entered=entered)


def _frames(step: Step, pencil: PencilMarks, squares: Squares) -> Iterator[Frame]:
    goal: Cell = (step.row, step.col)
    said: list[str] = []
    text = step.text
    if step.technique != "naked-single":
        for elimination, marks in zip(step.eliminations, pencil.by_elimination(step), strict=True):
            yield {
                "contents": squares.marks({cell: each.kept for cell, each in marks.items()}),
                "struck": squares.marks({cell: each.struck for cell, each in marks.items()}),
                "focus": squares.of(elimination.removed[0][0]),
                "used": squares.of_runs(elimination.runs),
                "notes": said.copy(),
                "text": elimination.text,
            }
            said.append(elimination.text)
        text = f"{cell_name(goal)} is {step.digit}, by {LADDER[step.technique].idea}."
    yield {
        "contents": squares.contents({goal: [step.digit]}),
        "focus": squares.of(goal),
        "used": squares.of_runs(step.runs),
        "notes": said,
        "text": text,
    }
