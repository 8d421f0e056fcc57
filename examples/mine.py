"""A plugin to copy and improve. Try: sokoscope check mine.py

position.player is a square, (row, column), counted from 1 at the top left.
position.boxes, position.goals and position.floor are sets of squares. All but floor is wall.
"""


def heuristic(position):
    """Each box's distance to its nearest goal, ignoring walls."""
    return sum(min(distance(box, goal) for goal in position.goals) for box in position.boxes)


def is_dead(position):
    """A box off goal stands in a corner."""
    return any(in_corner(box, position.floor) for box in position.boxes - position.goals)


def distance(one, other):
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def in_corner(square, floor):
    row, column = square
    wall_above_or_below = (row - 1, column) not in floor or (row + 1, column) not in floor
    wall_left_or_right = (row, column - 1) not in floor or (row, column + 1) not in floor
    return wall_above_or_below and wall_left_or_right
