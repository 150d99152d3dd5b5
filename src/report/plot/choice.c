#include "report/plot/choice.h"

#include "report/axes.h"
#include "report/statistics/measure.h"

#include <math.h>

enum { MOST_DEFAULT_VALUES = 45, FEWEST_SETTING_VALUES = 3 };

/* Pairs of key and value, then NULL. A NULL value ends the list too. */
static void add_plot(GPtrArray *plots, ...)
{
    Settings *settings = settings_new(plot_parameters());
    va_list pairs;
    va_start(pairs, plots);
    for (const char *key, *value;
         (key = va_arg(pairs, const char *)) && (value = va_arg(pairs, const char *));)
        settings_set(settings, key, value, NULL);
    va_end(pairs);
    g_ptr_array_add(plots, settings);
}

/* How many values the plan's cells of one source have on one axis, or on two together. */
static guint count_values(const Results *results, const char *source, const char *axis, const char *other)
{
    g_autoptr(GHashTable) values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < results->plan->cells->len; i++) {
        const Cell *cell = plan_cell(results->plan, i);
        const char *value = cell_axis(cell, axis);
        if (value && (!source || !g_strcmp0(cell_axis(cell, "source"), source)))
            g_hash_table_add(values, g_strconcat(value, " ", other ? cell_axis(cell, other) : NULL, NULL));
    }
    return g_hash_table_size(values);
}

static void add_axis_plot(GPtrArray *plots, const Results *results, const char *measure, const char *axis)
{
    const char *source = axis_source(results, axis);
    g_autofree char *only =
        source && axis_varies(results, "source") ? g_strconcat("source=", source, NULL) : NULL;
    guint values = count_values(results, source, axis, NULL);
    if (values && values <= MOST_DEFAULT_VALUES)
        add_plot(plots, "measure", measure, "x", axis, "only", only, NULL);
}

/* A numeric setting that the methods sweep. */
static void add_setting_plots(GPtrArray *plots, const Matching *matching)
{
    g_autoptr(GHashTable) swept =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_hash_table_unref);
    for (uint32_t column = 0; column < matching->methods->len; column++) {
        const Values *axes = matching_method(matching, column)->axes;
        for (guint a = 0; a < axes->len; a++) {
            char *axis = (char *)values_at(axes, a)->key, *value = (char *)values_at(axes, a)->text;
            if (isnan(axis_number(value)))
                continue;
            if (!g_hash_table_contains(swept, axis))
                g_hash_table_insert(swept, axis, g_hash_table_new(g_str_hash, g_str_equal));
            g_hash_table_add(g_hash_table_lookup(swept, axis), value);
        }
    }
    g_autoptr(GPtrArray) axes = axis_sorted_keys(swept);
    for (guint i = 0; i < axes->len; i++)
        if (g_hash_table_size(g_hash_table_lookup(swept, axes->pdata[i])) >= FEWEST_SETTING_VALUES)
            add_plot(plots, "x", axes->pdata[i], NULL);
}

static void add_defaults(GPtrArray *plots, const Matching *matching)
{
    const Results *results = matching->results;
    const char *success = measure_name(measure_of_success(results));
    Measure quality = measure_of_quality(matching);
    if (quality == MEASURE_BCR)
        add_axis_plot(plots, results, "bcr", "states");
    add_axis_plot(plots, results, success, "states");
    add_axis_plot(plots, results, "time", "states");
    g_autoptr(GPtrArray) axes = axes_varying(results);
    for (guint i = 0; i < axes->len; i++) {
        const char *axis = axes->pdata[i];
        if (g_str_equal(axis, "source") || g_str_equal(axis, "states"))
            continue;
        add_axis_plot(plots, results, success, axis);
        if (g_str_equal(axis, "length") && measure_applies(matching, MEASURE_CORRECTNESS))
            add_axis_plot(plots, results, "correctness", axis);
        else if (measure_applies(matching, quality))
            add_axis_plot(plots, results, measure_name(quality), axis);
    }
    add_setting_plots(plots, matching);
    add_plot(plots, "type", "cactus", NULL);
    add_plot(plots, "type", "convergence", NULL);
    if (matching->rows && !measure_stage(matching, MEASURE_STATES))
        add_plot(plots, "type", "progress", NULL);
    add_plot(plots, "type", "versus", NULL);
    if (matching->methods->len > 2)
        add_plot(plots, "type", "ranks", NULL);
    guint longer =
        MAX(count_values(results, NULL, "sequences", NULL), count_values(results, NULL, "length", NULL));
    if (count_values(results, NULL, "sequences", "length") > longer)
        add_plot(plots, "type", "heatmap", NULL);
}

GPtrArray *plots_chosen(const Matching *matching, GError **error)
{
    g_autoptr(GPtrArray) plots = g_ptr_array_new_with_free_func((GDestroyNotify)settings_free);
    const GPtrArray *stored = matching->results->plan->plots;
    if (!stored)
        add_defaults(plots, matching);
    for (guint i = 0; stored && i < stored->len; i++) {
        add_plot(plots, NULL);
        if (!values_apply(stored->pdata[i], (Settings *[]){plots->pdata[i], NULL}, error))
            return NULL;
    }
    return g_steal_pointer(&plots);
}
