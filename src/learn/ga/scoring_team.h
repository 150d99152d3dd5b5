#pragma once

#include "learn/ga/attempt.h"

/* Scores a generation on the problem's threads. */
typedef struct ScoringTeam ScoringTeam;

ScoringTeam *scoring_team_new(const Problem *problem, uint32_t generation_size);
void scoring_team_free(ScoringTeam *team);

/* How many genomes it scores in a few milliseconds, and at least enough to fill its vectors. */
uint32_t scoring_team_batch(const ScoringTeam *team);

/* As `scorer_run`. */
void scoring_team_run(ScoringTeam *team, Gene *genomes, uint32_t size, uint64_t *losses);
