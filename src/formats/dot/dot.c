#include "base/error.h"
#include "formats/dot/write.h"
#include "formats/format.h"

static bool write_dot(const Document *document, GString *out, GError **error)
{
    if (!document->machine)
        return fail(error, "DOT holds finite state machines only");
    dot_write(document->machine, out);
    return true;
}

const Format dot_format = {.name = "dot", .extensions = "dot gv", .write = write_dot};
