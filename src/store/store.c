#include "store/store.h"

#include "base/error.h"
#include "store/schema.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BUSY_MILLISECONDS = 30000 };

struct Store {
    sqlite3 *connection;
    char *path;
    GHashTable *statements; /* by the address of their SQL */
    int lock;               /* the descriptor that holds the writer's lock, or -1 */
    bool writes_ahead, is_copy;
};

const char *store_path(const Store *store)
{
    return store->path;
}

sqlite3 *store_connection(Store *store)
{
    return store->connection;
}

bool store_fail_damaged(const Store *store, GError **error)
{
    return fail_at(error, store->path, 0,
                   "the database is damaged; restore a copy, or move it away and run again");
}

static bool store_fail(Store *store, GError **error)
{
    int code = sqlite3_errcode(store->connection), cause = sqlite3_system_errno(store->connection);
    if (code == SQLITE_CORRUPT)
        return store_fail_damaged(store, error);
    if (code == SQLITE_NOTADB)
        return fail_at(error, store->path, 0, "not a database of bench results");
    if (sqlite3_extended_errcode(store->connection) == SQLITE_READONLY_DIRECTORY)
        return fail_at(error, store->path, 0, "cannot write: its folder is read-only");
    if ((code == SQLITE_IOERR || code == SQLITE_CANTOPEN) && cause)
        return fail_at(error, store->path, 0, "%s: %s", sqlite3_errmsg(store->connection), g_strerror(cause));
    return fail_at(error, store->path, 0, "%s", sqlite3_errmsg(store->connection));
}

bool store_execute(Store *store, const char *sql, GError **error)
{
    return sqlite3_exec(store->connection, sql, NULL, NULL, NULL) == SQLITE_OK || store_fail(store, error);
}

sqlite3_stmt *store_prepare(Store *store, const char *sql, GError **error)
{
    sqlite3_stmt *statement = NULL;
    if (sqlite3_prepare_v2(store->connection, sql, -1, &statement, NULL) != SQLITE_OK)
        store_fail(store, error);
    return statement;
}

sqlite3_stmt *store_query(Store *store, const char *sql, const SqlValue *values, GError **error)
{
    sqlite3_stmt *statement = g_hash_table_lookup(store->statements, sql);
    if (statement)
        sqlite3_reset(statement);
    else if ((statement = store_prepare(store, sql, error)))
        g_hash_table_insert(store->statements, (void *)sql, statement);
    for (int p = 1; statement && values && p <= sqlite3_bind_parameter_count(statement); p++, values++) {
        if (values->type == SQLITE_INTEGER)
            sqlite3_bind_int64(statement, p, values->integer);
        else if (values->type == SQLITE_FLOAT)
            sqlite3_bind_double(statement, p, values->real);
        else if (values->type == SQLITE_TEXT)
            sqlite3_bind_text(statement, p, values->bytes, -1, SQLITE_STATIC);
        else
            sqlite3_bind_blob64(statement, p, values->bytes, values->integer, SQLITE_STATIC);
    }
    return statement;
}

bool store_step(Store *store, sqlite3_stmt *statement, GError **error)
{
    int result = sqlite3_step(statement);
    if (result == SQLITE_ROW)
        return true;
    if (result != SQLITE_DONE)
        store_fail(store, error);
    sqlite3_reset(statement);
    return false;
}

bool store_change(Store *store, const char *sql, const SqlValue *values, GError **error)
{
    sqlite3_stmt *statement = store_query(store, sql, values, error);
    bool done = statement && (sqlite3_step(statement) == SQLITE_DONE || store_fail(store, error));
    sqlite3_reset(statement);
    return done;
}

bool store_number(Store *store, const char *sql, const SqlValue *values, int64_t *number, GError **error)
{
    sqlite3_stmt *row = store_query(store, sql, values, error);
    if (!row || !store_step(store, row, error))
        return false;
    *number = sqlite3_column_int64(row, 0);
    sqlite3_reset(row);
    return true;
}

bool store_begin(Store *store, GError **error)
{
    return !sqlite3_get_autocommit(store->connection) ||
           store_execute(store, store->lock < 0 ? "BEGIN" : "BEGIN IMMEDIATE", error);
}

/* One that stands on a row would hold its lock past the commit. */
static void reset_statements(Store *store)
{
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, store->statements);
    for (void *statement; g_hash_table_iter_next(&iterator, NULL, &statement);)
        sqlite3_reset(statement);
}

