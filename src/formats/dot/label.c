#include "formats/dot/label.h"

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
        return strchr(reserved, '&') || at[1] == '#' || read_entity(at, &ignored);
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

GStrv label_lines(const char *label)
{
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
    for (const char *start = label, *at = label;; at++) {
        bool escaped = at[0] == '\\' && at[1];
        if (!*at || *at == '\n' || (escaped && strchr("nlr", at[1]))) {
            g_autofree char *line = g_strndup(start, at - start);
            if (*g_strstrip(line))
                g_strv_builder_add(lines, line);
            start = at + 1 + escaped;
        }
        if (!*at)
            return g_strv_builder_end(lines);
        at += escaped;
    }
}

static bool is_line_break(const char *tag)
{
    return g_ascii_strncasecmp(tag, "<br", 3) == 0 && (tag[3] == '/' || tag[3] == ' ' || tag[3] == '>');
}

bool label_is_html(const char *label)
{
    for (const char *tag = label; (tag = strchr(tag, '<')); tag++)
        if (is_line_break(tag) || (tag[1] == '/' && g_ascii_isalpha(tag[2])))
            return strchr(tag, '>');
    return false;
}

char *label_without_tags(const char *label)
{
    GString *text = g_string_new(NULL);
    bool in_tag = false;
    for (const char *at = label; *at; at++) {
        if (*at == '<' && is_line_break(at))
            g_string_append_c(text, '\n');
        if (*at == '<' || (*at == '>' && in_tag))
            in_tag = *at == '<';
        else if (!in_tag)
            g_string_append_c(text, *at == '\n' ? ' ' : *at);
    }
    return g_string_free(text, false);
}
