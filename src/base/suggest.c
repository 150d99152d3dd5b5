#include "base/suggest.h"

#include <glib.h>
#include <stdbool.h>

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

char *suggest_name(const char *word, const char *const *names)
{
    const char *nearest = NULL;
    size_t least = MAX(3, strlen(word) / 2 + 1);
    for (size_t i = 0; names[i]; i++) {
        size_t distance = edit_distance(word, names[i]);
        if (distance < least && distance < strlen(names[i])) {
            least = distance;
            nearest = names[i];
        }
    }
    if (nearest)
        return g_strdup_printf(" (did you mean '%s'?)", nearest);
    if (!names[0])
        return g_strdup(" (there are none)");
    GString *list = g_string_new(" (expected ");
    for (size_t i = 0; names[i]; i++)
        g_string_append_printf(list, "%s%s", i == 0 ? "" : names[i + 1] ? ", " : " or ", names[i]);
    return g_string_free(g_string_append_c(list, ')'), false);
}
