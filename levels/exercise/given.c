/* See given.h. You need not read or edit this file. */

#include "given.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const int STEPS[4] = {-STRIDE, STRIDE, -1, 1};
static const char *const DIRECTIONS[4] = {"up", "down", "left", "right"};
Level level;

static void fail(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    fputs("Error: ", stderr);
    vfprintf(stderr, format, values);
    fputs("\n", stderr);
    va_end(values);
    exit(2);
}

static void *resize(void *memory, size_t size)
{
    memory = realloc(memory, size);
    if (!memory)
        fail("out of memory");
    return memory;
}

/* ---- The level ---- */

#define FLOOR " -_"
#define CELLS FLOOR "#@+$*."

static char board[SQUARES]; /* 0 beyond its edges */
static int width, height;

/* The whole file, with \n for any line end. Dropping NULs and bytes past ASCII at its start reads
   a board in UTF-16, or after a byte order mark. */
static char *read_text(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        fail("%s: %s", path, strerror(errno));
    size_t size = 0, room = 1024;
    char *text = resize(NULL, room);
    for (int byte, previous = 0; (byte = getc(file)) != EOF;) {
        if (byte == 0 || (size == 0 && byte > 127))
            continue;
        if (byte != '\n' || previous != '\r')
            text[size++] = byte == '\r' ? '\n' : (char)byte;
        if (size == room)
            text = resize(text, room *= 2);
        previous = byte;
    }
    if (ferror(file))
        fail("%s: %s", path, strerror(errno));
    fclose(file);
    text[size] = '\0';
    return text;
}

/* Titles and comments may have a # too. A row with a stray character is still a row, so that it is
   refused rather than skipped. */
static bool is_row(const char *line)
{
    const char *wall = strchr(line, '#');
    if (!wall || strpbrk(line, ";:"))
        return false;
    for (const char *at = line; *at; at++)
        if (isalpha((unsigned char)at[0]) && isalpha((unsigned char)at[1]))
            return false;
    return !isdigit((unsigned char)wall[1 + strspn(wall + 1, " ")]) || strchr(wall + 1, '#');
}

/* Finds the rows of the wanted board in the text, and returns the number of boards. */
static int find_rows(char *text, long wanted, const char *rows[MAX_SIDE])
{
    int boards = 0;
    bool in_board = false;
    for (int number = 1; *text; number++) {
        char *line = text;
        size_t length = strcspn(line, "\n");
        text += length + (line[length] == '\n');
        while (length > 0 && strchr(FLOOR "\t", line[length - 1]))
            length--;
        line[length] = '\0';
        boards += is_row(line) && !in_board;
        in_board = is_row(line);
        if (!in_board || boards != wanted)
            continue;
        if (strspn(line, CELLS) < length)
            fail("line %d has a tab or another character that is none of \"%s\". "
                 "Try: sokoscope convert FILE --to xsb", number, CELLS);
        if (height == MAX_SIDE)
            fail("the level has more than %d rows", MAX_SIDE);
        rows[height++] = line;
    }
    return boards;
}

/* Columns count from where the board begins, however far it is indented. */
static void copy_board(const char *rows[MAX_SIDE])
{
    int margin = (int)strspn(rows[0], FLOOR);
    for (int row = 0; row < height; row++)
        if ((int)strspn(rows[row], FLOOR) < margin)
            margin = (int)strspn(rows[row], FLOOR);
    for (int row = 0; row < height; row++)
        if ((int)strlen(rows[row]) - margin > width)
            width = (int)strlen(rows[row]) - margin;
    if (width > MAX_SIDE)
        fail("the level has more than %d columns", MAX_SIDE);
    for (int row = 0; row < height; row++) {
        memset(&board[SQUARE(row + 1, 1)], ' ', (size_t)width);
        memcpy(&board[SQUARE(row + 1, 1)], rows[row] + margin, strlen(rows[row] + margin));
    }
}

static bool holds(int square, const char *cells)
{
    return board[square] && strchr(cells, board[square]);
}

static void mark_floor(int square)
{
    if (!board[square] || board[square] == '#' || level.is_floor[square])
        return;
    level.is_floor[square] = true;
    for (int direction = 0; direction < 4; direction++)
        mark_floor(square + STEPS[direction]);
}

static void place_pieces(void)
{
    int players = 0, goals = 0;
    for (int square = 0; square < SQUARES; square++)
        if (holds(square, "@+")) {
            level.start.player = square;
            players++;
        }
    if (players != 1)
        fail("a level needs one player, and this has %d", players);
    mark_floor(level.start.player);
    for (int square = 0; square < SQUARES; square++) {
        if (!level.is_floor[square] && holds(square, "$."))
            fail("row %d, column %d is walled off from the player", ROW(square), COLUMN(square));
        if (!level.is_floor[square])
            continue;
        bool box = holds(square, "$*");
        level.is_goal[square] = holds(square, ".*+");
        if (level.box_count + box > MAX_BOXES || goals + level.is_goal[square] > MAX_BOXES)
            fail("the level has more than %d boxes or goals", MAX_BOXES);
        if (box)
            level.start.boxes[level.box_count++] = square;
        if (level.is_goal[square])
            level.goals[goals++] = square;
    }
    if (goals == 0 || goals != level.box_count)
        fail("a level needs a goal for each box; boxes: %d, goals: %d", level.box_count, goals);
}

