#include "learn/search.h"

#include "automata/minimise.h"
#include "automata/simulate.h"
#include "base/clock.h"

#include <math.h>

enum { MOST_PROGRESS_POINTS = 48 };

struct Search {
    SearchLimits limits;
    SearchResult result;
    GDestroyNotify destroy_answer;
    double started; /* on the clock that is charged */
    /* Processor time is slow to read, so it is consulted only once this wall time has passed. */
    _Atomic double earliest_deadline;
};

static double charged_clock(const Search *search)
{
    return search->limits.cpu_time ? clock_cpu_seconds() : clock_wall_seconds();
}

Search *search_new(const SearchLimits *limits)
{
    Search *search = g_new0(Search, 1);
    search->limits = *limits;
    search->result.progress = g_array_new(false, false, sizeof(Progress));
    search->result.improvements = g_array_new(false, false, sizeof(Progress));
    search->earliest_deadline = clock_wall_seconds() + limits->seconds;
    search->started = charged_clock(search);
    return search;
}

void search_free(Search *search)
{
    if (!search)
        return;
    if (search->result.answer)
        search->destroy_answer(search->result.answer);
    g_array_unref(search->result.progress);
    g_array_unref(search->result.improvements);
    g_free(search->result.output);
    g_free(search);
}

const SearchLimits *search_limits(const Search *search)
{
    return &search->limits;
}

const SearchResult *search_result(const Search *search)
{
    return &search->result;
}

double search_seconds(const Search *search)
{
    return charged_clock(search) - search->started;
}

void search_excuse(Search *search, double seconds)
{
    search->started += seconds;
}

uint64_t search_tolerance(const Sample *sample, double noise)
{
    /* The mean and three standard deviations. Unlike the rest of libm, sqrt rounds alike everywhere. */
    double mean = noise * (double)sample_known_outputs(sample);
    return (uint64_t)ceil(mean + 3 * sqrt(mean * (1 - noise)));
}

bool search_interrupted(const Search *search)
{
    const SearchLimits *limits = &search->limits;
    if (limits->signal && atomic_load_explicit(limits->signal, memory_order_relaxed))
        return true;
    if (limits->seconds <= 0)
        return false;
    double now = clock_wall_seconds();
    if (now < search->earliest_deadline)
        return false;
    double left = limits->seconds - search_seconds(search);
    ((Search *)search)->earliest_deadline = now + left;
    return left <= 0;
}

static bool is_acceptable(const Search *search, uint64_t errors)
{
    return errors <= search->limits.tolerated_errors;
}

static bool is_within_bound(const Search *search, uint32_t states)
{
    return !search->limits.max_states || states <= search->limits.max_states;
}

static bool goes_on(const Search *search)
{
    const SearchResult *best = &search->result;
    if (best->answer && is_acceptable(search, best->errors) &&
        best->states <= MAX(search->limits.goal_states, best->lower_bound))
        return false;
    return search_allowance(search, 1) && !search_interrupted(search);
}

bool search_spend(Search *search, uint64_t evaluations)
{
    search->result.evaluations += evaluations;
    if (search->limits.pulse)
        atomic_store_explicit(search->limits.pulse, search->result.evaluations, memory_order_relaxed);
    return goes_on(search);
}

void search_show_headway(const Search *search)
{
    if (search->limits.pulse)
        atomic_fetch_add_explicit(search->limits.pulse, 1, memory_order_relaxed);
}

uint64_t search_allowance(const Search *search, uint64_t wanted)
{
    uint64_t limit = search->limits.evaluations, spent = search->result.evaluations;
    return limit ? MIN(wanted, limit - MIN(limit, spent)) : wanted;
}

static bool is_no_worse(const Search *search, uint32_t states, uint64_t errors)
{
    const SearchResult *best = &search->result;
    if (!best->answer)
        return true;
    if (is_acceptable(search, errors) != is_acceptable(search, best->errors))
        return is_acceptable(search, errors);
    if (is_within_bound(search, states) != is_within_bound(search, best->states))
        return is_within_bound(search, states);
    if (!is_acceptable(search, errors))
        return errors < best->errors || (errors == best->errors && states <= best->states);
    /* Under noise, how many errors a state is worth is for the method to judge. */
    return states <= best->states || errors < best->errors;
}

