import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import matplotlib
import pytest
from matplotlib.image import imread

import kakuro_cp
from kakuro_cp.drawing.fonts import unprintable


@pytest.mark.parametrize("kind", ["svg", "png", "pdf"])
def test_the_users_settings_do_not_leak_in(example, kind):
    usual = kakuro_cp.render(example, kind, title="Mine")
    settings = {"savefig.facecolor": "black", "savefig.bbox": "tight", "font.style": "italic"}
    with matplotlib.rc_context(settings):
        assert kakuro_cp.render(example, kind, title="Mine") == usual
        assert matplotlib.rcParams["savefig.facecolor"] == "black"


@pytest.mark.parametrize("char", ["\u00a0", "\u3000", "\u200d"])
def test_spaces_and_joiners_are_text(example, char):
    assert kakuro_cp.render(example, title=f"No.{char}1").startswith(f"No.{char}1\n")
    assert "No.\\" not in kakuro_cp.render(example, "svg", title=f"No.{char}1")
    assert kakuro_cp.render(example, "pdf", title=f"No.{char}1").startswith(b"%PDF")


def test_a_cjk_title_shows_in_mupdf(example, tmp_path):
    title = "\u30ab\u30c3\u30af\u30ed"
    if not shutil.which("mutool") or unprintable(title):
        pytest.skip("MuPDF or a CJK font is not installed")

    def ink(text):
        (tmp_path / "a.pdf").write_bytes(kakuro_cp.render(example, "pdf", title=text))
        subprocess.run(["mutool", "draw", "-q", "-o", "a.png", "a.pdf"], cwd=tmp_path, check=True)
        return (1 - imread(tmp_path / "a.png")).sum()

    assert ink(title) > ink("\u3000") + 100


def test_threads_draw_the_same_picture_and_leave_matplotlibs_settings(example):
    import matplotlib

    alone, before = kakuro_cp.render(example, "svg"), dict(matplotlib.rcParams)
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: kakuro_cp.render(example, "svg"), range(16))) == {alone}
    assert dict(matplotlib.rcParams) == before
