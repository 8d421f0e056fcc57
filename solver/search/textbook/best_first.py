"""Best-first search in plain Python, for reading. With f = g + h, it is A*.

    1. Add the start to the frontier and to reached.
    2. While the frontier is not empty:
    3.     Pop the node that comes first. For A*, it has the lowest f = g + h.
    4.     If it is a goal, return it.
    5.     Expand it. For each successor:
    6.         If it is a deadlock, prune it.
    7.         If its state was reached at no greater cost, drop it as a duplicate.
    8.         Otherwise add it to the frontier and to reached.
    9. Return failure.

solver/engine/textbook/loop.py is the fast version. A test checks that both expand the same nodes.
"""

from collections.abc import Callable, Hashable, Iterable
from heapq import heappop, heappush
from itertools import count
from typing import Generic, NamedTuple, TypeVar

State = TypeVar("State", bound=Hashable)


class SearchNode(NamedTuple, Generic[State]):
    state: State
    parent: "SearchNode[State] | None"
    g: int
    """The cost of the path from the start: one for each push."""


def best_first_search(
    start: State,
    is_goal: Callable[[State], bool],
    successors: Callable[[State], Iterable[State]],
    is_deadlock: Callable[[State], bool],
    h: Callable[[State], float],
    f: Callable[[int, float], float] = lambda g, h: g + h,
) -> SearchNode[State] | None:
    frontier: list[tuple[float, float, int, SearchNode[State]]] = []
    reached: dict[State, SearchNode[State]] = {}
    age = count()

    def add(node: SearchNode[State]) -> None:
        estimate = h(node.state)
        # Ties on f go to the lowest h, and then to the oldest node.
        heappush(frontier, (f(node.g, estimate), estimate, next(age), node))
        reached[node.state] = node

    add(SearchNode(start, None, 0))  # Step 1
    while frontier:  # Step 2
        node = heappop(frontier)[-1]  # Step 3
        if reached[node.state] is not node:  # a cheaper path has superseded it
            continue
        if is_goal(node.state):  # Step 4
            return node
        for state in successors(node.state):  # Step 5
            child = SearchNode(state, node, node.g + 1)
            if is_deadlock(state):  # Step 6
                continue
            if state in reached and reached[state].g <= child.g:  # Step 7
                continue
            add(child)  # Step 8
    return None  # Step 9
