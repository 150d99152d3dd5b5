#include "experiment/read/plan_read.h"

#include "base/error.h"
#include "base/suggest.h"
#include "experiment/identity/identity.h"
#include "experiment/read/grid.h"
#include "experiment/read/override.h"
#include "experiment/read/read_methods.h"
#include "experiment/read/read_targets.h"
#include "experiment/read/target_files.h"
#include "learn/registry.h"
#include "plan/axes.h"
#include "plan/keys.h"
#include "plan/plot_settings.h"

static const double MAX_RUNS = 1e9;

static YamlTree *read_tree(const char *path, const char *const *overrides, GError **error)
{
    g_autoptr(YamlTree) tree = yaml_tree_read(path, error);
    if (!tree)
        return NULL;
    if (!yaml_tree_root(tree) || yaml_tree_root(tree)->type != NODE_MAP) {
        fail_at(error, path, 1, "not an experiment: expected keys such as 'targets:' and 'methods:'");
        return NULL;
    }
    for (; overrides && *overrides; overrides++)
        if (!override_apply(tree, *overrides, error))
            return NULL;
    return g_steal_pointer(&tree);
}

static char *read_name(const char *path, const Node *root, GError **error)
{
    enum { MAX_BYTES = 200 };
    const Node *name = node_get(root, "name");
    if (!name)
        return path_stem(path);
    if (name->type == NODE_SCALAR && *name->text && *name->text != '.' && !strpbrk(name->text, "/\n") &&
        strlen(name->text) <= MAX_BYTES)
        return g_strdup(name->text);
    node_fail(name, error,
              "'name' becomes a file's name: one line of up to %d bytes, no '/', no '.' at its start",
              MAX_BYTES);
    return NULL;
}

char *plan_read_name(const char *path, GError **error)
{
    g_autoptr(YamlTree) tree = read_tree(path, NULL, error);
    return tree ? read_name(path, yaml_tree_root(tree), error) : NULL;
}

static bool read_values(Plan *plan, const Node *root, GError **error)
{
    static const char *const SECTIONS[] = {"targets", "samples", "budget", "methods",
                                           "exclude", "plots",   "slurm",  NULL};
    const Parameter *tables[] = {experiment_parameters(), rule_parameters(), NULL};
    for (guint i = 0; i < root->items->len; i++) {
        const Node *value = root->items->pdata[i], *key = value->key;
        Settings *settings = parameters_have(rule_parameters(), key->text) ? plan->rules : plan->settings;
        if (!grid_check_key(key, "the experiment", tables, SECTIONS, error) ||
            (!g_strv_contains(SECTIONS, key->text) && !settings_bind(settings, key, value, error)))
            return false;
    }
    if (!rule_max_states(settings_text(plan->rules, "max_states"), 0, &(uint32_t){0}, error))
        return node_blame(node_get(root, "max_states"), error);
    for (const char *const *key = (const char *[]){"targets", "methods", "budget", NULL}; *key; key++)
        if (!node_get(root, *key))
            return node_fail(root, error, "the experiment needs '%s:'", *key);
    const Node *budget = node_get(root, "budget"), *slurm = node_get(root, "slurm");
    if (!grid_read_plain(budget, "'budget'", plan->budget, error) ||
        (slurm && !grid_read_plain(slurm, "'slurm'", plan->slurm, error)))
        return false;
    plan_apply_settings(plan);
    return plan->seconds > 0 || plan->evaluations ||
           node_fail(budget, error, "'budget' needs 'seconds' or 'evaluations' above 0");
}

/* `text` is "KEY" or "KEY=VALUE", or several between commas. */
static bool check_plot_axes(const Plan *plan, const Node *text, GError **error)
{
    static const char *const OF_PLOTS[] = {"time", "evaluations", "auto", "none", NULL};
    g_auto(GStrv) parts = g_strsplit(text ? text->text : "", ",", -1);
    for (char **part = parts; *part; part++)
        if (!plan_check_axis_name(plan, g_strstrip(g_strdelimit(*part, "=", '\0')), OF_PLOTS, error))
            return node_blame(text, error);
    return true;
}

static bool check_tables(const Plan *plan, const Node *tables, GError **error)
{
    g_auto(GStrv) names = g_strsplit(settings_text(plan->settings, "tables"), ",", -1);
    for (char **name = names; *name; name++) {
        g_auto(TableName) table = {0};
        if (!table_name_parse(g_strstrip(*name), &table, error))
            return node_blame(tables, error);
        for (char **axis = table.axes; *axis; axis++)
            if (!plan_check_axis_name(plan, *axis, (const char *[]){NULL}, error))
                return node_blame(tables, error);
    }
    return true;
}

