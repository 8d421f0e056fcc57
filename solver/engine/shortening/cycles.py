"""Cuts out whatever a solution does between two visits to one position."""

from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.codes import NONE
from sokoscope.solver.engine.hash_tables import KeyTable

PUSHES_A_STEP = 10_000


class CycleCutter:
    """Reads forward to find each position's first visit, then back along those visits."""

    def __init__(self, board: Board, pushes: list[tuple[int, int]]) -> None:
        self.board = board
        self.pushes = pushes
        self.kept: list[tuple[int, int]] = []
        self.table = KeyTable(board.arena)
        self.first_visit = self.board.arena.ints(len(pushes) + 1)
        self.cursor = 0
        self.key = 0  # Zobrist, of the boxes off goal and the empty goals, so 0 is solved
        for square in board.start_boxes + board.goal_list():
            self.key ^= self.board.box_keys[square]
        self.table.claim(self.key ^ self.board.player_keys[self.board.start_player], 0)

    def step(self) -> bool:
        """False once `kept` is complete."""
        self.board.deadline.spend(40 * min(PUSHES_A_STEP, len(self.pushes)))
        for _ in range(PUSHES_A_STEP):
            if self.key:
                self._read_push()
            elif self.cursor:
                self.kept.append(self.pushes[self.cursor - 1])
                self.cursor = self.first_visit[self.cursor - 1]
            else:
                self.kept.reverse()
                self.board.arena.release(self.first_visit)
                self.table.clear()
                return False
        return True

    def _read_push(self) -> None:
        board = self.board
        entered, direction = self.pushes[self.cursor]
        self.key ^= board.box_keys[entered] ^ board.box_keys[entered + board.step[direction]]
        self.cursor += 1
        earlier = self.table.claim(self.key ^ board.player_keys[entered], self.cursor)
        self.first_visit[self.cursor] = self.cursor if earlier == NONE else earlier
