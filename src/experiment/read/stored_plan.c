#include "experiment/read/stored_plan.h"

#include "experiment/identity/identity.h"
#include "experiment/read/families.h"
#include "learn/command/parameters.h"
#include "learn/registry.h"
#include "plan/keys.h"

static bool open_family(const Plan *plan, Family *family, Store *store, GError **error)
{
    if ((family->file && !store_get_files(store, family, error)) || !family_open(plan, family, error))
        return false;
    family_identify(family);
    return true;
}

static bool open_contender(Contender *contender, GError **error)
{
    const Method *method = method_find(contender->name, error);
    if (!method)
        return false;
    contender_use(contender, method);
    bool has_own = parameters_have(method->parameters, COMMAND_PARAMETERS);
    g_autoptr(Values) known = values_new();
    g_autoptr(GString) own = g_string_new(NULL);
    for (guint v = 0; v < contender->values->len; v++) {
        const NamedValue *value = values_at(contender->values, v);
        if (has_own && !parameters_have(method->parameters, value->key) &&
            !parameters_have(rule_parameters(), value->key))
            command_parameters_add(own, value->key, value->text);
        else
            g_array_append_vals(known, value, 1);
    }
    if (has_own)
        values_add(known, COMMAND_PARAMETERS, own->str, false);
    return values_apply(known, (Settings *[]){contender->rules, contender->settings, NULL}, error) &&
           contender_resolve(contender, error);
}

static bool blame_store(Store *store, GError **error)
{
    g_prefix_error(error, "%s: ", store_path(store));
    return false;
}

bool plan_open_targets(Plan *plan, Store *store, GError **error)
{
    plan->learns_restarting = g_str_equal(plan_cell(plan, 0)->family->source.facts.kind, "restarting");
    for (guint c = 0; c < plan->cells->len; c++)
        if (!plan_cell(plan, c)->family->problem &&
            !open_family(plan, plan_cell(plan, c)->family, store, error))
            return blame_store(store, error);
    return true;
}

bool plan_make_runnable(Plan *plan, Store *store, GError **error)
{
    if (!g_file_test(plan->folder, G_FILE_TEST_IS_DIR)) {
        g_free(plan->folder);
        plan->folder = g_get_current_dir();
    }
    if (!plan_open_targets(plan, store, error))
        return false;
    for (guint c = 0; c < plan->contenders->len; c++)
        if (!open_contender(plan->contenders->pdata[c], error))
            return blame_store(store, error);
    int64_t stored_id = plan->id;
    plan_identify(plan);
    if (plan->id != stored_id)
        plan->used = 0;
    return true;
}
