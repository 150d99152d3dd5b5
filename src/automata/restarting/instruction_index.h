#pragma once

#include "automata/restarting/automaton.h"

/* A hash table from a state and a window to the instructions that apply. It is cheap to rebuild, because a
 * genetic algorithm does so for every candidate. Empty when zeroed. */
typedef struct {
    Instruction instruction;
    uint32_t collision;    /* the next left-hand side in this bucket, or NONE */
    uint32_t alternative;  /* the next instruction with this left-hand side, or NONE */
    uint8_t kept, removed; /* by a restart: how many symbols of the window */
} IndexEntry;

typedef struct {
    IndexEntry *entries; /* numbered as the automaton's instructions */
    uint32_t *buckets;
    uint32_t shift, capacity;
    bool has_choice;
} InstructionIndex;

void instruction_index_build(InstructionIndex *index, const RestartingAutomaton *automaton);
void instruction_index_clear(InstructionIndex *index);

static inline uint32_t *instruction_index_bucket(const InstructionIndex *index, uint32_t state, Window window)
{
    return &index
                ->buckets[(window * 0x9e3779b97f4a7c15U + ((uint64_t)state << index->shift)) >> index->shift];
}

/* The first instruction that applies, or NONE. */
static inline uint32_t instruction_index_find(const InstructionIndex *index, uint32_t state, Window window)
{
    uint32_t at = *instruction_index_bucket(index, state, window);
    while (at != NONE &&
           (index->entries[at].instruction.window != window || index->entries[at].instruction.state != state))
        at = index->entries[at].collision;
    return at;
}
