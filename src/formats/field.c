#include "formats/field.h"

int field_shown_length(Field field)
{
    enum { LONGEST = 60 };
    if (field.length <= LONGEST)
        return (int)field.length;
    return (int)(g_utf8_prev_char(field.bytes + LONGEST + 1) - field.bytes);
}

const char *skip_empty_lines(const char *at, uint32_t *line)
{
    for (const char *first; *(first = skip_blanks(at)) == '\n' || *first == '#'; ++*line)
        at = next_line(first);
    return skip_blanks(at);
}
