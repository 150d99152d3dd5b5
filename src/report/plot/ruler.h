#pragma once

#include "report/plot/canvas.h"
#include "report/sections/wording.h"

/* An axis of a graph, 'x' or 'y'. Its title and scale give way to the plot's settings. */
typedef struct {
    char axis;
    char *title;
    bool is_logarithmic;
    bool is_named;   /* its values stand at 0, 1, ... */
    bool is_upright; /* its labels are turned, for want of room */
    double low, high;
    GArray *ticks;
    const char *refusal; /* why it cannot have the scale that is set, or NULL */
} Ruler;

void ruler_free(Ruler *ruler);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ruler, ruler_free)

/* The values that an axis has to hold. */
typedef struct {
    double low, high;
} Extent;
#define EMPTY_EXTENT ((Extent){INFINITY, -INFINITY})
/* Only values that a logarithmic axis can show count. */
void extent_include(Extent *extent, double value);

/* In percent for shares. Time, evaluations and a wide range of states are logarithmic by default. */
Ruler *ruler_of_measure(const Canvas *canvas, char axis, const char *title, Measure measure, Extent extent);
/* Linear by default, from `extent.low`, with ticks at least `finest` apart. */
Ruler *ruler_of_numbers(const Canvas *canvas, char axis, const char *title, Extent extent, double finest);
/* With a tick for each of the sorted values: by size if all are numbers or all multiples, else by name. */
Ruler *ruler_of_values(const Canvas *canvas, char axis, const char *title, const GPtrArray *values);
Ruler *ruler_of_names(const Canvas *canvas, char axis, const char *title, const GPtrArray *values);

/* Where the value at `position` of those stands. */
double ruler_place(const Ruler *ruler, guint position);

/* The width of its widest label, as shortened. */
double ruler_label_width(const Ruler *ruler, const Canvas *canvas);

/* Says its range and ticks for a graph of this length. Labels that would touch are left out. */
void ruler_say(const Ruler *ruler, Canvas *canvas, double length, bool labelled);
