"""Keeps the history and statistics of a watched search, in memory that does not grow with it."""

from sokoscope.solver.engine.codes import CHEAPER, INFINITE, LAST_PRIORITY, NEW, NO_PRIORITY, PRUNED
from sokoscope.solver.engine.memory import Arena
from sokoscope.solver.engine.textbook.loop import BestFirstLoop
from sokoscope.solver.engine.watching.histogram import Histogram
from sokoscope.solver.engine.watching.journal import Journal
from sokoscope.solver.engine.watching.peaks import Peaks

JOURNAL_SIZE = 100_000
MAX_SAMPLES = 256
BINS = 128
LONGEST_STREAK = 1024  # so that its counts fit in a C int


def _floor(value: float) -> int:
    """Compiled, math.floor would be a call into Python."""
    whole = int(value)
    return whole - 1 if whole > value else whole


def _has_pruned(search: BestFirstLoop) -> bool:
    for move in range(search.successor_count):
        if search.verdicts[move] >= PRUNED:
            return True
    return False


class Recorder(Peaks):
    def __init__(self, board_size: int) -> None:
        Peaks.__init__(self)
        self.arena = Arena()
        self.size = board_size
        self.visits = self.arena.longs(board_size)
        self.journal = Journal(JOURNAL_SIZE)
        self.by_depth = Histogram(BINS, 4)  # columns: expanded, generated, kept
        self.by_f = Histogram(BINS, 1)
        self.by_g_and_h = Histogram(BINS // 2, BINS // 2)
        # Expansions in a row with one depth and one f enter the first two histograms together.
        self.streak_depth = self.streak_expanded = self.streak_generated = 0
        self.streak_f: float = NO_PRIORITY
        self.kept = self.kept_before_streak = 0
        self.samples: list[tuple[int, int, float, int, int]] = []
        self.sample_gap = 1
        self.rounds: list[tuple[int, float]] = []  # (id of the start node, threshold)
        self.layer: float = NO_PRIORITY
        self.stop_at_pruning = self.stop_at_new_layer = self.stopped = False

    def started(self, search: BestFirstLoop) -> None:
        self.journal.add_start(search)
        if search.threshold != NO_PRIORITY and search.node_id < JOURNAL_SIZE:
            self.rounds.append((search.node_id, search.threshold))
        if not self.samples:
            self.samples.append(self.sample(search))

    def dropped(self, search: BestFirstLoop, node: int) -> None:
        self.journal.add_drop(search.nodes.ids[node], search.next_id - 1)

    def expanded(self, search: BestFirstLoop) -> bool:
        Peaks.expanded(self, search)  # Cython cannot reach a C method through super()
        self._count(search)
        self.journal.add_successors(search)
        if not search.expanded & (self.sample_gap - 1):
            self._keep_sample(search)
        earlier, self.layer = self.layer, self._layer_of(search)
        self.stopped = (self.stop_at_pruning and _has_pruned(search)) or (
            self.stop_at_new_layer and earlier != NO_PRIORITY and earlier != self.layer
        )
        return self.stopped

    def _layer_of(self, search: BestFirstLoop) -> float:
        return search.f if search.threshold == NO_PRIORITY else search.threshold

    def _count(self, search: BestFirstLoop) -> None:
        if search.depth != self.streak_depth or search.f != self.streak_f:
            self._end_streak()
            self.streak_depth, self.streak_f = search.depth, search.f
        self.streak_expanded += 1
        self.streak_generated += search.successor_count
        self.kept = search.tally[NEW] + search.tally[CHEAPER]
        if self.streak_expanded == LONGEST_STREAK:
            self._end_streak()
        if search.priority.h_weight and search.h < INFINITE:
            self.by_g_and_h.add(search.g, _floor(search.evaluator.fractions.unpack(search.h)), 1)
        visits, boxes = self.visits, search.position.boxes
        for number in range(search.position.box_count):
            visits[boxes[number]] += 1

    def _end_streak(self) -> None:
        if not self.streak_expanded:
            return
        self.by_depth.add(self.streak_depth, 0, self.streak_expanded)
        self.by_depth.add(self.streak_depth, 1, self.streak_generated)
        self.by_depth.add(self.streak_depth, 2, self.kept - self.kept_before_streak)
        if self.streak_f < LAST_PRIORITY:
            self.by_f.add(_floor(self.streak_f), 0, self.streak_expanded)
        self.streak_expanded = self.streak_generated = 0
        self.kept_before_streak = self.kept

    def histograms(self) -> tuple[Histogram, Histogram, Histogram]:
        """By depth, by f, and by g and h."""
        self._end_streak()
        return self.by_depth, self.by_f, self.by_g_and_h

    def sample(self, search: BestFirstLoop) -> tuple[int, int, float, int, int]:
        """(step, frontier, f or threshold, lower bound, bytes of stored nodes)."""
        memory = search.nodes.count * search.nodes.bytes_each
        return search.expanded, search.waiting, self._layer_of(search), search.lower_bound, memory

    def _keep_sample(self, search: BestFirstLoop) -> None:
        self.samples.append(self.sample(search))
        if len(self.samples) > MAX_SAMPLES:
            del self.samples[1::2]
            self.sample_gap *= 2

    def box_visits(self) -> list[tuple[int, int]]:
        return [(at, self.visits[at]) for at in range(self.size) if self.visits[at]]
