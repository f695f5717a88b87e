"""The file that `solve --trace` writes: lines of JSON as they come, or a page at the end."""

import json
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from kakuro_cp.cli.console import tell
from kakuro_cp.cli.files import require_writable, write_file
from kakuro_cp.cli.sources import Source
from kakuro_cp.cli.status import OutputError
from kakuro_cp.cli.suffixes import PAGE_SUFFIXES, kind_of
from kakuro_cp.dfs.tracing import Listener
from kakuro_cp.errors import OptionError
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.solving.result import Result
from kakuro_cp.solving.solve import Plan, carry_out


class TraceFile:
    def __init__(self, path: Path, inputs: Iterable[str]) -> None:
        self._path = path
        self._kind = kind_of(path, {".jsonl": "jsonl", **PAGE_SUFFIXES}, None)
        require_writable(path, inputs)

    def solve(self, source: Source, plan: Plan, puzzle: Puzzle, time_limit: float | None) -> Result:
        def traced(listener: Listener) -> Result:
            dfs = replace(plan.dfs, trace=listener)
            return carry_out(plan._replace(dfs=dfs), puzzle, time_limit)

        if self._kind == "jsonl":
            return self._streamed(traced)
        from kakuro_cp.solving.search_page import Recording, search_page
        from kakuro_cp.viewer.page import require_viewable

        require_viewable(puzzle)
        recording = Recording()
        search = plan.dfs.search
        if plan.smallest and search == "shuffled":
            search = "reading"
        try:
            result = traced(recording)
        except KeyboardInterrupt:
            if recording.events:
                write_file(self._path, search_page(puzzle, None, search, recording, source.title))
                tell(f"Interrupted; {self._path} shows the search so far.")
            raise
        write_file(self._path, search_page(puzzle, result, search, recording, source.title))
        return result

    def _streamed(self, traced: Callable[[Listener], Result]) -> Result:
        try:
            with self._path.open("w", encoding="ascii") as stream:
                return traced(lambda event: print(json.dumps(event), file=stream))
        except BrokenPipeError as error:
            raise OutputError(*error.args) from None
        except OSError as error:
            raise OptionError(f"cannot write {self._path}: {error.strerror}") from None
