#include "report/plot/canvas.h"

#include "report/pages/page.h"
#include "report/sections/wording.h"

#include <math.h>
#include <string.h>

enum { MOST_METHODS = 24 };

Canvas *canvas_new(const Matching *matching, const Settings *settings, Measure measure, const char *name)
{
    Canvas *canvas = g_new(Canvas, 1);
    *canvas = (Canvas){
        .matching = matching,
        .settings = settings,
        .measure = measure,
        .methods = MIN(matching->methods->len, MOST_METHODS),
        .name = g_strdup(name),
        .script = g_string_new(NULL),
        .data = g_string_new(NULL),
        .remarks = g_string_new(NULL),
    };
    g_autofree char *budget = word_budget(matching->results->plan);
    g_string_printf(canvas->remarks, "budget %s a run", budget);
    if (canvas->methods < matching->methods->len)
        g_string_append_printf(canvas->remarks, "; the first %u of %u methods", canvas->methods,
                               matching->methods->len);
    return canvas;
}

void canvas_free(Canvas *canvas)
{
    g_free(canvas->name);
    g_string_free(canvas->script, true);
    g_string_free(canvas->data, true);
    g_string_free(canvas->remarks, true);
    g_free(canvas);
}

static char *quote(const char *printable, guint longest)
{
    glong length = g_utf8_strlen(printable, -1), kept = (MAX(longest, 5) - 3) / 2, position = 0;
    GString *quoted = g_string_new("\"");
    for (const char *letter = printable; *letter; letter = g_utf8_next_char(letter), position++) {
        if (length > longest && position >= kept && position < length - kept)
            g_string_append(quoted, position == kept ? "..." : "");
        else if (strchr("`@\\", *letter)) /* in octal, these start no command, macro or escape */
            g_string_append_printf(quoted, "\\%o", *letter);
        else if (*letter == '"')
            g_string_append(quoted, "\\\"");
        else
            g_string_append_unichar(quoted, g_utf8_get_char(letter));
    }
    return g_string_free(g_string_append_c(quoted, '"'), false);
}

/* Given a character that no installed font has, gnuplot paints over the whole PNG or PDF. So those get only
 * the Latin, Greek and Cyrillic letters, punctuation and mathematical signs of DejaVu Sans, the usual font.
 */
static char *spell_out(const char *printable)
{
    static const gunichar drawable[][2] = {{0, 0x2e9},       {0x300, 0x34f},   {0x384, 0x38a},
                                           {0x38c, 0x38c},   {0x38e, 0x3a1},   {0x3a3, 0x525},
                                           {0x1e00, 0x1efb}, {0x2000, 0x2064}, {0x2074, 0x208e},
                                           {0x20a0, 0x20b5}, {0x2190, 0x2311}};
    GString *spelled = g_string_new(NULL);
    for (const char *letter = printable; *letter; letter = g_utf8_next_char(letter)) {
        gunichar character = g_utf8_get_char(letter);
        bool is_drawable = false;
        for (size_t i = 0; i < G_N_ELEMENTS(drawable); i++)
            is_drawable |= character >= drawable[i][0] && character <= drawable[i][1];
        if (is_drawable)
            g_string_append_unichar(spelled, character);
        else
            g_string_append_printf(spelled, "[U+%04X]", character);
    }
    return g_string_free(spelled, false);
}

char *canvas_quote(const char *text, guint longest)
{
    g_autofree char *printable = page_printable(text), *spelled = spell_out(printable);
    g_autofree char *original = quote(printable, longest), *drawable = quote(spelled, longest);
    if (g_str_equal(original, drawable))
        return g_steal_pointer(&original);
    /* An SVG is drawn with its reader's fonts. The empty string tells a list of tics that a label follows. */
    return g_strdup_printf("\"\".(format eq 'svg' ? %s : %s)", original, drawable);
}

