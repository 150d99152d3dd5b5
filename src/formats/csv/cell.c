#include "formats/csv/cell.h"

#include <stdbool.h>
#include <string.h>

static const char DIGITS[] = "0123456789";

static bool is_plain_integer(const char *name)
{
    size_t digits = strspn(name, DIGITS);
    return !name[digits] && digits < 10 && (*name != '0' || digits == 1);
}

/* Such as MAR1 or "Sept 2". */
static bool is_date(const char *name)
{
    static const char months[] = "janfebmaraprmayjunjulaugsepoctnovdec";
    for (const char *month = months; *month; month += 3)
        if (g_ascii_strncasecmp(name, month, 3) == 0)
            return strpbrk(name, DIGITS);
    return false;
}

/* A name that starts with apostrophes needs one more exactly when a reader would take one away. */
static bool needs_apostrophe(const char *name)
{
    name += strspn(name, "'");
    if (!*name || strchr("\t\r\n", *name) || strcmp(name, "?") == 0)
        return true;
    const char *first = name + strspn(name, " ");
    if (g_ascii_isdigit(*first))
        return !is_plain_integer(name);
    return (*first && strchr("=+-@", *first)) ||
           (*first && strchr(".,($", *first) && g_ascii_isdigit(first[1])) || is_date(first) ||
           g_ascii_strcasecmp(first, "true") == 0 || g_ascii_strcasecmp(first, "false") == 0;
}

void cell_spell(GString *out, const char *name)
{
    /* Any separator is quoted, since a spreadsheet may be set to split at others than ours. */
    bool quoted = strpbrk(name, ",;|\t\n\" ") || *name == '#';
    if (quoted)
        g_string_append_c(out, '"');
    if (needs_apostrophe(name))
        g_string_append_c(out, '\'');
    for (const char *at = name; *at; at++) {
        if (*at == '"')
            g_string_append_c(out, '"');
        g_string_append_c(out, *at);
    }
    if (quoted)
        g_string_append_c(out, '"');
}

const char *cell_name(const char *cell)
{
    return *cell == '\'' && needs_apostrophe(cell) ? cell + 1 : cell;
}
