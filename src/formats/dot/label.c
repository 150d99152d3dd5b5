#include "formats/dot/label.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* The length of the character entity at `text`, or 0 if none is there. */
static size_t read_entity(const char *text, gunichar *character)
{
    static const struct {
        const char *name;
        gunichar character;
    } named[] = {{"&amp;", '&'}, {"&lt;", '<'}, {"&gt;", '>'}, {"&quot;", '"'}, {"&apos;", '\''}};
    for (size_t i = 0; i < G_N_ELEMENTS(named); i++)
        if (strncmp(text, named[i].name, strlen(named[i].name)) == 0) {
            *character = named[i].character;
            return strlen(named[i].name);
        }
    if (text[1] != '#' || !g_ascii_isalnum(text[2]))
        return 0;
    bool hexadecimal = text[2] == 'x';
    char *end;
    uint64_t code = g_ascii_strtoull(text + 2 + hexadecimal, &end, hexadecimal ? 16 : 10);
    *character = (gunichar)code;
    return *end == ';' && code && code == *character && g_unichar_validate(*character) ? end + 1 - text : 0;
}

static bool needs_entity(const char *text, const char *at, const char *reserved)
{
    gunichar ignored;
    switch (*at) {
    case ' ':
        return at == text || !at[1];
    case '&':
        return at[1] == '#' || read_entity(at, &ignored);
    default:
        return *at == '"' || g_ascii_iscntrl(*at) || strchr(reserved, *at);
    }
}

void label_escape(GString *out, const char *text, const char *reserved)
{
    for (const char *at = text; *at; at++)
        if (*at == '\\')
            g_string_append(out, "\\\\");
        else if (!g_ascii_isalnum(*at) && needs_entity(text, at, reserved))
            g_string_append_printf(out, "&#%d;", *at);
        else
            g_string_append_c(out, *at);
}

void label_unescape(GString *out, const char *start, const char *end)
{
    while (start < end && g_ascii_isspace(*start))
        start++;
    while (start < end && g_ascii_isspace(end[-1]))
        end--;
    g_string_truncate(out, 0);
    while (start < end) {
        gunichar character;
        size_t length = *start == '&' ? read_entity(start, &character) : 0;
        if (length && length <= (size_t)(end - start)) {
            g_string_append_unichar(out, character);
            start += length;
        } else {
            start += *start == '\\' && start + 1 < end && strchr("\\|{}<>", start[1]);
            g_string_append_c(out, *start++);
        }
    }
}
