#include "store/results.h"

#include <string.h>

/* Each column costs time in each of a million rows, so those that few cells need come last, and are left out.
 */
static const char USUAL_COLUMNS[] =
    "number, repeat, method, conditions, status, solved, compact, equivalent, accuracy, baseline, states, "
    "evaluations, seconds, detail, step_accuracy, solved_seconds, compact_seconds, solved_evaluations, "
    "compact_evaluations, errors, coverage, sample_outputs";
static const char RARE_COLUMNS[] = ", sensitivity, specificity, bcr, sequences, length";

enum {
    NUMBER,
    REPEAT,
    METHOD,
    CONDITIONS,
    STATUS,
    SOLVED,
    COMPACT,
    EQUIVALENT,
    ACCURACY,
    BASELINE,
    STATES,
    EVALUATIONS,
    SECONDS,
    DETAIL,
    STEP_ACCURACY,
    SOLVED_SECONDS,
    COMPACT_SECONDS,
    SOLVED_EVALUATIONS,
    COMPACT_EVALUATIONS,
    ERRORS,
    COVERAGE,
    SAMPLE_OUTPUTS,
    SENSITIVITY,
    SPECIFICITY,
    BCR,
    SEQUENCES,
    LENGTH
};

typedef struct {
    Results *results;
    GHashTable *methods;    /* from an id to the list of its labels' Contenders */
    GHashTable *conditions; /* from an id to its position */
    GHashTable *families;   /* from a name to an array of its targets' numbers, each plus 1 */
    bool has_rare_columns;  /* in the current cell */
} Reader;

static double number_or_not_applicable(sqlite3_stmt *row, int column)
{
    sqlite3_value *value = sqlite3_column_value(row, column);
    return sqlite3_value_type(value) == SQLITE_NULL ? NOT_APPLICABLE : sqlite3_value_double(value);
}

/* Where schema 1 did not store it, gives the run's end and returns false. */
static bool read_milestone(sqlite3_stmt *row, int seconds, int evaluations, const RunResult *run,
                           Milestone *milestone)
{
    *milestone = (Milestone){number_or_not_applicable(row, seconds), sqlite3_column_int64(row, evaluations)};
    bool is_stored = milestone->seconds >= 0;
    if (!is_stored)
        *milestone = (Milestone){run->seconds, run->evaluations};
    return is_stored;
}

/* Appends the row once for each label of its method, and returns how often that is. */
static uint32_t append_run(const Reader *reader, sqlite3_stmt *row, GArray *runs)
{
    int64_t method = sqlite3_column_int64(row, METHOD), conditions = sqlite3_column_int64(row, CONDITIONS);
    const GPtrArray *labels = g_hash_table_lookup(reader->methods, &method);
    if (!labels)
        return 0;
    RunResult run = {
        .detail = sqlite3_column_int64(row, DETAIL),
        .evaluations = sqlite3_column_int64(row, EVALUATIONS),
        .seconds = sqlite3_column_double(row, SECONDS),
        .accuracy = number_or_not_applicable(row, ACCURACY),
        .step_accuracy = number_or_not_applicable(row, STEP_ACCURACY),
        .sensitivity = NOT_APPLICABLE,
        .specificity = NOT_APPLICABLE,
        .bcr = NOT_APPLICABLE,
        .errors = (int64_t)number_or_not_applicable(row, ERRORS),
        .states = (int32_t)number_or_not_applicable(row, STATES),
        .conditions = GPOINTER_TO_UINT(g_hash_table_lookup(reader->conditions, &conditions)),
        .status = (int8_t)run_status_named(column_text(row, STATUS)),
        .solved = (int8_t)number_or_not_applicable(row, SOLVED),
        .compact = (int8_t)number_or_not_applicable(row, COMPACT),
        .equivalent = (int8_t)number_or_not_applicable(row, EQUIVALENT),
    };
    if (reader->has_rare_columns) {
        run.sensitivity = number_or_not_applicable(row, SENSITIVITY);
        run.specificity = number_or_not_applicable(row, SPECIFICITY);
        run.bcr = number_or_not_applicable(row, BCR);
    }
    if (run.solved > 0)
        reader->results->lacks_milestones |=
            !read_milestone(row, SOLVED_SECONDS, SOLVED_EVALUATIONS, &run, &run.solved_at);
    if (run.compact > 0)
        read_milestone(row, COMPACT_SECONDS, COMPACT_EVALUATIONS, &run, &run.compact_at);
    for (guint i = 0; i < labels->len; i++) {
        run.method = ((const Contender *)labels->pdata[i])->position;
        g_array_append_val(runs, run);
    }
    return labels->len;
}

static uint32_t target_number(Reader *reader, const Cell *cell, uint32_t number)
{
    GArray *targets = g_hash_table_lookup(reader->families, cell->family->name);
    if (!targets)
        g_hash_table_insert(reader->families, cell->family->name,
                            targets = g_array_new(false, true, sizeof(uint32_t)));
    if (targets->len <= number)
        g_array_set_size(targets, number + 1);
    uint32_t *target = &g_array_index(targets, uint32_t, number);
    if (!*target)
        *target = ++reader->results->targets;
    return *target - 1;
}

static sqlite3_stmt *select_runs(const Reader *reader, const Cell *cell, const char *table, const char *order,
                                 GError **error)
{
    const Results *results = reader->results;
    g_autofree char *sql = g_strdup_printf(
        "SELECT %s%s FROM %s WHERE cell = ? AND number <= ? AND +repeat <= ? ORDER BY number, repeat%s",
        USUAL_COLUMNS, reader->has_rare_columns ? RARE_COLUMNS : "", table, order);
    SqlValue limits[] = {SQL_INTEGER(cell->id), SQL_INTEGER(cell->count),
                         SQL_INTEGER(results->plan->repeats)};
    return store_query(results->store, g_intern_string(sql), limits, error);
}

