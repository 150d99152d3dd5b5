#include "formats/dot/graph.h"

#include "base/error.h"
#include "base/memory.h"

#include <cgraph.h>
#include <stdlib.h>
#include <string.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Agraph_t, agclose)

void dot_graph_free(DotGraph *graph)
{
    if (!graph)
        return;
    interner_free(graph->ids);
    interner_free(graph->labels);
    g_array_unref(graph->nodes);
    g_array_unref(graph->edges);
    g_free(graph->kind);
    g_string_free(graph->unused_inputs, true);
    g_string_free(graph->unused_outputs, true);
    g_string_free(graph->origin, true);
    g_free(graph);
}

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

static bool starts_with_word(const char *text, const char *word)
{
    return g_ascii_strncasecmp(text, word, strlen(word)) == 0 && strchr(" \t\n{\"", text[strlen(word)]);
}

bool dot_opens_digraph(const char *text)
{
    return starts_with_word(text, "digraph");
}

bool dot_opens_graph(const char *text)
{
    return dot_opens_digraph(text) || starts_with_word(text, "strict") || starts_with_word(text, "graph");
}

static const char *attribute(void *object, const char *key)
{
    return agget(object, (char *)key) ?: "";
}

static bool attribute_is(void *object, const char *key, const char *value)
{
    return g_str_equal(attribute(object, key), value);
}

static uint32_t node_number(DotGraph *graph, Agnode_t *node)
{
    const char *id = agnameof(node);
    return interner_add(graph->ids, id, strlen(id));
}

static uint32_t label_number(DotGraph *graph, void *object)
{
    const char *label = attribute(object, "label");
    return *label && !g_str_equal(label, "\\N") ? interner_add(graph->labels, label, strlen(label)) : NONE;
}

static void copy_node(DotGraph *graph, Agnode_t *node)
{
    const char *id = interner_name(graph->ids, node_number(graph, node));
    const char *shape = attribute(node, "shape"), *style = attribute(node, "style");
    DotNode copy = {
        .label = attribute_is(node, "label", id) ? NONE : label_number(graph, node),
        .accepting = g_str_equal(shape, "doublecircle") || g_str_equal(shape, "doubleoctagon") ||
                     attribute_is(node, "peripheries", "2"),
        .point = g_str_equal(shape, "point"),
        .borderless = g_strv_contains((const char *[]){"none", "plaintext", "plain", NULL}, shape),
        .red = attribute_is(node, "color", "red"),
        .bold = strstr(style, "bold"),
        .invisible = strstr(style, "invis"),
        .unknown = attribute_is(node, "known", "false"),
    };
    g_array_append_val(graph->nodes, copy);
}

static void copy_edge(DotGraph *graph, Agedge_t *edge)
{
    guint64 support = NONE;
    g_ascii_string_to_unsigned(attribute(edge, "support"), 10, 0, NONE - 1, &support, NULL);
    DotEdge copy = {node_number(graph, agtail(edge)), node_number(graph, aghead(edge)),
                    label_number(graph, edge), support, attribute_is(edge, "known", "false")};
    g_array_append_val(graph->edges, copy);
}

static void copy_marker(DotGraph *graph, Agraph_t *source, Agnode_t *marker)
{
    graph->kind = *attribute(marker, "kind") ? g_strdup(attribute(marker, "kind")) : NULL;
    for (Agsym_t *key = NULL; (key = agnxtattr(source, AGNODE, key));)
        if (g_str_has_prefix(key->name, "unused_inputs"))
            g_string_append(graph->unused_inputs, agxget(marker, key));
        else if (g_str_has_prefix(key->name, "unused_outputs"))
            g_string_append(graph->unused_outputs, agxget(marker, key));
        else if (g_str_has_prefix(key->name, "origin"))
            g_string_append(graph->origin, agxget(marker, key));
}

static DotGraph *copy_graph(Agraph_t *source)
{
    DotGraph *graph = g_new(DotGraph, 1);
    *graph = (DotGraph){.ids = interner_new(),
                        .labels = interner_new(),
                        .nodes = g_array_new(false, false, sizeof(DotNode)),
                        .edges = g_array_new(false, false, sizeof(DotEdge)),
                        .unused_inputs = g_string_new(NULL),
                        .unused_outputs = g_string_new(NULL),
                        .origin = g_string_new(NULL)};
    for (Agnode_t *node = agfstnode(source); node; node = agnxtnode(source, node))
        copy_node(graph, node);
    for (Agnode_t *node = agfstnode(source); node; node = agnxtnode(source, node))
        for (Agedge_t *edge = agfstout(source, node); edge; edge = agnxtout(source, edge))
            copy_edge(graph, edge);
    Agnode_t *marker = agnode(source, (char *)"__start0", false);
    if (marker)
        copy_marker(graph, source, marker);
    return graph;
}

/* The reading under way. The library keeps its own state in globals too, and its hooks take no context. */
typedef struct {
    const char *preamble, *rest;
    uint64_t edges_left, objects;
    const char *excess; /* why the reading was cut short */
} Reading;
static Reading reading;

/* What the library has read past a graph's end, some versions keep for the next call and others drop. So it
 * is never handed anything past a closing brace. */
static int read_chunk(G_GNUC_UNUSED void *channel, char *buffer, int size)
{
    const char **from = *reading.preamble ? &reading.preamble : &reading.rest;
    int length = 0;
    while (!reading.excess && length < size && **from && (!length || buffer[length - 1] != '}'))
        buffer[length++] = *(*from)++;
    return length;
}

/* Two things make a graph grow with the square of its text. One is "{a b ...} -> {c d ...}". */
static long number_object(void *state, int type, char *name, IDTYPE *id, int create)
{
    if (type == AGEDGE && create && !reading.edges_left--) {
        reading.edges_left = 0;
        reading.excess = "arrows between groups of nodes stand for far more edges than a machine has";
        return 0;
    }
    return AgIdDisc.map(state, type, name, id, create);
}

