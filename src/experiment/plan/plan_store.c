#include "experiment/plan/plan_store.h"

#include "base/json.h"
#include "experiment/identity/identity.h"
#include "experiment/plan/keys.h"
#include "learn/registry.h"
#include "store/plan_rows.h"

static char *close_object(GString *json)
{
    return g_string_free(g_string_append_c(json, '}'), FALSE);
}

/* The list ends with NULL. No two tables share a key. */
static char *settings_json(const Settings *const *all)
{
    GString *json = g_string_new("{");
    for (; *all; all++)
        json_append_settings(json, *all);
    return close_object(json);
}

char *contender_settings_json(const Contender *contender)
{
    return settings_json((const Settings *[]){contender->settings, contender->rules, NULL});
}

static char *contender_axes_json(const Contender *contender)
{
    GString *json = g_string_new("{");
    for (char **key = contender->axes; *key; key++) {
        const Settings *settings =
            parameters_have(rule_parameters(), *key) ? contender->rules : contender->settings;
        json_append_setting(json, settings, parameter_find(settings_table(settings), *key, NULL));
    }
    return close_object(json);
}

static char *cell_axes_json(const Cell *cell)
{
    const TargetFacts *facts = &cell->family->source.facts;
    GString *json = g_string_new("{");
    json_append_key(json, "kind");
    json_append_string(json, facts->kind);
    if (facts->states)
        g_string_append_printf(json, ",\"states\":%u", facts->states);
    g_string_append_printf(json, ",\"inputs\":%u,\"outputs\":%u", facts->inputs, facts->outputs);
    if (cell->family->file) {
        json_append_key(json, "target");
        json_append_string(json, cell->family->name);
    }
    for (const Parameter *row = sample_parameters(); row->name; row++)
        if (!settings_is_auto(cell->sampling->settings, row->name))
            json_append_setting(json, cell->sampling->settings, row);
    return close_object(json);
}

static bool store_family(const Family *family, Store *store, GError **error)
{
    const TargetFacts *facts = &family->source.facts;
    FamilyRow row = {family->id,   facts->states, facts->inputs, facts->outputs,
                     family->copy, facts->kind,   family->file,  family->test_file};
    if (family->content)
        row.content = g_bytes_get_data(family->content, &row.length);
    if (family->test_content)
        row.test_content = g_bytes_get_data(family->test_content, &row.test_length);
    return store_put_family(store, &row, error);
}

static bool store_cell(const Plan *plan, uint32_t position, Store *store, GError **error)
{
    const Cell *cell = plan_cell(plan, position);
    g_autofree char *axes = cell_axes_json(cell);
    g_autofree char *sample = settings_json((const Settings *[]){cell->sampling->settings, NULL});
    CellRow row = {position,
                   cell->id,
                   cell->count,
                   cell->family->id,
                   cell->fingerprint,
                   cell->family->name,
                   cell->sampling->name,
                   axes,
                   sample};
    return ((position && cell[-1].family == cell->family) || store_family(cell->family, store, error)) &&
           store_put_cell(store, plan->id, &row, error);
}

static bool store_contender(const Plan *plan, uint32_t position, Store *store, GError **error)
{
    const Contender *contender = plan_contender(plan, position);
    g_autofree char *axes = contender_axes_json(contender), *settings = contender_settings_json(contender);
    MethodRow row = {position,         contender->id, contender->twin,         contender->fingerprint,
                     contender->label, axes,          contender->method->name, settings};
    return store_put_method(store, plan->id, &row, error);
}

bool plan_store(const Plan *plan, Store *store, GError **error)
{
    g_autofree char *settings =
        settings_json((const Settings *[]){plan->settings, plan->rules, plan->budget, plan->slurm, NULL});
    PlanRow row = {plan->id,      plan->used,  plan->seed,
                   plan->repeats, plan->runs,  plan->evaluations,
                   plan->seconds, plan->name,  plan->reference ? plan->reference->label : NULL,
                   settings,      plan->plots, plan->folder,
                   plan->yaml};
    bool is_new, stored = store_put_plan(store, &row, &is_new, error);
    for (guint c = 0; stored && is_new && c < plan->contenders->len; c++)
        stored = store_contender(plan, c, store, error);
    for (guint c = 0; stored && is_new && c < plan->cells->len; c++)
        stored = store_cell(plan, c, store, error);
    return stored;
}

