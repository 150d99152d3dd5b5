#include "formats/format.h"

#include "base/error.h"

bool check_machine_size(uint32_t states, uint32_t inputs, const char *file, GError **error)
{
    return (uint64_t)states * inputs <= MACHINE_MAX_TRANSITIONS ||
           fail_at(error, file, 0, "%u states with %u inputs are past the limit of %d transitions", states,
                   inputs, MACHINE_MAX_TRANSITIONS);
}

bool check_holds_machine(const Document *document, const char *format, GError **error)
{
    if (document->sample)
        return fail(error, "%s holds a machine, not a sample; 'bench infer' makes a machine from a sample",
                    format);
    return document->machine || fail(error, "%s holds Mealy machines, Moore machines and DFAs only", format);
}
