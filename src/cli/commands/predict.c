#include "base/error.h"
#include "cli/command.h"
#include "cli/commands/predict_machine.h"
#include "cli/restarting.h"
#include "formats/restarting/plain_words.h"

typedef struct {
    ReadOptions read;
    WriteOptions write;
    gboolean explain;
} Options;

static void describe(void *data, GArray *entries)
{
    Options *options = data;
    const GOptionEntry own[] = {
        {"explain", 0, 0, G_OPTION_ARG_NONE, &options->explain,
         "Show a restarting automaton's analysis of each word, one reduction a line", NULL},
        {NULL},
    };
    command_add_options(entries, own);
    write_options_describe(&options->write, entries);
    read_options_describe(&options->read, entries);
}

static int run(void *data, char **operands, GError **error)
{
    const Options *options = data;
    if (!document_check_destination(options->write.path, options->write.format, error))
        return STATUS_BAD_INPUT;
    g_autoptr(Document) machine = document_read(
        operands[0], &(ReadOptions){.kind = options->read.kind, .initial = options->read.initial}, error);
    if (!machine)
        return STATUS_BAD_INPUT;
    ReadOptions read = options->read;
    read.inputs = machine->machine ? machine->machine->inputs : NULL;
    g_autoptr(Document) inputs = document_read(operands[1], &read, error);
    if (!inputs || !document_reduce_to_words(inputs, error))
        return STATUS_BAD_INPUT;
    print_assumptions(inputs);
    if (machine->language && machine->language->automaton)
        return predict_restarting(machine->language->automaton, inputs, &options->write, options->explain,
                                  error)
                   ? STATUS_DONE
                   : STATUS_BAD_INPUT;
    if (options->explain) {
        fail_at(error, machine->name, 0, "--explain needs a restarting automaton");
        return STATUS_BAD_INPUT;
    }
    if (machine->machine)
        return predict_machine(machine->machine, inputs, &options->write, error) ? STATUS_DONE
                                                                                 : STATUS_BAD_INPUT;
    fail_at(error, machine->name, 0, "this is not a machine; the machine comes first, then the inputs");
    return STATUS_BAD_INPUT;
}

const Command predict_command = {
    .name = "predict",
    .operands = "MACHINE INPUTS",
    .summary = "Give a machine's outputs or labels for sequences of inputs, with ? where it cannot know",
    .examples = "echo push coin push | bench predict door.dot -\n"
                "echo aabbbb | bench predict words.restarting - --explain\n"
                "bench predict dfa.dot words.test -o labelled.abbadingo",
    .min_operands = 2,
    .max_operands = 2,
    .options_size = sizeof(Options),
    .describe = describe,
    .run = run,
};
