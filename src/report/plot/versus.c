#include "report/plot/types.h"

#include "base/error.h"
#include "report/plot/layout.h"

#include <math.h>

enum { MOST_POINTS = 4000 };

/* The means of the reference and the method over the repeats of an instance, which are rows `first` to before
 * `end`. Only runs under like conditions give times. A cost is no merit where the method solved nothing,
 * so such a point is marked. */
static void write_instance(Canvas *canvas, uint32_t column, uint32_t first, uint32_t end, Extent *extent)
{
    const Matching *matching = canvas->matching;
    Cluster own = {0}, other = {0};
    bool unsolved = !measure_is_share(canvas->measure);
    for (uint32_t row = first; row < end; row++) {
        const RunResult *run = matching_run(matching, row, column);
        const RunResult *reference = matching_run_like(matching, row, matching->reference, run);
        if (!reference && canvas->measure == MEASURE_TIME)
            continue;
        unsolved &= !run->succeeded;
        cluster_add(&own, measure_of_run(run, canvas->measure));
        cluster_add(&other,
                    measure_of_run(reference ? reference : matching_run(matching, row, matching->reference),
                                   canvas->measure));
    }
    double unit = canvas_unit(canvas);
    double point[] = {unit * other.numerator / other.denominator, unit * own.numerator / own.denominator,
                      unsolved};
    canvas_add_point(canvas, point, G_N_ELEMENTS(point));
    extent_include(extent, point[0]);
    extent_include(extent, point[1]);
}

static void write_instances(Canvas *canvas, uint32_t column, uint64_t stride, Extent *extent)
{
    const Matching *matching = canvas->matching;
    canvas_start_block(canvas, matching_method(matching, column)->label,
                       "reference, method, 1 if marked as unsolved");
    uint64_t instance = 0;
    for (uint32_t row = 0, end; row < matching->rows; row = end) {
        end = matching_instance_end(matching, row);
        if (instance++ % stride == 0)
            write_instance(canvas, column, row, end, extent);
    }
}

bool plot_versus(Canvas *canvas, G_GNUC_UNUSED const char *x, G_GNUC_UNUSED const char *y, GError **error)
{
    const Matching *matching = canvas->matching;
    guint panels = canvas->methods - (matching->reference < canvas->methods);
    if (matching->reference == NONE || !panels)
        return fail(error, "it needs runs of the reference and of another method");
    /* A stride that shares a factor with a target's number of instances would keep to some of its samples. */
    uint64_t stride = (matching->instances * panels + MOST_POINTS - 1) / MOST_POINTS;
    if (stride > 1)
        stride = g_spaced_primes_closest((guint)stride);
    Extent extent = EMPTY_EXTENT;
    for (uint32_t column = 0; column < canvas->methods; column++)
        if (column != matching->reference)
            write_instances(canvas, column, stride, &extent);

    g_autofree char *measure = measure_full_title(matching, canvas->measure);
    g_string_append_printf(canvas->remarks, "; %s the diagonal is better",
                           measure_is_share(canvas->measure) ? "above" : "below");
    g_string_append(canvas->remarks, measure_is_share(canvas->measure) ? "" : "; grey +: not solved");
    if (stride > 1)
        g_string_append_printf(canvas->remarks, "; 1 instance in %" G_GUINT64_FORMAT, stride);
    g_autofree char *x_title =
        g_strconcat("the same for ", matching_method(matching, matching->reference)->label, NULL);
    g_auto(Figure)
        figure = {g_strdup_printf("%s, instance by instance", measure),
                  ruler_of_measure(canvas, 'x', x_title, canvas->measure, extent),
                  ruler_of_measure(canvas, 'y', measure_title(canvas->measure), canvas->measure, extent),
                  legend_of_methods(canvas),
                  layout_method_titles(canvas, matching->reference),
                  .hides_legend = true,
                  .is_square = true};
    if (!layout_start(canvas, &figure, error))
        return false;
    for (uint32_t column = 0, panel = 0; column < canvas->methods; column++) {
        if (column == matching->reference)
            continue;
        layout_panel(canvas, &figure, panel);
        canvas_say(canvas,
                   "plot x lc rgb '#888888', data index %u using 1:($3 > 0 ? $2 : NaN) with points lc rgb "
                   "'#999999' pt 1 ps 0.7 * marks"
                   ", \\\n  data index %u using 1:($3 > 0 ? NaN : $2) with points ls %u ps 0.7 * marks\n",
                   panel, panel, column + 1);
        panel++;
    }
    return true;
}
