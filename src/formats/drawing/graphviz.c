#include "formats/drawing/graphviz.h"

#include "base/error.h"
#include "base/scratch.h"

bool graphviz_render(const GString *dot_text, const char *type, GString *out, GError **error)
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
