#include "report/pages/page.h"

#include "base/error.h"
#include "base/suggest.h"

#include <math.h>
#include <string.h>

static void cell_clear(void *cell)
{
    g_free(((PageCell *)cell)->text);
}

static void macro_clear(void *data)
{
    Macro *macro = data;
    g_free(macro->method);
    g_free(macro->name);
    g_free(macro->text);
}

static void picture_clear(void *data)
{
    Picture *picture = data;
    g_free(picture->name);
    g_free(picture->svg);
}

static void section_free(void *data)
{
    Section *section = data;
    g_free(section->name);
    g_free(section->title);
    g_ptr_array_unref(section->columns);
    g_array_unref(section->cells);
    g_ptr_array_unref(section->notes);
    g_free(section);
}

static GArray *owning_array(guint element_size, GDestroyNotify clear)
{
    GArray *array = g_array_new(false, false, element_size);
    g_array_set_clear_func(array, clear);
    return array;
}

Page *page_new(const char *title)
{
    Page *page = g_new(Page, 1);
    *page = (Page){
        .title = g_strdup(title),
        .introduction = g_ptr_array_new_with_free_func(g_free),
        .sections = g_ptr_array_new_with_free_func(section_free),
        .macros = owning_array(sizeof(Macro), macro_clear),
        .pictures = owning_array(sizeof(Picture), picture_clear),
    };
    return page;
}

void page_free(Page *page)
{
    g_free(page->title);
    g_ptr_array_unref(page->introduction);
    g_ptr_array_unref(page->sections);
    g_array_unref(page->macros);
    g_array_unref(page->pictures);
    g_free(page);
}

Section *page_add_section(Page *page, const char *name, char *title)
{
    Section *section = g_new(Section, 1);
    *section = (Section){
        .name = page_slug(name),
        .title = title,
        .columns = g_ptr_array_new_with_free_func(g_free),
        .cells = owning_array(sizeof(PageCell), cell_clear),
        .notes = g_ptr_array_new_with_free_func(g_free),
    };
    g_ptr_array_add(page->sections, section);
    return section;
}

void section_add_key_column(Section *section, const char *heading)
{
    section_add_columns(section, heading, NULL);
    section->keys = section->columns->len;
}

void section_add_columns(Section *section, ...)
{
    va_list headings;
    va_start(headings, section);
    for (const char *heading; (heading = va_arg(headings, const char *));)
        g_ptr_array_add(section->columns, g_strdup(heading));
    va_end(headings);
}

void section_add_text(Section *section, const char *text)
{
    section_add_number(section, NAN, g_strdup(text));
}

void section_add_number(Section *section, double value, char *text)
{
    PageCell cell = {text, value};
    g_array_append_val(section->cells, cell);
}

void section_enter(Section *section, guint contest, double merit)
{
    PageCell *cell = &g_array_index(section->cells, PageCell, section->cells->len - 1);
    cell->contest = isfinite(merit) ? contest + 1 : 0;
    cell->merit = merit;
}

/* An interval after the figure does not count. */
static bool read_alike(const PageCell *a, const PageCell *b)
{
    size_t length = strcspn(a->text, "[");
    return length == strcspn(b->text, "[") && !strncmp(a->text, b->text, length);
}

void section_mark_best(Section *section)
{
    PageCell *cells = (PageCell *)section->cells->data;
    guint count = section->cells->len, contests = 1;
    for (guint i = 0; i < count; i++)
        contests = MAX(contests, cells[i].contest + 1);
    g_autofree const PageCell **winners = g_new0(const PageCell *, contests);
    g_autofree bool *has_losers = g_new0(bool, contests);
    for (guint i = 0; i < count; i++)
        if (!winners[cells[i].contest] || cells[i].merit > winners[cells[i].contest]->merit)
            winners[cells[i].contest] = &cells[i];
    for (guint i = 0; i < count; i++)
        has_losers[cells[i].contest] |= cells[i].contest && !read_alike(&cells[i], winners[cells[i].contest]);
    for (guint i = 0; i < count; i++)
        cells[i].is_best = has_losers[cells[i].contest] && read_alike(&cells[i], winners[cells[i].contest]);
}

char *section_heading(const Section *section, guint column, guint line)
{
    const char *heading = section->columns->pdata[column];
    size_t length = strcspn(heading, "\n");
    return line ? g_strdup(heading + length + (heading[length] != 0)) : g_strndup(heading, length);
}

guint section_heading_lines(const Section *section)
{
    for (guint column = 0; column < section->columns->len; column++)
        if (strchr(section->columns->pdata[column], '\n'))
            return 2;
    return 1;
}

