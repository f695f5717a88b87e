"""Each measurement as a line of CSV."""

import csv
import io

from kakuro_cp.stats import RECORDED
from kakuro_cp.wording.escaping import printable

_COLUMNS = (
    *("source", "contender", "status", "unique", *RECORDED),
    *("build_samples", "search_samples", "disagreement"),
    *("seed", "cpu_seconds", "rows", "cols", "cells", "settings", "fault"),
    *("raced_seconds", "time_kind", "effort", "integers", "booleans"),
)
CSV_HEADER = ",".join(_COLUMNS)


def csv_line(source: str, record: dict[str, object]) -> str:
    def cell(value: object) -> object:
        if isinstance(value, dict):
            value = " ".join(map("=".join, value.items()))
        if isinstance(value, list):
            return " ".join(map(str, value))
        if isinstance(value, str) and value != "-":
            text = printable(value)
            # A spreadsheet would run a file name like this as a formula.
            return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
        return value

    record = {"source": source} | record
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow([cell(record[name]) for name in _COLUMNS])
    return line.getvalue()
