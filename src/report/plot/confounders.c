#include "report/plot/confounders.h"

#include "report/axes.h"

static bool is_of_shape(const char *axis)
{
    return g_strv_contains(
        (const char *[]){"source", "kind", "states", "inputs", "outputs", "generator", "target", NULL}, axis);
}

const char *confounder_value(const Cell *cell, const char *axis)
{
    bool is_name = g_str_equal(axis, "target");
    bool is_size = is_of_shape(axis) && !is_name && !g_str_equal(axis, "source");
    const char *value = (cell->family->file ? is_size : is_name) ? NULL : cell_axis(cell, axis);
    return value ? value : NO_VALUE;
}

/* How many combinations the cells have of their values on `axes`, on `x` and on `other`. Both may be NULL. */
static guint count_combinations(const GPtrArray *cells, const GPtrArray *axes, const char *x,
                                const char *other)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < cells->len; i++) {
        const Cell *cell = cells->pdata[i];
        GString *key = g_string_new(x ? cell_axis(cell, x) : NULL);
        for (guint a = 0; a <= axes->len; a++) {
            const char *axis = a < axes->len ? axes->pdata[a] : other;
            g_string_append_printf(key, "\n%s", axis ? confounder_value(cell, axis) : "");
        }
        g_hash_table_add(seen, g_string_free(key, false));
    }
    return g_hash_table_size(seen);
}

static bool lacks_files_somewhere(const GPtrArray *cells, const GPtrArray *axes, const char *x)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    for (guint i = 0; i < cells->len; i++)
        if (((const Cell *)cells->pdata[i])->family->file)
            g_ptr_array_add(files, cells->pdata[i]);
    return (uint64_t)count_combinations(files, axes, x, "target") *
               count_combinations(files, axes, NULL, NULL) <
           (uint64_t)count_combinations(files, axes, x, NULL) *
               count_combinations(files, axes, NULL, "target");
}

static bool confounds(const GPtrArray *cells, const GPtrArray *axes, const char *x, const char *axis)
{
    if (g_str_equal(axis, "target"))
        return !is_of_shape(x) && lacks_files_somewhere(cells, axes, x);
    /* A sample that grows with the target, or walks that shorten as they multiply, still give one curve. */
    const char *along = is_of_shape(axis) && !is_of_shape(x) ? NULL : x;
    return count_combinations(cells, axes, along, axis) > count_combinations(cells, axes, along, NULL);
}

void confounders_find(const Matching *matching, const char *x, const char *const *pooled, GPtrArray *axes)
{
    const Plan *plan = matching->results->plan;
    g_autofree bool *is_used = g_new0(bool, plan->cells->len);
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    for (uint32_t row = 0; row < matching->rows; row++) {
        uint32_t cell = matching_bout(matching, row)->cell;
        if (!is_used[cell])
            g_ptr_array_add(cells, (void *)plan_cell(plan, cell));
        is_used[cell] = true;
    }
    g_autoptr(GPtrArray) candidates = cell_axis_names();
    g_ptr_array_insert(candidates, 0, (char *)"source");
    g_ptr_array_add(candidates, (char *)"target");
    for (guint i = 0; !g_str_equal(x, "instance") && i < candidates->len; i++) {
        const char *axis = candidates->pdata[i];
        if (!g_str_equal(axis, x) && !g_strv_contains(pooled, axis) && confounds(cells, axes, x, axis))
            g_ptr_array_add(axes, (char *)axis);
    }
}
