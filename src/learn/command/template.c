#include "learn/command/template.h"

#include "base/error.h"
#include "base/suggest.h"

typedef struct {
    const Placeholder *placeholders;
    GError *error;
} Expansion;

static gboolean replace_placeholder(const GMatchInfo *match, GString *word, void *data)
{
    Expansion *expansion = data;
    g_autofree char *name = g_match_info_fetch(match, 1);
    if (!name || !*name) {
        g_string_append_c(word, '{');
        return false;
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const Placeholder *known = expansion->placeholders; known->name; known++) {
        if (g_str_equal(known->name, name)) {
            g_string_append(word, known->value);
            return false;
        }
        g_ptr_array_add(names, (char *)known->name);
    }
    g_autofree char *hint = suggest_among(name, names);
    return !fail(&expansion->error, "unknown placeholder {%s}%s; write {{ for a brace", name, hint);
}

static char *find_program(const char *name, const char *folder, GError **error)
{
    g_autofree char *beside = g_canonicalize_filename(name, folder);
    g_autofree char *path = g_find_program_in_path(strchr(name, '/') ? beside : name);
    if (path)
        return g_canonicalize_filename(path, NULL);
    if (strchr(name, '/'))
        fail(error, "the program '%s' is missing or not executable", beside);
    else
        fail(error, "the program '%s' is not on PATH", name);
    return NULL;
}

static char *find_file(const char *word, const char *folder)
{
    g_autofree char *path = g_canonicalize_filename(word, folder);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path) : NULL;
}

char **template_expand(const char *template, const Placeholder *placeholders, const char *folder,
                       GPtrArray *files, GError **error)
{
    g_auto(GStrv) words = NULL;
    if (!g_shell_parse_argv(template, NULL, &words, error))
        return NULL;
    g_autoptr(GRegex) pattern = g_regex_new("\\{\\{|\\{(\\w+)\\}", G_REGEX_RAW, 0, NULL);
    Expansion expansion = {placeholders};
    for (size_t i = 0; words[i]; i++) {
        g_autofree char *word =
            g_regex_replace_eval(pattern, words[i], -1, 0, 0, replace_placeholder, &expansion, NULL);
        char *path = NULL;
        if (!expansion.error)
            path = i == 0 ? find_program(word, folder, &expansion.error)
                   : g_path_is_absolute(word) || g_str_equal(word, words[i]) ? find_file(word, folder)
                                                                             : NULL;
        if (expansion.error) {
            g_propagate_error(error, expansion.error);
            return NULL;
        }
        if (path && files)
            g_ptr_array_add(files, g_strdup(path));
        g_free(words[i]);
        words[i] = path ? path : g_steal_pointer(&word);
    }
    return g_steal_pointer(&words);
}
