"""Your planner. sheet.md says what to write, step by step.

A square is (row, column), counted from 1 at the top left. position.player is a square.
position.boxes, .goals and .floor are frozen sets of squares, and whatever is not floor is wall.
print(position) draws the board.
"""


def state_key(position):
    """The boxes, and the very square that the player is on."""
    # Step 3: this is safe, but tells too many positions apart.
    return position.boxes, position.player


def is_dead(position):
    """Never gives up."""
    # Step 4: return True if the position can no longer be solved.
    return False


def heuristic(position):
    """No estimate."""
    # Steps 5 to 7: estimate the pushes that remain, and never too many.
    return 0


def search(problem):
    """Looks one push ahead."""
    # Step 2: go on until problem.is_goal(position), and return the list of pushes that led there.
    # A verdict is "new", "cheaper", "duplicate" or "pruned". Return None if there is no solution.
    problem.note(problem.start, h=heuristic(problem.start))
    for push, after in problem.successors(problem.start):
        problem.note(after, verdict="new", h=heuristic(after))
        if problem.is_goal(after):
            return [push]
    print("Next: write search(), which is step 2 of sheet.md.")
    return None
