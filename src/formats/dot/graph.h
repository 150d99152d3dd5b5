#pragma once

#include "formats/field.h"
#include "formats/format.h"
#include "formats/interner.h"

/* What a DOT file says, as far as it matters to a machine. */

typedef struct {
    uint32_t label; /* in `labels`; NONE when there is none, or it is the id */
    bool double_circle, two_peripheries, red, bold, point, borderless, invisible, unknown;
} DotNode;

typedef struct {
    uint32_t from, to, label;
    uint32_t support; /* NONE when not given */
    uint32_t line;    /* 0 when not known */
    bool unknown;
} DotEdge;

typedef struct {
    Interner *ids, *labels;
    GArray *nodes, *edges;
    /* From the start marker of a file that we wrote; else NULL and empty. */
    char *kind;
    GHashTable *unused; /* lists of symbols, by attribute */
} DotGraph;

DotGraph *dot_graph_new(void);
void dot_graph_free(DotGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DotGraph, dot_graph_free)

/* The number of the node, which is added if new. */
uint32_t dot_graph_node(DotGraph *graph, Field id);
/* The edge stays valid until the next is added. */
DotEdge *dot_graph_add_edge(DotGraph *graph, uint32_t from, uint32_t to, uint32_t line);

/* An empty value unsets, and attributes without meaning are ignored. */
void dot_graph_set_node(DotGraph *graph, uint32_t number, Field key, Field value);
void dot_graph_set_edge(DotGraph *graph, DotEdge *edge, Field key, Field value);

/* Any DOT, through libcgraph, which allows one thread at a time. */
DotGraph *dot_parse(Text *text, const char *name, GError **error);

/* The same graph, many times faster, for a file of plain node and edge statements; NULL for any other. */
DotGraph *dot_scan(const Text *text);

/* Where the first word stands, after blanks and comments. */
const char *dot_skip_comments(const char *text);
