#include "formats/dot/graph.h"

#include <string.h>

DotGraph *dot_graph_new(void)
{
    DotGraph *graph = g_new(DotGraph, 1);
    *graph = (DotGraph){.ids = interner_new(),
                        .labels = interner_new(),
                        .nodes = g_array_new(false, false, sizeof(DotNode)),
                        .edges = g_array_new(false, false, sizeof(DotEdge)),
                        .unused = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    return graph;
}

void dot_graph_free(DotGraph *graph)
{
    if (!graph)
        return;
    interner_free(graph->ids);
    interner_free(graph->labels);
    g_array_unref(graph->nodes);
    g_array_unref(graph->edges);
    g_free(graph->kind);
    g_hash_table_unref(graph->unused);
    g_free(graph);
}

uint32_t dot_graph_node(DotGraph *graph, Span id)
{
    uint32_t node = interner_add(graph->ids, id.start, id.length);
    if (node == graph->nodes->len)
        g_array_append_vals(graph->nodes, &(DotNode){.label = NONE}, 1);
    return node;
}

DotEdge *dot_graph_add_edge(DotGraph *graph, uint32_t from, uint32_t to, uint32_t line)
{
    DotEdge edge = {.from = from, .to = to, .label = NONE, .support = NONE, .line = line};
    g_array_append_val(graph->edges, edge);
    return &g_array_index(graph->edges, DotEdge, graph->edges->len - 1);
}

static inline bool is(Span span, const char *word)
{
    return span.length == strlen(word) && memcmp(span.start, word, span.length) == 0;
}

static bool mentions(Span span, const char *word)
{
    return memmem(span.start, span.length, word, strlen(word));
}

static uint32_t label_of(DotGraph *graph, Span value)
{
    return value.length && !is(value, "\\N") ? interner_add(graph->labels, value.start, value.length) : NONE;
}

static void set_marker_attribute(DotGraph *graph, Span key, Span value)
{
    if (is(key, "kind")) {
        g_free(graph->kind);
        graph->kind = value.length ? g_strndup(value.start, value.length) : NULL;
    } else if (mentions(key, "unused_")) {
        g_hash_table_insert(graph->unused, g_strndup(key.start, key.length),
                            g_strndup(value.start, value.length));
    }
}

void dot_graph_set_node(DotGraph *graph, uint32_t number, Span key, Span value)
{
    DotNode *node = &g_array_index(graph->nodes, DotNode, number);
    if (is(key, "label")) {
        node->label = is(value, interner_name(graph->ids, number)) ? NONE : label_of(graph, value);
    } else if (is(key, "shape")) {
        node->double_circle = is(value, "doublecircle") || is(value, "doubleoctagon");
        node->point = is(value, "point");
        node->borderless = is(value, "none") || is(value, "plaintext") || is(value, "plain");
    } else if (is(key, "style")) {
        node->bold = mentions(value, "bold");
        node->invisible = mentions(value, "invis");
    } else if (is(key, "peripheries")) {
        node->two_peripheries = is(value, "2");
    } else if (is(key, "color")) {
        node->red = is(value, "red");
    } else if (is(key, "known")) {
        node->unknown = is(value, "false");
    } else if (strcmp(interner_name(graph->ids, number), "__start0") == 0) {
        set_marker_attribute(graph, key, value);
    }
}

static uint32_t count_of(Span value)
{
    uint64_t count = 0;
    for (size_t i = 0; i < value.length; i++) {
        if (!g_ascii_isdigit(value.start[i]))
            return NONE;
        count = MIN(10 * count + (value.start[i] - '0'), NONE - 1);
    }
    return value.length ? count : NONE;
}

void dot_graph_set_edge(DotGraph *graph, DotEdge *edge, Span key, Span value)
{
    if (is(key, "label"))
        edge->label = label_of(graph, value);
    else if (is(key, "support"))
        edge->support = count_of(value);
    else if (is(key, "known"))
        edge->unknown = is(value, "false");
}
