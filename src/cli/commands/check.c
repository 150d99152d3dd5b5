#include "cli/command.h"
#include "cli/kinds/kind.h"
#include "cli/read_options.h"

static void describe(void *options, GArray *entries)
{
    read_options_describe(options, entries);
}

static int run(void *data, char **operands, GError **error)
{
    const ReadOptions *options = data;
    g_autoptr(Document) other = document_read(operands[1], options, error);
    if (!other)
        return STATUS_BAD_INPUT;
    /* --initial is for the last machine named. */
    ReadOptions first = {.kind = options->kind, .initial = other->machine ? NULL : options->initial};
    g_autoptr(Document) machine = document_read(operands[0], &first, error);
    const AnswerKind *kind = machine ? answer_kind_of(machine, "sample", error) : NULL;
    if (!kind)
        return STATUS_BAD_INPUT;
    print_assumptions(machine);
    print_assumptions(other);
    return kind->check(machine, other, error);
}

const Command check_command = {
    .name = "check",
    .operands = "MACHINE SAMPLE|MACHINE",
    .summary = "List a machine's errors on a sample, or find a shortest input that tells two machines apart",
    .examples = "bench check door.dot door.traces\n"
                "bench check protocol.dot second-log.csv --trace-column connection\n"
                "bench check inferred.dot target.kiss2",
    .min_operands = 2,
    .max_operands = 2,
    .options_size = sizeof(ReadOptions),
    .describe = describe,
    .run = run,
};
