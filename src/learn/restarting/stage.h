#pragma once

#include "automata/restarting/requirements.h"
#include "base/random.h"
#include "learn/search.h"

/* The few requirements that candidates are scored on. It starts with the shortest, and grows by those that a
 * candidate which meets it still fails, so a population is always seeded from an easier problem. */
typedef struct Stage Stage;

enum { REMEMBERED_FAILURES = 6 };

/* The penalty of a candidate that the search had no time to score. */
#define NO_PENALTY_KNOWN UINT64_MAX

typedef struct {
    uint64_t penalty; /* 0 when all are met; the positive ones together weigh as much as the negative ones */
    uint64_t behaviour; /* a hash of which are unmet */
    uint32_t unmet;
    uint32_t failures[REMEMBERED_FAILURES]; /* in the requirements: the shortest unmet, then random ones */
} StageScore;

/* Borrows sorted requirements. */
Stage *stage_new(const Requirements *requirements, const Search *search);
void stage_free(Stage *stage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stage, stage_free)

/* Changes whenever the stage grows, which outdates all scores. */
uint32_t stage_size(const Stage *stage);
uint64_t stage_worst_penalty(const Stage *stage);

/* Scores the loaded automaton. It stops early once the penalty passes `cutoff`. */
StageScore stage_score(const Stage *stage, Simulator *simulator, uint64_t cutoff, Random *random);

/* Whether the loaded automaton meets every requirement. If not, the first few that it fails join the stage.
 * An interruption gives false. */
bool stage_confirm(Stage *stage, Simulator *simulator);

/* What the requirements say of a word, as far as is quickly known; else VERDICT_UNDECIDED. */
Verdict stage_label(const Stage *stage, Word word);

/* The stage's requirements. The caller frees them. */
Requirements *stage_requirements(const Stage *stage);
