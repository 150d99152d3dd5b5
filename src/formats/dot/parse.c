#include "base/error.h"
#include "formats/dot/graph.h"

#include <cgraph.h>
#include <stdlib.h>
#include <string.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Agraph_t, agclose)

const char *dot_skip_comments(const char *text)
{
    for (;;) {
        text += strspn(text, " \t\n");
        const char *end;
        if (text[0] == '#' || (text[0] == '/' && text[1] == '/'))
            text = strchrnul(text, '\n');
        else if (text[0] == '/' && text[1] == '*' && (end = strstr(text + 2, "*/")))
            text = end + 2;
        else
            return text;
    }
}

static Field field_of(const char *text)
{
    return (Field){text, strlen(text)};
}

static uint32_t node_number(DotGraph *graph, Agnode_t *node)
{
    return dot_graph_node(graph, field_of(agnameof(node)));
}

static DotGraph *copy_graph(Agraph_t *source)
{
    DotGraph *graph = dot_graph_new();
    for (Agnode_t *node = agfstnode(source); node; node = agnxtnode(source, node)) {
        uint32_t number = node_number(graph, node);
        for (Agsym_t *key = NULL; (key = agnxtattr(source, AGNODE, key));)
            dot_graph_set_node(graph, number, field_of(key->name), field_of(agxget(node, key)));
    }
    for (Agnode_t *node = agfstnode(source); node; node = agnxtnode(source, node))
        for (Agedge_t *edge = agfstout(source, node); edge; edge = agnxtout(source, edge)) {
            DotEdge *copy =
                dot_graph_add_edge(graph, node_number(graph, node), node_number(graph, aghead(edge)), 0);
            for (Agsym_t *key = NULL; (key = agnxtattr(source, AGEDGE, key));)
                dot_graph_set_edge(graph, copy, field_of(key->name), field_of(agxget(edge, key)));
        }
    return graph;
}

static int read_chunk(void *channel, char *buffer, int size)
{
    const char **rest = channel;
    size_t length = strnlen(*rest, size);
    memcpy(buffer, *rest, length);
    *rest += length;
    return (int)length;
}

/* The library's scanner keeps its state between files, so each file is read to its end. */
static Agraph_t *read_graphs(const char *text, unsigned *count)
{
    static Agiodisc_t input = {.afread = read_chunk};
    static Agdisc_t discipline = {.mem = &AgMemDisc, .id = &AgIdDisc, .io = &input};
    Agraph_t *first = agread(&text, &discipline);
    *count = first != NULL;
    for (Agraph_t *more; first && (more = agread(&text, &discipline)); ++*count)
        agclose(more);
    return first;
}

static bool reads_a_graph(const char *text)
{
    unsigned count;
    g_autoptr(Agraph_t) graph = read_graphs(text, &count);
    return graph;
}

/* A comment, string or HTML label left open after a graph or a mistake goes unreported, and would swallow
 * the next file. This ends it, by trying each kind of closing mark; a wrong mark does no harm. */
static bool close_open_token(size_t text_length)
{
    if (reads_a_graph("digraph {}"))
        return false;
    g_autofree char *brackets = g_strnfill(text_length, '>');
    const char *const closings[] = {"*/ x", "\" x", brackets};
    for (size_t i = 0; i < G_N_ELEMENTS(closings) && !agreseterrors(); i++)
        reads_a_graph(closings[i]);
    return true;
}

static void report_syntax_error(const char *name, GError **error)
{
    g_autofree char *message = aglasterr();
    g_autoptr(GRegex) pattern = g_regex_new("in line (\\d+)(.*)", 0, 0, NULL);
    g_autofree char *valid = g_utf8_make_valid(message ? message : "", -1);
    g_auto(GStrv) parts = g_regex_split(pattern, valid, 0);
    if (g_strv_length(parts) >= 3)
        fail_at(error, name, strtoul(parts[1], NULL, 10), "DOT syntax error%s", parts[2]);
    else
        fail_at(error, name, 0, "DOT syntax error");
}

DotGraph *dot_parse(Text *text, const char *name, GError **error)
{
    /* In a strict graph the library would silently drop parallel edges, which are transitions. */
    char *first_word = text->bytes + (dot_skip_comments(text->bytes) - text->bytes);
    if (g_ascii_strncasecmp(first_word, "strict", strlen("strict")) == 0)
        memset(first_word, ' ', strlen("strict"));

    agseterr(AGMAX);
    agreseterrors();
    agsetfile(NULL);
    unsigned count;
    g_autoptr(Agraph_t) source = read_graphs(text->bytes, &count);
    if (agreseterrors() >= AGERR) {
        report_syntax_error(name, error);
        close_open_token(text->length);
        return NULL;
    }
    if (close_open_token(text->length))
        fail_at(error, name, 0,
                "DOT syntax error: the file ends inside a comment, a string or an HTML label");
    else if (!source)
        fail_at(error, name, 0, "there is no DOT graph here");
    else if (count > 1)
        fail_at(error, name, 0, "the file holds %u graphs; keep one machine to a file", count);
    else if (!agisdirected(source))
        fail_at(error, name, 0, "the graph is undirected; a machine is a 'digraph' with '->' edges");
    else
        return copy_graph(source);
    return NULL;
}
