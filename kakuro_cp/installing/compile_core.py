"""The build step that compiles the core: all of its modules, or none. Only setuptools runs this.

The modules share C structures, so a compiled one cannot work with an interpreted one.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.util import find_spec
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

PACKAGE = Path("kakuro_cp")

DIRECTIVES = {
    # The annotations are for mypy. The C types are in the .pxd files, or are inferred.
    "annotation_typing": False,
    "infer_types": True,
    "cdivision": True,
    # Both features are on by default. Nothing uses them, and they take time to compile.
    "binding": False,
    "auto_pickle": False,
}
# Debug information would double the time to compile.
FLAGS = ["-g0"]
# These modules gain nothing from full optimisation, so they are compiled with less, to save time.
WITHOUT_A_HOT_LOOP = ("scanning", "arena", "lookups", "search", "patching", "shaving")


def core_extensions() -> list[Extension]:
    """A module belongs to the core if a .pxd file lies beside it."""
    extensions = []
    for types in sorted(PACKAGE.rglob("*.pxd")):
        name = ".".join(types.with_suffix("").parts)
        flags = [*FLAGS, "-O1"] if types.stem in WITHOUT_A_HOT_LOOP else FLAGS
        source = types.with_suffix(".py").as_posix()
        extensions.append(Extension(name, [source], extra_compile_args=flags))
    return extensions


def zig_arguments(extension: Extension, target: str) -> list[str]:
    """The arguments with which Zig's C compiler builds one module in a single step."""
    # Left alone, Zig would use every instruction of this processor, and the wheel that pip caches
    # could then crash on another.
    arguments = ["cc", "-shared", "-mcpu=baseline", "-O2", "-s", "-DNDEBUG", "-fwrapv"]
    arguments += [*extension.extra_compile_args, *map(str, extension.sources), "-o", target]
    arguments += ["-I", sysconfig.get_path("include"), "-I", sysconfig.get_path("platinclude")]
    if sys.platform == "win32":
        version = sys.winver.partition("-")[0].replace(".", "")
        arguments += ["-L", os.path.join(sys.base_prefix, "libs"), f"-lpython{version}"]
        # Python's headers work out the size of a pointer only under Microsoft's compiler.
        return [*arguments, "-DMS_WIN64"] if sys.maxsize > 2**32 else arguments
    if sys.platform == "darwin":
        # Python's own functions are in the program that loads the module, and in no library.
        return [*arguments, "-Wl,-undefined,dynamic_lookup"]
    return [*arguments, "-fPIC"]


class BuildAllOrNone(build_ext):
    def finalize_options(self) -> None:
        self.distribution.ext_modules = [*core_extensions()]
        self.parallel = os.cpu_count()
        super().finalize_options()

    def run(self) -> None:
        self.remove_compiled_modules()
        translated = cythonize(self.extensions, compiler_directives=DIRECTIVES)  # type: ignore[no-untyped-call]
        for extension, in_c in zip(self.extensions, translated, strict=True):
            extension.sources = in_c.sources
        is_in_place = self.inplace
        try:
            super().run()
        except (BaseError, CCompilerError, subprocess.CalledProcessError) as error:
            self.warn(f"the core will run interpreted, since it cannot be compiled: {error}")
            self.inplace, self.extensions = is_in_place, []
            self.remove_compiled_modules()

    def build_extension(self, extension: Extension) -> None:
        try:
            super().build_extension(extension)
        except (BaseError, CCompilerError):
            # `backend.py` has had `ziglang` installed if the system has no compiler that works.
            if find_spec("ziglang") is None:
                raise
            self.build_with_zig(extension)

    def build_with_zig(self, extension: Extension) -> None:
        target = Path(self.get_ext_fullpath(extension.name))
        # Zig works in the build's scratch folder. Its cache would otherwise need a home folder that
        # can be written, and its by-products would get into the wheel.
        scratch = Path(self.build_temp, "zig").absolute()
        built = scratch / "modules" / target.name
        built.parent.mkdir(parents=True, exist_ok=True)
        caches = dict.fromkeys(["ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR"], str(scratch))
        command = [sys.executable, "-m", "ziglang", *zig_arguments(extension, str(built))]
        subprocess.run(command, env=caches | dict(os.environ), check=True)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(built, target)

    def remove_compiled_modules(self) -> None:
        """Delete every compiled module, since Python would import one in place of its source."""
        folders = [self.build_lib / PACKAGE]
        if self.inplace:
            folders.append(PACKAGE)
        for folder in folders:
            for path in list(folder.rglob("*")):
                if path.name.endswith(tuple(EXTENSION_SUFFIXES)):
                    path.unlink()
