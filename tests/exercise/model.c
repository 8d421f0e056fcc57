/* A solution of the whole sheet. */

#include <stdlib.h>

#include "given.h"

static int pushes_to[MAX_BOXES][SQUARES]; /* by goal */

static bool is_free(const Position *position, int square)
{
    for (int i = 0; i < level.box_count; i++)
        if (position->boxes[i] == square)
            return false;
    return level.is_floor[square];
}

static void flood(const Position *position, int square, bool region[SQUARES])
{
    if (region[square] || !is_free(position, square))
        return;
    region[square] = true;
    for (int direction = 0; direction < 4; direction++)
        flood(position, square + STEPS[direction], region);
}

int successors(const Position *position, Successor found[MAX_SUCCESSORS])
{
    bool region[SQUARES] = {false};
    int count = 0;
    flood(position, position->player, region);
    for (int i = 0; i < level.box_count; i++)
        for (int direction = 0; direction < 4; direction++) {
            int box = position->boxes[i], step = STEPS[direction];
            if (!region[box - step] || !is_free(position, box + step))
                continue;
            Position after = *position;
            after.player = box;
            after.boxes[i] = box + step;
            found[count++] = (Successor){box, direction, after};
        }
    return count;
}

static int ascending(const void *one, const void *other)
{
    return *(const int *)one - *(const int *)other;
}

Position state_key(const Position *position)
{
    bool region[SQUARES] = {false};
    Position key = *position;
    flood(position, position->player, region);
    for (key.player = 0; !region[key.player];)
        key.player++;
    qsort(key.boxes, level.box_count, sizeof *key.boxes, ascending);
    return key;
}

static void pull_from(int goal, int pushes[SQUARES])
{
    int queue[SQUARES] = {goal}, size = 1;
    for (int square = 0; square < SQUARES; square++)
        pushes[square] = square == goal ? 0 : INFINITE;
    for (int next = 0; next < size; next++)
        for (int direction = 0; direction < 4; direction++) {
            int step = STEPS[direction], box = queue[next] + step;
            if (level.is_floor[box] && level.is_floor[box + step] && pushes[box] == INFINITE) {
                pushes[box] = pushes[queue[next]] + 1;
                queue[size++] = box;
            }
        }
}

static bool is_stuck(const Position *position, int box)
{
    for (int down = -STRIDE; down <= STRIDE; down += 2 * STRIDE)
        for (int right = -1; right <= 1; right += 2)
            if (!is_free(position, box + down) && !is_free(position, box + right) &&
                !is_free(position, box + down + right))
                return true;
    for (int goal = 0; goal < level.box_count; goal++)
        if (pushes_to[goal][box] < INFINITE)
            return false;
    return true;
}

bool is_dead(const Position *position)
{
    for (int i = 0; i < level.box_count; i++)
        if (!level.is_goal[position->boxes[i]] && is_stuck(position, position->boxes[i]))
            return true;
    return false;
}

/* The cheapest way to give the boxes from `first` on the goals that are not taken. */
static int assign(const Position *position, int first, unsigned taken)
{
    int least = first == level.box_count ? 0 : INFINITE;
    for (int goal = 0; goal < level.box_count; goal++) {
        if (taken & 1u << goal)
            continue;
        int rest = assign(position, first + 1, taken | 1u << goal);
        if (pushes_to[goal][position->boxes[first]] + rest < least)
            least = pushes_to[goal][position->boxes[first]] + rest;
    }
    return least;
}

int heuristic(const Position *position)
{
    return assign(position, 0, 0);
}

const Node *search(void)
{
    frontier_add(start_node(), 0);
    table_set(state_key(&level.start), 0);
    for (const Node *node; (node = frontier_take());) {
        if (node->g > table_get(state_key(&node->position)))
            continue;
        if (is_goal(&node->position))
            return node;
        trace("expand", &node->position, heuristic(&node->position));
        Successor found[MAX_SUCCESSORS];
        int count = successors(&node->position, found);
        for (int i = 0; i < count; i++) {
            const Position *after = &found[i].position;
            Position key = state_key(after);
            int g = node->g + 1, h = heuristic(after), best = table_get(key);
            if (is_dead(after)) {
                trace("pruned", after, h);
            } else if (g >= best) {
                trace("duplicate", after, h);
            } else {
                trace(best == INFINITE ? "new" : "cheaper", after, h);
                table_set(key, g);
                frontier_add(child_node(node, &found[i]), g + h);
            }
        }
    }
    return NULL;
}

int main(int argc, char **argv)
{
    read_level(argc, argv);
    for (int goal = 0; goal < level.box_count; goal++)
        pull_from(level.goals[goal], pushes_to[goal]);
    trace_level();
    trace_solution(search());
    return 0;
}
