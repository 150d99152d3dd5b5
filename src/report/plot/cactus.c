#include "report/plot/types.h"

#include "base/error.h"
#include "report/plot/layout.h"

#include <math.h>

enum { STEPS = 400, MARKERS = 5 };

bool plot_cost_axis(const char *x, Measure *cost, GError **error)
{
    *cost = g_str_equal(x, "time") ? MEASURE_TIME : MEASURE_EVALUATIONS;
    return g_str_equal(x, measure_name(*cost)) ||
           fail(error, "x is 'time' or 'evaluations' here, not '%s'", x);
}

/* The curve runs from edge to edge, and has a point for the costliest success in each of STEPS stretches of
 * the axis. Returns its number of points. */
static guint write_curve(Canvas *canvas, uint32_t column, Measure cost, Extent extent)
{
    struct {
        double highest;
        uint32_t runs;
    } steps[STEPS] = {0};
    double scale = (STEPS - 1) / fmax(log(extent.high / extent.low), 1), total = 0;
    for (uint32_t row = 0; row < canvas->matching->rows; row++) {
        const RunResult *run = matching_run(canvas->matching, row, column);
        if (measure_of_run(run, canvas->measure).numerator != 1)
            continue;
        double spent = MAX(measure_of_run(run, cost).numerator, extent.low);
        size_t step = (size_t)(log(spent / extent.low) * scale);
        steps[step].highest = MAX(steps[step].highest, spent);
        steps[step].runs++;
    }
    guint points = 2;
    canvas_add_point(canvas, (double[]){extent.low, 0}, 2);
    for (size_t step = 0; step < STEPS; step++) {
        total += steps[step].runs;
        points += steps[step].runs > 0;
        if (steps[step].runs)
            canvas_add_point(canvas, (double[]){steps[step].highest, total}, 2);
    }
    canvas_add_point(canvas, (double[]){extent.high, total}, 2);
    return points;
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
    layout_graph_of_methods(canvas, title, counted);
    canvas_set_text(canvas, "xlabel",
                    cost == MEASURE_TIME ? "time allowed to a run" : "evaluations allowed to a run");
    canvas_scale(canvas, 'x', cost, extent);
    canvas_say(canvas, "set yrange [%g:%g]\nset ytics %s format '%%.0f'\nplot NaN", -0.03 * matching->rows,
               1.03 * matching->rows, matching->rows < 8 ? "1" : "autofreq");
    for (uint32_t column = 0; column < canvas->methods; column++) {
        const Contender *method = matching_method(matching, column);
        guint block = canvas_start_block(canvas, method->label, "cost, runs");
        guint points = write_curve(canvas, column, cost, extent), stride = (points + MARKERS - 1) / MARKERS;
        canvas_say(canvas,
                   ", \\\n  data index %u with steps ls %u, data index %u every %u::%u with points ls %u",
                   block, canvas_style(method), block, stride, (points - 1) % stride, canvas_style(method));
    }
    canvas_say(canvas, "\n");
    return true;
}