bool store_commit(Store *store, GError **error)
{
    reset_statements(store);
    return sqlite3_get_autocommit(store->connection) || store_execute(store, "COMMIT", error);
}

bool store_is_at(const Store *store, const char *path)
{
    struct stat ours, other;
    return stat(store->path, &ours) == 0 && stat(path, &other) == 0 && ours.st_dev == other.st_dev &&
           ours.st_ino == other.st_ino;
}

bool store_is_database(const char *path)
{
    static const char MAGIC[] = "SQLite format 3";
    char start[sizeof MAGIC] = "";
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rbe") : NULL;
    if (!file)
        return false;
    bool whole = fread(start, sizeof start, 1, file) == 1;
    fclose(file);
    return whole && memcmp(start, MAGIC, sizeof MAGIC) == 0;
}

/* Locks the first byte, which SQLite never does. The kernel lets go when the process dies. */
int store_lock(const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    int lock = g_mkdir_with_parents(folder, 0777) ? -1 : open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock < 0) {
        fail_at(error, path, 0, "cannot write: %s", g_strerror(errno));
        return -1;
    }
    if (fcntl(lock, F_OFD_SETLK, &(struct flock){.l_type = F_WRLCK, .l_len = 1}) == 0)
        return lock;
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(errno), "%s: %s", path,
                errno == EAGAIN ? "another bench is writing to it" : g_strerror(errno));
    close(lock);
    return -1;
}

static bool connect_to(Store *store, const char *path, GError **error)
{
    /* SQLite gives some names a meaning, such as ":memory:". */
    g_autofree char *name = path ? g_canonicalize_filename(path, NULL) : g_strdup(":memory:");
    sqlite3_close(store->connection);
    /* A reader asks to write too, so that it can recover from a writer's death; SQLite settles for less. */
    if (sqlite3_open_v2(name, &store->connection, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL))
        return store_fail(store, error);
    sqlite3_busy_timeout(store->connection, BUSY_MILLISECONDS);
    return true;
}

