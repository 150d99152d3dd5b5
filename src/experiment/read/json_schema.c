#include "experiment/read/json_schema.h"

#include "experiment/read/file_options.h"
#include "learn/command/parameters.h"
#include "learn/registry.h"
#include "plan/keys.h"
#include "plan/plot_settings.h"
#include "plan/values.h"

/* The format is written with ' for ". */
G_GNUC_PRINTF(2, 3) static void append(GString *json, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_string_append(json, g_strdelimit(text, "'", '"'));
}

static void append_value_schema(GString *json, const Parameter *row)
{
    append(json, "{'anyOf':[%s", g_str_equal(row->default_value, "auto") ? "{'const':'auto'}," : "");
    if (row->type == PARAMETER_INTEGER || row->type == PARAMETER_REAL) {
        append(json,
               "{'type':'%s','minimum':%.17g,'maximum':%.17g},{'$ref':'#/definitions/spelled_number'}]}",
               row->type == PARAMETER_REAL ? "number" : "integer", row->minimum, row->maximum);
    } else if (row->type == PARAMETER_CHOICE) {
        for (size_t i = 0; row->choice(i); i++)
            append(json, "%s'%s'", i ? "," : "{'enum':[", row->choice(i));
        append(json, "]}]}");
    } else {
        append(json, "{'type':%s}]}",
               row->type != PARAMETER_TEXT                  ? "'boolean'"
               : g_str_equal(row->name, COMMAND_PARAMETERS) ? "'object'"
                                                            : "['string','number']");
    }
}

/* On an axis, a key may hold a list of its values. */
static void append_properties(GString *json, const Parameter *table, bool axes)
{
    for (const Parameter *row = table; row && row->name; row++) {
        g_autofree char *help = values_quote(row->help);
        append(json, "%s'%s':{'description':", json->str[json->len - 1] == '{' ? "" : ",", row->name);
        append(g_string_append(json, help), ",'anyOf':[");
        append_value_schema(json, row);
        if (axes) {
            append(json, ",{'type':'array','minItems':1,'items':");
            append_value_schema(json, row);
        }
        append(json, "%s]}", axes ? "}" : "");
    }
}

#define OPEN_MAP "{'type':'object','additionalProperties':false,'properties':{"
#define GRID_KEYS "'paired':{'type':'array'},'exclude':{'type':['array','object']}"

/* The list of tables ends with NULL. */
static void define_map(GString *json, const char *name, const Parameter *const *tables,
                       const char *other_keys)
{
    append(json, ",'%s':" OPEN_MAP "%s", name, other_keys ? other_keys : "");
    for (; *tables; tables++)
        append_properties(json, *tables, other_keys != NULL);
    append(json, "}}");
}

#define TABLES(...)       \
    (const Parameter *[]) \
    {                     \
        __VA_ARGS__, NULL \
    }

static void define_method(GString *json)
{
    append(json, ",'method':{'type':'object','properties':{'use':{'anyOf':[{'type':'array'},{'enum':[");
    for (size_t i = 0; method_at(i); i++)
        append(json, "%s'%s'", i ? "," : "", method_at(i)->name);
    append(json, "]}]}},'allOf':[");
    for (size_t i = 0; method_at(i); i++) {
        append(json,
               "%s{'if':{'required':['use'],'properties':{'use':{'const':'%s'}}},'then':" OPEN_MAP
               "'use':{},'name':{}," GRID_KEYS,
               i ? "," : "", method_at(i)->name);
        append_properties(json, rule_parameters(), true);
        append_properties(json, method_at(i)->parameters, true);
        append(json, "}}}");
    }
    append(json, "]}");
}

char *experiment_json_schema(void)
{
    GString *json = g_string_new(NULL);
    append(json, "{'$schema':'http://json-schema.org/draft-07/schema#','title':'fsmbench experiment',"
                 "'type':'object','required':['targets','methods','budget'],'additionalProperties':false,"
                 "'properties':{'exclude':{'type':['array','object']}");
    for (const char *const *section =
             (const char *[]){"targets", "samples", "methods", "plots", "budget", "slurm", NULL};
         *section; section++)
        g_string_append_printf(json, ",\"%s\":{\"$ref\":\"#/definitions/%s\"}", *section, *section);
    append_properties(json, experiment_parameters(), false);
    append_properties(json, rule_parameters(), false);
    append(json,
           "},'definitions':{'spelled_number':{'type':'string','pattern':'^[0-9_.]+([eE][-+]?[0-9]+)?$'}");
    define_map(json, "budget", TABLES(budget_parameters()), NULL);
    define_map(json, "slurm", TABLES(slurm_parameters()), NULL);
    define_map(json, "plot", TABLES(plot_parameters()), NULL);
    define_map(json, "sample", TABLES(sample_parameters(), sample_count_parameters()), GRID_KEYS);
    define_map(json, "random", TABLES(random_target_parameters()), GRID_KEYS);
    define_map(json, "target", TABLES(file_target_parameters(), split_parameters(), file_option_parameters()),
               "'random':{'$ref':'#/definitions/randoms'},'samples':{'$ref':'#/definitions/samples'}");
    define_method(json);
    /* NAMEs is one NAME, or a list of them. */
    for (const char *const *name = (const char *[]){"plot", "sample", "random", "target", "method", NULL};
         *name; name++)
        append(json,
               ",'%ss':{'if':{'type':'array'},'then':{'items':{'$ref':'#/definitions/%s'}},"
               "'else':{'$ref':'#/definitions/%s'}}",
               *name, *name, *name);
    return g_string_free(g_string_append(json, "}}"), false);
}
