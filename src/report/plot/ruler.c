#include "report/plot/ruler.h"

#include "report/axes.h"

#include <math.h>

/* In ems. */
static const double LONGEST_LABEL = 13, LABEL_HEIGHT = 1.15, LABEL_GAP = 0.6;

typedef struct {
    double at;
    char *label;
    bool is_minor; /* shown only if there is room for all */
} Tick;

static void tick_clear(void *tick)
{
    g_free(((Tick *)tick)->label);
}

void ruler_free(Ruler *ruler)
{
    g_free(ruler->title);
    g_array_unref(ruler->ticks);
    g_free(ruler);
}

void extent_include(Extent *extent, double value)
{
    if (value > 0 && isfinite(value))
        *extent = (Extent){MIN(extent->low, value), MAX(extent->high, value)};
}

static const char *scale_of(const Canvas *canvas, char axis)
{
    return settings_text(canvas->settings, axis == 'x' ? "x_scale" : "y_scale");
}

static Ruler *ruler_new(const Canvas *canvas, char axis, const char *title, bool usually_logarithmic)
{
    const char *scale = scale_of(canvas, axis);
    Ruler *ruler = g_new(Ruler, 1);
    *ruler = (Ruler){
        axis, g_strdup(plot_text_setting(canvas->settings, axis == 'x' ? "x_title" : "y_title", title)),
        g_str_equal(scale, "auto") ? usually_logarithmic : g_str_equal(scale, "log"),
        .ticks = g_array_new(false, false, sizeof(Tick))};
    g_array_set_clear_func(ruler->ticks, tick_clear);
    return ruler;
}

static void add_tick(Ruler *ruler, double at, char *label, bool is_minor)
{
    g_array_append_vals(ruler->ticks, &(Tick){at, label, is_minor}, 1);
}

static void add_round_tick(Ruler *ruler, double at, Wording word, bool is_minor)
{
    if (at < ruler->low || at > ruler->high)
        return;
    g_autofree char *worded = word(at);
    char *unit;
    double number = g_ascii_strtod(worded, &unit);
    add_tick(ruler, at, g_strdup_printf("%g%s", number, at ? unit : ""), is_minor);
}

static void mark_powers(Ruler *ruler, Extent extent, Wording word)
{
    static const double multiples[] = {1, 2, 5};
    double margin = extent.high < 2 * extent.low ? 2 : extent.high < 4 * extent.low ? 1.6 : 1.4;
    ruler->low = extent.low / margin;
    ruler->high = extent.high * margin;
    int first = (int)ceil(log10(ruler->low)), last = (int)floor(log10(ruler->high));
    for (int power = first - 1; power <= last; power++)
        for (size_t i = 0; i < (last - first > 2 ? 1 : G_N_ELEMENTS(multiples)); i++)
            add_round_tick(ruler, multiples[i] * pow(10, power), word, i && last > first);
}

static void mark_evenly(Ruler *ruler, Extent extent, double finest, Wording word)
{
    double span = fmax(extent.high - extent.low, finest), step = pow(10, floor(log10(span / 6)));
    step = fmax(finest, step * (span / step <= 6 ? 1 : span / step <= 12 ? 2 : span / step <= 30 ? 5 : 10));
    ruler->low = extent.low - 0.03 * span;
    ruler->high = extent.low + 1.04 * span;
    for (int64_t i = (int64_t)ceil(extent.low / step); (double)i * step <= ruler->high; i++)
        add_round_tick(ruler, (double)i * step, word, false);
}

Ruler *ruler_of_measure(const Canvas *canvas, char axis, const char *title, Measure measure, Extent extent)
{
    Ruler *ruler =
        ruler_new(canvas, axis, title,
                  measure_is_effort(measure) || (measure == MEASURE_STATES && extent.high > 10 * extent.low));
    if (extent.low > extent.high)
        extent = (Extent){1, 10};
    if (measure_is_share(measure)) {
        ruler->refusal = ruler->is_logarithmic ? "a share has a linear scale" : NULL;
        ruler->low = -4;
        ruler->high = 104;
        for (int percent = 0; percent <= 100; percent += 25)
            add_tick(ruler, percent, g_strdup_printf("%d%%", percent), percent % 50);
    } else if (ruler->is_logarithmic) {
        mark_powers(ruler, extent, word_of_measure(measure));
    } else {
        mark_evenly(ruler, (Extent){0, extent.high}, measure == MEASURE_TIME ? 1e-6 : 1,
                    word_of_measure(measure));
    }
    return ruler;
}

Ruler *ruler_of_numbers(const Canvas *canvas, char axis, const char *title, Extent extent, double finest)
{
    Ruler *ruler = ruler_new(canvas, axis, title, false);
    if (ruler->is_logarithmic)
        mark_powers(ruler, (Extent){fmax(extent.low, finest), extent.high}, word_amount);
    else
        mark_evenly(ruler, extent, finest, word_amount);
    return ruler;
}

