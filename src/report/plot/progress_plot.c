#include "report/plot/types.h"

#include "base/error.h"
#include "base/random.h"
#include "report/plot/layout.h"

#include <math.h>

enum { MOST_RUNS = 400, STEPS = 60, MOST_OVERLAID = 3 };

/* What a run held once it had spent so much. */
typedef struct {
    double spent, value;
} Reading;

/* The runs of one method in one panel. */
typedef struct {
    guint panel;
    uint32_t column;
    GPtrArray *logs; /* arrays of Reading; empty for a run that logged nothing */
    double points[STEPS + 1][4];
} Course;

typedef double (*Reader)(const Progress *point);

static double read_fitness(const Progress *point)
{
    return point->fitness >= 0 ? point->fitness : NAN;
}

static double read_states(const Progress *point)
{
    return point->states ? (double)point->states : NAN;
}

static double read_errors(const Progress *point)
{
    return point->states ? (double)point->errors : NAN;
}

static void course_free(void *course)
{
    g_ptr_array_unref(((Course *)course)->logs);
    g_free(course);
}

/* On the same rows for all methods: one from each of MOST_RUNS stretches. */
static bool read_logs(Course *course, const Group *group, Measure cost, Reader read, Extent *extent,
                      GError **error)
{
    uint64_t rows = group->rows->len, count = MIN(rows, MOST_RUNS);
    Random random = {1};
    for (uint64_t i = 0; i < count; i++) {
        uint32_t first = i * rows / count, end = (i + 1) * rows / count;
        const RunResult *run = group_run(group, first + random_below(&random, end - first), course->column);
        g_autoptr(GArray) points = g_array_new(false, false, sizeof(Progress));
        if (!results_read_progress(group->matching->results, run, points, error))
            return false;
        GArray *log = g_array_new(false, false, sizeof(Reading));
        g_ptr_array_add(course->logs, log);
        for (guint p = 0; p < points->len; p++) {
            const Progress *point = &g_array_index(points, Progress, p);
            Reading reading = {cost == MEASURE_TIME ? point->seconds : (double)point->evaluations,
                               read(point)};
            if (isnan(reading.value))
                continue;
            g_array_append_val(log, reading);
            extent_include(extent, reading.spent);
            extent_include(extent, cost == MEASURE_TIME ? run->seconds : (double)run->evaluations);
        }
    }
    return true;
}

/* A run that has ended keeps its last value. One that has none yet ranks as `worst`, so a quartile shows only
 * once it rests on real values. */
static void find_quartiles(Course *course, Extent extent, double worst, Extent *range)
{
    guint runs = course->logs->len;
    for (int step = 0; step <= STEPS; step++) {
        double values[MOST_RUNS], *point = course->points[step];
        point[0] = extent.low * pow(extent.high / extent.low, (double)step / STEPS) * (1 + 1e-9);
        for (guint i = 0; i < runs; i++) {
            const GArray *log = course->logs->pdata[i];
            values[i] = worst;
            for (guint p = 0; p < log->len && g_array_index(log, Reading, p).spent <= point[0]; p++)
                values[i] = g_array_index(log, Reading, p).value;
        }
        for (int i = 1; i < 4; i++) {
            double value = quantile(values, runs, (double[]){0, 0.5, 0.25, 0.75}[i]);
            point[i] = isfinite(value) ? value : NAN;
            extent_include(range, point[i]);
        }
    }
}

static void draw_course(Canvas *canvas, const Figure *figure, const Course *course)
{
    guint block = canvas_start_block(canvas, matching_method(canvas->matching, course->column)->label,
                                     "cost, median, lower quartile, upper quartile");
    for (int step = 0; step <= STEPS; step++)
        canvas_add_point(canvas, course->points[step], 4);
    canvas_say(canvas,
               ", \\\n  data index %u using 1:($4 >= 0 ? $3 : NaN):4 with filledcurves fc rgb '%s' fs "
               "transparent solid 0.18 noborder"
               ", \\\n  data index %u using 1:2 with linespoints ls %u pointinterval 10",
               block, legend_colour(figure->legend, course->column), block, course->column + 1);
}

