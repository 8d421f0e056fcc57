"""Saving beside other runs, signals and programs that hold the file."""

import os
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from support.commands import CORRIDOR, PAIR, ROOM, VAST, records, run, titled

from sokoscope.solver import Settings, load, loads, solve
from sokoscope.solver.formats import atomic, saving

OUT = Path("out.sok")
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs signals")

# The command with no save between the first and the last, as on a large file.
SELDOM_SAVING = """
import sys
from sokoscope.server.commands.cli import main
from sokoscope.solver.formats import saving
saving._WORK_PER_SAVE = 1e9
sys.exit(main())
"""


def solved():
    return [level.title for level in load(OUT) if level.solutions]


def refuse_renames(monkeypatch, attempts):
    """Make the renames with these numbers fail, as they do while a scanner has the file open."""
    rename, calls = os.replace, []

    def refusing(*paths):
        calls.append(paths)
        if len(calls) in attempts:
            raise PermissionError(13, "Access is denied")
        rename(*paths)

    monkeypatch.setattr(os, "replace", refusing)
    monkeypatch.setattr("time.sleep", lambda _: None)
    monkeypatch.setattr(saving, "_WORK_PER_SAVE", 0)


def test_two_runs_keep_each_others_solutions(monkeypatch):
    levels = loads(titled(One=CORRIDOR, Two=ROOM))
    one, two = (saving.SolutionFile(str(OUT), levels, {1: lv}, Settings()) for lv in levels)
    rival = threading.Thread(target=lambda: (two.add(1, solve(levels[1])), two.save()))

    def overtaken(path, data):
        if rival.ident is None:
            rival.start()
            rival.join(0.5)  # it ends in this time only if nothing makes it wait
        atomic.write_atomically(path, data)

    monkeypatch.setattr(saving, "write_atomically", overtaken)
    one.add(1, solve(levels[0]))
    one.save()
    rival.join()
    assert (solved(), list(Path().iterdir())) == (["One", "Two"], [OUT])


@posix_only
@pytest.mark.parametrize("name", ["SIGHUP", "SIGQUIT"])
def test_a_signal_to_stop_saves_first(name):
    Path("in.xsb").write_text(titled(Quick=PAIR, Slow=VAST))
    command = [sys.executable, "-c", SELDOM_SAVING, "solve", "in.xsb", "-i", "bfs", "-o", OUT]
    number = getattr(signal, name)
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)
    ) as process:
        process.stdout.readline()
        process.send_signal(number)
        process.communicate(timeout=30)
    assert (process.returncode, solved()) == (130, ["Quick"])


@posix_only
def test_only_the_parent_answers_a_signal_to_all_its_jobs():
    Path("in.xsb").write_text(titled(Quick=PAIR, Slow=VAST))
    command = [sys.executable, "-c", SELDOM_SAVING, "solve", "in.xsb", "-i", "bfs", "--jobs", "2"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as process:
        process.stdout.readline()
        os.killpg(process.pid, signal.SIGUSR1)
        assert (process.communicate(timeout=30)[1], process.returncode) == ("Interrupted.\n", 130)


@posix_only
def test_a_closed_terminal_is_an_interruption():
    Path("in.xsb").write_text(titled(Quick=PAIR, Slow=VAST))
    command = [sys.executable, "-c", SELDOM_SAVING, "solve", "in.xsb", "-i", "bfs", "-o", OUT]
    window, terminal = os.openpty()
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=terminal,
        env=os.environ | {"TERM": "dumb"},  # no progress line, to meet the closed terminal first
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        os.close(terminal)
        os.close(window)
        process.send_signal(signal.SIGHUP)
        process.communicate(timeout=30)
    assert (process.returncode, solved()) == (130, ["Quick"])


@posix_only
@pytest.mark.parametrize("command", [["hint"], ["analyze"], ["export", "-o", "a.html"]])
def test_kill_just_ends_a_command_with_nothing_to_keep(command):
    os.mkfifo("in.xsb")
    arguments = [sys.executable, "-c", SELDOM_SAVING, *command, "in.xsb"]
    with subprocess.Popen(arguments) as process, Path("in.xsb").open("w"):
        process.terminate()
        assert process.wait(timeout=30) == -signal.SIGTERM


@posix_only
@pytest.mark.parametrize(
    ("name", "before", "code"),
    [("SIGINT", signal.default_int_handler, 130), ("SIGHUP", signal.SIG_IGN, 0)],
)
def test_a_save_outlasts_signals_and_nohup_is_heeded(monkeypatch, name, before, code):
    number = getattr(signal, name)
    OUT.write_text(titled(One=CORRIDOR))
    monkeypatch.setattr(os, "fsync", lambda _: signal.raise_signal(number))
    previous = signal.signal(number, before)
    try:
        assert (run("solve", OUT, "-o", OUT).exit_code, solved()) == (code, ["One"])
    finally:
        signal.signal(number, previous)


@pytest.mark.parametrize("attempts", [[2], range(2, 25)])
def test_a_batch_outlasts_a_refused_rename(monkeypatch, attempts):
    refuse_renames(monkeypatch, attempts)
    done = run("solve", "-", "-o", OUT, input=titled(One=CORRIDOR, Two=ROOM, Three=PAIR))
    assert (done.exit_code, solved(), list(Path().iterdir())) == (0, ["One", "Two", "Three"], [OUT])


@pytest.mark.parametrize(
    "command", [("optimize", "-", "RR", "-o", OUT), ("export", "-", "-o", "a.gif")]
)
def test_the_other_commands_outlast_it_too(monkeypatch, command):
    refuse_renames(monkeypatch, [1, 2])
    assert run(*command, input=CORRIDOR).exit_code == 0
    assert list(Path().iterdir()) == [Path(command[-1])]


def test_a_lasting_refusal_is_reported(monkeypatch):
    OUT.write_text(CORRIDOR)
    refuse_renames(monkeypatch, range(1000))
    done = run("solve", OUT, "-o", OUT)
    assert (done.exit_code, OUT.read_text(), list(Path().iterdir())) == (2, CORRIDOR, [OUT])
    assert "Access is denied" in done.stderr


def test_a_file_saved_by_version_1_opens_whole_and_resumes():
    shutil.copy(Path(__file__).with_name("saved_v1.sok"), OUT)
    original = OUT.read_text(encoding="utf-8")
    assert [(level.title, len(level.solutions)) for level in load(OUT)] == [
        ("Corridor", 1),
        ("Café pair", 1),
        ("Room", 2),
        ("Stuck", 0),
    ]
    for flags in (["1,3"], ["1", "--cost", "moves"], ["2", "-i", "dfs"]):
        answers = records("solve", OUT, "-o", OUT, "--level", *flags)
        assert {(a["status"], a["expanded"]) for a in answers} == {("solved", 0)}
    assert OUT.read_text(encoding="utf-8") == original
    run("solve", OUT, "-o", OUT, "--level", 2)
    lines = OUT.read_text(encoding="utf-8").splitlines()
    assert set(original.splitlines()) < set(lines)
