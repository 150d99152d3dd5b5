#include "learn/evolve/anneal.h"

#include "automata/guesses.h"
#include "learn/evolve/constants.h"
#include "learn/evolve/mutation.h"
#include "learn/evolve/variation.h"
#include "learn/ga/local_search.h"

enum { STEPS_PER_WORK = 8, LEAST_WORK = 60 }; /* of an evaluation */

static Settings *usual_settings(void)
{
    Settings *settings = method_settings(&anneal_method);
    method_resolve(&anneal_method, settings, NULL);
    return settings;
}

/* Of the evaluations in one cooling. */
static uint64_t cooling(const Settings *settings, const SampleTree *tree, uint64_t states)
{
    return settings_integer(settings, "sweeps") * states * states * tree->inputs;
}

static void anneal_one(Turn *turn, Task *errand, uint64_t evaluations, uint64_t work)
{
    const Space *space = turn->space;
    errand->seed = random_next(&turn->random);
    g_autoptr(Search) own =
        meter_errand(&turn->meter, evaluations, errand->max_states, space->tolerated_errors);
    turn->retires = !anneal_method.learn(errand, own, NULL);
    const SearchResult *result = search_result(own);
    turn->meter.work += work * result->evaluations + 16 * (uint64_t)errand->sample->steps;
    if (!meter_spend(&turn->meter, result->evaluations) || !result->answer ||
        result->errors > space->tolerated_errors + MENDED_ERRORS / MOST_MENDINGS)
        return;
    g_autoptr(Machine) draft = machine_without_guesses(result->answer, errand->sample);
    mutate_to_mend(turn, draft);
}

void anneal_tables(Turn *turn)
{
    const Space *space = turn->space;
    g_autoptr(Settings) settings = usual_settings();
    Task errand = *space->task;
    errand.settings = settings;
    errand.jobs = 1;
    uint64_t work = LEAST_WORK + errand.sample->steps / STEPS_PER_WORK;
    const Individual *fittest = turn->fittest[MODEL_LABELS];
    uint32_t found = fittest && !space->tree->model->noisy ? fittest->machine->states : UINT32_MAX, most = 2;
    bool too_large = individual_explains(fittest) && fittest->machine->states > MOST_ANNEALED_STATES;
    turn->hopeless = too_large || turn->quota > QUICK_ANNEALING;
    while (most < MIN(found - 1, MOST_ANNEALED_STATES) &&
           work * cooling(settings, space->tree, most + 1) <= 2 * turn->quota)
        most++;
    /* Each size gets the same work, which for a small table is many coolings. */
    while (!too_large && !turn->retires && turn->fittest[MODEL_LABELS] == fittest && turn_goes_on(turn)) {
        errand.max_states = MIN(most, 2 + variation_scale(&turn->random, most));
        anneal_one(turn, &errand, cooling(settings, space->tree, most) + 1, work);
    }
}

void anneal_add_sources(G_GNUC_UNUSED const Settings *settings, GPtrArray *sources)
{
    g_autoptr(Settings) usual = usual_settings();
    anneal_method.add_sources(usual, sources);
}
