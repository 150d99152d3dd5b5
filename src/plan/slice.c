#include "plan/slice.h"

#include "base/error.h"
#include "base/suggest.h"
#include "plan/axes.h"

#include <fnmatch.h>

struct Slice {
    const Plan *plan;
    GHashTable *patterns;                     /* GPtrArrays of text, by axis */
    bool *lacks_cell, *lacks_contender;       /* by position */
    GPtrArray *targets, *instances, *repeats; /* the patterns of these axes, or NULL */
};

static bool fits(const char *pattern, const char *value)
{
    return axis_values_equal(pattern, value) || fnmatch(pattern, value, 0) == 0;
}

/* The name of a shape stands for all its random targets. */
static bool bout_fits(const char *pattern, const char *key, const Cell *cell, uint32_t number,
                      uint32_t repeat)
{
    g_autofree char *value = bout_axis(cell, number, repeat, key);
    return fits(pattern, value) || (g_str_equal(key, "target") && fits(pattern, cell->family->name));
}

static bool bout_fits_any(const GPtrArray *patterns, const char *key, const Cell *cell, uint32_t number,
                          uint32_t repeat)
{
    for (guint p = 0; patterns && p < patterns->len; p++)
        if (bout_fits(patterns->pdata[p], key, cell, number, repeat))
            return true;
    return !patterns;
}

/* Marks the cells or contenders that have a run which fits. */
static bool mark(const Plan *plan, const char *key, bool of_methods, const char *pattern, bool *marked,
                 GError **error)
{
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    bool any = false, is_repeat = g_str_equal(key, "repeat");
    for (guint i = 0; i < (of_methods ? plan->contenders->len : plan->cells->len); i++) {
        const Cell *cell = of_methods ? NULL : plan_cell(plan, i);
        const char *value = cell ? cell_axis(cell, key) : contender_axis(plan_contender(plan, i), key);
        bool fit = !cell && fits(pattern, value ? value : NO_VALUE);
        uint32_t bouts = !cell ? 0 : is_repeat ? plan->repeats : axis_is_of_bouts(key) ? cell->count : 1;
        for (uint32_t n = 1; !fit && n <= bouts; n++)
            fit = bout_fits(pattern, key, cell, n, n);
        marked[i] |= fit;
        any |= fit;
        if (!any && value && g_hash_table_add(seen, (char *)value))
            g_ptr_array_add(values, (char *)value);
    }
    g_autofree char *hint = !any && values->len ? suggest_among(pattern, values) : g_strdup("");
    return any || fail(error, "no run fits: the plan has no run with %s=%s%s", key, pattern, hint);
}

static bool narrow(Slice *slice, const char *key, const GPtrArray *patterns, GError **error)
{
    const Plan *plan = slice->plan;
    bool of_methods = plan_axis_kind(plan, key) == AXIS_OF_METHODS;
    guint count = of_methods ? plan->contenders->len : plan->cells->len;
    g_autofree bool *marked = g_new0(bool, count);
    for (guint p = 0; p < patterns->len; p++)
        if (!mark(plan, key, of_methods, patterns->pdata[p], marked, error))
            return false;
    for (guint i = 0; i < count; i++)
        (of_methods ? slice->lacks_contender : slice->lacks_cell)[i] |= !marked[i];
    return true;
}

static bool add_condition(Slice *slice, const char *condition, GError **error)
{
    const char *equals = strchr(condition, '=');
    if (!equals)
        return fail(error, "'%s' is not of the form KEY=VALUE, as in states=8", condition);
    g_autofree char *key = g_strndup(condition, equals - condition);
    if (!g_hash_table_contains(slice->patterns, key))
        g_hash_table_insert(slice->patterns, g_strdup(key), g_ptr_array_new_with_free_func(g_free));
    g_ptr_array_add(g_hash_table_lookup(slice->patterns, key), g_strdup(equals + 1));
    return plan_check_axis(slice->plan, key, true, error);
}

Slice *slice_new(const Plan *plan, const char *const *conditions, GError **error)
{
    g_autoptr(Slice) slice = g_new(Slice, 1);
    *slice = (Slice){
        plan, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref),
        g_new0(bool, plan->cells->len), g_new0(bool, plan->contenders->len)};
    for (; conditions && *conditions; conditions++)
        if (!add_condition(slice, *conditions, error))
            return NULL;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, slice->patterns);
    for (void *key, *patterns; g_hash_table_iter_next(&iterator, &key, &patterns);)
        if (!narrow(slice, key, patterns, error))
            return NULL;
    slice->targets = g_hash_table_lookup(slice->patterns, "target");
    slice->instances = g_hash_table_lookup(slice->patterns, "instance");
    slice->repeats = g_hash_table_lookup(slice->patterns, "repeat");
    return g_steal_pointer(&slice);
}

void slice_free(Slice *slice)
{
    g_hash_table_unref(slice->patterns);
    g_free(slice->lacks_cell);
    g_free(slice->lacks_contender);
    g_free(slice);
}

bool slice_has_contender(const Slice *slice, uint32_t contender)
{
    return !slice->lacks_contender[contender];
}

static bool has_instance(const Slice *slice, uint32_t position, uint32_t number)
{
    const Cell *cell = plan_cell(slice->plan, position);
    return !slice->lacks_cell[position] && bout_fits_any(slice->targets, "target", cell, number, 0) &&
           bout_fits_any(slice->instances, "instance", cell, number, 0);
}

bool slice_has_bout(const Slice *slice, uint32_t cell, uint32_t number, uint32_t repeat)
{
    return has_instance(slice, cell, number) &&
           bout_fits_any(slice->repeats, "repeat", plan_cell(slice->plan, cell), number, repeat);
}

uint64_t slice_count_instances(const Slice *slice)
{
    uint64_t instances = 0;
    for (guint c = 0; c < slice->plan->cells->len; c++)
        for (uint32_t number = plan_cell(slice->plan, c)->count; number; number--)
            instances += has_instance(slice, c, number);
    return instances;
}

bool slice_wants(G_GNUC_UNUSED const Plan *plan, const Job *job, void *slice)
{
    return slice_has_contender(slice, job->contender) &&
           slice_has_bout(slice, job->cell, job->number, job->repeat);
}
