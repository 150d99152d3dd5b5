#include "experiment/read/target_files.h"

#include "automata/alphabet.h"
#include "base/error.h"
#include "formats/registry.h"

#include <errno.h>
#include <glob.h>
#include <sys/stat.h>

char *path_from_folder(const char *folder, const char *path)
{
    return g_path_is_absolute(path) || g_str_equal(folder, ".") ? g_strdup(path)
                                                                : g_build_filename(folder, path, NULL);
}

char *path_unpacked_name(const char *path)
{
    char *name = g_filename_display_basename(path), *dot = strrchr(name, '.');
    if (dot && dot != name && !g_ascii_strcasecmp(dot, ".gz"))
        *dot = '\0';
    return name;
}

char *path_stem(const char *path)
{
    char *name = path_unpacked_name(path), *dot = strrchr(name, '.');
    if (dot && dot != name)
        *dot = '\0';
    return name;
}

static bool has_known_extension(const char *path)
{
    g_autofree char *name = path_unpacked_name(path);
    const char *dot = strrchr(name, '.');
    const Format *format = dot ? format_with_extension(dot + 1, NULL) : NULL;
    return format && format->read;
}

static bool add_folder(const char *folder, GPtrArray *paths, GError **error)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, error);
    if (!listing)
        return false;
    for (const char *name; (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (*name == '.')
            continue;
        if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
            if (has_known_extension(name))
                g_ptr_array_add(paths, g_steal_pointer(&path));
        } else if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK) && !add_folder(path, paths, error)) {
            return false;
        }
    }
    return true;
}

static bool add_path(const char *path, GPtrArray *paths, GError **error)
{
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return add_folder(path, paths, error);
    g_ptr_array_add(paths, g_strdup(path));
    return true;
}

static bool add_matches(const char *folder, const char *pattern, GPtrArray *paths, GError **error)
{
    /* The folder's name is no pattern. */
    g_autoptr(GString) literal = g_string_new(NULL);
    for (const char *c = folder; *c; c++)
        g_string_append_printf(literal, "%s%c", strchr("*?[]{}\\", *c) ? "\\" : "", *c);
    g_autofree char *whole = path_from_folder(literal->str, pattern);
    glob_t matches = {0};
    glob(*pattern == '~' ? pattern : whole, GLOB_BRACE | GLOB_TILDE, NULL, &matches);
    bool added = true;
    for (size_t m = 0; added && m < matches.gl_pathc; m++)
        added = add_path(matches.gl_pathv[m], paths, error);
    globfree(&matches);
    return added;
}

bool target_files_find(const char *folder, const char *pattern, GPtrArray *paths, GError **error)
{
    g_autofree char *path = path_from_folder(folder, pattern);
    bool exists = g_file_test(path, G_FILE_TEST_EXISTS);
    guint before = paths->len;
    if (!(exists ? add_path(path, paths, error) : add_matches(folder, pattern, paths, error)))
        return false;
    if (paths->len == before)
        return fail(error, exists ? "the folder '%s' holds no machines or samples" : "no such file: '%s'",
                    path);
    qsort(paths->pdata + before, paths->len - before, sizeof(char *), compare_names);
    return true;
}

GBytes *target_file_read(const char *path, GError **error)
{
    /* SQLite holds no larger value. */
    enum { MAX_MEGABYTES = 450 };
    struct stat file;
    char *bytes;
    size_t length;
    if (stat(path, &file))
        fail_at(error, path, 0, "%s", g_strerror(errno));
    else if (!S_ISREG(file.st_mode))
        fail_at(error, path, 0, "not a plain file");
    else if (file.st_size > MAX_MEGABYTES << 20)
        fail_at(error, path, 0, "larger than an experiment's limit of %d MB", MAX_MEGABYTES);
    else if (g_file_get_contents(path, &bytes, &length, error))
        return g_bytes_new_take(bytes, length);
    return NULL;
}
