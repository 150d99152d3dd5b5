#include "report/pages/page.h"

#include "base/error.h"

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

void section_add_note(Section *section, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(section->notes, g_strdup_vprintf(format, arguments));
    va_end(arguments);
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