/* Many bands hide each other, so by default each of many methods gets a panel. Returns the panels' groups. */
static GPtrArray *split(const Canvas *canvas, Figure *figure, GError **error)
{
    const char *usual = canvas->methods > MOST_OVERLAID ? "method" : "none";
    figure->hides_legend = g_str_equal(plot_text_setting(canvas->settings, "panels", usual), "method");
    if (!figure->hides_legend)
        return layout_split(canvas, figure, error);
    figure->panels = layout_method_titles(canvas, NONE);
    return groups_by(canvas->matching, (const char *[]){NULL});
}

static bool plot_readings(Canvas *canvas, const char *x, Reader read, const char *name, GError **error)
{
    Measure cost;
    g_auto(Figure) figure = {g_strdup_printf("%s against %s", name, x), .legend = legend_of_methods(canvas)};
    g_autoptr(GPtrArray) groups = plot_cost_axis(x, &cost, error) ? split(canvas, &figure, error) : NULL;
    if (!groups)
        return false;
    g_autoptr(GPtrArray) courses = g_ptr_array_new_with_free_func(course_free);
    Extent extent = EMPTY_EXTENT, range = EMPTY_EXTENT;
    for (guint i = 0; i < MIN(groups->len, MOST_PANELS) * canvas->methods; i++) {
        Course *course = g_new(Course, 1);
        *course = (Course){figure.hides_legend ? i : i / canvas->methods, i % canvas->methods,
                           g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref)};
        g_ptr_array_add(courses, course);
        if (!read_logs(course, groups->pdata[i / canvas->methods], cost, read, &extent, error))
            return false;
    }
    if (extent.low > extent.high)
        return fail(error, "no run logged its %s", name);
    for (guint i = 0; i < courses->len; i++)
        find_quartiles(courses->pdata[i], extent, read == read_fitness ? -INFINITY : INFINITY, &range);

    g_string_append(canvas->remarks, "; median and quartiles");
    if (canvas->matching->rows > MOST_RUNS)
        g_string_append_printf(canvas->remarks, " of up to %d runs", MOST_RUNS);
    if (cost == MEASURE_TIME)
        canvas_check_conditions(canvas);
    figure.x = ruler_of_measure(canvas, 'x', x, cost, extent);
    figure.y = read == read_fitness ? ruler_of_numbers(canvas, 'y', "best fitness, on its own scale",
                                                       (Extent){fmin(range.low, 0.9), 1}, 0.01)
                                    : ruler_of_measure(canvas, 'y', name, canvas->measure, range);
    if (!layout_start(canvas, &figure, error))
        return false;
    for (guint panel = 0, i = 0; panel < figure.panels->len; panel++) {
        layout_panel(canvas, &figure, panel);
        if (figure.hides_legend && isnan(((const Course *)courses->pdata[i])->points[STEPS][1]))
            canvas_say(canvas, "set label 'not logged' at graph 0.5, 0.5 center\n");
        canvas_say(canvas, "plot NaN");
        for (; i < courses->len && ((const Course *)courses->pdata[i])->panel == panel; i++)
            draw_course(canvas, &figure, courses->pdata[i]);
        canvas_say(canvas, "\n");
    }
    return true;
}

bool plot_convergence(Canvas *canvas, const char *x, G_GNUC_UNUSED const char *y, GError **error)
{
    return plot_readings(canvas, x, read_fitness, "fitness", error);
}

bool plot_progress(Canvas *canvas, const char *x, G_GNUC_UNUSED const char *y, GError **error)
{
    if (canvas->measure != MEASURE_STATES && canvas->measure != MEASURE_ERRORS)
        return fail(error, "progress is shown in 'states' or 'errors', not in '%s'",
                    measure_name(canvas->measure));
    return plot_readings(canvas, x, canvas->measure == MEASURE_STATES ? read_states : read_errors,
                         measure_title(canvas->measure), error);
}
