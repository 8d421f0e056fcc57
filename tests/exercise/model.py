"""A solution of the whole sheet."""

import functools
import heapq
import itertools
import math

STEPS = (-1, 0), (1, 0), (0, -1), (0, 1)


def state_key(position):
    return position.boxes, position.reachable


@functools.cache
def pushes_to(goal, floor):
    pushes, frontier = {goal: 0}, [goal]
    for row, column in frontier:
        for down, right in STEPS:
            box, player = (row + down, column + right), (row + 2 * down, column + 2 * right)
            if box in floor and player in floor and box not in pushes:
                pushes[box] = pushes[row, column] + 1
                frontier.append(box)
    return pushes


def distance(box, goal, floor):
    return pushes_to(goal, floor).get(box, math.inf)


def in_block(box, position):
    row, column = box
    free = position.floor - position.boxes
    return any(
        free.isdisjoint([(other_row, column), (row, other_column), (other_row, other_column)])
        for other_row in (row - 1, row + 1)
        for other_column in (column - 1, column + 1)
    )


def is_dead(position):
    return any(
        in_block(box, position)
        or all(box not in pushes_to(goal, position.floor) for goal in position.goals)
        for box in position.boxes - position.goals
    )


def heuristic(position):
    return min(
        sum(map(distance, position.boxes, goals, itertools.repeat(position.floor)))
        for goals in itertools.permutations(position.goals)
    )


def search(problem):
    arrivals = itertools.count()
    frontier = [(0, next(arrivals), problem.start, [])]
    best = {state_key(problem.start): 0}
    while frontier:
        _, _, position, pushes = heapq.heappop(frontier)
        if len(pushes) > best[state_key(position)]:
            continue
        if problem.is_goal(position):
            return pushes
        for push, after in problem.successors(position):
            key, g = state_key(after), len(pushes) + 1
            if is_dead(after):
                problem.note(after, verdict="pruned")
            elif g >= best.get(key, math.inf):
                problem.note(after, verdict="duplicate")
            else:
                h = heuristic(after)
                problem.note(after, verdict="cheaper" if key in best else "new", h=h)
                best[key] = g
                heapq.heappush(frontier, (g + h, next(arrivals), after, [*pushes, push]))
    return None
