#include "formats/recall.h"

#include "formats/csv/csv.h"
#include "formats/option_table.h"
#include "formats/registry.h"

/* These tell of one file, not of its sort. */
static const char *const FORGOTTEN[] = {"from", "encoding", "initial", "ties", "async-reset", NULL};
static const char *const RULES[] = {"map", "drop", NULL};

/* The entries that are remembered, pointing into `options`. Each is a string or an array of them. */
static GArray *entries_of(ReadOptions *options)
{
    GArray *entries = g_array_new(true, true, sizeof(GOptionEntry));
    read_options_describe(options, entries);
    for (guint i = entries->len; i--;)
        if (g_strv_contains(FORGOTTEN, g_array_index(entries, GOptionEntry, i).long_name))
            g_array_remove_index(entries, i);
    return entries;
}

char **recall_record(const ReadOptions *options)
{
    ReadOptions copy = *options;
    g_autoptr(GArray) entries = entries_of(&copy);
    g_autoptr(GPtrArray) record = g_ptr_array_new();
    for (const GOptionEntry *entry = (GOptionEntry *)entries->data; entry->long_name; entry++) {
        bool is_list = entry->arg == G_OPTION_ARG_STRING_ARRAY;
        char *only[] = {is_list ? NULL : *(char **)entry->arg_data, NULL};
        for (char **value = is_list ? *(char ***)entry->arg_data : only; value && *value; value++)
            g_ptr_array_add(record, g_strconcat(entry->long_name, "=", *value, NULL));
    }
    if (!record->len)
        return NULL;
    g_ptr_array_add(record, NULL);
    return (char **)g_ptr_array_free(g_steal_pointer(&record), false);
}

static void recall_entry(Recall *recall, const GOptionEntry *entry)
{
    g_autofree char *prefix = g_strconcat(entry->long_name, "=", NULL);
    GPtrArray *values = g_ptr_array_new();
    g_ptr_array_add(recall->lists, values);
    for (const char *const *setting = recall->options.remembered; *setting; setting++) {
        if (!g_str_has_prefix(*setting, prefix))
            continue;
        const char *value = *setting + strlen(prefix);
        g_ptr_array_add(values, (char *)value);
        g_string_append_printf(recall->recalled, " --%s '%s'", entry->long_name, value);
    }
    g_ptr_array_add(values, NULL);
    if (values->len > 1)
        *(void **)entry->arg_data =
            entry->arg == G_OPTION_ARG_STRING_ARRAY ? values->pdata : values->pdata[0];
}

/* Recalls either the rules for messages, or the layout of the file, but for the option `except`. */
static void recall_group(Recall *recall, bool rules, const char *except)
{
    ReadOptions *options = &recall->options;
    bool timed = options->clock || options->period;
    g_autoptr(GArray) entries = entries_of(options);
    for (const GOptionEntry *entry = (GOptionEntry *)entries->data; entry->long_name; entry++) {
        bool times = entry->arg_data == &options->clock || entry->arg_data == &options->period;
        if (g_strv_contains(RULES, entry->long_name) == rules && !*(void **)entry->arg_data &&
            !(times && timed) && g_strcmp0(entry->long_name, except) != 0)
            recall_entry(recall, entry);
    }
}

static bool recall_layout(Recall *recall, const Text *text, const char *except)
{
    const ReadOptions given = recall->options;
    recall_group(recall, false, except);
    const Format *format = given.format ? format_named(given.format, NULL) : format_recognise(text);
    if (!recall->recalled->len || format == format_named("vcd", NULL))
        return true;
    bool other = format && format != format_named("csv", NULL) &&
                 (given.format || format->recognise(text) == MATCH_CERTAIN);
    if (!other && csv_has_columns(text, &recall->options)) {
        recall->options.format = "csv";
        return true;
    }
    recall->options = given;
    g_string_truncate(recall->recalled, 0);
    return false;
}

Recall recall_options(const Text *text, const ReadOptions *given)
{
    Recall recall = {*given, g_string_new(NULL),
                     g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref)};
    if (!given->remembered)
        return recall;
    /* Inputs that are to be answered need no column of outputs. */
    if (!recall_layout(&recall, text, NULL) && given->inputs)
        recall_layout(&recall, text, "output-column");
    recall_group(&recall, true, NULL);
    return recall;
}

void recall_clear(Recall *recall)
{
    g_string_free(recall->recalled, true);
    g_ptr_array_unref(recall->lists);
}
