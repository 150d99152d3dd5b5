#include "report/pages/page.h"

#include <math.h>
#include <string.h>

/* Together these keep a page under 5 MB. */
enum { TABLE_BYTES = 2000000, PICTURE_BYTES = 2000000 };

static const char HEAD[] =
    "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n"
    "<meta name=viewport content='width=device-width, initial-scale=1'>\n"
    "<link rel=icon href='data:,'>\n"
    "<style>\n"
    "body { font: 15px/1.45 system-ui, sans-serif; color: #1a1a1a; background: white; max-width: 76em;\n"
    "       margin: 2em auto; padding: 0 1em; overflow-wrap: break-word }\n"
    "h2 { font-size: 1.2em; margin-top: 2em }\n"
    "section { overflow-x: auto }\n"
    "section p { color: #555; font-size: .9em; margin: .5em 0 }\n"
    "table { border-collapse: collapse; border-block: 2px solid; font-variant-numeric: tabular-nums }\n"
    "th, td { padding: .25em .7em; text-align: left }\n"
    "td:first-child { overflow-wrap: anywhere; min-width: 7em }\n"
    "th { border-bottom: 1px solid }\n"
    "th button { all: unset; cursor: pointer }\n"
    "th button:focus-visible { outline: auto }\n"
    "th[aria-sort=ascending]::after { content: ' \\25B2' }\n"
    "th[aria-sort=descending]::after { content: ' \\25BC' }\n"
    "tbody tr:nth-child(even) { background: #f3f3f3 }\n"
    ".n { text-align: right; white-space: nowrap }\n"
    "img { width: 37em; max-width: 100%; vertical-align: top; margin-bottom: 1em }\n"
    "</style>\n";

static const char SORTING[] =
    "<script>\n"
    "for (const heading of document.querySelectorAll('th')) heading.onclick = () => {\n"
    "  const sign = heading.ariaSort == 'ascending' ? -1 : 1, body = heading.closest('table').tBodies[0];\n"
    "  for (const other of heading.parentNode.cells) other.ariaSort = null;\n"
    "  heading.ariaSort = sign > 0 ? 'ascending' : 'descending';\n"
    "  const order = (a, b) => a.dataset.v && b.dataset.v ? sign * (a.dataset.v - b.dataset.v || 0)\n"
    "    : !a.dataset.v - !b.dataset.v\n"
    "      || sign * a.textContent.localeCompare(b.textContent, 'en', {numeric: true});\n"
    "  const column = heading.cellIndex;\n"
    "  body.append(...[...body.rows].sort((a, b) => order(a.cells[column], b.cells[column])));\n"
    "};\n"
    "</script>\n</html>\n";

static void append_escaped(GString *out, const char *before, const char *text, const char *after)
{
    g_autofree char *printable = page_printable(text);
    g_autofree char *escaped = g_markup_escape_text(printable, -1);
    g_string_append_printf(out, "%s%s%s", before, escaped, after);
}

static void append_paragraphs(GString *out, const GPtrArray *paragraphs)
{
    for (guint i = 0; i < paragraphs->len; i++)
        append_escaped(out, "<p>", paragraphs->pdata[i], "</p>\n");
}

static void append_table(GString *out, const Section *section, size_t room)
{
    guint columns = section->columns->len, row = 0;
    size_t end = out->len + room;
    g_autofree bool *numeric = g_new(bool, columns);
    g_string_append(out, "<table>\n<thead><tr>");
    for (guint column = 0; column < columns; column++) {
        numeric[column] = section_column_is_numeric(section, column);
        append_escaped(out, numeric[column] ? "<th class=n><button>" : "<th><button>",
                       section->columns->pdata[column], "</button>");
    }
    g_string_append(out, "\n<tbody>\n");
    for (; row < section_rows(section) && out->len < end; row++) {
        g_string_append(out, "<tr>");
        for (guint column = 0; column < columns; column++) {
            const PageCell *cell = section_cell(section, row, column);
            g_string_append(out, numeric[column] ? "<td class=n" : "<td");
            if (!isnan(cell->value))
                g_string_append_printf(out, " data-v=%.9g", CLAMP(cell->value, -1e300, 1e300));
            append_escaped(out, cell->is_best ? "><b>" : ">", cell->text, cell->is_best ? "</b>" : "");
        }
        g_string_append_c(out, '\n');
    }
    g_string_append(out, "</table>\n");
    if (row < section_rows(section))
        g_string_append_printf(out, "<p>%u more rows are in the other formats.</p>\n",
                               section_rows(section) - row);
}

/* As images, the pictures cannot run scripts or clash over the names of their parts. */
static void append_pictures(GString *out, const GArray *pictures)
{
    size_t room = PICTURE_BYTES;
    g_string_append(out, "<section>\n<h2>Plots</h2>\n");
    for (guint i = 0; i < pictures->len; i++) {
        const Picture *picture = &g_array_index(pictures, Picture, i);
        size_t length = strlen(picture->svg);
        if (length > room) {
            append_escaped(out, "<p>No room for the plot ", picture->name, "; bench plot draws it.</p>\n");
            continue;
        }
        room -= length;
        g_autofree char *encoded = g_base64_encode((const guchar *)picture->svg, length);
        append_escaped(out, "<img alt='", picture->name, "' src='data:image/svg+xml;base64,");
        g_string_append_printf(out, "%s'>\n", encoded);
    }
    g_string_append(out, "</section>\n");
}

void page_write_html(const Page *page, GString *out)
{
    g_string_append(out, HEAD);
    append_escaped(out, "<title>", page->title, "</title>\n");
    append_escaped(out, "<h1>", page->title, "</h1>\n");
    append_paragraphs(out, page->introduction);
    for (guint i = 0; i < page->sections->len; i++) {
        const Section *section = page->sections->pdata[i];
        append_escaped(out, "<section>\n<h2>", section->title, "</h2>\n");
        if (section->columns->len)
            append_table(out, section, TABLE_BYTES / page->sections->len);
        append_paragraphs(out, section->notes);
        g_string_append(out, "</section>\n");
        if (!i && page->pictures->len)
            append_pictures(out, page->pictures);
    }
    g_string_append(out, SORTING);
}
