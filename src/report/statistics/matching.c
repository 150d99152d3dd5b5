#include "report/statistics/matching.h"

#include "base/error.h"
#include "base/suggest.h"
#include "report/axes.h"

#include <string.h>

/* What `only` asks of one axis. */
typedef struct {
    char *axis;
    GPtrArray *patterns;
    bool of_methods, met;
} Filter;

static void filter_clear(void *data)
{
    Filter *filter = data;
    g_free(filter->axis);
    g_ptr_array_unref(filter->patterns);
}

static bool add_filter(GArray *filters, const Results *results, const char *text, GError **error)
{
    const char *equals = strchr(text, '=');
    if (!equals)
        return fail(error, "'%s' is not of the form AXIS=VALUE", text);
    g_autofree char *axis = g_strndup(text, equals - text);
    if (!axis_check(results, axis, true, error))
        return false;
    guint i = 0;
    while (i < filters->len && !g_str_equal(g_array_index(filters, Filter, i).axis, axis))
        i++;
    if (i == filters->len) {
        Filter filter = {g_strdup(axis), g_ptr_array_new(), axis_is_of_methods(results, axis)};
        g_array_append_val(filters, filter);
    }
    g_ptr_array_add(g_array_index(filters, Filter, i).patterns, (char *)equals + 1);
    return true;
}

static bool filter_passes(Filter *filter, const char *value)
{
    for (guint i = 0; i < filter->patterns->len; i++) {
        const char *pattern = filter->patterns->pdata[i];
        if (g_pattern_match_simple(pattern, value) || axis_number(pattern) == axis_number(value))
            return filter->met = true;
    }
    return false;
}

static bool method_passes(GArray *filters, const StoredMethod *method)
{
    bool passes = true;
    for (guint i = 0; i < filters->len; i++) {
        Filter *filter = &g_array_index(filters, Filter, i);
        passes &= !filter->of_methods || filter_passes(filter, axis_value_of_method(method, filter->axis));
    }
    return passes;
}

static bool bout_passes(GArray *filters, const Results *results, const Bout *bout)
{
    bool passes = true;
    for (guint i = 0; i < filters->len; i++) {
        Filter *filter = &g_array_index(filters, Filter, i);
        g_autofree char *value = filter->of_methods ? NULL : axis_value_of_bout(results, bout, filter->axis);
        passes &= !value || filter_passes(filter, value);
    }
    return passes;
}

static uint64_t planned_instances(GArray *filters, const Results *results)
{
    bool is_fine = false;
    for (guint i = 0; i < filters->len; i++)
        is_fine |= axis_is_finer_than_cells(g_array_index(filters, Filter, i).axis);
    uint64_t instances = 0;
    for (guint position = 0; position < results->cells->len; position++) {
        const StoredCell *cell = results->cells->pdata[position];
        if (!is_fine && bout_passes(filters, results, &(Bout){position}))
            instances += cell->count;
        for (Bout bout = {position, 1}; is_fine && bout.number <= cell->count; bout.number++) {
            bool passes = false;
            for (bout.repeat = 1; !passes && bout.repeat <= results->plan->repeats; bout.repeat++)
                passes = bout_passes(filters, results, &bout);
            instances += passes;
        }
    }
    return instances;
}

static bool check_label(const Results *results, const char *label, GError **error)
{
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    for (guint i = 0; i < results->methods->len; i++)
        g_ptr_array_add(labels, ((const StoredMethod *)results->methods->pdata[i])->label);
    if (g_ptr_array_find_with_equal_func(labels, label, g_str_equal, NULL))
        return true;
    g_autofree char *hint = suggest_among(label, labels);
    return fail(error, "unknown method '%s'%s", label, hint);
}

/* Returns the column of each of the results' methods, or NONE. */
static uint32_t *choose_methods(Matching *matching, const GArray *bouts, GArray *filters,
                                const MatchingChoice *choice)
{
    const Results *results = matching->results;
    g_autofree bool *has_run = g_new0(bool, results->methods->len);
    for (guint i = 0; i < bouts->len; i++) {
        const Bout *bout = &g_array_index(results->bouts, Bout, g_array_index(bouts, uint32_t, i));
        for (uint32_t run = bout->first_run; run < bout->first_run + bout->runs; run++)
            has_run[g_array_index(results->runs, RunResult, run).method] = true;
    }
    const char *reference = choice->reference ? choice->reference : results->plan->reference;
    uint32_t *columns = g_new(uint32_t, results->methods->len);
    for (guint i = 0; i < results->methods->len; i++) {
        StoredMethod *method = results->methods->pdata[i];
        bool is_reference = !g_strcmp0(method->label, reference);
        bool chosen = method_passes(filters, method) || (is_reference && choice->keep_reference);
        chosen &= !choice->within || g_ptr_array_find(choice->within->methods, method, NULL);
        columns[i] = chosen && has_run[i] ? matching->methods->len : NONE;
        if (is_reference)
            matching->reference = columns[i];
        if (chosen)
            g_ptr_array_add(has_run[i] ? matching->methods : matching->idle, method);
    }
    return columns;
}

