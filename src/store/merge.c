#include "store/merge.h"
#include "base/error.h"

#define SAME_RUN "(r.cell, r.number, r.repeat, r.method) = (o.cell, o.number, o.repeat, o.method)"

#define COPY(table)                                         \
    "INSERT INTO main." table " SELECT * FROM other." table \
    " WHERE cell IN (SELECT id FROM main.cell) AND +method IN (SELECT id FROM main.method);"

static const char MERGE_PLANS[] =
    "REPLACE INTO main.plan SELECT * FROM other.plan o "
    "  WHERE NOT EXISTS (SELECT 1 FROM main.plan WHERE id = o.id AND used >= o.used);"
    "INSERT OR IGNORE INTO main.plan_method SELECT * FROM other.plan_method;"
    "INSERT OR IGNORE INTO main.plan_cell SELECT * FROM other.plan_cell;"
    "INSERT OR IGNORE INTO main.method SELECT * FROM other.method;"
    "INSERT OR IGNORE INTO main.script SELECT * FROM other.script;"
    "INSERT OR IGNORE INTO main.family SELECT * FROM other.family;"
    "INSERT OR IGNORE INTO main.cell SELECT * FROM other.cell;"
    "INSERT OR IGNORE INTO main.conditions SELECT * FROM other.conditions;";

/* A row is known by its run and the time when it finished. Details are numbered anew after ours. */
static const char GATHER_RUNS[] =
    "CREATE TEMP TABLE arriving AS "
    "  SELECT * FROM (SELECT * FROM other.run UNION ALL SELECT * FROM other.superseded) o"
    "  WHERE NOT EXISTS (SELECT 1 FROM main.run r WHERE " SAME_RUN " AND r.finished = o.finished)"
    "  AND NOT EXISTS (SELECT 1 FROM main.superseded r WHERE " SAME_RUN " AND r.finished = o.finished);"
    "CREATE TEMP TABLE shift AS SELECT coalesce(max(id), 0) AS amount FROM main.detail;"
    "INSERT INTO main.detail SELECT id + (SELECT amount FROM shift), message, machine, output, build_commit"
    "  FROM other.detail WHERE id IN (SELECT detail FROM arriving) AND NOT " STORE_DETAIL_IS_DAMAGED ";"
    "INSERT INTO main.moment SELECT detail + (SELECT amount FROM shift), position, seconds, evaluations,"
    "  states, errors, fitness FROM other.moment WHERE detail IN (SELECT detail FROM arriving);"
    "UPDATE arriving SET detail = detail + (SELECT amount FROM shift);"
    "INSERT OR IGNORE INTO main.superseded SELECT r.* FROM arriving o CROSS JOIN main.run r"
    "  WHERE " SAME_RUN " AND r.finished < o.finished;"
    "DELETE FROM main.run WHERE (cell, number, repeat, method) IN (SELECT r.cell, r.number, r.repeat,"
    "  r.method FROM arriving o CROSS JOIN main.run r WHERE " SAME_RUN " AND r.finished < o.finished);"
    /* Current rows arrive before superseded ones, and so take the free places. */
    "INSERT OR IGNORE INTO main.run SELECT * FROM arriving ORDER BY rowid;";

static const char COUNT_LOST_DETAILS[] =
    "SELECT count(*) FROM arriving WHERE detail NOT IN (SELECT id FROM main.detail)";

static const char KEEP_THE_REST[] =
    "INSERT OR IGNORE INTO main.superseded SELECT o.* FROM arriving o CROSS JOIN main.run r"
    "  WHERE " SAME_RUN " AND r.finished <> o.finished;"
    "DROP TABLE arriving; DROP TABLE shift;";

/* Calls the database at `path` "other", and starts a transaction over both. */
static bool attach(Store *store, const char *path, GError **error)
{
    return store_commit(store, error) && store_attach(store, path, error) &&
           store_execute(store, "BEGIN", error);
}

/* Commits if all went well. */
static bool detach(Store *store, const char *path, bool well, GError **error)
{
    well = well && store_commit(store, error);
    if (!well) {
        g_prefix_error(error, "taking runs from %s: ", path);
        store_execute(store, "ROLLBACK", NULL);
    }
    store_execute(store, "DETACH other", NULL);
    return well;
}

/* SQLite does not say in which of two files it met damage. */
static bool other_is_sound(Store *store)
{
    g_autoptr(sqlite3_stmt) check = store_prepare(store, "PRAGMA other.quick_check", NULL);
    return check && store_step(store, check, NULL) && g_str_equal(column_text(check, 0), "ok");
}

bool store_merge(Store *store, const char *path, uint64_t *added, GError **error)
{
    *added = 0;
    if (store_is_at(store, path) || !store_is_database(path))
        return true;
    int64_t lost = 0;
    bool gathered = attach(store, path, error) && store_execute(store, MERGE_PLANS, error) &&
                    store_execute(store, GATHER_RUNS, error);
    *added = sqlite3_changes(store_connection(store));
    gathered = gathered && store_number(store, COUNT_LOST_DETAILS, NULL, &lost, error);
    if (lost || (sqlite3_errcode(store_connection(store)) == SQLITE_CORRUPT && !other_is_sound(store))) {
        detach(store, path, false, NULL);
        g_clear_error(error);
        return fail_at(error, path, 0, "the database is damaged, so nothing was taken from it");
    }
    return detach(store, path, gathered && store_execute(store, KEEP_THE_REST, error), error);
}

bool store_check(const char *path, GError **error)
{
    g_autoptr(Store) store = store_open(path, STORE_READ, error);
    return store;
}

bool store_copy_run_rows(Store *store, const char *path, GError **error)
{
    bool copied = attach(store, path, error) && store_execute(store, COPY("run") COPY("superseded"), error);
    return detach(store, path, copied, error);
}
