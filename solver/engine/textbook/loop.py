"""Best-first search: the one loop behind A* and every other textbook algorithm.

    1. Add the start to the frontier and to reached.
    2. While the frontier is not empty:
    3.     Pop the node that comes first. For A*, it has the lowest f = g + h.
    4.     If it is a goal, return it.
    5.     Expand it. For each successor:
    6.         If it is a deadlock, prune it.
    7.         If its state was reached at no greater cost, drop it as a duplicate.
    8.         Otherwise add it to the frontier and to reached.
    9. Return failure.

solver/search/textbook/best_first.py has the same steps in plain Python, so read that first. This
version keeps its nodes in arrays, can pause at any step, and leaves a record of the latest one.
It can also do step 4 early, on each successor as it is added.
"""

from sokoscope.solver.engine.codes import (
    CHEAPER,
    DEAD_START,
    DUPLICATE,
    EXHAUSTED,
    EXPANDED,
    INFINITE,
    NEW,
    NO_PRIORITY,
    NODE_LIMIT,
    NONE,
    OVER_THRESHOLD,
    PRUNED,
    SEARCHING,
    SOLVED,
    SUPERSEDED,
    TOO_DEEP,
    WAITING,
)
from sokoscope.solver.engine.textbook.parts import Parts

WORK_AT_A_TIME = 1 << 21
"""Far more than one expansion takes, but for levels with hundreds of boxes."""


class Observer:
    """Is told of each round and each expansion. As it stands, it does nothing."""

    def started(self, search: "BestFirstLoop") -> None:
        """The store holds just the start node."""

    def dropped(self, search: "BestFirstLoop", node: int) -> None:
        """The expansion that is ending has put this node out of the frontier for good."""

    def expanded(self, search: "BestFirstLoop") -> bool:
        """Return whether to pause the search."""
        return False


