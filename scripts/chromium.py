"""Finds or installs the tests' browser. Run by itself, it adds the quickest one where it can."""

import os
import platform
import shutil
import subprocess
import sys

from environment import say

HEADLESS = "chromium-headless-shell"
"""Chromium without its toolbars, which cost more to open than most tests do to run."""
FULL = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


def find() -> str | None:
    on_the_path = filter(None, map(shutil.which, (HEADLESS, *FULL)))
    return os.environ.get("SOKOSCOPE_BROWSER") or next(on_the_path, None)


def succeeds(*command: str) -> bool:
    return subprocess.run(command, stdout=subprocess.DEVNULL).returncode == 0


def install_from_debian() -> bool:
    """Only on Debian itself: Ubuntu's Chromium is a snap, which cannot be driven."""
    try:
        if sys.platform == "win32" or platform.freedesktop_os_release()["ID"] != "debian":
            return False
    except OSError:
        return False
    sudo = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
    if sudo and not (shutil.which("sudo") and succeeds(*sudo, "true")):
        return False
    say("Installing Debian's Chromium for the browser tests ...")
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    succeeds(*apt, "update")  # one broken source need not stop the install
    return succeeds(*apt, "install", "-y", "--no-install-recommends", HEADLESS)


if __name__ == "__main__" and not shutil.which(HEADLESS):
    install_from_debian()
