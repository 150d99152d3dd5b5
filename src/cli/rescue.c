#include "cli/rescue.h"

#include "base/error.h"
#include "formats/output.h"
#include "formats/registry.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

/* STEM.EXTENSION, or STEM-2.EXTENSION and so on if that is taken. Returns the name, or NULL on failure. */
static char *save_in_new_file(const char *stem, const char *extension, const GString *content)
{
    for (unsigned number = 1;; number++) {
        g_autofree char *path = number == 1 ? g_strdup_printf("%s.%s", stem, extension)
                                            : g_strdup_printf("%s-%u.%s", stem, number, extension);
        int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor < 0 && errno == EEXIST)
            continue;
        if (descriptor < 0)
            return NULL;
        close(descriptor);
        if (output_write(path, content, NULL))
            return g_steal_pointer(&path);
        unlink(path);
        return NULL;
    }
}

/* The path without its extension; NULL if it has none, as devices and standard output do. */
static char *stem_of(const char *path)
{
    const char *dot = path ? strrchr(path, '.') : NULL;
    return dot && !strchr(dot, '/') ? g_strndup(path, dot - path) : NULL;
}

/* Beside the destination, else in the current folder, else in the temporary one. */
static char *save_somewhere(const char *destination, const char *extension, const GString *content)
{
    g_autofree char *beside = stem_of(destination),
                    *temporary = g_build_filename(g_get_tmp_dir(), "inferred", NULL);
    const char *const stems[] = {beside, "inferred", temporary};
    char *path = NULL;
    for (size_t i = !beside; i < G_N_ELEMENTS(stems) && !path; i++)
        path = save_in_new_file(stems[i], extension, content);
    return path;
}

bool write_or_rescue(const Document *document, const WriteOptions *write, GError **error)
{
    /* A closed pipe or a limit on file sizes must make the write fail, not end the program. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    g_autoptr(GError) cause = NULL;
    if (write_document(document, write, &cause))
        return true;
    const char *format = format_usual_name(document);
    g_autoptr(GString) content = document_render(document, format, error);
    if (!content)
        return false;
    g_autofree char *path = save_somewhere(write->path, format, content);
    if (path)
        return fail(error, "%s; the result was saved as %s instead", cause->message, path);
    if (!output_write(NULL, content, NULL))
        g_printerr("%s", content->str);
    return fail(error, "%s; the result was printed instead", cause->message);
}
