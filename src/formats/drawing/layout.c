#include "formats/drawing/layout.h"

#include "base/random.h"
#include "formats/drawing/graphviz.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Lengths are in points. */
enum {
    POINTS_PER_INCH = 72,
    SCREEN_WIDTH = 1440, /* 1920 by 1080 pixels */
    SCREEN_HEIGHT = 810,
    LEGEND_HEIGHT = 120,
    COLUMN_GAP = 34,
    ROW_GAP = 24,
    START_LENGTH = 24,
    MOST_TO_ROUTE_AROUND = 130, /* nodes; the time grows with their cube */
    SWAPS_PER_CELL = 4000,
};

static const double TALLEST_IN_ROW = 1.4; /* times the mean height, about */

typedef struct {
    double width, height;
} Size;

/* Reads the two numbers that follow `skipped` words. */
static Size read_size(char *line, int skipped)
{
    while (skipped--)
        line += strcspn(line + 1, " ") + 1;
    double width = g_ascii_strtod(line, &line);
    return (Size){width * POINTS_PER_INCH, g_ascii_strtod(line, NULL) * POINTS_PER_INCH};
}

/* The lines "graph SCALE WIDTH HEIGHT", "node NAME X Y WIDTH HEIGHT ..." and so on, with more attributes. */
static GStrv try_layout(const GString *dot_text, const char *attributes, GError **error)
{
    g_autoptr(GString) whole = g_string_new(dot_text->str), plain = g_string_new(NULL);
    g_string_append_printf(whole, "graph [%s];\n}\n", attributes);
    return graphviz_render(whole, "plain", plain, error) ? g_strsplit(plain->str, "\n", -1) : NULL;
}

static double screens(Size size)
{
    return MAX(size.width / SCREEN_WIDTH, size.height / SCREEN_HEIGHT);
}

bool layout_in_layers(GString *dot_text, double *needed, GError **error)
{
    g_auto(GStrv) across = try_layout(dot_text, "", error), downwards = NULL;
    if (!across || (*needed = screens(read_size(across[0], 2))) <= 1)
        return across;
    downwards = try_layout(dot_text, "rankdir=TB", error);
    if (downwards && screens(read_size(downwards[0], 2)) < *needed) {
        *needed = screens(read_size(downwards[0], 2));
        g_string_append(dot_text, "graph [rankdir=TB];\n");
    }
    return downwards;
}

typedef struct {
    uint32_t initial, columns, cells;
    const Size *size;    /* by state */
    GArray **neighbours; /* by state */
    uint32_t *state;     /* by cell, or NONE */
    uint32_t *cell;      /* by state */
} Grid;

/* How badly the state in a cell is placed. An arrow to a next cell, even a diagonal one, passes no node. */
static int64_t strain(const Grid *grid, uint32_t cell)
{
    uint32_t state = grid->state[cell];
    if (state == NONE)
        return 0;
    int64_t column = cell % grid->columns, row = cell / grid->columns;
    int64_t sum = state == grid->initial ? 20 * (column + row) : 0;
    for (uint32_t i = 0; i < grid->neighbours[state]->len; i++) {
        uint32_t other = grid->cell[g_array_index(grid->neighbours[state], uint32_t, i)];
        int64_t across = llabs(other % grid->columns - column), down = llabs(other / grid->columns - row);
        sum += 2 * across + down + (MAX(across, down) > 1 ? 3 * MAX(across, down) : 0);
    }
    return sum;
}

static void swap_cells(const Grid *grid, uint32_t a, uint32_t b)
{
    uint32_t first = grid->state[a], second = grid->state[b];
    grid->state[a] = second;
    grid->state[b] = first;
    if (first != NONE)
        grid->cell[first] = b;
    if (second != NONE)
        grid->cell[second] = a;
}

/* Swaps at random, and tolerates ever less harm. */
static void shorten_arrows(const Grid *grid)
{
    enum { FIRST_TOLERANCE = 16 };
    Random random = {1};
    for (int64_t swaps = (int64_t)SWAPS_PER_CELL * grid->cells, left = swaps; left; left--) {
        uint32_t a = random_below(&random, grid->cells), b = random_below(&random, grid->cells);
        int64_t before = strain(grid, a) + strain(grid, b);
        swap_cells(grid, a, b);
        if (strain(grid, a) + strain(grid, b) > before + FIRST_TOLERANCE * left / swaps)
            swap_cells(grid, a, b);
    }
}

