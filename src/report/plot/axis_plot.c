#include "report/plot/types.h"

#include "base/error.h"
#include "report/axes.h"
#include "report/plot/layout.h"

#include <math.h>

enum { MOST_NAMED_VALUES = 100, LONGEST_TIC = 24, MOST_BARS_SIDE_BY_SIDE = 48 };

typedef struct {
    guint series;
    const char *value;
    Estimate estimate;
} Point;

typedef struct {
    GArray *legend, *points; /* of LegendEntry and Point */
    GPtrArray *labels;       /* owns the legend's */
    GPtrArray *values;       /* of the horizontal axis, in order */
} Curves;

static void curves_clear(Curves *curves)
{
    g_array_unref(curves->legend);
    g_array_unref(curves->points);
    g_ptr_array_unref(curves->labels);
    g_ptr_array_unref(curves->values);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Curves, curves_clear)

/* Methods that differ in `x` alone form one curve. */
static char *curve_label(const Contender *method, const char *x)
{
    GString *label = g_string_new(method->label);
    const char *value = values_text(method->axes, x);
    g_autofree char *keyed = g_strdup_printf(" %s=%s ", x, value ? value : ""),
                    *plain = g_strdup_printf(" %s ", value ? value : "");
    g_string_append_c(label, ' ');
    if (value && !g_string_replace(label, keyed, " ", 1))
        g_string_replace(label, plain, " ", 1);
    return g_strchomp(g_string_free(label, false));
}

static bool differ_only_in(const Contender *a, const Contender *b, const char *x)
{
    g_autofree char *left = curve_label(a, x), *right = curve_label(b, x);
    if (!g_str_equal(left, right) || a->plan != b->plan)
        return false;
    return !g_str_equal(axis_value_of_method(a, x), axis_value_of_method(b, x));
}

static guint series_for(Curves *curves, const Contender *method, const char *x)
{
    /* An entry's methods are neighbours, so the latest curve that fits is the right one. */
    for (guint i = curves->legend->len; i-- > 0;)
        if (differ_only_in(g_array_index(curves->legend, LegendEntry, i).method, method, x))
            return i;
    char *label = curve_label(method, x);
    g_ptr_array_add(curves->labels, label);
    g_array_append_vals(curves->legend, &(LegendEntry){label, method}, 1);
    return curves->legend->len - 1;
}

/* A bystander's "auto" would turn a numeric axis into a list of names. */
static bool has_place(const Contender *method, const char *setting)
{
    const char *value = axis_value_of_method(method, setting);
    return !g_str_equal(value, NO_VALUE) &&
           (!g_str_equal(value, "auto") || values_find(method->axes, setting));
}

static void collect(Curves *curves, const Canvas *canvas, const GPtrArray *groups, const char *x,
                    bool of_methods)
{
    for (uint32_t column = 0; column < canvas->methods; column++) {
        const Contender *method = matching_method(canvas->matching, column);
        if (of_methods && !has_place(method, x))
            continue;
        guint series = series_for(curves, method, x);
        for (guint i = 0; i < groups->len; i++) {
            const Group *group = groups->pdata[i];
            Point point = {series, of_methods ? axis_value_of_method(method, x) : group->values[0],
                           measure_estimate(group, column, canvas->measure)};
            g_array_append_val(curves->points, point);
            if (of_methods &&
                !g_ptr_array_find_with_equal_func(curves->values, point.value, g_str_equal, NULL))
                g_ptr_array_add(curves->values, (char *)point.value);
        }
    }
    for (guint i = 0; !of_methods && i < groups->len; i++)
        g_ptr_array_add(curves->values, ((const Group *)groups->pdata[i])->values[0]);
    axis_sort_values(curves->values);
}

void plot_value_tics(Canvas *canvas, char axis, const GPtrArray *values, bool numeric, guint most)
{
    canvas_say(canvas, "set %ctics (", axis);
    for (guint i = 0; i < values->len; i += (values->len + most - 1) / most) {
        /* A tic's label is a format. */
        g_autofree char *quoted = canvas_quote(values->pdata[i], LONGEST_TIC);
        g_autoptr(GString) label = g_string_new(quoted);
        g_string_replace(label, "%", "%%", 0);
        canvas_say(canvas, "%s%s %.10g", i ? ", " : "", label->str,
                   numeric ? axis_number(values->pdata[i]) : i);
    }
    canvas_say(canvas, ")\n");
}

/* The horizontal axis, with the distance by which neighbouring curves stand apart on it. */
typedef struct {
    bool numeric, logarithmic;
    double low, high, dodge; /* as logarithms if the axis is logarithmic */
} Ruler;

static Ruler ruler_for(const GPtrArray *values, guint curves)
{
    double low = axis_number(values->pdata[0]), high = axis_number(values->pdata[values->len - 1]);
    if (values->len < 2 || isnan(low) || isnan(high))
        return (Ruler){false, false, -0.5, values->len - 0.5, fmin(0.1, 0.7 / curves)};
    double middle = axis_number(values->pdata[(values->len - 1) / 2]);
    Ruler ruler = {true, low > 0 && values->len > 2 && high >= 4 * low &&
                             fabs(middle - sqrt(low * high)) < fabs(middle - (low + high) / 2)};
    ruler.low = ruler.logarithmic ? log(low) : low;
    ruler.high = ruler.logarithmic ? log(high) : high;
    double span = ruler.high - ruler.low;
    ruler.dodge = span * fmin(0.008, 0.4 / values->len / curves);
    ruler.low -= span * 0.04 + ruler.dodge * curves / 2;
    ruler.high += span * 0.04 + ruler.dodge * curves / 2;
    return ruler;
}

