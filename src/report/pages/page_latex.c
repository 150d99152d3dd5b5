#include "report/pages/page.h"

#include <string.h>

/* Floats do not break across pages, and LaTeX holds only so many of them back. */
enum { ROWS_PER_FLOAT = 36, COLUMNS_PER_FLOAT = 5, FLOATS_PER_FLUSH = 12, WIDEST_UNBROKEN_CELL = 50 };

static const char PREAMBLE[] =
    "% Needs \\usepackage{booktabs}; with graphicx, wide tables shrink to fit. In the document's body this\n"
    "% file prints its tables. In the preamble it only defines \\bench{EXPERIMENT}{METHOD}{FIGURE}.\n"
    "\\providecommand{\\bench}[3]{\\ifcsname bench/#1/#2/#3\\endcsname\\csname bench/#1/#2/#3\\endcsname\n"
    "  \\else\\errmessage{No figure \\detokenize{#1/#2/#3}}\\fi}%\n"
    "\\providecommand{\\benchchar}[2]{\\ifdefined\\Umathchar#2\\else[U+#1]\\fi}%\n"
    "\\providecommand{\\benchfit}[1]{\\sbox0{#1}\\ifdefined\\resizebox\\ifdim\\wd0>\\linewidth\n"
    "  \\sbox2{\\usebox0}\\sbox0{\\resizebox{\\linewidth}{!}{\\usebox2}}\\fi\\fi\n"
    "  \\makebox[\\linewidth]{\\usebox0}}%\n"
    "\\providecommand{\\benchwide}{\\ifdim\\columnwidth<.6\\textwidth\n"
    "  \\renewenvironment{table}[1][]{\\csname table*\\endcsname}{\\csname endtable*\\endcsname}\\fi}%\n";

static const char STOP_IN_PREAMBLE[] =
    "\\expandafter\\ifx\\csname @nodocument\\endcsname\\relax\\else\\expandafter\\endinput\\fi\n";

/* pdfLaTeX's default fonts have the Latin letters with accents, except the ogonek. */
static bool is_in_default_fonts(gunichar character)
{
    gunichar base, accent;
    if (g_utf8_strchr("ßæÆøØłŁœŒ", -1, character))
        return true;
    return character < 0x17f && g_unichar_decompose(character, &base, &accent) && accent != 0x328;
}

static void append_character(GString *out, gunichar character)
{
    static const char *const spelled[128] = {
        ['\\'] = "\\textbackslash{}",  ['~'] = "\\textasciitilde{}",
        ['^'] = "\\textasciicircum{}", ['<'] = "\\textless{}",
        ['>'] = "\\textgreater{}",     ['|'] = "\\textbar{}",
        ['"'] = "\\texttt{\\char34}",  ['`'] = "\\`{}",
        ['$'] = "{\\char36}",
    };
    if (character >= 128) {
        bool known = is_in_default_fonts(character);
        if (!known)
            g_string_append_printf(out, "\\benchchar{%04X}{", character);
        g_string_append_unichar(out, character);
        g_string_append(out, known ? "" : "}");
    } else if (spelled[character]) {
        g_string_append(out, spelled[character]);
    } else if (strchr("&%#_{}", (int)character)) {
        g_string_append_printf(out, "\\%c", character);
    } else {
        /* At the start of a row, these two would be read as arguments of the line break before. */
        g_string_append_printf(out, strchr("[*", (int)character) ? "{%c}" : "%c", character);
    }
}

/* The form of a character that depends on its neighbours, or NULL. */
static const char *typeset(const char *text, const char *letter)
{
    bool starts_word = letter == text || strchr(" [(", letter[-1]);
    if (*letter == '\'' && starts_word)
        return "`";
    if (*letter == '-' && starts_word && g_ascii_isdigit(letter[1]))
        return "\\ensuremath{-}";
    return *letter == '-' && letter[1] == '-' ? "-{}" : NULL; /* an option's hyphens are no dash */
}

static void append_escaped(GString *out, const char *before, const char *text, const char *after)
{
    g_autofree char *printable = page_printable(text);
    g_string_append(out, before);
    for (const char *letter = printable; *letter; letter = g_utf8_next_char(letter)) {
        const char *special = typeset(printable, letter);
        if (special)
            g_string_append(out, special);
        else
            append_character(out, g_utf8_get_char(letter));
    }
    g_string_append(out, after);
}

static void append_paragraphs(GString *out, const GPtrArray *paragraphs)
{
    for (guint i = 0; i < paragraphs->len; i++)
        append_escaped(out, "", paragraphs->pdata[i], "\n");
}

