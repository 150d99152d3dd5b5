#include "learn/command/template.h"

#include "base/error.h"
#include "base/suggest.h"

typedef struct {
    const Placeholder *placeholders;
    bool is_typed; /* the word holds only what the user wrote */
    GError *error;
} Expansion;

static gboolean replace_placeholder(const GMatchInfo *match, GString *word, void *data)
{
    Expansion *expansion = data;
    g_autofree char *name = g_match_info_fetch(match, 1);
    if (!name || !*name) {
        g_string_append_c(word, '{');
        expansion->is_typed = false;
        return false;
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const Placeholder *known = expansion->placeholders; known->name; known++) {
        if (g_str_equal(known->name, name)) {
            g_string_append(word, known->value);
            expansion->is_typed &= known->is_typed;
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

static bool matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

#define SCRIPT_OR_SETTINGS "\\.(py|sh|bash|pl|rb|r|jl|js|lua|awk|tcl|php|jar|conf|cfg|ini|toml)$"

/* Whether the word follows an interpreter and perhaps options that still leave it in need of a script,
 * unlike -c or -m. */
static bool is_interpreted(char **words, size_t position)
{
    static const char *const INTERPRETERS[][2] = {
        {"(python|pypy)", "-[bBdEIOqsSuv]+|-[WX].+"},
        {"(ba|da|z)?sh", "-[euvx]+"},
        {"(perl|ruby|lua)", "-[wW]"},
        {"(rscript|julia|node|php|tclsh)", "--vanilla|-O\\d|--(project|threads)=.*"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(INTERPRETERS); i++) {
        g_autofree char *program = g_strdup_printf("(^|/)%s[0-9.]*$", INTERPRETERS[i][0]);
        g_autofree char *option = g_strdup_printf("(?-i)^(%s)$", INTERPRETERS[i][1]);
        size_t before = position - 1;
        while (before && matches(option, words[before]))
            before--;
        /* Elsewhere, as in `--language python fast`, the name may be a mere value. */
        if (matches(program, words[before]) &&
            (!before || matches("/(env|nice|time|timeout|taskset|stdbuf)$", words[0])))
            return true;
    }
    return false;
}

/* Any other word that names no file may be a plain value, or a file that the program will write. */
static bool names_script(char **words, size_t position, const char *path, const char *folder)
{
    g_autofree char *on_path = g_find_program_in_path(words[position]);
    if (on_path || g_file_test(path, G_FILE_TEST_EXISTS) || *words[position] == '-')
        return false;
    if (is_interpreted(words, position))
        return true;
    return g_str_has_prefix(path, folder) && !strpbrk(words[position], " =:,") &&
           matches(SCRIPT_OR_SETTINGS, path);
}

/* The length of the longest start of `text` that names a file and ends at a break, or 0. */
static size_t file_name_length(const char *text)
{
    for (size_t length = strnlen(text, PATH_MAX); length; length--) {
        g_autofree char *path = strchr(" \t\n,:;\"'|&<>()", text[length]) ? g_strndup(text, length) : NULL;
        if (path && g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return length;
    }
    return 0;
}

/* As in --config=/x/l.conf, /x/a.jar:/x/b.jar or a line for `sh -c`; but not the targets of its `>`. */
static bool add_files_inside(const char *word, const char *folder, GPtrArray *files, GError **error)
{
    bool is_written = false;
    for (const char *at = word; *at; at++) {
        bool is_here = g_str_has_prefix(at, folder);
        if (*at == '/' && !is_written && (is_here || at == word || strchr(" =,:;@\"'<(", at[-1]))) {
            size_t length = file_name_length(at);
            if (length) {
                g_ptr_array_add(files, g_strndup(at, length));
                at += length - 1;
            } else if (is_here && !strpbrk(at + strlen(folder), " ,:") && matches(SCRIPT_OR_SETTINGS, at)) {
                return fail(error, "the file '%s' is missing", at);
            }
        }
        is_written = *at == '>' || (is_written && strchr(" \"'", *at));
    }
    return true;
}

/* Replaces the word by the absolute path of the file that it names, if it names one. */
static bool resolve_word(char **words, size_t position, const char *folder, GPtrArray *files, GError **error)
{
    char *word = words[position];
    g_autofree char *path =
        position ? g_canonicalize_filename(word, folder) : find_program(word, folder, error);
    if (!path)
        return false;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return !files ||
               (names_script(words, position, path, folder) ? fail(error, "the file '%s' is missing", path)
                                                            : add_files_inside(word, folder, files, error));
    if (files)
        g_ptr_array_add(files, g_strdup(path));
    words[position] = g_steal_pointer(&path);
    g_free(word);
    return true;
}

char **template_expand(const char *template, const Placeholder *placeholders, const char *folder,
                       const char *output, GPtrArray *files, GError **error)
{
    g_auto(GStrv) words = NULL;
    if (!g_shell_parse_argv(template, NULL, &words, error))
        return NULL;
    g_autoptr(GRegex) pattern = g_regex_new("\\{\\{|\\{(\\w+)\\}", G_REGEX_RAW, 0, NULL);
    g_autofree char *output_beside = output ? g_canonicalize_filename(output, folder) : NULL;
    Expansion expansion = {placeholders};
    for (size_t i = 0; words[i]; i++) {
        g_autofree char *typed = words[i];
        expansion.is_typed = true;
        words[i] = g_regex_replace_eval(pattern, typed, -1, 0, 0, replace_placeholder, &expansion, NULL);
        if (expansion.error) {
            g_propagate_error(error, expansion.error);
            return NULL;
        }
        g_autofree char *beside = g_canonicalize_filename(words[i], folder);
        bool is_in_scratch =
            i && !g_path_is_absolute(words[i]) && (!expansion.is_typed || !g_strcmp0(beside, output_beside));
        if (is_in_scratch ? files && !add_files_inside(words[i], folder, files, error)
                          : !resolve_word(words, i, folder, files, error))
            return NULL;
    }
    return g_steal_pointer(&words);
}
