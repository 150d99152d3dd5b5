#include "base/error.h"
#include "cli/command.h"
#include "cli/predict_machine.h"

typedef struct {
    ReadOptions read;
    WriteOptions write;
} Options;

static void describe(void *data, GArray *entries)
{
    Options *options = data;
    write_options_describe(&options->write, entries);
    read_options_describe(&options->read, entries);
}

static int run(void *data, char **operands, GError **error)
{
    const Options *options = data;
    g_autoptr(Document) machine = document_read(operands[0], &(ReadOptions){.kind = options->read.kind}, error);
    g_autoptr(Document) inputs = machine ? document_read(operands[1], &options->read, error) : NULL;
    if (!inputs)
        return STATUS_BAD_INPUT;
    if (machine->machine)
        return predict_machine(machine->machine, inputs, &options->write, error) ? STATUS_DONE : STATUS_BAD_INPUT;
    fail_at(error, machine->name, 0, "this is not a machine; the machine comes first, then the inputs");
    return STATUS_BAD_INPUT;
}

const Command predict_command = {
    .name = "predict",
    .operands = "MACHINE INPUTS",
    .summary = "Give a machine's outputs or labels for sequences of inputs, with ? where it cannot know",
    .examples = "echo push coin push | bench predict door.dot -\n"
                "bench predict dfa.dot words.test -o labelled.abbadingo",
    .min_operands = 2,
    .max_operands = 2,
    .options_size = sizeof(Options),
    .describe = describe,
    .run = run,
};
