#pragma once

#include "learn/merge/fold.h"

/* Says whose scores a decision makes stale. What lies among the states is settled, so a test depends only on
 * its own blue tree and on the places where it leaves them: other blue trees, missing transitions and missing
 * labels. Those are also all that a merge changes. For folds with more than two inputs, whose fringe is wide.
 */
typedef struct Watch Watch;

Watch *watch_new(Fold *fold, void (*make_stale)(uint32_t blue, void *context), void *context);
void watch_free(Watch *watch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Watch, watch_free)

/* Call right after a test of `blue` has succeeded. */
void watch_note_test(Watch *watch, uint32_t blue);

/* Call right before the decision. */
void watch_note_promotion(Watch *watch, uint32_t blue);
void watch_note_merge(Watch *watch, uint32_t state, uint32_t blue);
