#include "tuning/tuning.h"

#include "base/error.h"
#include "base/random.h"
#include "experiment/run/runner.h"
#include "report/statistics/measure.h"
#include "report/statistics/success.h"

/* The fewest blocks on which a paired test can tell anything. */
enum { FIRST_BLOCKS = 8 };

/* Where a contender races. */
typedef struct {
    uint32_t heat, candidate; /* NONE if it does not */
} Place;

/* A run waits for the end of its stage, since on a sample file its rivals decide what is too large. */
typedef struct {
    Job job;
    Measures measures;
} Finished;

static void heat_clear(void *data)
{
    Heat *heat = data;
    g_free(heat->name);
    g_ptr_array_unref(heat->contenders);
    g_clear_pointer(&heat->race, race_free);
}

static Place enter(Tuning *tuning, const Contender *contender, const char *name)
{
    Place place = {0};
    while (place.heat < tuning->heats->len &&
           !g_str_equal(g_array_index(tuning->heats, Heat, place.heat).name, name))
        place.heat++;
    if (place.heat == tuning->heats->len) {
        Heat heat = {g_strdup(name), g_ptr_array_new()};
        g_array_append_val(tuning->heats, heat);
    }
    Heat *heat = &g_array_index(tuning->heats, Heat, place.heat);
    g_ptr_array_add(heat->contenders, (void *)contender);
    place.candidate = heat->left++;
    return place;
}

Tuning *tuning_new(const Plan *plan, const char *pattern, Measure measure, GError **error)
{
    g_autoptr(Tuning) tuning = g_new(Tuning, 1);
    *tuning = (Tuning){plan,
                       measure,
                       g_array_new(false, false, sizeof(Heat)),
                       .places = g_array_new(false, false, sizeof(Place)),
                       .finished = g_array_new(false, false, sizeof(Finished)),
                       .fewest_states = new_nones(plan->cells->len)};
    g_array_set_clear_func(tuning->heats, heat_clear);
    for (guint i = 0; i < plan->contenders->len; i++) {
        const Contender *contender = plan_contender(plan, i);
        g_autofree char *name = g_strndup(contender->label, contender->stem);
        bool wanted = !pattern || g_pattern_match_simple(pattern, name) ||
                      g_str_equal(pattern, contender->method->name);
        Place place =
            wanted && contender->label[contender->stem] ? enter(tuning, contender, name) : (Place){NONE};
        g_array_append_val(tuning->places, place);
    }
    for (guint i = 0; i < tuning->heats->len; i++)
        g_array_index(tuning->heats, Heat, i).race = race_new(g_array_index(tuning->heats, Heat, i).left);
    tuning->has_one_target = true;
    for (guint i = 0; i < plan->cells->len; i++) {
        const Cell *cell = plan_cell(plan, i);
        tuning->widest = MAX(tuning->widest, cell->count);
        tuning->samples = MAX(tuning->samples, cell->sampling->number);
        tuning->has_one_target &=
            cell->count == 1 && g_str_equal(cell->family->name, plan_cell(plan, 0)->family->name);
    }
    if (!tuning->heats->len) {
        fail(error,
             "no method%s%s has a grid to race; give a parameter a list, as in 'population: [50, 200]'",
             pattern ? " called " : "", pattern ? pattern : "");
        return NULL;
    }
    tuning->store = store_open(NULL, STORE_WRITE, error);
    return tuning->store ? g_steal_pointer(&tuning) : NULL;
}

void tuning_free(Tuning *tuning)
{
    g_array_unref(tuning->heats);
    g_array_unref(tuning->places);
    g_array_unref(tuning->finished);
    g_free(tuning->fewest_states);
    g_clear_pointer(&tuning->store, store_close);
    g_free(tuning);
}

/* A layer takes one target from each cell, so every stage spans all sizes. Further samples follow, and
 * repeats come last. */
static uint64_t layer_of(const Tuning *tuning, const Job *job)
{
    uint64_t sample = plan_cell(tuning->plan, job->cell)->sampling->number;
    return ((job->repeat - 1) * tuning->samples + sample - 1) * tuning->widest + job->number - 1;
}

static bool layer_has(const Tuning *tuning, uint64_t layer, const Cell *cell)
{
    return layer % tuning->widest < cell->count &&
           layer / tuning->widest % tuning->samples + 1 == cell->sampling->number;
}

/* As in a report's Group. */
static uint64_t unit_of(const Tuning *tuning, const Job *job)
{
    const Cell *cell = plan_cell(tuning->plan, job->cell);
    if (tuning->has_one_target)
        return cell_is_drawn_by_chance(cell) ? job->cell + 1 : 0;
    return random_seed_from_text(job->number, cell->family->name);
}

static uint64_t layers(const Tuning *tuning)
{
    return tuning->widest * tuning->samples * tuning->plan->repeats;
}

