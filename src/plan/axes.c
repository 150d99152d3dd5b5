#include "plan/axes.h"

#include "base/error.h"
#include "base/number.h"
#include "base/suggest.h"
#include "plan/keys.h"

static const char *const OF_TARGETS[] = {"kind", "states", "inputs", "outputs", "source", "generator", NULL};
static const char *const OF_BOUTS[] = {"target", "instance", "sample", "repeat", NULL};
static const char *const OF_METHODS[] = {"method", "use", NULL};

bool axis_is_of_bouts(const char *key)
{
    return g_strv_contains(OF_BOUTS, key);
}

AxisKind plan_axis_kind(const Plan *plan, const char *key)
{
    if (axis_is_of_bouts(key))
        return AXIS_OF_BOUTS;
    for (guint c = 0; c < plan->cells->len; c++)
        if (cell_axis(plan_cell(plan, c), key))
            return AXIS_OF_CELLS;
    for (guint c = 0; c < plan->contenders->len; c++)
        if (contender_axis(plan_contender(plan, c), key))
            return AXIS_OF_METHODS;
    return AXIS_UNUSED;
}

static void add_names(GPtrArray *names, const char *const *more)
{
    for (; *more; more++)
        if (!g_ptr_array_find_with_equal_func(names, *more, g_str_equal, NULL))
            g_ptr_array_add(names, (char *)*more);
}

GPtrArray *cell_axis_names(void)
{
    GPtrArray *names = g_ptr_array_new();
    add_names(names, OF_TARGETS);
    for (const Parameter *row = sample_parameters(); row->name; row++)
        g_ptr_array_add(names, (char *)row->name);
    return names;
}

bool plan_check_axis_name(const Plan *plan, const char *key, const char *const *others, GError **error)
{
    g_autoptr(GPtrArray) names = cell_axis_names();
    add_names(names, OF_BOUTS);
    add_names(names, OF_METHODS);
    add_names(names, others);
    for (guint c = 0; c < plan->contenders->len; c++)
        for (guint v = 0; v < plan_contender(plan, c)->values->len; v++)
            add_names(names, (const char *[]){values_at(plan_contender(plan, c)->values, v)->key, NULL});
    if (g_ptr_array_find_with_equal_func(names, key, g_str_equal, NULL))
        return true;
    g_autofree char *hint = suggest_among(key, names);
    return fail(error, "unknown axis '%s'%s", key, hint);
}

bool plan_check_axis(const Plan *plan, const char *key, bool allow_methods, GError **error)
{
    AxisKind kind = plan_axis_kind(plan, key);
    if (kind == AXIS_UNUSED)
        return plan_check_axis_name(plan, key, (const char *[]){NULL}, error) &&
               fail(error, "no instance or method of the experiment has a value for '%s'", key);
    return kind != AXIS_OF_METHODS || allow_methods ||
           fail(error, "'%s' tells methods apart; an axis of the targets or samples is needed here", key);
}

static const char *number_unless_zero(uint32_t number)
{
    char digits[sizeof "4294967295"];
    g_snprintf(digits, sizeof digits, "%u", number);
    return number ? g_intern_string(digits) : NULL;
}

const char *cell_axis(const Cell *cell, const char *key)
{
    const TargetFacts *facts = &cell->family->source.facts;
    if (g_str_equal(key, "target"))
        return cell->family->name;
    if (g_str_equal(key, "source"))
        return cell->family->file ? "file" : "random";
    if (g_str_equal(key, "generator"))
        return source_generator(&cell->family->source);
    if (g_str_equal(key, "kind"))
        return facts->kind;
    if (g_str_equal(key, "states") || g_str_equal(key, "target_states"))
        return number_unless_zero(facts->states);
    if (g_str_equal(key, "inputs"))
        return number_unless_zero(facts->inputs);
    if (g_str_equal(key, "outputs"))
        return number_unless_zero(facts->outputs);
    const Settings *samples = cell->sampling->settings;
    return parameters_have(sample_parameters(), key) && !settings_is_auto(samples, key)
               ? settings_text(samples, key)
               : NULL;
}

const char *contender_axis(const Contender *contender, const char *key)
{
    if (g_str_equal(key, "method"))
        return contender->label;
    return g_str_equal(key, "use") ? contender->name : values_text(contender->values, key);
}

char *bout_axis(const Cell *cell, uint32_t number, uint32_t repeat, const char *key)
{
    if (!axis_is_of_bouts(key)) {
        const char *value = cell_axis(cell, key);
        return g_strdup(value ? value : NO_VALUE);
    }
    if (g_str_equal(key, "repeat"))
        return g_strdup_printf("%u", repeat);
    if (g_str_equal(key, "sample"))
        return g_strdup_printf("%u", cell->sampling->number);
    g_autofree char *target = family_target_name(cell->family, number);
    return g_strconcat(target, g_str_equal(key, "instance") ? cell->sampling->name : NULL, NULL);
}

bool axis_values_equal(const char *a, const char *b)
{
    double x, y;
    return g_str_equal(a, b) || (number_parse_real(a, -G_MAXDOUBLE, G_MAXDOUBLE, &x, NULL) &&
                                 number_parse_real(b, -G_MAXDOUBLE, G_MAXDOUBLE, &y, NULL) && x == y);
}
