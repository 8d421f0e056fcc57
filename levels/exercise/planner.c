/* Your planner. sheet.md says what to write, step by step, and given.h what you can use. */

#include <stdio.h>

#include "given.h"

/* Fills `found` with every legal push and the position after it, and returns how many. */
int successors(const Position *position, Successor found[MAX_SUCCESSORS])
{
    /* Step 1: find the squares that the player can walk to, and try each box in each direction. */
    (void)position;
    (void)found;
    fprintf(stderr, "Next: write successors(), which is step 1 of sheet.md.\n");
    return 0;
}

/* Returns one and the same position for all positions that count as one state. */
Position state_key(const Position *position)
{
    /* Step 3: this is safe, but tells too many positions apart. */
    return *position;
}

bool is_dead(const Position *position)
{
    /* Step 4: return true if the position can no longer be solved. */
    (void)position;
    return false;
}

int heuristic(const Position *position)
{
    /* Steps 5 to 7: estimate the pushes that remain, and never too many. */
    (void)position;
    return 0;
}

/* Returns the node that solves the level, or NULL if there is none. */
const Node *search(void)
{
    /* Step 2: this looks one push ahead. Go on until is_goal, with the frontier and the table. */
    const Node *node = start_node();
    Successor found[MAX_SUCCESSORS];
    trace("expand", &node->position, heuristic(&node->position));
    int count = successors(&node->position, found);
    for (int i = 0; i < count; i++) {
        const Position *after = &found[i].position;
        trace("new", after, heuristic(after));
        if (is_goal(after))
            return child_node(node, &found[i]);
    }
    if (count > 0)
        fprintf(stderr, "Next: write search(), which is step 2 of sheet.md.\n");
    return NULL;
}

int main(int argc, char **argv)
{
    read_level(argc, argv);
    trace_level();
    trace_solution(search());
    return 0;
}
