#include "learn/exact/scout.h"

#include "base/random.h"
#include "learn/evolve/evolve.h"

/* What one evaluation of `evolve` takes, in a finding's units: measured as 2 to 6 on thin Mealy samples. */
enum { EFFORT_PER_EVALUATION = 4 };

/* The first run is as long as the proof has been by then. Much shorter ones get nowhere. */
enum { FIRST_DUE = 1 << 19, FIRST_DUE_PER_STEP = 256 };

/* Each run is longer than the last by GROWTH, and is followed by a rest of some times its length. */
enum { GROWTH = 2, REST = 2, REST_WHEN_SETTLED = 12 };

static uint64_t first_due(const Task *task)
{
    return FIRST_DUE + FIRST_DUE_PER_STEP * (uint64_t)task->sample->steps;
}

bool scout_is_due(const Scout *scout, const Task *task, uint64_t effort)
{
    return effort >= MAX(scout->due, first_due(task));
}

uint32_t scout_run(Scout *scout, const Task *task, Search *search, uint32_t goal, uint64_t effort)
{
    Task errand = *task;
    errand.noise = 0;
    errand.seed = random_seed_from_number(task->seed, scout->runs++);
    uint64_t wanted = MAX(GROWTH * scout->evaluations, first_due(task) / EFFORT_PER_EVALUATION);
    Meter meter = {search, .rationed = true, .allowance = search_allowance(search, wanted)};
    g_autoptr(Search) own =
        evolve_errand(&errand, &meter, MAX(search_limits(search)->goal_states, goal), false);
    search_spend(search, meter.evaluations);

    const SearchResult *result = search_result(own);
    scout->settled = result->evaluations < search_limits(own)->evaluations || result->states == scout->states;
    scout->states = result->states;
    scout->evaluations = wanted;
    uint64_t rest = wanted * EFFORT_PER_EVALUATION * (scout->settled ? REST_WHEN_SETTLED : REST);
    scout->due = effort + rest;
    if (!result->answer || result->errors)
        return NONE;
    /* Offering minimises again, which is slow on the huge answer of a run that has got nowhere. */
    if (result->states < search_result(search)->states || search_result(search)->errors)
        search_offer(search, result->answer, task->sample);
    return result->states;
}
