#pragma once

#include <glib.h>
#include <sqlite3.h>
#include <stdbool.h>
#include <stdint.h>

/* An open database of results; schema.c has its tables. Only files under store/ touch its connection. */
typedef struct Store Store;

typedef enum {
    STORE_READ,    /* must exist; may be read while another process writes */
    STORE_CONSULT, /* the same without the check for damage, for a copy that a thousand tasks read */
    STORE_WRITE,   /* made, with its folder, if need be */
} StoreAccess;

/* Refuses, untouched, a file that is not ours, is damaged or has a newer schema. An older schema is migrated:
 * by a writer in place, and by a reader in a temporary copy. An empty file is a new database, and a NULL path
 * one in memory. One process writes at a time: others fail with G_FILE_ERROR_AGAIN, as does the first while a
 * query that began before it is under way. */
Store *store_open(const char *path, StoreAccess access, GError **error);
/* Drops what is not committed. */
void store_close(Store *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Store, store_close)

/* Takes the lock that a writer holds, until the returned descriptor is closed. Fails with -1. */
int store_lock(const char *path, GError **error);

const char *store_path(const Store *store);

/* Whether `path` is its file, by whatever name. */
bool store_is_at(const Store *store, const char *path);

/* Whether `path` starts as any SQLite file does. */
bool store_is_database(const char *path);

/* Starts a transaction unless one is open. A reader's sees one moment of the database. */
bool store_begin(Store *store, GError **error);
bool store_commit(Store *store, GError **error);

/* For the files under store/. Errors name the file and the cause. */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)
sqlite3 *store_connection(Store *store);

bool store_execute(Store *store, const char *sql, GError **error);
sqlite3_stmt *store_prepare(Store *store, const char *sql, GError **error);

/* Makes the database at `path`, in the current schema, known as "other". */
bool store_attach(Store *store, const char *path, GError **error);

/* A statement's parameter. A NULL text or NULL bytes is SQL's NULL. */
typedef struct {
    int type;
    int64_t integer;
    double real;
    const void *bytes; /* with their length in `integer`, unless they are text */
} SqlValue;
#define SQL_INTEGER(value) ((SqlValue){SQLITE_INTEGER, .integer = (int64_t)(value)})
#define SQL_REAL(value) ((SqlValue){SQLITE_FLOAT, .real = (value)})
#define SQL_TEXT(text) ((SqlValue){SQLITE_TEXT, .bytes = (text)})
#define SQL_BLOB(data, length) ((SqlValue){SQLITE_BLOB, (int64_t)(length), .bytes = (data)})

/* The statement of a string constant, which the store keeps, with as many `values` bound as it takes. Their
 * texts and bytes must last while it is stepped. */
sqlite3_stmt *store_query(Store *store, const char *sql, const SqlValue *values, GError **error);

/* Runs such a statement that gives no rows. */
bool store_change(Store *store, const char *sql, const SqlValue *values, GError **error);

/* Runs one that gives a single number. */
bool store_number(Store *store, const char *sql, const SqlValue *values, int64_t *number, GError **error);

/* A column's text, valid until the next step; NULL for NULL. */
static inline const char *column_text(sqlite3_stmt *row, int column)
{
    return (const char *)sqlite3_column_text(row, column);
}

/* A condition on a row of `detail`: zeros stand where a run never has them. */
#define STORE_DETAIL_IS_DAMAGED "instr(CAST(machine AS BLOB), x'00') IS TRUE"

/* Says that the file is damaged, and returns false. */
bool store_fail_damaged(const Store *store, GError **error);
/* Whether there is another row. At the end and on an error, it resets the statement and returns false. */
bool store_step(Store *store, sqlite3_stmt *statement, GError **error);
