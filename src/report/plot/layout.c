#include "report/plot/layout.h"

#include <math.h>

/* All in centimetres. */
static const double LETTER = 0.175, LINE = 0.45, SAMPLE = 1.0, TOP = 1.4, LEFT = 2.3, RIGHT = 0.6,
                    BELOW = 1.4;
static const double PANEL_LEFT = 1.55, PANEL_TOP = 0.6, PANEL_BELOW = 0.7, AXIS_TITLE = 0.65;

static double size_setting(const Canvas *canvas, const char *name, double automatic)
{
    return settings_is_auto(canvas->settings, name) ? automatic : settings_real(canvas->settings, name);
}

/* `x` counts from the left and `y` from the bottom. */
static void place_text(Canvas *canvas, const char *text, double room, double x, double y, const char *options)
{
    g_autofree char *quoted = canvas_quote(text, (guint)(fmax(room, 0) / LETTER));
    canvas_say(canvas, "set label %s at screen %.4f, %.4f %s\n", quoted, x / canvas->width,
               y / canvas->height, options);
}

static void place_y_title(Canvas *canvas, const char *text, double bottom)
{
    place_text(canvas, text, canvas->height, AXIS_TITLE / 2, (canvas->height - TOP + bottom) / 2,
               "center rotate by 90");
}

static void define_styles(Canvas *canvas)
{
    /* The lists' lengths share no factor with that of the colours, so no two styles are soon alike. */
    static const int points[] = {7, 4, 9, 12, 11, 6, 5, 8, 13, 10, 2, 1, 3};
    static const char *const dashes[] = {"solid", "(10,6)", "(4,4)", "(16,5,4,5)", "(22,8)"};
    for (uint32_t column = 0; column < canvas->matching->methods->len && column < 1000; column++) {
        const Contender *method = matching_method(canvas->matching, column);
        canvas_say(canvas, "set style line %u lc rgb '%s' lw 1.5 dt %s pt %d ps 0.9\n", canvas_style(method),
                   canvas_colour(method), dashes[method->position % G_N_ELEMENTS(dashes)],
                   points[method->position % G_N_ELEMENTS(points)]);
    }
}

static void start(Canvas *canvas, const char *title)
{
    canvas_say(canvas,
               "# bench rewrites this file, so edit a copy. To draw: gnuplot -e \"format='pdf'\" %s.gp\n"
               "if (!exists('format')) format = 'png'\n"
               "if (!exists('suffix')) suffix = ''\n"
               "name = '%s'\n"
               "data = name.'.dat'\n"
               "width = %.2f; height = %.2f # centimetres\n",
               canvas->name, canvas->name, canvas->width, canvas->height);
    canvas_say(
        canvas,
        "set encoding utf8\n"
        "if (format eq 'png') { set terminal pngcairo noenhanced font 'sans,9' size int(width * 64), "
        "int(height * 64) fontscale 1.55 linewidth 1.6 pointscale 1.6 dashlength 1.5 }\n"
        "if (format eq 'pdf') { set terminal pdfcairo noenhanced font 'sans,9' size width / 2.54, "
        "height / 2.54 fontscale 0.69 linewidth 1.2 pointscale 0.6 dashlength 1.2 }\n"
        "if (format eq 'svg') { set terminal svg noenhanced font 'sans-serif,11' size int(width * 38), "
        "int(height * 38) background 'white' }\n"
        "set output name.'.'.format.suffix\n"
        "unset key\n"
        "set border 3\n"
        "set tics nomirror out scale 0.5\n"
        "if (format eq 'svg') { set xtics offset 0, 0.4; set xlabel offset 0, 0.5 }\n"
        "set grid lt 1 lw 0.5 lc rgb '#dddddd'\n");
    define_styles(canvas);
    g_autofree char *automatic = g_strdup_printf("%s: %s", canvas->matching->results->plan->name, title);
    const char *heading =
        settings_is_auto(canvas->settings, "title") ? automatic : settings_text(canvas->settings, "title");
    place_text(canvas, heading, canvas->width / 1.25, canvas->width / 2, canvas->height - 0.45,
               "center font ',11'");
    place_text(canvas, canvas->remarks->str, canvas->width * 1.1, canvas->width / 2, canvas->height - 0.95,
               "center textcolor rgb '#555555'");
}

