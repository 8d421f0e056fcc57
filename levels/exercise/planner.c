/* Your planner. sheet.md says what to write, step by step, and given.h what you can use. */

#include <stdio.h>
#include <stdlib.h>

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

/* Traces every way to make this many pushes, so that you can check step 1, and returns the number
   of first pushes. Step 2 replaces it. */
static int look_ahead(const Position *position, int pushes)
{
    Successor found[MAX_SUCCESSORS];
    trace("expand", position, heuristic(position));
    int count = successors(position, found);
    for (int i = 0; i < count; i++)
        trace("new", &found[i].position, heuristic(&found[i].position));
    for (int i = 0; i < count && pushes > 1; i++)
        look_ahead(&found[i].position, pushes - 1);
    return count;
}

/* Returns the node that solves the level, or NULL if there is none. */
const Node *search(void)
{
    /* Step 2: go from start_node() to one that is_goal, with the frontier and the table. */
    if (look_ahead(&level.start, 3) == 0)
        return NULL;
    fprintf(stderr, "Once successors() passes the check, write search(), which is step 2.\n");
    exit(0); /* with no answer, as looking ahead does not show that there is none */
}

int main(int argc, char **argv)
{
    read_level(argc, argv);
    trace_level();
    trace_solution(search());
    return 0;
}
