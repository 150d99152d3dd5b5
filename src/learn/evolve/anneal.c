#include "learn/evolve/anneal.h"

#include "automata/guesses.h"
#include "learn/evolve/constants.h"
#include "learn/evolve/mutation.h"
#include "learn/ga/local_search.h"

enum { STEPS_PER_WORK = 16, LEAST_WORK = 30 }; /* of an evaluation */

static Settings *usual_settings(void)
{
    Settings *settings = method_settings(&anneal_method);
    method_resolve(&anneal_method, settings, NULL);
    return settings;
}

void anneal_tables(Turn *turn)
{
    g_autoptr(Settings) settings = usual_settings();
    Task errand = *turn->space->task;
    errand.settings = settings;
    errand.seed = random_next(&turn->random);
    errand.jobs = 1;
    uint64_t work = LEAST_WORK + errand.sample->steps / STEPS_PER_WORK;
    g_autoptr(Search) own =
        meter_errand(&turn->meter, 1 + turn->quota / work, 0, turn->space->tolerated_errors);
    turn->retires = !anneal_method.learn(&errand, own, NULL);
    const SearchResult *result = search_result(own);
    turn->meter.work += work * result->evaluations + 16 * (uint64_t)errand.sample->steps;
    const Individual *fittest = turn->fittest[MODEL_LABELS];
    turn->hopeless = turn->quota > QUICK_ANNEALING ||
                     (individual_explains(fittest) && fittest->machine->states > MOST_ANNEALED_STATES);
    if (!meter_spend(&turn->meter, result->evaluations) || !result->answer ||
        result->errors > turn->space->tolerated_errors + MOST_MENDINGS)
        return;
    g_autoptr(Machine) draft = machine_without_guesses(result->answer, errand.sample);
    mutate_to_mend(turn, draft);
}

void anneal_add_sources(G_GNUC_UNUSED const Settings *settings, GPtrArray *sources)
{
    g_autoptr(Settings) usual = usual_settings();
    anneal_method.add_sources(usual, sources);
}
