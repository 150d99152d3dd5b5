#pragma once

#include "plan/plot_settings.h"
#include "store/results.h"

/* One measure of every run, column after column. Sums over these read far less memory than over the runs. */
typedef struct {
    bool is_known;
    double *of_run; /* negative where it does not apply; NULL if it applies nowhere */
} MeasureValues;

/* The runs that may be compared: a row for each bout that all the chosen methods have finished, and a column
 * for each of those methods. The rows of a target lie together. */
typedef struct {
    const Results *results;
    GPtrArray *methods; /* of Contender: the chosen ones that have any run */
    GPtrArray *idle;    /* those that have none */
    uint32_t reference; /* a column, or NONE */
    uint32_t rows, most_rows;
    uint32_t *bout; /* by row */
    /* Copies, `most_rows` to a column, so that the many passes over one method's runs stay in the cache. */
    RunResult *runs;
    MeasureValues *values; /* by Measure; measure.c fills them in when they are first needed */
    uint64_t targets, instances;
    uint64_t instances_left_out, instances_in_part, runs_left_out;
} Matching;

typedef struct {
    const char *const *only; /* as `slice_new` takes them */
    const char *reference;   /* a label; NULL for the plan's */
    bool keep_reference;     /* whatever `only` says of methods */
    const Matching *within;  /* optional: keep to its methods and rows */
} MatchingChoice;

Matching *matching_new(const Results *results, const MatchingChoice *choice, GError **error);
void matching_free(Matching *matching);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Matching, matching_free)

static inline const Contender *matching_method(const Matching *matching, uint32_t column)
{
    return matching->methods->pdata[column];
}

static inline const Bout *matching_bout(const Matching *matching, uint32_t row)
{
    return &g_array_index(matching->results->bouts, Bout, matching->bout[row]);
}

static inline const RunResult *matching_run(const Matching *matching, uint32_t row, uint32_t column)
{
    return &matching->runs[(size_t)column * matching->most_rows + row];
}

static inline bool bouts_share_instance(const Bout *a, const Bout *b)
{
    return a->cell == b->cell && a->number == b->number;
}

/* The row after the last repeat of the instance that `row` belongs to. */
uint32_t matching_instance_end(const Matching *matching, uint32_t row);

/* The run in `column` that ran under the conditions of `other`: the current one, else one that it superseded,
 * else NULL. */
const RunResult *matching_run_like(const Matching *matching, uint32_t row, uint32_t column,
                                   const RunResult *other);
