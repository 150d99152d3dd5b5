#pragma once

#include "formats/dot/graph.h"

/* Which nodes of a graph are states, and where the machine starts. */
typedef struct {
    const DotGraph *graph;
    uint32_t count;
    uint32_t *node;    /* by state */
    uint32_t *of_node; /* by node; NONE for one that only marks the start */
    uint32_t initial;  /* a state; NONE when the file marks none */
} DotStates;

/* `initial`, unless NULL, is the id or label of the start, whatever the file marks. */
DotStates *dot_states_find(const DotGraph *graph, const char *initial, const char *file, GError **error);
void dot_states_free(DotStates *states);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DotStates, dot_states_free)

const char *dot_state_id(const DotStates *states, uint32_t state);

/* What the nodes suggest about the kind of machine. */
typedef struct {
    bool accepting;    /* some state is marked as accepting */
    bool outputs;      /* every label is a name and an output */
    bool other_labels; /* some label is more than its node's id, so might be an output */
} StateClues;

StateClues dot_states_clues(const DotStates *states);

/* Sets the machine's names, and the outputs of a Moore machine (numbered by `outputs`) or DFA. */
void dot_states_describe(const DotStates *states, Machine *machine, Interner *outputs);
