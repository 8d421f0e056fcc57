"""On a symmetric board, a position is as far from the end as its mirror image is."""

from itertools import product

from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.codes import NONE, Array
from sokoscope.solver.engine.optimal.reached import ReachedPositions


def symmetries(board: Board, targets: list[int], region: list[int]) -> list[dict[int, int]]:
    """The turns and flips that keep the floor, the targets and the region to end in."""
    cells = {square: divmod(square, board.stride) for square in board.floor_list()}
    rows, columns = zip(*cells.values(), strict=True)
    top, left = min(rows), min(columns)
    height, width = max(rows) - top, max(columns) - left

    kept = set(targets), set(region), set(cells)
    ways = list(product((False, True), (False, True), (False, True)[: 1 + (height == width)]))
    maps = []
    for flip_rows, flip_columns, transpose in ways[1:]:
        images = {}
        for square, cell in cells.items():
            row = height - (cell[0] - top) if flip_rows else cell[0] - top
            column = width - (cell[1] - left) if flip_columns else cell[1] - left
            row, column = (column, row) if transpose else (row, column)
            images[square] = (top + row) * board.stride + left + column
        if [{images[square] for square in squares} for squares in kept] == list(kept):
            maps.append(images)
    return maps


class Mirrors:
    def __init__(self, reached: ReachedPositions, maps: list[dict[int, int]]) -> None:
        self.reached = reached
        board = self.reached.board
        self.count = len(maps)
        self.images = board.arena.shorts(self.count * board.size)
        self.boxes = board.arena.shorts(board.goal_count)
        for number in range(self.count):
            for square, image in maps[number].items():
                self.images[number * board.size + square] = image

    def is_covered(self, boxes: Array, player: int, g: int) -> bool:
        """Whether an image of this position has been reached, at no greater cost."""
        reached, mirrored = self.reached, self.boxes
        for number in range(self.count):
            start = number * reached.board.size
            for box in range(reached.box_count):
                square, place = self.images[start + boxes[box]], box
                while place and mirrored[place - 1] > square:
                    mirrored[place] = mirrored[place - 1]
                    place -= 1
                mirrored[place] = square
            reached.board.deadline.spend(20 + reached.box_count * (2 + reached.box_count // 16))
            key = reached.zobrist_key(mirrored)
            twin = reached.find(key, mirrored, self.images[start + player])
            if twin != NONE and reached.g[twin] <= g:
                return True
        return False
