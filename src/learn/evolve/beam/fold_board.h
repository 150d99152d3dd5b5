#pragma once

#include "learn/evolve/beam/board.h"
#include "learn/evolve/sample_tree.h"

/* A board for any kind of sample, on the fold that plain merging uses. It decides the busiest transition. */

/* False under noise, and for a sample with more evidence than a fold can count. */
bool fold_board_suits(const SampleTree *tree);

Board *fold_board_new(const SampleTree *tree);

/* Starts again, with those merges of `guide` that the sample allows. It may be partial or NULL. With a
 * `habit_guess` at the number of states, other than 0, a merge also has the evidence of habits. */
void fold_board_load(Board *board, const Machine *guide, uint32_t habit_guess);
