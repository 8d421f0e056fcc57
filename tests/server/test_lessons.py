import re
import tomllib
from pathlib import Path

import pytest
import requests

from sokoscope.server.lessons import catalog
from sokoscope.server.lessons.format import LessonError, parse
from sokoscope.server.lessons.staging import stage
from sokoscope.solver import Search, Settings, loads
from sokoscope.solver.slices import finish

BUNDLED = catalog.scan([])
MANUAL = (Path(__file__).parents[2] / "docs/lessons.md").read_text(encoding="utf-8")
HEAD = 'format = 1\ntitle = "Mine"\nlevel = "Two rooms"\n'
GOOD_STEP = '[[step]]\ntitle = "One"\ntext = "Fine."\n'


def staged(source):
    return finish(stage(parse(source.encode())))["steps"]


def with_step(keys):
    text = "" if keys.startswith("text") else 'text = "Words."\n'
    return f'{HEAD}{GOOD_STEP}[[step]]\ntitle = "Two"\n{text}{keys}\n'


@pytest.mark.parametrize("name", BUNDLED)
def test_a_bundled_lesson_finds_its_landmarks_and_bears_out_its_claims(name):
    source = BUNDLED[name].read_text(encoding="utf-8")
    for written, step in zip(tomllib.loads(source)["step"], staged(source), strict=True):
        assert not re.search("[{}]", step["text"])
        assert not re.search(r"\d", written["text"]), "figures must come from the engine"
        assert len(step["text"]) <= 260, "it must fit a projector"
        if re.search(r"instead of|against \{|would do|fall to|times the", written["text"]):
            assert written.get("check"), f"{step['title']} compares, so it needs a check"


def test_the_manuals_example_gives_the_engines_figures():
    first, question, last = staged(re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1])
    [level] = loads("\n".join(last["moment"]["rows"]))
    informed, blind = (Search(level, Settings(algorithm=name)) for name in ("astar", "bfs"))
    assert first["marks"]["highlight"] == informed.snapshot().node.boxes
    pruning = next(now.step for now in informed if any(now.counters.pruned.values()))
    assert question["moment"]["step"] == pruning
    informed.run()
    blind.run()
    assert last["text"] == (
        f"A* expands {informed.step:,} nodes. Breadth-first needs {blind.step:,}, "
        f"which is {round(blind.step / informed.step)} times as many."
    )


def test_braces_can_be_written_and_a_level_given_inline():
    _, step = staged(with_step('text = "{{h}} is {h}"\nlevel = "6#|#@$-.#|6#"\nat = "start"'))
    assert step["text"] == "{h} is 2"
    assert step["moment"]["rows"] == ("######", "#@$ .#", "######")


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ('text = "{nodes}"', "unknown figure 'nodes'"),
        ('text = "{other.h}"', "unknown run 'other'"),
        ('text = "{pushes}"', "'pushes' has no value"),
        ('text = "{h"', "no partner"),
        ('text = "{h / g}"', "divides by zero"),
        ('check = ["h < 1"]', "'h < 1' is false"),
        ('check = ["h"]', "needs one of"),
        ('level = "First push"\nat = "first-pruning"', "does not come"),
        ('at = "middle"', "unknown landmark"),
        ("at = 99999", "there is no step 99,999"),
        ('level = "Nowhere"', "no bundled level"),
        ('level = "5#|#@$$#|5#"', "goal"),
        ('settings = { algorithm = "best" }', "unknown algorithm"),
        ('settings = { weight = "high" }', "weight"),
        ("settings = { colour = 1 }", "unknown setting 'colour'"),
        ("settings = { time_limit = 1 }", "use node_limit"),
        ("settings = 3", "expected a table"),
        ('pannel = "tree"', "unknown key `pannel`"),
        ('panel = "pie"', "'pie'"),
        ('panel = "method"', "needs a strong algorithm"),
        ('settings = { algorithm = "fess" }\npanel = "tree"', 'the panel "method"'),
        ('settings = { algorithm = "fess" }\nat = "first-cheaper"', "first-meeting"),
        ("highlight = [[99, 1]]", "off the board"),
        ('ask = "next"', "two or more nodes"),
        ('show = "solution"', "a search that solves"),
    ],
)
def test_a_fault_names_its_step_and_cause(keys, cause):
    with pytest.raises(LessonError, match=f"^step 2: .*{re.escape(cause)}"):
        staged(with_step(keys))


def test_a_teachers_folder_adds_lessons_and_a_faulty_file_costs_no_other(tmp_path, start_server):
    files = {
        "10-false.toml": with_step('check = ["h < 1"]').encode(),
        "2-dead-states.toml": (HEAD + GOOD_STEP).encode("utf-8-sig"),
        "binary.toml": b"\xff\x00",
        "future.toml": b"format = 2",
        "syntax.toml": b"format = 1\ntitle = ",
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    url = start_server("--lessons", tmp_path).url + "/internal/lessons"

    listed = {entry["id"]: entry.get("fault") for entry in requests.get(url).json()}
    assert list(listed) == [*BUNDLED, "dead-states-own", "false", "binary", "future", "syntax"]
    assert [name for name, fault in listed.items() if fault] == ["binary", "future", "syntax"]
    assert listed["binary"] == "binary.toml: the file is not UTF-8 text"
    assert "format = 1" in listed["future"]
    refusal = requests.get(f"{url}/false").json()["error"]["message"]
    assert refusal.startswith("10-false.toml: step 2: the check")
    assert requests.get(f"{url}/nothing").status_code == 404

    (tmp_path / "10-false.toml").write_text(HEAD + GOOD_STEP)
    assert requests.get(f"{url}/false").json()["steps"][0]["text"] == "Fine."
