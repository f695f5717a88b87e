"""The `check` command, and the wording of its report."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from kakuro_cp.checking.check import checked
from kakuro_cp.checking.report import Check, Given, Repair, WrongColour, is_swap, likeliest
from kakuro_cp.cli import options
from kakuro_cp.cli.batch import Batch, Report
from kakuro_cp.cli.console import show_line
from kakuro_cp.cli.sources import Source, expand
from kakuro_cp.limits.budget import DEFAULT_SECONDS, Budget
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.wording.escaping import printable
from kakuro_cp.wording.words import at_most, counted, listing

_SEVERAL_SLIPS = "there is more than one slip, or a row or column is missing"
_PAIRS_SHOWN = 5
_MOST_TO_PROOFREAD = 16

Suggestion = Sequence[Repair] | WrongColour


def check(
    sources: options.Sources = None,
    output: options.Picture = None,
    time_limit: options.TimeLimit = DEFAULT_SECONDS,
    jobs: options.Jobs = None,
    format: options.From = None,
    as_json: options.Json = False,
) -> int:
    """Prove a puzzle unique, or show where it is ambiguous or which clue is wrong."""
    batch = Batch(expand(sources), format, as_json)
    job = partial(_check, time_limit, as_json)
    picture = batch.picture_file(output)
    return batch.run("Checking", job, processes=jobs, picture=picture, summary=show_line)


def _check(time_limit: float | None, any_conflict: bool, source: Source, puzzle: Puzzle) -> Report:
    report = checked(puzzle, Budget(time_limit), any_conflict)
    size = f"{puzzle.rows}x{puzzle.cols}"
    brief = f"{printable(source.label)}: {_headline(report)}"
    if likeliest(report) and not isinstance(likeliest(report), WrongColour):
        brief += f"; {_changes(likeliest(report))}"
    return Report(
        report.status,
        text="\n\n".join([f"{_headline(report)}\n{_size(puzzle)}", *_details(report)]) + "\n",
        brief=f"{brief} (read as {size})\n",
        records=[report.to_dict()],
        messages=[source.note(note) for note in report.notes],
        drawable=report,
    )


def _size(puzzle: Puzzle) -> str:
    """A skipped row is a common slip, and only the size shows it."""
    sides = f"{counted(puzzle.rows, 'row')} and {counted(puzzle.cols, 'column')}"
    return f"The grid that was read has {sides}, with its frame."


def _has_several_slips(report: Check) -> bool:
    """Whether no single change fits, and no pair stands out."""
    is_explained = likeliest(report) or report.wrong_givens or report.suspect_givens
    return not is_explained and (len(report.drop) > 1 or bool(report.pairs))


def _to_proofread(report: Check) -> list[str]:
    """The clues that most of the pairs change come first, and then those of the conflict."""
    changes = (each for pair in report.pairs for each in pair.changes)
    votes = Counter((each.row, each.col, each.direction, each.clue) for each in changes)
    others = (*report.drop, *report.conflict)
    clues = [clue for clue, _ in votes.most_common()]
    clues += [(run.row, run.col, run.direction, run.clue) for run in others if run.clue]
    names = [f"r{row}c{col} {way} ({clue})" for row, col, way, clue in dict.fromkeys(clues)]
    return at_most(_MOST_TO_PROOFREAD, names, "others")


def _suspicion(changes: Suggestion) -> str:
    if isinstance(changes, WrongColour):
        return f"r{changes.row}c{changes.col} may be {changes.should_be}"
    if is_swap(changes):
        return f"the two sums in r{changes[0].row}c{changes[0].col} may be swapped"
    clues = (f"r{each.row}c{each.col} {each.direction}" for each in changes)
    return f"{listing(clues)} may be mistyped"


def _headline(report: Check) -> str:
    if report.status == "unique":
        return "unique: the search proved that there is exactly one solution"
    if report.status == "unknown":
        found = "one solution was found, but not proved unique" if report.solution else "no verdict"
        return f"unknown: {found} within the time limit (incomplete)"
    ending = "" if report.complete else " (incomplete: the time limit was reached)"
    if report.status == "unsolvable":
        cause = _SEVERAL_SLIPS if _has_several_slips(report) else report.reason
        if likeliest(report):
            cause = _suspicion(likeliest(report))
        return f"no solution: {cause or 'the clues conflict'}{ending}"
    cells = f"{'' if report.complete else 'at least '}{len(report.ambiguous)}"
    varies = "cell varies" if len(report.ambiguous) == 1 else "cells vary"
    if report.wrong_colour:
        ending = f"; {_suspicion(report.wrong_colour[0])}{ending}"
    number = "two" if report.exactly_two else "several"
    return f"not unique: {number} solutions; {cells} {varies}{ending}"


def _details(report: Check) -> Iterator[str]:
    if report.ambiguous:
        yield _marked_grid(report)
        yield "Cells that vary:\n" + "\n".join(
            f"  r{row}c{col}: {' '.join(map(str, digits))}" for row, col, digits in report.ambiguous
        )
    if report.status == "multiple" and report.wrong_colour:
        yield _suggestions(report, "One cell of the other colour would make it unique")
    if report.givens:
        yield _paragraph("These givens would make it unique:", map(_given, report.givens))
    if report.wrong_givens:
        yield _paragraph("These digits are wrong:", map(_given, report.wrong_givens))
        if report.repairs:
            yield _suggestions(report, "If the digits are as printed, the slip may be in a clue")
        return
    if _has_several_slips(report):
        yield _paragraph("Proofread these clues first:", _to_proofread(report))
    singles = len(report.repairs) + len(report.wrong_colour)
    if report.status == "unsolvable" and (singles or report.pairs):
        changes = f"{'' if report.complete else 'At least '}{counted(singles, 'single change')}"
        if report.pairs:
            changes = (
                "Each of these changes, or pairs of changes," if singles else "Each pair of changes"
            )
        yield _suggestions(report, f"{changes} would make it solvable")
    if report.drop and not report.wrong_colour:
        heading = "No single change makes it solvable. The fewest clues to drop"
        heading += ", if the givens are right:" if any(report.puzzle.givens) else ":"
        yield _paragraph(heading, (f"{run.name} ({run.clue})" for run in report.drop))
    elif report.conflict_givens and not report.conflict:
        yield "No change to the clues can help: a given must be wrong."
    if (report.repairs or report.drop) and (suspects := report.suspect_givens):
        yield _paragraph("Or the slip is in one of these givens:", map(_given, suspects))
    yield from _why(report)


def _why(report: Check) -> Iterator[str]:
    items = [f"{run.name} ({run.clue or 'no clue, and no digit twice'})" for run in report.conflict]
    items += [f"the given {_given(given)}" for given in report.conflict_givens]
    # If nothing is suspected, the headline already gives the reason.
    if (likeliest(report) or _has_several_slips(report)) and report.reason:
        yield textwrap.fill(f"Why there is no solution: {report.reason}.", 80)
    if items:
        yield _paragraph("These cannot all hold:" if len(items) > 1 else "This cannot hold:", items)


def _marked_grid(report: Check) -> str:
    rows = [[str(digit or "_") for digit in line] for line in report.solution or ()]
    for row, col, digits in report.ambiguous:
        rows[row - 1][col - 1] = f"[{''.join(map(str, digits))}]"
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(" ".join(map(str.center, line, widths)).rstrip() for line in rows)


def _paragraph(heading: str, items: Iterable[str]) -> str:
    unbroken = ", ".join(item.replace(" ", "\0") for item in items)
    body = textwrap.fill(unbroken, 80, initial_indent="  ", subsequent_indent="  ")
    return heading + "\n" + body.replace("\0", " ")


def _given(given: Given) -> str:
    return f"r{given.row}c{given.col} = {given.digit}"


def _suggestions(report: Check, heading: str) -> str:
    hidden = [pair.changes for pair in report.pairs[_PAIRS_SHOWN:]]
    lines = [f"  {_changes(each)}" for each in report.ranked() if each not in hidden]
    if hidden:
        lines.append(f"  and {counted(len(hidden), 'more pair')} (see --json)")
    return "\n".join([f"{heading}, likeliest first:", *lines])


def _changes(changes: Suggestion) -> str:
    if isinstance(changes, WrongColour):
        return f"{_suspicion(changes)} ({'unique' if changes.unique else 'several solutions'})"
    listed = ", and ".join(
        f"r{each.row}c{each.col} {each.direction}: {each.clue} could be {each.should_be}"
        for each in changes
    )
    if is_swap(changes):
        across, down = changes
        typed, meant = f"{down.clue}\\{across.clue}", f"{down.should_be}\\{across.should_be}"
        listed = f"r{down.row}c{down.col}: {typed} could be {meant}"
    return f"{listed} ({'unique' if changes[0].unique else 'several solutions'})"
