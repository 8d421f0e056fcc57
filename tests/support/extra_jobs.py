"""`sokoscope` with jobs that show how the server treats slow ones."""

import sys
from pathlib import Path

from sokoscope.server.commands.cli import main
from sokoscope.server.jobs import JOBS, Job


def endless(body):
    """Keeps the file that the body names in being for as long as it works."""
    marker = Path(body.decode())
    marker.touch()
    try:
        while True:
            yield
    finally:
        marker.unlink()


def blocking(body):
    for _ in endless(body):
        pass


if __name__ == "__main__":
    JOBS["endless"] = Job("support.extra_jobs:endless", sliced=True)
    JOBS["blocking"] = Job("support.extra_jobs:blocking")
    sys.exit(main())
