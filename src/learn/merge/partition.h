#pragma once

#include "base/random.h"
#include "learn/merge/fold.h"
#include "learn/meter.h"

/* Partitions of a prefix tree's nodes, as a block number for each node. A consistent machine is one, by the
 * state that each node reaches, and is the compact way to keep it. */

void partition_from_machine(const PrefixTree *tree, const Machine *machine, uint32_t *block);

/* Into at most `blocks` blocks. */
void partition_at_random(const PrefixTree *tree, uint32_t blocks, Random *random, uint32_t *block);

/* Folds the nodes of each block, all numbered below `blocks`, into one state. The first node of a block to be
 * decided settles its transition for all, and a node that its block's state does not fit goes to the first
 * state that it does fit, or to a new one. Returns false, with the fold unfinished, if the meter stops. */
bool partition_fold(Fold *fold, const uint32_t *block, uint32_t blocks, Meter *meter);
