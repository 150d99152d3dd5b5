#pragma once

#include "report/plot/canvas.h"

/* The series of a plot: an array of Series. The one at position i has the line style i + 1. */
typedef struct {
    char *label;
    guint colour, shape; /* any numbers; a method's position gives it the same look in every plot */
} Series;

GArray *legend_new(void);
/* Takes over the label. */
void legend_add(GArray *legend, char *label, guint colour, guint shape);
/* A series for each of the canvas's methods. */
GArray *legend_of_methods(const Canvas *canvas);

const char *legend_colour(const GArray *legend, guint series);
void legend_say_styles(const GArray *legend, Canvas *canvas);

typedef struct {
    guint rows;
    double entry_width, row_height, width, height;
} LegendBox;

/* In as few rows as `room` allows, or else in one column. */
LegendBox legend_measure(const GArray *legend, const Canvas *canvas, double room, bool in_one_column);
void legend_place(const GArray *legend, Canvas *canvas, LegendBox box, double left, double top);
