#include "learn/ga/scoring_team.h"

enum { BATCH_CYCLES = 10000000 };

typedef struct {
    Scorer *scorer;
    Gene *genomes;
    uint32_t size;
    uint64_t *losses;
} Share;

struct ScoringTeam {
    size_t stride;
    uint32_t members, batch;
    GThreadPool *helpers; /* the caller takes the first share itself */
    GAsyncQueue *finished;
    Share shares[];
};

static void score_share(void *data, void *finished)
{
    Share *share = data;
    scorer_run(share->scorer, share->genomes, share->size, share->losses);
    g_async_queue_push(finished, share);
}

ScoringTeam *scoring_team_new(const Problem *problem, uint32_t generation_size)
{
    ScoringTeam *team = g_malloc0(sizeof *team + problem->jobs * sizeof *team->shares);
    Scorer *first = team->shares[0].scorer =
        scorer_new(problem->objective, &problem->kernel, generation_size);
    uint32_t width = scorer_width(first);
    team->stride = problem->layout->shape.stride;
    team->members = MIN(problem->jobs, (generation_size + width - 1) / width);
    team->batch = (uint32_t)(BATCH_CYCLES / (scorer_cost(first) * width) + 1) * width * team->members;
    for (uint32_t i = 1; i < team->members; i++)
        team->shares[i].scorer = scorer_new(problem->objective, &problem->kernel, generation_size);
    if (team->members > 1) {
        team->finished = g_async_queue_new();
        team->helpers = g_thread_pool_new(score_share, team->finished, (int)team->members - 1, true, NULL);
    }
    return team;
}

void scoring_team_free(ScoringTeam *team)
{
    if (team->helpers) {
        g_thread_pool_free(team->helpers, false, true);
        g_async_queue_unref(team->finished);
    }
    for (uint32_t i = 0; i < team->members; i++)
        scorer_free(team->shares[i].scorer);
    g_free(team);
}

uint32_t scoring_team_batch(const ScoringTeam *team)
{
    return team->batch;
}

void scoring_team_run(ScoringTeam *team, Gene *genomes, uint32_t size, uint64_t *losses)
{
    Scorer *own = team->shares[0].scorer;
    uint32_t round = scorer_width(own) * team->members, shared = 0;
    uint32_t each = (size + round - 1) / round * scorer_width(own);
    for (uint32_t first = each; first < size; first += each) {
        Share *share = &team->shares[++shared];
        *share =
            (Share){share->scorer, genomes + first * team->stride, MIN(each, size - first), losses + first};
        g_thread_pool_push(team->helpers, share, NULL);
    }
    scorer_run(own, genomes, MIN(each, size), losses);
    while (shared--)
        g_async_queue_pop(team->finished);
}
