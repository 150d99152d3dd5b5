#include "cli/registry.h"

#include "base/error.h"
#include "base/suggest.h"

/* One line for each command, naming its `const Command NAME_command`. */
/* clang-format off */
#define EACH_COMMAND(X) \
    X(init) \
    X(run) \
    X(report) \
    X(plot) \
    X(show) \
    X(tune) \
    X(merge) \
    X(export) \
    X(infer) \
    X(check) \
    X(predict) \
    X(generate) \
    X(convert) \
    X(info) \
    X(methods) \
    X(describe) \
    /* end */
/* clang-format on */

#define DECLARE(name) extern const Command name##_command;
EACH_COMMAND(DECLARE)

const Command *command_at(size_t position)
{
#define LIST(name) &name##_command,
    static const Command *const commands[] = {EACH_COMMAND(LIST)};
    return position < G_N_ELEMENTS(commands) ? commands[position] : NULL;
}

const Command *command_find(const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const Command *command; (command = command_at(names->len));) {
        if (g_str_equal(command->name, name))
            return command;
        g_ptr_array_add(names, (char *)command->name);
    }
    g_autofree char *hint = suggest_among(name, names);
    fail(error, "unknown command '%s'%s", name, hint);
    return NULL;
}
