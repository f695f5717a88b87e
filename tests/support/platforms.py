"""Marks for the tests that some systems cannot run."""

import sys

import pytest

IS_WINDOWS = sys.platform == "win32"
needs_signals = pytest.mark.skipif(IS_WINDOWS, reason="needs POSIX signals")
needs_a_terminal = pytest.mark.skipif(IS_WINDOWS, reason="needs a POSIX pseudo-terminal")
needs_a_shell = pytest.mark.skipif(IS_WINDOWS, reason="needs a POSIX shell")
