#include "support/facts.h"

#include "support/test.h"

#include <string.h>

const char *fact(const Facts *facts, const char *key)
{
    for (size_t column = 0; facts->header[column] && facts->cells[column]; column++)
        if (strcmp(facts->header[column], key) == 0)
            return facts->cells[column];
    fail_msg("FACTS.tsv has no column '%s'", key);
    return "";
}

int facts_for_each(const char *folder, void (*check)(const Facts *facts))
{
    g_autofree char *table = data_path("FACTS.tsv"), *text = read_file(table);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1), header = g_strsplit(lines[0], "\t", -1);
    int count = 0;
    for (char **line = lines + 1; *line; line++) {
        if (!g_str_has_prefix(*line, folder))
            continue;
        g_auto(GStrv) cells = g_strsplit(*line, "\t", -1);
        g_autofree char *path = data_path(cells[0]), *quoted = g_shell_quote(path);
        check(&(Facts){header, cells, quoted});
        count++;
    }
    return count;
}

void assert_fact(const Facts *facts, const char *column, const char *output, const char *key)
{
    g_autofree char *lines = g_strconcat("\n", output, NULL);
    g_autofree char *line = g_strdup_printf("\n%s: %s\n", key, fact(facts, column));
    if (*fact(facts, column) && !strstr(lines, line))
        fail_msg("%s: expected%sin%s", facts->cells[0], line, lines);
}