static const char *column_type(const Section *section, guint column)
{
    if (section_column_is_numeric(section, column))
        return "r";
    for (guint row = 0; row < section_rows(section) && column >= section->keys; row++)
        if (strlen(section_cell(section, row, column)->text) > WIDEST_UNBROKEN_CELL)
            return "p{0.6\\linewidth}";
    return "l";
}

static guint columns_per_float(const Section *section)
{
    return section->is_matrix ? COLUMNS_PER_FLOAT : section->columns->len;
}

/* The part of the table that starts at `first_row` and, after the keys, at `first_column`. */
static void append_tabular(GString *out, const Section *section, guint first_row, guint first_column)
{
    g_autofree guint *columns = g_new(guint, section->columns->len);
    guint count = 0;
    for (guint column = 0; column < MIN(section->columns->len, first_column + columns_per_float(section));
         column++)
        if (column < section->keys || column >= first_column)
            columns[count++] = column;

    g_string_append(out, "\\benchfit{\\begin{tabular}{");
    for (guint i = 0; i < count; i++)
        g_string_append(out, column_type(section, columns[i]));
    g_string_append(out, "}\n\\toprule\n");
    for (guint line = 0; line < section_heading_lines(section); line++) {
        for (guint i = 0; i < count; i++) {
            g_autofree char *heading = section_heading(section, columns[i], line);
            append_escaped(out, i ? " & " : "", heading, "");
        }
        g_string_append(out, " \\\\\n");
    }
    g_string_append(out, "\\midrule\n");
    for (guint row = first_row; row < MIN(section_rows(section), first_row + ROWS_PER_FLOAT); row++) {
        for (guint i = 0; i < count; i++) {
            const PageCell *cell = section_cell(section, row, columns[i]);
            g_string_append(out, i ? " & " : "");
            append_escaped(out, cell->is_best ? "\\textbf{" : "", cell->text, cell->is_best ? "}" : "");
        }
        g_string_append(out, " \\\\\n");
    }
    g_string_append(out, "\\bottomrule\n\\end{tabular}}\n");
}

/* Whether it would have to shrink too far for one column of two. */
static bool is_wide(const Section *section)
{
    enum { LETTERS_IN_A_COLUMN = 72, GAP = 3 };
    size_t letters = 0;
    for (guint column = 0; column < MIN(section->columns->len, section->keys + columns_per_float(section));
         column++) {
        g_autofree char *first = section_heading(section, column, 0),
                        *second = section_heading(section, column, 1);
        size_t widest = MAX(strlen(first), strlen(second));
        for (guint row = 0; row < section_rows(section); row++)
            widest = MAX(widest, strlen(section_cell(section, row, column)->text));
        letters += widest + GAP;
    }
    return letters > LETTERS_IN_A_COLUMN;
}

static void append_floats(GString *out, const Section *section, const char *experiment, guint *floats)
{
    bool wide = is_wide(section);
    for (guint column = section->keys; column < section->columns->len; column += columns_per_float(section)) {
        for (guint row = 0; row < section_rows(section); row += ROWS_PER_FLOAT) {
            bool first = !row && column == section->keys;
            g_string_append(out, wide ? "\n{\\benchwide" : "\n{");
            g_string_append(out, "\\begin{table}[htbp]\n");
            append_escaped(out, "\\caption{", section->title, first ? "}" : " (continued)}");
            if (first)
                g_string_append_printf(out, "\\label{bench:%s:%s}", experiment, section->name);
            g_string_append(out, "\n\\smallskip\\footnotesize\n");
            append_tabular(out, section, row, column);
            if (first && section->notes->len) {
                g_string_append(out, "\\par\\smallskip\\scriptsize\n");
                append_paragraphs(out, section->notes);
            }
            g_string_append(out,
                            ++*floats % FLOATS_PER_FLUSH ? "\\end{table}}\n" : "\\end{table}}\\clearpage\n");
        }
    }
}

void page_write_latex(const Page *page, GString *out)
{
    g_autofree char *experiment = page_slug(page->title);
    g_string_append(out, PREAMBLE);
    for (guint i = 0; i < page->macros->len; i++) {
        const Macro *macro = &g_array_index(page->macros, Macro, i);
        g_string_append_printf(out, "\\expandafter\\gdef\\csname bench/%s/%s/%s\\endcsname", experiment,
                               macro->method, macro->name);
        append_escaped(out, "{", macro->text, "}%\n");
    }
    g_string_append(out, STOP_IN_PREAMBLE);
    g_string_append_c(out, '\n');
    append_paragraphs(out, page->introduction);
    guint floats = 0;
    for (guint i = 0; i < page->sections->len; i++) {
        const Section *section = page->sections->pdata[i];
        append_floats(out, section, experiment, &floats);
        if (!section_rows(section)) {
            g_string_append_c(out, '\n');
            append_paragraphs(out, section->notes);
        }
    }
}
