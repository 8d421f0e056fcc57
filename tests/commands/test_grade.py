"""`sokoscope grade`, on small classes of sound and broken submissions."""

import csv
import os
import signal
import socket
import stat
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import psutil
import pytest
from support.commands import CORRIDOR, PAIR, STUCK, run

from sokoscope.server.grading.containment import contain

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the mock programs are shell scripts")

SCRIPT = 'run = "sh planner.sh {level}"'
RIGHT = "echo RR"
TRACED = "echo expand 2,2 2,3; echo expand 2,3 2,4; echo solution RR"


def assign(top=SCRIPT, test="", levels=CORRIDOR):
    Path("hidden.xsb").write_text(f"{levels}Title: Secret\n")
    Path("a.toml").write_text(
        f'format = 1\n{top}\n[[test]]\nname = "T"\nlevels = "hidden.xsb"\npoints = 4\n{test}\n'
    )


def hand_in(files):
    for name, content in files.items():
        path = Path("class", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, dict):
            with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
                for member, text in content.items():
                    archive.writestr(member, text)
        else:
            path.write_text(content, encoding="utf-8")


def scripts(**texts):
    hand_in({f"{name}/planner.sh": text for name, text in texts.items()})


def sheet(name="grades"):
    with Path(f"marks/{name}.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def grade(*options):
    result = run("grade", "a.toml", "class", *options)
    assert result.exit_code == 0, result.output
    return {row["submission"]: float(row["points"]) for row in sheet()}


def page(name):
    return Path(f"marks/feedback/{name}.html").read_text(encoding="utf-8")


def has_bubblewrap():
    return bool(contain([], [], wanted=True).bubblewrap)


def sleepers(seconds):
    command = ["sleep", seconds]
    return [one for one in psutil.process_iter(["cmdline"]) if one.info["cmdline"] == command]


def test_submissions_are_found_however_they_are_wrapped():
    assign()
    link = zipfile.ZipInfo("planner.sh")
    link.external_attr = stat.S_IFLNK << 16
    hand_in(
        {
            "deep/a/b/Planner.SH": RIGHT,
            "lone.sh": RIGHT,
            "mac.zip": {"top/planner.sh": RIGHT, "__MACOSX/top/._planner.sh": "\0"},
            "windows.zip": {"práctica\\planner.sh": RIGHT, "../../escaped.sh": "", "/etc/x": ""},
            "Zoë Ng_12_assignsubmission_file_/work.zip": {"planner.sh": RIGHT},
            "Al_3_assignsubmission_file_planner.sh": ". ./more.sh",
            "Al_3_assignsubmission_file_more.sh": RIGHT,
            "bomb.zip": {"planner.sh": RIGHT, "zeros": bytes(101 * 2**20)},
            "cut.zip": "PK\x03\x04",
            "link.zip": {link: "/etc/passwd"},
            "two/a/planner.sh": RIGHT,
            "two/b/planner.sh": RIGHT,
            ".DS_Store": "",
        }
    )
    Path("class/linked").mkdir()
    Path("class/linked/planner.sh").symlink_to(Path("class/lone.sh").resolve())
    moodle = ["Zoë Ng_12_assignsubmission_file_", "Al_3_assignsubmission_file_"]
    assert grade() == dict.fromkeys(["deep", "lone", "mac", "windows", *moodle], 4) | dict.fromkeys(
        ["bomb", "cut", "link", "linked", "two"], 0
    )
    assert "too large" in page("bomb")
    assert "cannot be unzipped" in page("cut")
    assert "../../escaped.sh was left out" in page("windows")
    assert {"name": "Zoë Ng", "points": "4", "submission": moodle[0]} in sheet("students")


def test_answers_are_replayed_and_traces_must_hold_up():
    assign(test="minimal = true\ncost = 'moves'\nmax_expanded = 2")
    scripts(
        sound=TRACED,
        words="echo expand 2,2 2,3 >&2; echo expand 2,3 2,4 >&2; echo Moves: right right",
        long=TRACED.replace("RR", "RlrR"),
        many=f"echo expand 2,2 2,3; {TRACED}",
        silent=RIGHT,
        omits="echo expand 2,2 2,3; echo solution RR",
        leaps="echo expand 2,3 2,4; echo solution RR",
        wrong=TRACED.replace("RR", "R"),
        from_0="echo expand 1,1 1,2; echo expand 1,2 1,3; echo solution RR",
        swaps="echo 'level [5#|#@$.#|5#]'; echo expand 2,2 2,3; echo solution R",
    )
    assert {name for name, points in grade().items() if points} == {"sound", "words"}
    assert "2 are enough" in page("long")
    assert "expanded 3 nodes" in page("many")
    assert "leaves out expansions" in page("omits")
    assert "Its trace cannot be read. To see why" in page("from_0")


def test_an_unreadable_trace_is_explained_even_where_none_is_needed():
    assign(test="show_levels = true")
    scripts(from_0="echo expand 1,1 1,2; echo solution RR", empty="echo trace 1")
    assert grade() == {"from_0": 4, "empty": 0}
    assert "cannot be read" not in page("empty")
    assert "from 0" in page("from_0")


def test_a_build_that_makes_another_program_is_a_problem_in_the_sheet():
    assign('build = "sh make.sh"\nrun = "./planner"')
    build = f"echo '{RIGHT}' > NAME; chmod +x NAME"
    hand_in({f"{name}/make.sh": build.replace("NAME", name) for name in ("planner", "sokoban")})
    assert grade() == {"planner": 4, "sokoban": 0}
    assert [row["problem"] for row in sheet()] == ["", "There is no program ./planner to run."]


@pytest.mark.parametrize("flags", [(), ("--no-bubblewrap",)])
def test_a_broken_submission_costs_only_its_own_marks(flags):
    limits = "memory_limit = 50\noutput_limit = 1\nprocess_limit = 6"
    assign(f"{SCRIPT}\nbuild = 'sh -n planner.sh'\n{limits}", "time_limit = 1")
    seconds = f"20.{os.getpid()}"
    detach = "import os, sys; os.fork() or (os.setsid(), os.execvp('sleep', sys.argv[1:]))"
    broken = {
        "syntax": ("if then", "does not build"),
        "crash": ("kill -SEGV $$", "SIGSEGV"),
        "spin": ("while :; do :; done", "1 s of CPU time."),
        "sleep": (f"sleep {seconds}", "doing nothing"),
        "flood": ("yes | head -c 3000000", "1 MB of output"),
        "hoard": (f"{sys.executable} -c 'x = b\"x\" * 10**8; import time; time.sleep(9)'", "50 MB"),
        "forks": (f"for i in 1 2 3 4 5 6 7 8; do sleep {seconds} & done; wait", "6 processes"),
    }
    scripts(**{name: text for name, (text, _) in broken.items()})
    scripts(sound=RIGHT, daemon=f'{sys.executable} -c "{detach}" sleep {seconds}; {RIGHT}')
    assert grade(*flags) == dict.fromkeys(broken, 0) | {"sound": 4, "daemon": 4}
    assert [name for name, (_, why) in broken.items() if why not in page(name)] == []
    assert sleepers(seconds) == []


def test_bubblewrap_hides_the_rest_even_inside_a_readable_folder():
    if not has_bubblewrap():
        pytest.skip("bubblewrap cannot run here")
    assign(f"{SCRIPT}\nreadable = ['.']")
    here = Path.cwd()
    Path("data.txt").write_text("for all")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        connect = f"import socket; socket.create_connection({listener.getsockname()})"
        tries = {
            "levels": f"grep -q Secret {here}/hidden.xsb",
            "others": f"test -e {here}/class/levels",
            "marks": f"test -e {here}/marks/grades.csv",
            "writes": f"touch {here}/written",
            "network": f'{sys.executable} -c "{connect}"',
        }
        scripts(**{name: f"{text} && {RIGHT}" for name, text in tries.items()})
        scripts(data=f"cat {here}/data.txt > copy && {RIGHT}")
        assert grade() == dict.fromkeys(tries, 0) | {"data": 4}
        assert set(grade("--no-bubblewrap").values()) == {4}


def test_without_bubblewrap_it_says_so(monkeypatch, tmp_path):
    (tmp_path / "bwrap").write_text("#!/bin/sh\necho no namespaces >&2; exit 1")
    (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    containment = contain([], [], wanted=True)
    assert not containment.bubblewrap
    assert "NOT contained" in containment.message


def test_plugins_are_marked_by_their_own_functions():
    nearest = (
        "def heuristic(p):\n"
        "    return sum(min(abs(r - y) + abs(c - x) for y, x in p.goals) for r, c in p.boxes)\n"
    )
    search = (
        "def search(problem):\n"
        "    from sokoscope.solver import solve\n"
        "    return list(solve(problem.level).solution.push_list)\n"
    )
    assign('entry = "mine.py"', "max_expanded = 20", PAIR)
    hand_in(
        {
            "good.py": nearest,
            "zero.py": "def heuristic(position): return 0",
            "never.py": "def is_dead(position): return False",
            "borrows.py": search,
            "raises.py": "def heuristic(position):\n    raise KeyError(str(position))",
            "syntax.py": "def heuristic(position)",
        }
    )
    assert {name for name, points in grade().items() if points} == {"good"}
    assert "raised KeyError at line 2" in page("raises")
    assert "####" not in page("raises")
    assert "needs a trace" in page("borrows")
    assert "SyntaxError" in page("syntax")
    assert "stopped after 40 nodes, and the target is 20." in page("zero")
    assign('entry = "mine.py"', "minimal = true", PAIR)
    assert "`return 0` could earn 4 of the 4" in run("grade", "a.toml", "class/zero.py").stderr


def test_a_sound_test_is_lost_by_what_the_referee_proves():
    scripts(fair=TRACED.replace("2,3;", "2,3 h=2;"), over=TRACED.replace("2,3;", "2,3 h=3;"))
    assign()
    assert grade() == {"fair": 4, "over": 4}
    assign(test="sound = true")
    assert grade() == {"fair": 4, "over": 0}


def test_feedback_shows_a_level_only_if_told_to():
    pruning = "echo expand 2,2 2,3; echo pruned 2,3 2,4; echo '<b>' >&2; cat $1 >&2"
    assign()
    scripts(prunes=pruning)
    grade()
    assert "prunes a position that can be solved" in page("prunes")
    assert [text for text in ("Secret", "<svg", "#@$", "<pre") if text in page("prunes")] == []
    assign(f"{SCRIPT}\nshow_levels = true")
    grade()
    assert [text for text in ("Secret", "<svg", "&lt;b&gt;") if text not in page("prunes")] == []


def test_names_stay_text_and_pairs_share_a_mark():
    assign(SCRIPT + "\nnames = 'LOGIN:\\s*(\\S+)'")
    pair = f"# LOGIN: 00123\n# LOGIN: josé\n# /* LOGIN: */\n# LOGIN:\n{RIGHT}"
    scripts(**{"=1+1": pair, "<i>&": "# LOGIN: José\n# LOGIN: @cmd\n# LOGIN: mar12"})
    assert grade() == {"'=1+1": 4, "<i>&": 0}
    students = {row["name"]: row["points"] for row in sheet("students")}
    assert students == {"\t00123": "4", "José": "4", "'@cmd": "0", "\tmar12": "0"}
    assert "<i>" not in page("_i__")
    assert Path("marks/grades.csv").read_bytes().startswith(b"\xef\xbb\xbfsubmission,")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL] if os.name != "nt" else [])
