"""Debian's Firefox and WebKit. Playwright needs builds of its own, and Debian has no geckodriver,
so Mozilla's Marionette drives one and Selenium the other. Their methods are nearly the same."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from marionette_driver.marionette import Marionette
from selenium.webdriver import Remote, WebKitGTKOptions
from selenium.webdriver.common.utils import free_port, is_connectable
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection
from support.servers import wait_until

PREFERENCES = {
    "marionette.port": 0,
    # No background networking. The tests' server has an address in figures.
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "app.normandy.enabled": False,
    "app.shield.optoutstudies.enabled": False,
    # Processes that would be started and never used.
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.newtab.preload": False,
    "browser.startup.page": 0,
    "fission.autostart": False,
}


class Page:
    def __init__(self, driver, goto):
        self.driver, self.goto = driver, goto
        driver.set_window_rect(width=1280, height=800)

    def evaluate(self, function, *arguments):
        script = f"return ({function})(...{json.dumps(arguments)})"
        return self.driver.execute_script(script)

    def click(self, selector):
        self.driver.find_element("css selector", selector).click()


@contextmanager
def running(name, *arguments, home, stdout=None, **variables):
    """With an environment that keeps it from the user's own files and desktop."""
    if not (program := shutil.which(name)):
        missing = f"no {name}: run scripts/other_browsers.py"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(missing)
    environment = {"HOME": str(home), "PATH": os.environ["PATH"], "LANG": "C.UTF-8"} | variables
    with subprocess.Popen([program, *arguments], env=environment, stdout=stdout) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def firefox(home):
    profile = home / "profile"
    profile.mkdir()
    lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in PREFERENCES.items()]
    (profile / "user.js").write_text("\n".join(lines))
    flags = ("--headless", "--marionette", "--profile", profile)
    # Without this variable, it ignores services.settings.server.
    with running("firefox-esr", *flags, home=home, MOZ_REMOTE_SETTINGS_DEVTOOLS="1"):
        port = profile / "MarionetteActivePort"
        wait_until(lambda: port.exists() and port.read_text(), seconds=60)
        driver = Marionette(port=int(port.read_text()))
        driver.start_session()
        try:
            yield Page(driver, driver.navigate)
        finally:
            driver.delete_session()


@contextmanager
def webkit(home):
    """Its MiniBrowser needs a display, and has no background networking."""
    screen = ("-displayfd", "1", "-screen", "0", "1280x1000x24")
    with running("Xvfb", *screen, home=home, stdout=subprocess.PIPE) as display:
        variables = {
            "DISPLAY": f":{int(display.stdout.readline())}",
            "NO_AT_BRIDGE": "1",
        }
        port = free_port()
        with running("WebKitWebDriver", f"--port={port}", home=home, **variables):
            wait_until(lambda: is_connectable(port, "127.0.0.1"))
            options = WebKitGTKOptions()
            options.capabilities.pop("browserName")
            patience = ClientConfig(f"http://127.0.0.1:{port}", timeout=60)
            with Remote(RemoteConnection(client_config=patience), options=options) as driver:
                yield Page(driver, driver.get)
