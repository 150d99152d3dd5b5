#pragma once

#include "learn/merge/fold.h"
#include "learn/meter.h"

/* Picks the blue node to branch on: a heavy one with few alternatives. It remembers merges that have failed,
 * so it must be undone in step with the fold. */
typedef struct Chooser Chooser;

typedef struct {
    uint32_t blue;
    uint32_t count;
    /* Every state that the node may fit, the most promising first, then NONE if it may be promoted. */
    uint32_t *states;
} Alternatives;

Chooser *chooser_new(Fold *fold, uint32_t bound, Meter *meter);
void chooser_free(Chooser *chooser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Chooser, chooser_free)

/* The fringe must not be empty. The answer is valid until the next call, and worthless once the meter has
 * stopped. */
const Alternatives *chooser_choose(Chooser *chooser);

size_t chooser_mark(const Chooser *chooser);
void chooser_undo(Chooser *chooser, size_t mark);

/* Work done that the fold's own count leaves out, in the same units. */
uint64_t chooser_effort(const Chooser *chooser);
