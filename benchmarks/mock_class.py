"""Makes a mock class, sound and broken, and measures what `sokoscope grade` takes to mark it."""

import argparse
import csv
import os
import subprocess
import sys
import zipfile
from collections import defaultdict
from itertools import chain, cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from sokoscope.solver import load, solve

TARGET_SECONDS = 120
LEVELS = slice(2, 12)

NEAREST = """
def heuristic(position):
    goals = position.goals
    return sum(min(abs(r - y) + abs(c - x) for y, x in goals) for r, c in position.boxes)

def is_dead(position):
    floor = position.floor
    return any(
        not ((r - 1, c) in floor and (r + 1, c) in floor)
        and not ((r, c - 1) in floor and (r, c + 1) in floor)
        for r, c in position.boxes - position.goals
    )
"""
OWN_SEARCH = """
import heapq, itertools

def search(problem):
    order, seen = itertools.count(), set()
    frontier = [(0, 0, 0, problem.start, [])]
    while frontier:
        *_, position, path = heapq.heappop(frontier)
        if problem.is_goal(position):
            return path
        if KEY in seen:
            continue
        seen.add(KEY)
        for push, after in problem.successors(position):
            if not problem.deadlock(after):
                h = problem.estimate(after, "matching")
                heapq.heappush(frontier, (len(path) + 1 + h, h, next(order), after, [*path, push]))
"""
PLUGINS = {
    "nearest": NEAREST,
    "own-search": OWN_SEARCH.replace("KEY", "position.key"),
    "zero": "def heuristic(position):\n    return 0\n",
    "wrong-key": OWN_SEARCH.replace("KEY", "position.boxes"),
    "overestimates": NEAREST.replace("return sum", "return 5 * sum"),
}
BROKEN_PLUGINS = {
    "syntax": "def heuristic(position)\n",
    "raises": "def heuristic(position):\n    return {}[position.player]\n",
    "spins": "def heuristic(position):\n    while True: pass\n",
    "hoards": "def search(problem):\n    kept = []\n    while True: kept.append(b'x' * 10**7)\n",
}

PLANNER = r"""
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
enum { W = 32, N = W * W, MOST = 200000 };
typedef struct { short player, box[8]; int parent; char path[64]; } Node;
static Node node[MOST];
static char wall[N], goal[N];
static int boxes, count = 1, table[2 * MOST], step[] = {-W, W, -1, 1};
static int order(const void *a, const void *b) { return *(short *)a - *(short *)b; }
static void answer(int i) { if (i) answer(node[i].parent), printf("%s", node[i].path); }
static int is_new(Node *n) {
  unsigned h = KEY(n);
  for (int b = 0; b < boxes; b++) h = h * 1021 + n->box[b];
  for (h %= 2 * MOST; table[h]; h = (h + 1) % (2 * MOST)) {
    Node *old = &node[table[h]];
    if (KEY(old) == KEY(n) && !memcmp(old->box, n->box, sizeof n->box)) return 0;
  }
  return table[h] = count;
}
int main(void) {
  START;
  for (int c, at = 0; (c = getchar()) != EOF; at = c == '\n' ? (at / W + 1) * W : at + 1) {
    wall[at] = c == '#', goal[at] = !!strchr(".*+", c);
    if (strchr("$*", c)) node->box[boxes++] = at;
    if (strchr("@+", c)) node->player = at;
  }
  for (int i = 0; i < count && count < MOST - 32; i++) {
    Node *n = &node[i];
    char held[N] = {0}, seen[N] = {0}, walk[N][64];
    int left = 0, queue[N] = {n->player}, end = 1;
    for (int b = 0; b < boxes; b++) held[n->box[b]] = b + 1, left += !goal[n->box[b]];
    if (!left) return printf("solution "), answer(i), puts(""), 0;
    printf("expand %d,%d", n->player / W + 1, n->player % W + 1);
    for (int b = 0; b < boxes; b++) printf(" %d,%d", n->box[b] / W + 1, n->box[b] % W + 1);
    puts("");
    seen[n->player] = 1, walk[n->player][0] = 0;
    for (int q = 0; q < end; q++) for (int d = 0; d < 4; d++) {
      int at = queue[q], to = at + step[d], on = to + step[d];
      if (wall[to] || seen[to]) continue;
      if (!held[to]) {
        seen[queue[end++] = to] = 1, sprintf(walk[to], "%.60s%c", walk[at], "udlr"[d]);
      } else if (!wall[on] && !held[on]) {
        if (!goal[on] && (wall[on - 1] || wall[on + 1]) && (wall[on - W] || wall[on + W])) continue;
        Node *next = &node[count];
        *next = *n, next->player = to, next->box[held[to] - 1] = on, next->parent = i;
        qsort(next->box, boxes, sizeof(short), order);
        sprintf(next->path, "%.60s%c", walk[at], "UDLR"[d]);
        count += !!is_new(next);
      }
    }
  }
  puts("no solution");
}
"""


