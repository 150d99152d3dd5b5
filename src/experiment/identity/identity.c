#include "experiment/identity/identity.h"

#include "base/random.h"
#include "experiment/identity/fingerprint.h"

/* Beside the kind's own file, all that lies between a plan and a graded run follows from this one. */
static const char HARNESS_SOURCE[] = "experiment/run/harness.c";

static int64_t as_id(uint64_t hash)
{
    return (int64_t)(hash >> 1);
}

static uint64_t mix(uint64_t hash, const uint64_t *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        hash = random_seed_from_number(hash, numbers[i]);
    return hash;
}

/* With `defaults`, only the values that differ, so that a new parameter changes no seed. */
static uint64_t mix_settings(uint64_t hash, const Settings *settings, const Settings *defaults)
{
    for (const Parameter *row = settings_table(settings); row->name; row++) {
        const char *value = settings_text(settings, row->name);
        if (!defaults || !g_str_equal(value, settings_text(defaults, row->name)))
            hash = random_seed_from_text(random_seed_from_text(hash, row->name), value);
    }
    return hash;
}

void family_identify(Family *family)
{
    const TargetFacts *facts = &family->source.facts;
    uint64_t parts[] = {facts->states, facts->inputs, facts->outputs, facts->digest, family->copy};
    family->seed = as_id(mix(random_seed_from_text(0, facts->kind), parts, G_N_ELEMENTS(parts)));
    if (source_generator(&family->source))
        family->seed = as_id(random_seed_from_text(family->seed, source_generator(&family->source)));
    family->id = as_id(random_seed_from_number(family->seed, facts->test_digest));
}

static uint64_t problem_fingerprint(const ProblemKind *problem)
{
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    g_ptr_array_add(sources, (void *)HARNESS_SOURCE);
    g_ptr_array_add(sources, (void *)problem->source);
    return fingerprint_of(sources);
}

static uint64_t identify_cells(Plan *plan, uint64_t hash)
{
    plan->instances = 0;
    for (guint c = 0; c < plan->cells->len; c++) {
        Cell *cell = &g_array_index(plan->cells, Cell, c);
        const Family *family = cell->family;
        cell->fingerprint = c && cell[-1].family->problem == family->problem
                                ? cell[-1].fingerprint
                                : problem_fingerprint(family->problem);
        uint64_t parts[] = {family->id, cell->sampling->hash, cell->fingerprint};
        cell->id = as_id(mix(plan->seed, parts, G_N_ELEMENTS(parts)));
        plan->instances += cell->count;
        hash = mix(hash, (uint64_t[]){cell->id, cell->count}, 2);
        if (!c || cell[-1].family != family)
            hash = random_seed_from_text(hash, family->name);
    }
    return hash;
}

static void identify_contender(const Plan *plan, Contender *contender)
{
    g_autoptr(GPtrArray) sources = method_sources(contender->method, contender->settings);
    g_autoptr(Settings) defaults = method_settings(contender->method);
    uint64_t hash = random_seed_from_text(0, contender->method->name);
    contender->fingerprint = fingerprint_of(sources) ^ contender->outside_files;
    contender->seed = mix_settings(hash, contender->settings, defaults);
    hash = mix_settings(mix_settings(hash, contender->settings, NULL), contender->rules, NULL);
    hash = random_seed_from_text(hash, settings_text(plan->budget, "seconds"));
    contender->id = as_id(mix(hash, (uint64_t[]){plan->evaluations, contender->fingerprint}, 2));
}

void plan_identify(Plan *plan)
{
    uint64_t hash = identify_cells(plan, random_seed_from_text(plan->repeats, plan->name));
    g_autoptr(GHashTable) last_with_id = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (guint c = 0; c < plan->contenders->len; c++) {
        Contender *contender = plan->contenders->pdata[c];
        identify_contender(plan, contender);
        const Contender *twin = g_hash_table_lookup(last_with_id, &contender->id);
        contender->twin = twin ? twin->twin + 1 : 0;
        g_hash_table_insert(last_with_id, &contender->id, contender);
        hash = mix(hash, (uint64_t[]){contender->id, contender == plan->reference}, 2);
        hash = random_seed_from_text(hash, contender->label);
    }
    plan->id = as_id(hash);
    plan->runs = plan->instances * plan->repeats * plan->contenders->len;
}

static uint64_t stream(const Plan *plan, const Job *job, const char *purpose)
{
    uint64_t parts[] = {plan_cell(plan, job->cell)->family->seed, job->number};
    return mix(random_seed_from_text(plan->seed, purpose), parts, G_N_ELEMENTS(parts));
}

uint64_t target_seed(const Plan *plan, const Job *job)
{
    return stream(plan, job, "target");
}

uint64_t sample_seed(const Plan *plan, const Job *job)
{
    return random_seed_from_number(stream(plan, job, "sample"), plan_cell(plan, job->cell)->sampling->hash);
}

uint64_t run_seed(const Plan *plan, const Job *job)
{
    uint64_t parts[] = {plan_contender(plan, job->contender)->seed, job->repeat};
    return mix(sample_seed(plan, job), parts, G_N_ELEMENTS(parts)) >> 11;
}

RunKey run_key(const Plan *plan, const Job *job)
{
    return (RunKey){plan_cell(plan, job->cell)->id, job->number, job->repeat,
                    plan_contender(plan, job->contender)->id};
}
