#include "report/axes.h"

#include "base/error.h"
#include "base/suggest.h"

#include <math.h>
#include <string.h>

static const char *const FINE_AXES[] = {"target", "instance", "repeat", NULL};

bool axis_is_finer_than_cells(const char *axis)
{
    return g_strv_contains(FINE_AXES, axis);
}

static void add_keys(GHashTable *set, GHashTable *table)
{
    GHashTableIter members;
    g_hash_table_iter_init(&members, table);
    for (void *key; g_hash_table_iter_next(&members, &key, NULL);)
        g_hash_table_add(set, key);
}

static GHashTable *axis_names(const Results *results, bool of_problems, bool of_methods)
{
    GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; of_problems && FINE_AXES[i]; i++)
        g_hash_table_add(names, (char *)FINE_AXES[i]);
    for (guint i = 0; of_problems && i < results->cells->len; i++)
        add_keys(names, ((const StoredCell *)results->cells->pdata[i])->axes);
    for (guint i = 0; of_methods && i < results->methods->len; i++) {
        g_hash_table_add(names, (char *)"method");
        g_hash_table_add(names, (char *)"use");
        add_keys(names, ((const StoredMethod *)results->methods->pdata[i])->settings);
    }
    return names;
}

bool axis_is_of_problems(const Results *results, const char *axis)
{
    g_autoptr(GHashTable) names = axis_names(results, true, false);
    return g_hash_table_contains(names, axis);
}

bool axis_is_of_methods(const Results *results, const char *axis)
{
    g_autoptr(GHashTable) names = axis_names(results, false, true);
    return g_hash_table_contains(names, axis) && !axis_is_of_problems(results, axis);
}

bool axis_check(const Results *results, const char *axis, bool allow_methods, GError **error)
{
    g_autoptr(GHashTable) names = axis_names(results, true, allow_methods);
    if (g_hash_table_contains(names, axis))
        return true;
    if (axis_is_of_methods(results, axis))
        return fail(error, "'%s' tells methods apart; an axis of the targets or samples is needed here",
                    axis);
    g_autoptr(GPtrArray) sorted = axis_sorted_keys(names);
    g_autofree char *hint = suggest_among(axis, sorted);
    return fail(error, "unknown axis '%s'%s", axis, hint);
}

static const char *value_in(GHashTable *table, const char *axis)
{
    const char *value = g_hash_table_lookup(table, axis);
    return value ? value : NO_VALUE;
}

char *axis_value_of_bout(const Results *results, const Bout *bout, const char *axis)
{
    const StoredCell *cell = results->cells->pdata[bout->cell];
    if (!axis_is_finer_than_cells(axis))
        return g_strdup(value_in(cell->axes, axis));
    if (g_str_equal(axis, "repeat"))
        return g_strdup_printf("%u", bout->repeat);
    const char *sample = g_str_equal(axis, "instance") ? cell->sample_name : "";
    return cell->is_file ? g_strconcat(cell->name, sample, NULL)
                         : g_strdup_printf("%s-%u%s", cell->name, bout->number, sample);
}

const char *axis_value_of_method(const StoredMethod *method, const char *axis)
{
    if (g_str_equal(axis, "method"))
        return method->label;
    return g_str_equal(axis, "use") ? method->name : value_in(method->settings, axis);
}

double axis_number(const char *value)
{
    char *end;
    double number = g_ascii_strtod(value, &end);
    return end == value || *end || !isfinite(number) ? NAN : number;
}

int axis_compare_values(const char *a, const char *b)
{
    double left = axis_number(a), right = axis_number(b);
    if (isnan(left) != isnan(right))
        return isnan(left) ? 1 : -1;
    return left < right ? -1 : left > right ? 1 : strverscmp(a, b);
}

static int compare_elements(const void *a, const void *b)
{
    return axis_compare_values(*(char *const *)a, *(char *const *)b);
}

void axis_sort_values(GPtrArray *values)
{
    g_ptr_array_sort(values, compare_elements);
}

GPtrArray *axis_sorted_keys(GHashTable *table)
{
    GPtrArray *keys = g_ptr_array_new();
    g_autoptr(GList) list = g_hash_table_get_keys(table);
    for (GList *link = list; link; link = link->next)
        g_ptr_array_add(keys, link->data);
    axis_sort_values(keys);
    return keys;
}

static bool has_random_targets(const Results *results)
{
    for (guint i = 0; i < results->cells->len; i++)
        if (!((const StoredCell *)results->cells->pdata[i])->is_file)
            return true;
    return false;
}

const char *axis_source(const Results *results, const char *axis)
{
    if (g_str_equal(axis, "target"))
        return "file";
    if (g_str_equal(axis, "states"))
        return has_random_targets(results) ? "random" : NULL;
    return g_str_equal(axis, "inputs") || g_str_equal(axis, "outputs") ? "random" : NULL;
}

bool axis_varies(const Results *results, const char *axis)
{
    const char *source = axis_source(results, axis), *first = NULL;
    for (guint i = 0; i < results->cells->len; i++) {
        const StoredCell *cell = results->cells->pdata[i];
        const char *value = g_str_equal(axis, "target") ? cell->name : g_hash_table_lookup(cell->axes, axis);
        if (!value || (source && !g_str_equal(source, value_in(cell->axes, "source"))))
            continue;
        if (first && !g_str_equal(first, value))
            return true;
        first = value;
    }
    return false;
}

GPtrArray *axes_varying(const Results *results)
{
    const char *leading[] = {"target", "states", "sequences", "length", "noise", "target"};
    /* Where there are random targets, their sizes say more than the names of the files. */
    size_t first = has_random_targets(results);
    g_autoptr(GHashTable) names = axis_names(results, true, false);
    GPtrArray *varying = g_ptr_array_new();
    for (size_t i = first; i < G_N_ELEMENTS(leading); i++)
        if (g_hash_table_remove(names, leading[i]) && axis_varies(results, leading[i]))
            g_ptr_array_add(varying, (char *)leading[i]);
    g_autoptr(GPtrArray) others = axis_sorted_keys(names);
    for (guint i = 0; i < others->len; i++)
        if (axis_varies(results, others->pdata[i]))
            g_ptr_array_add(varying, others->pdata[i]);
    return varying;
}
