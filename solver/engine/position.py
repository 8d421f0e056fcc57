"""The one position that is being worked on, laid out square by square."""

from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.codes import BOX, FREE, NONE, WALL, Array


class WorkingPosition:
    """A loaded state, with at most one trial move played on top of it.

    `cells` and `player` show the trial move. `boxes` and their Zobrist `key` keep to the loaded
    state, so that work done for it can serve all its successors.

    A box that has been taken off the board on square s stands on the shelf, at `size + s`.
    """

    def __init__(self, board: Board) -> None:
        self.board = board
        self.cells = self.board.arena.flags(2 * board.size)
        for square in range(board.size):
            self.cells[square] = FREE if self.board.floor[square] else WALL
        self.boxes = self.board.arena.shorts(len(board.start_boxes))
        self.box_count = 0
        self.player = self.player_before = board.start_player
        self.moved = self.source = self.target = NONE
        self.key = 0
        self.serial = 0  # changes with every load
        vars(self).update(cells=self.board.arena.view(self.cells, "B"))  # as in Board

    def arrange(self, boxes: list[int], player: int) -> None:
        """Load a state given as a list, in reading order."""
        self.resize(len(boxes))
        for number in range(self.box_count):
            self.boxes[number] = boxes[number]
        self.load(self.boxes, 0, player)

    def resize(self, box_count: int) -> None:
        """Clear the board, ready to load a state with this many boxes."""
        for number in range(self.box_count):
            self.cells[self.boxes[number]] = FREE
        for number in range(box_count):
            self.boxes[number] = self.board.size
        self.box_count = box_count

    def load(self, states: Array, offset: int, player: int) -> None:
        boxes, cells, box_keys = self.boxes, self.cells, self.board.box_keys
        for number in range(self.box_count):
            cells[boxes[number]] = FREE
        key = 0
        for number in range(self.box_count):
            square = states[offset + number]
            boxes[number] = square
            cells[square] = BOX
            key ^= box_keys[square]
        self.key = key
        self.player = self.player_before = player
        self.serial += 1

    def play(self, box: int, entered: int, direction: int) -> None:
        """Try the move onto `entered`, which pushes box number `box`, or NONE."""
        self.player = entered
        if box != NONE:
            self.carry(box, entered + self.board.step[direction])

    def carry(self, box: int, target: int) -> None:
        """Try box number `box` on any square."""
        self.moved = box
        self.source = self.boxes[box]
        self.target = target
        self.cells[self.source] = FREE
        self.cells[target] = BOX

    def undo(self) -> None:
        if self.moved != NONE:
            self.cells[self.target] = FREE
            self.cells[self.source] = BOX
            self.moved = NONE
        self.player = self.player_before

    def box(self, number: int) -> int:
        """Where a box stands after the trial move."""
        return self.target if number == self.moved else self.boxes[number]

    def zobrist_key(self, player: int) -> int:
        """Of the loaded state, with this square standing for the player."""
        return self.key ^ self.board.player_keys[player]

    def write_boxes(self, into: Array, offset: int) -> None:
        """Write out the boxes after the trial move, in reading order."""
        boxes, target = self.boxes, self.target
        for number in range(self.box_count):
            into[offset + number] = boxes[number]
        place = self.moved
        if place == NONE:
            return
        while place > 0 and boxes[place - 1] > target:
            into[offset + place] = boxes[place - 1]
            place -= 1
        while place < self.box_count - 1 and boxes[place + 1] < target:
            into[offset + place] = boxes[place + 1]
            place += 1
        into[offset + place] = target

    def box_list(self) -> list[int]:
        return sorted([self.box(number) for number in range(self.box_count)])
