"""The instantiations that ACE and Choco print for the `xcsp3` export."""

import re

from kakuro_cp.cells import DIGITS, cell_name
from kakuro_cp.errors import InputError
from kakuro_cp.exporting.values import Exported, Values, whole_value
from kakuro_cp.propagation.domains import narrowed_domains


def read_instantiations(text: str, exported: Exported) -> list[Values]:
    puzzle = exported.puzzle
    text = re.sub(r"(?m)^v\s", "", text)
    found = re.findall(r"<list>([^<]*+)</list>\s*+<values>([^<]*+)</values>", text)
    if len(found) < text.count("<instantiation"):
        raise InputError("an instantiation lacks its list or its values; is the output complete?")
    domains = dict(zip(map(cell_name, puzzle.cells), narrowed_domains(puzzle), strict=True))
    solutions = []
    for listed, written in found:
        names = listed.split()
        tokens: list[str] = []
        for token in written.split():
            # 7x3 is three sevens.
            value, _, times = token.partition("x")
            tokens += [value] * min(whole_value(times or "1"), len(names) + 1 - len(tokens))
        if len(tokens) != len(names):
            raise InputError(f"an instantiation has {len(names)} variables, but not as many values")
        # A star is any value, for a variable that is in no constraint.
        solutions.append(
            {
                name: min(DIGITS[domains[name]]) if token == "*" else whole_value(token)
                for name, token in zip(names, tokens, strict=True)
                if token != "*" or name in domains
            }
        )
    return solutions
