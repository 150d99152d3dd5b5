#include "formats/picture.h"

#include "automata/restarting/language.h"
#include "base/error.h"
#include "formats/dot/draw.h"
#include "formats/format.h"
#include "formats/restarting/drawing.h"

#include <gio/gio.h>

bool picture_render(const GString *dot_text, const char *type, GString *out, GError **error)
{
    g_autofree char *program = g_find_program_in_path("dot");
    if (!program)
        return fail(error, "pictures need the program 'dot'; install the package graphviz");
    g_autoptr(GSubprocess) dot = g_subprocess_new(
        G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE,
        error, program, "-T", type, NULL);
    g_autoptr(GBytes) input = g_bytes_new_static(dot_text->str, dot_text->len), picture = NULL,
                      messages = NULL;
    if (!dot || !g_subprocess_communicate(dot, input, NULL, &picture, &messages, error))
        return false;
    if (!g_subprocess_get_successful(dot)) {
        size_t length;
        const char *text = g_bytes_get_data(messages, &length);
        g_autofree char *message = g_utf8_make_valid(length ? text : "", (gssize)length);
        return fail(error, "Graphviz could not draw the picture: %s", g_strstrip(message));
    }
    g_string_append_len(out, g_bytes_get_data(picture, NULL), (gssize)g_bytes_get_size(picture));
    return true;
}

static bool drawing_of(const Document *document, GString *dot_text, GError **error)
{
    if (document->language && document->language->automaton)
        return restarting_draw(document->language->automaton, dot_text, error);
    return check_holds_machine(document, "a picture", error) && dot_draw(document->machine, dot_text, error);
}

static bool write_picture(const Document *document, const char *type, GString *out, GError **error)
{
    g_autoptr(GString) dot_text = g_string_new(NULL);
    return drawing_of(document, dot_text, error) && picture_render(dot_text, type, out, error);
}

static bool write_svg(const Document *document, GString *out, GError **error)
{
    return write_picture(document, "svg", out, error);
}

static bool write_pdf(const Document *document, GString *out, GError **error)
{
    return write_picture(document, "pdf", out, error);
}

static bool write_png(const Document *document, GString *out, GError **error)
{
    return write_picture(document, "png", out, error);
}

const Format svg_format = {.name = "svg", .extensions = "svg", .write = write_svg};
const Format pdf_format = {.name = "pdf", .extensions = "pdf", .write = write_pdf};
const Format png_format = {.name = "png", .extensions = "png", .write = write_png};
