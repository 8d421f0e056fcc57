"""Install Sokoscope on Windows' Python under Wine, as the README says, and test it there.

It needs Linux on x86-64 with `wine` and `micromamba`, and keeps what it makes in build/wine.
Arguments go to pytest, which by default runs tests/installed.py.
"""

import os
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import compiler
from engine_build import prepare
from environment import ROOT, install_group, say, tool

HOME = ROOT / "build/wine"
PYTHON = HOME / "python"
# Users' folders have spaces and accents.
USER = HOME / "prefix/drive_c/Zoë Smith"
CLONE, SCRIPTS = USER / "sokoscope", USER / "venv/Scripts"
PACKAGE = USER / "venv/Lib/site-packages/sokoscope"
VARIABLES = {
    "WINEPREFIX": str(HOME / "prefix"),
    "WINEPATH": f"Z:{PYTHON};Z:{PYTHON / 'Library/bin'}".replace("/", "\\"),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe=",  # no .NET, browser or debugger
    "SOKOSCOPE_NO_ENGINE": "1",  # see compile_engine
    "LC_ALL": "C.UTF-8",  # by which Wine spells the names of files
}


def wine(program: Path, *arguments: str) -> None:
    """Python cannot start under Wine if a standard stream is a file, so all three are pipes."""
    with subprocess.Popen(
        ["wine", str(program), *arguments],
        cwd=CLONE,
        env=os.environ | VARIABLES,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        assert process.stdout
        while printed := os.read(process.stdout.fileno(), 4096):
            sys.stdout.buffer.write(printed)
            sys.stdout.flush()
    if process.returncode:
        sys.exit(process.returncode)


def fetch_python() -> None:
    place = "--root-prefix", str(HOME / "packages"), "--prefix", str(PYTHON)
    source = "--platform", "win-64", "--override-channels", "--channel", "conda-forge"
    subprocess.run(["micromamba", "create", "-qy", *place, *source, "python=3.11"], check=True)


def mend_python() -> None:
    """Wine 8 loses empty messages in a pipe, which is what wakes a ProcessPoolExecutor."""
    path = PYTHON / "Lib/concurrent/futures/process.py"
    path.write_bytes(path.read_bytes().replace(b'send_bytes(b"")', b'send_bytes(b".")'))


def clone() -> None:
    """The working tree, without what was built for Linux."""
    listing = "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (CLONE / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / name, CLONE / name)


def compile_engine() -> None:
    """Zig for Windows does not run under Wine 8, so Zig for Linux compiles the checkout's C."""
    install_group("compiler", [compiler.ZIG])
    translated = ROOT / "build/c"
    modules = [path.relative_to(ROOT) for path in (ROOT / "solver").rglob("*.pxd")]
    sources = {module: translated / module.with_suffix(".c") for module in modules}
    sources[Path("solver/_cython")] = translated / "sokoscope/solver/_cython.c"
    headers = [str(PYTHON / "include"), str(ROOT / "solver/engine")]
    flags = ["-target", "x86_64-windows-gnu", "-DMS_WIN64", str(PYTHON / "libs/python311.lib")]
    flags += ["-w", *shlex.split(os.environ.get("CFLAGS", "-O2"))]

    def compile_module(module: Path) -> None:
        built = (PACKAGE / module).with_suffix(".pyd")
        _, *command = compiler.zig_command(str(sources[module]), str(built), headers)
        subprocess.run([tool("python"), *command, *flags], check=True)

    with ThreadPoolExecutor(os.cpu_count()) as threads:
        list(threads.map(compile_module, sources))


def main() -> None:
    for program in ("wine", "micromamba"):
        if not shutil.which(program):
            sys.exit(f"This needs {program} on the PATH.")
    if not (PYTHON / "python.exe").exists():
        say("Downloading Python for Windows from conda-forge ...")
        fetch_python()
    mend_python()
    prepare()
    shutil.rmtree(USER, ignore_errors=True)
    clone()
    say("Installing Sokoscope under Wine ...")
    wine(PYTHON / "python.exe", "-m", "venv", "../venv")
    wine(SCRIPTS / "pip.exe", "install", "--quiet", ".")
    wine(SCRIPTS / "pip.exe", "install", "--quiet", "pytest", "python-socketio[client]")
    if "SOKOSCOPE_EXPECT_INTERPRETED" not in os.environ:
        say("Compiling the engine for Windows ...")
        compile_engine()
    wine(SCRIPTS / "pytest.exe", *sys.argv[1:] or ["tests/installed.py"])


if __name__ == "__main__":
    main()
