#include "formats/output.h"

#include "base/error.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* Also finds one under a name such as /dev/stderr, behind which may be a log that must not be replaced. */
static FILE *standard_stream(const char *path)
{
    if (!path || strcmp(path, "-") == 0)
        return stdout;
    struct stat named, opened;
    FILE *const streams[] = {stdout, stderr};
    for (size_t i = 0; i < G_N_ELEMENTS(streams); i++)
        if (stat(path, &named) == 0 && fstat(fileno(streams[i]), &opened) == 0 &&
            is_same_file(&named, &opened))
            return streams[i];
    return NULL;
}

static bool is_device_or_pipe(const char *path)
{
    return g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

/* Unlike `realpath`, this follows a link to a file that is yet to be made. */
static char *follow_links(const char *path)
{
    enum { MOST_LINKS = 40 };
    char *end = g_strdup(path);
    for (int links = 0; links < MOST_LINKS; links++) {
        g_autofree char *target = g_file_read_link(end, NULL);
        if (!target)
            break;
        g_autofree char *folder = g_path_get_dirname(end);
        g_free(end);
        end = g_path_is_absolute(target) ? g_strdup(target) : g_build_filename(folder, target, NULL);
    }
    return end;
}

static bool fail_writing(const char *name, GError **error)
{
    return fail_at(error, name, 0, "cannot be written: %s", g_strerror(errno));
}

bool output_check_place(const char *path, GError **error)
{
    if (standard_stream(path))
        return true;
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return fail_at(error, path, 0, "this is a folder, not a file");
    g_autofree char *folder = g_path_get_dirname(path);
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
        return fail_at(error, path, 0, "there is no folder '%s'", folder);
    return access(path, W_OK) == 0 || errno == ENOENT || fail_writing(path, error);
}

bool output_check_writable(const char *path, GError **error)
{
    if (!output_check_place(path, error))
        return false;
    if (standard_stream(path) || is_device_or_pipe(path))
        return true;
    g_autofree char *file = follow_links(path), *trial = g_strconcat(file, ".XXXXXX", NULL);
    int descriptor = g_mkstemp(trial);
    if (descriptor < 0)
        return fail_writing(path, error);
    close(descriptor);
    unlink(trial);
    return true;
}

bool output_check_apart(const char *path, const char *input, GError **error)
{
    struct stat a, b;
    bool same =
        path && stat(path, &a) == 0 && stat(input, &b) == 0 && S_ISREG(a.st_mode) && is_same_file(&a, &b);
    return !same || fail_at(error, path, 0, "the result would overwrite its own sample");
}

static bool write_stream(FILE *stream, const char *name, const GString *content, GError **error)
{
    return (stream && fwrite(content->str, 1, content->len, stream) == content->len && !fflush(stream)) ||
           fail_writing(name, error);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

bool output_write(const char *path, const GString *content, GError **error)
{
    FILE *standard = standard_stream(path);
    if (standard)
        return write_stream(standard, standard == stdout ? "standard output" : path, content, error);
    if (is_device_or_pipe(path)) {
        g_autoptr(FILE) stream = fopen(path, "wbe");
        return write_stream(stream, path, content, error);
    }
    g_autofree char *file = follow_links(path);
    struct stat old;
    bool exists = stat(file, &old) == 0;
    int mode = exists ? (int)(old.st_mode & 0777) : 0666;
    if (!g_file_set_contents_full(file, content->str, (gssize)content->len,
                                  G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, mode,
                                  error))
        return false;
    if (exists)
        chmod(file, mode); /* the umask took some away */
    return true;
}
