#pragma once

#include "report/plot/canvas.h"

/* The start of a script. Margins and legends are placed in centimetres, since gnuplot's own guesses at the
 * width of text differ from format to format. Sizes and title give way to the plot's settings. */

typedef struct {
    const char *label;
    const Contender *method; /* whose style it has */
} LegendEntry;

/* A single graph above its legend. `label_room` is what slanted labels need below the axis. */
void layout_graph(Canvas *canvas, const char *title, const char *y_title, const LegendEntry *legend,
                  guint entries, double label_room);
/* The same with the canvas's methods as legend. */
void layout_graph_of_methods(Canvas *canvas, const char *title, const char *y_title);

/* A grid of graphs that share their axes' titles. Each starts with `layout_panel`. */
void layout_panels(Canvas *canvas, const char *title, guint panels, const char *x_title, const char *y_title);
void layout_panel(Canvas *canvas, guint panel, guint panels, const char *title);
