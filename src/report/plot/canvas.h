#pragma once

#include "report/statistics/measure.h"

#define PLOT_POINT (2.54 / 72)
enum { MOST_PLOTTED_METHODS = 24 };

/* One plot in the making: a gnuplot script, which suits every format, and the data that it reads. Users'
 * text enters a script only through `canvas_quote`, and the data only as comments. Lengths are in
 * centimetres, from the bottom left. */
typedef struct {
    const Matching *matching;
    const Settings *settings; /* of `plot_parameters` */
    Measure measure;
    uint32_t methods; /* how many of the matching's methods there is room for */
    char *name;
    GString *script, *data;
    GString *remarks;  /* for a caption, or a subtitle that is asked for */
    GString *warnings; /* shown in any case */
    double width, height;
    double em;            /* the font's size */
    guint blocks;         /* of data so far */
    bool blames_settings; /* a failure from now on is not the runs' fault */
} Canvas;

Canvas *canvas_new(const Matching *matching, const Settings *settings, Measure measure, const char *name);
void canvas_free(Canvas *canvas);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Canvas, canvas_free)

/* A setting, or `automatic` if it is left to auto. */
const char *plot_text_setting(const Settings *settings, const char *name, const char *automatic);
double plot_real_setting(const Settings *settings, const char *name, double automatic);

/* In the usual font, which is among the widest. */
double canvas_text_width(const Canvas *canvas, const char *text);
/* What `canvas_place_text` takes: nothing for empty text, else one line or two. */
double canvas_text_height(const Canvas *canvas, const char *text, double room);

/* A gnuplot expression for `text`, shortened in the middle to fit `room`. The caller frees it. */
char *canvas_quote(const Canvas *canvas, const char *text, double room);

void canvas_say(Canvas *canvas, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Centred on `y` or, if the options of the label rotate it, on `x`. Text too long for `room` takes two lines.
 */
void canvas_place_text(Canvas *canvas, const char *text, double room, double x, double y,
                       const char *options);
void canvas_place_line(Canvas *canvas, double x, double y, double across, double up, const char *options);

/* Starts a block of data, and returns its index. */
guint canvas_start_block(Canvas *canvas, const char *label, const char *columns);
void canvas_add_point(Canvas *canvas, const double *values, size_t count);

/* What a value of the measure is multiplied by: shares are plotted in percent. */
double canvas_unit(const Canvas *canvas);

/* Warns if the times of some row were taken under unlike conditions. */
void canvas_check_conditions(Canvas *canvas);
