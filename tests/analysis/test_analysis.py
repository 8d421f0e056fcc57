import math
from collections import Counter
from functools import cache

import pytest
from support.commands import CORRIDOR, NO_GOAL, SOLVED, STUCK, VAST, records, run, titled
from support.oracle import level_of, solved_by_brute_force

from sokoscope.solver import loads
from sokoscope.solver.model.solution import push_cells, replay
from sokoscope.solver.search.settings import Settings
from sokoscope.solver.search.strong.schedules import SCHEDULES
from sokoscope.solver.slices import finish
from sokoscope.solver.tools.analysis.difficulty import interleaving, rarity
from sokoscope.solver.tools.analysis.report import analyze

SEEDS = range(40)


def analysis_of(level, **settings):
    return finish(analyze(level, Settings(**settings)))


def pushes_from(oracle, state):
    """(the box before, the box after, the state after) for every push within reach."""
    stands = [(state[0], player) for player in oracle.region(state)]
    afters = [after for stand in stands for after, pushed in oracle.steps(stand) if pushed]
    return [(after[1], *(after[0] - state[0]), after) for after in afters]


def best_pushes(oracle, state):
    left = oracle.fewest(state=state)
    return [push for push in pushes_from(oracle, state) if oracle.fewest(state=push[2]) == left - 1]


def part(found, name):
    return next(part.value for part in found.difficulty.parts if part.name == name)


@pytest.mark.parametrize("seed", SEEDS)
def test_shortest_solutions_agree_with_brute_force(seed):
    level, oracle = solved_by_brute_force(seed)

    @cache
    def ways(state):
        done = state[0] == oracle.goals
        return 1 if done else sum(ways(after) for *_, after in best_pushes(oracle, state))

    @cache
    def turns(state, last):
        options = best_pushes(oracle, state)
        return min(((box != last) + turns(after, to) for box, to, after in options), default=0)

    found = analysis_of(level)
    assert found.complete
    assert found.pushes == oracle.fewest()
    if found.pushes is None:
        assert (found.status, found.optimal_solutions, found.difficulty) == ("unsolvable", 0, None)
        return
    assert found.optimal_solutions == ways(oracle.start)
    assert part(found, "box_changes") == max(turns(oracle.start, None) - 1, 0)
    legal = [options.legal for options in found.options_along_solution]
    assert part(found, "rarity") == round(rarity(legal, ways(oracle.start)), 1)
    solution = replay(level, found.lurd)
    assert solution.solved
    state = oracle.start
    for options, push in zip(found.options_along_solution, solution.push_list, strict=True):
        best = best_pushes(oracle, state)
        assert (options.legal, options.shortest) == (len(pushes_from(oracle, state)), len(best))
        assert options.shortest <= options.unpruned <= options.legal
        state = next(after for box, to, after in best if (box, to) == push_cells(push))


@pytest.mark.parametrize("model", ["region", "exact", "steps"])
@pytest.mark.parametrize("seed", SEEDS[:6])
def test_states_per_depth_agree_with_brute_force(seed, model):
    level, oracle = solved_by_brute_force(seed)

    def name(state):
        return state if model == "exact" else (state[0], min(oracle.region(state)))

    depths = {name(oracle.start): 0}
    queue = list(depths)
    for state in queue:
        for *_, after in pushes_from(oracle, state) if state[0] != oracle.goals else []:
            if name(after) not in depths:
                depths[name(after)] = depths[state] + 1
                queue.append(name(after))
    counts = Counter()
    for state, depth in depths.items():
        counts[depth] += len(oracle.region(state)) if model == "steps" else 1
    assert analysis_of(level, prune="none", state=model).states_per_depth == list(counts.values())


def test_a_count_beyond_64_bits_is_exact():
    lane = "# $" + " " * 15 + ".#"
    hall = "#" + " " * 18 + "#"
    level = level_of("|".join(["#" * 20, hall.replace(" ", "@", 1), *[lane, "# " + "#" * 18] * 3]))
    expected = math.factorial(48) // math.factorial(16) ** 3  # the ways to shuffle three lanes
    assert expected > 2**64
    assert records("analyze", "-", "--node-limit", 6000, input=str(level))[0][
        "optimal_solutions"
    ] == (expected)


def test_the_parts_of_the_difficulty():
    corridor = analysis_of(loads(CORRIDOR)[0])
    assert [part.value for part in corridor.difficulty.parts] == [0, 0, 0, 0]
    assert (corridor.difficulty.score, corridor.difficulty.label) == (0, "easy")
    # The box must go past its goal into the room, and come back.
    detour = analysis_of(level_of("########|####   #|#.@$   #|####   #|########"))
    assert (detour.pushes, part(detour, "pushes_away")) == (6, 2)


def test_interleaving_counts_returns_to_a_box():
    assert interleaving([0, 1, 2]) == 0
    assert interleaving([0, 1, 0, 1]) == 1
    assert interleaving([0, 1, 0, 2, 0]) == 1
    assert interleaving([0, 1, 0, 1, 0, 2, 3, 4]) == 2  # boxes that are moved once do not dilute it


def test_rarity_rises_with_length_and_choice_and_falls_with_more_solutions():
    assert rarity([10, 10], 1) == pytest.approx(2)
    assert rarity([10, 10, 10], 1) == rarity([10, 100], 1) == pytest.approx(3)
    assert rarity([10, 10, 10], 100) == pytest.approx(1)
    assert rarity([2, 1], 5) == rarity([], 1) == 0
    assert rarity([10] * 900, 10**500) == pytest.approx(400)


@pytest.mark.parametrize(
    ("limit", "value"), [("node", 300), ("time", 0.05), ("memory", 0.3)], ids=str
)
def test_counts_cut_short_say_so(limit, value):
    (found,) = records("analyze", "-", f"--{limit}-limit", value, input=VAST)
    assert (found["complete"], found["all_states"]) == (False, False)
    assert found["optimal_solutions"] is None
    assert f"states was cut short by the {limit} limit" in found["message"]


def test_a_depth_is_reported_only_when_it_is_whole():
    few, more = (analysis_of(loads(VAST)[0], node_limit=n).states_per_depth for n in (100, 1500))
    assert 0 < len(few) < len(more)
    assert more[: len(few)] == few


def test_the_command_reports_each_kind_of_level():
    sealed = "#######\n#@ #$.#\n#######\n"
    text = titled(a=CORRIDOR, b=STUCK, c=NO_GOAL, d=SOLVED, e=sealed)
    found = records("analyze", "-", input=text)
    assert [(one["status"], one["optimal_solutions"]) for one in found] == [
        ("solved", 1),
        ("unsolvable", 0),
        ("invalid", None),
        ("solved", 1),
        ("unsolvable", 0),
    ]
    assert (found[0]["dead_squares"], found[0]["states_per_depth"]) == (1, [1, 1, 1])
    codes = [run("analyze", "-", "--level", n, input=text).exit_code for n in range(1, 6)]
    assert codes == [0, 1, 2, 0, 1]


def test_the_fewest_pushes_are_proved_where_auto_and_the_count_give_up(monkeypatch):
    monkeypatch.setitem(SCHEDULES, "auto", SCHEDULES["fess"])  # which proves nothing
    found = analysis_of(loads(VAST)[0], node_limit=2000)
    assert (found.optimal, found.optimal_solutions) == (True, None)