/* Each value goes to the settings whose table has its key. The list ends with NULL. */
static bool load_settings(Store *store, const char *json, Settings *const *all, GError **error)
{
    g_auto(GStrv) parts = store_split_object(store, json, error);
    for (char **part = parts; part && *part; part += 2) {
        Settings *const *owner = all;
        while (owner[1] && !parameters_have(settings_table(*owner), part[0]))
            owner++;
        if (!settings_set(*owner, part[0], part[1], error))
            return false;
    }
    return parts;
}

Plan *plan_load_head(Store *store, int64_t id, GError **error)
{
    PlanRow row;
    g_autoptr(Plan) plan = plan_new();
    if (!store_get_plan(store, id, &row, error) ||
        !load_settings(store, row.settings,
                       (Settings *[]){plan->rules, plan->budget, plan->slurm, plan->settings, NULL}, error))
        return NULL;
    plan->id = id;
    plan->file = g_strdup(store_path(store));
    plan->used = row.used;
    plan->name = g_strdup(row.experiment);
    plan->plots = g_strdup(row.plots);
    plan->yaml = g_strdup(row.yaml);
    plan->folder = g_file_test(row.folder, G_FILE_TEST_IS_DIR) ? g_strdup(row.folder) : g_get_current_dir();
    plan_apply_settings(plan);
    return g_steal_pointer(&plan);
}

static Family *load_family(Plan *plan, Store *store, const CellRow *cell, GError **error)
{
    FamilyRow row;
    if (!store_get_family(store, cell->family, &row, error))
        return NULL;
    g_autoptr(GBytes) content = g_bytes_new(row.content, row.length);
    g_autoptr(GBytes) test_content = g_bytes_new(row.test_content, row.test_length);
    plan->learns_restarting = g_str_equal(row.kind, "restarting");
    Family *family = row.file
                         ? plan_add_file_family(plan, row.file, content, row.test_file, test_content, error)
                         : plan_add_random_family(plan, row.kind, row.states, row.inputs, row.outputs);
    if (family) {
        family->copy = row.copy;
        family_identify(family);
        family->name = g_strdup(cell->name);
    }
    return family;
}

bool plan_load_cell(Plan *plan, Store *store, uint32_t position, GError **error)
{
    CellRow row;
    g_autoptr(Settings) samples = settings_new(sample_parameters());
    if (!store_get_cell(store, plan->id, position, &row, error) ||
        !load_settings(store, row.sample, (Settings *[]){samples, NULL}, error))
        return false;
    const Family *family = plan->families->len ? plan->families->pdata[plan->families->len - 1] : NULL;
    if ((!family || family->id != row.family) && !(family = load_family(plan, store, &row, error)))
        return false;
    Cell cell = {row.id, family, plan_add_sampling(plan, g_steal_pointer(&samples)), row.count,
                 .fingerprint = row.fingerprint};
    g_array_append_val(plan->cells, cell);
    return true;
}

bool plan_load_contender(Plan *plan, Store *store, uint32_t position, GError **error)
{
    MethodRow row;
    PlanRow head;
    if (!store_get_method(store, plan->id, position, &row, error) ||
        !store_get_plan(store, plan->id, &head, error))
        return false;
    const Method *method = method_find(row.name, error);
    g_auto(GStrv) axes = method ? store_split_object(store, row.axes, error) : NULL;
    if (!axes)
        return false;
    Contender *contender = plan_add_contender(plan, method);
    contender->id = row.id;
    contender->label = g_strdup(row.label);
    contender->axes = g_new0(char *, g_strv_length(axes) / 2 + 1);
    for (size_t a = 0; axes[2 * a]; a++)
        contender->axes[a] = g_strdup(axes[2 * a]);
    if (g_strcmp0(head.reference, row.label) == 0)
        plan->reference = contender;
    return load_settings(store, row.settings, (Settings *[]){contender->rules, contender->settings, NULL},
                         error) &&
           contender_resolve(plan, contender, error);
}

Plan *plan_load(Store *store, int64_t id, GError **error)
{
    g_autoptr(Plan) plan = plan_load_head(store, id, error);
    if (!plan)
        return NULL;
    GError *cause = NULL;
    while (plan_load_cell(plan, store, plan->cells->len, &cause))
        ;
    while (!cause && plan_load_contender(plan, store, plan->contenders->len, &cause))
        ;
    if (cause) {
        g_propagate_error(error, cause);
        return NULL;
    }
    plan_identify(plan);
    if (plan->id != id)
        plan->used = 0;
    return g_steal_pointer(&plan);
}
