"""Which installed fonts can print a text. matplotlib's own has Latin, Greek and Cyrillic."""

from contextlib import suppress
from functools import cache

from matplotlib.font_manager import fontManager, get_font

_OWN = "DejaVu Sans"


def families_for(text: str) -> list[str]:
    return [_OWN] if text.isascii() else [*dict.fromkeys(filter(None, [_OWN, *map(_family, text)]))]


def unprintable(text: str) -> list[str]:
    return [char for char in text if not char.isascii() and _family(char) is None]


@cache
def _family(char: str) -> str | None:
    for entry in sorted(fontManager.ttflist, key=lambda each: (each.name != _OWN, each.name)):
        with suppress(OSError, RuntimeError):
            # The font of last resort has a box for every character.
            if "Last Resort" not in entry.name and get_font(entry.fname).get_char_index(ord(char)):
                return entry.name
    return None
