#include "store/results.h"

#include "base/error.h"
#include "base/suggest.h"
#include "plan/changes.h"
#include "store/plans.h"

void results_free(Results *results)
{
    g_clear_pointer(&results->plans, g_ptr_array_unref);
    g_array_unref(results->conditions);
    g_array_unref(results->bouts);
    g_array_unref(results->runs);
    g_array_unref(results->superseded);
    g_clear_pointer(&results->store, store_close);
    g_free(results);
}

static Plan *latest_plan(const Results *results, const char *experiment, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < results->plans->len; i++) {
        Plan *plan = results->plans->pdata[i];
        if (!experiment || g_str_equal(plan->name, experiment))
            return plan;
        if (!g_ptr_array_find_with_equal_func(names, plan->name, g_str_equal, NULL))
            g_ptr_array_add(names, plan->name);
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

bool results_plan_is_latest(const Results *results)
{
    return latest_plan(results, results->plan->name, NULL) == results->plan;
}

/* "previous" is the most recent other plan of the experiment; with `older`, of those used before the
 * results'. */
static Plan *named_plan(const Results *results, const char *name, bool older, GError **error)
{
    for (guint i = 0; i < results->plans->len; i++) {
        Plan *plan = results->plans->pdata[i];
        bool is_previous = !older && plan != results->plan && g_str_equal(plan->name, results->plan->name);
        if (g_str_equal(name, "previous") ? is_previous : g_str_equal(plan_tag(plan), name))
            return plan;
        older &= plan != results->plan;
    }
    fail_at(error, store_path(results->store), 0, "holds no plan '%s'; 'bench report --plans' lists them",
            name);
    return NULL;
}

/* The stored plan that is `wanted`, or else the latest that only another build of bench sets apart from it.
 */
static Plan *plan_of_file(Results *results, const Plan *wanted, GError **error)
{
    for (guint i = 0; i < results->plans->len; i++)
        if (((Plan *)results->plans->pdata[i])->id == wanted->id)
            return results->plans->pdata[i];
    const char *difference = NULL, *path = store_path(results->store);
    for (guint i = 0; i < results->plans->len; i++) {
        Plan *plan = results->plans->pdata[i];
        if (!g_str_equal(plan->name, wanted->name))
            continue;
        if (!store_get_cells(results->store, plan, error))
            return NULL;
        g_auto(PlanChanges) changes = plan_changes(wanted, plan);
        results->other_build = changes.of_build;
        if (!changes.of_experiment)
            return plan;
        difference = difference ? difference : changes.of_experiment;
    }
    fail_at(error, wanted->file, 0,
            "differs from the plan '%s' that last ran, from %s: %s\n"
            "'bench run %s' brings the results up to date, and 'bench report %s' shows the stored plan",
            wanted->name, results->plan->folder, difference, wanted->file, path);
    return NULL;
}

/* The methods that only `other` has join the plan, as LABEL@PLAN. */
static bool add_guests(Plan *plan, const Plan *other, GError **error)
{
    guint own = plan->contenders->len;
    for (guint g = 0; other != plan && g < other->contenders->len; g++) {
        const Contender *visitor = plan_contender(other, g);
        guint c = 0;
        while (c < plan->contenders->len && plan_contender(plan, c)->id != visitor->id)
            c++;
        if (c < plan->contenders->len)
            continue;
        Contender *guest = plan_add_contender(plan);
        *guest = *visitor;
        guest->position = c;
        guest->label = g_strconcat(visitor->label, "@", plan_tag(other), NULL);
        g_array_ref(guest->values);
        g_array_ref(guest->axes);
    }
    return plan->contenders->len > own ||
           fail(error, "plan %s has no method that plan %s lacks; '--plan %s' reports it by itself",
                plan_tag(other), plan_tag(plan), plan_tag(other));
}

static bool choose_plan(Results *results, const PlanChoice *choice, GError **error)
{
    const Plan *of_file = choice->of_file;
    if (!(results->plan = latest_plan(results, choice->experiment, error)))
        return false;
    if (choice->plan || of_file)
        results->plan = choice->plan ? named_plan(results, choice->plan, true, error)
                                     : plan_of_file(results, of_file, error);
    if (!results->plan || !store_get_cells(results->store, results->plan, error))
        return false;
    if (of_file) {
        settings_set(results->plan->settings, "tables", settings_text(of_file->settings, "tables"), NULL);
        g_clear_pointer(&results->plan->plots, g_ptr_array_unref);
        results->plan->plots = of_file->plots ? g_ptr_array_ref(of_file->plots) : NULL;
    }
    const Plan *other = choice->against ? named_plan(results, choice->against, choice->plan, error) : NULL;
    return !choice->against || (other && add_guests(results->plan, other, error));
}

/* A method suits one kind of problem, so an experiment never mixes languages with machines. */
static bool has_languages(const Results *results)
{
    bool restarting = g_str_equal(plan_cell(results->plan, 0)->family->source.facts.kind, "restarting");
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
        .conditions = g_array_new(false, false, sizeof(Conditions)),
        .bouts = g_array_new(false, false, sizeof(Bout)),
        .runs = g_array_new(false, false, sizeof(RunResult)),
        .superseded = g_array_new(false, false, sizeof(RunResult)),
    };
    if (!results->store || !store_begin(results->store, error) ||
        !(results->plans = store_list_plans(results->store, error)) || !choose_plan(results, choice, error) ||
        !results_read_runs(results, error))
        return NULL;
    results->has_languages = has_languages(results);
    /* A reader that lingered in its transaction would hold up a running experiment. */
    return store_commit(results->store, error) ? g_steal_pointer(&results) : NULL;
}
