"""Finds the proxy tests' nginx. Run by itself, it fetches Debian's if there is none."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from environment import ROOT, say, updated_apt

UNPACKED = ROOT / "build" / "nginx"


def find() -> str | None:
    folders = [*os.get_exec_path(), "/usr/sbin", str(UNPACKED / "usr" / "sbin")]
    return shutil.which("nginx", path=os.pathsep.join(folders))


def unpack_from_debian() -> None:
    """Installing the package would start a service on port 80, now and at every boot."""
    say("Unpacking Debian's nginx for the proxy tests ...")
    updated_apt()
    UNPACKED.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["apt-get", "-qq", "download", "nginx"], cwd=folder, check=True)
        [package] = Path(folder).glob("*.deb")
        subprocess.run(["dpkg-deb", "--extract", package, UNPACKED], check=True)


if __name__ == "__main__" and not find() and shutil.which("apt-get"):
    unpack_from_debian()
