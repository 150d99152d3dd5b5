#include "store/results.h"

#include "base/error.h"
#include "base/suggest.h"

static void stored_plan_free(void *data)
{
    StoredPlan *plan = data;
    char *texts[] = {plan->name,   plan->experiment,  plan->date, plan->reference,
                     plan->labels, plan->description, plan->plots};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_free(plan);
}

static void stored_method_free(void *data)
{
    StoredMethod *method = data;
    g_free(method->label);
    g_free(method->name);
    g_hash_table_unref(method->settings);
    g_hash_table_unref(method->axes);
    g_free(method);
}

static void stored_cell_free(void *data)
{
    StoredCell *cell = data;
    g_free(cell->name);
    g_free(cell->sample_name);
    g_hash_table_unref(cell->axes);
    g_free(cell);
}

static void stored_conditions_free(void *data)
{
    StoredConditions *conditions = data;
    g_free(conditions->host);
    g_free(conditions->processor);
    g_free(conditions->build);
    g_free(conditions);
}

void results_free(Results *results)
{
    GPtrArray *lists[] = {results->plans, results->methods, results->cells, results->conditions,
                          results->plots};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_clear_pointer(&lists[i], g_ptr_array_unref);
    g_array_unref(results->bouts);
    g_array_unref(results->runs);
    g_array_unref(results->superseded);
    g_clear_pointer(&results->store, store_close);
    g_free(results);
}

static char *column_copy(sqlite3_stmt *row, int column)
{
    return g_strdup((const char *)sqlite3_column_text(row, column));
}

/* The members of the JSON object in a column, without those that are null. */
static GHashTable *column_object(Store *store, sqlite3_stmt *row, int column, GError **error)
{
    GHashTable *object = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    sqlite3_stmt *members = *error ? NULL
                                   : store_cached(store,
                                                  "SELECT key, iif(type IN ('true', 'false'), type, value) "
                                                  "FROM json_each(?) WHERE type <> 'null'",
                                                  error);
    if (!members)
        return object;
    sqlite3_bind_value(members, 1, sqlite3_column_value(row, column));
    while (store_step(store, members, error))
        g_hash_table_insert(object, column_copy(members, 0), column_copy(members, 1));
    return object;
}

typedef void (*RowReader)(Results *results, const StoredPlan *plan, sqlite3_stmt *row, GError **error);

/* The statement's parameter, if it has one, is the plan's id. */
static bool read_rows(Results *results, const StoredPlan *plan, const char *sql, RowReader read,
                      GError **error)
{
    g_autoptr(sqlite3_stmt) rows = store_prepare(results->store, sql, error);
    if (!rows)
        return false;
    if (plan)
        sqlite3_bind_int64(rows, 1, plan->id);
    while (!*error && store_step(results->store, rows, error))
        read(results, plan, rows, error);
    return !*error;
}

static const char PLANS[] =
    "SELECT id, substr(printf('%016x', id), -7), experiment,"
    "  datetime(used / 1000000, 'unixepoch', 'localtime'), reference,"
    "  (SELECT group_concat(label, ', ') FROM"
    "    (SELECT label FROM plan_method WHERE plan = p.id ORDER BY position)), plots, seed, repeats, runs,"
    "  budget_evaluations, budget_seconds, id IN (SELECT id FROM latest_plan), settings ->> '$.description' "
    "FROM plan p ORDER BY used DESC, id";

static void read_plan(Results *results, G_GNUC_UNUSED const StoredPlan *none, sqlite3_stmt *row,
                      G_GNUC_UNUSED GError **error)
{
    StoredPlan plan = {
        .id = sqlite3_column_int64(row, 0),
        .name = column_copy(row, 1),
        .experiment = column_copy(row, 2),
        .date = column_copy(row, 3),
        .reference = column_copy(row, 4),
        .labels = column_copy(row, 5),
        .plots = column_copy(row, 6),
        .seed = sqlite3_column_int64(row, 7),
        .repeats = sqlite3_column_int64(row, 8),
        .runs = sqlite3_column_int64(row, 9),
        .budget_evaluations = sqlite3_column_int64(row, 10),
        .budget_seconds = sqlite3_column_double(row, 11),
        .is_latest = sqlite3_column_int(row, 12),
        .description = column_copy(row, 13),
    };
    g_ptr_array_add(results->plans, g_memdup2(&plan, sizeof plan));
}

static const char METHODS[] =
    "SELECT m.id, fingerprint, label, name, settings, axes "
    "FROM plan_method pm JOIN method m ON m.id = pm.method WHERE plan = ? ORDER BY position";

static void read_method(Results *results, const StoredPlan *plan, sqlite3_stmt *row, GError **error)
{
    int64_t id = sqlite3_column_int64(row, 0);
    bool is_guest = plan != results->plan;
    for (guint i = 0; is_guest && i < results->methods->len; i++)
        if (((StoredMethod *)results->methods->pdata[i])->id == id)
            return;
    StoredMethod *method = g_new0(StoredMethod, 1);
    method->id = id;
    method->fingerprint = sqlite3_column_int64(row, 1);
    method->label =
        g_strconcat((const char *)sqlite3_column_text(row, 2), is_guest ? "@" : NULL, plan->name, NULL);
    method->name = column_copy(row, 3);
    method->settings = column_object(results->store, row, 4, error);
    method->axes = column_object(results->store, row, 5, error);
    method->plan = plan;
    method->position = results->methods->len;
    g_ptr_array_add(results->methods, method);
}

