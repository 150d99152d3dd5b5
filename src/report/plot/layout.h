#pragma once

#include "report/plot/legend.h"
#include "report/plot/ruler.h"

/* One graph, or a grid of panels that share their axes. Margins and legends are placed in centimetres, since
 * gnuplot's own guesses at the width of text differ from format to format. */
typedef struct {
    char *subject; /* the usual title */
    Ruler *x, *y;
    GArray *legend;    /* or NULL */
    GPtrArray *panels; /* their titles, which may be empty */
    bool hides_legend; /* unless the settings place it */
    bool is_square;
    double right_room; /* in ems, kept free beside the graphs */
    /* Set by `layout_start`: where the first graph stands, and how far the next ones are from it. */
    guint columns;
    double left, top, width, height, step_across, step_down;
} Figure;

/* It owns all that it points to. */
void figure_clear(Figure *figure);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Figure, figure_clear)

/* Starts the script. Fails if the settings leave no room for the graphs, or ask for an impossible scale. */
bool layout_start(Canvas *canvas, Figure *figure, GError **error);

/* To be followed by one plot command. */
void layout_panel(Canvas *canvas, const Figure *figure, guint panel);

/* The groups that the setting `panels` asks for, or else one of all rows. Gives the figure their titles. */
GPtrArray *layout_split(const Canvas *canvas, Figure *figure, GError **error);

/* For `panels`: the labels of the canvas's methods, but for the one in the column `except`, which may be
 * NONE. */
GPtrArray *layout_method_titles(const Canvas *canvas, uint32_t except);

enum { MOST_PANELS = 36 };
