#include "base/error.h"
#include "base/suggest.h"
#include "cli/command.h"
#include "cli/completion.h"
#include "cli/man_page.h"
#include "experiment/read/json_schema.h"

#include <stdio.h>

static int run_describe(G_GNUC_UNUSED void *options, char **operands, GError **error)
{
    if (g_str_equal(operands[0], "man")) {
        print_man_page();
    } else if (g_str_equal(operands[0], "bash")) {
        print_bash_completion();
    } else if (g_str_equal(operands[0], "schema")) {
        g_autofree char *schema = experiment_json_schema();
        puts(schema);
    } else {
        g_autofree char *hint = suggest_name(operands[0], (const char *[]){"man", "bash", "schema", NULL});
        fail(error, "cannot describe '%s'%s", operands[0], hint);
    }
    return STATUS_DONE;
}

const Command describe_command = {
    .name = "describe",
    .operands = "man|bash|schema",
    .summary = "Print the man page, bash completion, or the JSON Schema of experiment files",
    .examples = "bench describe man | man -l -\n"
                "source <(bench describe bash)\n"
                "bench describe schema > experiment.schema.json",
    .min_operands = 1,
    .max_operands = 1,
    .run = run_describe,
};
