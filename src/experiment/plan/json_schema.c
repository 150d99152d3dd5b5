#include "experiment/plan/json_schema.h"

#include "base/json.h"
#include "experiment/plan/keys.h"
#include "experiment/plan/plot_settings.h"
#include "learn/registry.h"

/* The fixed parts are written with ' for ". */
static void append_fixed(GString *json, const char *text)
{
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
    g_string_append(json, quoted);
}

static void append_value_schema(GString *json, const Parameter *row)
{
    append_fixed(json, "{'anyOf':[");
    if (g_str_equal(row->default_value, "auto"))
        append_fixed(json, "{'const':'auto'},");
    if (row->type == PARAMETER_INTEGER || row->type == PARAMETER_REAL) {
        g_string_append_printf(json, "{\"type\":\"%s\",\"minimum\":%.17g,\"maximum\":%.17g},",
                               row->type == PARAMETER_REAL ? "number" : "integer", row->minimum,
                               row->maximum);
        append_fixed(json, "{'$ref':'#/definitions/spelled_number'}");
    } else if (row->type == PARAMETER_CHOICE) {
        append_fixed(json, "{'enum':[");
        for (size_t i = 0; row->choice(i); i++)
            json_append_string(g_string_append(json, i ? "," : ""), row->choice(i));
        g_string_append(json, "]}");
    } else {
        append_fixed(json,
                     row->type == PARAMETER_TEXT ? "{'type':['string','number']}" : "{'type':'boolean'}");
    }
    g_string_append(json, "]}");
}

/* On an axis, a key may hold a list of its values. */
static void append_properties(GString *json, const Parameter *table, bool axes)
{
    for (const Parameter *row = table; row && row->name; row++) {
        json_append_key(json, row->name);
        append_fixed(json, "{'description':");
        json_append_string(json, row->help);
        append_fixed(json, ",'anyOf':[");
        append_value_schema(json, row);
        if (axes) {
            append_fixed(json, ",{'type':'array','minItems':1,'items':");
            append_value_schema(json, row);
            g_string_append_c(json, '}');
        }
        g_string_append(json, "]}");
    }
}

static const char OPEN_MAP[] = "{'type':'object','additionalProperties':false,'properties':{";
static const char GRID_KEYS[] = "'paired':{'type':'array'},'exclude':{'type':['array','object']}";

static void define_map(GString *json, const char *name, const Parameter *table, const char *other_keys)
{
    json_append_key(json, name);
    append_fixed(json, OPEN_MAP);
    append_fixed(json, other_keys ? other_keys : "");
    append_properties(json, table, other_keys != NULL);
    g_string_append(json, "}}");
}

/* NAMEs is one NAME, or a list of them. */
static void define_list(GString *json, const char *name)
{
    g_string_append_printf(
        json,
        ",\"%ss\":{\"if\":{\"type\":\"array\"},\"then\":{\"items\":{\"$ref\":\"#/definitions/%s\"}},"
        "\"else\":{\"$ref\":\"#/definitions/%s\"}}",
        name, name, name);
}

static void define_method(GString *json)
{
    append_fixed(json, ",'method':{'type':'object','properties':{'use':{'anyOf':[{'type':'array'},{'enum':[");
    for (size_t i = 0; method_at(i); i++)
        json_append_string(g_string_append(json, i ? "," : ""), method_at(i)->name);
    append_fixed(json, "]}]}},'allOf':[");
    for (size_t i = 0; method_at(i); i++) {
        append_fixed(g_string_append(json, i ? "," : ""),
                     "{'if':{'required':['use'],'properties':{'use':{'const':");
        json_append_string(json, method_at(i)->name);
        append_fixed(json, "}}},'then':");
        append_fixed(json, OPEN_MAP);
        append_fixed(json, "'use':{},'name':{},");
        append_fixed(json, GRID_KEYS);
        append_properties(json, rule_parameters(), true);
        append_properties(json, method_at(i)->parameters, true);
        g_string_append(json, "}}}");
    }
    g_string_append(json, "]}");
}

char *experiment_json_schema(void)
{
    GString *json = g_string_new(NULL);
    append_fixed(json,
                 "{'$schema':'http://json-schema.org/draft-07/schema#','title':'fsmbench experiment',"
                 "'type':'object','required':['targets','methods','budget'],'additionalProperties':false,"
                 "'properties':{'exclude':{'type':['array','object']}");
    for (const char *const *section =
             (const char *[]){"targets", "samples", "methods", "plots", "budget", "slurm", NULL};
         *section; section++)
        g_string_append_printf(json, ",\"%s\":{\"$ref\":\"#/definitions/%s\"}", *section, *section);
    append_properties(json, experiment_parameters(), false);
    append_properties(json, rule_parameters(), false);
    append_fixed(
        json, "},'definitions':{'spelled_number':{'type':'string','pattern':'^[0-9_.]+([eE][-+]?[0-9]+)?$'}");
    define_map(json, "budget", budget_parameters(), NULL);
    define_map(json, "slurm", slurm_parameters(), NULL);
    define_map(json, "plot", plot_parameters(), NULL);
    define_map(json, "sample", sample_parameters(), GRID_KEYS);
    define_map(json, "random", random_target_parameters(), GRID_KEYS);
    define_map(json, "target", file_target_parameters(),
               "'random':{'$ref':'#/definitions/randoms'},'samples':{'$ref':'#/definitions/samples'}");
    define_method(json);
    for (const char *const *name = (const char *[]){"plot", "sample", "random", "target", "method", NULL};
         *name; name++)
        define_list(json, *name);
    return g_string_free(g_string_append(json, "}}"), false);
}
