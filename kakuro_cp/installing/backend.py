"""The build backend: setuptools' own, which also asks for a C compiler if none here works.

That compiler is `ziglang`, a wheel of about 100 MB. The installer fetches it only for the build.
"""

import platform
import sys
import sysconfig
import tempfile
from pathlib import Path

from setuptools import Distribution, Extension
from setuptools.build_meta import *  # noqa: F403 - these are the hooks that need no change
from setuptools.errors import BaseError, CCompilerError

ZIGLANG = "ziglang>=0.17.1,<0.18"
# That release has wheels for these platforms. To ask for it on another would fail the install.
_PLATFORMS_WITH_ZIGLANG = (
    *("win32", "win-amd64", "win-arm64"),
    *("linux-i686", "linux-x86_64", "linux-armv7l", "linux-aarch64"),
    *("linux-ppc64le", "linux-riscv64", "linux-s390x"),
)
_OLDEST_MACOS_WITH_ZIGLANG = 13

_PROBE = """
#include <Python.h>
PyMODINIT_FUNC PyInit_probe(void) { return NULL; }
"""


def get_requires_for_build_wheel(config_settings: object = None) -> list[str]:  # type: ignore[no-redef]
    # Without Python's headers no compiler can build the core, so the download would be in vain.
    has_headers = Path(sysconfig.get_path("include"), "Python.h").exists()
    return [ZIGLANG] if has_headers and _has_ziglang_wheel() and not _compiler_works() else []


get_requires_for_build_editable = get_requires_for_build_wheel


def _has_ziglang_wheel() -> bool:
    if sys.platform == "darwin":
        return int(platform.mac_ver()[0].partition(".")[0]) >= _OLDEST_MACOS_WITH_ZIGLANG
    return sysconfig.get_platform() in _PLATFORMS_WITH_ZIGLANG


def _compiler_works() -> bool:
    """Whether setuptools can build an empty extension module, with the compiler that it finds."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        source = Path(folder, "probe.c")
        source.write_text(_PROBE)
        project = Distribution({"ext_modules": [Extension("probe", [str(source)])]})
        build = project.get_command_obj("build_ext")
        build.build_lib = build.build_temp = folder
        try:
            project.run_command("build_ext")
        except (BaseError, CCompilerError):
            return False
    return True
