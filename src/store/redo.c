#include "store/redo.h"

bool store_find_redo(Store *store, const char *request, int64_t *since, GError **error)
{
    return store_number(store, "SELECT count(*) FROM sqlite_schema WHERE name = 'redo'", NULL, since,
                        error) &&
           (!*since || store_number(store, "SELECT max(since) FROM redo WHERE request = ?",
                                    &SQL_TEXT(request), since, error));
}

bool store_note_redo(Store *store, const char *request, int64_t since, GError **error)
{
    return store_execute(store,
                         "CREATE TABLE IF NOT EXISTS redo (request TEXT PRIMARY KEY, since INTEGER NOT NULL)",
                         error) &&
           store_change(store, "REPLACE INTO redo VALUES (?, ?)",
                        (SqlValue[]){SQL_TEXT(request), SQL_INTEGER(since)}, error);
}

bool store_forget_redo(Store *store, const char *request, GError **error)
{
    int64_t left;
    return store_begin(store, error) &&
           store_change(store, "DELETE FROM redo WHERE request = ?", &SQL_TEXT(request), error) &&
           store_number(store, "SELECT count(*) FROM redo", NULL, &left, error) &&
           (left || store_execute(store, "DROP TABLE redo", error)) && store_commit(store, error);
}
