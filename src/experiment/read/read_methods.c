#include "experiment/read/read_methods.h"

#include "experiment/problems/problem.h"
#include "experiment/read/grid.h"
#include "learn/command/parameters.h"
#include "learn/registry.h"
#include "plan/axes.h"
#include "plan/keys.h"

typedef struct {
    Plan *plan;
    const Exclusions *exclusions;
    GHashTable *labels;   /* to the entry that has each */
    GHashTable *problems; /* each kind in the plan, to one of its families */
} Reader;

static bool is_one_of(const Binding *binding, const char *a, const char *b)
{
    return g_str_equal(binding->key->text, a) || g_str_equal(binding->key->text, b);
}

static bool apply_binding(Contender *contender, const Binding *binding, GError **error)
{
    const char *key = binding->key->text;
    if (parameters_have(rule_parameters(), key))
        return settings_bind(contender->rules, binding->key, binding->value, error) &&
               (rule_max_states(settings_text(contender->rules, "max_states"), 0, &(uint32_t){0}, error) ||
                node_blame(binding->value, error));
    if (parameters_have(settings_table(contender->settings), key))
        return settings_bind(contender->settings, binding->key, binding->value, error);
    g_autofree char *what = g_strdup_printf("method '%s'", contender->method->name);
    const Parameter *tables[] = {settings_table(contender->settings), rule_parameters(), NULL};
    return grid_check_key(binding->key, what, tables,
                          (const char *[]){"use", "name", "paired", "exclude", NULL}, error);
}

static bool check_parameter(const Method *method, const Binding *binding, GError **error)
{
    const char *key = binding->key->text;
    if (!parameters_have(method->parameters, COMMAND_PARAMETERS))
        return node_fail(binding->key, error, "'parameters' is for outside programs; write '%s' beside 'use'",
                         key);
    if (parameters_have(method->parameters, key) || parameters_have(rule_parameters(), key) ||
        is_one_of(binding, "use", "name") || g_str_equal(key, "method"))
        return node_fail(binding->key, error, "'%s' is a key of the entry, so a parameter needs another name",
                         key);
    g_autoptr(GString) word = g_string_new(NULL);
    command_parameters_add(word, key, binding->value->text);
    g_auto(GStrv) pair = command_parameters_split(word->str, error);
    if (pair && !g_str_equal(*pair, key))
        return node_fail(binding->key, error, "a parameter's name cannot hold '='");
    return pair || node_blame(binding->key, error);
}

static bool apply_bindings(Contender *contender, const GArray *bindings, GError **error)
{
    g_autoptr(GString) parameters = g_string_new(NULL);
    for (guint b = 0; b < bindings->len; b++) {
        const Binding *binding = &g_array_index(bindings, Binding, b);
        if (binding->is_parameter) {
            if (!check_parameter(contender->method, binding, error))
                return false;
            command_parameters_add(parameters, binding->key->text, binding->value->text);
        } else if (g_str_equal(binding->key->text, COMMAND_PARAMETERS)) {
            return node_fail(binding->key, error, "'parameters' takes a map, as in {rate: [1, 2]}");
        } else if (!is_one_of(binding, "use", "name") && !apply_binding(contender, binding, error)) {
            return false;
        }
    }
    return !parameters->len || settings_set(contender->settings, COMMAND_PARAMETERS, parameters->str, error);
}

/* A number or a yes says little alone, so it brings its key. */
static void name_contender(Contender *contender, const GArray *bindings)
{
    const Binding *name = bindings_find(bindings, "name"), *use = bindings_find(bindings, "use");
    GString *label = g_string_new(name ? name->value->text : contender->method->name);
    contender_describe(contender);
    contender->axes = values_new();
    bool named_apart = name && name->paired;
    if (name && use->on_axis && !(named_apart && use->paired))
        g_string_append_printf(label, " %s", contender->method->name);
    contender->stem = label->len;
    for (guint b = 0; b < bindings->len; b++) {
        const Binding *binding = &g_array_index(bindings, Binding, b);
        if (!binding->on_axis || is_one_of(binding, "use", "name"))
            continue;
        const char *key = binding->key->text;
        const char *value = values_text(contender->values, key);
        const Parameter *row = parameter_find(settings_table(contender->settings), key, NULL);
        g_array_append_vals(contender->axes, values_find(contender->values, key), 1);
        if (named_apart && binding->paired)
            continue;
        if (row && row->type == PARAMETER_CHOICE)
            g_string_append_printf(label, " %s", value);
        else
            g_string_append_printf(label, " %s=%s", key, value);
    }
    contender->label = g_string_free(label, FALSE);
}

