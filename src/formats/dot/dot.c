#include "automata/restarting/language.h"
#include "base/error.h"
#include "formats/dot/read.h"
#include "formats/dot/write.h"
#include "formats/restarting/drawing.h"

#include <string.h>

enum { MAX_OPENING_LENGTH = 1024 };

static bool starts_with_word(const char *text, const char *word)
{
    return g_ascii_strncasecmp(text, word, strlen(word)) == 0 && strchr(" \t\n{\"", text[strlen(word)]);
}

/* Where the graph begins, after comments and perhaps a title; NULL if none does. */
static const char *find_opening(const Text *text)
{
    const char *line = dot_skip_comments(text->bytes);
    for (int title = 0; title <= MAX_TITLE_LINES; title++, line = dot_skip_comments(strchrnul(line, '\n'))) {
        bool opens = starts_with_word(line, "digraph") || starts_with_word(line, "strict") ||
                     starts_with_word(line, "graph");
        const char *brace = memchr(line, '{', strnlen(line, MAX_OPENING_LENGTH));
        bool on_its_line =
            brace && (brace < strchrnul(line, '\n') || brace == dot_skip_comments(strchrnul(line, '\n')));
        if (opens && (on_its_line || (brace && !title && starts_with_word(line, "digraph"))))
            return line;
    }
    return NULL;
}

static Match recognise_dot(const Text *text)
{
    if (find_opening(text))
        return MATCH_CERTAIN;
    return starts_with_word(dot_skip_comments(text->bytes), "digraph") ? MATCH_LIKELY : MATCH_NONE;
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
    g_autoptr(DotGraph) graph = dot_scan(text);
    if (!graph)
        graph = dot_parse(text, document->name, error);
    return graph && dot_read_machine(graph, options, document, error);
}

static bool write_dot(const Document *document, GString *out, GError **error)
{
    if (document->language && document->language->automaton)
        return restarting_draw(document->language->automaton, out, error);
    if (!check_holds_machine(document, "DOT", error))
        return false;
    dot_write(document->machine, out);
    return true;
}

const Format dot_format = {"dot", "dot gv", recognise_dot, read_dot, write_dot};
