#pragma once

#include "report/plot/canvas.h"

/* One for each PlotType. Each writes a script and its data, or fails when the runs do not lend themselves to
 * its plot. The matching has rows, and the axes are those of the settings or else the defaults. */
typedef bool (*PlotWriter)(Canvas *canvas, const char *x, const char *y, GError **error);

bool plot_axis(Canvas *canvas, const char *x, const char *y, GError **error);
bool plot_cactus(Canvas *canvas, const char *x, const char *y, GError **error);
bool plot_convergence(Canvas *canvas, const char *x, const char *y, GError **error);
bool plot_versus(Canvas *canvas, const char *x, const char *y, GError **error);
bool plot_heatmap(Canvas *canvas, const char *x, const char *y, GError **error);
bool plot_progress(Canvas *canvas, const char *x, const char *y, GError **error);
bool plot_box(Canvas *canvas, const char *x, const char *y, GError **error);
bool plot_ranks(Canvas *canvas, const char *x, const char *y, GError **error);

/* For a horizontal axis of cost: "time" or "evaluations". */
bool plot_cost_axis(const char *x, Measure *cost, GError **error);

const char *plot_axis_title(const char *axis);