void read_level(int argc, char **argv)
{
    if (argc < 2 || argc > 3)
        fail("give a file of levels, and a number for any but its first: ./planner small.xsb 2");
    const char *number = argc == 3 ? argv[2] : "1", *rows[MAX_SIDE] = {NULL};
    char *rest, *text = read_text(argv[1]);
    long wanted = strtol(number, &rest, 10);
    int boards = find_rows(text, wanted, rows);
    if (boards == 0)
        fail("%s has no level drawn with # for walls", argv[1]);
    if (*rest || height == 0)
        fail("%s has no level %s; its last is level %d", argv[1], number, boards);
    copy_board(rows);
    place_pieces();
    free(text);
}

bool is_goal(const Position *position)
{
    for (int i = 0; i < level.box_count; i++)
        if (!level.is_goal[position->boxes[i]])
            return false;
    return true;
}

/* ---- The trace ---- */

void trace_level(void)
{
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ); /* so that a crash loses no step */
    printf("trace 1\nlevel [");
    for (int row = 1; row <= height; row++) {
        for (int square = SQUARE(row, 1); board[square]; square++)
            putchar(holds(square, FLOOR) ? '-' : board[square]);
        fputs(row < height ? "|" : "]\n", stdout);
    }
}

void trace(const char *word, const Position *position, int h)
{
    printf("%s %d,%d", word, ROW(position->player), COLUMN(position->player));
    for (int i = 0; i < level.box_count; i++)
        printf(" %d,%d", ROW(position->boxes[i]), COLUMN(position->boxes[i]));
    if (h >= INFINITE)
        printf(" h=inf\n");
    else
        printf(" h=%d\n", h);
}

static void print_pushes(const Node *node)
{
    if (!node->parent)
        return;
    print_pushes(node->parent);
    printf(" (%d,%d) %s", ROW(node->box), COLUMN(node->box), DIRECTIONS[node->direction]);
}

void trace_solution(const Node *goal)
{
    printf("solution");
    if (goal)
        print_pushes(goal);
    puts(goal ? "" : " none");
}

/* ---- Nodes ---- */

const Node *start_node(void)
{
    Node *node = resize(NULL, sizeof *node);
    *node = (Node){.position = level.start};
    return node;
}

const Node *child_node(const Node *parent, const Successor *successor)
{
    Node *node = resize(NULL, sizeof *node);
    *node = (Node){successor->position, parent->g + 1, parent, successor->box, successor->direction};
    return node;
}

/* ---- The frontier: a binary heap ---- */

typedef struct {
    const Node *node;
    int priority;
    size_t arrival;
} Waiting;

static Waiting *heap;
static size_t heap_size, heap_room, arrivals;

static bool goes_before(Waiting one, Waiting other)
{
    return one.priority != other.priority ? one.priority < other.priority
                                          : one.arrival < other.arrival;
}

void frontier_add(const Node *node, int priority)
{
    if (heap_size == heap_room)
        heap = resize(heap, (heap_room = 2 * heap_room + 64) * sizeof *heap);
    Waiting added = {node, priority, arrivals++};
    size_t at = heap_size++;
    for (; at > 0 && goes_before(added, heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = added;
}

const Node *frontier_take(void)
{
    if (heap_size == 0)
        return NULL;
    const Node *first = heap[0].node;
    Waiting last = heap[--heap_size];
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < heap_size; at = child) {
        child += child + 1 < heap_size && goes_before(heap[child + 1], heap[child]);
        if (!goes_before(heap[child], last))
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
}

/* ---- The table: hashing with chains ---- */

typedef struct Entry {
    Position key;
    int value;
    struct Entry *next;
} Entry;

enum { CHAINS = 1048573 }; /* a prime */
static Entry *chains[CHAINS];

/* The link that leads to the key's entry, or the NULL that ends its chain. */
static Entry **find_entry(const Position *key)
{
    unsigned long long hash = (unsigned)key->player;
    for (int i = 0; i < level.box_count; i++)
        hash = (hash * SQUARES + (unsigned)key->boxes[i]) % CHAINS;
    size_t size = (size_t)level.box_count * sizeof *key->boxes;
    Entry **link = &chains[hash];
    while (*link && ((*link)->key.player != key->player ||
                     memcmp((*link)->key.boxes, key->boxes, size) != 0))
        link = &(*link)->next;
    return link;
}

int table_get(Position key)
{
    const Entry *entry = *find_entry(&key);
    return entry ? entry->value : INFINITE;
}

void table_set(Position key, int value)
{
    Entry **link = find_entry(&key);
    if (!*link) {
        *link = resize(NULL, sizeof **link);
        **link = (Entry){.key = key};
    }
    (*link)->value = value;
}
