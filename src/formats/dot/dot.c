#include "automata/circuit_table.h"
#include "automata/restarting/language.h"
#include "base/error.h"
#include "formats/dot/read.h"
#include "formats/dot/write.h"
#include "formats/restarting/drawing.h"

#include <string.h>

enum { MAX_OPENING_LENGTH = 1024 };

/* Where the graph begins, after comments and perhaps a title; NULL if none does. */
static const char *find_opening(const Text *text)
{
    const char *line = dot_skip_comments(text->bytes);
    for (int title = 0; title <= MAX_TITLE_LINES; title++, line = dot_skip_comments(strchrnul(line, '\n'))) {
        const char *brace = memchr(line, '{', strnlen(line, MAX_OPENING_LENGTH));
        bool on_its_line =
            brace && (brace < strchrnul(line, '\n') || brace == dot_skip_comments(strchrnul(line, '\n')));
        if (dot_opens_graph(line) && (on_its_line || (brace && !title && dot_opens_digraph(line))))
            return line;
    }
    return NULL;
}

static Match recognise_dot(const Text *text)
{
    if (find_opening(text))
        return MATCH_CERTAIN;
    return dot_opens_digraph(dot_skip_comments(text->bytes)) ? MATCH_LIKELY : MATCH_NONE;
}

static void erase_title(Text *text)
{
    const char *opening = find_opening(text);
    if (!opening || opening == dot_skip_comments(text->bytes))
        return;
    for (char *at = text->bytes; at < opening; at++)
        *at = *at == '\n' ? '\n' : ' ';
}

static bool read_dot(Text *text, const ReadOptions *options, Document *document, GError **error)
{
    if (g_str_has_prefix(text->bytes, RESTARTING_DRAWING_MARK))
        return fail_at(error, document->name, 0, "this only pictures an automaton; save that as .restarting");
    erase_title(text);
    g_autoptr(DotGraph) graph = dot_parse(text, document->name, error);
    return graph && dot_read_machine(graph, options, document, error);
}

static bool write_dot(const Document *document, GString *out, GError **error)
{
    if (document->language && document->language->automaton)
        return restarting_draw(document->language->automaton, out, error);
    if (!check_holds_machine(document, "DOT", error))
        return false;
    g_autoptr(Machine) expanded = NULL;
    if (circuit_is_wide(document->circuit) && !(expanded = circuit_expand(document->circuit, error)))
        return false;
    dot_write(expanded ?: document->machine, document->reading, out);
    return true;
}

const Format dot_format = {"dot", "dot gv", recognise_dot, read_dot, write_dot};
