"""Every state of a level, a depth at a time."""

from sokoscope.solver.engine.codes import INFINITE, NEW, NONE
from sokoscope.solver.engine.position import WorkingPosition
from sokoscope.solver.engine.textbook.evaluator import Evaluator
from sokoscope.solver.engine.textbook.moves import ExactPushes, Moves, RegionPushes
from sokoscope.solver.engine.textbook.nodes import Nodes
from sokoscope.solver.engine.textbook.reached import StateTable
from sokoscope.solver.engine.walk import Walk


class StateCounter:
    """Breadth-first over pushes. It goes on past a solution, though not through one."""

    def __init__(self, position: WorkingPosition, evaluator: Evaluator, state: str) -> None:
        self.position = position
        self.board = position.board
        self.evaluator = evaluator
        self.moves: Moves = (ExactPushes if state == "exact" else RegionPushes)(position, False)
        # Walking is free, so with single steps each square of a region is a state at its depth.
        self.counts_squares = state == "steps"
        self.walk = Walk(position)
        self.nodes = Nodes(self.board)
        self.reached = StateTable(self.nodes)
        self.nodes.clear()
        self.reached.clear()
        self.bound = INFINITE  # states with a higher g + h are left out
        self.expanded = self.layer_states = self.layer_options = 0
        self.layer_end = 1
        self.layers: list[tuple[int, int]] = []  # (states, their legal pushes) of finished depths
        self.position.arrange(self.board.start_boxes, self.board.start_player)
        player = self.moves.start_state_player()
        self.nodes.draft(self.position, player)
        self.reached.find(self.position.zobrist_key(player))
        self._keep(NONE, 0)

    def run(self, budget: int) -> bool:
        """Take up at most `budget` states, and return whether all are done."""
        for _ in range(budget):
            if self.expanded == self.nodes.count:
                break
            self._expand(self.expanded)
            self.expanded += 1
            if self.expanded == self.layer_end:
                self.layers.append((self.layer_states, self.layer_options))
                self.layer_states = self.layer_options = 0
                self.layer_end = self.nodes.count
        return self.expanded == self.nodes.count

    def options(self, boxes: list[int], player: int) -> tuple[int, int]:
        """How many pushes a position has, and how many of them no rule prunes."""
        self.position.arrange(boxes, player)
        self.moves.find(self.moves.start_state_player())
        unpruned = 0
        for move in range(self.moves.count):
            self.moves.play(move)
            if self.evaluator.local_verdict() == NEW and self.evaluator.evaluate() == NEW:
                unpruned += 1
            self.position.undo()
        return self.moves.count, unpruned

    def _expand(self, node: int) -> None:
        nodes, moves = self.nodes, self.moves
        self.position.load(nodes.states, node * nodes.width, nodes.state_player(node))
        states = 1
        if self.counts_squares:
            self.walk.flood(nodes.state_player(node))
            states = self.walk.count
        self.layer_states += states
        if nodes.is_goal(node):
            return
        moves.find(nodes.state_player(node))
        self.layer_options += states * moves.count
        nodes.reserve(moves.count)
        self.reached.reserve(moves.count)
        for move in range(moves.count):
            player = moves.state_player(move)
            moves.play(move)
            child = self._successor(node, move, player)
            self.position.undo()
            if child != NONE and nodes.depth[child] > nodes.depth[node]:
                self._link(node, move, child)

    def _successor(self, node: int, move: int, player: int) -> int:
        """The node that the move being played leads to, or NONE if it is left out."""
        if self.evaluator.local_verdict() != NEW:
            return NONE
        self.nodes.draft(self.position, player)
        twin = self.reached.find(self.moves.zobrist_key(move, player))
        if twin != NONE:
            return twin
        if self.evaluator.evaluate() != NEW:
            return NONE
        h = self.evaluator.h
        return NONE if self.nodes.depth[node] + 1 + h > self.bound else self._keep(node, h)

    def _keep(self, parent: int, h: int) -> int:
        node = self.nodes.add(self.nodes.count, parent, 0, 0, 0, h)
        self.reached.add(node)
        return node

    def _link(self, node: int, move: int, child: int) -> None:
        """The move leads one depth down."""
