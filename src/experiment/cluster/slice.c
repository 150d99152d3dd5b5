#include "experiment/cluster/slice.h"

#include "base/error.h"
#include "base/suggest.h"
#include "experiment/plan/grid.h"
#include "experiment/plan/plan_axes.h"

#include <fnmatch.h>

struct Slice {
    GHashTable *values;       /* GPtrArrays of text, by key */
    bool *cells, *contenders; /* by position: whether it is left out */
    const GPtrArray *repeats, *targets;
};

static bool fits(const char *pattern, const char *value)
{
    return value && (grid_same_value(pattern, value) || fnmatch(pattern, value, 0) == 0);
}

static bool fits_any(const GPtrArray *patterns, const char *value)
{
    for (guint p = 0; p < patterns->len; p++)
        if (fits(patterns->pdata[p], value))
            return true;
    return false;
}

static bool fits_target(const GPtrArray *patterns, const Family *family, uint32_t number)
{
    g_autofree char *name = family_target_name(family, number);
    return fits_any(patterns, family->name) || fits_any(patterns, name);
}

/* The distinct values that the cells have for a key or, if none has it, the contenders. */
static GPtrArray *values_of(const Plan *plan, const char *key, bool *of_cells)
{
    GPtrArray *values = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < plan->cells->len + plan->contenders->len; i++) {
        bool is_cell = i < plan->cells->len;
        if (i == plan->cells->len && (*of_cells = values->len > 0))
            break;
        g_autofree char *value = is_cell ? cell_axis(plan_cell(plan, i), key)
                                         : contender_axis(plan_contender(plan, i - plan->cells->len), key);
        if (value && !g_hash_table_contains(seen, value)) {
            g_hash_table_add(seen, value);
            g_ptr_array_add(values, g_steal_pointer(&value));
        }
    }
    return values;
}

static bool fail_unknown_key(const Plan *plan, const char *key, GError **error)
{
    if (plan_check_axis(plan, key, (const char *[]){"repeat", NULL}, error))
        fail(error, "no instance or method of the experiment has a value for '%s'", key);
    g_prefix_error(error, "--only: ");
    return false;
}

static bool names_a_target(const Plan *plan, const char *pattern)
{
    const char *dash = strrchr(pattern, '-');
    g_autofree char *family = g_strndup(pattern, dash ? dash - pattern : 0);
    for (guint c = 0; c < plan->cells->len; c++)
        if (!plan_cell(plan, c)->family->file && fits(family, plan_cell(plan, c)->family->name))
            return true;
    return false;
}

static bool apply(Slice *slice, const Plan *plan, const char *key, const GPtrArray *patterns, GError **error)
{
    if (g_str_equal(key, "repeat")) {
        slice->repeats = patterns;
        return true;
    }
    bool of_cells = false, is_target = g_str_equal(key, "target");
    g_autoptr(GPtrArray) values = values_of(plan, key, &of_cells);
    if (!values->len)
        return fail_unknown_key(plan, key, error);
    for (guint p = 0; p < patterns->len; p++) {
        const char *pattern = patterns->pdata[p];
        bool known = is_target && names_a_target(plan, pattern);
        for (guint v = 0; !known && v < values->len; v++)
            known = fits(pattern, values->pdata[v]);
        if (!known) {
            g_autofree char *hint = suggest_among(pattern, values);
            return fail(error, "--only: no run has %s '%s'%s", key, pattern, hint);
        }
    }
    if (is_target) {
        slice->targets = patterns;
        return true;
    }
    for (guint i = 0; i < (of_cells ? plan->cells->len : plan->contenders->len); i++) {
        g_autofree char *value =
            of_cells ? cell_axis(plan_cell(plan, i), key) : contender_axis(plan_contender(plan, i), key);
        (of_cells ? slice->cells : slice->contenders)[i] |= !fits_any(patterns, value);
    }
    return true;
}

Slice *slice_new(const Plan *plan, const char *const *conditions, GError **error)
{
    g_autoptr(Slice) slice = g_new0(Slice, 1);
    slice->values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    slice->cells = g_new0(bool, plan->cells->len);
    slice->contenders = g_new0(bool, plan->contenders->len);
    for (; *conditions; conditions++) {
        const char *equals = strchr(*conditions, '=');
        if (!equals) {
            fail(error, "--only %s: expected KEY=VALUE, as in states=8", *conditions);
            return NULL;
        }
        g_autofree char *key = g_strndup(*conditions, equals - *conditions);
        if (!g_hash_table_contains(slice->values, key))
            g_hash_table_insert(slice->values, g_strdup(key), g_ptr_array_new_with_free_func(g_free));
        g_ptr_array_add(g_hash_table_lookup(slice->values, key), g_strdup(equals + 1));
    }
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, slice->values);
    for (void *key, *patterns; g_hash_table_iter_next(&iterator, &key, &patterns);)
        if (!apply(slice, plan, key, patterns, error))
            return NULL;
    return g_steal_pointer(&slice);
}

void slice_free(Slice *slice)
{
    g_hash_table_unref(slice->values);
    g_free(slice->cells);
    g_free(slice->contenders);
    g_free(slice);
}

bool slice_wants(const Plan *plan, const Job *job, void *context)
{
    const Slice *slice = context;
    if (slice->cells[job->cell] || slice->contenders[job->contender])
        return false;
    g_autofree char *repeat = slice->repeats ? g_strdup_printf("%u", job->repeat) : NULL;
    return (!repeat || fits_any(slice->repeats, repeat)) &&
           (!slice->targets || fits_target(slice->targets, plan_cell(plan, job->cell)->family, job->number));
}
