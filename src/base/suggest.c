#include "base/suggest.h"

#include "base/error.h"

enum { LONGEST_COMPARED = 64 };

static size_t edit_distance(const char *a, const char *b)
{
    size_t row[LONGEST_COMPARED + 1], width = strnlen(b, LONGEST_COMPARED);
    for (size_t j = 0; j <= width; j++)
        row[j] = j;
    for (size_t i = 0; i < LONGEST_COMPARED && a[i]; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= width; j++) {
            size_t replaced = diagonal + (g_ascii_tolower(a[i]) != g_ascii_tolower(b[j - 1]));
            diagonal = row[j];
            row[j] = MIN(replaced, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[width];
}

static char *suggest(const char *word, const char *const *names, size_t count)
{
    const char *nearest = NULL;
    size_t least = MAX(3, strlen(word) / 2 + 1);
    for (size_t i = 0; i < count; i++) {
        size_t distance = edit_distance(word, names[i]);
        if (distance < least && distance < strlen(names[i])) {
            least = distance;
            nearest = names[i];
        }
    }
    if (nearest)
        return g_strdup_printf(" (did you mean '%s'?)", nearest);
    if (!count)
        return g_strdup(" (there are none)");
    GString *list = g_string_new(" (expected ");
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(list, "%s%s", i == 0 ? "" : i + 1 < count ? ", " : " or ", names[i]);
    return g_string_free(g_string_append_c(list, ')'), false);
}

char *suggest_name(const char *word, const char *const *names)
{
    return suggest(word, names, g_strv_length((char **)names));
}

char *suggest_among(const char *word, const GPtrArray *names)
{
    return suggest(word, (const char *const *)names->pdata, names->len);
}

bool name_find(NameList name_at, const char *what, const char *word, size_t *position, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const char *name; word && (name = name_at(names->len)); g_ptr_array_add(names, (char *)name)) {
        if (g_ascii_strcasecmp(word, name) == 0) {
            *position = names->len;
            return true;
        }
    }
    g_autofree char *hint = word ? suggest_among(word, names) : NULL;
    return !word || fail(error, "unknown %s '%s'%s", what, word, hint);
}