bool tuning_is_over(const Tuning *tuning)
{
    bool undecided = false;
    for (guint i = 0; i < tuning->heats->len; i++)
        undecided |= g_array_index(tuning->heats, Heat, i).left > 1;
    return !undecided || tuning->layers_done == layers(tuning);
}

/* The heat in which the contender still has rivals, or NULL. */
static Heat *heat_of(const Tuning *tuning, uint32_t contender, uint32_t *candidate)
{
    Place place = g_array_index(tuning->places, Place, contender);
    Heat *heat = place.heat == NONE ? NULL : &g_array_index(tuning->heats, Heat, place.heat);
    *candidate = place.candidate;
    return heat && heat->left > 1 && !race_standing(heat->race, place.candidate)->dropped ? heat : NULL;
}

static bool is_wanted(G_GNUC_UNUSED const Plan *plan, const Job *job, void *context)
{
    const Tuning *tuning = context;
    uint64_t layer = layer_of(tuning, job);
    return layer >= tuning->layers_done && layer < tuning->layer_limit &&
           heat_of(tuning, job->contender, &(uint32_t){0});
}

static Score score_of(const Tuning *tuning, const Measures *measures)
{
    const Grades *grades = &measures->grades;
    RunResult run = {.solved = (int8_t)grades->solved,
                     .compact = (int8_t)grades->compact,
                     .equivalent = (int8_t)grades->equivalent,
                     .accuracy = grades->accuracy,
                     .step_accuracy = grades->step_accuracy,
                     .sensitivity = grades->sensitivity,
                     .specificity = grades->specificity,
                     .bcr = grades->bcr};
    /* A run that goes on after it has the grade is charged only until then. The finer grades come no sooner
     * than `compact`. */
    Milestone spent = tuning->measure == MEASURE_SOLVED ? measures->solved_at : measures->compact_at;
    if (spent.seconds < 0)
        spent = (Milestone){measures->seconds, measures->evaluations};
    /* Evaluations, unlike seconds, make the race repeat exactly. */
    const Plan *plan = tuning->plan;
    double cost =
        plan->seconds ? spent.seconds / plan->seconds : (double)spent.evaluations / plan->evaluations;
    return (Score){measure_of_run(&run, tuning->measure).numerator,
                   measures->status >= RUN_TIMEOUT ? 1 : cost};
}

static void observe(const Job *job, const RunRecord *run, void *context)
{
    Tuning *tuning = context;
    if (!run)
        return;
    tuning->runs++;
    tuning->failures += run->measures.status >= RUN_TIMEOUT;
    if (run->measures.grades.solved > 0)
        tuning->fewest_states[job->cell] = MIN(tuning->fewest_states[job->cell], run->measures.states);
    g_array_append_vals(tuning->finished, &(Finished){*job, run->measures}, 1);
}

static void record(const Tuning *tuning, Finished *run)
{
    const Plan *plan = tuning->plan;
    const Job *job = &run->job;
    Measures *measures = &run->measures;
    if (measures->states > success_most_states(plan_cell(plan, job->cell), measures->sequences,
                                               measures->length, tuning->fewest_states[job->cell]))
        measures->grades.solved = false;
    /* Contenders with the same settings share a run. */
    for (guint i = job->contender; i < plan->contenders->len; i++) {
        uint32_t candidate;
        bool shares = plan_contender(plan, i)->id == plan_contender(plan, job->contender)->id;
        Heat *heat = shares ? heat_of(tuning, i, &candidate) : NULL;
        if (heat)
            race_record(heat->race, unit_of(tuning, job), candidate, score_of(tuning, measures));
    }
}

bool tuning_advance(Tuning *tuning, uint32_t jobs, const atomic_int *signal, GError **error)
{
    const Plan *plan = tuning->plan;
    uint64_t goal = MAX(FIRST_BLOCKS, tuning->blocks + tuning->blocks / 2);
    for (; tuning->blocks < goal && tuning->layer_limit < layers(tuning); tuning->layer_limit++)
        for (guint i = 0; i < plan->cells->len; i++)
            tuning->blocks += layer_has(tuning, tuning->layer_limit, plan_cell(plan, i));
    RunOptions options = {{is_wanted, tuning}, jobs, signal, observe, tuning};
    if (!runner_run(plan, tuning->store, &options, error))
        return false;
    for (guint i = 0; i < tuning->finished->len; i++)
        record(tuning, &g_array_index(tuning->finished, Finished, i));
    g_array_set_size(tuning->finished, 0);
    tuning->layers_done = tuning->layer_limit;
    for (guint i = 0; i < tuning->heats->len; i++)
        g_array_index(tuning->heats, Heat, i).left =
            race_eliminate(g_array_index(tuning->heats, Heat, i).race);
    return true;
}
