#include "store/plan_rows.h"

#include "base/error.h"

#include <stddef.h>

/* A table of these binds a struct's fields to a statement's parameters, and reads its columns into them. */
typedef struct {
    enum { END, INTEGER, REAL, TEXT, BYTES } type;
    size_t offset, length_offset;
} Field;

#define FIELD(type, Row, name)    \
    {                             \
        type, offsetof(Row, name) \
    }

/* clang-format off */
static const Field PLAN[] = {
    FIELD(INTEGER, PlanRow, id), FIELD(TEXT, PlanRow, experiment), FIELD(INTEGER, PlanRow, used),
    FIELD(INTEGER, PlanRow, seed), FIELD(INTEGER, PlanRow, repeats), FIELD(INTEGER, PlanRow, runs),
    FIELD(TEXT, PlanRow, reference), FIELD(REAL, PlanRow, seconds), FIELD(INTEGER, PlanRow, evaluations),
    FIELD(TEXT, PlanRow, settings), FIELD(TEXT, PlanRow, plots), FIELD(TEXT, PlanRow, folder),
    FIELD(TEXT, PlanRow, yaml), {END},
};
static const Field METHOD[] = {
    FIELD(INTEGER, MethodRow, id), FIELD(TEXT, MethodRow, name), FIELD(TEXT, MethodRow, settings),
    FIELD(INTEGER, MethodRow, fingerprint), FIELD(INTEGER, MethodRow, position), FIELD(TEXT, MethodRow, label),
    FIELD(TEXT, MethodRow, axes), FIELD(INTEGER, MethodRow, twin), {END},
};
static const Field CELL[] = {
    FIELD(INTEGER, CellRow, id), FIELD(INTEGER, CellRow, family), FIELD(TEXT, CellRow, sample),
    FIELD(INTEGER, CellRow, fingerprint), FIELD(INTEGER, CellRow, position), FIELD(INTEGER, CellRow, count),
    FIELD(TEXT, CellRow, name), FIELD(TEXT, CellRow, sample_name), FIELD(TEXT, CellRow, axes), {END},
};
static const Field FAMILY[] = {
    FIELD(INTEGER, FamilyRow, id), FIELD(TEXT, FamilyRow, kind), FIELD(INTEGER, FamilyRow, states),
    FIELD(INTEGER, FamilyRow, inputs), FIELD(INTEGER, FamilyRow, outputs), FIELD(INTEGER, FamilyRow, copy),
    FIELD(TEXT, FamilyRow, file), {BYTES, offsetof(FamilyRow, content), offsetof(FamilyRow, length)},
    FIELD(TEXT, FamilyRow, test_file),
    {BYTES, offsetof(FamilyRow, test_content), offsetof(FamilyRow, test_length)}, {END},
};
static const Field CONDITIONS[] = {
    FIELD(INTEGER, ConditionsRow, id), FIELD(TEXT, ConditionsRow, host), FIELD(TEXT, ConditionsRow, processor),
    FIELD(INTEGER, ConditionsRow, cores), FIELD(TEXT, ConditionsRow, build), FIELD(INTEGER, ConditionsRow, jobs),
    {END},
};
/* clang-format on */

/* The fields are the parameters from ?1 on, as many as the statement has; :plan must come after them. */
static bool put(Store *store, const char *sql, const Field *fields, const void *row, int64_t plan,
                GError **error)
{
    sqlite3_stmt *statement = store_cached(store, sql, error);
    if (!statement)
        return false;
    int parameters = sqlite3_bind_parameter_count(statement), p = 1;
    for (const Field *field = fields; field->type != END && p <= parameters; field++, p++) {
        const void *value = (const char *)row + field->offset;
        if (field->type == INTEGER)
            sqlite3_bind_int64(statement, p, *(const int64_t *)value);
        else if (field->type == REAL)
            sqlite3_bind_double(statement, p, *(const double *)value);
        else if (field->type == TEXT)
            sqlite3_bind_text(statement, p, *(const char *const *)value, -1, SQLITE_STATIC);
        else
            sqlite3_bind_blob64(statement, p, *(const void *const *)value,
                                G_STRUCT_MEMBER(size_t, row, field->length_offset), SQLITE_STATIC);
    }
    if (p <= parameters)
        sqlite3_bind_int64(statement, p, plan);
    return store_finish(store, statement, error);
}

static bool get(Store *store, const char *sql, int64_t first, int64_t second, const Field *fields, void *row,
                GError **error)
{
    sqlite3_stmt *statement = store_cached(store, sql, error);
    if (!statement)
        return false;
    sqlite3_bind_int64(statement, 1, first);
    if (sqlite3_bind_parameter_count(statement) > 1)
        sqlite3_bind_int64(statement, 2, second);
    if (!store_step(store, statement, error))
        return false;
    for (int column = 0; fields[column].type != END; column++) {
        const Field *field = &fields[column];
        void *value = (char *)row + field->offset;
        if (field->type == INTEGER) {
            *(int64_t *)value = sqlite3_column_int64(statement, column);
        } else if (field->type == REAL) {
            *(double *)value = sqlite3_column_double(statement, column);
        } else if (field->type == TEXT) {
            *(const char **)value = (const char *)sqlite3_column_text(statement, column);
        } else {
            *(const void **)value = sqlite3_column_blob(statement, column);
            G_STRUCT_MEMBER(size_t, row, field->length_offset) = sqlite3_column_bytes(statement, column);
        }
    }
    return true;
}