/* Negative when the bout comes before the row's. */
static int64_t compare_bout(const Bout *bout, sqlite3_stmt *row)
{
    int64_t order = bout->number - sqlite3_column_int64(row, NUMBER);
    return order ? order : bout->repeat - sqlite3_column_int64(row, REPEAT);
}

static void read_current(Reader *reader, uint32_t position, GError **error)
{
    Results *results = reader->results;
    const Cell *cell = plan_cell(results->plan, position);
    sqlite3_stmt *rows = select_runs(reader, cell, "run", "", error);
    Bout *bout = NULL;
    while (rows && store_step(results->store, rows, error)) {
        uint32_t first_run = results->runs->len, added = append_run(reader, rows, results->runs);
        if (!added)
            continue;
        if (!bout || compare_bout(bout, rows)) {
            Bout next = {position,
                         sqlite3_column_int(rows, NUMBER),
                         sqlite3_column_int(rows, REPEAT),
                         .first_run = first_run,
                         .baseline = NOT_APPLICABLE,
                         .sample_outputs = NOT_APPLICABLE};
            next.target = target_number(reader, cell, next.number);
            g_array_append_val(results->bouts, next);
            bout = &g_array_index(results->bouts, Bout, results->bouts->len - 1);
        }
        bout->runs += added;
        /* A crashed run may not know them. */
        if (bout->sample_outputs < 0) {
            bout->coverage = number_or_not_applicable(rows, COVERAGE);
            bout->sample_outputs = (int32_t)number_or_not_applicable(rows, SAMPLE_OUTPUTS);
        }
        if (reader->has_rare_columns && !bout->sequences) {
            bout->sequences = sqlite3_column_int(rows, SEQUENCES);
            bout->length = sqlite3_column_int(rows, LENGTH);
        }
        if (bout->baseline < 0)
            bout->baseline = number_or_not_applicable(rows, BASELINE);
    }
}

static void read_superseded(Reader *reader, const Cell *cell, guint first_bout, GError **error)
{
    Results *results = reader->results;
    sqlite3_stmt *rows = select_runs(reader, cell, "superseded", ", finished DESC", error);
    guint next = first_bout, end = results->bouts->len;
    while (rows && store_step(results->store, rows, error)) {
        while (next < end && compare_bout(&g_array_index(results->bouts, Bout, next), rows) < 0)
            next++;
        if (next == end || compare_bout(&g_array_index(results->bouts, Bout, next), rows))
            continue;
        Bout *bout = &g_array_index(results->bouts, Bout, next);
        if (!bout->superseded)
            bout->first_superseded = results->superseded->len;
        bout->superseded += append_run(reader, rows, results->superseded);
    }
}

static void read_conditions(Reader *reader, GError **error)
{
    Results *results = reader->results;
    g_autoptr(sqlite3_stmt) rows = store_prepare(
        results->store, "SELECT id, host, processor, build, cores, jobs FROM conditions ORDER BY 2, 4, 6",
        error);
    while (rows && store_step(results->store, rows, error)) {
        int64_t id = sqlite3_column_int64(rows, 0);
        Conditions conditions = {id,
                                 g_intern_string(column_text(rows, 1)),
                                 g_intern_string(column_text(rows, 2)),
                                 g_intern_string(column_text(rows, 3)),
                                 sqlite3_column_int(rows, 4),
                                 sqlite3_column_int(rows, 5)};
        g_hash_table_insert(reader->conditions, g_memdup2(&id, sizeof id),
                            GUINT_TO_POINTER(results->conditions->len));
        g_array_append_val(results->conditions, conditions);
    }
}

bool results_read_runs(Results *results, GError **error)
{
    g_autoptr(GHashTable) methods =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) conditions = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(GHashTable) families =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref);
    for (guint i = 0; i < results->plan->contenders->len; i++) {
        Contender *method = results->plan->contenders->pdata[i];
        if (!g_hash_table_contains(methods, &method->id))
            g_hash_table_insert(methods, &method->id, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(methods, &method->id), method);
    }

    Reader reader = {results, methods, conditions, families};
    read_conditions(&reader, error);
    for (guint position = 0; !*error && position < results->plan->cells->len; position++) {
        guint first_bout = results->bouts->len;
        const TargetFacts *facts = &plan_cell(results->plan, position)->family->source.facts;
        reader.has_rare_columns = !facts->states || !g_str_equal(facts->kind, "mealy");
        read_current(&reader, position, error);
        if (!*error)
            read_superseded(&reader, plan_cell(results->plan, position), first_bout, error);
    }
    return !*error;
}

bool results_read_progress(const Results *results, const RunResult *run, GArray *progress, GError **error)
{
    sqlite3_stmt *row = store_query(results->store,
                                    "SELECT evaluations, seconds, fitness, states, errors FROM moment "
                                    "WHERE detail = ? ORDER BY position",
                                    &SQL_INTEGER(run->detail), error);
    while (row && store_step(results->store, row, error)) {
        Progress point = {sqlite3_column_int64(row, 0), sqlite3_column_double(row, 1),
                          number_or_not_applicable(row, 2), sqlite3_column_int(row, 3),
                          sqlite3_column_int64(row, 4)};
        g_array_append_val(progress, point);
    }
    return !*error;
}
