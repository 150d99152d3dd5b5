#include "store/merge.h"
#include "base/error.h"
#include "cli/command.h"
#include "cli/database.h"
#include "cli/interrupt.h"

#include <inttypes.h>
#include <stdio.h>

static void describe(void *output, GArray *entries)
{
    command_add_options(entries,
                        (GOptionEntry[]){{"output", 'o', 0, G_OPTION_ARG_FILENAME, output,
                                          "The database to add to; it is made if need be", "FILE.db"},
                                         {0}});
}

static bool merge_all(char **inputs, const char *output, GError **error)
{
    if (!output)
        return fail(error, "say where to merge to, with -o FILE.db");
    if (!database_check_name(output, error))
        return false;
    for (char **input = inputs; *input; input++)
        if (!store_check(*input, error))
            return false;
    g_autoptr(Store) store = database_await(output, error);
    uint64_t total = 0;
    for (char **input = inputs; store && *input; input++) {
        uint64_t added;
        if (!store_merge(store, *input, &added, error))
            return false;
        total += added;
    }
    if (store)
        fprintf(stderr, "%s: runs added: %" PRIu64 "\n", output, total);
    return store;
}

static int run_merge(void *output, char **operands, GError **error)
{
    interrupt_exit();
    return merge_all(operands, *(char **)output, error) ? STATUS_DONE : STATUS_BAD_INPUT;
}

const Command merge_command = {
    .name = "merge",
    .operands = "FILE.db... -o FILE.db",
    .summary = "Add the plans and runs of some databases, such as shards, to another",
    .examples = "bench merge results/encoding.shard-*.db -o results/encoding.db",
    .min_operands = 1,
    .max_operands = -1,
    .options_size = sizeof(char *),
    .describe = describe,
    .run = run_merge,
};
