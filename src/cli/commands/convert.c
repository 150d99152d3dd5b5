#include "cli/command.h"
#include "cli/minimal.h"
#include "cli/read_options.h"

typedef struct {
    ReadOptions read;
    WriteOptions write;
    gboolean minimise;
} Options;

static void describe(void *context, GArray *entries)
{
    Options *options = context;
    const GOptionEntry own[] = {
        {"minimise", 0, 0, G_OPTION_ARG_NONE, &options->minimise,
         "Drop a machine's unreachable states and merge equivalent ones", NULL},
        {"minimize", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &options->minimise, "", NULL},
        {NULL},
    };
    write_options_describe_for_machines(&options->write, entries);
    command_add_options(entries, own);
    read_options_describe(&options->read, entries);
}

static int run(void *context, char **operands, GError **error)
{
    const Options *options = context;
    if (!document_check_destination(options->write.path, options->write.format, error))
        return STATUS_BAD_INPUT;
    g_autoptr(Document) document = document_read(operands[0], &options->read, error);
    if (!document)
        return STATUS_BAD_INPUT;
    g_autoptr(Document) minimal = NULL;
    if ((options->minimise && !(minimal = minimal_document(document, error))) ||
        !write_document(minimal ?: document, &options->write, error))
        return STATUS_BAD_INPUT;
    print_assumptions(document);
    return STATUS_DONE;
}

const Command convert_command = {
    .name = "convert",
    .operands = "FILE",
    .summary =
        "Write a machine or sample in another format, or draw a machine\n\n"
        "Machines: dot, kiss2, verilog (.v), c, svg, pdf, png. Samples: traces, abbadingo, stamina, csv.\n"
        "Restarting automata: restarting, grammar, requirements, and pictures.",
    .examples = "bench convert targets/serial-adder.kiss2 -o adder.svg\n"
                "bench convert targets/vending-machine.dot -o vending.v\n"
                "bench convert targets/parity.kiss2 --minimise --to dot",
    .min_operands = 1,
    .max_operands = 1,
    .options_size = sizeof(Options),
    .describe = describe,
    .run = run,
};
