#include "report/plot/types.h"

#include "base/error.h"
#include "report/axes.h"
#include "report/plot/layout.h"

#include <math.h>

enum { MOST_VALUES = 40, KEY_EMS = 5 /* the room for the key to the colours */ };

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
    g_autofree char *measure = measure_full_title(matching, canvas->measure);
    g_auto(Figure) figure = {g_strdup_printf("%s by %s and %s", measure, x, y),
                             ruler_of_names(canvas, 'x', plot_axis_title(x), across),
                             ruler_of_names(canvas, 'y', plot_axis_title(y), up),
                             .panels = layout_method_titles(canvas, NONE), .right_room = KEY_EMS};
    if (!layout_start(canvas, &figure, error))
        return false;
    double em = canvas->em;
    canvas_say(canvas,
               "unset grid\nset cbrange [0:100]\nset cbtics 50 offset -0.6, 0 format '%%g%%%%'\n"
               "set palette defined (0 '#ffffff', 50 '#7fb2d6', 100 '#08306b')\n"
               "set colorbox user origin %.4f, %.4f size %.4f, %.4f\n",
               1 - (KEY_EMS - 0.3) * em / canvas->width, (figure.top - figure.height) / canvas->height,
               0.7 * em / canvas->width, figure.height / canvas->height);
    bool labelled = figure.width / across->len > 2 * em && figure.height / up->len > 1.1 * em;
    for (uint32_t column = 0; column < canvas->methods; column++) {
        const char *label = matching_method(matching, column)->label;
        canvas_start_block(canvas, label, "position across, position up, value");
        for (guint i = 0; i < groups->len; i++) {
            const Group *group = groups->pdata[i];
            double point[] = {position_of(across, group->values[0]), position_of(up, group->values[1]),
                              100 * measure_mean(group, column, canvas->measure)};
            canvas_add_point(canvas, point, G_N_ELEMENTS(point));
        }
        layout_panel(canvas, &figure, column);
        if (column)
            canvas_say(canvas, "unset colorbox\n");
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