def _c(start: str = "", key: str = "(n)->player") -> str:
    return f"#define KEY(n) {key}\n#define START {start}\n{PLANNER}"


PROGRAMS = {"sound": _c(), "wrong-key": _c(key="0")}
BROKEN_PROGRAMS = {
    "syntax": _c("int 1"),
    "crashes": _c("abort()"),
    "spins": _c("for (;;)"),
    "sleeps": _c("sleep(60)"),
    "floods": _c('for (;;) puts("debugging")'),
}


def write_class(folder: Path, size: int, in_c: bool) -> None:
    """The assignment, and submissions in the four forms in which they are handed in."""
    levels = load("ladder")[LEVELS]
    blind = [solve(level, algorithm="bfs", prune="corner", state="exact") for level in levels]
    targets = [result.expanded * (2 if in_c else 1) for result in blind]
    how = 'build = "cc -o planner planner.c"\nrun = "./planner"' if in_c else 'entry = "mine.py"'
    (folder / "class").mkdir(parents=True)
    (folder / "hidden.xsb").write_text("\n\n".join(map(str, levels)))
    (folder / "assignment.toml").write_text(
        f"format = 1\n{how}\nnames = 'LOGIN:\\s*(\\S+)'\n\n"
        f'[[test]]\nname = "Small levels"\nlevels = "hidden.xsb"\npoints = 10\nminimal = true\n'
        f"max_expanded = {targets}\ntime_limit = 1\n"
    )
    working, broken = (PROGRAMS, BROKEN_PROGRAMS) if in_c else (PLUGINS, BROKEN_PLUGINS)
    entry, comment = ("planner.c", "//") if in_c else ("mine.py", "#")
    kinds = cycle(working.items())
    for number, (kind, code) in zip(range(size), chain(broken.items(), kinds), strict=False):
        source = f"{comment} LOGIN: {number:05}\n{code}"
        place = folder / "class" / f"{kind} {number}"
        match number % 4:
            case 0:
                place.with_suffix(Path(entry).suffix).write_text(source)
            case 1:
                with zipfile.ZipFile(place.with_suffix(".zip"), "w") as archive:
                    archive.writestr(f"work/{entry}", source)
            case form:
                place = Path(f"{place}_{number}_assignsubmission_file_") if form == 2 else place
                place.mkdir()
                (place / entry).write_text(source)


def measure(folder: Path, jobs: int, uncontained: bool) -> None:
    command = [
        str(Path(sys.executable).with_name("sokoscope")),
        "grade",
        "assignment.toml",
        "class",
        *["--no-bubblewrap"] * uncontained,
    ]
    began = perf_counter()
    subprocess.run([*command, f"--jobs={jobs}"], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    clock = perf_counter() - began
    points = defaultdict(set)
    with (folder / "marks/grades.csv").open(encoding="utf-8-sig") as sheet:
        for row in csv.DictReader(sheet):
            points[row["submission"].split()[0]].add(row["points"])
    for kind, earned in points.items():
        print(f"{kind:15} {' or '.join(sorted(earned))}")
    if uncontained:  # the system loses the CPU time of what bubblewrap kills
        print(f"{os.times().children_user + os.times().children_system:.0f} s of CPU")
    print(f"{clock:.0f} s by the clock, {clock / TARGET_SECONDS:.0%} of the target")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="a new folder to keep the class in")
    parser.add_argument("--size", type=int, default=60)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("-c", action="store_true", help="programs in C, rather than plugins")
    parser.add_argument("--no-bubblewrap", action="store_true", help="and so count the CPU time")
    arguments = parser.parse_args()
    with TemporaryDirectory() as temporary:
        folder = arguments.folder or Path(temporary)
        write_class(folder, arguments.size, arguments.c)
        measure(folder, arguments.jobs, arguments.no_bubblewrap)


if __name__ == "__main__":
    main()
