"""Replacing a file so that a crash leaves either the old contents or the new."""

import os
import time
from contextlib import suppress
from pathlib import Path

_PAUSES = (0.01, 0.04, 0.15, 0.3, 0.5, 1, 1, 2)


def write_atomically(path: Path, data: bytes) -> None:
    """Write beside `path`, then rename. An existing file keeps its permissions."""
    temporary = path.with_name(f".sokoscope-{os.urandom(6).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            with suppress(FileNotFoundError):
                temporary.chmod(path.stat().st_mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _rename(temporary, path)
    finally:
        with suppress(OSError):
            temporary.unlink()


def _rename(source: Path, target: Path) -> None:
    """Windows refuses while another program, such as a virus scanner, has either file open."""
    for seconds in _PAUSES:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(seconds)
    source.replace(target)
