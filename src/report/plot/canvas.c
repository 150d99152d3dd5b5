#include "report/plot/canvas.h"

#include "report/pages/page.h"
#include "report/sections/wording.h"

#include <math.h>
#include <string.h>

static const double LINE_EMS = 1.3;

const char *plot_text_setting(const Settings *settings, const char *name, const char *automatic)
{
    return g_str_equal(settings_text(settings, name), "auto") ? automatic : settings_text(settings, name);
}

double plot_real_setting(const Settings *settings, const char *name, double automatic)
{
    return settings_is_auto(settings, name) ? automatic : settings_real(settings, name);
}

Canvas *canvas_new(const Matching *matching, const Settings *settings, Measure measure, const char *name)
{
    Canvas *canvas = g_new(Canvas, 1);
    *canvas = (Canvas){
        .matching = matching,
        .settings = settings,
        .measure = measure,
        .methods = MIN(matching->methods->len, MOST_PLOTTED_METHODS),
        .name = g_strdup(name),
        .script = g_string_new(NULL),
        .data = g_string_new(NULL),
        .remarks = g_string_new(NULL),
        .warnings = g_string_new(NULL),
        .em = PLOT_POINT * plot_real_setting(settings, "font_size",
                                             plot_real_setting(settings, "width", INFINITY) > 10 ? 9 : 8),
    };
    g_autofree char *budget = word_budget(matching->results->plan);
    g_string_printf(canvas->remarks, "budget %s a run", budget);
    if (canvas->methods < matching->methods->len)
        g_string_printf(canvas->warnings, "the first %u of %u methods", canvas->methods,
                        matching->methods->len);
    return canvas;
}

void canvas_free(Canvas *canvas)
{
    g_free(canvas->name);
    g_string_free(canvas->script, true);
    g_string_free(canvas->data, true);
    g_string_free(canvas->remarks, true);
    g_string_free(canvas->warnings, true);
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

static double letter_ems(gunichar letter)
{
    if (letter >= 128)
        return 0.75;
    return strchr("ijlI.,:;'|! ", (int)letter) ? 0.32
           : strchr("ftr()[]-/", (int)letter)  ? 0.39
           : strchr("mwMW%@", (int)letter)     ? 0.95
           : strchr("=+<>#~^&", (int)letter)   ? 0.84
           : g_ascii_isupper(letter)           ? 0.73
           : strchr("cszkxyv_", (int)letter)   ? 0.57
                                               : 0.635;
}

double canvas_text_width(const Canvas *canvas, const char *text)
{
    g_autofree char *printable = page_printable(text), *spelled = spell_out(printable);
    double ems = 0;
    for (const char *letter = spelled; *letter; letter = g_utf8_next_char(letter))
        ems += letter_ems(g_utf8_get_char(letter));
    return ems * canvas->em;
}

/* The blank nearest to the middle of a text that is too wide, or NULL. */
static const char *line_break(const Canvas *canvas, const char *text, double room)
{
    const char *middle = text + strlen(text) / 2, *best = NULL;
    for (const char *blank = text; (blank = strchr(blank, ' ')); blank++)
        if (!best || ABS(blank - middle) < ABS(best - middle))
            best = blank;
    return canvas_text_width(canvas, text) > room ? best : NULL;
}

double canvas_text_height(const Canvas *canvas, const char *text, double room)
{
    return (!*text ? 0 : line_break(canvas, text, room) ? 2 : 1) * LINE_EMS * canvas->em;
}

char *canvas_quote(const Canvas *canvas, const char *text, double room)
{
    g_autofree char *printable = page_printable(text), *spelled = spell_out(printable);
    double width = canvas_text_width(canvas, text);
    guint longest =
        width > room ? (guint)((double)g_utf8_strlen(spelled, -1) * fmax(room, 0) / width) : G_MAXINT;
    g_autofree char *original = quote(printable, longest), *drawable = quote(spelled, longest);
    if (g_str_equal(original, drawable))
        return g_steal_pointer(&original);
    /* An SVG is drawn with its reader's fonts. The empty string tells a list of tics that a label follows. */
    return g_strdup_printf("\"\".(format eq 'svg' ? %s : %s)", original, drawable);
}

void canvas_say(Canvas *canvas, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(canvas->script, format, arguments);
    va_end(arguments);
}

static void place_one_line(Canvas *canvas, const char *text, double room, double x, double y,
                           const char *options)
{
    g_autofree char *quoted = canvas_quote(canvas, text, room);
    canvas_say(canvas, "set label %s at screen %.4f, %.4f front %s\n", quoted, x / canvas->width,
               y / canvas->height, options);
}

void canvas_place_text(Canvas *canvas, const char *text, double room, double x, double y, const char *options)
{
    const char *blank = line_break(canvas, text, room);
    if (!blank) {
        if (*text)
            place_one_line(canvas, text, room, x, y, options);
        return;
    }
    g_autofree char *first = g_strndup(text, blank - text);
    double half = LINE_EMS * canvas->em / 2, across = strstr(options, "rotate") ? half : 0,
           up = half - across;
    place_one_line(canvas, first, room, x - across, y + up, options);
    place_one_line(canvas, blank + 1, room, x + across, y - up, options);
}

void canvas_place_line(Canvas *canvas, double x, double y, double across, double up, const char *options)
{
    canvas_say(canvas, "set arrow from screen %.4f, %.4f to screen %.4f, %.4f nohead front %s\n",
               x / canvas->width, y / canvas->height, (x + across) / canvas->width, (y + up) / canvas->height,
               options);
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

double canvas_unit(const Canvas *canvas)
{
    return measure_is_share(canvas->measure) ? 100 : 1;
}

void canvas_check_conditions(Canvas *canvas)
{
    const Matching *matching = canvas->matching;
    for (uint32_t row = 0; row < matching->rows; row++) {
        for (uint32_t column = 1; column < canvas->methods; column++) {
            if (matching_run(matching, row, column)->conditions !=
                matching_run(matching, row, 0)->conditions) {
                g_string_append_printf(canvas->warnings, "%stimed under unlike conditions",
                                       canvas->warnings->len ? "; " : "");
                return;
            }
        }
    }
}
