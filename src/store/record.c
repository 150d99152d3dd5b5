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

static void bind_round(sqlite3_stmt *statement, const RunKey *key)
{
    sqlite3_bind_int64(statement, 1, key->cell);
    sqlite3_bind_int64(statement, 2, key->number);
    sqlite3_bind_int64(statement, 3, key->repeat);
}

static void bind_key(sqlite3_stmt *statement, const RunKey *key)
{
    bind_round(statement, key);
    sqlite3_bind_int64(statement, 4, key->method);
}

static bool add_detail(Store *store, const RunRecord *run, GError **error)
{
    sqlite3_stmt *insert = store_cached(store, "INSERT INTO detail VALUES (NULL, ?, ?, ?)", error);
    if (!insert)
        return false;
    g_autofree uint32_t *words = encode_progress(run->progress, run->progress_points);
    sqlite3_bind_text(insert, 1, run->message, -1, SQLITE_STATIC);
    sqlite3_bind_blob64(insert, 2, words, run->progress_points * POINT_VALUES * sizeof *words, SQLITE_STATIC);
    sqlite3_bind_text(insert, 3, run->machine, -1, SQLITE_STATIC);
    return store_finish(store, insert, error);
}

static bool supersede(Store *store, const RunKey *key, GError **error)
{
    sqlite3_stmt *keep = store_cached(store,
                                      "INSERT OR IGNORE INTO superseded SELECT * FROM run "
                                      "WHERE cell = ? AND number = ? AND repeat = ? AND method = ?",
                                      error);
    if (!keep)
        return false;
    bind_key(keep, key);
    return store_finish(store, keep, error);
}

bool store_add_run(Store *store, const RunRecord *run, GError **error)
{
    if (!store_begin(store, error) || !supersede(store, &run->key, error) || !add_detail(store, run, error))
        return false;
    sqlite3_stmt *insert = store_cached(
        store,
        "REPLACE INTO run (cell, number, repeat, method, status, id, seed, conditions, finished, detail, "
        "evaluations, solved, compact, equivalent, accuracy, baseline, states, errors, lower_bound, rounds, "
        "sequences, length, seconds, wall_seconds, cpu_seconds) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        error);
    if (!insert)
        return false;
    const Measures *m = &run->measures;
    const int64_t integers[] = {run_id(&run->key),
                                run->seed,
                                run->conditions,
                                g_get_real_time(),
                                sqlite3_last_insert_rowid(store_connection(store)),
                                m->evaluations};
    /* An INTEGER column stores a whole real as an integer. */
    const double optional[] = {
        m->grades.solved, m->grades.compact, m->grades.equivalent, m->grades.accuracy, m->baseline,
        m->states,        m->errors,         m->lower_bound,       m->rounds,          m->sequences,
        m->length,        m->seconds,        m->wall_seconds,      m->cpu_seconds};
    bind_key(insert, &run->key);
    int column = 5;
    sqlite3_bind_text(insert, column++, run_status_name(m->status), -1, SQLITE_STATIC);
    for (size_t i = 0; i < G_N_ELEMENTS(integers); i++)
        sqlite3_bind_int64(insert, column++, integers[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(optional); i++)
        if (optional[i] == NOT_APPLICABLE)
            sqlite3_bind_null(insert, column++);
        else
            sqlite3_bind_double(insert, column++, optional[i]);
    return store_finish(store, insert, error);
}

static bool read_answer(Store *store, sqlite3_stmt *query, bool *yes, GError **error)
{
    if (!store_step(store, query, error))
        return false;
    *yes = sqlite3_column_int(query, 0);
    sqlite3_reset(query);
    return true;
}

bool store_has_runs(Store *store, int64_t cell, bool *has_runs, GError **error)
{
    sqlite3_stmt *query = store_cached(store, "SELECT EXISTS (SELECT 1 FROM run WHERE cell = ?)", error);
    if (!query)
        return false;
    sqlite3_bind_int64(query, 1, cell);
    return read_answer(store, query, has_runs, error);
}

bool store_has_earlier_timing(Store *store, const RunKey *key, int64_t conditions, bool *found,
                              GError **error)
{
    sqlite3_stmt *query =
        store_cached(store,
                     "SELECT EXISTS (SELECT 1 FROM superseded WHERE cell = ? AND number = ? "
                     "AND repeat = ? AND method = ? AND conditions = ?)",
                     error);
    if (!query)
        return false;
    bind_key(query, key);
    sqlite3_bind_int64(query, 5, conditions);
    return read_answer(store, query, found, error);
}

static bool names_failure(const char *status)
{
    for (size_t s = 0; s < RUN_TIMEOUT; s++)
        if (g_strcmp0(status, run_status_name(s)) == 0)
            return false;
    return true;
}

bool store_visit_round(Store *store, const RunKey *key, void (*visit)(const StoredRun *run, void *context),
                       void *context, GError **error)
{
    sqlite3_stmt *query = store_cached(store,
                                       "SELECT method, conditions, finished, status FROM run "
                                       "WHERE cell = ? AND number = ? AND repeat = ?",
                                       error);
    if (!query)
        return false;
    bind_round(query, key);
    GError *cause = NULL;
    while (store_step(store, query, &cause))
        visit(&(StoredRun){sqlite3_column_int64(query, 0), sqlite3_column_int64(query, 1),
                           sqlite3_column_int64(query, 2),
                           names_failure((const char *)sqlite3_column_text(query, 3))},
              context);
    if (cause)
        g_propagate_error(error, cause);
    return !cause;
}
