"""Which builds ask for Zig. `.ci/installs` runs the builds themselves."""

import shutil
import sysconfig

import pytest

from kakuro_cp.installing import backend
from tests.support.platforms import IS_WINDOWS


@pytest.fixture
def no_compiler(monkeypatch):
    monkeypatch.setenv("CC", "no-such-compiler")
    monkeypatch.setattr(backend.sys, "platform", "linux")
    monkeypatch.setattr(sysconfig, "get_platform", lambda: "linux-x86_64")


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_a_machine_with_a_compiler_downloads_nothing():
    assert backend.get_requires_for_build_wheel() == []


@pytest.mark.skipif(IS_WINDOWS, reason="CC does not choose the compiler on Windows")
@pytest.mark.usefixtures("no_compiler")
def test_zig_is_asked_for_only_where_it_can_help(tmp_path, monkeypatch):
    assert backend.get_requires_for_build_editable() == [backend.ZIGLANG]
    with monkeypatch.context() as patch:
        patch.setattr(sysconfig, "get_platform", lambda: "freebsd-14-amd64")
        assert backend.get_requires_for_build_wheel() == []
    monkeypatch.setattr(sysconfig, "get_path", lambda _: str(tmp_path))
    assert backend.get_requires_for_build_wheel() == []
