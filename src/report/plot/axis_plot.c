#include "report/plot/types.h"

#include "base/error.h"
#include "report/axes.h"
#include "report/plot/confounders.h"
#include "report/plot/layout.h"

#include <math.h>

enum { MOST_VALUES = 100, MOST_BARS_SIDE_BY_SIDE = 48, MOST_SERIES = 36, MOST_SPLIT_SERIES_BY_DEFAULT = 6 };

typedef struct {
    guint panel, series, position;
    const char *value;
    Estimate estimate;
} Point;

typedef struct {
    const char *x;
    bool x_is_of_methods;
    const char *methods_panel; /* the setting of the methods that tells the panels apart, or NULL */
    /* Of the problems: those of the panels, those of the series, and `x` unless it is of the methods. */
    GPtrArray *axes;
    guint panel_axes, series_axes;
    GPtrArray *groups;
    GPtrArray *values; /* of `x`, in order */
    GArray *points;
} Curves;

static void curves_clear(Curves *curves)
{
    g_ptr_array_unref(curves->axes);
    g_clear_pointer(&curves->groups, g_ptr_array_unref);
    g_ptr_array_unref(curves->values);
    g_array_unref(curves->points);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Curves, curves_clear)

/* A confounder is marked by a leading '~', since `x` and `panels` apply to all targets alike. */
static char *read_axis(const Cell *cell, const Bout *bout, const char *const *axes, size_t position)
{
    const char *axis = axes[position];
    return *axis == '~' ? g_strdup(confounder_value(cell, axis + 1))
                        : bout_axis(cell, bout->number, bout->repeat, axis);
}

static guint count_splits(const Curves *curves)
{
    guint splits = 0;
    for (guint i = 0; i < curves->groups->len; i++)
        splits +=
            !i || !groups_agree(curves->groups->pdata[i - 1], curves->groups->pdata[i], curves->series_axes);
    return splits;
}

static bool choose_axes(Curves *curves, const Canvas *canvas, GError **error)
{
    const Plan *plan = canvas->matching->results->plan;
    g_auto(GStrv) pooled = g_strsplit(settings_text(canvas->settings, "pool"), ",", -1);
    for (char **axis = pooled; *axis; axis++)
        if (!plan_check_axis(plan, g_strstrip(*axis), false, error))
            return false;
    const char *panels = plot_text_setting(canvas->settings, "panels", "none");
    if (g_str_equal(panels, curves->x) || g_strv_contains((const char *const *)pooled, curves->x) ||
        g_strv_contains((const char *const *)pooled, panels))
        return fail(error, "'x', 'panels' and 'pool' must name different axes"), false;
    if (!g_str_equal(panels, "none")) {
        if (!plan_check_axis(plan, panels, true, error))
            return false;
        if (plan_axis_kind(plan, panels) == AXIS_OF_METHODS)
            curves->methods_panel = panels;
        else
            g_ptr_array_add(curves->axes, (char *)panels);
    }
    curves->panel_axes = curves->axes->len;
    confounders_find(canvas->matching, curves->x, (const char *const *)pooled, curves->axes);
    curves->series_axes = curves->axes->len;

    g_auto(GStrv) names = g_new0(char *, curves->axes->len + 2);
    for (guint i = 0; i < curves->axes->len; i++)
        names[i] = g_strconcat(i < curves->panel_axes ? "" : "~", curves->axes->pdata[i], NULL);
    names[curves->axes->len] = curves->x_is_of_methods ? NULL : g_strdup(curves->x);
    curves->groups = groups_by_reader(canvas->matching, (const char *const *)names, read_axis);
    if (settings_is_auto(canvas->settings, "panels") &&
        count_splits(curves) * canvas->methods > MOST_SPLIT_SERIES_BY_DEFAULT)
        curves->panel_axes = curves->series_axes;
    return true;
}

static void drop_from_label(GString *label, const Contender *method, const char *setting)
{
    const char *value = setting ? values_text(method->axes, setting) : NULL;
    if (!value)
        return;
    g_autofree char *keyed = g_strdup_printf(" %s=%s ", setting, value),
                    *plain = g_strdup_printf(" %s ", value);
    g_string_append_c(label, ' ');
    if (!g_string_replace(label, keyed, " ", 1))
        g_string_replace(label, plain, " ", 1);
    g_string_truncate(label, label->len - 1);
}

/* Methods that differ only in `x`, or in their panel, form one curve. */
static GString *curve_label(const Curves *curves, const Contender *method)
{
    GString *label = g_string_new(method->label);
    drop_from_label(label, method, curves->x);
    drop_from_label(label, method, curves->methods_panel);
    return label;
}

