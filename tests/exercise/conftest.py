import os
import shutil
import sysconfig

import pytest
from support.commands import run


@pytest.fixture
def kit(tmp_path, monkeypatch):
    """A fresh kit, which is the working folder."""
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    assert run("exercise", tmp_path / "kit").exit_code == 0
    monkeypatch.chdir(tmp_path / "kit")
    return tmp_path / "kit"


@pytest.fixture(scope="session")
def compiler():
    if not (shutil.which("cc") and shutil.which("make")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no C compiler, or no make")
