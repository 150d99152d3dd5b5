#include "report/plot/types.h"

#include "base/error.h"
#include "report/axes.h"
#include "report/plot/layout.h"

#include <math.h>

enum { MOST_VALUES = 40, MOST_LABELLED_VALUES = 8 };

static guint position_of(GPtrArray *values, const char *value)
{
    guint position = 0;
    g_ptr_array_find_with_equal_func(values, value, g_str_equal, &position);
    return position;
}

bool plot_heatmap(Canvas *canvas, const char *x, const char *y, GError **error)
{
    const Matching *matching = canvas->matching;
    if (!plan_check_axis(matching->results->plan, x, false, error) ||
        !plan_check_axis(matching->results->plan, y, false, error))
        return false;
    if (!measure_is_share(canvas->measure))
        return fail(error, "a heat map shows a grade, which '%s' is not", measure_name(canvas->measure));
    g_autoptr(GPtrArray) groups = groups_by(matching, (const char *[]){x, y, NULL});
    g_autoptr(GPtrArray) across = groups_values(groups, 0), up = groups_values(groups, 1);
    if (MAX(across->len, up->len) > MOST_VALUES)
        return fail(error, "a heat map has room for %d values of each axis", MOST_VALUES);

    g_string_append(canvas->remarks, "; in percent, from 0 (white) to 100 (dark)");
    g_autofree char *title = g_strdup_printf("%s by %s and %s", measure_title(canvas->measure), x, y);
    layout_panels(canvas, title, canvas->methods, x, y);
    canvas_say(canvas,
               "unset grid\nunset colorbox\nset cbrange [0:100]\n"
               "set palette defined (0 '#ffffff', 50 '#7fb2d6', 100 '#08306b')\n"
               "set xrange [-0.5:%g]\nset yrange [-0.5:%g]\n",
               across->len - 0.5, up->len - 0.5);
    plot_value_tics(canvas, 'x', across, false, MOST_LABELLED_VALUES);
    plot_value_tics(canvas, 'y', up, false, MOST_LABELLED_VALUES);
    bool labelled = MAX(across->len, up->len) <= (canvas->methods > 1 ? 1 : 2) * MOST_LABELLED_VALUES;
    for (uint32_t column = 0; column < canvas->methods; column++) {
        const char *label = matching_method(matching, column)->label;
        canvas_start_block(canvas, label, "position across, position up, value");
        for (guint i = 0; i < groups->len; i++) {
            const Group *group = groups->pdata[i];
            Cluster total = measure_total(group, column, canvas->measure);
            double point[] = {position_of(across, group->values[0]), position_of(up, group->values[1]),
                              100 * total.numerator / total.denominator};
            canvas_add_point(canvas, point, G_N_ELEMENTS(point));
        }
        layout_panel(canvas, column, canvas->methods, label);
        canvas_say(canvas,
                   "plot NaN, data index %u using 1:($3 >= 0 ? $2 : NaN):(0.5):(0.5):3 with boxxyerror "
                   "fc palette fs solid border lc rgb '#cccccc'",
                   column);
        if (labelled)
            canvas_say(canvas,
                       ", \\\n  data index %u using 1:($3 >= 0 ? $2 : NaN):(sprintf('%%.0f', $3)):"
                       "($3 > 65 ? 0xffffff : 0) with labels textcolor rgb variable",
                       column);
        canvas_say(canvas, "\n");
    }
    return true;
}