static bool is_too_late(const Search *search)
{
    /* Enough for a method to notice the end, and to hand in what it had by then. */
    static const double GRACE_SECONDS = 0.02, GRACE_SHARE = 0.1;
    const SearchLimits *limits = &search->limits;
    return limits->firm_deadline && limits->seconds > 0 &&
           clock_wall_seconds() >= search->earliest_deadline &&
           search_seconds(search) > limits->seconds * (1 + GRACE_SHARE) + GRACE_SECONDS;
}

static bool keep(Search *search, void *answer, GDestroyNotify destroy, uint32_t states, uint64_t errors,
                 bool preferred)
{
    /* A draft that was better than its outcome is no step towards it. */
    GArray *log = search->result.improvements;
    while (!search->result.answer && log->len && g_array_index(log, Progress, log->len - 1).errors < errors)
        g_array_set_size(log, log->len - 1);
    preferred = preferred && is_acceptable(search, errors) && is_within_bound(search, states);
    if (!(preferred || is_no_worse(search, states, errors)) || is_too_late(search)) {
        destroy(answer);
        return goes_on(search);
    }
    if (states != search->result.states || errors != search->result.errors) {
        Progress point = {search->result.evaluations, search_seconds(search), -1, states, errors};
        g_array_append_val(search->result.improvements, point);
    }
    if (search->result.answer)
        search->destroy_answer(search->result.answer);
    search->destroy_answer = destroy;
    search->result.answer = answer;
    search->result.states = states;
    if (search->limits.size)
        *search->limits.size = states;
    search->result.errors = errors;
    return goes_on(search);
}

bool search_keep(Search *search, void *answer, GDestroyNotify destroy, uint32_t states, uint64_t errors)
{
    return keep(search, answer, destroy, states, errors, false);
}

static bool offer(Search *search, const Machine *machine, const Sample *sample, bool preferred)
{
    Machine *minimal = machine_minimise(machine);
    uint64_t errors = simulate_errors(minimal, sample).wrong_outputs;
    return keep(search, minimal, (GDestroyNotify)machine_free, minimal->states, errors, preferred);
}

bool search_offer(Search *search, const Machine *machine, const Sample *sample)
{
    return offer(search, machine, sample, false);
}

bool search_offer_instead(Search *search, const Machine *machine, const Sample *sample)
{
    return offer(search, machine, sample, true);
}

/* Drops the point whose neighbours are closest on a logarithmic axis of evaluations. */
static void thin_progress(GArray *progress)
{
    const Progress *points = (const Progress *)progress->data;
    uint32_t dropped = 1;
    double closest = INFINITY;
    for (uint32_t i = 1; i + 1 < progress->len; i++) {
        double gap = (double)(points[i + 1].evaluations + 1) / (double)(points[i - 1].evaluations + 1);
        if (gap < closest) {
            closest = gap;
            dropped = i;
        }
    }
    g_array_remove_index(progress, dropped);
}

void search_log_fitness(Search *search, double fitness)
{
    GArray *progress = search->result.progress;
    if (progress->len && fitness <= g_array_index(progress, Progress, progress->len - 1).fitness)
        return;
    Progress point = {search->result.evaluations, search_seconds(search), fitness};
    g_array_append_val(progress, point);
    if (progress->len > MOST_PROGRESS_POINTS)
        thin_progress(progress);
}

void search_log_draft(Search *search, const Machine *machine, const Sample *sample)
{
    GArray *log = search->result.improvements;
    uint64_t errors = simulate_errors(machine, sample).wrong_outputs;
    if (is_acceptable(search, errors) ||
        (log->len && errors >= g_array_index(log, Progress, log->len - 1).errors))
        return;
    g_autoptr(Machine) minimal = machine_minimise(machine);
    Progress point = {search->result.evaluations, search_seconds(search), -1, minimal->states, errors};
    g_array_append_val(log, point);
}

void search_keep_output(Search *search, char *output)
{
    g_free(search->result.output);
    search->result.output = output;
}

void search_prove_lower_bound(Search *search, uint32_t states)
{
    search->result.lower_bound = MAX(search->result.lower_bound, states);
}