class BestFirstLoop:
    """Between calls of `run`, the position and the arrays by move still hold the latest expansion.

    Snapshots read them there, so they cannot disagree with the search. Every h is packed: see
    Fractions.
    """

    def __init__(self, parts: Parts) -> None:
        self.position = parts.position
        self.board = self.position.board
        self.moves = parts.moves
        self.evaluator = parts.evaluator
        self.nodes = parts.nodes
        self.reached = parts.reached
        self.frontier = parts.frontier
        self.priority = parts.priority
        self.reopens = parts.reopens
        self.admissible = parts.admissible
        self.order_is_proof = parts.order_is_proof
        self.tests_early = parts.tests_early
        self.node_limit = parts.node_limit or NONE
        self.depth_limit = parts.depth_limit or INFINITE
        self.observer = Observer()
        arena = self.board.arena
        self.tally = arena.longs(PRUNED + len(self.evaluator.rules))  # by verdict
        # By move.
        self.verdicts = arena.ints(self.moves.most)
        self.players = arena.ints(self.moves.most)
        self.estimates = arena.ints(self.moves.most)
        self.zobrist_keys = arena.longs(self.moves.most)
        self.twin_ids = arena.longs(self.moves.most)

    def reset(self) -> None:
        """Go to the start. Call this once before the first `run`."""
        self.expanded = self.generated = self.next_id = self.lower_bound = 0
        self.threshold: float = NO_PRIORITY
        self.lowest_too_deep = INFINITE
        self.evaluator.rewind()
        self.midway = False
        self.early_goal = NONE
        for verdict in range(PRUNED + len(self.evaluator.rules)):
            self.tally[verdict] = 0
        self._add_start()  # Step 1
        self.deadlock = self.evaluator.find_deadlock()
        self.status = DEAD_START if self.deadlock or self.board.sealed else SEARCHING

    def run(self, budget: int) -> None:
        """Expand at most `budget` nodes, after finishing the one that it left `midway`."""
        self.paused = False
        if self.midway:
            self._generate_successors()
        while budget > 0 and self.status == SEARCHING and not self.paused:  # Step 2
            budget -= 1
            if self.early_goal != NONE:
                self.waiting -= 1
                self._load(self.early_goal)
                self.status = SOLVED
                return
            node = self._first_in_frontier()  # Step 3. It is popped once no limit can stop it.
            if node == NONE:  # Step 9
                self.status = EXHAUSTED
                return
            self._raise_lower_bound(node)
            if self.nodes.is_goal(node):  # Step 4
                self._pop(node)
                self.status = SOLVED
            elif self.expanded == self.node_limit:
                self.status = NODE_LIMIT
            else:  # Step 5
                self._reserve_memory()
                self._pop(node)
                self._expand(node)

    def _expand(self, node: int) -> None:
        self.expanded += 1
        self.nodes.stage[node] = EXPANDED
        player = self.nodes.state_player(node)
        self.reached.enter(node, self.position.zobrist_key(player))
        self.moves.find(player)
        self.moves.sort()
        # Two passes over the moves, so that their slots in `reached` are fetched side by side.
        for move in range(self.moves.count):
            self._prune_locally(move)
        self.first_child = self.nodes.count
        self._generate_successors()

    def _prune_locally(self, move: int) -> None:
        """Step 6, by the cheap rules. A successor that passes them gets its Zobrist key."""
        self.moves.play(move)
        self.verdicts[move] = self.evaluator.local_verdict()
        self.position.undo()
        if self.verdicts[move] == NEW:
            self.players[move] = self.moves.state_player(move)
            self.zobrist_keys[move] = self.moves.zobrist_key(move, self.players[move])
            self.reached.prefetch(self.zobrist_keys[move])

    def _generate_successors(self) -> None:
        """Give each move that is left its verdict. If that takes long, pause midway."""
        deadline = self.board.deadline
        enough = deadline.work + WORK_AT_A_TIME
        self.midway = True  # so it can also go on after an exception from a user's function
        for move in range(self.successor_count, self.moves.count):
            if deadline.work > enough:
                self.paused = True
                return
            if self.verdicts[move] == NEW:
                self.moves.play(move)
                try:
                    self.verdicts[move] = self._generate(move)
                finally:  # the deadline may strike here
                    self.position.undo()
            self.tally[self.verdicts[move]] += 1
            self.generated += 1
            self.next_id += 1
            self.successor_count += 1
            if self.early_goal != NONE:
                break
        self.midway = False
        self._join_frontier()
        deadline.work += 4 * self.board.floor_count + 40 * self.successor_count
        self.paused = self.observer.expanded(self)

    def _join_frontier(self) -> None:
        """Step 8, for all the successors at once."""
        self.frontier.add_from(self.first_child)

    def _generate(self, move: int) -> int:
        """Steps 6 to 8 for the move being played. Return the verdict on its successor."""
        g = self.g + self.moves.cost[move]
        self.nodes.draft(self.position, self.players[move])
        twin = self.reached.find(self.zobrist_keys[move])
        if twin != NONE:
            self.estimates[move] = self.nodes.h[twin]
            self.twin_ids[move] = self.nodes.ids[twin]
            if not self._is_cheaper_than(twin, g):  # Step 7
                return DUPLICATE
        # Step 6, by the costly rules. A twin has passed them, unless only its key is the same.
        if twin == NONE or not self.nodes.matches_draft(twin):
            verdict = self.evaluator.evaluate()
            if verdict >= PRUNED:
                return verdict
            self.estimates[move] = self.evaluator.h
        if twin != NONE:
            self._supersede(twin)
        # Step 8
        entered, direction = self.moves.entered[move], self.moves.direction[move]
        child = self.nodes.add(self.next_id, self.node, entered, direction, g, self.estimates[move])
        self.reached.add(child)
        self.waiting += 1
        if self.tests_early and self.nodes.is_goal(child):
            self.early_goal = child
        return NEW if twin == NONE else CHEAPER

    def _is_cheaper_than(self, twin: int, g: int) -> bool:
        if not self.reopens:
            return False
        if self.priority.depth_weight:
            return self.depth + 1 < self.nodes.depth[twin]
        return g < self.nodes.g[twin]

    def _supersede(self, twin: int) -> None:
        """Its entry stays in the frontier, and is skipped when it comes first."""
        if self.nodes.stage[twin] == EXPANDED:  # it has no entry, and shows a reopened state
            return
        if self.nodes.stage[twin] == WAITING:
            self.waiting -= 1
        elif self.nodes.stage[twin] == OVER_THRESHOLD:
            self.over_threshold -= 1
        self.nodes.stage[twin] = SUPERSEDED

    def _add_start(self) -> None:
        position = self.position
        self.nodes.clear()
        self.reached.clear()
        self.frontier.clear()
        h = self._estimate_start()
        player = self.moves.start_state_player()
        self.nodes.draft(position, player)
        self.reached.find(position.zobrist_key(player))
        start = self.nodes.add(self.next_id, NONE, position.player, 0, 0, h)
        self.reached.add(start)
        self.frontier.add_from(start)
        self.next_id += 1
        self.waiting = 1
        self.over_threshold = 0
        if h < INFINITE:
            self.lower_bound = max(self.lower_bound, self._least_left(h))
        self._load(start)
        self.observer.started(self)

    def _estimate_start(self) -> int:
        self.position.arrange(self.board.start_boxes, self.board.start_player)
        self.evaluator.evaluate()
        return self.evaluator.h

    def _first_in_frontier(self) -> int:
        """Or NONE. Nodes ahead of it that are superseded or set aside are dropped."""
        while True:
            node = self.frontier.first()
            if node == NONE:
                if not self.over_threshold:
                    return NONE
                self._start_next_round()
                continue
            if self.nodes.stage[node] == WAITING:
                self.nodes.stage[node] = self._stage_of(node)
                if self.nodes.stage[node] == WAITING:
                    return node
                self.waiting -= 1
            self.frontier.pop()

    def _start_next_round(self) -> None:
        """Only iterative deepening has a threshold that nodes can be over."""
        raise NotImplementedError

    def _stage_of(self, node: int) -> int:
        """WAITING, or the reason for setting the node aside."""
        nodes = self.nodes
        if nodes.depth[node] < self.depth_limit or nodes.is_goal(node):
            return WAITING
        # A solution through this node is now out of sight, so no bound may pass its least cost.
        h = self._least_left(nodes.h[node])
        self.lowest_too_deep = min(self.lowest_too_deep, nodes.g[node] + h, INFINITE - 1)
        return TOO_DEEP

    def _least_left(self, h: int) -> int:
        """The cost that an estimate proves to remain."""
        if not self.admissible:
            return 0
        whole = int(self.evaluator.fractions.unpack(h))
        return max(whole, 0)

    def _reserve_memory(self) -> None:
        """Running out must come before an expansion, while nothing has changed."""
        self.nodes.reserve(self.moves.most)
        self.reached.reserve(self.moves.most)
        self.frontier.reserve(self.moves.most)

    def _pop(self, node: int) -> None:
        self.frontier.pop()
        self.waiting -= 1
        self._load(node)

    def _load(self, node: int) -> None:
        """Make it the node that is worked on, and shown."""
        nodes = self.nodes
        self.position.load(nodes.states, node * nodes.width, nodes.entered[node])
        self.node = node
        self.node_id = nodes.ids[node]
        self.depth, self.g, self.h = nodes.depth[node], nodes.g[node], nodes.h[node]
        self.f = self._f_of(node)
        self.successor_count = 0

    def _f_of(self, node: int) -> float:
        return self.priority.of(self.nodes.g[node], self.nodes.h[node], self.nodes.depth[node])

    def _raise_lower_bound(self, node: int) -> None:
        if self.order_is_proof:
            proved = self.priority.least_cost(self._least_f_left(node))
            if self.tests_early and self.threshold == NO_PRIORITY and not self.nodes.is_goal(node):
                proved += 1  # every waiting node has failed the test, so it needs one more push
            self.lower_bound = max(self.lower_bound, min(proved, self.lowest_too_deep))

    def _least_f_left(self, node: int) -> float:
        """Everything with a lower f than this has been searched, given that `node` comes first."""
        return self._f_of(node)
