"""A whole search to copy and improve. Try: sokoscope solve ladder --plugin planner.py -i planner.py

Each call of problem.successors is one step. The notes are optional: they are for the page to show
and for `sokoscope check` to judge.
"""

from collections import deque


def state_key(position):
    """The boxes, and the squares that the player can walk to."""
    return position.boxes, position.reachable


def search(problem):
    """Breadth-first search, with the built-in dead-state rules."""
    frontier = deque([(problem.start, [])])
    seen = {state_key(problem.start)}
    while frontier:
        position, pushes = frontier.popleft()
        if problem.is_goal(position):
            return pushes
        for push, after in problem.successors(position):
            if state_key(after) in seen:
                problem.note(after, verdict="duplicate")
            elif rule := problem.deadlock(after):
                problem.note(after, verdict="pruned", why=rule)
            else:
                problem.note(after, verdict="new")
                seen.add(state_key(after))
                frontier.append((after, [*pushes, push]))
    return None
