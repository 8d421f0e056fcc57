"""The one loop behind every textbook algorithm."""

from sokoscope.solver.engine.codes import (
    CHEAPER,
    DEAD_START,
    DUPLICATE,
    EXHAUSTED,
    EXPANDED,
    INFINITE,
    NEW,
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

    def expanded(self, search: "BestFirstLoop") -> bool:
        """True pauses the search."""
        return False


class BestFirstLoop:
    """Take a node from the frontier, test it for the goal, judge its successors, repeat.

    Between calls of `run`, the position and the lists of moves and verdicts still hold the
    latest expansion. Snapshots read them there, so they cannot disagree with the search.
    """

    def __init__(self, parts: Parts) -> None:
        self.position = parts.position
        self.board = self.position.board
        self.moves = parts.moves
        self.judge = parts.judge
        self.nodes = parts.nodes
        self.reached = parts.seen
        self.frontier = parts.frontier
        self.priority = parts.priority
        self.reopens = parts.reopens
        self.admissible = parts.admissible
        self.order_is_proof = parts.order_is_proof
        self.node_limit = parts.node_limit or NONE
        self.depth_limit = parts.depth_limit or INFINITE
        self.observer = Observer()
        arena = self.board.arena
        self.tally = arena.longs(PRUNED + len(self.judge.rules))  # by verdict
        # By move.
        self.verdicts = arena.ints(self.moves.most)
        self.players = arena.ints(self.moves.most)
        self.estimates = arena.ints(self.moves.most)
        self.keys = arena.longs(self.moves.most)
        self.twin_ids = arena.longs(self.moves.most)

    def reset(self) -> None:
        """Go to step 0. Call this once before the first `run`."""
        self.expanded = self.generated = self.next_id = self.lower_bound = 0
        self.threshold = NONE
        self.lowest_too_deep = INFINITE
        self.judge.asked = 0
        self.midway = False
        for verdict in range(PRUNED + len(self.judge.rules)):
            self.tally[verdict] = 0
        self._start_round()
        self.deadlock = self.judge.find_deadlock()
        self.status = DEAD_START if self.deadlock or self.board.sealed else SEARCHING

    def run(self, budget: int) -> None:
        """Expand at most `budget` nodes, after finishing the one that it left `midway`."""
        if self.midway and self._go_on():
            return
        while budget > 0 and self.status == SEARCHING:
            budget -= 1
            node = self._next_node()
            if node == NONE:
                self.status = EXHAUSTED
                return
            if self.order_is_proof:
                proved = self.priority.least_cost(self._proved_priority(node))
                self.lower_bound = max(self.lower_bound, min(proved, self.lowest_too_deep))
            if self.nodes.is_goal(node):
                self._show(node)
                self.waiting -= 1
                self.frontier.drop()
                self.status = SOLVED
            elif self.expanded == self.node_limit:
                self.status = NODE_LIMIT
            else:
                self._open(node)
                if self._go_on():
                    return

    def _start_round(self) -> bool:
        position = self.position
        self.nodes.clear()
        self.reached.clear()
        self.frontier.clear()
        position.arrange(self.board.start_boxes, self.board.start_player)
        player = self.moves.start_state_player()
        h = self.judge.examine()
        self.nodes.draft(position, player)
        self.reached.find(position.key ^ self.board.player_keys[player])
        self.reached.remember(self.nodes.add(self.next_id, NONE, position.player, 0, 0, h))
        self.next_id += 1
        self.frontier.add_from(0)
        self.waiting = 1
        self.over_threshold = 0
        if self.admissible and h < INFINITE:
            self.lower_bound = max(self.lower_bound, h)
        self._show(0)
        self.observer.started(self)
        return True

    def _next_round(self) -> bool:
        """The frontier is empty. Start again, if the algorithm does that."""
        return False

    def _next_node(self) -> int:
        """The first node of the frontier that may be tested, which stays there for now."""
        while True:
            node = self.frontier.first()
            if node == NONE:
                if not self._next_round():
                    return NONE
                continue
            if self.nodes.stage[node] == WAITING:
                stage = self._stage_of(node)
                if stage == WAITING:
                    return node
                self.nodes.stage[node] = stage
                self.waiting -= 1
            self.frontier.drop()

    def _stage_of(self, node: int) -> int:
        """WAITING, or the reason for setting the node aside."""
        nodes = self.nodes
        if nodes.depth[node] < self.depth_limit or nodes.is_goal(node):
            return WAITING
        # A solution through this node is now out of sight, so no bound may pass its least cost.
        h = nodes.h[node] if self.admissible else 0
        self.lowest_too_deep = min(self.lowest_too_deep, nodes.g[node] + h, INFINITE - 1)
        return TOO_DEEP

    def _priority_of(self, node: int) -> int:
        return self.priority.of(self.nodes.g[node], self.nodes.h[node], self.nodes.depth[node])

    def _proved_priority(self, node: int) -> int:
        """No solution has a lower priority than this, given that `node` leaves next."""
        return self._priority_of(node)

    def _show(self, node: int) -> None:
        nodes = self.nodes
        self.position.load(nodes.states, node * nodes.width, nodes.entered[node])
        self.node = node
        self.node_id = nodes.ids[node]
        self.depth, self.g, self.h = nodes.depth[node], nodes.g[node], nodes.h[node]
        self.f = self._priority_of(node)
        self.judged = 0

    def _open(self, node: int) -> bool:
        """Begin an expansion."""
        # Running out of memory must come first, while nothing has changed.
        self.nodes.reserve(self.moves.most)
        self.reached.reserve(self.moves.most)
        self.frontier.reserve(self.moves.most)
        self.frontier.drop()
        self.waiting -= 1
        self.expanded += 1
        self.nodes.stage[node] = EXPANDED
        self._show(node)
        player = self.nodes.state_player(node)
        self.reached.enter(node, self.position.key ^ self.board.player_keys[player])
        self.moves.find(player)
        # Two passes, so that the table's slots are fetched from memory side by side.
        for move in range(self.moves.count):
            self._screen(move)
        self.first_child = self.nodes.count
        return True

    def _go_on(self) -> bool:
        """Judge the successors that are left, or some if that takes long. True is a pause."""
        deadline = self.board.deadline
        enough = deadline.work + WORK_AT_A_TIME
        for move in range(self.judged, self.moves.count):
            if deadline.work > enough:
                self.midway = True
                return True
            if self.verdicts[move] == NEW:
                self.moves.play(move)
                try:
                    self.verdicts[move] = self._settle(move)
                finally:  # the deadline may strike here
                    self.position.undo()
            self.tally[self.verdicts[move]] += 1
            self.generated += 1
            self.next_id += 1
            self.judged += 1
        self.midway = False
        self.frontier.add_from(self.first_child)
        deadline.work += 4 * self.board.floor_count + 40 * self.judged
        return self.observer.expanded(self)

    def _screen(self, move: int) -> bool:
        """Try the local rules, and work out the hash of a successor that passes them."""
        self.moves.play(move)
        self.verdicts[move] = self.judge.glance()
        key = self.position.key
        if self.position.moved != NONE:
            box_keys = self.board.box_keys
            key ^= box_keys[self.position.player] ^ box_keys[self.position.target]
        self.position.undo()
        if self.verdicts[move] == NEW:
            self.players[move] = self.moves.state_player(move)
            self.keys[move] = key ^ self.board.player_keys[self.players[move]]
            self.reached.expect(self.keys[move])
        return True

    def _settle(self, move: int) -> int:
        """The verdict on a screened move that is being played. Stores a successor that is kept."""
        g = self.g + self.moves.cost[move]
        self.nodes.draft(self.position, self.players[move])
        twin = self.reached.find(self.keys[move])
        if twin == NONE:
            h = self.judge.examine()
            if h < 0:
                return -h
        else:
            # A stored state has already passed the whole-board rules.
            h = self.nodes.h[twin]
            self.twin_ids[move] = self.nodes.ids[twin]
        self.estimates[move] = h
        if twin != NONE:
            if not self._improves_on(twin, g):
                return DUPLICATE
            self.waiting -= self.nodes.stage[twin] == WAITING
            self.over_threshold -= self.nodes.stage[twin] == OVER_THRESHOLD
            self.nodes.stage[twin] = SUPERSEDED
        entered, direction = self.moves.entered[move], self.moves.direction[move]
        self.reached.remember(self.nodes.add(self.next_id, self.node, entered, direction, g, h))
        self.waiting += 1
        return NEW if twin == NONE else CHEAPER

    def _improves_on(self, twin: int, g: int) -> bool:
        if not self.reopens:
            return False
        if self.priority.depth_weight:
            return self.depth + 1 < self.nodes.depth[twin]
        return g < self.nodes.g[twin]
