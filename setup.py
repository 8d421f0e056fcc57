"""Compiles the engine: every module in solver/ that has a .pxd file beside it."""

import os
import shutil
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

SOLVER = Path("solver")
MIRROR = Path("build/include")
CORES = min(os.cpu_count() or 1, 16)
OPTIMISATION = [] if "-O" in os.environ.get("CFLAGS", "") else ["-O2"]
DIRECTIVES = {
    "language_level": 3,
    # C types come from the .pxd files and from inference; annotations are for mypy alone.
    "annotation_typing": False,
    "infer_types": True,
    "cdivision": True,
    "binding": False,
    "auto_pickle": False,
}


def mirror_declarations() -> None:
    """Lay the .pxd files out under their import names, which is where cimport looks."""
    for source in [*SOLVER.rglob("*.pxd"), *SOLVER.rglob("__init__.py")]:
        target = MIRROR / "sokoscope" / source
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(source, target)


def extension(declarations: Path) -> Extension:
    native = declarations.with_suffix(".pyx")
    source = native if native.exists() else declarations.with_suffix(".py")
    return Extension(
        ".".join(["sokoscope", *declarations.with_suffix("").parts]),
        [source.as_posix()],
        include_dirs=[(SOLVER / "engine").as_posix()],
        extra_compile_args=[] if os.name == "nt" else [*OPTIMISATION, "-g0"],
        optional=True,  # without a C compiler, the same files run interpreted
    )


class BuildEngine(build_ext):  # type: ignore[misc]
    """Runs Cython only when compiling, so not for metadata or a source distribution."""

    def run(self) -> None:
        mirror_declarations()
        translated = cythonize(  # type: ignore[no-untyped-call]
            self.extensions,
            build_dir="build/c",
            include_path=[str(MIRROR)],
            compiler_directives=DIRECTIVES,
            nthreads=CORES,
            quiet=True,
        )
        for module, in_c in zip(self.extensions, translated, strict=True):
            module.sources, module.depends = in_c.sources, in_c.depends
        self.parallel = CORES
        super().run()


def packages() -> list[str]:
    folders = ("solver", "server", "static", "templates", "levels")
    found = (path.parent for folder in folders for path in Path(folder).rglob("__init__.py"))
    return [".".join(["sokoscope", *folder.parts]) for folder in found]


if __name__ == "__main__":  # Cython's worker processes may import this file
    setup(
        packages=packages(),
        ext_modules=[extension(path) for path in sorted(SOLVER.rglob("*.pxd"))],
        cmdclass={"build_ext": BuildEngine},
    )