guint canvas_text_length(const char *text)
{
    g_autofree char *printable = page_printable(text), *spelled = spell_out(printable);
    return (guint)g_utf8_strlen(spelled, -1);
}

void canvas_say(Canvas *canvas, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(canvas->script, format, arguments);
    va_end(arguments);
}

void canvas_set_text(Canvas *canvas, const char *setting, const char *text)
{
    g_autofree char *quoted = canvas_quote(text, 60);
    canvas_say(canvas, "set %s %s\n", setting, quoted);
}

guint canvas_start_block(Canvas *canvas, const char *label, const char *columns)
{
    g_autofree char *printable = page_printable(label);
    g_string_append_printf(canvas->data, "%s# %s\n# %s\n", canvas->blocks ? "\n\n" : "", printable, columns);
    return canvas->blocks++;
}

void canvas_add_point(Canvas *canvas, const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (isfinite(values[i]))
            g_string_append_printf(canvas->data, "%.6g", values[i]);
        else
            g_string_append(canvas->data, "NaN");
        g_string_append_c(canvas->data, i + 1 < count ? '\t' : '\n');
    }
}

guint canvas_style(const Contender *method)
{
    return method->position + 1;
}

const char *canvas_colour(const Contender *method)
{
    /* Okabe and Ito's colours for all kinds of colour vision, without the yellow that white paper hides. */
    static const char *const colours[] = {"#000000", "#0072b2", "#d55e00", "#009e73",
                                          "#cc79a7", "#e69f00", "#56b4e9"};
    return colours[method->position % G_N_ELEMENTS(colours)];
}

void extent_include(Extent *extent, double value)
{
    if (value > 0 && isfinite(value))
        *extent = (Extent){MIN(extent->low, value), MAX(extent->high, value)};
}

/* At the powers of ten, and at 2 and 5 times them if there is room. Panels side by side have little. */
static void label_powers(Canvas *canvas, char axis, Extent range, Wording word)
{
    static const double multiples[] = {1, 2, 5};
    double decades = log10(range.high / range.low);
    double room = axis == 'x' && canvas->columns > 1 ? 3.5 : 6.5;
    int step = (int)ceil(decades / room);
    size_t marks = 3 * decades < room ? G_N_ELEMENTS(multiples) : 1;
    const char *separator = "";
    canvas_say(canvas, "set %ctics (", axis);
    for (int power = (int)floor(log10(range.low)); power <= log10(range.high); power += step) {
        for (size_t i = 0; i < marks; i++) {
            double value = multiples[i] * pow(10, power);
            g_autofree char *worded = word(value);
            char *unit;
            double number = g_ascii_strtod(worded, &unit);
            canvas_say(canvas, "%s'%g%s' %g", separator, number, unit, value);
            separator = ", ";
        }
    }
    canvas_say(canvas, ")\n");
}

void canvas_scale(Canvas *canvas, char axis, Measure measure, Extent extent)
{
    if (measure_is_share(measure)) {
        canvas_say(canvas, "set %crange [-4:104]\nset %ctics 0, 25, 100 format '%%g%%%%'\n", axis, axis);
        return;
    }
    if (extent.low > extent.high)
        extent = (Extent){1, 10};
    double margin = extent.high < 2 * extent.low ? 2 : 1.4;
    Extent range = {extent.low / margin, extent.high * margin};
    canvas_say(canvas, "set logscale %c\nset %crange [%g:%g]\n", axis, axis, range.low, range.high);
    label_powers(canvas, axis, range, measure == MEASURE_TIME ? word_seconds : word_amount);
}

void canvas_check_conditions(Canvas *canvas)
{
    const Matching *matching = canvas->matching;
    for (uint32_t row = 0; row < matching->rows; row++) {
        for (uint32_t column = 1; column < canvas->methods; column++) {
            if (matching_run(matching, row, column)->conditions !=
                matching_run(matching, row, 0)->conditions) {
                g_string_append(canvas->remarks, "; timed under unlike conditions");
                return;
            }
        }
    }
}
