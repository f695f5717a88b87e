"""The build step that compiles the core: all of its modules, or none. Only setuptools runs this.

The modules share C structures, so a compiled one cannot work with an interpreted one.
"""

import os
from importlib.machinery import EXTENSION_SUFFIXES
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
        except (BaseError, CCompilerError) as error:
            self.warn(f"the core will run interpreted, since it cannot be compiled: {error}")
            self.inplace, self.extensions = is_in_place, []
            self.remove_compiled_modules()

    def remove_compiled_modules(self) -> None:
        """Delete every compiled module, since Python would import one in place of its source."""
        folders = [self.build_lib / PACKAGE]
        if self.inplace:
            folders.append(PACKAGE)
        for folder in folders:
            for path in list(folder.rglob("*")):
                if path.name.endswith(tuple(EXTENSION_SUFFIXES)):
                    path.unlink()
