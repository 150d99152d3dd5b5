#pragma once

#include "learn/merge/fold_trail.h"

/* The fold for at most two inputs, where a node is one row of 16 bytes. */

/* Enters a tree node, with its packed label. */
void rows_plant(Fold *fold, uint32_t node, uint32_t label);

/* Works out a node's mass and sketch from those of its children. */
void rows_summarise(Fold *fold, uint32_t node);

int32_t rows_test(Fold *fold, uint32_t state, const Blue *blue);
/* Folds, or leaves all as it was. The pairs stay in the queue, and their number in `pairs`. */
int32_t rows_merge(Fold *fold, uint32_t state, const Blue *blue, size_t *pairs);