static void set_margins(Canvas *canvas, double left, double right, double bottom, double top)
{
    canvas_say(canvas, "set margins screen %.4f, screen %.4f, screen %.4f, screen %.4f\n",
               left / canvas->width, right / canvas->width, bottom / canvas->height, top / canvas->height);
}

void layout_graph(Canvas *canvas, const char *title, const char *y_title, const LegendEntry *legend,
                  guint entries, double label_room)
{
    canvas->width = size_setting(canvas, "width", 16);
    double longest = 0, usable = canvas->width - 2 * RIGHT;
    for (guint i = 0; i < entries; i++)
        longest = fmax(longest, canvas_text_length(legend[i].label));
    double entry_width = fmin(usable, SAMPLE + 0.6 + longest * LETTER);
    guint fitting = (guint)(usable / entry_width), rows = MAX((entries + fitting - 1) / fitting, 1);
    guint columns = (entries + rows - 1) / rows;
    double legend_top = rows * LINE + 0.2, bottom = legend_top + BELOW + label_room;
    canvas->height = fmax(size_setting(canvas, "height", bottom + 7 + TOP), bottom + 1 + TOP);
    start(canvas, title);
    set_margins(canvas, LEFT, canvas->width - RIGHT, bottom, canvas->height - TOP);
    place_y_title(canvas, y_title, bottom);

    for (guint i = 0; i < entries; i++) {
        guint column = i / rows, style = canvas_style(legend[i].method);
        double x = (canvas->width - columns * entry_width) / 2 + column * entry_width;
        double y = legend_top - (i % rows + 0.5) * LINE;
        canvas_say(canvas, "set arrow from screen %.4f, %.4f rto screen %.4f, 0 nohead ls %u\n",
                   x / canvas->width, y / canvas->height, SAMPLE / canvas->width, style);
        g_autofree char *marker = g_strdup_printf("point ls %u", style);
        place_text(canvas, "", 0, x + SAMPLE / 2, y, marker);
        place_text(canvas, legend[i].label, entry_width - SAMPLE, x + SAMPLE + 0.2, y, "left");
    }
}

void layout_graph_of_methods(Canvas *canvas, const char *title, const char *y_title)
{
    g_autofree LegendEntry *legend = g_new(LegendEntry, canvas->methods);
    for (uint32_t column = 0; column < canvas->methods; column++) {
        const Contender *method = matching_method(canvas->matching, column);
        legend[column] = (LegendEntry){method->label, method};
    }
    layout_graph(canvas, title, y_title, legend, canvas->methods, 0);
}

static guint panel_columns(guint panels)
{
    return panels == 4 ? 2 : panels > 9 ? 4 : MIN(panels, 3);
}

static guint panel_rows(guint panels)
{
    return (panels + panel_columns(panels) - 1) / panel_columns(panels);
}

void layout_panels(Canvas *canvas, const char *title, guint panels, const char *x_title, const char *y_title)
{
    guint columns = panel_columns(panels), rows = panel_rows(panels);
    canvas->columns = columns;
    canvas->width = size_setting(canvas, "width", fmax(16, 6.5 * columns));
    double side = fmin(9.5, (canvas->width - AXIS_TITLE) / columns * 0.85), frame = TOP + AXIS_TITLE;
    canvas->height = fmax(size_setting(canvas, "height", rows * side + frame), rows * 2 + frame);
    start(canvas, title);
    place_text(canvas, x_title, canvas->width, (canvas->width + AXIS_TITLE + PANEL_LEFT - RIGHT) / 2,
               AXIS_TITLE / 2, "center");
    place_y_title(canvas, y_title, AXIS_TITLE);
    canvas_say(canvas, "set multiplot\n");
}

void layout_panel(Canvas *canvas, guint panel, guint panels, const char *title)
{
    guint columns = canvas->columns, row = panel / columns;
    double width = (canvas->width - AXIS_TITLE) / columns;
    double height = (canvas->height - TOP - AXIS_TITLE) / panel_rows(panels);
    double left = AXIS_TITLE + panel % columns * width, top = canvas->height - TOP - row * height;
    double right = left + fmax(width - RIGHT, PANEL_LEFT + 0.1);
    if (panel)
        canvas_say(canvas, "unset label\n");
    set_margins(canvas, left + PANEL_LEFT, right, top - height + PANEL_BELOW, top - PANEL_TOP);
    place_text(canvas, title, width - PANEL_LEFT / 2, (left + PANEL_LEFT + right) / 2, top - PANEL_TOP / 2,
               "center");
}
