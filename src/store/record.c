#include "store/record.h"

#include "base/random.h"

/* Spreadsheets keep 15 digits. */
static const uint64_t FIRST_RUN_ID = 100000000000000, RUN_IDS = 899999999000000;

const char *run_status_name(size_t status)
{
    static const char *const NAMES[] = {"ok",      "budget", "wrong",      "timeout",
                                        "crashed", "memory", "unreadable", "failed"};
    return status < G_N_ELEMENTS(NAMES) ? NAMES[status] : NULL;
}

static int64_t run_id(const RunKey *key)
{
    uint64_t hash = random_seed_from_number(key->cell, key->method);
    hash = random_seed_from_number(hash, (uint64_t)key->number << 32 | key->repeat);
    return FIRST_RUN_ID + hash % RUN_IDS;
}

#define SQL_KEY(key)                                                                  \
    SQL_INTEGER((key)->cell), SQL_INTEGER((key)->number), SQL_INTEGER((key)->repeat), \
        SQL_INTEGER((key)->method)
#define HAS_KEY "cell = ? AND number = ? AND repeat = ? AND method = ?"

/* An INTEGER column stores a whole real as an integer. */
static SqlValue optional(double number)
{
    return number == NOT_APPLICABLE ? SQL_TEXT(NULL) : SQL_REAL(number);
}

static bool add_moments(Store *store, int64_t detail, const RunRecord *run, GError **error)
{
    for (size_t p = 0; p < run->progress_points; p++) {
        const Progress *point = &run->progress[p];
        SqlValue row[] = {SQL_INTEGER(detail),
                          SQL_INTEGER(p),
                          SQL_REAL(point->seconds),
                          SQL_INTEGER(point->evaluations),
                          point->states ? SQL_INTEGER(point->states) : SQL_TEXT(NULL),
                          point->states ? SQL_INTEGER(point->errors) : SQL_TEXT(NULL),
                          optional(point->fitness)};
        if (!store_change(store, "INSERT INTO moment VALUES (?, ?, ?, ?, ?, ?, ?)", row, error))
            return false;
    }
    return true;
}

bool store_add_run(Store *store, const RunRecord *run, GError **error)
{
    SqlValue texts[] = {SQL_TEXT(run->message), SQL_TEXT(run->machine), SQL_TEXT(run->output),
                        SQL_TEXT(run->commit)};
    if (!store_begin(store, error) ||
        !store_change(store, "INSERT INTO detail VALUES (NULL, ?, ?, ?, nullif(?, ''))", texts, error))
        return false;
    int64_t detail = sqlite3_last_insert_rowid(store_connection(store));
    const Measures *m = &run->measures;
    /* clang-format off */
    SqlValue row[] = {
        SQL_KEY(&run->key), SQL_INTEGER(run_id(&run->key)), SQL_INTEGER(run->seed), SQL_INTEGER(run->conditions),
        SQL_TEXT(run_status_name(m->status)), optional(m->grades.solved), optional(m->grades.compact),
        optional(m->grades.equivalent), optional(m->grades.accuracy), optional(m->baseline), optional(m->states),
        optional(m->errors), optional(m->lower_bound), optional(m->rounds), SQL_INTEGER(m->evaluations),
        SQL_REAL(m->seconds), SQL_REAL(m->wall_seconds), SQL_REAL(m->cpu_seconds), optional(m->sequences),
        optional(m->length), SQL_INTEGER(g_get_real_time()), SQL_INTEGER(detail),
        optional(m->grades.sensitivity), optional(m->grades.specificity), optional(m->grades.bcr),
        optional(m->grades.step_accuracy), optional(m->solved_at.seconds), optional(m->solved_at.evaluations),
        optional(m->compact_at.seconds), optional(m->compact_at.evaluations), optional(m->coverage),
        optional(m->sample_outputs),
    };
    /* clang-format on */
    return add_moments(store, detail, run, error) &&
           store_change(store, "INSERT OR IGNORE INTO superseded SELECT * FROM run WHERE " HAS_KEY, row,
                        error) &&
           store_change(store,
                        "REPLACE INTO run VALUES "
                        "(?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)",
                        row, error);
}

bool store_add_conditions(Store *store, const Conditions *conditions, GError **error)
{
    SqlValue row[] = {SQL_INTEGER(conditions->id),     SQL_TEXT(conditions->host),
                      SQL_TEXT(conditions->processor), SQL_INTEGER(conditions->cores),
                      SQL_TEXT(conditions->build),     SQL_INTEGER(conditions->jobs)};
    return store_change(store, "INSERT OR IGNORE INTO conditions VALUES (?, ?, ?, ?, ?, ?)", row, error);
}

static bool ask(Store *store, const char *sql, const SqlValue *values, bool *yes, GError **error)
{
    int64_t answer = 0;
    bool answered = store_number(store, sql, values, &answer, error);
    *yes = answer;
    return answered;
}

bool store_has_runs(Store *store, int64_t cell, bool *has_runs, GError **error)
{
    return ask(store, "SELECT EXISTS (SELECT 1 FROM run WHERE cell = ?)", &SQL_INTEGER(cell), has_runs,
               error);
}

bool store_has_earlier_timing(Store *store, const RunKey *key, int64_t conditions, bool *found,
                              GError **error)
{
    return ask(store, "SELECT EXISTS (SELECT 1 FROM superseded WHERE " HAS_KEY " AND conditions = ?)",
               (SqlValue[]){SQL_KEY(key), SQL_INTEGER(conditions)}, found, error);
}

RunStatus run_status_named(const char *name)
{
    RunStatus status = 0;
    while (status < RUN_FAILED && g_strcmp0(name, run_status_name(status)))
        status++;
    return status;
}

bool store_visit_round(Store *store, const RunKey *key, void (*visit)(const StoredRun *run, void *context),
                       void *context, GError **error)
{
    sqlite3_stmt *query = store_query(store,
                                      "SELECT method, conditions, finished, status FROM run "
                                      "WHERE cell = ? AND number = ? AND repeat = ?",
                                      (SqlValue[]){SQL_KEY(key)}, error);
    if (!query)
        return false;

    GError *cause = NULL;
    while (store_step(store, query, &cause))
        visit(&(StoredRun){sqlite3_column_int64(query, 0), sqlite3_column_int64(query, 1),
                           sqlite3_column_int64(query, 2),
                           run_status_named(column_text(query, 3)) >= RUN_TIMEOUT},
              context);
    if (cause)
        g_propagate_error(error, cause);
    return !cause;
}
