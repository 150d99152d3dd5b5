#pragma once

#include "learn/evolve/cascade/decision_tree.h"

/* A machine whose state is a few flags. Each is guarded only by flags that come before it. */
typedef struct {
    Flag flags[MOST_FLAGS];
    uint32_t size;
    Bits cost; /* with its outputs */
    bool consistent;
} Cascade;

/* What the last cascade to be judged did at each moment. */
typedef struct {
    const MomentSets *moments;
    uint32_t most_states; /* that an answer may have */
    uint64_t *holds;      /* a set for each guard */
    GArray *leaves;
    uint64_t *work;
} FlagReplay;

FlagReplay flag_replay_new(const MomentSets *moments, uint32_t most_states, uint64_t *work);
void flag_replay_clear(FlagReplay *replay);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FlagReplay, flag_replay_clear)

/* Removes the flags that have no rules, and sets the cost and consistency. Past `bar`, it only sets some cost
 * above that. */
void cascade_judge(Cascade *cascade, FlagReplay *replay, Bits bar);

/* The same as a minimal machine, from the leaves of its replay. */
Machine *cascade_machine(const Cascade *cascade, const FlagReplay *replay);
