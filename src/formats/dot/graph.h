#pragma once

#include "automata/interner.h"
#include "formats/format.h"

/* What a DOT file says, as far as it matters to a machine. */

typedef struct {
    uint32_t label; /* in `labels`; NONE when there is none, or it is the id */
    bool accepting, red, bold, point, borderless, invisible, unknown;
} DotNode;

typedef struct {
    uint32_t from, to, label;
    uint32_t support; /* NONE when not given */
    bool unknown;
} DotEdge;

typedef struct {
    Interner *ids, *labels;
    GArray *nodes, *edges;
    /* From the start marker of a file that we wrote; else NULL and empty. */
    char *kind;
    GString *unused_inputs, *unused_outputs; /* symbols that no label shows, each followed by a slash */
    GString *origin;                         /* see origin.h */
} DotGraph;

/* Reads a text that holds one graph, through libcgraph, which allows one thread at a time. */
DotGraph *dot_parse(Text *text, const char *name, GError **error);
void dot_graph_free(DotGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DotGraph, dot_graph_free)

/* Where the first word stands, after blanks and comments. */
const char *dot_skip_comments(const char *text);

/* Whether the text starts with the first word of any graph, or of a directed one. */
bool dot_opens_graph(const char *text);
bool dot_opens_digraph(const char *text);
