#include "formats/kiss2/read.h"
#include "formats/kiss2/write.h"

#include <string.h>

static Match recognise_kiss2(const Text *text)
{
    static const char *const directives[] = {".i", ".o", ".p", ".s", ".r", ".ilb", ".model", ".start_kiss"};
    const char *line = text->bytes;
    for (int title = 0; title <= MAX_TITLE_LINES; title++, line = strchrnul(line, '\n')) {
        while (*(line += strspn(line, " \t\n")) == '#')
            line = strchrnul(line, '\n');
        size_t length = *line == '.' ? strcspn(line, " \t\n") : 0;
        for (size_t i = 0; i < G_N_ELEMENTS(directives); i++)
            if (length == strlen(directives[i]) && g_ascii_strncasecmp(line, directives[i], length) == 0)
                return MATCH_CERTAIN;
    }
    return MATCH_NONE;
}

static bool read_kiss2(Text *text, const ReadOptions *options, Document *document, GError **error)
{
    g_autoptr(Kiss2Table) table = kiss2_parse(text, options->initial, document->name, error);
    return table && kiss2_read_machine(table, document, error);
}

static bool write_kiss2(const Document *document, GString *out, GError **error)
{
    if (!check_holds_machine(document, "KISS2", error))
        return false;
    if (document->circuit)
        kiss2_write_circuit(document->circuit, out);
    else
        kiss2_write(document->machine, out);
    return true;
}

const Format kiss2_format = {"kiss2", "kiss2 kiss", recognise_kiss2, read_kiss2, write_kiss2};
