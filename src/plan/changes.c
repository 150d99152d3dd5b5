#include "plan/changes.h"

void plan_changes_clear(PlanChanges *changes)
{
    g_free(changes->of_contender);
    g_free(changes->of_cell);
    g_free(changes->earlier_count);
}

/* Returns the text, and keeps it in `*first` unless another came earlier. */
G_GNUC_PRINTF(2, 3) static const char *note(const char **first, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!*first)
        *first = g_intern_string(text);
    return g_intern_string(text);
}

static bool is_same_build(const Plan *plan, const Plan *earlier)
{
    return plan_cell(plan, 0)->fingerprint == plan_cell(earlier, 0)->fingerprint;
}

/* `stop` was `solved` by default in version 0.1, so an untouched file differs from its plan of then. */
static bool default_changed(const NamedValue *value, const char *before, const Plan *plan,
                            const Plan *earlier)
{
    return g_str_equal(value->key, "stop") && g_str_equal(before, "solved") &&
           !g_strcmp0(plan->yaml, earlier->yaml) && g_str_equal(value->text, "budget") &&
           !is_same_build(plan, earlier);
}

/* A setting that only one of them has came or went with the method's code. */
static bool same_settings(const Contender *contender, const Contender *earlier)
{
    for (guint v = 0; v < contender->values->len; v++) {
        const NamedValue *value = values_at(contender->values, v);
        const char *before = values_text(earlier->values, value->key);
        if (before && before != value->text &&
            !default_changed(value, before, contender->plan, earlier->plan))
            return false;
    }
    return g_str_equal(contender->name, earlier->name);
}

static const char *contender_change(PlanChanges *changes, const Contender *contender,
                                    const Contender *earlier)
{
    if (!earlier)
        return note(&changes->of_experiment, "the method '%s' is new", contender->label);
    if (!same_settings(contender, earlier))
        return note(&changes->of_experiment, "the settings of '%s' changed", contender->label);
    if (contender->fingerprint == earlier->fingerprint)
        return contender->id == earlier->id ? NULL : note(&changes->of_experiment, "the budget changed");
    /* Within one build, the code of an outside program changes by its files alone. */
    bool is_users = contender->outside_files && is_same_build(contender->plan, earlier->plan);
    return note(is_users ? &changes->of_experiment : &changes->of_build, "the code of '%s' changed",
                contender->label);
}

static void compare_contenders(PlanChanges *changes, const Plan *plan, const Plan *earlier)
{
    g_autoptr(GHashTable) by_label = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint c = 0; c < earlier->contenders->len; c++)
        g_hash_table_insert(by_label, plan_contender(earlier, c)->label, earlier->contenders->pdata[c]);
    for (guint c = 0; c < plan->contenders->len; c++) {
        const Contender *contender = plan_contender(plan, c);
        changes->of_contender[c] =
            contender_change(changes, contender, g_hash_table_lookup(by_label, contender->label));
        g_hash_table_remove(by_label, contender->label);
    }
    for (guint c = 0; c < earlier->contenders->len; c++)
        if (g_hash_table_contains(by_label, plan_contender(earlier, c)->label))
            note(&changes->of_experiment, "the method '%s' is gone", plan_contender(earlier, c)->label);
}

static const char *cell_change(PlanChanges *changes, const Cell *cell, const Cell *earlier)
{
    if (cell->family->file && cell->family->id != earlier->family->id)
        return note(&changes->of_experiment, "the target file %s%s changed", cell->family->file,
                    cell->family->test_file ? " or its test file" : "");
    if (cell->fingerprint != earlier->fingerprint)
        return note(&changes->of_build, "the code that draws and grades instances changed");
    return cell->id == earlier->id ? NULL : note(&changes->of_experiment, "the seed changed");
}

static char *cell_name(const Cell *cell)
{
    return g_strconcat(cell->family->name, cell->sampling->name, NULL);
}

static void compare_cells(PlanChanges *changes, const Plan *plan, const Plan *earlier)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint c = 0; c < earlier->cells->len; c++)
        g_hash_table_insert(by_name, cell_name(plan_cell(earlier, c)), (void *)plan_cell(earlier, c));
    for (guint c = 0; c < plan->cells->len; c++) {
        const Cell *cell = plan_cell(plan, c);
        g_autofree char *name = cell_name(cell);
        const Cell *before = g_hash_table_lookup(by_name, name);
        changes->earlier_count[c] = before ? before->count : 0;
        changes->of_cell[c] = before ? cell_change(changes, cell, before) : NULL;
        if (changes->earlier_count[c] != cell->count && !changes->of_experiment)
            note(&changes->of_experiment, "'%s' has %u instances, not %u", name, cell->count,
                 changes->earlier_count[c]);
    }
    if (plan->cells->len < earlier->cells->len)
        note(&changes->of_experiment, "some targets or samples are gone");
}

PlanChanges plan_changes(const Plan *plan, const Plan *earlier)
{
    PlanChanges changes = {g_new0(const char *, plan->contenders->len),
                           g_new0(const char *, plan->cells->len), g_new0(uint32_t, plan->cells->len)};
    if (plan->seed != earlier->seed)
        note(&changes.of_experiment, "the seed changed");
    if (plan->repeats != earlier->repeats)
        note(&changes.of_experiment, "there are %u repeats, not %u", plan->repeats, earlier->repeats);
    if (plan->seconds != earlier->seconds || plan->evaluations != earlier->evaluations)
        note(&changes.of_experiment, "the budget changed");
    compare_contenders(&changes, plan, earlier);
    compare_cells(&changes, plan, earlier);
    if (plan->reference && earlier->reference &&
        !g_str_equal(plan->reference->label, earlier->reference->label))
        note(&changes.of_experiment, "the reference is '%s', not '%s'", plan->reference->label,
             earlier->reference->label);
    return changes;
}
