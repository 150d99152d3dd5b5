#include "learn/command/parameters.h"

#include "automata/alphabet.h"
#include "base/error.h"

void command_parameters_add(GString *text, const char *name, const char *value)
{
    g_autofree char *word = g_strconcat(name, "=", value, NULL), *quoted = g_shell_quote(word);
    g_string_append_printf(text, "%s%s", text->len ? " " : "", quoted);
}

char **command_parameters_split(const char *text, GError **error)
{
    g_auto(GStrv) words = NULL;
    int count = 0;
    if (*text && !g_shell_parse_argv(text, &count, &words, error))
        return NULL;
    if (count)
        qsort(words, count, sizeof *words, compare_names);
    g_auto(GStrv) pairs = g_new0(char *, 2 * (size_t)count + 1);
    for (size_t w = 0; w < (size_t)count; w++) {
        size_t length = strspn(words[w], G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_");
        if (!length || words[w][length] != '=') {
            fail(error, "parameters: '%s' needs a name of letters, digits and '_', and a value", words[w]);
            return NULL;
        }
        pairs[2 * w] = g_strndup(words[w], length);
        pairs[2 * w + 1] = g_strdup(words[w] + length + 1);
    }
    return g_steal_pointer(&pairs);
}
