#include "report/plot/types.h"

#include "base/error.h"
#include "base/random.h"
#include "report/plot/layout.h"

#include <math.h>

enum { MOST_RUNS = 400, STEPS = 60, MOST_OVERLAID = 3 };

static double cost_of(const Progress *point, Measure cost)
{
    return cost == MEASURE_TIME ? point->seconds : (double)point->evaluations;
}

/* The logs of a method's runs, on the same rows for all methods: one from each of MOST_RUNS stretches. */
static GPtrArray *read_logs(const Canvas *canvas, uint32_t column, Measure cost, Extent *extent,
                            GError **error)
{
    const Matching *matching = canvas->matching;
    g_autoptr(GPtrArray) logs = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    uint64_t count = MIN(matching->rows, MOST_RUNS);
    Random random = {1};
    for (uint64_t i = 0; i < count; i++) {
        uint32_t first = i * matching->rows / count, end = (i + 1) * matching->rows / count;
        const RunResult *run = matching_run(matching, first + random_below(&random, end - first), column);
        g_autoptr(GArray) log = g_array_new(false, false, sizeof(Progress));
        if (!results_read_progress(matching->results, run, log, error))
            return NULL;
        while (log->len && g_array_index(log, Progress, 0).fitness < 0)
            g_array_remove_index(log, 0);
        if (!log->len)
            continue;
        extent_include(extent, cost_of(&g_array_index(log, Progress, 0), cost));
        extent_include(extent, measure_of_run(run, cost).numerator);
        g_ptr_array_add(logs, g_steal_pointer(&log));
    }
    return g_steal_pointer(&logs);
}

/* A run that has ended keeps its last fitness, and one that has logged nothing yet ranks lowest, at -1. */
static double fitness_at(const GArray *log, Measure cost, double spent)
{
    double fitness = -1;
    for (guint i = 0; i < log->len && cost_of(&g_array_index(log, Progress, i), cost) <= spent; i++)
        fitness = g_array_index(log, Progress, i).fitness;
    return fitness;
}

/* Returns the lowest fitness that it wrote. */
static double write_quartiles(Canvas *canvas, const GPtrArray *logs, Measure cost, Extent extent)
{
    double values[MOST_RUNS], lowest = 1;
    for (int step = 0; step <= STEPS; step++) {
        double spent = extent.low * pow(extent.high / extent.low, (double)step / STEPS) * (1 + 1e-9);
        guint silent = 0;
        for (guint i = 0; i < logs->len; i++)
            silent += (values[i] = fitness_at(logs->pdata[i], cost, spent)) < 0;
        double point[] = {spent, quantile(values, logs->len, 0.5), quantile(values, logs->len, 0.25),
                          quantile(values, logs->len, 0.75)};
        if (!logs->len || silent > (logs->len - 1) / 4)
            point[1] = point[2] = point[3] = NAN;
        canvas_add_point(canvas, point, G_N_ELEMENTS(point));
        lowest = fmin(lowest, point[2]);
    }
    return lowest;
}

static void say_curve(Canvas *canvas, uint32_t column)
{
    const Contender *method = matching_method(canvas->matching, column);
    canvas_say(
        canvas,
        ", \\\n  data index %u using 1:3:4 with filledcurves fc rgb '%s' fs transparent solid 0.18 noborder"
        ", \\\n  data index %u using 1:2 with linespoints ls %u pointinterval 10",
        column, canvas_colour(method), column, canvas_style(method));
}

bool plot_convergence(Canvas *canvas, const char *x, G_GNUC_UNUSED const char *y, GError **error)
{
    Measure cost;
    if (!plot_cost_axis(x, &cost, error))
        return false;
    g_autoptr(GPtrArray) logs = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    Extent extent = EMPTY_EXTENT;
    for (uint32_t column = 0; column < canvas->methods; column++) {
        GPtrArray *own = read_logs(canvas, column, cost, &extent, error);
        if (!own)
            return false;
        g_ptr_array_add(logs, own);
    }
    if (extent.low > extent.high)
        return fail(error, "no method logged its fitness");
    double lowest = 0.9;
    for (uint32_t column = 0; column < canvas->methods; column++) {
        canvas_start_block(canvas, matching_method(canvas->matching, column)->label,
                           "cost, median, lower quartile, upper quartile");
        lowest = fmin(lowest, write_quartiles(canvas, logs->pdata[column], cost, extent));
    }

    g_string_append(canvas->remarks, "; median and quartiles");
    if (canvas->matching->rows > MOST_RUNS)
        g_string_append_printf(canvas->remarks, " of %d runs", MOST_RUNS);
    const char *y_title = "best fitness, on the method's scale";
    bool overlaid = canvas->methods <= MOST_OVERLAID;
    if (overlaid) {
        layout_graph_of_methods(canvas, "convergence", y_title);
        canvas_set_text(canvas, "xlabel", x);
    } else {
        layout_panels(canvas, "convergence", canvas->methods, x, y_title);
    }
    canvas_scale(canvas, 'x', cost, extent);
    canvas_say(canvas, "set yrange [%g:1.02]\nset ytics %g\n", lowest - 0.02, lowest < 0.4 ? 0.2 : 0.1);
    for (uint32_t column = 0; column < canvas->methods; column++) {
        if (!overlaid)
            layout_panel(canvas, column, canvas->methods, matching_method(canvas->matching, column)->label);
        if (!overlaid && !((GPtrArray *)logs->pdata[column])->len)
            canvas_say(canvas, "set label 'logs no fitness' at graph 0.5, 0.5 center\n");
        if (!overlaid || !column)
            canvas_say(canvas, "plot NaN");
        say_curve(canvas, column);
        if (!overlaid || column + 1 == canvas->methods)
            canvas_say(canvas, "\n");
    }
    return true;
}