static int compare_targets(const void *a, const void *b, void *bouts)
{
    const Bout *all = bouts;
    uint32_t left = all[*(const uint32_t *)a].target, right = all[*(const uint32_t *)b].target;
    return (left > right) - (left < right);
}

static void add_rows(Matching *matching, const GArray *bouts, const uint32_t *columns)
{
    const Results *results = matching->results;
    uint32_t width = matching->methods->len;
    matching->bout = g_new(uint32_t, bouts->len);
    /* One spare row takes the runs of a bout that proves unfinished. */
    matching->most_rows = MIN(bouts->len, results->runs->len / MAX(width, 1) + 1);
    matching->runs = g_new(RunResult, (size_t)matching->most_rows * width);
    for (guint i = 0; width && i < bouts->len; i++) {
        uint32_t position = g_array_index(bouts, uint32_t, i), found = 0;
        const Bout *bout = &g_array_index(results->bouts, Bout, position);
        const RunResult *first = &g_array_index(results->runs, RunResult, bout->first_run);
        for (const RunResult *run = first; run < first + bout->runs; run++) {
            uint32_t column = columns[run->method];
            if (column != NONE)
                matching->runs[(size_t)column * matching->most_rows + matching->rows] = *run;
            found += column != NONE;
        }
        if (found == width)
            matching->bout[matching->rows++] = position;
        else
            matching->runs_left_out += found;
    }
}

uint32_t matching_instance_end(const Matching *matching, uint32_t row)
{
    const Bout *bout = matching_bout(matching, row);
    while (row < matching->rows && matching_bout(matching, row)->cell == bout->cell &&
           matching_bout(matching, row)->number == bout->number)
        row++;
    return row;
}

static void count_instances(Matching *matching)
{
    for (uint32_t row = 0, end; row < matching->rows; row = end) {
        const Bout *bout = matching_bout(matching, row);
        end = matching_instance_end(matching, row);
        matching->targets += !row || matching_bout(matching, row - 1)->target != bout->target;
        matching->instances++;
        matching->instances_in_part += end - row < matching->results->plan->repeats;
    }
}

Matching *matching_new(const Results *results, const MatchingChoice *choice, GError **error)
{
    g_autoptr(GArray) filters = g_array_new(false, false, sizeof(Filter));
    g_array_set_clear_func(filters, filter_clear);
    for (size_t i = 0; choice->only && choice->only[i]; i++)
        if (!add_filter(filters, results, choice->only[i], error))
            return NULL;
    if (choice->reference && !check_label(results, choice->reference, error))
        return NULL;

    g_autoptr(GArray) bouts = g_array_new(false, false, sizeof(uint32_t));
    const Matching *within = choice->within;
    for (uint32_t i = 0; i < (within ? within->rows : results->bouts->len); i++) {
        uint32_t position = within ? within->bout[i] : i;
        if (bout_passes(filters, results, &g_array_index(results->bouts, Bout, position)))
            g_array_append_val(bouts, position);
    }
    g_array_sort_with_data(bouts, compare_targets, results->bouts->data); /* stable */

    g_autoptr(Matching) matching = g_new(Matching, 1);
    *matching = (Matching){results, g_ptr_array_new(), g_ptr_array_new(), NONE};
    g_autofree uint32_t *columns = choose_methods(matching, bouts, filters, choice);
    add_rows(matching, bouts, columns);
    count_instances(matching);
    matching->instances_left_out = planned_instances(filters, results) - matching->instances;
    for (guint i = 0; i < filters->len; i++) {
        const Filter *filter = &g_array_index(filters, Filter, i);
        if (!filter->met) {
            fail(error, "the plan has no run with %s=%s", filter->axis, (char *)filter->patterns->pdata[0]);
            return NULL;
        }
    }
    return g_steal_pointer(&matching);
}

void matching_free(Matching *matching)
{
    g_ptr_array_unref(matching->methods);
    g_ptr_array_unref(matching->idle);
    g_free(matching->bout);
    g_free(matching->runs);
    g_free(matching);
}

const RunResult *matching_run_like(const Matching *matching, uint32_t row, uint32_t column,
                                   const RunResult *other)
{
    const RunResult *current = matching_run(matching, row, column);
    if (current->conditions == other->conditions)
        return current;
    const Bout *bout = matching_bout(matching, row);
    for (uint32_t i = bout->first_superseded; i < bout->first_superseded + bout->superseded; i++) {
        const RunResult *earlier = &g_array_index(matching->results->superseded, RunResult, i);
        if (earlier->method == current->method && earlier->conditions == other->conditions)
            return earlier;
    }
    return NULL;
}
