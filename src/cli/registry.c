#include "cli/registry.h"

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

static const char *command_name(size_t position)
{
    return command_at(position) ? command_at(position)->name : NULL;
}

const Command *command_find(const char *name, GError **error)
{
    size_t position = 0;
    return name_find(command_name, "command", name, &position, error) ? command_at(position) : NULL;
}
