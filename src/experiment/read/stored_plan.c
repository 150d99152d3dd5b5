#include "experiment/read/stored_plan.h"

#include "experiment/identity/identity.h"
#include "experiment/read/families.h"
#include "learn/registry.h"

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
    return values_apply(contender->values, (Settings *[]){contender->rules, contender->settings, NULL},
                        error) &&
           contender_resolve(contender, error);
}

bool plan_make_runnable(Plan *plan, Store *store, GError **error)
{
    if (!g_file_test(plan->folder, G_FILE_TEST_IS_DIR)) {
        g_free(plan->folder);
        plan->folder = g_get_current_dir();
    }
    plan->learns_restarting = g_str_equal(plan_cell(plan, 0)->family->source.facts.kind, "restarting");
    bool opened = true;
    for (guint c = 0; opened && c < plan->cells->len; c++)
        opened = plan_cell(plan, c)->family->problem ||
                 open_family(plan, plan_cell(plan, c)->family, store, error);
    for (guint c = 0; opened && c < plan->contenders->len; c++)
        opened = open_contender(plan->contenders->pdata[c], error);
    if (!opened) {
        g_prefix_error(error, "%s: ", store_path(store));
        return false;
    }
    int64_t stored_id = plan->id;
    plan_identify(plan);
    if (plan->id != stored_id)
        plan->used = 0;
    return true;
}