static bool read_plots(Plan *plan, const Node *plots, GError **error)
{
    plan->plots = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (guint p = 0; p < node_count(plots); p++) {
        const Node *plot = node_at(plots, p);
        g_autoptr(Settings) settings = settings_new(plot_parameters());
        if (!grid_read_plain(plot, "'plots'", settings, error))
            return false;
        for (const char *const *key = (const char *[]){"x", "y", "panels", "pool", "only", NULL}; *key; key++)
            if (!check_plot_axes(plan, node_get(plot, *key), error))
                return false;
        const char *misplaced;
        if (!plot_check_settings(settings, &misplaced, error))
            return node_blame(node_get(plot, misplaced), error);
        Values *values = values_new();
        g_ptr_array_add(plan->plots, values);
        for (guint i = 0; i < plot->items->len; i++) {
            const char *key = ((Node *)plot->items->pdata[i])->key->text;
            values_add(values, key, settings_text(settings, key), false);
        }
    }

    return true;
}

static const char *axis_of_cell(const void *cell, const char *key)
{
    return cell_axis(cell, key);
}

static bool fail_idle_rule(const Plan *plan, const Node *rule, GError **error)
{
    for (guint i = 0; i < rule->items->len; i++) {
        const Node *key = ((Node *)rule->items->pdata[i])->key;
        if (!plan_check_axis_name(plan, key->text, (const char *[]){NULL}, error))
            return node_blame(key, error);
    }
    return node_fail(rule, error, "this 'exclude' fits no instance and no method%s",
                     rule->items->len < 2
                         ? ""
                         : "; it cannot mix their keys, since every method meets the same instances");
}

/* The first method speaks for all, since each must suit every target. Its faults are reported later. */
static bool learns_restarting(const Node *methods)
{
    const Node *use = node_count(methods) ? node_get(node_at(methods, 0), "use") : NULL;
    const Node *name = use && node_count(use) ? node_at(use, 0) : NULL;
    const Method *method = name && name->type == NODE_SCALAR ? method_find(name->text, NULL) : NULL;
    return method && method->learns_restarting;
}

static bool read_matrix(Plan *plan, const Node *root, const char *folder, GError **error)
{
    const Node *methods = node_get(root, "methods");
    g_auto(Exclusions) exclusions = {0};
    plan->learns_restarting = learns_restarting(methods);
    if (!exclusions_read(root, &exclusions, error) || !read_targets(plan, root, folder, error))
        return false;
    guint kept = 0;
    for (guint c = 0; c < plan->cells->len; c++)
        if (!exclusions_drop(&exclusions, axis_of_cell, plan_cell(plan, c)))
            g_array_index(plan->cells, Cell, kept++) = *plan_cell(plan, c);
    if (!g_array_set_size(plan->cells, kept)->len)
        return node_fail(node_get(root, "targets"), error, "no target is left to run on");
    if (!read_methods(plan, methods, &exclusions, error))
        return false;
    if (exclusions_idle(&exclusions))
        return fail_idle_rule(plan, exclusions_idle(&exclusions), error);
    if (!plan->contenders->len)
        return node_fail(methods, error, "no method is left to run");
    double runs = 0;
    for (guint c = 0; c < plan->cells->len; c++)
        runs += (double)plan_cell(plan, c)->count * plan->repeats * plan->contenders->len;
    return runs <= MAX_RUNS ||
           node_fail(root, error, "the matrix has %.4g runs, past the limit of %.0f", runs, MAX_RUNS);
}

static bool choose_reference(Plan *plan, const Node *named, GError **error)
{
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    for (guint c = 0; c < plan->contenders->len; c++) {
        const Contender *contender = plan_contender(plan, c);
        g_ptr_array_add(labels, contender->label);
        if (g_str_equal(contender->label, named ? named->text : "reference"))
            plan->reference = contender;
    }
    if (!plan->reference && named) {
        g_autofree char *hint = suggest_among(named->text, labels);
        return node_fail(named, error, "no method has the label '%s'%s", named->text, hint);
    }
    if (!plan->reference)
        plan->reference = plan_contender(plan, 0);
    return true;
}

Plan *plan_read(const char *path, const char *const *overrides, GError **error)
{
    g_autoptr(YamlTree) tree = read_tree(path, overrides, error);
    if (!tree)
        return NULL;
    const Node *root = yaml_tree_root(tree), *plots = node_get(root, "plots");
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(Plan) plan = plan_new();
    plan->file = g_strdup(path);
    plan->folder = g_canonicalize_filename(folder, NULL);
    plan->yaml = g_utf8_make_valid(yaml_tree_source(tree), -1);
    if (!read_values(plan, root, error) || !(plan->name = read_name(path, root, error)) ||
        !read_matrix(plan, root, folder, error) || (plots && !read_plots(plan, plots, error)) ||
        !check_tables(plan, node_get(root, "tables"), error) ||
        !choose_reference(plan, node_get(root, "reference"), error))
        return NULL;
    plan_identify(plan);
    return g_steal_pointer(&plan);
}
