#include "report/statistics/matching.h"

#include "base/error.h"
#include "base/suggest.h"
#include "plan/slice.h"

static bool check_label(const Results *results, const char *label, GError **error)
{
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    for (guint i = 0; i < results->plan->contenders->len; i++)
        g_ptr_array_add(labels, ((const Contender *)results->plan->contenders->pdata[i])->label);
    if (g_ptr_array_find_with_equal_func(labels, label, g_str_equal, NULL))
        return true;
    g_autofree char *hint = suggest_among(label, labels);
    return fail(error, "unknown method '%s'%s", label, hint);
}

/* Returns the column of each of the results' methods, or NONE. */
static uint32_t *choose_methods(Matching *matching, const GArray *bouts, const Slice *slice,
                                const MatchingChoice *choice)
{
    const Results *results = matching->results;
    g_autofree bool *has_run = g_new0(bool, results->plan->contenders->len);
    for (guint i = 0; i < bouts->len; i++) {
        const Bout *bout = &g_array_index(results->bouts, Bout, g_array_index(bouts, uint32_t, i));
        for (uint32_t run = bout->first_run; run < bout->first_run + bout->runs; run++)
            has_run[g_array_index(results->runs, RunResult, run).method] = true;
    }

    uint32_t *columns = g_new(uint32_t, results->plan->contenders->len);
    for (guint i = 0; i < results->plan->contenders->len; i++) {
        Contender *method = results->plan->contenders->pdata[i];
        bool is_reference = choice->reference ? g_str_equal(method->label, choice->reference)
                                              : method == results->plan->reference;
        bool chosen = slice_has_contender(slice, i) || (is_reference && choice->keep_reference);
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
    while (row < matching->rows && bouts_share_instance(matching_bout(matching, row), bout))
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
    g_autoptr(Slice) slice = slice_new(results->plan, choice->only, error);
    if (!slice)
        return NULL;
    if (choice->reference && !check_label(results, choice->reference, error))
        return NULL;

    g_autoptr(GArray) bouts = g_array_new(false, false, sizeof(uint32_t));
    const Matching *within = choice->within;
    for (uint32_t i = 0; i < (within ? within->rows : results->bouts->len); i++) {
        uint32_t position = within ? within->bout[i] : i;
        const Bout *bout = &g_array_index(results->bouts, Bout, position);
        if (slice_has_bout(slice, bout->cell, bout->number, bout->repeat))
            g_array_append_val(bouts, position);
    }
    g_array_sort_with_data(bouts, compare_targets, results->bouts->data); /* stable */

    g_autoptr(Matching) matching = g_new(Matching, 1);
    *matching = (Matching){results, g_ptr_array_new(), g_ptr_array_new(), NONE,
                           .values = g_new0(MeasureValues, MEASURES)};
    g_autofree uint32_t *columns = choose_methods(matching, bouts, slice, choice);
    add_rows(matching, bouts, columns);
    count_instances(matching);
    matching->instances_left_out = slice_count_instances(slice) - matching->instances;
    return g_steal_pointer(&matching);
}

void matching_free(Matching *matching)
{
    g_ptr_array_unref(matching->methods);
    g_ptr_array_unref(matching->idle);
    g_free(matching->bout);
    g_free(matching->runs);
    for (Measure measure = 0; measure < MEASURES; measure++)
        g_free(matching->values[measure].of_run);
    g_free(matching->values);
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
