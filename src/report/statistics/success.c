#include "report/statistics/success.h"

Measure measure_of_success(const Results *results)
{
    return results->has_languages ? MEASURE_EQUIVALENT : MEASURE_SOLVED;
}

static Milestone end_of(const RunResult *run)
{
    return (Milestone){run->seconds, run->evaluations};
}

/* Since when a run held answers of at most `states` and `errors`; not before `earliest`. */
static bool held_since(const Results *results, const RunResult *run, int64_t states, uint64_t errors,
                       double earliest, Milestone *since, GError **error)
{
    g_autoptr(GArray) log = g_array_new(false, false, sizeof(Progress));
    if (!results_read_progress(results, run, log, error))
        return false;
    *since = end_of(run);
    for (guint i = log->len; i-- > 0;) {
        const Progress *point = &g_array_index(log, Progress, i);
        if (!point->states || point->states > states || point->errors > errors || point->seconds < earliest)
            break;
        *since = (Milestone){point->seconds, (int64_t)point->evaluations};
    }
    return true;
}

static bool final_answer_since(const Results *results, const RunResult *run, Milestone *since, GError **error)
{
    return held_since(results, run, run->states, run->errors, 0, since, error);
}

bool grade_first_reached(const Results *results, const RunResult *run, Measure grade, Milestone *reached,
                         GError **error)
{
    if (grade == measure_of_success(results))
        *reached = run->cost;
    else if (grade == MEASURE_SOLVED)
        *reached = run->solved_at;
    else if (grade == MEASURE_COMPACT)
        *reached = run->compact_at;
    else
        return final_answer_since(results, run, reached, error);
    return true;
}

/* `most_states` is NONE unless the run is on a sample file. */
static bool mark(const Results *results, RunResult *run, uint32_t most_states, GError **error)
{
    bool is_tested = results->has_languages && run->equivalent != NOT_APPLICABLE;
    run->succeeded = is_tested ? run->equivalent : run->solved > 0 && (uint32_t)run->states <= most_states;
    run->cost = run->succeeded ? run->solved_at : end_of(run);
    if (run->succeeded && is_tested)
        return final_answer_since(results, run, &run->cost, error);
    return !run->succeeded || most_states == NONE ||
           held_since(results, run, most_states, UINT64_MAX, run->solved_at.seconds, &run->cost, error);
}

uint32_t success_most_states(const Cell *cell, int64_t sequences, int64_t length, uint32_t fewest)
{
    /* Even if no rival does better, a large machine with a state for every few outputs has only stored them.
     */
    enum { SMALL_STATES = 100, OUTPUTS_PER_STATE = 4 };
    const TargetFacts *facts = &cell->family->source.facts;
    if (facts->states || g_str_equal(facts->kind, "restarting"))
        return NONE;
    double outputs = (double)sequences * (g_str_equal(facts->kind, "dfa") ? 1 : (double)length);
    double most = MIN(MAX(SMALL_STATES, outputs / OUTPUTS_PER_STATE), 2.0 * fewest - 1);
    return (uint32_t)MIN(most, INT32_MAX);
}

static uint32_t most_states_of_success(const Results *results, const Bout *bout)
{
    uint32_t fewest = NONE;
    const RunResult *first = &g_array_index(results->runs, RunResult, bout->first_run);
    for (const RunResult *run = first; run < first + bout->runs; run++)
        if (run->solved > 0)
            fewest = MIN(fewest, (uint32_t)run->states);
    return success_most_states(plan_cell(results->plan, bout->cell), bout->sequences, bout->length, fewest);
}

bool successes_mark(Results *results, GError **error)
{
    for (guint position = 0; position < results->bouts->len; position++) {
        const Bout *bout = &g_array_index(results->bouts, Bout, position);
        uint32_t most = most_states_of_success(results, bout);
        for (uint32_t i = 0; i < bout->runs; i++)
            if (!mark(results, &g_array_index(results->runs, RunResult, bout->first_run + i), most, error))
                return false;
        for (uint32_t i = 0; i < bout->superseded; i++)
            if (!mark(results, &g_array_index(results->superseded, RunResult, bout->first_superseded + i),
                      most, error))
                return false;
    }
    return true;
}
