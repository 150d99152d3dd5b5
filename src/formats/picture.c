#include "formats/picture.h"

#include "automata/circuit_table.h"
#include "automata/restarting/language.h"
#include "base/error.h"
#include "base/scratch.h"
#include "formats/dot/draw.h"
#include "formats/format.h"
#include "formats/restarting/drawing.h"

bool picture_render(const GString *dot_text, const char *type, GString *out, GError **error)
{
    g_autofree char *program = g_find_program_in_path("dot");
    if (!program)
        return fail(error, "pictures need the program 'dot'; install the package graphviz");
    g_auto(Scratch) folder = scratch_new(error);
    if (!folder)
        return false;
    g_autofree char *input = g_build_filename(folder, "in", NULL),
                    *output = g_build_filename(folder, "out", NULL);
    const char *arguments[] = {program, "-T", type, "-o", output, input, NULL};
    g_autofree char *messages = NULL, *picture = NULL;
    int status;
    if (!g_file_set_contents_full(input, dot_text->str, (gssize)dot_text->len, G_FILE_SET_CONTENTS_NONE, 0600,
                                  error) ||
        !g_spawn_sync(NULL, (char **)arguments, NULL, G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL, &messages,
                      &status, error))
        return false;
    if (!g_spawn_check_exit_status(status, NULL)) {
        g_autofree char *message = g_utf8_make_valid(messages, -1);
        return fail(error, "Graphviz could not draw the picture: %s", g_strstrip(message));
    }
    size_t length;
    if (!g_file_get_contents(output, &picture, &length, error))
        return false;
    g_string_append_len(out, picture, (gssize)length);
    return true;
}

static bool drawing_of(const Document *document, GString *dot_text, GError **error)
{
    if (document->language && document->language->automaton)
        return restarting_draw(document->language->automaton, dot_text, error);
    if (document->circuit) {
        g_autoptr(Machine) outline = circuit_outline(document->circuit, error);
        return outline && dot_draw(outline, dot_text, error);
    }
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
