#include "report/axes.h"

#include <math.h>
#include <string.h>

const char *axis_value_of_method(const Contender *method, const char *axis)
{
    const char *value = contender_axis(method, axis);
    return value ? value : NO_VALUE;
}

static double number_before(const char *value, const char *unit)
{
    char *end;
    double number = g_ascii_strtod(value, &end);
    return end == value || !g_str_equal(end, unit) || !isfinite(number) ? NAN : number;
}

double axis_number(const char *value)
{
    return number_before(value, "");
}

double axis_multiple(const char *value)
{
    return g_str_equal(value, "m") ? 1 : number_before(value, "m");
}

static int compare_numbers(double left, double right)
{
    return isnan(left) != isnan(right) ? (isnan(left) ? 1 : -1) : (left > right) - (left < right);
}

int axis_compare_values(const char *a, const char *b)
{
    int order = compare_numbers(axis_number(a), axis_number(b));
    order = order ? order : compare_numbers(axis_multiple(a), axis_multiple(b));
    return order ? order : strverscmp(a, b);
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
    for (guint i = 0; i < results->plan->cells->len; i++)
        if (!plan_cell(results->plan, i)->family->file)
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
    for (guint i = 0; i < results->plan->cells->len; i++) {
        const Cell *cell = plan_cell(results->plan, i);
        const char *value = cell_axis(cell, axis);
        if (!value || (source && !g_str_equal(source, cell_axis(cell, "source"))))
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
    g_autoptr(GPtrArray) names = cell_axis_names();
    axis_sort_values(names);
    for (size_t i = G_N_ELEMENTS(leading); i-- > first;)
        g_ptr_array_insert(names, 0, (char *)leading[i]);
    GPtrArray *varying = g_ptr_array_new();
    for (guint i = 0; i < names->len; i++)
        if (!g_ptr_array_find_with_equal_func(varying, names->pdata[i], g_str_equal, NULL) &&
            axis_varies(results, names->pdata[i]))
            g_ptr_array_add(varying, names->pdata[i]);
    return varying;
}
