#include "learn/ga/scoring_team.h"

#include "base/parallel.h"

enum { BATCH_CYCLES = 10000000 };

struct ScoringTeam {
    size_t stride;
    uint32_t members, width, batch;
    Scorer *scorers[];
};

typedef struct {
    const ScoringTeam *team;
    Gene *genomes;
    uint32_t size;
    uint64_t *losses;
} Batch;

ScoringTeam *scoring_team_new(const Problem *problem, uint32_t generation_size)
{
    ScoringTeam *team = g_malloc0(sizeof *team + problem->jobs * sizeof *team->scorers);
    Scorer *first = team->scorers[0] = scorer_new(problem->objective, &problem->kernel, generation_size);
    team->stride = problem->layout->shape.stride;
    team->width = scorer_width(first);
    team->members = MIN(problem->jobs, (generation_size + team->width - 1) / team->width);
    team->batch =
        (uint32_t)(BATCH_CYCLES / (scorer_cost(first) * team->width) + 1) * team->width * team->members;
    for (uint32_t i = 1; i < team->members; i++)
        team->scorers[i] = scorer_new(problem->objective, &problem->kernel, generation_size);
    return team;
}

void scoring_team_free(ScoringTeam *team)
{
    for (uint32_t i = 0; i < team->members; i++)
        scorer_free(team->scorers[i]);
    g_free(team);
}

uint32_t scoring_team_batch(const ScoringTeam *team)
{
    return team->batch;
}

static void score_part(uint32_t part, uint32_t member, void *context)
{
    const Batch *batch = context;
    const ScoringTeam *team = batch->team;
    uint32_t first = part * team->width;
    scorer_run(team->scorers[member], batch->genomes + first * team->stride,
               MIN(team->width, batch->size - first), batch->losses + first);
}

void scoring_team_run(ScoringTeam *team, Gene *genomes, uint32_t size, uint64_t *losses)
{
    if (team->members == 1)
        scorer_run(team->scorers[0], genomes, size, losses);
    else
        parallel_for(team->members, (size + team->width - 1) / team->width, score_part,
                     &(Batch){team, genomes, size, losses});
}
