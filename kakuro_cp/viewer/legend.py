"""The paragraphs that explain a page. They name only what its frames draw."""

from collections.abc import Iterator, Sequence

from kakuro_cp.viewer.frames import Frame, Topic
from kakuro_cp.wording.words import listing

_SYMBOLS = {
    "circle": "\N{BLACK CIRCLE} try",
    "ring": "\N{WHITE CIRCLE} exclude",
    "square": "\N{BLACK SQUARE} failure",
    "diamond": "\N{BLACK DIAMOND} solved",
    "failed": "\N{BLACK UP-POINTING TRIANGLE} failed subtree",
    "unfinished": "\N{WHITE UP-POINTING TRIANGLE} unfinished",
}


def legend(frames: Sequence[Frame], topics: Sequence[Topic], has_entries: bool) -> Iterator[str]:
    def is_drawn(field: str) -> bool:
        values = [frame.get(field) for frame in frames]
        return any(any(each.values()) if isinstance(each, dict) else each for each in values)

    if "node" in frames[0]:
        drawn = _symbols_in(frames)
        yield (
            f"{', '.join(text for name, text in _SYMBOLS.items() if name in drawn)}. "
            "Choose a node to go there, or a cell for its next node. "
            "In the tree, the arrow keys go to the parent, a child or a sibling."
        )
    marks = {
        "a heavy frame marks the cell in question": topics or any("focus" in f for f in frames),
        "dashes mark the runs concerned": topics or is_drawn("used"),
        "hatching marks a fault": is_drawn("failed"),
        "struck digits have just been removed": is_drawn("struck"),
    }
    if said := [words for words, is_used in marks.items() if is_used]:
        yield f"{listing(said).capitalize()}."
    if has_entries:
        yield "Your own digits are in italics, and hinted ones are blue."
    yield "Keys: arrows, Home, End and Space."


def _symbols_in(frames: Sequence[Frame]) -> set[str]:
    """The shapes of the nodes, and the fates of those that can fold a node below them away."""
    nodes = {index: frame["node"] for index, frame in enumerate(frames) if "node" in frame}
    parents = (
        nodes.get(frames[index].get("base", -1)) for index in nodes if "fate" in nodes[index]
    )
    drawn: set[str] = {parent["fate"] for parent in parents if parent and "fate" in parent}
    return drawn.union("unfinished" if n["shape"] == "open" else n["shape"] for n in nodes.values())
