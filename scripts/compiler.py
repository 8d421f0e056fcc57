"""Chooses the engine's C compiler: the machine's own, or else Zig's, which PyPI has."""

import os
import platform
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

ZIG = "ziglang~=0.16.0"
DOWNLOADING_ZIG = (
    "No C compiler was found, so Sokoscope downloads one from PyPI: ziglang, about 100 MB."
)
_ZIG_SYSTEMS = ("linux", "darwin", "win32")
_ZIG_MACHINES = ("x86_64", "amd64", "aarch64", "arm64", "i686", "x86", "armv7l")
_PROBE = """
from setuptools import Extension, setup
setup(ext_modules=[Extension("probe", ["probe.c"])], script_args=["build_ext"])
"""


def has_headers() -> bool:
    """Debian and Fedora package Python's headers apart. No compiler helps without them."""
    return Path(sysconfig.get_path("include"), "Python.h").exists()


def needs_zig() -> bool:
    can_run = sys.platform in _ZIG_SYSTEMS and platform.machine().lower() in _ZIG_MACHINES
    old_mac = platform.mac_ver()[0].startswith(("10.", "11."))
    return can_run and not old_mac and has_headers() and not _has_own_compiler()


def zig_command(source: str, module: str, include_dirs: list[str]) -> list[str]:
    """Compiles and links one extension module."""
    command = [sys.executable, "-m", "ziglang", "cc", "-shared", "-s", source, "-o", module]
    # Left to itself, Zig builds for this very processor, and traps on overflow.
    command += ["-mcpu=baseline", "-fwrapv", "-fno-sanitize=undefined", "-DNDEBUG"]
    headers = [*include_dirs, sysconfig.get_path("include"), sysconfig.get_path("platinclude")]
    command += [f"-I{folder}" for folder in headers]
    if sys.platform == "win32":
        library = "python" + sysconfig.get_config_var("py_version_nodot")
        command += [str(Path(sys.base_prefix, "libs", f"{library}.lib"))]
        command += ["-DMS_WIN64"] if sys.maxsize > 2**32 else []  # Python sets it only for MSVC
    elif sys.platform == "darwin":
        command += ["-undefined", "dynamic_lookup"]
    return command


def _has_own_compiler() -> bool:
    """Only a trial tells: MSVC is not on the PATH, and a compiler may lack its C library."""
    if sys.platform == "darwin" and _is_apples_stub():
        return False
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "probe.c").write_text("#include <Python.h>\nvoid PyInit_probe(void) {}\n")
        return _works(sys.executable, "-c", _PROBE, folder=folder)


def _is_apples_stub() -> bool:
    """Without the developer tools, running it opens a dialog that offers them."""
    name = (os.environ.get("CC") or sysconfig.get_config_var("CC")).split()[0]
    is_apples = (shutil.which(name) or "").startswith("/usr/bin/")
    return is_apples and not _works("/usr/bin/xcode-select", "--print-path")


def _works(*command: str, folder: str | None = None) -> bool:
    return subprocess.run(command, cwd=folder, capture_output=True).returncode == 0
