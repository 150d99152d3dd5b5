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

uint32_t dot_graph_node(DotGraph *graph, Field id)
{
    uint32_t node = interner_add(graph->ids, id.bytes, id.length);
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

static bool mentions(Field field, const char *word)
{
    return memmem(field.bytes, field.length, word, strlen(word));
}

static uint32_t label_of(DotGraph *graph, Field value)
{
    return value.length && !field_is(value, "\\N") ? interner_add(graph->labels, value.bytes, value.length)
                                                   : NONE;
}

static void set_marker_attribute(DotGraph *graph, Field key, Field value)
{
    if (field_is(key, "kind")) {
        g_free(graph->kind);
        graph->kind = value.length ? g_strndup(value.bytes, value.length) : NULL;
    } else if (mentions(key, "unused_")) {
        g_hash_table_insert(graph->unused, g_strndup(key.bytes, key.length),
                            g_strndup(value.bytes, value.length));
    }
}

void dot_graph_set_node(DotGraph *graph, uint32_t number, Field key, Field value)
{
    DotNode *node = &g_array_index(graph->nodes, DotNode, number);
    if (field_is(key, "label")) {
        node->label = field_is(value, interner_name(graph->ids, number)) ? NONE : label_of(graph, value);
    } else if (field_is(key, "shape")) {
        node->double_circle = field_is(value, "doublecircle") || field_is(value, "doubleoctagon");
        node->point = field_is(value, "point");
        node->borderless =
            field_is(value, "none") || field_is(value, "plaintext") || field_is(value, "plain");
    } else if (field_is(key, "style")) {
        node->bold = mentions(value, "bold");
        node->invisible = mentions(value, "invis");
    } else if (field_is(key, "peripheries")) {
        node->two_peripheries = field_is(value, "2");
    } else if (field_is(key, "color")) {
        node->red = field_is(value, "red");
    } else if (field_is(key, "known")) {
        node->unknown = field_is(value, "false");
    } else if (strcmp(interner_name(graph->ids, number), "__start0") == 0) {
        set_marker_attribute(graph, key, value);
    }
}

static uint32_t count_of(Field value)
{
    uint64_t count = 0;
    for (size_t i = 0; i < value.length; i++) {
        if (!g_ascii_isdigit(value.bytes[i]))
            return NONE;
        count = MIN(10 * count + (value.bytes[i] - '0'), NONE - 1);
    }
    return value.length ? count : NONE;
}

void dot_graph_set_edge(DotGraph *graph, DotEdge *edge, Field key, Field value)
{
    if (field_is(key, "label"))
        edge->label = label_of(graph, value);
    else if (field_is(key, "support"))
        edge->support = count_of(value);
    else if (field_is(key, "known"))
        edge->unknown = field_is(value, "false");
}
