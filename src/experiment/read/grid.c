#include "experiment/read/grid.h"

#include "base/suggest.h"
#include "learn/command/parameters.h"
#include "plan/axes.h"
#include "plan/keys.h"

typedef struct {
    const Node *map;
    const GPtrArray *items; /* its values, then those of its `parameters` */
    guint first_parameter;
    const Exclusions *exclusions;
    GArray *bindings;
    GridVisitor visit;
    void *context;
} Expansion;

static bool is_key(const Node *value, const char *name)
{
    return g_str_equal(value->key->text, name);
}

static bool holds_parameters(const Node *value)
{
    return value->type == NODE_MAP && is_key(value, COMMAND_PARAMETERS);
}

const Binding *bindings_find(const GArray *bindings, const char *key)
{
    for (guint i = 0; i < bindings->len; i++)
        if (g_str_equal(g_array_index(bindings, Binding, i).key->text, key))
            return &g_array_index(bindings, Binding, i);
    return NULL;
}

static bool check_scalar(const Node *key, const Node *value, GError **error)
{
    if (value->type != NODE_SCALAR)
        return node_fail(value, error, "'%s' takes a single value here, not a %s", key->text,
                         value->type == NODE_LIST ? "list" : "map");
    return *value->text || node_fail(key, error, "'%s' has no value", key->text);
}

static bool check_values(const Node *values, GError **error)
{
    for (guint i = 0; i < node_count(values); i++)
        if (!check_scalar(values->key, node_at(values, i), error))
            return false;
    return node_count(values) || node_fail(values, error, "'%s' is an empty list", values->key->text);
}

bool settings_bind(Settings *settings, const Node *key, const Node *value, GError **error)
{
    return check_scalar(key, value, error) &&
           (settings_set(settings, key->text, value->text, error) || node_blame(value, error));
}

bool grid_check_key(const Node *key, const char *what, const Parameter *const *tables,
                    const char *const *others, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (; tables && *tables; tables++)
        for (const Parameter *row = *tables; row->name; row++)
            g_ptr_array_add(names, (void *)row->name);
    for (; others && *others; others++)
        g_ptr_array_add(names, (void *)*others);
    if (g_ptr_array_find_with_equal_func(names, key->text, g_str_equal, NULL))
        return true;
    g_autofree char *hint = suggest_among(key->text, names);
    return node_fail(key, error, "unknown key '%s' in %s%s", key->text, what, hint);
}

bool bindings_apply(const GArray *bindings, const char *what, Settings *settings, Settings *more,
                    GError **error)
{
    const Parameter *tables[] = {settings_table(settings), more ? settings_table(more) : NULL, NULL};
    for (guint b = 0; b < bindings->len; b++) {
        const Binding *binding = &g_array_index(bindings, Binding, b);
        const Node *key = binding->key;
        if (binding->is_parameter)
            return node_fail(key, error, "'parameters' belongs to a method, not to %s", what);
        bool is_first = parameters_have(*tables, key->text);
        if (!is_first && !parameters_have(tables[1], key->text))
            return grid_check_key(key, what, tables, NULL, error);
        if (g_str_equal(key->text, "count") && binding->on_axis && !binding->paired)
            return node_fail(key, error, "'count' takes one number, not a list");
        if (!settings_bind(is_first ? settings : more, key, binding->value, error))
            return false;
    }
    return true;
}

static bool check_map(const Node *node, const char *what, GError **error)
{
    if (node->type == NODE_SCALAR && !*node->text)
        return node_fail(node, error, "nothing stands in %s", what);
    return node->type == NODE_MAP || node_fail(node, error, "expected a map of keys and values in %s", what);
}

bool grid_read_plain(const Node *map, const char *what, Settings *settings, GError **error)
{
    if (!check_map(map, what, error))
        return false;
    const Parameter *tables[] = {settings_table(settings), NULL};
    for (guint i = 0; i < map->items->len; i++) {
        const Node *value = map->items->pdata[i];
        if (!grid_check_key(value->key, what, tables, NULL, error) ||
            !settings_bind(settings, value->key, value, error))
            return false;
    }
    return true;
}

static bool rule_matches(const Node *rule, GridLookup lookup, const void *subject)
{
    for (guint i = 0; i < rule->items->len; i++) {
        const Node *values = rule->items->pdata[i];
        const char *actual = lookup(subject, values->key->text);
        bool matches = false;
        for (guint v = 0; actual && v < node_count(values); v++)
            matches |= axis_values_equal(node_at(values, v)->text, actual);
        if (!matches)
            return false;
    }
    return true;
}

bool exclusions_drop(const Exclusions *exclusions, GridLookup lookup, const void *subject)
{
    bool dropped = false;
    for (guint r = 0; exclusions->rules && r < node_count(exclusions->rules); r++)
        if (rule_matches(node_at(exclusions->rules, r), lookup, subject))
            dropped = exclusions->used[r] = true;
    return dropped;
}

const Node *exclusions_idle(const Exclusions *exclusions)
{
    for (guint r = 0; exclusions->rules && r < node_count(exclusions->rules); r++)
        if (!exclusions->used[r])
            return node_at(exclusions->rules, r);
    return NULL;
}

