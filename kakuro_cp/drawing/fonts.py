"""Which installed fonts can print a text. matplotlib's own has Latin, Greek and Cyrillic."""

from contextlib import suppress
from functools import cache

from matplotlib.font_manager import FontEntry, fontManager, get_font

from kakuro_cp.wording.escaping import is_spacing

_OWN = "DejaVu Sans"


def families_for(text: str) -> list[str]:
    return list(dict.fromkeys([_OWN, *(font.name for font in _fonts_for(text))]))


def unprintable(text: str) -> list[str]:
    return [char for char in with_known_spaces(text) if not char.isascii() and not _font(char)]


def with_known_spaces(text: str) -> str:
    """Replace each kind of space that no font has by a plain one, or it would print as a box."""
    return "".join(" " if is_spacing(char) and not _font(char) else char for char in text)


def needs_postscript_outlines(text: str) -> bool:
    """Whether the text needs a font with PostScript outlines, as most CJK fonts are.

    Such a font has the version 0.5 in its `maxp` table.
    """
    tables = (get_font(font.fname).get_sfnt_table("maxp") for font in _fonts_for(text))
    return any(table is not None and table["version"][0] == 0 for table in tables)


def _fonts_for(text: str) -> list[FontEntry]:
    return [font for char in text if not char.isascii() and (font := _font(char))]


@cache
def _font(char: str) -> FontEntry | None:
    for entry in sorted(fontManager.ttflist, key=lambda each: (each.name != _OWN, each.name)):
        with suppress(OSError, RuntimeError):
            # matplotlib's "Last Resort" font claims every character, but draws only boxes.
            if "Last Resort" not in entry.name and get_font(entry.fname).get_char_index(ord(char)):
                return entry
    return None