static void append_values(GString *label, const Curves *curves, const Group *group, guint first, guint end)
{
    for (guint i = first; i < end; i++)
        if (!g_str_equal(group->values[i], NO_VALUE))
            g_string_append_printf(label, "%s%s=%s", label->len ? ", " : "", (char *)curves->axes->pdata[i],
                                   group->values[i]);
}

/* The position of a text among `known`, which gets a copy if it is new. */
static guint enrol(GPtrArray *known, const char *text)
{
    guint position = known->len;
    if (!g_ptr_array_find_with_equal_func(known, text, g_str_equal, &position))
        g_ptr_array_add(known, g_strdup(text));
    return position;
}

static guint panel_for(const Curves *curves, Figure *figure, const Contender *method, const Group *group)
{
    const char *setting = curves->methods_panel;
    g_autoptr(GString) title =
        !g_strcmp0(setting, "method") ? curve_label(curves, method) : g_string_new(NULL);
    if (setting && !title->len)
        g_string_printf(title, "%s=%s", setting, axis_value_of_method(method, setting));
    append_values(title, curves, group, 0, curves->panel_axes);
    return enrol(figure->panels, title->str);
}

/* Colours tell methods apart and shapes tell `splits` apart; where there is only one kind, both do. */
static guint series_for(const Curves *curves, const Canvas *canvas, Figure *figure, const Contender *method,
                        const Group *group, GPtrArray *splits)
{
    g_autoptr(GString) split = g_string_new(NULL), label = curve_label(curves, method);
    append_values(split, curves, group, curves->panel_axes, curves->series_axes);
    bool is_alone = split->len && (canvas->methods == 1 || !g_strcmp0(curves->methods_panel, "method"));
    if (is_alone)
        g_string_truncate(label, 0);
    append_values(label, curves, group, curves->panel_axes, curves->series_axes);
    for (guint i = 0; i < figure->legend->len; i++)
        if (g_str_equal(g_array_index(figure->legend, Series, i).label, label->str))
            return i;
    guint shape = split->len ? enrol(splits, split->str) : method->position;
    legend_add(figure->legend, g_strdup(label->str), is_alone ? shape : method->position, shape);
    return figure->legend->len - 1;
}

/* A bystander's "auto" would turn a numeric axis into a list of names. */
static bool has_place(const Contender *method, const char *setting)
{
    const char *value = axis_value_of_method(method, setting);
    return !g_str_equal(value, NO_VALUE) &&
           (!g_str_equal(value, "auto") || values_find(method->axes, setting));
}

static int compare_points(const void *a, const void *b)
{
    const Point *left = a, *right = b;
    return left->panel != right->panel     ? (int)left->panel - (int)right->panel
           : left->series != right->series ? (int)left->series - (int)right->series
                                           : (int)left->position - (int)right->position;
}

static bool collect(Curves *curves, const Canvas *canvas, Figure *figure, GError **error)
{
    g_autoptr(GPtrArray) splits = g_ptr_array_new_with_free_func(g_free);
    for (uint32_t column = 0; column < canvas->methods; column++) {
        const Contender *method = matching_method(canvas->matching, column);
        if (curves->x_is_of_methods && !has_place(method, curves->x))
            continue;
        for (guint i = 0; i < curves->groups->len; i++) {
            const Group *group = curves->groups->pdata[i];
            Point point = {panel_for(curves, figure, method, group),
                           series_for(curves, canvas, figure, method, group, splits),
                           .value = curves->x_is_of_methods ? axis_value_of_method(method, curves->x)
                                                            : group->values[curves->series_axes],
                           measure_estimate(group, column, canvas->measure)};
            g_array_append_val(curves->points, point);
            if (enrol(curves->values, point.value) == MOST_VALUES)
                return fail(error, "'%s' has more values than the %d that there is room for", curves->x,
                            MOST_VALUES);
            if (point.panel == MOST_PANELS || point.series == MOST_SERIES)
                return fail(
                    error,
                    "the other axes that vary give too many curves; 'only' picks some of their values, "
                    "and 'pool' averages over them");
        }
    }
    if (!g_str_equal(curves->x, "method"))
        axis_sort_values(curves->values);
    for (guint i = 0; i < curves->points->len; i++) {
        Point *point = &g_array_index(curves->points, Point, i);
        point->position = enrol(curves->values, point->value);
    }
    g_array_sort(curves->points, compare_points);
    return curves->points->len || fail(error, "none of these methods has the setting '%s'", curves->x);
}

static bool has_intervals(const GArray *points)
{
    for (guint i = 0; i < points->len; i++)
        if (!isnan(g_array_index(points, Point, i).estimate.low))
            return true;
    return false;
}

static Extent extent_of(const GArray *points)
{
    Extent extent = EMPTY_EXTENT;
    for (guint i = 0; i < points->len; i++) {
        /* An interval from a few targets can be so wide that it would flatten the curves. */
        Estimate y = g_array_index(points, Point, i).estimate;
        extent_include(&extent, fmax(y.low, y.value / 3));
        extent_include(&extent, fmin(y.high, y.value * 3));
    }
    return extent;
}

