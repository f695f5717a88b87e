"""The one place that decides where results go: to standard output, a file, or a folder."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import takewhile
from pathlib import Path, PurePath

from kakuro_cp.cli.console import show, tell
from kakuro_cp.cli.files import is_a_stream, make_folder, require_writable, write_file
from kakuro_cp.cli.sources import STDIN, Source
from kakuro_cp.errors import OptionError
from kakuro_cp.formats import loading


class Destination:
    """What `-o` names. A file that cannot be written is refused here, before the work is done.

    Standard output and a folder take each result as it comes. A file takes all of them on `close`.
    """

    def __init__(
        self, output: str | Path | None = None, inputs: Iterable[str] = (), is_folder: bool = False
    ) -> None:
        self.path = None if output is None or str(output) == "-" else Path(output)
        self.is_folder = is_folder and self.path is not None
        self.file = None if self.is_folder else self.path
        self._inputs = list(inputs)
        self._held: list[str] = []
        if self.file is not None:
            require_writable(self.file, self._inputs)

    @property
    def is_standard_output(self) -> bool:
        return self.path is None

    def write(self, content: str | bytes, name: Path | None = None) -> None:
        """Write one whole result now. In a folder, it goes to the file `name`."""
        if self.path is None:
            show(content)
        elif self.is_folder and name is not None:
            make_folder((self.path / name).parent)
            write_file(self.path / name, content)
        else:
            write_file(self.path, content)

    def require_free(self, name: Path) -> None:
        if self.path is not None and self.is_folder and (self.path / name).exists():
            require_writable(self.path / name, self._inputs)

    def add(self, text: str, name: Path | None = None) -> None:
        """Add one of several results. An empty one writes nothing."""
        if not text:
            if self.path is not None and self.is_folder and name is not None:
                _note_untouched(self.path / name)
        elif self.file is None:
            self.write(text, name)
        else:
            self._held.append(text)

    def close(self) -> None:
        if self._held:
            self.write("".join(self._held))
        elif self.file is not None:
            _note_untouched(self.file)


def names_a_folder(output: str | None) -> bool:
    return output is not None and (output.endswith(("/", os.sep)) or os.path.isdir(output))


def answer_names(sources: Sequence[Source], folder: Path, suffix: str) -> dict[Source, Path]:
    """A file name for each puzzle's answer, with the same subfolders as the puzzles have."""
    paths = {
        source: Path(os.path.abspath(source.name))
        for source in sources
        if source.name != STDIN and not loading.is_link(source.name)
    }
    relative = dict(zip(paths, below_shared_folder(list(paths.values())), strict=True))
    names = {
        source: Path(relative.get(source, f"puzzle-{number}"))
        for number, source in enumerate(sources, 1)
    }
    for source, name in names.items():
        if source.line and source in relative:
            names[source] = name.with_stem(f"{name.stem}-{source.line}")
    uses = Counter(name.with_suffix(suffix) for name in names.values())
    inputs = {os.path.realpath(path) for path in paths.values()}
    chosen = {}
    for source, name in names.items():
        # The puzzle's own suffix is kept if two answers would otherwise get the same name, or if an
        # answer would overwrite a puzzle.
        short = name.with_suffix(suffix)
        is_free = uses[short] == 1 and os.path.realpath(folder / short) not in inputs
        chosen[source] = short if is_free else Path(f"{name}{suffix}")
        if os.path.realpath(folder / chosen[source]) in inputs:
            raise OptionError(f"cannot write {folder / chosen[source]}: it is also an input")
    return chosen


def below_shared_folder(paths: Sequence[PurePath]) -> list[PurePath]:
    """The paths, relative to the folder that they share.

    Paths on several Windows drives share none, so each then starts with its drive's letter.
    """
    folders = [path.parent.parts for path in paths]
    levels = zip(*folders, strict=False)
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    if shared:
        return [PurePath(*path.parts[shared:]) for path in paths]
    return [PurePath(re.sub(r"\W", "", path.drive), *path.parts[1:]) for path in paths]


def _note_untouched(path: Path) -> None:
    if path.is_file() and not is_a_stream(path):
        tell(f"note: nothing was written, so {path} still holds what it held before")
