"""The solution files that HiGHS, CBC and GLPK write for the `lp` export."""

import re

from kakuro_cp.errors import InputError
from kakuro_cp.exporting import lp
from kakuro_cp.exporting.values import NAME, Exported, Values, values_by_name


def read_highs(text: str, _: Exported) -> list[Values]:
    primal = text.partition("# Rows")[0]
    return [values_by_name(re.findall(rf"^({NAME}) ++(\S++)", primal, re.MULTILINE))]


def read_highs_table(text: str, _: Exported) -> list[Values]:
    columns = text.partition("\nRows")[0]
    rows = re.findall(rf"(\S++) ++Integer ++({NAME})$", columns, re.MULTILINE)
    return [values_by_name((name, value) for value, name in rows)]


def read_cbc(text: str, _: Exported) -> list[Values]:
    return [values_by_name(re.findall(rf"^[* ]*+\d++ ({NAME}) ++(\S++)", text, re.MULTILINE))]


def read_glpk_report(text: str, _: Exported) -> list[Values]:
    columns = text.partition("Column name")[2]
    return [values_by_name(re.findall(rf"\d ({NAME})\s++\* ++(\S++)", columns))]


def read_glpk_numbers(text: str, exported: Exported) -> list[Values]:
    """This file has no names: it numbers the columns in the order of the exported model."""
    names = lp.column_names(exported.boolean_model())
    values = re.findall(r"^j \d++ (\S++)", text, re.MULTILINE)
    if len(values) < len(names):
        cause = f"expected a value for each of the {len(names)} columns of this puzzle's lp"
        raise InputError(f"{cause}, but there are {len(values)}{exported.advice}")
    return [values_by_name(zip(names, values, strict=False))]
