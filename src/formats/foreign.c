/* Formats that users bring, but that are not read. Much of their text would pass for traces or a table. */
#include "formats/foreign.h"

#include "base/error.h"
#include "formats/registry.h"
#include "formats/sample_reader.h"

static const struct {
    const char *name, *opening; /* a regular expression, matched after any leading white space */
} foreign_formats[] = {
    {"XES", "(<[?!][^>]*>\\s*)*<log[\\s>]"},
    {"XML", "<(\\?xml|!--|!DOCTYPE|[\\w:]+(\\s+[\\w:.]+=[\"']|>\\s*<))"},
    {"JSON or JSON Lines",
     "[\\[\\s]*\\{\\s*([\"'][^\\n\"']*[\"']\\s*:|\\})|\\[[\\[\\s]*(\"[^\\n\"]*\"|\\d+)\\s*,"},
    {"YAML", "(%YAML|---) *\\n[\\w -]+:\\s"},
    {"MINT", "types *\\n(.*\\n)*?trace *\\n"},
    {"FST or GHW (convert it to VCD)", "\\x00{7}\\x01\\x49|GHDLwave"},
    {"ARFF", "(%.*+\\s++)*+(?i)@relation\\s"},
    {"SPMF", "([#@].*\\n)*((\\d+ )+-1 )+-2\\s"},
    {"Aldebaran", "des *\\( *\\d+ *,"},
    {"HOA", "HOA: "},
    {"PlantUML or Mermaid", "@startuml|stateDiagram"},
    {"DIMACS", "(c( .*)?\\n)*p cnf \\d"},
    {"pcap (export its packets as CSV)",
     "\\xd4\\xc3\\xb2\\xa1|\\xa1\\xb2\\xc3\\xd4|M<\\xb2\\xa1|(?s).{4}M<\\+\\x1a"},
    {"a workbook or a zip archive (save the table as CSV)", "PK\\x03\\x04|\\xd0\\xcf\\x11\\xe0"},
    {"xz, bzip2 or Zstandard (unpack it, or use gzip)", "\\xfd7zXZ|BZh\\d1AY|\\(\\xb5/\\xfd"},
    {"an SQLite database", "SQLite format 3"},
};

/* A header of two numbers as in Abbadingo, but each word starts with its length, and has no label. */
static bool is_pautomac(const char *at)
{
    uint32_t line = 1, rows = 0;
    for (; rows < RECOGNISED_LINES && *(at = skip_empty_lines(at, &line)); at = next_line(at), rows++) {
        int64_t first = field_count(next_field(&at)), others = 0;
        for (Field field; (field = next_field(&at)).length; others++)
            if (field_count(field) < 0)
                return false;
        if (rows ? others != first : others != 1 || first < 1)
            return false;
    }
    return rows > 1;
}

bool foreign_check(const char *bytes, size_t length, const char *file, GError **error)
{
    enum { LOOKED_AT = 1 << 14 };
    size_t blank = strspn(bytes, " \t\n");
    for (size_t i = 0; i < G_N_ELEMENTS(foreign_formats); i++) {
        g_autoptr(GRegex) opening =
            g_regex_new(foreign_formats[i].opening, G_REGEX_RAW | G_REGEX_ANCHORED, 0, NULL);
        if (g_regex_match_full(opening, bytes + blank, (gssize)MIN(length - blank, LOOKED_AT), 0, 0, NULL,
                               NULL))
            return fail_unrecognised(file, foreign_formats[i].name, error);
    }
    return !is_pautomac(bytes) || fail_unrecognised(file, "PAutomaC", error);
}

bool fail_unrecognised(const char *file, const char *looks_like, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; format_at(i); i++)
        if (format_at(i)->read)
            g_string_append_printf(names, "%s%s", names->len ? ", " : "", format_at(i)->name);
    return fail_at(error, file, 0,
                   "unrecognised format%s%s; the formats that are read are %s. If it is one of them, name it "
                   "with --from",
                   looks_like ? ", which looks like " : "", looks_like ? looks_like : "", names->str);
}
