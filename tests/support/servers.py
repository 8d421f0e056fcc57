"""A real `sokoscope serve` process for tests."""

import re
import shutil
import subprocess
import sysconfig

SOKOSCOPE = shutil.which("sokoscope", path=sysconfig.get_path("scripts"))


class Server:
    """Listens on a free loopback port, unless the arguments give `--port`."""

    def __init__(self, *args, command=(SOKOSCOPE,), **popen):
        arguments = [*command, "serve", "--no-browser", "--port", "0", *map(str, args)]
        self.process = subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, **popen)
        greeting = self.process.stdout.readline()
        address = re.search(r"http://[^\s/]+:(\d+)", greeting)
        if not address:
            self.stop()
            raise RuntimeError(f"the server did not start: {greeting!r}")
        self.url = address[0]
        """With no slash at its end."""
        self.port = int(address[1])

    def stop(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
