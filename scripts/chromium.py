"""Finds or installs the tests' browser. Run by itself, it adds the quickest one where it can."""

import os
import platform
import shutil
import sys

from environment import say, succeeds, updated_apt

HEADLESS = "chromium-headless-shell"
"""Chromium without its toolbars, which cost more to open than most tests do to run."""
FULL = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


def find() -> str | None:
    on_the_path = filter(None, map(shutil.which, (HEADLESS, *FULL)))
    return os.environ.get("SOKOSCOPE_BROWSER") or next(on_the_path, None)


def install_from_debian(*packages: str) -> bool:
    """Only on Debian itself: Ubuntu's browsers are snaps, which cannot be driven."""
    try:
        if sys.platform == "win32" or platform.freedesktop_os_release()["ID"] != "debian":
            return False
    except OSError:
        return False
    if not (apt := updated_apt()):
        return False
    say(f"Installing Debian's {', '.join(packages)} for the browser tests ...")
    return succeeds(*apt, "install", "-y", "--no-install-recommends", *packages)


if __name__ == "__main__" and not shutil.which(HEADLESS):
    install_from_debian(HEADLESS)