static const char CELLS[] =
    "SELECT pc.cell, name, sample_name, axes, count, file IS NOT NULL FROM plan_cell pc "
    "JOIN cell c ON c.id = pc.cell JOIN family f ON f.id = c.family WHERE plan = ? ORDER BY position";

static void read_cell(Results *results, G_GNUC_UNUSED const StoredPlan *plan, sqlite3_stmt *row,
                      GError **error)
{
    StoredCell cell = {
        .id = sqlite3_column_int64(row, 0),
        .name = column_copy(row, 1),
        .sample_name = column_copy(row, 2),
        .axes = column_object(results->store, row, 3, error),
        .count = (uint32_t)sqlite3_column_int64(row, 4),
        .is_file = sqlite3_column_int(row, 5),
    };
    g_hash_table_insert(cell.axes, g_strdup("source"), g_strdup(cell.is_file ? "file" : "random"));
    g_ptr_array_add(results->cells, g_memdup2(&cell, sizeof cell));
}

bool results_set_plots(Results *results, const char *json, GError **error)
{
    g_clear_pointer(&results->plots, g_ptr_array_unref);
    if (!json)
        return true;
    results->plots = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    g_autoptr(sqlite3_stmt) entries = store_prepare(results->store, "SELECT value FROM json_each(?)", error);
    if (entries)
        sqlite3_bind_text(entries, 1, json, -1, SQLITE_STATIC);
    while (!*error && store_step(results->store, entries, error))
        g_ptr_array_add(results->plots, column_object(results->store, entries, 0, error));
    return !*error;
}

static const StoredPlan *latest_plan(const Results *results, const char *experiment, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < results->plans->len; i++) {
        const StoredPlan *plan = results->plans->pdata[i];
        if (!experiment || g_str_equal(plan->experiment, experiment))
            return plan;
        if (plan->is_latest)
            g_ptr_array_add(names, plan->experiment);
    }
    const char *path = store_path(results->store);
    if (!names->len) {
        fail_at(error, path, 0, "holds no experiment yet; 'bench run' stores one");
        return NULL;
    }
    g_autofree char *hint = suggest_among(experiment, names);
    fail_at(error, path, 0, "holds no experiment '%s'%s", experiment, hint);
    return NULL;
}

/* "previous" is the plan of the same experiment that was in use before `current`. */
static const StoredPlan *named_plan(const Results *results, const char *name, const StoredPlan *current,
                                    GError **error)
{
    bool wants_previous = g_str_equal(name, "previous"), passed = false;
    for (guint i = 0; i < results->plans->len; i++) {
        const StoredPlan *plan = results->plans->pdata[i];
        if (wants_previous ? passed && g_str_equal(plan->experiment, current->experiment)
                           : g_str_equal(plan->name, name))
            return plan;
        passed |= plan == current;
    }
    fail_at(error, store_path(results->store), 0, "holds no plan '%s'; 'bench report --plans' lists them",
            name);
    return NULL;
}

static bool read_methods(Results *results, const char *against, GError **error)
{
    if (!read_rows(results, results->plan, METHODS, read_method, error))
        return false;
    if (!against)
        return true;
    const StoredPlan *other = named_plan(results, against, results->plan, error);
    guint own = results->methods->len;
    if (!other || (other != results->plan && !read_rows(results, other, METHODS, read_method, error)))
        return false;
    return results->methods->len > own ||
           fail(error, "plan %s has no method that plan %s lacks; '--plan %s' reports it by itself",
                other->name, results->plan->name, other->name);
}

/* A method suits one kind of problem, so an experiment never mixes languages with machines. */
static bool has_languages(const Results *results)
{
    const StoredCell *cell = results->cells->len ? results->cells->pdata[0] : NULL;
    bool restarting = cell && !g_strcmp0(g_hash_table_lookup(cell->axes, "kind"), "restarting");
    for (guint i = 0; restarting && i < results->runs->len; i++)
        if (g_array_index(results->runs, RunResult, i).equivalent != NOT_APPLICABLE)
            return true;
    return false;
}

Results *results_read(const char *path, const PlanChoice *choice, GError **error)
{
    g_autoptr(Results) results = g_new(Results, 1);
    *results = (Results){
        .store = store_open(path, STORE_READ, error),
        .plans = g_ptr_array_new_with_free_func(stored_plan_free),
        .methods = g_ptr_array_new_with_free_func(stored_method_free),
        .cells = g_ptr_array_new_with_free_func(stored_cell_free),
        .conditions = g_ptr_array_new_with_free_func(stored_conditions_free),
        .bouts = g_array_new(false, false, sizeof(Bout)),
        .runs = g_array_new(false, false, sizeof(RunResult)),
        .superseded = g_array_new(false, false, sizeof(RunResult)),
    };
    if (!results->store || !store_begin(results->store, error) ||
        !read_rows(results, NULL, PLANS, read_plan, error))
        return NULL;
    results->plan = latest_plan(results, choice->experiment, error);
    if (results->plan && choice->plan)
        results->plan = named_plan(results, choice->plan, results->plan, error);
    bool read = results->plan && read_methods(results, choice->against, error) &&
                read_rows(results, results->plan, CELLS, read_cell, error) &&
                results_set_plots(results, results->plan->plots, error) && results_read_runs(results, error);
    results->has_languages = read && has_languages(results);
    /* A reader that lingered in its transaction would hold up a running experiment. */
    return read && store_commit(results->store, error) ? g_steal_pointer(&results) : NULL;
}