static bool query_integer(Store *store, const char *sql, const char *text, int64_t *value, GError **error)
{
    g_autoptr(sqlite3_stmt) query = store_prepare(store, sql, error);
    if (!query)
        return false;
    sqlite3_bind_text(query, 1, text, -1, SQLITE_STATIC);
    if (!store_step(store, query, error))
        return false;
    *value = sqlite3_column_int64(query, 0);
    return true;
}

bool store_latest_plan(Store *store, const char *experiment, int64_t *id, GError **error)
{
    return query_integer(store,
                         "SELECT (SELECT id FROM latest_plan WHERE experiment = coalesce(?, experiment) "
                         "ORDER BY used DESC)",
                         experiment, id, error);
}

bool store_put_plan(Store *store, const PlanRow *row, bool *is_new, GError **error)
{
    g_autofree char *id = g_strdup_printf("%" G_GINT64_FORMAT, row->id);
    int64_t known, last_used;
    /* A clock that was set back must not hide the plan. */
    if (!store_begin(store, error) ||
        !query_integer(store, "SELECT count(*) FROM plan WHERE id = ?", id, &known, error) ||
        !query_integer(store, "SELECT max(used) FROM plan WHERE experiment = ?", row->experiment, &last_used,
                       error))
        return false;
    PlanRow stamped = *row;
    if (!stamped.used)
        stamped.used = MAX(g_get_real_time(), last_used + 1);
    *is_new = !known;
    return put(store,
               "REPLACE INTO plan VALUES (?, ?, ?, ?, ?, ?, ?, nullif(?, 0), nullif(?, 0), ?, ?, ?, ?)", PLAN,
               &stamped, 0, error);
}

bool store_put_method(Store *store, int64_t plan, const MethodRow *row, GError **error)
{
    return put(store, "INSERT OR IGNORE INTO method VALUES (?, ?, ?, ?)", METHOD, row, 0, error) &&
           put(store, "INSERT INTO plan_method VALUES (?9, ?5, ?1, ?6, ?7, ?8)", METHOD, row, plan, error);
}

bool store_put_cell(Store *store, int64_t plan, const CellRow *row, GError **error)
{
    return put(store, "INSERT OR IGNORE INTO cell VALUES (?, ?, ?, ?)", CELL, row, 0, error) &&
           put(store, "INSERT INTO plan_cell VALUES (?10, ?5, ?1, ?6, ?7, ?8, ?9)", CELL, row, plan, error);
}

bool store_put_family(Store *store, const FamilyRow *row, GError **error)
{
    return put(store, "INSERT OR IGNORE INTO family VALUES (?, ?, nullif(?, 0), ?, ?, ?, ?, ?, ?, ?)", FAMILY,
               row, 0, error);
}

bool store_put_conditions(Store *store, const ConditionsRow *row, GError **error)
{
    return put(store, "INSERT OR IGNORE INTO conditions VALUES (?, ?, ?, ?, ?, ?)", CONDITIONS, row, 0,
               error);
}

static bool get_by_id(Store *store, const char *sql, int64_t id, const Field *fields, void *row,
                      GError **error)
{
    GError *cause = NULL;
    if (get(store, sql, id, 0, fields, row, &cause))
        return true;
    if (!cause)
        return fail_at(error, store_path(store), 0, "holds no whole plan");
    g_propagate_error(error, cause);
    return false;
}

bool store_get_plan(Store *store, int64_t id, PlanRow *row, GError **error)
{
    return get_by_id(store, "SELECT * FROM plan WHERE id = ?", id, PLAN, row, error);
}

bool store_get_family(Store *store, int64_t id, FamilyRow *row, GError **error)
{
    return get_by_id(store, "SELECT * FROM family WHERE id = ?", id, FAMILY, row, error);
}

bool store_get_method(Store *store, int64_t plan, int64_t position, MethodRow *row, GError **error)
{
    return get(store,
               "SELECT m.*, position, label, axes, twin FROM plan_method JOIN method m ON m.id = method "
               "WHERE plan = ? AND position = ?",
               plan, position, METHOD, row, error);
}

bool store_get_cell(Store *store, int64_t plan, int64_t position, CellRow *row, GError **error)
{
    return get(
        store,
        "SELECT c.*, position, count, name, sample_name, axes FROM plan_cell JOIN cell c ON c.id = cell "
        "WHERE plan = ? AND position = ?",
        plan, position, CELL, row, error);
}

GStrv store_split_object(Store *store, const char *json, GError **error)
{
    /* The arrow keeps every digit of a number. */
    sqlite3_stmt *members =
        store_cached(store, "SELECT key, iif(type = 'text', value, ?1 -> fullkey) FROM json_each(?1)", error);
    if (!members)
        return NULL;
    sqlite3_bind_text(members, 1, json, -1, SQLITE_TRANSIENT);
    g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
    GError *cause = NULL;
    while (store_step(store, members, &cause)) {
        g_strv_builder_add(parts, (const char *)sqlite3_column_text(members, 0));
        g_strv_builder_add(parts, (const char *)sqlite3_column_text(members, 1));
    }
    if (!cause)
        return g_strv_builder_end(parts);
    g_propagate_error(error, cause);
    return NULL;
}
