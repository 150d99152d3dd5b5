#pragma once

#include "learn/evolve/walks/walk_fold.h"

/* A board on which evidence is the bits that a merge saves in describing the words as walks. It has
 * its own prior, and leaves quiet edges undefined. */
Board *walk_board_new(const Walks *walks);