static bool check_ownership(Store *store, int *version, GError **error)
{
    sqlite3_db_config(store->connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    g_autoptr(sqlite3_stmt) header = store_prepare(
        store, "SELECT * FROM pragma_application_id, pragma_user_version, pragma_page_count", error);
    if (!header || !store_step(store, header, error))
        return false;
    struct stat file;
    bool empty = sqlite3_column_int(header, 2) == 0 && stat(store->path, &file) == 0 && file.st_size == 0;
    *version = sqlite3_column_int(header, 1);
    if (!empty && (sqlite3_column_int(header, 0) != SCHEMA_APPLICATION_ID || *version < 1))
        return fail_at(error, store->path, 0, "not a database of bench results");
    if (*version > SCHEMA_VERSION)
        return fail_at(error, store->path, 0,
                       "written by a newer bench (schema version %d; this one knows up to %d)", *version,
                       SCHEMA_VERSION);
    sqlite3_db_config(store->connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    return true;
}

#define FAULTS_IN(table) "(SELECT count(*) FROM pragma_quick_check('" table "') WHERE quick_check <> 'ok') + "

/* SQLite by itself reads a damaged page as fewer rows, or as NULLs. Zeros within a long value leave even its
 * check content; only a packed file, which has a checksum of its own, may hold them. A large database has its
 * long tables checked more lightly, and its details when they are used. */
static bool check_soundness(Store *store, off_t bytes, GError **error)
{
    enum { LARGE = 32 << 20 };
    static const char OF_PLANS[] =
        "SELECT " FAULTS_IN("sqlite_schema") FAULTS_IN("plan") FAULTS_IN("plan_method") FAULTS_IN("plan_cell")
            FAULTS_IN("method") FAULTS_IN("family") FAULTS_IN("cell") FAULTS_IN("conditions") FAULTS_IN(
                "superseded") "(SELECT count(*) FROM plan WHERE instr(CAST(yaml AS BLOB), x'00')) + "
                              "(SELECT count(*) FROM (SELECT content FROM family UNION ALL SELECT "
                              "test_content FROM family)"
                              "  WHERE instr(content, zeroblob(16)) AND substr(content, 1, 2) <> x'1f8b')";
    static const char OF_RUNS[] =
        "SELECT (SELECT count(*) FROM pragma_quick_check WHERE quick_check <> 'ok') + count(*) "
        "FROM detail WHERE " STORE_DETAIL_IS_DAMAGED;
    static const char OF_MANY_RUNS[] = "SELECT count(*) - count(cell + 0) FROM run";
    int64_t faults = 0;
    return store_number(store, OF_PLANS, NULL, &faults, error) &&
           (faults || store_number(store, bytes < LARGE ? OF_RUNS : OF_MANY_RUNS, NULL, &faults, error)) &&
           (!faults || store_fail_damaged(store, error));
}

static bool copy_database(sqlite3 *from, sqlite3 *to, const char *name)
{
    sqlite3_backup *backup = sqlite3_backup_init(to, name, from, "main");
    int result = backup ? sqlite3_backup_step(backup, -1) : SQLITE_ERROR;
    return sqlite3_backup_finish(backup) == SQLITE_OK && result == SQLITE_DONE;
}

/* A reader leaves an older file as it is, and updates a temporary copy. */
static bool turn_to_copy(Store *store, GError **error)
{
    g_hash_table_remove_all(store->statements);
    sqlite3 *original = store->connection;
    store->is_copy = sqlite3_open("", &store->connection) == SQLITE_OK &&
                     copy_database(original, store->connection, "main");
    sqlite3_close(original);
    return store->is_copy || store_fail(store, error);
}

bool store_attach(Store *store, const char *path, GError **error)
{
    g_autoptr(Store) other = store_open(path, STORE_CONSULT, error);
    if (!other)
        return false;
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    char *sql = sqlite3_mprintf("ATTACH %Q AS other", other->is_copy ? "" : absolute);
    bool attached = store_execute(store, sql, error);
    sqlite3_free(sql);
    return attached && (!other->is_copy || copy_database(other->connection, store->connection, "other") ||
                        store_fail(store, error));
}

/* With a write-ahead log, readers and the writer do not hold each other up. Starting it needs a moment alone.
 */
static bool start_log(Store *store, GError **error)
{
    enum { PATIENT_MILLISECONDS = 500 };
    sqlite3_busy_timeout(store->connection, PATIENT_MILLISECONDS);
    int result = sqlite3_exec(store->connection, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL", NULL,
                              NULL, NULL);
    if (result == SQLITE_BUSY)
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_AGAIN,
                    "%s: another program is in the middle of a query on it", store->path);
    else if (result != SQLITE_OK)
        store_fail(store, error);
    sqlite3_busy_timeout(store->connection, BUSY_MILLISECONDS);
    return store->writes_ahead = result == SQLITE_OK;
}

static bool open_file(Store *store, StoreAccess access, GError **error)
{
    struct stat file;
    bool exists = stat(store->path, &file) == 0;
    int version = 0;
    if (!exists && access != STORE_WRITE)
        return fail_at(error, store->path, 0, "%s", g_strerror(errno));
    if (exists && !S_ISREG(file.st_mode))
        return fail_at(error, store->path, 0, "not a database of bench results, nor a plain file");
    if ((access == STORE_WRITE && (store->lock = store_lock(store->path, error)) < 0) ||
        !connect_to(store, store->path, error) || !check_ownership(store, &version, error))
        return false;
    if (version && access != STORE_CONSULT && !check_soundness(store, exists ? file.st_size : 0, error))
        return false;
    if (access != STORE_WRITE && version < SCHEMA_VERSION && !turn_to_copy(store, error))
        return false;
    return schema_update(store, version, error) && (access != STORE_WRITE || start_log(store, error));
}

static void finalize(void *statement)
{
    sqlite3_finalize(statement);
}

Store *store_open(const char *path, StoreAccess access, GError **error)
{
    g_autoptr(Store) store = g_new0(Store, 1);
    store->path = g_strdup(path ? path : "results in memory");
    store->statements = g_hash_table_new_full(NULL, NULL, NULL, finalize);
    store->lock = -1;
    bool opened = path ? open_file(store, access, error)
                       : connect_to(store, NULL, error) && schema_update(store, 0, error);
    return opened ? g_steal_pointer(&store) : NULL;
}

void store_close(Store *store)
{
    if (!store)
        return;
    g_hash_table_unref(store->statements);
    if (store->writes_ahead) {
        /* At rest it is one file, readable in a read-only folder. While others read, the log just stays. */
        sqlite3_busy_timeout(store->connection, 0);
        store_execute(store, "ROLLBACK", NULL);
        store_execute(store, "PRAGMA journal_mode = DELETE", NULL);
    }
    sqlite3_close(store->connection);
    /* Last, since closing any descriptor of the file drops SQLite's locks. */
    if (store->lock >= 0)
        close(store->lock);
    g_free(store->path);
    g_free(store);
}
