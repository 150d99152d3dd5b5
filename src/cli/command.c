#include "cli/command.h"

#include "base/error.h"

void command_add_options(GArray *entries, const GOptionEntry *more)
{
    for (; more->long_name; more++)
        g_array_append_vals(entries, more, 1);
}

GArray *command_options(const Command *command, void *options)
{
    GArray *entries = g_array_sized_new(true, true, sizeof(GOptionEntry), 16);
    if (command->describe)
        command->describe(options, entries);
    return entries;
}

static void free_option_values(const GArray *entries)
{
    for (const GOptionEntry *entry = (GOptionEntry *)entries->data; entry->long_name; entry++) {
        if (entry->arg == G_OPTION_ARG_STRING || entry->arg == G_OPTION_ARG_FILENAME)
            g_clear_pointer((char **)entry->arg_data, g_free);
        else if (entry->arg == G_OPTION_ARG_STRING_ARRAY || entry->arg == G_OPTION_ARG_FILENAME_ARRAY)
            g_clear_pointer((char ***)entry->arg_data, g_strfreev);
    }
}

static GOptionContext *new_context(const Command *command, const GArray *entries)
{
    g_autofree char *program = g_strconcat("bench ", command->name, NULL);
    g_set_prgname(program);
    GOptionContext *context = g_option_context_new(command->operands);
    g_option_context_set_summary(context, command->summary);
    g_autoptr(GString) examples = g_string_new("Examples:\n");
    g_string_replace(g_string_append(examples, command->examples), "\n", "\n  ", 0);
    g_option_context_set_description(context, g_strchomp(examples->str));
    g_option_context_add_main_entries(context, (GOptionEntry *)entries->data, NULL);
    return context;
}

static const GOptionEntry *find_option(const GArray *entries, const char *long_name, char short_name)
{
    for (const GOptionEntry *entry = (GOptionEntry *)entries->data; entry->long_name; entry++)
        if (long_name ? g_str_equal(entry->long_name, long_name) : entry->short_name == short_name)
            return entry;
    return NULL;
}

/* Where the value starts in a word of options such as -j1 or -nj1, which is at its end if the value is the
 * next word. NULL if the word is no option, or takes no value. */
static const char *value_of_option(const GArray *entries, const char *word)
{
    const GOptionEntry *entry;
    if (g_str_has_prefix(word, "--")) {
        entry = find_option(entries, word + 2, 0);
        return entry && entry->arg != G_OPTION_ARG_NONE ? word + strlen(word) : NULL;
    }
    for (const char *letter = word + 1;
         *word == '-' && *letter && (entry = find_option(entries, NULL, *letter)); letter++)
        if (entry->arg != G_OPTION_ARG_NONE)
            return letter + 1;
    return NULL;
}

/* GLib takes -j 1 but not -j1. */
static char **detach_values(const GArray *entries, char **words)
{
    g_autoptr(GStrvBuilder) detached = g_strv_builder_new();
    for (bool ended = false; *words; words++) {
        ended |= g_str_equal(*words, "--");
        const char *value = ended ? NULL : value_of_option(entries, *words);
        g_autofree char *option = value ? g_strndup(*words, value - *words) : g_strdup(*words);
        g_strv_builder_add(detached, option);
        if (value && (*value || words[1]))
            g_strv_builder_add(detached, *value ? value : *++words);
    }
    return g_strv_builder_end(detached);
}

/* GLib leaves the "--" that ends the options. */
static void drop_separator(char **operands)
{
    while (*operands && !g_str_equal(*operands, "--"))
        operands++;
    g_free(*operands);
    for (; *operands; operands++)
        operands[0] = operands[1];
}

static bool check_operands(const Command *command, char **operands, GError **error)
{
    int count = (int)g_strv_length(operands);
    if (count < command->min_operands)
        return fail(error, "usage: bench %s %s", command->name, command->operands);
    if (command->max_operands >= 0 && count > command->max_operands)
        return fail(error, "unexpected argument '%s'", operands[command->max_operands]);
    return true;
}

int command_execute(const Command *command, char **arguments, GError **error)
{
    g_autofree void *options = g_malloc0(command->options_size + 1);
    g_autoptr(GArray) entries = command_options(command, options);
    g_autoptr(GOptionContext) context = new_context(command, entries);
    g_auto(GStrv) left = detach_values(entries, arguments);
    g_autoptr(GError) misuse = NULL;
    int status = STATUS_BAD_INPUT;
    if (g_option_context_parse_strv(context, &left, &misuse)) {
        drop_separator(left + 1);
        if (check_operands(command, left + 1, &misuse))
            status = command->run(options, left + 1, error);
    }
    if (misuse)
        fail(error, "%s (see 'bench %s --help')", misuse->message, command->name);
    free_option_values(entries);
    return status;
}