/* The other is that every node and edge gets room for each attribute that any of them has. */
static void register_object(void *state, int type, void *object)
{
    enum { OBJECTS_BETWEEN_COUNTS = 63, MOST_ATTRIBUTES = 256 };
    AgIdDisc.idregister(state, type, object);
    if (type == AGRAPH || ++reading.objects % OBJECTS_BETWEEN_COUNTS)
        return;
    uint64_t attributes = 0;
    for (Agsym_t *key = NULL; (key = agnxtattr(agroot(object), AGNODE, key));)
        attributes += !g_str_has_prefix(key->name, "unused_"); /* our own long lists come in parts */
    for (Agsym_t *key = NULL; (key = agnxtattr(agroot(object), AGEDGE, key));)
        attributes++;
    if (attributes > MOST_ATTRIBUTES)
        reading.excess = "it has too many different attributes";
}

/* Reads one graph, and moves `*text` past it. */
static Agraph_t *read_graph(const char **text)
{
    static Agiodisc_t reader = {.afread = read_chunk};
    static Agiddisc_t numbering;
    static Agdisc_t discipline;
    numbering = AgIdDisc;
    numbering.map = number_object;
    numbering.idregister = register_object;
    discipline = AgDefaultDisc;
    discipline.io = &reader;
    discipline.id = &numbering;
    /* Older versions count lines on from the last file, unless a line directive says otherwise. */
    reading = (Reading){.preamble = "\n# 1\n", .rest = *text, .edges_left = strlen(*text)};
    Agraph_t *graph = agread(&reading, &discipline);
    *text = reading.rest;
    return graph;
}

static bool reads_a_graph(const char *text)
{
    g_autoptr(Agraph_t) graph = read_graph(&text);
    return graph;
}

/* In older versions a comment, string or HTML label left open after a mistake would swallow the next file.
 * This ends it, by trying each kind of closing mark; a wrong mark does no harm. */
static void close_open_token(size_t text_length)
{
    if (reads_a_graph("digraph {}"))
        return;
    g_autofree char *brackets = g_strnfill(text_length, '>');
    const char *const closings[] = {"*/ x", "\" x", brackets};
    for (size_t i = 0; i < G_N_ELEMENTS(closings) && !agreseterrors(); i++)
        reads_a_graph(closings[i]);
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

static bool check_nothing_follows(const char *text, const char *graph_end, const char *name, GError **error)
{
    const char *rest = dot_skip_comments(graph_end);
    if (!*rest)
        return true;
    uint32_t line = 1;
    for (; text < rest; text++)
        line += *text == '\n';
    return fail_at(error, name, line, "%s",
                   dot_opens_graph(rest) ? "a second graph begins here; keep one machine to a file"
                                         : "DOT syntax error: text after the graph's closing brace");
}

#define NO_BREAK_SPACE "\xc2\xa0"

static bool check_name(const char *word, const char *file, GError **error)
{
    return !(g_str_has_prefix(word, NO_BREAK_SPACE) || g_str_has_suffix(word, NO_BREAK_SPACE)) ||
           fail_at(error, file, 0, "DOT takes the no-break space in '%s' for a letter; use plain blanks",
                   word);
}

/* Text that was copied from a web page would otherwise read as another machine. */
static bool check_names(Agraph_t *source, const char *file, GError **error)
{
    for (Agnode_t *node = agfstnode(source); node; node = agnxtnode(source, node))
        if (!check_name(agnameof(node), file, error))
            return false;
    for (int type = AGNODE; type <= AGEDGE; type++)
        for (Agsym_t *key = NULL; (key = agnxtattr(source, type, key));)
            if (!check_name(key->name, file, error))
                return false;
    return true;
}

/* The library aborts when memory runs out. It takes some hundred bytes for each node and edge. */
static bool check_memory(const Text *text, const char *name, GError **error)
{
    enum { BYTES_AN_EDGE = 600, BYTES_A_CHARACTER = 4 };
    uint64_t edges = 0;
    for (const char *at = text->bytes; (at = strchr(at, '>')); at++)
        edges += at > text->bytes && at[-1] == '-';
    g_autofree char *job = g_strdup_printf("%s: this graph", name);
    return memory_check(BYTES_AN_EDGE * edges + BYTES_A_CHARACTER * text->length, job, error);
}

DotGraph *dot_parse(Text *text, const char *name, GError **error)
{
    if (!check_memory(text, name, error))
        return NULL;
    /* In a strict graph the library would silently drop parallel edges, which are transitions. */
    char *first_word = text->bytes + (dot_skip_comments(text->bytes) - text->bytes);
    if (g_ascii_strncasecmp(first_word, "strict", strlen("strict")) == 0)
        memset(first_word, ' ', strlen("strict"));

    agseterr(AGMAX);
    agreseterrors();
    const char *rest = text->bytes;
    g_autoptr(Agraph_t) source = read_graph(&rest);
    bool faulty = agreseterrors() >= AGERR;
    if (reading.excess || faulty || !source) {
        if (reading.excess)
            fail_at(error, name, 0, "%s", reading.excess);
        else if (faulty)
            report_syntax_error(name, error);
        else
            fail_at(error, name, 0, "there is no DOT graph here");
        close_open_token(text->length);
        return NULL;
    }
    if (!agisdirected(source)) {
        fail_at(error, name, 0, "the graph is undirected; a machine is a 'digraph' with '->' edges");
        return NULL;
    }
    return check_nothing_follows(text->bytes, rest, name, error) && check_names(source, name, error)
               ? copy_graph(source)
               : NULL;
}
