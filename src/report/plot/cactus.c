#include "report/plot/types.h"

#include "base/error.h"
#include "report/plot/layout.h"

#include <math.h>

enum { MOST_STEPS = 200, MARKERS = 5 };

bool plot_cost_axis(const char *x, Measure *cost, GError **error)
{
    *cost = g_str_equal(x, "time") ? MEASURE_TIME : MEASURE_EVALUATIONS;
    return g_str_equal(x, measure_name(*cost)) ||
           fail(error, "x is 'time' or 'evaluations' here, not '%s'", x);
}

static int compare_costs(const void *a, const void *b)
{
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

/* The costs of the runs that reached the grade, in rising order. */
static GArray *costs_of_successes(const Canvas *canvas, uint32_t column, Measure cost)
{
    GArray *costs = g_array_new(false, false, sizeof(double));
    for (uint32_t row = 0; row < canvas->matching->rows; row++) {
        const RunResult *run = matching_run(canvas->matching, row, column);
        double spent = measure_of_run(run, cost).numerator;
        if (measure_of_run(run, canvas->measure).numerator == 1)
            g_array_append_val(costs, spent);
    }
    g_array_sort(costs, compare_costs);
    return costs;
}

/* The curve runs from edge to edge. Returns its number of points. */
static guint write_curve(Canvas *canvas, const GArray *costs, Extent extent)
{
    guint steps = MIN(costs->len, MOST_STEPS);
    canvas_add_point(canvas, (double[]){extent.low, 0}, 2);
    for (guint step = 1; step <= steps; step++) {
        uint64_t count = (uint64_t)step * costs->len / steps;
        canvas_add_point(canvas, (double[]){fmax(g_array_index(costs, double, count - 1), extent.low), count},
                         2);
    }
    canvas_add_point(canvas, (double[]){extent.high, costs->len}, 2);
    return steps + 2;
}

bool plot_cactus(Canvas *canvas, const char *x, G_GNUC_UNUSED const char *y, GError **error)
{
    Measure cost;
    if (!plot_cost_axis(x, &cost, error))
        return false;
    if (!measure_is_share(canvas->measure) || canvas->measure == MEASURE_ACCURACY)
        return fail(error, "a cactus plot counts runs, which '%s' does not", measure_name(canvas->measure));
    const Matching *matching = canvas->matching;
    Extent extent = EMPTY_EXTENT;
    for (uint32_t row = 0; row < matching->rows; row++)
        for (uint32_t column = 0; column < canvas->methods; column++)
            extent_include(&extent, measure_of_run(matching_run(matching, row, column), cost).numerator);
    if (extent.low > extent.high)
        extent = (Extent){1, 1};

    if (cost == MEASURE_TIME)
        canvas_check_conditions(canvas);
    g_autofree char *title = g_strdup_printf("%s against %s", measure_title(canvas->measure), x);
    g_autofree char *counted = g_strdup_printf("runs, of %u", matching->rows);
    layout_graph_of_methods(canvas, title);
    canvas_set_text(canvas, "xlabel",
                    cost == MEASURE_TIME ? "time allowed to a run" : "evaluations allowed to a run");
    canvas_set_text(canvas, "ylabel", counted);
    canvas_scale(canvas, 'x', cost, extent);
    canvas_say(canvas, "set yrange [%g:%g]\nset ytics %s format '%%.0f'\nplot NaN", -0.03 * matching->rows,
               1.03 * matching->rows, matching->rows < 8 ? "1" : "autofreq");
    for (uint32_t column = 0; column < canvas->methods; column++) {
        const StoredMethod *method = matching_method(matching, column);
        g_autoptr(GArray) costs = costs_of_successes(canvas, column, cost);
        guint block = canvas_start_block(canvas, method->label, "cost, runs");
        guint points = write_curve(canvas, costs, extent), stride = (points + MARKERS - 1) / MARKERS;
        canvas_say(canvas,
                   ", \\\n  data index %u with steps ls %u, data index %u every %u::%u with points ls %u",
                   block, canvas_style(method), block, stride, (points - 1) % stride, canvas_style(method));
    }
    canvas_say(canvas, "\n");
    return true;
}
