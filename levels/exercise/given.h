/* What you are given: the level, the trace, nodes, a frontier and a table. You need not edit it. */

#ifndef GIVEN_H
#define GIVEN_H

#include <stdbool.h>

enum {
    MAX_SIDE = 62,
    MAX_BOXES = 16,
    MAX_SUCCESSORS = 4 * MAX_BOXES,
    STRIDE = MAX_SIDE + 2,
    SQUARES = STRIDE * STRIDE,
    INFINITE = 1000000 /* small enough to add up, box by box */
};

/* A square is one number below SQUARES. Rows and columns count from 1 at the top left.
   The neighbours of a square are square + STEPS[direction]: up, down, left and right. */
#define SQUARE(row, column) ((row) * STRIDE + (column))
#define ROW(square) ((square) / STRIDE)
#define COLUMN(square) ((square) % STRIDE)
extern const int STEPS[4];

typedef struct {
    int player;
    int boxes[MAX_BOXES]; /* the first level.box_count are used */
} Position;

typedef struct {
    int box; /* the square that the box leaves, and on which the player ends */
    int direction;
    Position position; /* after the push */
} Successor;

typedef struct Node {
    Position position;
    int g; /* pushes from the start */
    const struct Node *parent;
    int box, direction; /* the push from the parent */
} Node;

typedef struct {
    bool is_floor[SQUARES]; /* under boxes, goals and the player too; any other square is wall */
    bool is_goal[SQUARES];
    int box_count;
    int goals[MAX_BOXES]; /* as many as there are boxes */
    Position start;
} Level;

extern Level level;

/* Sets `level` from the command line, FILE [NUMBER], or says what is wrong and exits. */
void read_level(int argc, char **argv);
bool is_goal(const Position *position);

/* The trace goes to standard output. Print your own messages to standard error.
   `word` is "expand" for the position whose successors you are about to make. Then, for each of
   them, it is "new", "cheaper", "duplicate" or "pruned". */
void trace(const char *word, const Position *position, int h);
void trace_level(void);
void trace_solution(const Node *goal); /* NULL prints "solution none" */

/* Nodes last until the program ends. */
const Node *start_node(void);
const Node *child_node(const Node *parent, const Successor *successor);

/* The frontier gives the node of lowest priority, the oldest of equals, or NULL if it is empty. */
void frontier_add(const Node *node, int priority);
const Node *frontier_take(void);

/* The table holds a number for each key, such as the lowest g so far, and INFINITE for a key that
   was never set. Keys are equal if they have the same player, and the same boxes in the same order. */
int table_get(Position key);
void table_set(Position key, int value);

#endif
