#pragma once

#include "learn/evolve/beam/endings.h"

/* Two of the first nodes of the prefix tree, taken for one state. */
typedef struct {
    uint16_t node, other;
} NodePair;

/* A node of the prefix tree that leads to a state. */
typedef struct {
    uint32_t node, state;
    uint32_t earlier; /* of the same state, or NONE */
} CoreMember;

typedef struct {
    uint32_t same_as;  /* itself, or an earlier state that it was merged into */
    uint32_t latest;   /* member, or NONE */
    uint32_t mass;     /* how often words pass it or end there */
    uint32_t shortest; /* the first of its nodes */
    bool inner;
} CoreState;

/* The top of the prefix tree after a few merges, as a partial machine. Words pass through its inner states,
 * and stop at its leaves with an ending still to read. State 0 is the initial one. One core serves one
 * thread. */
typedef struct {
    const Endings *endings;
    uint32_t room;        /* for states */
    uint32_t size, inner; /* the inner states come first, breadth first */
    CoreState *states;
    uint32_t *next; /* by state, then input; NONE where no word goes */
    CoreMember *members;
    uint32_t member_count;
    /* For numbering. */
    CoreState *spare_states;
    uint32_t *spare_next, *order, *number;
} Core;

Core *core_new(const Endings *endings);
void core_free(Core *core);

/* Makes the merges and those that they imply, whatever the labels say. Then opens the leaves that `busy`
 * words reach. Returns false if that takes more than LARGEST_CORE states. */
bool core_build(Core *core, const NodePair *merges, uint32_t count, uint32_t busy);

/* The transitions between its inner states, with no outputs. */
Machine *core_machine(const Core *core);
