#include "base/error.h"
#include "cli/command.h"
#include "cli/kinds/kind.h"
#include "cli/read_options.h"
#include "formats/restarting/plain_words.h"

#include <inttypes.h>
#include <string.h>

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

/* The format that the inputs came in, if it suits the answers. */
static const char *usual_format(const Document *inputs, Kind kind)
{
    bool lists_words = g_str_equal(inputs->format, "abbadingo") || g_str_equal(inputs->format, "stamina");
    if (g_str_equal(inputs->format, "csv") || (lists_words && kind == KIND_DFA))
        return inputs->format;
    const Alphabet *alphabet = inputs->sample->inputs;
    bool plain = true;
    for (uint32_t input = 0; input < alphabet->size; input++)
        plain &= *alphabet->names[input] && !strpbrk(alphabet->names[input], " \t\n\r");
    return kind == KIND_DFA && plain ? "stamina" : "traces";
}

static bool write_answers(Sample *answers, const Document *inputs, const WriteOptions *write, GError **error)
{
    bool named_by_extension = write->path && strchr(strrchr(write->path, '/') ?: write->path, '.');
    const char *format =
        write->format || named_by_extension ? write->format : usual_format(inputs, answers->kind);
    Document document = {.sample = answers, .trace_names = inputs->trace_names};
    if (!document_write(&document, write->path, format, error))
        return false;
    uint64_t asked = (answers->kind != KIND_DFA ? (uint64_t)answers->steps : 0) +
                     (answers->kind != KIND_MEALY ? answers->sequences : 0);
    if (asked > sample_known_outputs(answers))
        g_printerr("unknown: %" PRIu64 "\n", asked - sample_known_outputs(answers));
    return true;
}

static bool predict(const Options *options, char **operands, GError **error)
{
    if (options->explain && (options->write.path || options->write.format))
        return fail(error, "--explain prints text, and takes neither -o nor --to");
    if (!document_check_destination(options->write.path, options->write.format, error))
        return false;
    g_autoptr(Document) machine = document_read(
        operands[0], &(ReadOptions){.kind = options->read.kind, .initial = options->read.initial}, error);
    const AnswerKind *kind = machine ? answer_kind_of(machine, "inputs", error) : NULL;
    if (!kind)
        return false;
    if (options->explain && !kind->explain)
        return fail_at(error, machine->name, 0, "--explain needs a restarting automaton");
    ReadOptions read = options->read;
    read.inputs = machine->machine ? machine->machine->inputs : NULL;
    read.remembered = (const char *const *)machine->reading;
    g_autoptr(Document) inputs = document_read(operands[1], &read, error);
    if (!inputs || !document_reduce_to_words(inputs, error))
        return false;
    if (!inputs->sample)
        return fail_at(error, inputs->name, 0, "expected sequences of inputs, but this is not a sample");
    print_assumptions(machine);
    print_assumptions(inputs);
    if (options->explain)
        return kind->explain(machine, inputs->sample, error);
    g_autoptr(Sample) answers = kind->predict(machine, inputs->sample);
    return write_answers(answers, inputs, &options->write, error);
}

static int run(void *options, char **operands, GError **error)
{
    return predict(options, operands, error) ? STATUS_DONE : STATUS_BAD_INPUT;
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
