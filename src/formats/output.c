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

static bool is_dash(const char *path)
{
    return !path || strcmp(path, "-") == 0;
}

/* Also finds one under a name such as /dev/stderr, behind which may be a log that must not be replaced. */
static FILE *standard_stream(const char *path)
{
    if (is_dash(path))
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

/* Paths, not inodes: the number of a deleted file is soon given to another. */
static GHashTable *protected_paths;
G_LOCK_DEFINE_STATIC(protected_paths);

void output_protect(const char *input)
{
    G_LOCK(protected_paths);
    if (!protected_paths)
        protected_paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_add(protected_paths, g_strdup(is_dash(input) ? "/dev/stdin" : input));
    G_UNLOCK(protected_paths);
}

static gboolean names_file(void *path, G_GNUC_UNUSED void *value, void *file)
{
    struct stat named;
    return stat(path, &named) == 0 && is_same_file(&named, file);
}

bool output_check_unprotected(const char *path, GError **error)
{
    struct stat file;
    if (is_dash(path) || stat(path, &file) != 0 || !S_ISREG(file.st_mode))
        return true;
    G_LOCK(protected_paths);
    bool is_read = protected_paths && g_hash_table_find(protected_paths, names_file, &file);
    G_UNLOCK(protected_paths);
    return !is_read || fail_at(error, path, 0, "the result would overwrite a file that this command reads");
}

bool output_check_place(const char *path, GError **error)
{
    if (!output_check_unprotected(path, error))
        return false;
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

static bool write_stream(FILE *stream, const char *name, const GString *content, GError **error)
{
    return (stream && fwrite(content->str, 1, content->len, stream) == content->len && !fflush(stream)) ||
           fail_writing(name, error);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

bool output_write(const char *path, const GString *content, GError **error)
{
    if (!output_check_unprotected(path, error))
        return false;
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
