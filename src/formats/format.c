#include "formats/format.h"

#include "base/error.h"

bool check_holds_machine(const Document *document, const char *format, GError **error)
{
    if (document->sample)
        return fail(error, "%s holds a machine, not a sample; 'bench infer' makes a machine from a sample",
                    format);
    return document->machine || fail(error, "%s holds Mealy machines, Moore machines and DFAs only", format);
}