static const char *axis_of_contender(const void *contender, const char *key)
{
    return contender_axis(contender, key);
}

static bool check_suits(const Reader *reader, const Contender *contender, const Node *entry, GError **error)
{
    if (reader->plan->evaluations && contender->method->runs_outside &&
        !strstr(settings_text(contender->settings, "run"), "{evaluations}"))
        return node_fail(entry, error,
                         "the budget's 'evaluations' would not bind '%s'; pass it {evaluations} in 'run', or "
                         "give a budget of 'seconds' alone",
                         contender->label);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, reader->problems);
    for (void *pointer; g_hash_table_iter_next(&iterator, NULL, &pointer);) {
        const Family *family = pointer;
        if (!family->problem->suits(contender->method))
            return node_fail(entry, error, "method '%s' cannot learn the target '%s', of kind %s",
                             contender->method->name, family->name, family->source.facts.kind);
        if (settings_choice(contender->rules, "feedback") != FEEDBACK_NONE &&
            !family->problem->gives_feedback)
            return node_fail(entry, error, "there is no feedback for the target '%s', of kind %s",
                             family->name, family->source.facts.kind);
    }
    return true;
}

static bool add_contender(const Node *entry, const GArray *bindings, void *context, GError **error)
{
    Reader *reader = context;
    const Binding *use = bindings_find(bindings, "use");
    if (!use)
        return node_fail(entry, error, "an entry of 'methods' needs 'use:' (`bench methods` lists them)");
    const Method *method = method_find(use->value->text, error);
    if (!method)
        return node_blame(use->value, error);
    Contender *contender = plan_add_contender(reader->plan);
    contender_use(contender, method);
    if (!apply_bindings(contender, bindings, error))
        return false;
    name_contender(contender, bindings);
    if (exclusions_drop(reader->exclusions, axis_of_contender, contender)) {
        g_ptr_array_set_size(reader->plan->contenders, reader->plan->contenders->len - 1);
        return true;
    }
    if (!contender_resolve(contender, error)) {
        g_prefix_error(error, "method '%s': ", contender->label);
        return node_blame(entry, error);
    }
    const Node *namesake = g_hash_table_lookup(reader->labels, contender->label);
    if (namesake)
        return node_fail(entry, error, "the label '%s' is taken (line %u); tell them apart with 'name:'",
                         contender->label, namesake->line);
    g_hash_table_insert(reader->labels, contender->label, (void *)entry);
    return check_suits(reader, contender, entry, error);
}

bool read_methods(Plan *plan, const Node *methods, const Exclusions *exclusions, GError **error)
{
    g_autoptr(GHashTable) labels = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) problems = g_hash_table_new(NULL, NULL);
    for (guint c = plan->cells->len; c--;) {
        const Family *family = plan_cell(plan, c)->family;
        g_hash_table_insert(problems, (void *)family->problem, (void *)family);
    }
    Reader reader = {plan, exclusions, labels, problems};
    for (guint m = 0; m < node_count(methods); m++)
        if (node_at(methods, m)->type == NODE_SCALAR && *node_at(methods, m)->text)
            return node_fail(node_at(methods, m), error, "an entry of 'methods' is a map: write 'use: %s'",
                             node_at(methods, m)->text);
    return grid_expand(methods, "'methods'", PLAN_MAX_METHODS, add_contender, &reader, error);
}
