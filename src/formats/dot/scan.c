/* Programs write large machines as lists of `a [...]` and `a -> b [...]`, on which libcgraph spends
 * microseconds an edge. This scanner takes just those files. It gives up on everything else, mistakes
 * included, so the library alone defines the language and words its errors. */
#include "formats/dot/graph.h"

#include <string.h>

typedef struct {
    const char *at;
    uint32_t line;
    DotGraph *graph;
    Field last_source; /* a state's edges usually stand together */
    uint32_t last_source_node;
    const char *node_defaults, *edge_defaults; /* where their attribute lists stand */
} Scanner;

static inline void skip_space(Scanner *scanner)
{
    for (const char *at = scanner->at;; at++) {
        if (at[0] == '/' && at[1] == '/')
            at = strchrnul(at, '\n');
        if (*at != ' ' && *at != '\t' && *at != '\n') {
            scanner->at = at;
            return;
        }
        scanner->line += *at == '\n';
    }
}

static inline bool take(Scanner *scanner, char expected)
{
    if (*scanner->at != expected)
        return false;
    scanner->at++;
    skip_space(scanner);
    return true;
}

static bool is_keyword(Field word)
{
    static const char *const keywords[] = {"node", "edge", "graph", "digraph", "subgraph", "strict"};
    if (word.length < strlen("node"))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(keywords); i++)
        if (keywords[i][1] == (word.bytes[1] | ' ') && strlen(keywords[i]) == word.length &&
            g_ascii_strncasecmp(word.bytes, keywords[i], word.length) == 0)
            return true;
    return false;
}

static inline bool take_quoted(Scanner *scanner, Field *word)
{
    const char *start = scanner->at + 1, *end = start;
    for (; *end != '"'; end++)
        if (!*end || *end == '\n' || (*end == '\\' && (*++end == '"' || *end == '\n' || !*end)))
            return false;
    *word = (Field){start, end - start};
    scanner->at = end + 1;
    return *start != '%'; /* the library renames such nodes */
}

static inline bool take_bare(Scanner *scanner, Field *word)
{
    const char *start = scanner->at, *end = start;
    while (g_ascii_isdigit(*end))
        end++;
    bool numeral = end > start;
    if (numeral && *end == '.')
        end += 1 + strspn(end + 1, "0123456789");
    const char *digits_end = end;
    while (g_ascii_isalnum(*end) || *end == '_')
        end++;
    *word = (Field){start, end - start};
    scanner->at = end;
    return numeral ? end == digits_end && *end != '.' : end > start && !is_keyword(*word);
}

static inline bool take_word(Scanner *scanner, Field *word)
{
    bool taken = *scanner->at == '"' ? take_quoted(scanner, word) : take_bare(scanner, word);
    skip_space(scanner);
    return taken;
}

static bool take_html(Scanner *scanner, Field *text)
{
    const char *start = scanner->at + 1, *end = start;
    for (size_t depth = 1; (depth += (*end == '<') - (*end == '>')); end++) {
        if (!*end)
            return false;
        scanner->line += *end == '\n';
    }
    *text = (Field){start, end - start};
    scanner->at = end;
    return take(scanner, '>');
}

/* They belong to `edge`, or without one to `node`, or if that is NONE to nothing of interest. */
static bool take_attributes(Scanner *scanner, uint32_t node, DotEdge *edge)
{
    if (!take(scanner, '['))
        return true;
    while (!take(scanner, ']')) {
        Field key, value;
        if (!take_word(scanner, &key) || !take(scanner, '=') ||
            !(*scanner->at == '<' ? take_html(scanner, &value) : take_word(scanner, &value)))
            return false;
        if (key.length == 3 && memcmp(key.bytes, "key", 3) == 0)
            return false; /* edges with one key are one edge */
        if (edge)
            dot_graph_set_edge(scanner->graph, edge, key, value);
        else if (node != NONE)
            dot_graph_set_node(scanner->graph, node, key, value);
        take(scanner, ',');
    }
    return true;
}

