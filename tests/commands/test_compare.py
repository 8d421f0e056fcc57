import csv
from itertools import pairwise

import pytest
from support.commands import CORRIDOR, NO_GOAL, PAIR, records, run, titled

from sokoscope.solver import loads, solve
from sokoscope.solver.tools.ladder import LADDER, TREE_NODE_LIMIT


def test_every_combination_runs_as_solve_would():
    flags = ["-i", "bfs,dfs", "--prune", "none,corner+square", "--prune", "all"]
    rows = records("compare", "-", *flags, input=PAIR)
    plan = [(name, rules) for name in ("bfs", "dfs") for rules in ("none", "corner,square", "all")]
    assert [(row["algorithm"], row["prune"]) for row in rows] == plan
    results = [solve(loads(PAIR)[0], algorithm=name, prune=rules) for name, rules in plan]
    assert [row["expanded"] for row in rows] == [result.expanded for result in results]


def test_the_table_marks_proofs():
    *_, astar, dfs = run("compare", "-", "-i", "astar,dfs", input=PAIR).stdout.splitlines()
    assert astar.endswith("solved, minimal")
    assert dfs.endswith("solved, not proved")


def test_the_ladder_says_what_each_rung_saved():
    rows = records("compare", "-", "--ladder", input=PAIR)
    assert [row["rung"] for row in rows] == [rung.label for rung in LADDER]
    assert (rows[0]["expanded"], rows[0]["saved"]) == (TREE_NODE_LIMIT, None)
    for before, after in pairwise(rows):
        assert after["saved"] == pytest.approx(1 - after["expanded"] / before["expanded"], abs=1e-6)
    assert all(row["optimal"] and row["pushes"] == 4 for row in rows[2:])


def test_the_ladders_csv_says_which_savings_are_lower_bounds():
    rows = csv.DictReader(run("compare", "-", "--ladder", "--csv", input=PAIR).stdout.splitlines())
    assert rows.fieldnames[:5] == ["level", "title", "rung", "saved", "algorithm"]
    assert [row["rung"] for row in rows if row["saved_is_lower_bound"] == "True"] == [
        "Single steps"
    ]


def test_only_the_ladders_own_limit_is_no_failure():
    done = run("compare", "-", "--ladder", input=PAIR)
    assert done.exit_code == 0
    assert "%+" in done.stdout
    assert run("compare", "-", "--ladder", "--node-limit", 20, input=PAIR).exit_code == 1


def test_an_invalid_level_costs_no_other():
    done = run("compare", "-", "-i", "bfs,astar", input=titled(Bad=NO_GOAL, Good=CORRIDOR))
    assert (done.exit_code, done.stdout.count("Invalid"), done.stdout.count("minimal")) == (2, 1, 2)


@pytest.mark.parametrize(
    ("title", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("1-2", "'1-2"),
        ("007", "'007"),
        ("12", "12"),
        ('Caf\u00e9, "x"', 'Caf\u00e9, "x"'),
    ],
)
def test_titles_stay_text_in_csv(title, cell):
    done = run("compare", "-", "-i", "bfs,astar", "--csv", input=f"{CORRIDOR}Title: {title}\n")
    rows = csv.DictReader(done.stdout.splitlines())
    assert [(row["title"], row["pushes"]) for row in rows] == [(cell, "2")] * 2


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("", "--ladder"),
        ("--ladder -i bfs", "leave out --algorithm"),
        ("-i bfs,quick", "unknown algorithm"),
        ("--weight 2,x", "list of numbers"),
        ("--ladder --csv --json", "choose one"),
    ],
)
def test_bad_usage_names_its_cause(flags, cause):
    done = run("compare", "-", *flags.split(), input=PAIR)
    assert (done.exit_code, done.stdout) == (2, "")
    assert cause in done.stderr
