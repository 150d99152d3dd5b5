#pragma once

#include <glib.h>
#include <sqlite3.h>
#include <stdbool.h>
#include <stdint.h>

/* An open database of results; schema.c has its tables. Only files under store/ touch its connection. */
typedef struct Store Store;

typedef enum {
    STORE_READ,  /* must exist; may be read while another process writes */
    STORE_WRITE, /* made, with its folder, if need be */
} StoreAccess;

/* Refuses, untouched, a file that is not ours or has a newer schema. An empty file is a new database, and a
 * NULL path one in memory. One process writes at a time: others fail with G_FILE_ERROR_AGAIN, as does
 * the first while a query that began before it is under way. */
Store *store_open(const char *path, StoreAccess access, GError **error);
/* Drops what is not committed. */
void store_close(Store *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Store, store_close)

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
bool store_fail(Store *store, GError **error);
bool store_execute(Store *store, const char *sql, GError **error);
sqlite3_stmt *store_prepare(Store *store, const char *sql, GError **error);
/* The same, reset, for a string constant that runs often. The store keeps the statement. */
sqlite3_stmt *store_cached(Store *store, const char *sql, GError **error);
/* Whether there is another row. At the end and on an error, it resets the statement and returns false. */
bool store_step(Store *store, sqlite3_stmt *statement, GError **error);
/* Runs a statement that gives no rows, and resets it. */
bool store_finish(Store *store, sqlite3_stmt *statement, GError **error);