void exclusions_clear(Exclusions *exclusions)
{
    g_free(exclusions->used);
}

bool exclusions_read(const Node *map, Exclusions *exclusions, GError **error)
{
    const Node *rules = node_get(map, "exclude");
    *exclusions = (Exclusions){rules, g_new0(bool, rules ? node_count(rules) : 0)};
    for (guint r = 0; rules && r < node_count(rules); r++) {
        const Node *rule = node_at(rules, r);
        if (!check_map(rule, "'exclude'", error))
            return false;
        for (guint i = 0; i < rule->items->len; i++)
            if (!check_values(rule->items->pdata[i], error))
                return false;
    }
    return true;
}

double grid_size(const Node *maps)
{
    double total = 0;
    for (guint m = 0; m < node_count(maps); m++) {
        const Node *map = node_at(maps, m);
        double product = 1;
        for (guint i = 0; map->type == NODE_MAP && i < map->items->len; i++)
            if (holds_parameters(map->items->pdata[i]))
                product *= grid_size(map->items->pdata[i]);
            else if (!is_key(map->items->pdata[i], "exclude"))
                product *= MAX(1, node_count(map->items->pdata[i]));
        total += product;
    }
    return total;
}

static const char *bound_value(const void *bindings, const char *key)
{
    const Binding *binding = bindings_find(bindings, key);
    return binding ? binding->value->text : NULL;
}

static bool bind(Expansion *expansion, Binding binding, GError **error)
{
    const Node *key = binding.key;
    if (bindings_find(expansion->bindings, key->text))
        return node_fail(key, error, "repeated key '%s': it stands both in '%s' and beside it", key->text,
                         binding.is_parameter && !binding.paired ? COMMAND_PARAMETERS : "paired");
    g_array_append_val(expansion->bindings, binding);
    return check_scalar(key, binding.value, error);
}

static bool bind_pair(Expansion *expansion, const Node *pair, bool of_parameters, GError **error)
{
    if (!check_map(pair, "'paired'", error))
        return false;
    for (guint i = 0; i < pair->items->len; i++) {
        const Node *value = pair->items->pdata[i];
        if (holds_parameters(value)
                ? !bind_pair(expansion, value, true, error)
                : !bind(expansion, (Binding){value->key, value, true, true, of_parameters}, error))
            return false;
    }
    return true;
}

/* Binds the keys from `position` on in every way. */
static bool expand_from(Expansion *expansion, guint position, GError **error)
{
    if (position == expansion->items->len)
        return exclusions_drop(expansion->exclusions, bound_value, expansion->bindings) ||
               expansion->visit(expansion->map, expansion->bindings, expansion->context, error);
    const Node *values = expansion->items->pdata[position];
    bool is_parameter = position >= expansion->first_parameter;
    if (values == expansion->exclusions->rules || (!is_parameter && holds_parameters(values)))
        return expand_from(expansion, position + 1, error);
    if (!node_count(values))
        return check_values(values, error);
    guint bound = expansion->bindings->len;
    for (guint i = 0; i < node_count(values); i++) {
        const Node *value = node_at(values, i);
        bool good =
            is_key(values, "paired")
                ? bind_pair(expansion, value, is_parameter, error)
                : bind(expansion,
                       (Binding){values->key, value, values->type == NODE_LIST, false, is_parameter}, error);
        if (!good || !expand_from(expansion, position + 1, error))
            return false;
        g_array_set_size(expansion->bindings, bound);
    }
    return true;
}

static bool expand_map(const Node *map, const char *what, GridVisitor visit, void *context, GError **error)
{
    enum { MAX_KEYS = 200 };
    if (!check_map(map, what, error))
        return false;
    const Node *parameters = node_get(map, COMMAND_PARAMETERS);
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    g_ptr_array_extend(items, map->items, NULL, NULL);
    if (parameters && holds_parameters(parameters))
        g_ptr_array_extend(items, parameters->items, NULL, NULL);
    if (items->len > MAX_KEYS)
        return node_fail(map, error, "more than %d keys in %s", MAX_KEYS, what);
    g_autoptr(GArray) bindings = g_array_new(FALSE, FALSE, sizeof(Binding));
    g_auto(Exclusions) exclusions = {0};
    return exclusions_read(map, &exclusions, error) &&
           expand_from(&(Expansion){map, items, map->items->len, &exclusions, bindings, visit, context}, 0,
                       error) &&
           (!exclusions_idle(&exclusions) ||
            node_fail(exclusions_idle(&exclusions), error,
                      "this 'exclude' fits no combination of the keys and values beside it"));
}

bool grid_expand(const Node *maps, const char *what, size_t limit, GridVisitor visit, void *context,
                 GError **error)
{
    if (!node_count(maps))
        return node_fail(maps, error, "%s is an empty list", what);
    if (grid_size(maps) > limit)
        return node_fail(maps, error, "%s has %.4g combinations, past the limit of %zu", what,
                         grid_size(maps), limit);
    for (guint m = 0; m < node_count(maps); m++)
        if (!expand_map(node_at(maps, m), what, visit, context, error))
            return false;
    return true;
}
