#include "report/plot/layout.h"

#include "base/error.h"
#include "report/axes.h"
#include "report/plot/sheet.h"

#include <math.h>

/* In ems. */
static const double EDGE = 0.3, BESIDE_LABELS = 1.1, LABEL_ROW = 1.7, NARROWEST_PANEL = 10.5,
                    SMALLEST_GRAPH = 4, LOWEST_USUAL_GRAPH = 10;

void figure_clear(Figure *figure)
{
    g_free(figure->subject);
    g_clear_pointer(&figure->x, ruler_free);
    g_clear_pointer(&figure->y, ruler_free);
    g_clear_pointer(&figure->legend, g_array_unref);
    g_clear_pointer(&figure->panels, g_ptr_array_unref);
}

GPtrArray *layout_split(const Canvas *canvas, Figure *figure, GError **error)
{
    const char *axis = plot_text_setting(canvas->settings, "panels", "none");
    axis = g_str_equal(axis, "none") ? NULL : axis;
    if (axis && !plan_check_axis(canvas->matching->results->plan, axis, false, error))
        return NULL;
    GPtrArray *groups = groups_by(canvas->matching, (const char *[]){axis, NULL});
    figure->panels = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < groups->len; i++)
        g_ptr_array_add(figure->panels,
                        axis ? g_strconcat(axis, "=", ((Group *)groups->pdata[i])->values[0], NULL)
                             : g_strdup(""));
    return groups;
}

GPtrArray *layout_method_titles(const Canvas *canvas, uint32_t except)
{
    GPtrArray *titles = g_ptr_array_new_with_free_func(g_free);
    for (uint32_t column = 0; column < canvas->methods; column++)
        if (column != except)
            g_ptr_array_add(titles, g_strdup(matching_method(canvas->matching, column)->label));
    return titles;
}

static LegendPlace place_of_legend(const Canvas *canvas, const Figure *figure)
{
    if (!settings_is_auto(canvas->settings, "legend"))
        return settings_choice(canvas->settings, "legend");
    return figure->legend && !figure->hides_legend ? LEGEND_BELOW : LEGEND_NONE;
}

static guint count_rows(const Figure *figure)
{
    return (figure->panels->len + figure->columns - 1) / figure->columns;
}

/* Divides what lies between `left` and `right` among the columns, and turns names that would not fit. */
static void divide_width(const Canvas *canvas, Figure *figure, double left, double right)
{
    guint panels = figure->panels->len,
          fitting = (guint)fmax(1, (right - left) / (NARROWEST_PANEL * canvas->em));
    figure->columns = MIN(fitting, panels == 4 ? 2 : panels > 9 ? 4 : MIN(panels, 3));
    double label = ruler_label_width(figure->x, canvas);
    /* A label at either end may stand out by half. */
    double overhang = figure->x->is_named ? 0 : label / 2,
           gap = fmax(canvas->em, 2 * overhang + EDGE * canvas->em);
    figure->left = left;
    figure->step_across = (right - overhang - left + gap) / figure->columns;
    figure->width = figure->step_across - gap;
    figure->x->is_upright = figure->x->is_named && label > 2 * canvas->em &&
                            (label + 0.6 * canvas->em) * figure->x->ticks->len > figure->width;
}

static double panel_title_height(const Canvas *canvas, const Figure *figure)
{
    double height = 0;
    for (guint i = 0; i < figure->panels->len; i++)
        height = fmax(height,
                      canvas_text_height(canvas, figure->panels->pdata[i], figure->width + canvas->em / 2));
    return height;
}

static void place_legend(Canvas *canvas, const Figure *figure, LegendPlace place, LegendBox box,
                         double heading)
{
    double inset = canvas->em / 2, left = (canvas->width - box.width) / 2,
           top = box.height + EDGE * canvas->em;
    if (place == LEGEND_ABOVE) {
        top = canvas->height - heading;
    } else if (place == LEGEND_RIGHT) {
        left = canvas->width - EDGE * canvas->em - box.width;
        top = figure->top;
    } else if (place >= LEGEND_TOP_LEFT) {
        bool at_left = place == LEGEND_TOP_LEFT || place == LEGEND_BOTTOM_LEFT;
        left = figure->left + (at_left ? inset : figure->width - inset - box.width);
        top = figure->top - (place <= LEGEND_TOP_RIGHT ? inset : figure->height - inset - box.height);
    }
    legend_place(figure->legend, canvas, box, left, top);
}

static bool check_figure(Canvas *canvas, const Figure *figure, GError **error)
{
    const Ruler *refusing = figure->x->refusal ? figure->x : figure->y;
    canvas->blames_settings = refusing->refusal;
    if (refusing->refusal)
        return fail(error, "%c_scale: %s", refusing->axis, refusing->refusal);
    return figure->panels->len <= MOST_PANELS ||
           fail(error, "it would have %u panels, and there is room for %d; 'only' picks some",
                figure->panels->len, MOST_PANELS);
}

static double usual_width(const Canvas *canvas, const Figure *figure)
{
    double names =
        figure->x->is_named ? 1.2 * canvas->em * figure->x->ticks->len * MIN(figure->panels->len, 3) : 0;
    return fmax(figure->panels->len > 9 ? 24 : 16, fmin(names + 3, 50));
}

