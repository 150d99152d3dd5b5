#include "report/pages/page.h"

#include <string.h>

enum { LINE_WIDTH = 110, GAP = 2, WIDEST_PROSE_COLUMN = 60 };

static guint text_width(const char *text)
{
    g_autofree char *printable = page_printable(text);
    guint width = 0;
    for (const char *letter = printable; *letter; letter = g_utf8_next_char(letter)) {
        gunichar character = g_utf8_get_char(letter);
        width += g_unichar_iszerowidth(character) ? 0 : 1 + g_unichar_iswide(character);
    }
    return width;
}

static void append_blanks(GString *out, guint count)
{
    g_string_append_printf(out, "%*s", (int)count, "");
}

static void end_line(GString *out)
{
    while (out->len && out->str[out->len - 1] == ' ')
        g_string_truncate(out, out->len - 1);
    g_string_append_c(out, '\n');
}

/* Breaks `text` between words. The line so far is `indent` wide, and the next ones start there too. */
static void append_wrapped(GString *out, const char *text, guint indent)
{
    g_autofree char *printable = page_printable(text);
    g_auto(GStrv) words = g_strsplit(printable, " ", -1);
    guint position = indent;
    for (char **word = words; *word; word++) {
        guint width = text_width(*word);
        if (position > indent && position + width > MAX(LINE_WIDTH, indent + WIDEST_PROSE_COLUMN)) {
            end_line(out);
            append_blanks(out, position = indent);
        }
        g_string_append_printf(out, "%s ", *word);
        position += width + 1;
    }
}

static void append_paragraphs(GString *out, const GPtrArray *paragraphs)
{
    for (guint i = 0; i < paragraphs->len; i++) {
        append_wrapped(out, paragraphs->pdata[i], 0);
        end_line(out);
    }
}

typedef struct {
    guint width;
    bool right_aligned, wraps;
} Layout;

/* The rows before 0 hold the headings. The caller frees it. */
static char *text_at(const Section *section, int row, guint column)
{
    g_autofree char *heading =
        row < 0 ? section_heading(section, column, row + section_heading_lines(section)) : NULL;
    return page_printable(heading ? heading : section_cell(section, row, column)->text);
}

static Layout column_layout(const Section *section, guint column)
{
    Layout layout = {.right_aligned = section_column_is_numeric(section, column)};
    for (int row = -(int)section_heading_lines(section); row < (int)section_rows(section); row++) {
        g_autofree char *text = text_at(section, row, column);
        guint width = text_width(text);
        layout.width = MAX(layout.width, width);
    }
    layout.wraps = column + 1 == section->columns->len && layout.width > WIDEST_PROSE_COLUMN;
    return layout;
}

/* The key columns, then those from `first` to before `end`. */
static void append_row(GString *out, const Section *section, const Layout *layouts, int row, guint first,
                       guint end)
{
    guint position = 0;
    for (guint column = 0; column < end; column++) {
        if (column >= section->keys && column < first)
            continue;
        g_autofree char *text = text_at(section, row, column);
        Layout layout = layouts[column];
        if (layout.wraps) {
            append_wrapped(out, text, position);
            break;
        }
        guint padding = layout.width - text_width(text);
        append_blanks(out, layout.right_aligned ? padding : 0);
        g_string_append(out, text);
        append_blanks(out, GAP + (layout.right_aligned ? 0 : padding));
        position += layout.width + GAP;
    }
    end_line(out);
}

/* A matrix that is too wide continues below, with its key columns again. */
static void append_table(GString *out, const Section *section)
{
    guint columns = section->columns->len, keys_width = 0;
    g_autofree Layout *layouts = g_new(Layout, columns);
    for (guint column = 0; column < columns; column++) {
        layouts[column] = column_layout(section, column);
        keys_width += column < section->keys ? layouts[column].width + GAP : 0;
    }
    /* Long names must not squeeze the figures into many blocks. */
    guint room = LINE_WIDTH - MIN(keys_width, 30);
    for (guint first = section->keys, end; first < columns; first = end) {
        guint width = layouts[first].width;
        for (end = first + 1; end < columns; end++) {
            width += GAP + layouts[end].width;
            if (section->is_matrix && width > room)
                break;
        }
        if (first > section->keys)
            end_line(out);
        for (int row = -(int)section_heading_lines(section); row < (int)section_rows(section); row++)
            append_row(out, section, layouts, row, first, end);
    }
}

static void append_heading(GString *out, const char *title, char rule)
{
    g_autofree char *printable = page_printable(title);
    g_autofree char *line = g_strnfill(text_width(title), rule);
    g_string_append_printf(out, "%s\n%s\n", printable, line);
}

void page_write_text(const Page *page, GString *out)
{
    append_heading(out, page->title, '=');
    append_paragraphs(out, page->introduction);
    for (guint i = 0; i < page->sections->len; i++) {
        const Section *section = page->sections->pdata[i];
        end_line(out);
        append_heading(out, section->title, '-');
        append_table(out, section);
        if (section->columns->len && section->notes->len)
            end_line(out);
        append_paragraphs(out, section->notes);
    }
}