static uint32_t choose_columns(Size mean, uint32_t nodes)
{
    uint32_t best = 1;
    double least = INFINITY;
    for (uint32_t columns = 1; columns <= nodes; columns++) {
        uint32_t rows = (nodes + columns - 1) / columns;
        double needed = screens((Size){columns * (mean.width + COLUMN_GAP),
                                       rows * (mean.height * TALLEST_IN_ROW + ROW_GAP) + LEGEND_HEIGHT});
        best = needed < least ? columns : best;
        least = MIN(least, needed);
    }
    return best;
}

static void append_positions(GString *out, const Grid *grid)
{
    /* Where each column and each row ends, after a first entry of 0. */
    uint32_t rows = grid->cells / grid->columns;
    g_autofree int *right = g_new0(int, grid->columns + 1), *bottom = g_new0(int, rows + 1);
    for (uint32_t cell = 0; cell < grid->cells; cell++) {
        Size size = grid->state[cell] == NONE ? (Size){0} : grid->size[grid->state[cell]];
        int *width = &right[cell % grid->columns + 1], *height = &bottom[cell / grid->columns + 1];
        *width = MAX(*width, (int)size.width + COLUMN_GAP);
        *height = MAX(*height, (int)size.height + ROW_GAP);
    }
    for (uint32_t column = 0; column < grid->columns; column++)
        right[column + 1] += right[column];
    for (uint32_t row = 0; row < rows; row++)
        bottom[row + 1] += bottom[row];
    for (uint32_t cell = 0; cell < grid->cells; cell++) {
        uint32_t state = grid->state[cell], column = cell % grid->columns, row = cell / grid->columns;
        int x = (right[column] + right[column + 1]) / 2, y = -(bottom[row] + bottom[row + 1]) / 2;
        if (state != NONE)
            g_string_append_printf(out, "s%u [pos=\"%d,%d\"];\n", state, x, y);
        if (state == grid->initial)
            g_string_append_printf(out, "start [pos=\"%d,%d\"];\n",
                                   x - (int)grid->size[state].width / 2 - START_LENGTH, y);
    }
}

bool layout_in_grid(GString *dot_text, uint32_t states, uint32_t initial, const GArray *arrows,
                    GError **error)
{
    /* The cheapest layout will do to learn the nodes' sizes. */
    g_auto(GStrv) lines = try_layout(dot_text, "layout=osage, splines=none", error);
    if (!lines)
        return false;
    g_autofree Size *size = g_new0(Size, states);
    g_autofree uint32_t *state = new_nones(2 * (size_t)states), *cell = new_nones(states);
    uint32_t nodes = 0;
    Size total = {0};
    for (char **line = lines; *line; line++) {
        if (!g_str_has_prefix(*line, "node s") || g_str_has_prefix(*line, "node start"))
            continue;
        uint32_t node = state[nodes] = strtoul(*line + strlen("node s"), NULL, 10);
        cell[node] = nodes++;
        size[node] = read_size(*line, 4);
        total = (Size){total.width + size[node].width, total.height + size[node].height};
    }
    g_autoptr(GPtrArray) neighbours = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    while (neighbours->len < states)
        g_ptr_array_add(neighbours, g_array_new(false, false, sizeof(uint32_t)));
    for (const Arrow *arrow = (const Arrow *)arrows->data; arrow < (const Arrow *)arrows->data + arrows->len;
         arrow++) {
        /* A busy arrow counts several times. */
        for (uint32_t weight = 1 + g_bit_storage(arrow->support) / 3; weight; weight--) {
            g_array_append_val(neighbours->pdata[arrow->from], arrow->to);
            g_array_append_val(neighbours->pdata[arrow->to], arrow->from);
        }
    }
    uint32_t columns = choose_columns((Size){total.width / nodes, total.height / nodes}, nodes);
    Grid grid = {
        initial, columns, (nodes + columns - 1) / columns * columns, size, (GArray **)neighbours->pdata,
        state,   cell};
    shorten_arrows(&grid);
    append_positions(dot_text, &grid);
    g_string_append_printf(dot_text, "graph [layout=nop, splines=%s];\n",
                           nodes <= MOST_TO_ROUTE_AROUND ? "true" : "line");
    return true;
}
