#pragma once

#include "report/statistics/measure.h"

/* One plot in the making: a gnuplot script, which suits every format, and the data that it reads. Users'
 * text enters a script only through `canvas_quote`, and the data only as comments. */
typedef struct {
    const Matching *matching;
    const Settings *settings; /* of `plot_parameters` */
    Measure measure;
    uint32_t methods; /* how many of the matching's methods there is room for */
    char *name;
    GString *script, *data;
    GString *remarks;     /* for the line below the title */
    double width, height; /* in centimetres */
    guint columns;        /* of panels, or 0 */
    guint blocks;         /* of data so far */
} Canvas;

Canvas *canvas_new(const Matching *matching, const Settings *settings, Measure measure, const char *name);
void canvas_free(Canvas *canvas);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Canvas, canvas_free)

/* A gnuplot expression for `text`, shortened in the middle to `longest` characters. The caller frees it. */
char *canvas_quote(const char *text, guint longest);

/* How many characters it takes at most, before shortening. */
guint canvas_text_length(const char *text);

void canvas_say(Canvas *canvas, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Says `set SETTING "text"`. */
void canvas_set_text(Canvas *canvas, const char *setting, const char *text);

/* Starts a block of data, and returns its index. */
guint canvas_start_block(Canvas *canvas, const char *label, const char *columns);
void canvas_add_point(Canvas *canvas, const double *values, size_t count);

/* The line style of a method, which is the same in every plot, and its colour. */
guint canvas_style(const Contender *method);
const char *canvas_colour(const Contender *method);

/* The values that an axis has to hold. */
typedef struct {
    double low, high;
} Extent;
#define EMPTY_EXTENT ((Extent){INFINITY, -INFINITY})
/* Only values that a logarithmic axis can show count. */
void extent_include(Extent *extent, double value);

/* Sets up the axis 'x' or 'y' for a measure: in percent for shares, else logarithmic over `extent`. */
void canvas_scale(Canvas *canvas, char axis, Measure measure, Extent extent);

/* Remarks on it if the times of some row were taken under unlike conditions. */
void canvas_check_conditions(Canvas *canvas);