bool layout_start(Canvas *canvas, Figure *figure, GError **error)
{
    if (!check_figure(canvas, figure, error))
        return false;
    double em = canvas->em, edge = EDGE * em;
    canvas->width = plot_real_setting(canvas->settings, "width", usual_width(canvas, figure));
    LegendPlace place = place_of_legend(canvas, figure);
    LegendBox box = {0};
    if (place != LEGEND_NONE)
        box = legend_measure(figure->legend, canvas,
                             place < LEGEND_RIGHT ? canvas->width - 2 * edge
                                                  : canvas->width * (place == LEGEND_RIGHT ? 0.4 : 0.7),
                             place >= LEGEND_RIGHT);

    /* The vertical title's lines decide the graphs' width, and so their usual height, before that is known.
     */
    double y_title_room = plot_real_setting(canvas->settings, "height", 0.55 * canvas->width) - 2 * em;
    double y_title = canvas_text_height(canvas, figure->y->title, y_title_room);
    divide_width(canvas, figure, edge + y_title + ruler_label_width(figure->y, canvas) + BESIDE_LABELS * em,
                 canvas->width - edge - figure->right_room * em -
                     (place == LEGEND_RIGHT ? box.width + em : 0));

    double span = (figure->columns - 1) * figure->step_across + figure->width;
    double middle = figure->left + span / 2, x_title_room = 2 * (canvas->width - edge - middle);
    double x_title = canvas_text_height(canvas, figure->x->title, x_title_room);
    double below = edge + (place == LEGEND_BELOW ? box.height + edge : 0);
    double labels =
        figure->x->is_upright ? ruler_label_width(figure->x, canvas) + BESIDE_LABELS * em : LABEL_ROW * em;
    guint rows = count_rows(figure);
    double heading = sheet_heading_height(canvas, figure->subject),
           titles = panel_title_height(canvas, figure);
    double above = heading + (place == LEGEND_ABOVE ? box.height + edge : 0) + titles;
    double between = titles + (figure->panels->len % figure->columns ? labels : 1.2 * em);
    double frame = below + x_title + labels + above + (rows - 1) * between;
    double usual = fmin(figure->width * (figure->is_square     ? 1
                                         : figure->columns > 1 ? 0.8
                                                               : 0.62),
                        rows > 1 ? 5.5 : 8);
    usual = fmax(usual, fmax(LOWEST_USUAL_GRAPH * em, place == LEGEND_RIGHT ? box.height / rows : 0));
    canvas->height = plot_real_setting(canvas->settings, "height", frame + rows * usual);
    figure->height = (canvas->height - frame) / rows;
    figure->step_down = figure->height + between;
    figure->top = canvas->height - above;
    canvas->blames_settings = true;
    if (figure->width < SMALLEST_GRAPH * em)
        return fail(error, "no room is left for the graph; raise 'width' or lower 'font_size'");
    if (figure->height < SMALLEST_GRAPH * em)
        return fail(error,
                    "no room is left for the graph; raise 'height' to %.1f, or change 'legend', 'title' or "
                    "'font_size'",
                    frame + rows * SMALLEST_GRAPH * em + 0.05);

    sheet_start(canvas, figure->subject);
    canvas_say(
        canvas,
        "set border 3\nset tics nomirror out scale 0.5\nset grid %sytics lt 1 lw 0.5 lc rgb '#dddddd'\n"
        "set ytics offset 0.4, 0\n",
        figure->x->is_named ? "" : "xtics ");
    if (!figure->x->is_upright)
        canvas_say(canvas, "set xtics offset 0, format eq 'svg' ? 0.5 : 0.2\n");
    canvas_place_text(canvas, figure->x->title, x_title_room, middle, below + x_title / 2, "center");
    double half = fmin(canvas_text_width(canvas, figure->y->title), y_title_room) / 2 + edge;
    double y_middle = (figure->top + below + x_title + labels) / 2;
    canvas_place_text(canvas, figure->y->title, fmin(y_title_room, canvas->height), 1.5 * edge + y_title / 2,
                      fmax(half, fmin(y_middle, canvas->height - half)), "center rotate by 90");
    if (figure->legend)
        legend_say_styles(figure->legend, canvas);
    if (place != LEGEND_NONE)
        place_legend(canvas, figure, place, box, heading);
    if (figure->panels->len > 1)
        canvas_say(canvas, "set multiplot\n");
    return true;
}

void layout_panel(Canvas *canvas, const Figure *figure, guint panel)
{
    guint row = panel / figure->columns, column = panel % figure->columns;
    double left = figure->left + column * figure->step_across, top = figure->top - row * figure->step_down;
    if (panel)
        canvas_say(canvas, "unset label\nunset arrow\n");
    canvas_say(canvas, "set margins screen %.4f, screen %.4f, screen %.4f, screen %.4f\n",
               left / canvas->width, (left + figure->width) / canvas->width,
               (top - figure->height) / canvas->height, top / canvas->height);
    canvas_place_text(canvas, figure->panels->pdata[panel], figure->width + canvas->em / 2,
                      left + figure->width / 2, top + panel_title_height(canvas, figure) / 2, "center");
    ruler_say(figure->x, canvas, figure->width, panel + figure->columns >= figure->panels->len);
    ruler_say(figure->y, canvas, figure->height, !column);
}
