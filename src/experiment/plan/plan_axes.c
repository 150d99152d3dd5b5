#include "experiment/plan/plan_axes.h"

#include "base/error.h"
#include "base/suggest.h"
#include "experiment/plan/keys.h"

static void add_names(GPtrArray *names, const Parameter *table)
{
    for (const Parameter *row = table; row && row->name; row++)
        if (!g_ptr_array_find_with_equal_func(names, row->name, g_str_equal, NULL))
            g_ptr_array_add(names, (char *)row->name);
}

bool plan_check_axis(const Plan *plan, const char *key, const char *const *others, GError **error)
{
    static const char *const OWN[] = {"method", "use", "target", "kind", "states", "inputs", "outputs"};
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(OWN); i++)
        g_ptr_array_add(names, (char *)OWN[i]);
    for (; *others; others++)
        g_ptr_array_add(names, (char *)*others);
    add_names(names, sample_parameters());
    add_names(names, rule_parameters());
    for (guint c = 0; c < plan->contenders->len; c++)
        if (!c || plan_contender(plan, c)->method != plan_contender(plan, c - 1)->method)
            add_names(names, plan_contender(plan, c)->method->parameters);
    if (g_ptr_array_find_with_equal_func(names, key, g_str_equal, NULL))
        return true;
    g_autofree char *hint = suggest_among(key, names);
    return fail(error, "unknown axis '%s'%s", key, hint);
}

static char *number_unless_zero(uint32_t number)
{
    return number ? g_strdup_printf("%u", number) : NULL;
}

char *cell_axis(const void *subject, const char *key)
{
    const Cell *cell = subject;
    const TargetFacts *facts = &cell->family->source.facts;
    if (g_str_equal(key, "target"))
        return g_strdup(cell->family->name);
    if (g_str_equal(key, "kind"))
        return g_strdup(facts->kind);
    if (g_str_equal(key, "states") || g_str_equal(key, "target_states"))
        return number_unless_zero(facts->states);
    if (g_str_equal(key, "inputs"))
        return number_unless_zero(facts->inputs);
    if (g_str_equal(key, "outputs"))
        return number_unless_zero(facts->outputs);
    const Settings *samples = cell->sampling->settings;
    return parameters_have(sample_parameters(), key) && !settings_is_auto(samples, key)
               ? g_strdup(settings_text(samples, key))
               : NULL;
}

char *contender_axis(const void *subject, const char *key)
{
    const Contender *contender = subject;
    if (g_str_equal(key, "method"))
        return g_strdup(contender->label);
    if (g_str_equal(key, "use"))
        return g_strdup(contender->method->name);
    const Settings *settings =
        parameters_have(rule_parameters(), key) ? contender->rules : contender->settings;
    return parameters_have(settings_table(settings), key) ? g_strdup(settings_text(settings, key)) : NULL;
}
