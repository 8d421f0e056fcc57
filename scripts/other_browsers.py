"""Installs Debian's Firefox and WebKit for the tests, where it can."""

import shutil

from chromium import install_from_debian

PACKAGES = {"firefox-esr": "firefox-esr", "WebKitWebDriver": "webkit2gtk-driver", "Xvfb": "xvfb"}
"""By the program that each brings. WebKit cannot run without a display."""

if __name__ == "__main__":
    if missing := [package for program, package in PACKAGES.items() if not shutil.which(program)]:
        install_from_debian(*missing)
