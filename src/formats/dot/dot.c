#include "formats/dot/read.h"
#include "formats/dot/write.h"

#include <string.h>

static Match recognise_dot(const Text *text)
{
    static const char *const openings[] = {"digraph", "strict", "graph"};
    const char *first = dot_skip_comments(text->bytes);
    for (size_t i = 0; i < G_N_ELEMENTS(openings); i++) {
        size_t length = strlen(openings[i]);
        if (g_ascii_strncasecmp(first, openings[i], length) != 0 || !strchr(" \t\n{\"", first[length]))
            continue;
        if (memchr(first, '{', strnlen(first, 1024)))
            return MATCH_CERTAIN;
        return MATCH_POSSIBLE;
    }
    return MATCH_NONE;
}

static bool read_dot(Text *text, const ReadOptions *options, Document *document, GError **error)
{
    g_autoptr(DotGraph) graph = dot_scan(text);
    if (!graph)
        graph = dot_parse(text, document->name, error);
    return graph && dot_read_machine(graph, options, document, error);
}

static bool write_dot(const Document *document, GString *out, GError **error)
{
    if (!check_holds_machine(document, "DOT", error))
        return false;
    dot_write(document->machine, out);
    return true;
}

const Format dot_format = {"dot", "dot gv", recognise_dot, read_dot, write_dot};
