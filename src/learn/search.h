#pragma once

#include "automata/sample.h"

#include <stdatomic.h>

/* The harness's side of one run: it counts evaluations, keeps the best answer, and decides when to stop.
 * Only `search_interrupted` and `search_show_headway` may be called from a method's other threads. */
typedef struct Search Search;

typedef struct {
    uint64_t evaluations; /* 0 for no limit */
    double seconds;       /* 0 for no limit */
    bool cpu_time;        /* count processor time, so that neither load nor suspension is charged */
    bool firm_deadline;   /* drop answers that come well after `seconds` */
    /* Stop at an acceptable answer with at most this many states; 0 never stops. */
    uint32_t goal_states;
    uint32_t max_states;       /* answers within it beat all others; 0 for no bound */
    uint64_t tolerated_errors; /* wrong outputs that an acceptable answer may have */
    const atomic_int *signal;  /* optional: stop once it is not 0 */
    _Atomic uint64_t *pulse;   /* optional: changes with the work, so that a watchdog can see headway */
    _Atomic uint32_t *size;    /* optional: follows the states of the best answer, for display */
} SearchLimits;

/* A moment of a run. */
typedef struct {
    uint64_t evaluations;
    double seconds;
    double fitness;  /* from 0 to 1, on the method's own scale; negative for none */
    uint32_t states; /* of the answer held; 0 for none */
    uint64_t errors;
} Progress;

typedef struct {
    void *answer; /* the best offered, or NULL: a minimised Machine unless `search_keep` was given another */
    uint32_t states;
    uint64_t errors;      /* wrong outputs */
    uint32_t lower_bound; /* proven; 0 when unknown */
    uint64_t evaluations;
    GArray *progress;     /* of Progress: the fitness, thinned to a few dozen points */
    GArray *improvements; /* of Progress: each change in the answer's states or errors */
    char *output;         /* what an outside program printed, or NULL */
} SearchResult;

/* Starts the clock. */
Search *search_new(const SearchLimits *limits);
void search_free(Search *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Search, search_free)

const SearchLimits *search_limits(const Search *search);
/* Valid until the search changes or is freed. */
const SearchResult *search_result(const Search *search);
/* Seconds charged so far. */
double search_seconds(const Search *search);
/* Takes back seconds that were not the method's, such as a suspension. */
void search_excuse(Search *search, double seconds);

/* How many wrong outputs a sample with this stated noise may be expected to hold at most. */
uint64_t search_tolerance(const Sample *sample, double noise);

/* Counts candidates scored, and returns whether to go on. It reads the clock, so call it for a batch of
 * cheap candidates; at least every 10 ms, with 0 if need be. */
bool search_spend(Search *search, uint64_t evaluations);

/* Tells a watchdog that work goes on, whose evaluations are yet to be charged. */
void search_show_headway(const Search *search);

/* How many of `wanted` evaluations the budget still allows. */
uint64_t search_allowance(const Search *search, uint64_t wanted);

/* Whether time is up or a signal has come. */
bool search_interrupted(const Search *search);

/* Minimises a copy of `machine`, replays the sample on it, and keeps it if no worse than the best so far:
 * acceptable before not; within the bound before not; then the smaller of two acceptable machines, or the
 * less wrong of two others. A tie goes to the newer, as does a trade between size and errors under noise.
 * Returns whether to go on. */
bool search_offer(Search *search, const Machine *machine, const Sample *sample);

/* The same, but an acceptable machine within the bound replaces the best whatever its size: the method has
 * its own reasons to believe in it. */
bool search_offer_instead(Search *search, const Machine *machine, const Sample *sample);

/* The same for an answer that is already judged, of any type. Takes it over. */
bool search_keep(Search *search, void *answer, GDestroyNotify destroy, uint32_t states, uint64_t errors);

/* Records the best fitness so far; values that are no better are ignored. */
void search_log_fitness(Search *search, double fitness);

/* Before the first answer: records the size and errors of the best machine so far, without keeping it. */
void search_log_draft(Search *search, const Machine *machine, const Sample *sample);

/* Takes over the text. */
void search_keep_output(Search *search, char *output);

/* Records a proof that no consistent machine has fewer states. The search ends when the best meets it. */
void search_prove_lower_bound(Search *search, uint32_t states);