static Extent write_data(Canvas *canvas, const Curves *curves, Ruler ruler)
{
    Extent extent = EMPTY_EXTENT;
    double unit = measure_is_share(canvas->measure) ? 100 : 1;
    for (guint series = 0; series < curves->legend->len; series++) {
        canvas_start_block(canvas, curves->labels->pdata[series], "x, value, low, high");
        for (guint position = 0; position < curves->values->len; position++) {
            for (guint i = 0; i < curves->points->len; i++) {
                const Point *point = &g_array_index(curves->points, Point, i);
                if (point->series != series || !g_str_equal(point->value, curves->values->pdata[position]))
                    continue;
                Estimate y = point->estimate;
                double x = ruler.numeric ? axis_number(point->value) : position;
                canvas_add_point(canvas, (double[]){x, unit * y.value, unit * y.low, unit * y.high}, 4);
                /* An interval from a few targets can be so wide that it would flatten the curves. */
                extent_include(&extent, fmax(y.low, y.value / 3));
                extent_include(&extent, fmin(y.high, y.value * 3));
            }
        }
    }
    return extent;
}

static void say_curves(Canvas *canvas, const Curves *curves, Ruler ruler, bool bars)
{
    canvas_say(canvas, "# Curves stand a little apart, so that their intervals do not hide each other.\n");
    canvas_say(canvas, ruler.logarithmic ? "dodge(x, k) = x * exp(k * %g)\n" : "dodge(x, k) = x + k * %g\n",
               ruler.dodge);
    canvas_say(canvas, "set errorbars 0\nplot NaN");
    for (guint i = 0; i < curves->legend->len; i++) {
        const Contender *method = g_array_index(curves->legend, LegendEntry, i).method;
        double offset = i - (curves->legend->len - 1) / 2.0;
        if (bars)
            canvas_say(
                canvas,
                ", \\\n  data index %u using (dodge($1, %g)):2:3:4 with yerrorbars lc rgb '%s' lw 0.7 pt -1",
                i, offset, canvas_colour(method));
        canvas_say(canvas, ", \\\n  data index %u using (dodge($1, %g)):2 with %s ls %u", i, offset,
                   ruler.numeric ? "linespoints" : "points", canvas_style(method));
    }
    canvas_say(canvas, "\n");
}

bool plot_axis(Canvas *canvas, const char *x, G_GNUC_UNUSED const char *y, GError **error)
{
    const Results *results = canvas->matching->results;
    if (!plan_check_axis(results->plan, x, true, error))
        return false;
    bool of_methods = plan_axis_kind(results->plan, x) == AXIS_OF_METHODS;
    g_autoptr(GPtrArray) groups = groups_by(canvas->matching, (const char *[]){of_methods ? NULL : x, NULL});
    if (groups->len > MOST_NAMED_VALUES)
        return fail(error, "'%s' has %u values, and there is room for %d", x, groups->len, MOST_NAMED_VALUES);
    g_auto(Curves)
        curves = {g_array_new(false, false, sizeof(LegendEntry)), g_array_new(false, false, sizeof(Point)),
                  g_ptr_array_new_with_free_func(g_free), g_ptr_array_new()};
    collect(&curves, canvas, groups, x, of_methods);
    if (!curves.values->len)
        return fail(error, "none of these methods has the setting '%s'", x);
    Ruler ruler = ruler_for(curves.values, curves.legend->len);
    Extent extent = write_data(canvas, &curves, ruler);

    size_t longest = 0;
    for (guint i = 0; i < curves.values->len; i++)
        longest = MAX(longest, MIN(canvas_text_length(curves.values->pdata[i]), LONGEST_TIC));
    bool upright = !ruler.numeric && (longest + 1) * curves.values->len > 70;
    bool bars = ruler.numeric || curves.points->len <= MOST_BARS_SIDE_BY_SIDE;
    g_string_append(canvas->remarks, bars ? "; bars are 95% intervals" : "");
    if (canvas->measure == MEASURE_TIME)
        canvas_check_conditions(canvas);
    g_autofree char *title = g_strdup_printf("%s by %s", measure_title(canvas->measure), x);
    const char *y_title = canvas->measure == MEASURE_TIME ? "mean time of a run, solved or not"
                                                          : measure_title(canvas->measure);
    layout_graph(canvas, title, y_title, (LegendEntry *)curves.legend->data, curves.legend->len,
                 upright ? 0.16 * (double)longest - 0.8 : 0);
    canvas_set_text(canvas, "xlabel", upright ? "" : g_str_equal(x, "states") ? "states of the target" : x);
    canvas_scale(canvas, 'y', canvas->measure, extent);
    if (ruler.logarithmic)
        canvas_say(canvas, "set logscale x\nset xrange [%g:%g]\n", exp(ruler.low), exp(ruler.high));
    else
        canvas_say(canvas, "set xrange [%g:%g]\n", ruler.low, ruler.high);
    plot_value_tics(canvas, 'x', curves.values, ruler.numeric, ruler.numeric ? 14 : 45);
    if (upright)
        canvas_say(canvas, "set xtics rotate by 90 right\n");
    if (!ruler.numeric)
        canvas_say(canvas, "set grid noxtics\n");
    say_curves(canvas, &curves, ruler, bars);
    return true;
}
