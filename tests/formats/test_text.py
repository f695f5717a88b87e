import base64
import io
import zlib

import pytest

from kakuro_cp import InputError, parse
from kakuro_cp.formats.text import MAX_BYTES, read_limited
from tests.formats.texts import PUZZLE, TEXTS

SAVINGS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "windows-1252 title": lambda text: f"Rätsel \u2013 Nr. 7\n{text}".encode("cp1252"),
    "pasted from a chat": lambda text: f"```text\n{text}\n```\n",
    "utf-32": lambda text: text.encode("utf-32"),
    "a title in another code page": lambda text: f"\u30ab\u30c3\u30af\u30ed\u3001\n{text}".encode(
        "shift_jis"
    ),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "no last newline": lambda text: text.rstrip("\n"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "comments": lambda text: f"# from the Sunday paper\nKakuro 6 x 6\n2024-01-07\n\n{text}",
    "tabs": lambda text: text.replace(" ", "\t"),
    "non-breaking spaces": lambda text: text.replace(" ", "\u00a0"),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", TEXTS)
def test_files_as_they_are_saved(name, saving):
    assert parse(SAVINGS[saving](TEXTS[name])) == PUZZLE


def bomb():
    packer = zlib.compressobj(wbits=-15)
    packed = packer.compress(bytes(MAX_BYTES + 1)) + packer.flush()
    return "https://example.org/#m=edit&p=" + base64.b64encode(packed).decode()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b" " * (MAX_BYTES + 1), "16 MB"),
        (bomb, "16 MB"),
        (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\0\0\0\1\0\x08\x02", "a picture"),
        (lambda: '{"clues": ' + "[" * 100_000, "nested too deeply"),
        (lambda: '{"clues": ' + "9" * 100_000 + "}", "too long"),
        (lambda: "\\,\\\n" * 501, "limit of 500"),
        (lambda: "\\," * 600 + "\n", "limit of 500"),
        (lambda: "https://puzz.link/p?kakuro/99999/99999/z", "limit of 500x500"),
        (lambda: "?pzprv3/" + "%20" * 2_000_000, "more than a 500x500"),
        (lambda: "pzprv3/kakuro/99999/99999/", "limit of 500x500"),
        (lambda: "h = 99999; w = 99999; grid_data = [||];", "limit of 500x500"),
    ],
)
def test_limits(make, cause):
    with pytest.raises(InputError, match=cause):
        parse(make())


def test_an_endless_stream_is_cut_off():
    class Endless(io.RawIOBase):
        def read1(self, size):
            return b"y\n" * (size // 2)

    assert MAX_BYTES < len(read_limited(Endless())) < 2 * MAX_BYTES
