"""Loads the file once, and then serves one search after another."""

import json
import os
import signal
import socket
import sys
from dataclasses import asdict
from pathlib import Path
from types import ModuleType

from sokoscope.solver.plugins.sandbox import forking
from sokoscope.solver.plugins.sandbox.faults import Prints, explain
from sokoscope.solver.plugins.sandbox.link import Link
from sokoscope.solver.plugins.sandbox.serving import Servant
from sokoscope.solver.plugins.sandbox.source import PluginOptions, survey
from sokoscope.solver.plugins.sandbox.watchdog import Patience, Watchdog
from sokoscope.solver.plugins.stamps import stamp


def _take_standard_streams(path: Path) -> Link:
    """Keeps the pipes for ourselves: the plugin reads nothing, and writes to standard error."""
    link = Link(os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = Prints(path)
    return link


def _load(path: Path, source: bytes) -> tuple[ModuleType, set[str]]:
    """The module, and the user's other files that went into it."""
    read: set[str] = set()
    loading = True

    def audit(event: str, arguments: tuple[object, ...]) -> None:
        if loading and event == "open":
            file, _, flags = arguments
            written = isinstance(flags, int) and flags & (os.O_WRONLY | os.O_RDWR)
            if isinstance(file, str | os.PathLike) and not written:
                read.add(str(Path(file).absolute()))

    before = set(sys.modules)
    sys.path.insert(0, str(path.parent))
    module = sys.modules["__plugin__"] = ModuleType("__plugin__")
    module.__file__ = str(path)
    sys.addaudithook(audit)
    exec(compile(source, path, "exec"), vars(module))
    loading = False
    imported = (sys.modules[name] for name in sys.modules.keys() - before)
    read |= {str(getattr(one, "__dict__", {}).get("__file__")) for one in imported}
    installed = tuple(f"{top}{os.sep}lib".lower() for top in (sys.prefix, sys.base_prefix))
    theirs = (*installed, "/proc/", "/sys/", "/dev/")
    return module, {file for file in read if not file.lower().startswith(theirs)} - {str(path)}


def main(path: Path, loading: Patience, calling: Patience, door: int | None, owner: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "win32":  # where an orphan gets no new parent for the watchdog to notice
        import psutil

        from sokoscope.solver.processes import end_with_parent

        end_with_parent(psutil.Process(owner).wait)
    link = _take_standard_streams(path)
    try:
        stamps = {str(path): stamp(path)}
        source = path.read_bytes()
        options = PluginOptions.of(path, source)
        loading = loading.unless_set(options.load_seconds)
        calling = calling.unless_set(options.call_seconds)
        # It says who it is, since on Windows the process that was started may be only a launcher.
        link.reply(value=[os.getpid(), options.load_megabytes])
        with Watchdog(path, link, loading, loading=True) as watchdog:
            watchdog.busy = True
            module, read = _load(path, source)
        stamps |= {file: stamp(Path(file)) for file in read}
        found = survey(module, source)
    except BaseException as error:
        link.reply(error=explain(path, error))
        return
    forks = door is not None and not options.keep_globals and forking.is_safe()
    reuse = "fork" if forks else "share" if options.keep_globals else None
    link.reply(value={"reuse": reuse, "stamps": stamps, **asdict(found)})
    if forks:
        link.close()
        copy = forking.copies(socket.socket(fileno=door))
        link = Link(copy.makefile("rb"), copy.makefile("wb"))
        link.reply(value=os.getpid())
    with Watchdog(path, link, calling) as watchdog:
        Servant(path, module, options, link, watchdog).serve()


if __name__ == "__main__":
    try:
        _loading, _calling, _door, _owner = json.loads(sys.argv[2])
        main(Path(sys.argv[1]), Patience(*_loading), Patience(*_calling), _door, _owner)
    finally:
        os._exit(0)  # without waiting for any thread that the plugin started
