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

/* What each run had spent when it first reached the grade, by column and row; NAN if it never did. */
static double *costs_of_grade(const Canvas *canvas, Measure cost, Extent *extent, GError **error)
{
    const Matching *matching = canvas->matching;
    bool of_success = canvas->measure == measure_of_success(matching->results);
    g_autofree double *costs = g_new(double, (size_t)canvas->methods * matching->rows);
    for (size_t i = 0; i < (size_t)canvas->methods * matching->rows; i++) {
        const RunResult *run = matching_run(matching, i % matching->rows, i / matching->rows);
        bool has_grade = of_success ? run->succeeded : measure_of_run(run, canvas->measure).numerator == 1;
        Milestone reached = {0};
        if (has_grade && !grade_first_reached(matching->results, run, canvas->measure, &reached, error))
            return NULL;
        costs[i] = !has_grade ? NAN : cost == MEASURE_TIME ? reached.seconds : (double)reached.evaluations;
        extent_include(extent, costs[i]);
        extent_include(extent, cost == MEASURE_TIME ? run->seconds : (double)run->evaluations);
    }
    if (extent->low > extent->high)
        *extent = (Extent){1, 1};
    return g_steal_pointer(&costs);
}

/* The curve runs from edge to edge, and has a point for the costliest success in each of STEPS stretches of
 * the axis. Returns its number of points. */
static guint write_curve(Canvas *canvas, const Group *group, const double *costs, Extent extent)
{
    struct {
        double highest;
        uint32_t runs;
    } steps[STEPS] = {0};
    double scale = (STEPS - 1) / fmax(log(extent.high / extent.low), 1), total = 0;
    for (guint i = 0; i < group->rows->len; i++) {
        if (isnan(costs[group_row(group, i)]))
            continue;
        double spent = MAX(costs[group_row(group, i)], extent.low);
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

static Ruler *ruler_of_runs(const Canvas *canvas, const GPtrArray *groups)
{
    guint most = 0;
    for (guint i = 0; i < groups->len; i++)
        most = MAX(most, ((const Group *)groups->pdata[i])->rows->len);
    bool are_even = most * groups->len == canvas->matching->rows;
    g_autofree char *title =
        g_strdup_printf("%s runs, of %s%u", measure_name(canvas->measure), are_even ? "" : "up to ", most);
    return ruler_of_numbers(canvas, 'y', title, (Extent){0, most}, 1);
}

bool plot_cactus(Canvas *canvas, const char *x, G_GNUC_UNUSED const char *y, GError **error)
{
    Measure cost;
    if (!plot_cost_axis(x, &cost, error))
        return false;
    if (!measure_counts_runs(canvas->measure))
        return fail(error, "a cactus plot counts runs, which '%s' does not", measure_name(canvas->measure));
    g_autofree char *measure = measure_full_title(canvas->matching, canvas->measure);
    g_auto(Figure)
        figure = {g_strdup_printf("%s against %s", measure, x), .legend = legend_of_methods(canvas)};
    g_autoptr(GPtrArray) groups = layout_split(canvas, &figure, error);
    Extent extent = EMPTY_EXTENT;
    g_autofree double *costs = groups ? costs_of_grade(canvas, cost, &extent, error) : NULL;
    if (!costs)
        return false;
    if (cost == MEASURE_TIME)
        canvas_check_conditions(canvas);
    figure.x = ruler_of_measure(
        canvas, 'x', cost == MEASURE_TIME ? "time allowed to a run" : "evaluations allowed to a run", cost,
        extent);
    figure.y = ruler_of_runs(canvas, groups);
    if (!layout_start(canvas, &figure, error))
        return false;
    for (guint panel = 0; panel < groups->len; panel++) {
        layout_panel(canvas, &figure, panel);
        canvas_say(canvas, "plot NaN");
        for (uint32_t column = 0; column < canvas->methods; column++) {
            guint block =
                canvas_start_block(canvas, matching_method(canvas->matching, column)->label, "cost, runs");
            guint points = write_curve(canvas, groups->pdata[panel],
                                       costs + (size_t)column * canvas->matching->rows, extent);
            guint stride = (points + MARKERS - 1) / MARKERS;
            canvas_say(canvas,
                       ", \\\n  data index %u with steps ls %u, data index %u every %u::%u with points ls %u",
                       block, column + 1, block, stride, (points - 1) % stride, column + 1);
        }
        canvas_say(canvas, "\n");
    }
    return true;
}
