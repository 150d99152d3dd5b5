#pragma once

#include <glib.h>
#include <stdbool.h>

/* A report before it is given a format. All of its text is plain, and each writer escapes it. */

typedef struct {
    char *text;
    double value;  /* what a reader sorts by; NAN for text */
    guint contest; /* from 1: the cells that it is compared with, or 0 */
    double merit;
    bool is_best;
} PageCell;

/* A heading, a table unless there are no columns, and notes below it. */
typedef struct {
    char *name; /* what users call it: a slug that no setting changes */
    char *title;
    GPtrArray *columns; /* headings; a line break starts a second line */
    guint keys;         /* how many leading columns name a row */
    bool is_matrix;     /* its columns are the values of an axis, so it may continue in a second block */
    GArray *cells;      /* of PageCell, row after row */
    GPtrArray *notes;
} Section;

/* A number for LaTeX prose. */
typedef struct {
    char *method, *name, *text;
} Macro;

typedef struct {
    char *name, *svg;
} Picture;

typedef struct {
    char *title;
    GPtrArray *introduction; /* paragraphs */
    GPtrArray *sections;
    GArray *macros, *pictures;
} Page;

Page *page_new(const char *title);
void page_free(Page *page);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Page, page_free)

/* Every `char *` given to the functions below is taken over. */
Section *page_add_section(Page *page, const char *name, char *title);
void section_add_key_column(Section *section, const char *heading);
/* The headings end with NULL. */
void section_add_columns(Section *section, ...) G_GNUC_NULL_TERMINATED;
void section_add_text(Section *section, const char *text);
void section_add_number(Section *section, double value, char *text);
/* Enters the last cell into a contest, which is any number from 0. */
void section_enter(Section *section, guint contest, double merit);
void section_add_note(Section *section, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Marks the cells that win their contests or read like the winner, unless all of a contest's do. */
void section_mark_best(Section *section);

/* Keeps the keys, and the columns that the list names between commas, in its order. */
bool section_keep_columns(Section *section, const char *list, GError **error);

/* Line 0 or 1 of a heading; the second is empty unless there are two. The caller frees it. */
char *section_heading(const Section *section, guint column, guint line);
guint section_heading_lines(const Section *section);

/* The section called `name`, or NULL. */
Section *page_find_section(const Page *page, const char *name);

/* Drops all other sections. The introduction joins the notes, so that the table stands by itself. */
bool page_keep_section(Page *page, const char *name, GError **error);

guint section_rows(const Section *section);
/* Row 0 is the first below the headings. */
const PageCell *section_cell(const Section *section, guint row, guint column);
bool section_column_is_numeric(const Section *section, guint column);

/* `text` as valid UTF-8 on one line, with a blank for each control character. The caller frees it. */
char *page_printable(const char *text);

/* `text` cut down to letters, digits and inner "-._", to name a file or macro. The caller frees it. */
char *page_slug(const char *text);
/* The same, numbered if `taken` holds it already. The set of strings `taken` gets and owns the result. */
const char *page_unique_slug(const char *text, GHashTable *taken);

void page_write_text(const Page *page, GString *out);
void page_write_markdown(const Page *page, GString *out);
void page_write_latex(const Page *page, GString *out);
void page_write_html(const Page *page, GString *out);