/* Curves stand a little apart, so that their intervals do not hide each other. */
static void say_dodge(Canvas *canvas, const Ruler *x, guint curves)
{
    double span = x->is_logarithmic ? log(x->high / x->low) : x->high - x->low;
    double step =
        x->is_named ? fmin(0.1, 0.7 / curves) : span * fmin(0.008, fmin(0.1, 0.4 / x->ticks->len) / curves);
    canvas_say(canvas, x->is_logarithmic ? "dodge(x, k) = x * exp(k * %g)\n" : "dodge(x, k) = x + k * %g\n",
               step);
    canvas_say(canvas, "set errorbars 0\n");
}

/* Of the points from `first` on, and before `end`, those of one panel and series. Returns the next one. */
static const Point *draw_curve(Canvas *canvas, const Figure *figure, const Point *first, const Point *end,
                               bool has_bars, bool is_dodged)
{
    const char *panel = figure->panels->pdata[first->panel];
    g_autofree char *label = g_strconcat(g_array_index(figure->legend, Series, first->series).label,
                                         *panel ? ", " : "", panel, NULL);
    guint block = canvas_start_block(canvas, label, "x, value, low, high");
    double unit = canvas_unit(canvas),
           offset = is_dodged ? first->series - (figure->legend->len - 1) / 2.0 : 0;
    const Point *point = first;
    for (; point < end && point->panel == first->panel && point->series == first->series; point++) {
        Estimate y = point->estimate;
        canvas_add_point(
            canvas,
            (double[]){ruler_place(figure->x, point->position), unit * y.value, unit * y.low, unit * y.high},
            4);
    }
    if (has_bars)
        canvas_say(
            canvas,
            ", \\\n  data index %u using (dodge($1, %g)):2:3:4 with yerrorbars lc rgb '%s' lw 0.7 pt -1",
            block, offset, legend_colour(figure->legend, first->series));
    canvas_say(canvas, ", \\\n  data index %u using (dodge($1, %g)):2 with %s ls %u", block, offset,
               figure->x->is_named ? "points" : "linespoints", first->series + 1);
    return point;
}

bool plot_axis(Canvas *canvas, const char *x, G_GNUC_UNUSED const char *y, GError **error)
{
    const Plan *plan = canvas->matching->results->plan;
    g_auto(Curves) curves = {x, plan_axis_kind(plan, x) == AXIS_OF_METHODS, .axes = g_ptr_array_new(),
                             .values = g_ptr_array_new_with_free_func(g_free),
                             .points = g_array_new(false, false, sizeof(Point))};
    g_auto(Figure) figure = {.legend = legend_new(), .panels = g_ptr_array_new_with_free_func(g_free)};
    if (!plan_check_axis(plan, x, true, error) || !choose_axes(&curves, canvas, error) ||
        !collect(&curves, canvas, &figure, error))
        return false;
    g_autofree char *measure = measure_full_title(canvas->matching, canvas->measure);
    g_autofree char *y_title = g_strconcat(measure_is_share(canvas->measure) ? "" : "mean ", measure, NULL);
    figure.subject = g_strdup_printf("%s by %s", measure_title(canvas->measure), x);
    bool by_method = g_str_equal(x, "method");
    figure.hides_legend = by_method && curves.panel_axes == curves.series_axes;
    figure.x = (by_method ? ruler_of_names : ruler_of_values)(canvas, 'x', plot_axis_title(x), curves.values);
    figure.y = ruler_of_measure(canvas, 'y', y_title, canvas->measure, extent_of(curves.points));
    bool has_bars = has_intervals(curves.points);
    has_bars &= !figure.x->is_named || curves.points->len <= MOST_BARS_SIDE_BY_SIDE * figure.panels->len;
    g_string_append(canvas->remarks, has_bars ? "; bars are 95% intervals" : "");
    if (canvas->measure == MEASURE_TIME)
        canvas_check_conditions(canvas);
    if (!layout_start(canvas, &figure, error))
        return false;
    say_dodge(canvas, figure.x, figure.legend->len);
    const Point *point = (Point *)curves.points->data, *end = point + curves.points->len;
    for (guint panel = 0; panel < figure.panels->len; panel++) {
        layout_panel(canvas, &figure, panel);
        canvas_say(canvas, "plot NaN");
        while (point < end && point->panel == panel)
            point = draw_curve(canvas, &figure, point, end, has_bars, !figure.hides_legend);
        canvas_say(canvas, "\n");
    }
    return true;
}

const char *plot_axis_title(const char *axis)
{
    return g_str_equal(axis, "states") ? "states of the target" : g_str_equal(axis, "method") ? "" : axis;
}