Ruler *ruler_of_names(const Canvas *canvas, char axis, const char *title, const GPtrArray *values)
{
    Ruler *ruler = ruler_new(canvas, axis, title, false);
    ruler->refusal = g_str_equal(scale_of(canvas, axis), "auto") ? NULL : "a scale needs two or more numbers";
    ruler->is_named = true;
    ruler->low = -0.5;
    ruler->high = values->len - 0.5;
    for (guint i = 0; i < values->len; i++)
        add_tick(ruler, i, g_strdup(values->pdata[i]), false);
    return ruler;
}

Ruler *ruler_of_values(const Canvas *canvas, char axis, const char *title, const GPtrArray *values)
{
    double (*size)(const char *) = isnan(axis_multiple(values->pdata[0])) ? axis_number : axis_multiple;
    double low = size(values->pdata[0]), high = size(values->pdata[values->len - 1]);
    if (!(low < high))
        return ruler_of_names(canvas, axis, title, values);
    double middle = size(values->pdata[(values->len - 1) / 2]);
    Ruler *ruler = ruler_new(canvas, axis, title,
                             low > 0 && values->len > 2 && high >= 4 * low &&
                                 fabs(middle - sqrt(low * high)) < fabs(middle - (low + high) / 2));
    ruler->refusal = ruler->is_logarithmic && low <= 0 ? "a logarithmic scale has no place for 0" : NULL;
    static const double MARGIN = 0.07;
    ruler->low = ruler->is_logarithmic ? low / pow(high / low, MARGIN) : low - (high - low) * MARGIN;
    ruler->high = ruler->is_logarithmic ? high * pow(high / low, MARGIN) : high + (high - low) * MARGIN;
    for (guint i = 0; i < values->len; i++)
        add_tick(ruler, size(values->pdata[i]), g_strdup(values->pdata[i]), false);
    return ruler;
}

static const Tick *tick_at(const Ruler *ruler, guint position)
{
    return &g_array_index(ruler->ticks, Tick, position);
}

double ruler_place(const Ruler *ruler, guint position)
{
    return tick_at(ruler, position)->at;
}

static double widest_label(const Ruler *ruler, const Canvas *canvas, bool with_minor)
{
    double widest = 0;
    for (guint i = 0; i < ruler->ticks->len; i++)
        if (with_minor || !tick_at(ruler, i)->is_minor)
            widest = fmax(widest, canvas_text_width(canvas, tick_at(ruler, i)->label));
    return fmin(widest, LONGEST_LABEL * canvas->em);
}

double ruler_label_width(const Ruler *ruler, const Canvas *canvas)
{
    return widest_label(ruler, canvas, true);
}

/* What a label takes along the axis. */
static double label_room(const Ruler *ruler, const Canvas *canvas, bool with_minor)
{
    return ruler->axis == 'x' && !ruler->is_upright
               ? widest_label(ruler, canvas, with_minor) + LABEL_GAP * canvas->em
               : LABEL_HEIGHT * canvas->em;
}

/* The share of the axis that lies between two values. */
static double distance(const Ruler *ruler, double from, double to)
{
    return ruler->is_logarithmic ? log(to / from) / log(ruler->high / ruler->low)
                                 : (to - from) / (ruler->high - ruler->low);
}

void ruler_say(const Ruler *ruler, Canvas *canvas, double length, bool labelled)
{
    char axis = ruler->axis;
    double room = label_room(ruler, canvas, true);
    bool all_fit = true;
    for (guint i = 1; i < ruler->ticks->len; i++)
        all_fit &= distance(ruler, ruler_place(ruler, i - 1), ruler_place(ruler, i)) * length >= room;
    room = label_room(ruler, canvas, false);
    if (ruler->is_logarithmic)
        canvas_say(canvas, "set logscale %c\n", axis);
    canvas_say(canvas, "set %crange [%g:%g]\nset %ctics %s(", axis, ruler->low, ruler->high, axis,
               ruler->is_upright ? "rotate by 90 right " : "");
    const Tick *last = NULL;
    for (guint i = 0; i < ruler->ticks->len; i++) {
        const Tick *tick = tick_at(ruler, i);
        if (!all_fit && (tick->is_minor || (last && distance(ruler, last->at, tick->at) * length < room)))
            continue;
        /* A tick's label is a format. */
        g_autofree char *quoted =
            canvas_quote(canvas, labelled ? tick->label : "", LONGEST_LABEL * canvas->em);
        g_autoptr(GString) label = g_string_new(quoted);
        g_string_replace(label, "%", "%%", 0);
        canvas_say(canvas, "%s%s %.10g", last ? ", " : "", label->str, tick->at);
        last = tick;
    }
    canvas_say(canvas, ")\n");
}
