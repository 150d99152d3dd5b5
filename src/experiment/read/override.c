#include "experiment/read/override.h"

#include "base/error.h"

typedef struct {
    YamlTree *tree;
    const char *origin, *value;
    unsigned changes;
} Override;

static bool descend(Override *override, Node *node, char **steps, GError **error);

static Node *new_value(const Override *override, GError **error)
{
    /* Plain text, such as a glob or a command, need not be valid YAML. */
    if (*override->value && strchr("[{\"'", *override->value))
        return yaml_tree_parse(override->tree, override->origin, override->value, error);
    return yaml_tree_node(override->tree, override->origin, NODE_SCALAR, override->value);
}

static bool descend_map(Override *override, Node *map, char **steps, GError **error)
{
    Node *old = node_get(map, steps[0]);
    if (old && steps[1])
        return descend(override, old, steps + 1, error);
    Node *value = steps[1] ? yaml_tree_node(override->tree, override->origin, NODE_MAP, NULL)
                           : new_value(override, error);
    if (!value)
        return false;
    value->key = yaml_tree_node(override->tree, override->origin, NODE_SCALAR, steps[0]);
    guint position;
    if (g_ptr_array_find(map->items, old, &position))
        map->items->pdata[position] = value;
    else
        g_ptr_array_add(map->items, value);
    override->changes++;
    return !steps[1] || descend_map(override, value, steps + 1, error);
}

static bool is_called(const Node *entry, const char *key, const char *name)
{
    const Node *value = node_get(entry, key);
    return value && g_strcmp0(value->text, name) == 0;
}

static bool descend_list(Override *override, Node *list, char **steps, GError **error)
{
    guint64 number = 0;
    g_ascii_string_to_unsigned(steps[0], 10, 1, G_MAXUINT, &number, NULL);
    bool some_have_key = false;
    for (guint i = 0; i < list->items->len; i++)
        some_have_key |= node_get(node_at(list, i), steps[0]) != NULL;
    for (guint i = 0; i < list->items->len; i++) {
        Node *entry = node_at(list, i);
        bool picked =
            number == i + 1 || is_called(entry, "name", steps[0]) || is_called(entry, "use", steps[0]);
        if (picked && steps[1]) {
            if (!descend(override, entry, steps + 1, error))
                return false;
        } else if (node_get(entry, steps[0]) || (!steps[1] && !some_have_key && !node_get(entry, "random"))) {
            if (!descend(override, entry, steps, error))
                return false;
        }
    }
    return true;
}

static bool descend(Override *override, Node *node, char **steps, GError **error)
{
    if (node->type == NODE_SCALAR)
        return fail_at(error, override->origin, 0, "'%s' is a single value, with no '%s' in it", node->text,
                       steps[0]);
    return (node->type == NODE_MAP ? descend_map : descend_list)(override, node, steps, error);
}

bool override_apply(YamlTree *tree, const char *assignment, GError **error)
{
    g_autofree char *origin = g_strconcat("--set ", assignment, NULL);
    const char *equals = strchr(assignment, '=');
    if (!equals || equals == assignment)
        return fail_at(error, origin, 0, "expected KEY=VALUE, as in budget.seconds=2");
    g_autofree char *key = g_strndup(assignment, equals - assignment);
    g_auto(GStrv) steps = g_strsplit(key, ".", YAML_MAX_DEPTH);
    Override override = {tree, origin, equals + 1, 0};
    return descend(&override, yaml_tree_root(tree), steps, error) &&
           (override.changes || fail_at(error, origin, 0, "no entry of the experiment fits '%s'", key));
}
