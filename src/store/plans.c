#include "store/plans.h"

#include "base/error.h"
#include "plan/axes.h"
#include "plan/keys.h"
#include "store/scripts.h"

/* The list ends with NULL. No two tables share a key. */
static char *format_settings(Settings *const *all)
{
    g_autoptr(Values) values = values_new();
    for (; *all; all++)
        values_add_settings(values, *all);
    return values_format(values);
}

static char *format_plots(const GPtrArray *plots)
{
    GString *json = g_string_new("[");
    for (guint p = 0; p < plots->len; p++) {
        g_autofree char *plot = values_format(plots->pdata[p]);
        g_string_append_printf(json, "%s%s", p ? "," : "", plot);
    }
    return g_string_free(g_string_append_c(json, ']'), false);
}

static char *format_cell_axes(const Cell *cell)
{
    g_autoptr(Values) axes = values_new();
    values_add(axes, "kind", cell_axis(cell, "kind"), false);
    for (const char *const *key = (const char *[]){"states", "inputs", "outputs", NULL}; *key; key++)
        if (cell_axis(cell, *key) || !g_str_equal(*key, "states"))
            values_add(axes, *key, cell_axis(cell, *key) ? cell_axis(cell, *key) : "0", true);
    if (cell->family->file)
        values_add(axes, "target", cell->family->name, false);
    if (cell_axis(cell, "generator"))
        values_add(axes, "generator", cell_axis(cell, "generator"), false);
    guint first_of_sample = axes->len;
    values_add_settings(axes, cell->sampling->settings);
    ((NamedValue *)values_find(axes, "sequences"))->is_literal =
        !sequences_are_relative(cell->sampling->settings);
    for (guint v = axes->len; v-- > first_of_sample;)
        if (!cell_axis(cell, values_at(axes, v)->key))
            g_array_remove_index(axes, v);
    return values_format(axes);
}

static SqlValue sql_bytes(GBytes *bytes)
{
    return bytes ? SQL_BLOB(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) : SQL_TEXT(NULL);
}

static bool put_family(Store *store, const Family *family, GError **error)
{
    const TargetFacts *facts = &family->source.facts;
    g_autofree char *options = family->source.options ? values_format(family->source.options) : NULL;
    SqlValue row[] = {SQL_INTEGER(family->id),
                      SQL_TEXT(facts->kind),
                      SQL_INTEGER(facts->states),
                      SQL_INTEGER(facts->inputs),
                      SQL_INTEGER(facts->outputs),
                      SQL_INTEGER(family->copy),
                      SQL_TEXT(family->file),
                      sql_bytes(family->content),
                      SQL_TEXT(family->test_file),
                      sql_bytes(family->test_content),
                      SQL_TEXT(options)};
    return store_change(store,
                        "INSERT OR IGNORE INTO family VALUES (?, ?, nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?)",
                        row, error);
}

static bool put_cell(Store *store, const Plan *plan, uint32_t position, GError **error)
{
    const Cell *cell = plan_cell(plan, position);
    g_autofree char *axes = format_cell_axes(cell);
    g_autofree char *sample = format_settings((Settings *[]){cell->sampling->settings, NULL});
    SqlValue row[] = {SQL_INTEGER(cell->id), SQL_INTEGER(cell->family->id), SQL_TEXT(sample),
                      SQL_INTEGER(cell->fingerprint), SQL_INTEGER(cell->sampling->number)};
    SqlValue link[] = {SQL_INTEGER(plan->id),
                       SQL_INTEGER(position),
                       SQL_INTEGER(cell->id),
                       SQL_INTEGER(cell->count),
                       SQL_TEXT(cell->family->name),
                       SQL_TEXT(cell->sampling->name),
                       SQL_TEXT(axes)};
    return ((position && cell[-1].family == cell->family) || put_family(store, cell->family, error)) &&
           store_change(store, "INSERT OR IGNORE INTO cell VALUES (?, ?, ?, ?, ?)", row, error) &&
           store_change(store, "INSERT INTO plan_cell VALUES (?, ?, ?, ?, ?, ?, ?)", link, error);
}

static bool put_contender(Store *store, const Contender *contender, GError **error)
{
    g_autofree char *axes = values_format(contender->axes), *settings = values_format(contender->values);
    SqlValue row[] = {SQL_INTEGER(contender->id), SQL_TEXT(contender->name), SQL_TEXT(settings),
                      SQL_INTEGER(contender->fingerprint)};
    SqlValue link[] = {SQL_INTEGER(contender->plan->id),
                       SQL_INTEGER(contender->position),
                       SQL_INTEGER(contender->id),
                       SQL_TEXT(contender->label),
                       SQL_TEXT(axes),
                       SQL_INTEGER(contender->twin)};
    return store_change(store, "INSERT OR IGNORE INTO method VALUES (?, ?, ?, ?)", row, error) &&
           store_change(store, "INSERT INTO plan_method VALUES (?, ?, ?, ?, ?, ?)", link, error) &&
           store_put_scripts(store, contender, error);
}