static void apply_defaults(const Scanner *scanner, const char *defaults, uint32_t node, DotEdge *edge)
{
    if (defaults)
        take_attributes(&(Scanner){.at = defaults, .graph = scanner->graph}, node, edge);
}

static uint32_t node_called(const Scanner *scanner, Field id)
{
    uint32_t known = scanner->graph->nodes->len, node = dot_graph_node(scanner->graph, id);
    if (node == known)
        apply_defaults(scanner, scanner->node_defaults, node, NULL);
    return node;
}

static uint32_t source_node(Scanner *scanner, Field id)
{
    Field last = scanner->last_source;
    if (!last.bytes || last.length != id.length || memcmp(last.bytes, id.bytes, id.length) != 0) {
        scanner->last_source = id;
        scanner->last_source_node = node_called(scanner, id);
    }
    return scanner->last_source_node;
}

static bool take_statement(Scanner *scanner)
{
    uint32_t line = scanner->line;
    Field id;
    if (!take_word(scanner, &id))
        return false;
    if (take(scanner, '='))
        return take_word(scanner, &id);
    uint32_t node = source_node(scanner, id);
    DotEdge *edge = NULL;
    if (scanner->at[0] == '-' && scanner->at[1] == '>') {
        scanner->at += 2;
        skip_space(scanner);
        if (!take_word(scanner, &id))
            return false;
        edge = dot_graph_add_edge(scanner->graph, node, node_called(scanner, id), line);
        apply_defaults(scanner, scanner->edge_defaults, node, edge);
    }
    return take_attributes(scanner, node, edge);
}

static bool take_keyword(Scanner *scanner, const char *keyword)
{
    size_t length = strlen(keyword);
    if (strncmp(scanner->at, keyword, length) != 0 || !scanner->at[length] ||
        !strchr(" \t\n[{", scanner->at[length]))
        return false;
    scanner->at += length;
    skip_space(scanner);
    return true;
}

static bool take_defaults(Scanner *scanner, const char **defaults)
{
    bool first = !*defaults;
    *defaults = scanner->at;
    return first && *scanner->at == '[' && take_attributes(scanner, NONE, NULL);
}

/* Defaults are understood before the first node only. */
static bool take_opening_statement(Scanner *scanner)
{
    if (take_keyword(scanner, "node"))
        return take_defaults(scanner, &scanner->node_defaults);
    if (take_keyword(scanner, "edge"))
        return take_defaults(scanner, &scanner->edge_defaults);
    if (take_keyword(scanner, "graph"))
        return take_defaults(scanner, &(const char *){NULL});
    return take_statement(scanner);
}

static bool take_opening_brace(Scanner *scanner)
{
    Field name;
    return take(scanner, '{') || (take_word(scanner, &name) && take(scanner, '{'));
}

/* A subgraph that sets no defaults and is no end of an edge only arranges the drawing. */
static bool take_body(Scanner *scanner)
{
    enum { DEEPEST = 100 };
    for (size_t depth = 1; depth < DEEPEST;) {
        if (*scanner->at == '{' ||
            (*scanner->at == 's' && scanner->at[1] == 'u' && take_keyword(scanner, "subgraph"))) {
            if (!take_opening_brace(scanner))
                return false;
            depth++;
            continue;
        }
        if (take(scanner, '}')) {
            if (!--depth)
                return true;
        } else if (!(scanner->graph->nodes->len || depth > 1 ? take_statement(scanner)
                                                             : take_opening_statement(scanner))) {
            return false;
        }
        take(scanner, ';');
    }
    return false;
}

DotGraph *dot_scan(const Text *text)
{
    g_autoptr(DotGraph) graph = dot_graph_new();
    Scanner scanner = {.at = text->bytes, .line = 1, .graph = graph};
    for (const char *first = dot_skip_comments(text->bytes); scanner.at < first; scanner.at++)
        scanner.line += *scanner.at == '\n';
    take_keyword(&scanner, "strict");
    bool whole = take_keyword(&scanner, "digraph") && take_opening_brace(&scanner) && take_body(&scanner) &&
                 !*scanner.at;
    return whole ? g_steal_pointer(&graph) : NULL;
}
