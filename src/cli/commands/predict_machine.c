#include "cli/commands/predict_machine.h"

#include "automata/simulate.h"
#include "base/error.h"

#include <inttypes.h>
#include <string.h>

static void keep_labels_only(Sample *words)
{
    for (uint32_t word = 0; word < words->sequences; word++)
        for (uint32_t position = 0; position < sample_length(words, word); position++)
            *sample_output_at(words, word, position) = NONE;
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

static uint64_t count_unknown(const Sample *answers)
{
    uint64_t asked = (answers->kind != KIND_DFA ? (uint64_t)answers->steps : 0) +
                     (answers->kind != KIND_MEALY ? answers->sequences : 0);
    return asked - sample_known_outputs(answers);
}

bool predict_machine(const Machine *machine, const Document *inputs, const WriteOptions *write,
                     GError **error)
{
    if (!inputs->sample)
        return fail_at(error, inputs->name, 0, "expected sequences of inputs, but this is not a sample");
    g_autoptr(Sample) answers = simulate_predict(machine, inputs->sample);
    if (answers->kind == KIND_DFA)
        keep_labels_only(answers);
    return predict_write(answers, inputs, write, error);
}

bool predict_write(Sample *answers, const Document *inputs, const WriteOptions *write, GError **error)
{
    bool named_by_extension = write->path && strchr(strrchr(write->path, '/') ?: write->path, '.');
    const char *format =
        write->format || named_by_extension ? write->format : usual_format(inputs, answers->kind);
    Document document = {.sample = answers, .trace_names = inputs->trace_names};
    if (!document_write(&document, write->path, format, error))
        return false;
    uint64_t unknown = count_unknown(answers);
    if (unknown)
        g_printerr("unknown: %" PRIu64 "\n", unknown);
    return true;
}
