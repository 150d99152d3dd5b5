#include "store/record.h"

#include "base/random.h"

/* Spreadsheets keep 15 digits. */
static const uint64_t FIRST_RUN_ID = 100000000000000, RUN_IDS = 899999999000000;

/* A point is stored as three little-endian floats: evaluations, seconds, fitness. */
enum { POINT_VALUES = 3 };

typedef union {
    float real;
    uint32_t bits;
} Packed;

const char *run_status_name(size_t status)
{
    static const char *const NAMES[] = {"ok",      "budget", "wrong",      "timeout",
                                        "crashed", "memory", "unreadable", "failed"};
    return status < G_N_ELEMENTS(NAMES) ? NAMES[status] : NULL;
}

static uint32_t *encode_progress(const Progress *progress, size_t points)
{
    uint32_t *words = g_new(uint32_t, points * POINT_VALUES);
    for (size_t p = 0; p < points; p++) {
        Packed values[] = {{progress[p].evaluations}, {progress[p].seconds}, {progress[p].fitness}};
        for (size_t v = 0; v < POINT_VALUES; v++)
            words[p * POINT_VALUES + v] = GUINT32_TO_LE(values[v].bits);
    }
    return words;
}

void store_decode_progress(const void *blob, size_t bytes, GArray *progress)
{
    Packed values[POINT_VALUES];
    for (size_t at = 0; at + sizeof values <= bytes; at += sizeof values) {
        memcpy(values, (const char *)blob + at, sizeof values);
        for (size_t v = 0; v < POINT_VALUES; v++)
            values[v].bits = GUINT32_FROM_LE(values[v].bits);
        Progress point = {(uint64_t)values[0].real, values[1].real, values[2].real};
        g_array_append_val(progress, point);
    }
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

bool store_add_run(Store *store, const RunRecord *run, GError **error)
{
    g_autofree uint32_t *words = encode_progress(run->progress, run->progress_points);
    SqlValue detail[] = {SQL_TEXT(run->message),
                         SQL_BLOB(words, run->progress_points * POINT_VALUES * sizeof *words),
                         SQL_TEXT(run->machine)};
    if (!store_begin(store, error) ||
        !store_change(store, "INSERT INTO detail VALUES (NULL, ?, ?, ?)", detail, error))
        return false;
    const Measures *m = &run->measures;
    /* clang-format off */
    SqlValue row[] = {
        SQL_KEY(&run->key), SQL_INTEGER(run_id(&run->key)), SQL_INTEGER(run->seed), SQL_INTEGER(run->conditions),
        SQL_TEXT(run_status_name(m->status)), optional(m->grades.solved), optional(m->grades.compact),
        optional(m->grades.equivalent), optional(m->grades.accuracy), optional(m->baseline), optional(m->states),
        optional(m->errors), optional(m->lower_bound), optional(m->rounds), SQL_INTEGER(m->evaluations),
        SQL_REAL(m->seconds), SQL_REAL(m->wall_seconds), SQL_REAL(m->cpu_seconds), optional(m->sequences),
        optional(m->length), SQL_INTEGER(g_get_real_time()),
        SQL_INTEGER(sqlite3_last_insert_rowid(store_connection(store))),
    };
    /* clang-format on */
    return store_change(store, "INSERT OR IGNORE INTO superseded SELECT * FROM run WHERE " HAS_KEY, row,
                        error) &&
           store_change(store, "REPLACE INTO run VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)",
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