bool store_put_plan(Store *store, const Plan *plan, GError **error)
{
    int64_t known, last_used;
    if (!store_begin(store, error) ||
        !store_number(store, "SELECT count(*) FROM plan WHERE id = ?", &SQL_INTEGER(plan->id), &known,
                      error) ||
        !store_number(store, "SELECT max(used) FROM plan WHERE experiment = ?", &SQL_TEXT(plan->name),
                      &last_used, error))
        return false;
    /* A clock that was set back must not hide the plan. */
    int64_t used = plan->used ? plan->used : MAX(g_get_real_time(), last_used + 1);
    g_autofree char *settings =
        format_settings((Settings *[]){plan->settings, plan->rules, plan->budget, plan->slurm, NULL});
    g_autofree char *plots = plan->plots ? format_plots(plan->plots) : NULL;
    const char *reference = plan->reference ? plan->reference->label : NULL;
    SqlValue row[] = {SQL_INTEGER(plan->id),
                      SQL_TEXT(plan->name),
                      SQL_INTEGER(used),
                      SQL_INTEGER(plan->seed),
                      SQL_INTEGER(plan->repeats),
                      SQL_INTEGER(plan->runs),
                      SQL_TEXT(reference),
                      SQL_REAL(plan->seconds),
                      SQL_INTEGER(plan->evaluations),
                      SQL_TEXT(settings),
                      SQL_TEXT(plots),
                      SQL_TEXT(plan->folder),
                      SQL_TEXT(plan->yaml)};
    bool stored = store_change(
        store, "REPLACE INTO plan VALUES (?, ?, ?, ?, ?, ?, ?, nullif(?, 0), nullif(?, 0), ?, ?, ?, ?)", row,
        error);
    for (guint c = 0; stored && !known && c < plan->contenders->len; c++)
        stored = put_contender(store, plan_contender(plan, c), error);
    for (guint c = 0; stored && !known && c < plan->cells->len; c++)
        stored = put_cell(store, plan, c, error);
    return stored;
}

bool store_latest_plan(Store *store, const char *experiment, int64_t *id, GError **error)
{
    return store_number(
        store,
        "SELECT (SELECT id FROM latest_plan WHERE experiment = coalesce(?, experiment) ORDER BY used DESC)",
        &SQL_TEXT(experiment), id, error);
}

static Values *column_values(sqlite3_stmt *row, int column)
{
    return values_parse(&(const char *){column_text(row, column)});
}

static bool column_settings(sqlite3_stmt *row, int column, Settings *const *all)
{
    g_autoptr(Values) values = column_values(row, column);
    return values && values_apply(values, all, NULL);
}

static bool parse_plots(Plan *plan, const char *json)
{
    plan->plots = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    while (*json && *json++ != ']' && *json != ']') {
        Values *plot = values_parse(&json);
        if (!plot)
            return false;
        g_ptr_array_add(plan->plots, plot);
    }
    return true;
}

static bool get_contenders(Store *store, Plan *plan, const char *reference, GError **error)
{
    sqlite3_stmt *row =
        store_query(store,
                    "SELECT m.*, label, axes, twin FROM plan_method JOIN method m ON m.id = method "
                    "WHERE plan = ? ORDER BY position",
                    &SQL_INTEGER(plan->id), error);
    while (row && store_step(store, row, error)) {
        Contender *contender = plan_add_contender(plan);
        contender->id = sqlite3_column_int64(row, 0);
        contender->name = g_intern_string(column_text(row, 1));
        contender->values = column_values(row, 2);
        contender->fingerprint = sqlite3_column_int64(row, 3);
        contender->label = g_strdup(column_text(row, 4));
        contender->axes = column_values(row, 5);
        contender->twin = sqlite3_column_int(row, 6);
        if (!contender->values || !contender->axes)
            return store_fail_damaged(store, error);
        if (!g_strcmp0(reference, contender->label))
            plan->reference = contender;
    }
    return !*error;
}

#define SELECT_PLANS "SELECT id, experiment, used, runs, reference, settings, plots, folder, yaml FROM plan "

