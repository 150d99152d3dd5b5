#include "experiment/read/file_options.h"

#include "experiment/read/grid.h"
#include "experiment/read/target_files.h"
#include "formats/option_table.h"

static GArray *entries_for(ReadOptions *options)
{
    GArray *entries = g_array_new(false, false, sizeof(GOptionEntry));
    read_options_describe(options, entries);
    return entries;
}

static void *make_table(G_GNUC_UNUSED void *nothing)
{
    g_autoptr(GArray) entries = entries_for(&(ReadOptions){0});
    Parameter *table = g_new0(Parameter, entries->len + 1);
    for (guint e = 0; e < entries->len; e++) {
        const GOptionEntry *entry = &g_array_index(entries, GOptionEntry, e);
        bool is_flag = entry->arg == G_OPTION_ARG_NONE;
        table[e] = (Parameter){g_strdelimit(g_strdup(entry->long_name), "-", '_'),
                               is_flag ? PARAMETER_BOOLEAN : PARAMETER_TEXT, is_flag ? "false" : "",
                               entry->description};
    }
    return table;
}

const Parameter *file_option_parameters(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, make_table, NULL);
}

Values *file_options_read(const Node *entry, GError **error)
{
    g_autoptr(Values) options = values_new();
    g_autoptr(Settings) checked = settings_new(file_option_parameters());
    for (const Parameter *row = file_option_parameters(); row->name; row++) {
        const Node *values = node_get(entry, row->name);
        for (guint v = 0; values && v < node_count(values); v++) {
            if (!settings_bind(checked, values->key, node_at(values, v), error))
                return NULL;
            values_add(options, row->name, settings_text(checked, row->name), row->type == PARAMETER_BOOLEAN);
        }
    }
    return g_steal_pointer(&options);
}

Document *file_options_parse(const Values *options, const char *name, GBytes *content, GError **error)
{
    g_autofree char *unpacked = path_unpacked_name(name), *lower = g_ascii_strdown(unpacked, -1);
    /* Any text reads as events, so a stray file among the targets must not. */
    ReadOptions read = {.events_are_words = (options && options->len) || g_str_has_suffix(lower, ".csv")};
    g_autoptr(GArray) entries = entries_for(&read);
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func(g_free);
    for (guint e = 0; options && e < entries->len; e++) {
        const GOptionEntry *entry = &g_array_index(entries, GOptionEntry, e);
        char **texts = g_new0(char *, options->len + 1), **end = texts;
        g_ptr_array_add(owned, texts);
        for (guint v = 0; v < options->len; v++)
            if (g_str_equal(values_at(options, v)->key, file_option_parameters()[e].name))
                *end++ = (char *)values_at(options, v)->text;
        if (!*texts)
            continue;
        if (entry->arg == G_OPTION_ARG_NONE)
            *(gboolean *)entry->arg_data = g_str_equal(*texts, "true");
        else if (entry->arg == G_OPTION_ARG_STRING_ARRAY)
            *(char ***)entry->arg_data = texts;
        else
            g_ptr_array_add(owned, *(char **)entry->arg_data = g_strjoinv(",", texts));
    }
    size_t length;
    const char *bytes = g_bytes_get_data(content, &length);
    return document_parse(name, length ? bytes : "", length, &read, error);
}
