#include "report/plot/types.h"

#include "base/error.h"
#include "report/axes.h"
#include "report/plot/layout.h"

#include <math.h>

enum { MOST_BOXES = 150, MOST_OUTLIERS = 100 };

/* Tukey's: the whiskers reach the furthest runs within 1.5 times the box's height. */
typedef struct {
    guint panel;
    uint32_t column;
    double x, low, lower_quartile, median, upper_quartile, high;
    double outliers[MOST_OUTLIERS];
    guint outlier_count;
} Box;

static int compare_doubles(const void *a, const void *b)
{
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

static void fill_box(Box *box, const Canvas *canvas, const Group *group, Extent *extent)
{
    g_autofree double *values = g_new(double, group->rows->len);
    size_t count = 0, outliers = 0;
    for (guint i = 0; i < group->rows->len; i++) {
        Cluster part = measure_of_run(group_run(group, i, box->column), canvas->measure);
        if (part.denominator)
            extent_include(extent, values[count++] = canvas_unit(canvas) * part.numerator);
    }
    box->lower_quartile = box->low = quantile(values, count, 0.25);
    box->median = quantile(values, count, 0.5);
    box->upper_quartile = box->high = quantile(values, count, 0.75);
    double reach = 1.5 * (box->upper_quartile - box->lower_quartile);
    for (size_t i = 0; i < count; i++) {
        if (values[i] < box->lower_quartile - reach || values[i] > box->upper_quartile + reach) {
            values[outliers++] = values[i];
        } else {
            box->low = fmin(box->low, values[i]);
            box->high = fmax(box->high, values[i]);
        }
    }
    qsort(values, outliers, sizeof *values, compare_doubles);
    box->outlier_count = MIN(outliers, MOST_OUTLIERS);
    for (guint i = 0; i < box->outlier_count; i++)
        box->outliers[i] = values[i ? i * (outliers - 1) / (box->outlier_count - 1) : 0];
}

static void draw_box(Canvas *canvas, const Figure *figure, const Box *box, double width)
{
    const char *label = matching_method(canvas->matching, box->column)->label;
    const char *colour = legend_colour(figure->legend, box->column);
    guint block = canvas_start_block(
        canvas, label, "x, lower whisker, lower quartile, median, upper quartile, upper whisker");
    canvas_add_point(
        canvas,
        (double[]){box->x, box->low, box->lower_quartile, box->median, box->upper_quartile, box->high}, 6);
    canvas_say(canvas,
               ", \\\n  data index %u using 1:3:2:6:5:(%g) with candlesticks lc rgb '%s' fs transparent "
               "solid 0.2 whiskerbars 0.5"
               ", \\\n  data index %u using ($1 - %g):4:(%g):(0) with vectors nohead lc rgb '%s' lw 2",
               block, width, colour, block, width / 2, width, colour);
    if (!figure->hides_legend)
        canvas_say(canvas, ", data index %u using 1:4 with points ls %u", block, box->column + 1);
    if (!box->outlier_count)
        return;
    block = canvas_start_block(canvas, label, "x, outlier");
    for (guint i = 0; i < box->outlier_count; i++)
        canvas_add_point(canvas, (double[]){box->x, box->outliers[i]}, 2);
    canvas_say(canvas, ", \\\n  data index %u with points lc rgb '%s' pt 6 ps 0.4", block, colour);
}

bool plot_box(Canvas *canvas, const char *x, G_GNUC_UNUSED const char *y, GError **error)
{
    const Matching *matching = canvas->matching;
    bool by_method = g_str_equal(x, "method");
    if (measure_counts_runs(canvas->measure))
        return fail(error, "a box needs a number for each run, and '%s' is yes or no",
                    measure_name(canvas->measure));
    g_autofree char *measure = measure_full_title(matching, canvas->measure);
    g_auto(Figure) figure = {g_strdup_printf("%s by %s", measure_title(canvas->measure), x),
                             .legend = legend_of_methods(canvas), .hides_legend = by_method};
    g_autoptr(GPtrArray) panels = layout_split(canvas, &figure, error);
    if (!panels || (!by_method && !plan_check_axis(matching->results->plan, x, false, error)))
        return false;
    bool is_split = ((const Group *)panels->pdata[0])->values[0];
    const char *axes[] = {settings_text(canvas->settings, "panels"), by_method ? NULL : x, NULL};
    g_autoptr(GPtrArray) groups = groups_by(matching, axes + !is_split);
    g_autoptr(GPtrArray) values = by_method ? g_ptr_array_new() : groups_values(groups, is_split);
    for (uint32_t column = 0; by_method && column < canvas->methods; column++)
        g_ptr_array_add(values, matching_method(matching, column)->label);
    guint count = groups->len * canvas->methods;
    if (count > MOST_BOXES)
        return fail(error, "it would have %u boxes, and there is room for %d; 'only' picks some", count,
                    MOST_BOXES);

    g_autofree Box *boxes = g_new0(Box, count);
    Extent extent = EMPTY_EXTENT;
    double slot = by_method ? 0.7 : 0.85 / canvas->methods;
    for (guint i = 0, panel = 0; i < count; i++) {
        const Group *group = groups->pdata[i / canvas->methods];
        guint column = i % canvas->methods, position = column;
        panel += !groups_agree(group, panels->pdata[panel], is_split);
        if (!by_method)
            g_ptr_array_find_with_equal_func(values, group->values[is_split], g_str_equal, &position);
        boxes[i] =
            (Box){panel, column, position + (by_method ? 0 : slot * (column - (canvas->methods - 1) / 2.0))};
        fill_box(&boxes[i], canvas, group, &extent);
    }
    g_string_append(canvas->remarks, "; quartiles of the runs, and whiskers within 1.5 times their distance");
    if (canvas->measure == MEASURE_TIME)
        canvas_check_conditions(canvas);
    figure.x = ruler_of_names(canvas, 'x', plot_axis_title(x), values);
    figure.y = ruler_of_measure(canvas, 'y', measure, canvas->measure, extent);
    if (!layout_start(canvas, &figure, error))
        return false;
    for (guint panel = 0, i = 0; panel < panels->len; panel++) {
        layout_panel(canvas, &figure, panel);
        canvas_say(canvas, "plot NaN");
        for (; i < count && boxes[i].panel == panel; i++)
            draw_box(canvas, &figure, &boxes[i], 0.8 * slot);
        canvas_say(canvas, "\n");
    }
    return true;
}