/* "total_time" and "Total time" name the same column. */
static char *column_name(const char *text)
{
    return g_strstrip(g_strdelimit(g_utf8_strdown(text, -1), "_-", ' '));
}

static bool find_column(const Section *section, const char *wanted, guint *column, GError **error)
{
    g_autofree char *name = column_name(wanted);
    g_autoptr(GPtrArray) headings = g_ptr_array_new_with_free_func(g_free);
    for (*column = 0; *column < section->columns->len; ++*column) {
        g_ptr_array_add(headings, section_heading(section, *column, 0));
        g_autofree char *own = column_name(headings->pdata[*column]);
        if (g_str_equal(own, name))
            return true;
    }
    g_autofree char *hint = suggest_among(name, headings);
    return fail(error, "the table '%s' has no column '%s'%s", section->name, name, hint);
}

bool section_keep_columns(Section *section, const char *list, GError **error)
{
    g_auto(GStrv) names = g_strsplit(list, ",", -1);
    g_autofree guint *kept = g_new(guint, section->keys + g_strv_length(names));
    guint count = 0;
    for (; count < section->keys; count++)
        kept[count] = count;
    for (char **name = names; *name; name++) {
        if (!find_column(section, *name, &kept[count], error))
            return false;
        count += kept[count] >= section->keys;
    }
    if (count == section->keys)
        return fail(error, "name a column with figures, as in --columns solved,verdict");
    GArray *cells = owning_array(sizeof(PageCell), cell_clear);
    for (guint i = 0; i < section_rows(section) * count; i++) {
        PageCell cell = *section_cell(section, i / count, kept[i % count]);
        cell.text = g_strdup(cell.text);
        g_array_append_val(cells, cell);
    }
    g_array_unref(section->cells);
    section->cells = cells;
    guint before = section->columns->len;
    for (guint i = 0; i < count; i++)
        section_add_columns(section, section->columns->pdata[kept[i]], NULL);
    g_ptr_array_remove_range(section->columns, 0, before);
    return true;
}

void section_add_note(Section *section, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(section->notes, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

Section *page_find_section(const Page *page, const char *name)
{
    for (guint i = 0; i < page->sections->len; i++)
        if (g_str_equal(((Section *)page->sections->pdata[i])->name, name))
            return page->sections->pdata[i];
    return NULL;
}

bool page_keep_section(Page *page, const char *name, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < page->sections->len; i++) {
        Section *section = page->sections->pdata[i];
        g_string_append_printf(names, "%s%s", i ? ", " : "", section->name);
        if (!g_str_equal(section->name, name))
            continue;
        g_ptr_array_steal_index(page->sections, i);
        g_ptr_array_set_size(page->sections, 0);
        g_ptr_array_add(page->sections, section);
        while (page->introduction->len)
            g_ptr_array_add(section->notes, g_ptr_array_steal_index(page->introduction, 0));
        return true;
    }
    return fail(error, "this report has no table '%s'; it has %s", name, names->len ? names->str : "none");
}

guint section_rows(const Section *section)
{
    return section->columns->len ? section->cells->len / section->columns->len : 0;
}

const PageCell *section_cell(const Section *section, guint row, guint column)
{
    return &g_array_index(section->cells, PageCell, row * section->columns->len + column);
}

bool section_column_is_numeric(const Section *section, guint column)
{
    for (guint row = 0; row < section_rows(section); row++)
        if (!isnan(section_cell(section, row, column)->value))
            return true;
    return false;
}

char *page_printable(const char *text)
{
    char *printable = g_utf8_make_valid(text, -1);
    for (char *letter = printable; *letter; letter++)
        if (g_ascii_iscntrl(*letter))
            *letter = ' ';
    return printable;
}

char *page_slug(const char *text)
{
    enum { LONGEST = 100 };
    GString *slug = g_string_new(NULL);
    bool separated = false;
    for (; *text && slug->len < LONGEST; text++) {
        if (!g_ascii_isalnum(*text) && !(slug->len && strchr("._", *text))) {
            separated = slug->len;
            continue;
        }
        if (separated)
            g_string_append_c(slug, '-');
        g_string_append_c(slug, *text);
        separated = false;
    }
    if (!slug->len)
        g_string_append(slug, "unnamed");
    return g_string_free(slug, false);
}

const char *page_unique_slug(const char *text, GHashTable *taken)
{
    g_autofree char *plain = page_slug(text);
    char *slug = g_strdup(plain);
    for (unsigned number = 2; g_hash_table_contains(taken, slug); number++) {
        g_free(slug);
        slug = g_strdup_printf("%s-%u", plain, number);
    }
    g_hash_table_add(taken, slug);
    return slug;
}