def test_it_resumes_and_marks_again_what_changed(stop):
    assign(test="time_limit = 60")
    seconds = f"30.{os.getpid()}"
    scripts(a=RIGHT, b=f"sleep {seconds}")
    arguments = ["grade", "a.toml", "class", "--jobs=1", "--no-bubblewrap"]
    with subprocess.Popen([Path(sys.executable).with_name("sokoscope"), *arguments]) as marker:
        while not (sleepers(seconds) and sheet()):
            assert marker.poll() is None
            time.sleep(0.05)
        left = sleepers(seconds)
        marker.send_signal(stop)
    assert psutil.wait_procs(left, 20)[1] == []
    scripts(b=RIGHT)
    assert run(*arguments).stdout.startswith("[2/2] b: 4 of 4.\nMarked 2")
    run("grade", "a.toml", "class/a", "--no-bubblewrap")
    assert run(*arguments).stdout.startswith("Marked 2")
    assert "4 of 4" in page("b")
    assign(levels=PAIR, test="time_limit = 60")
    assert grade("--no-bubblewrap") == {"a": 0, "b": 0}


@pytest.mark.parametrize(
    ("top", "test", "cause"),
    [
        (SCRIPT, "max_nodes = 3", "test 1: unknown key `max_nodes`"),
        (SCRIPT, "minimal = 'yes'", "true or false"),
        (SCRIPT, "names = 'x'", "belongs at the top"),
        (SCRIPT, "max_expanded = [1, 2]", "lists 2 for 1 level"),
        (SCRIPT, "level = 7", "no level has the number"),
        (SCRIPT, "[[test]]\nname='t'\nlevels='ladder'\npoints=1", "already has a column"),
        (SCRIPT, "[[test]]\nname='U'\nlevels='gone.xsb'\npoints=1", "cannot read gone.xsb"),
        (SCRIPT, "[[test]]\nname='U'\nlevels='stuck.xsb'\npoints=1", "has no solution"),
        ("", "", "give either"),
        (f"{SCRIPT}\nbuild = 'no-such-compiler x.c'", "", "would not find the program"),
        (f"{SCRIPT}\nentry = 'mine.py'", "", "not both"),
        (f"{SCRIPT}\nnames = '('", "", "not a regular expression"),
        ("run = './planner {levle}'", "", "{levle}"),
        ("run = './planner < {level}'", "", "not given to a shell"),
        ("entry = 'mine.py'", "algorithm = 'fess'", "textbook search"),
    ],
)
def test_a_mistake_in_the_assignment_is_named_before_anything_runs(top, test, cause):
    assign(top, test)
    Path("stuck.xsb").write_text(STUCK)
    scripts(a=RIGHT)
    result = run("grade", "a.toml", "class")
    assert (result.exit_code, Path("marks/grades.csv").exists()) == (2, False)
    assert cause in result.stderr


def test_a_plugin_that_fails_on_one_level_goes_on_without_loading_again():
    fussy = (
        "import os\n"
        "open('loads', 'a').write('x')\n"
        "def heuristic(position):\n"
        "    assert len(position.boxes) > 1 and os.path.getsize('loads') == 1\n"
        "    return 0\n"
    )
    assign('entry = "mine.py"\nprocess_limit = 5', levels="\n".join([CORRIDOR] * 7 + [PAIR]))
    hand_in({"fussy.py": fussy})
    assert grade() == {"fussy": 0.5}
    assert page("fussy").count("raised AssertionError at line 4") == 7
