#include "report/pages/page.h"

#include <string.h>

static void append_escaped(GString *out, const char *before, const char *text, const char *after)
{
    g_autofree char *printable = page_printable(text);
    g_string_append(out, before);
    for (const char *letter = printable; *letter; letter++) {
        if (strchr("\\`*_[]<>|&#~$", *letter))
            g_string_append_c(out, '\\');
        g_string_append_c(out, *letter);
    }
    g_string_append(out, after);
}

static void append_paragraphs(GString *out, const GPtrArray *paragraphs)
{
    for (guint i = 0; i < paragraphs->len; i++)
        append_escaped(out, "\n", paragraphs->pdata[i], "\n");
}

static void append_table(GString *out, const Section *section)
{
    guint columns = section->columns->len;
    g_string_append(out, "\n|");
    for (guint column = 0; column < columns; column++)
        append_escaped(out, " ", section->columns->pdata[column], " |");
    g_string_append(out, "\n|");
    for (guint column = 0; column < columns; column++)
        g_string_append(out, section_column_is_numeric(section, column) ? "---:|" : "---|");
    for (guint row = 0; row < section_rows(section); row++) {
        g_string_append(out, "\n|");
        for (guint column = 0; column < columns; column++)
            append_escaped(out, " ", section_cell(section, row, column)->text, " |");
    }
    g_string_append_c(out, '\n');
}

void page_write_markdown(const Page *page, GString *out)
{
    append_escaped(out, "# ", page->title, "\n");
    append_paragraphs(out, page->introduction);
    for (guint i = 0; i < page->sections->len; i++) {
        const Section *section = page->sections->pdata[i];
        append_escaped(out, "\n## ", section->title, "\n");
        if (section->columns->len)
            append_table(out, section);
        append_paragraphs(out, section->notes);
    }
}
