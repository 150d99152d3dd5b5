#include "formats/sample_writer.h"

#include "base/error.h"

#include <string.h>

const Sample *sample_to_write(const Document *document, const char *format, GError **error)
{
    if (!document->sample)
        fail(error, "the format '%s' holds only samples; 'bench generate sample' draws one from a machine",
             format);
    return document->sample;
}

Spellings *spellings_new(const Alphabet *alphabet, Speller spell)
{
    Spellings *spellings = g_ptr_array_new_full(alphabet->size, g_free);
    g_autoptr(GString) spelled = g_string_new(NULL);
    for (uint32_t symbol = 0; symbol < alphabet->size; symbol++) {
        spell(g_string_truncate(spelled, 0), alphabet->names[symbol]);
        g_ptr_array_add(spellings, g_strdup(spelled->str));
    }
    return spellings;
}

void spell_plainly(GString *out, const char *name)
{
    g_string_append(out, name);
}

void append_spelled(GString *out, const Spellings *spellings, uint32_t symbol)
{
    for (const char *at = symbol == NONE ? "?" : spellings->pdata[symbol]; *at; at++)
        g_string_append_c(out, *at);
}

bool check_plain_names(const Alphabet *alphabet, const char *forbidden, const char *format, GError **error)
{
    for (uint32_t symbol = 0; symbol < alphabet->size; symbol++) {
        const char *name = alphabet->names[symbol];
        if (!*name || strpbrk(name, forbidden))
            return fail(error,
                        "the format '%s' has no quoting, so it cannot hold the symbol '%s'; use "
                        "'traces' or 'csv'",
                        format, name);
    }
    return true;
}