static Plan *plan_of_row(Store *store, sqlite3_stmt *row, GError **error)
{
    g_autoptr(Plan) plan = plan_new();
    plan->id = sqlite3_column_int64(row, 0);
    plan->name = g_strdup(column_text(row, 1));
    plan->used = sqlite3_column_int64(row, 2);
    plan->runs = sqlite3_column_int64(row, 3);
    plan->folder = g_strdup(column_text(row, 7));
    plan->yaml = g_strdup(column_text(row, 8));
    plan->file = g_strdup(store_path(store));
    if (!column_settings(row, 5,
                         (Settings *[]){plan->rules, plan->budget, plan->slurm, plan->settings, NULL}) ||
        (column_text(row, 6) && !parse_plots(plan, column_text(row, 6)))) {
        store_fail_damaged(store, error);
        return NULL;
    }
    plan_apply_settings(plan);
    return get_contenders(store, plan, column_text(row, 4), error) ? g_steal_pointer(&plan) : NULL;
}

GPtrArray *store_list_plans(Store *store, GError **error)
{
    g_autoptr(GPtrArray) plans = g_ptr_array_new_with_free_func((GDestroyNotify)plan_free);
    sqlite3_stmt *row = store_query(store, SELECT_PLANS "ORDER BY used DESC, id", NULL, error);
    for (Plan *plan; row && store_step(store, row, error) && (plan = plan_of_row(store, row, error));)
        g_ptr_array_add(plans, plan);
    return *error ? NULL : g_steal_pointer(&plans);
}

Plan *store_get_plan(Store *store, int64_t id, GError **error)
{
    sqlite3_stmt *row = store_query(store, SELECT_PLANS "WHERE id = ?", &SQL_INTEGER(id), error);
    g_autoptr(Plan) plan = row && store_step(store, row, error) ? plan_of_row(store, row, error) : NULL;
    sqlite3_reset(row);
    if (!plan && !*error)
        fail_at(error, store_path(store), 0, "holds no experiment yet; 'bench run' stores one");
    return plan && store_get_cells(store, plan, error) ? g_steal_pointer(&plan) : NULL;
}

static Family *family_of_row(Plan *plan, sqlite3_stmt *row)
{
    Family *family = plan_add_family(plan);
    *family = (Family){
        .id = sqlite3_column_int64(row, 4),
        .name = g_strdup(column_text(row, 5)),
        .source.facts = {g_intern_string(column_text(row, 6)), sqlite3_column_int(row, 7),
                         sqlite3_column_int(row, 8), sqlite3_column_int(row, 9)},
        .source.options = column_values(row, 15),
        .copy = sqlite3_column_int(row, 10),
        .file = g_strdup(column_text(row, 11)),
        .test_file = g_strdup(column_text(row, 12)),
    };
    return family;
}

bool store_get_cells(Store *store, Plan *plan, GError **error)
{
    if (plan->cells->len)
        return true;
    g_autoptr(GHashTable) samplings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    sqlite3_stmt *row = store_query(
        store,
        "SELECT c.id, count, fingerprint, sample, f.id, name, kind, states, inputs, outputs, copy, "
        "  file, test_file, sample_number, sample || sample_number, settings "
        "FROM plan_cell JOIN cell c ON c.id = cell JOIN family f ON f.id = family "
        "WHERE plan = ? ORDER BY position",
        &SQL_INTEGER(plan->id), error);
    for (Cell cell = {0}; row && store_step(store, row, error);) {
        if (!cell.family || cell.family->id != sqlite3_column_int64(row, 4))
            cell.family = family_of_row(plan, row);
        if (!(cell.sampling = g_hash_table_lookup(samplings, column_text(row, 14)))) {
            g_autoptr(Settings) settings = settings_new(sample_parameters());
            if (!column_settings(row, 3, (Settings *[]){settings, NULL}))
                return store_fail_damaged(store, error);
            cell.sampling = plan_add_sampling(plan, g_steal_pointer(&settings), sqlite3_column_int(row, 13));
            g_hash_table_insert(samplings, g_strdup(column_text(row, 14)), (void *)cell.sampling);
        }
        cell.id = sqlite3_column_int64(row, 0);
        plan->instances += cell.count = sqlite3_column_int(row, 1);
        cell.fingerprint = sqlite3_column_int64(row, 2);
        g_array_append_val(plan->cells, cell);
    }
    return !*error &&
           ((plan->runs && plan->instances * plan->repeats * plan->contenders->len == plan->runs) ||
            store_fail_damaged(store, error));
}

static GBytes *column_bytes(sqlite3_stmt *row, int column)
{
    const void *bytes = sqlite3_column_blob(row, column);
    return g_bytes_new(bytes, sqlite3_column_bytes(row, column));
}

bool store_get_files(Store *store, Family *family, GError **error)
{
    sqlite3_stmt *row = store_query(store, "SELECT content, test_content FROM family WHERE id = ?",
                                    &SQL_INTEGER(family->id), error);
    while (row && store_step(store, row, error)) {
        family->content = column_bytes(row, 0);
        family->test_content = family->test_file ? column_bytes(row, 1) : NULL;
    }
    return !*error;
}
