#include "cli/command.h"
#include "cli/commands/info_language.h"
#include "cli/minimal.h"
#include "cli/read_options.h"

#include "automata/circuit_compare.h"
#include "automata/contradiction.h"
#include "automata/sample_order.h"
#include "formats/bit_codes.h"
#include "formats/format.h"
#include "formats/traces.h"

#include <stdio.h>
#include <string.h>

enum { PREVIEW_SYMBOLS = 12, PREVIEW_SEQUENCES = 3 };

/* Prints "key: value". A reader's note with that key, which knows the file better, takes its place. */
G_GNUC_PRINTF(3, 4) static void print_fact(Document *document, const char *key, const char *format, ...)
{
    g_autofree char *prefix = g_strconcat(key, ": ", NULL);
    for (uint32_t i = 0; i < document->notes->len; i++)
        if (g_str_has_prefix(document->notes->pdata[i], prefix)) {
            puts(document->notes->pdata[i]);
            g_ptr_array_remove_index(document->notes, i);
            return;
        }
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *value = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    printf("%s%s\n", prefix, value);
}

static void print_symbols(Document *document, const char *key, const Alphabet *alphabet)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (uint32_t symbol = 0; symbol < MIN(alphabet->size, PREVIEW_SYMBOLS); symbol++) {
        const char *name = alphabet->names[symbol];
        g_string_append(list, symbol ? " " : "");
        if (*name && !strpbrk(name, " \t\r\n\""))
            g_string_append(list, name);
        else
            append_string_literal(list, name);
    }
    print_fact(document, key, "%s%s", list->str, alphabet->size > PREVIEW_SYMBOLS ? " ..." : "");
}

static void print_signals(Document *document, const Alphabet *inputs, const Alphabet *outputs)
{
    const Signals *signals = inputs->signals;
    if (!signals || !outputs->signals)
        return;
    if (signals->clock)
        print_fact(document, "clock", "%s%s", signals->clock, signals->falling_edge ? " (falling edge)" : "");
    if (signals->reset)
        print_fact(document, "reset", "%s (active %s%s)", signals->reset, signals->reset_low ? "low" : "high",
                   signals->reset_asynchronous ? ", asynchronous" : "");
    g_autofree char *input_list = signals_describe(signals),
                    *output_list = signals_describe(outputs->signals);
    print_fact(document, "input_signals", "%s", signals->count ? input_list : "none");
    print_fact(document, "output_signals", "%s", output_list);
}

static void print_alphabets(Document *document, Kind kind, const Alphabet *inputs, const Alphabet *outputs)
{
    print_signals(document, inputs, outputs);
    print_fact(document, "inputs", "%u", inputs->size);
    print_fact(document, "outputs", "%u", outputs->size);
    print_symbols(document, "input_symbols", inputs);
    if (kind != KIND_DFA)
        print_symbols(document, "output_symbols", outputs);
}

static size_t count_equal(const uint32_t *values, size_t count, uint32_t wanted)
{
    size_t equal = 0;
    for (size_t i = 0; i < count; i++)
        equal += values[i] == wanted;
    return equal;
}

static uint32_t count_reachable(const Machine *machine)
{
    g_autoptr(Machine) reachable = machine_reachable(machine);
    return reachable->states;
}

static void print_minimal(Document *document)
{
    g_autoptr(Document) minimal = minimal_document(document, NULL);
    if (minimal)
        print_fact(document, "minimal", "%u",
                   minimal->circuit ? minimal->circuit->states : minimal->machine->states);
    else
        print_fact(document, "minimal", "unknown");
}

static void print_machine(Document *document)
{
    const Machine *machine = document->machine;
    size_t undefined = count_equal(machine->next, machine_transitions(machine), NONE);
    print_fact(document, "kind", "%s", kind_name(machine->kind));
    print_fact(document, "states", "%u", machine->states);
    print_fact(document, "reachable", "%u", count_reachable(machine));
    print_minimal(document);
    print_alphabets(document, machine->kind, machine->inputs, machine->outputs);
    if (machine->names)
        print_fact(document, "initial", "%s", machine->names[machine->initial]);
    else
        print_fact(document, "initial", "s%u", machine->initial);
    if (machine->kind == KIND_DFA)
        print_fact(document, "accepting", "%zu", count_equal(machine->output, machine->states, ACCEPT));
    print_fact(document, "transitions", "%zu", machine_transitions(machine) - undefined);
    bool complete = !undefined;
    bool known =
        !circuit_is_wide(document->circuit) || circuit_is_complete(document->circuit, &complete, NULL);
    print_fact(document, "complete", "%s", !known ? "unknown" : complete ? "yes" : "no");
    for (char **setting = document->reading; setting && *setting; setting++)
        document_note(document, "read_with: --%s", *setting);
}

static void print_lengths(Document *document)
{
    const Sample *sample = document->sample;
    g_autofree uint32_t *shared = NULL;
    g_autofree uint32_t *order = sample_order_with_prefixes(sample, &shared);
    uint32_t distinct = 0, empty = 0, longest = 0;
    for (uint32_t i = 0; i < sample->sequences; i++) {
        uint32_t length = sample_length(sample, order[i]);
        distinct += !i || shared[i] < length;
        empty += !length;
        longest = MAX(longest, length);
    }
    print_fact(document, "distinct", "%u", distinct);
    print_fact(document, "empty", "%u", empty);
    print_fact(document, "steps", "%u", sample->steps);
    print_fact(document, "max_length", "%u", longest);
}

/* The first steps of the first sequences, as a .traces file has them. */
static void print_preview(Document *document)
{
    const Sample *sample = document->sample;
    for (uint32_t sequence = 0; sequence < MIN(sample->sequences, PREVIEW_SEQUENCES); sequence++) {
        g_autoptr(GString) line = g_string_new(NULL);
        if (document->trace_names)
            g_string_printf(line, " %s:", document->trace_names[sequence]);
        traces_append_preview(line, sample, sequence, PREVIEW_SYMBOLS);
        document_note(document, "preview:%s", line->str);
    }
}

/* Messages with parameters hardly ever come twice. */
static void point_to_map(Document *document, const char *side, const Alphabet *alphabet,
                         const uint32_t *symbols)
{
    g_autofree uint32_t *uses = g_new0(uint32_t, alphabet->size + 1);
    for (uint32_t step = 0; step < document->sample->steps; step++)
        uses[MIN(symbols[step], alphabet->size)]++;
    size_t once = count_equal(uses, alphabet->size, 1);
    if (!alphabet->signals && once > 2 && 2 * once > alphabet->size)
        document_note(
            document,
            "note: %zu of the %u %s occur only once; if they are messages with parameters, turn them "
            "into symbols with --map REGEX=SYMBOL",
            once, alphabet->size, side);
}

static void print_sample(Document *document)
{
    const Sample *sample = document->sample;
    print_fact(document, "kind", "%s", kind_name(sample->kind));
    print_fact(document, "sequences", "%u", sample->sequences);
    if (sample->kind == KIND_DFA) {
        uint32_t positives = 0, negatives = 0;
        for (uint32_t sequence = 0; sequence < sample->sequences; sequence++) {
            positives += sample_label(sample, sequence) == ACCEPT;
            negatives += sample_label(sample, sequence) == REJECT;
        }
        print_fact(document, "positives", "%u", positives);
        print_fact(document, "negatives", "%u", negatives);
        print_fact(document, "unlabelled", "%u", sample->sequences - positives - negatives);
    }
    print_lengths(document);
    print_preview(document);
    print_alphabets(document, sample->kind, sample->inputs, sample->outputs);
    point_to_map(document, "inputs", sample->inputs, sample->input);
    point_to_map(document, "outputs", sample->outputs, sample->output);
    g_autoptr(GError) contradiction = NULL;
    print_fact(document, "consistent", "%s",
               contradiction_check(sample, document->name, &contradiction) ? "yes" : "no");
    if (contradiction)
        print_fact(document, "contradiction", "%s", contradiction->message);
}

static void describe(void *options, GArray *entries)
{
    read_options_describe(options, entries);
}

static int run(void *data, char **operands, GError **error)
{
    ReadOptions *options = data;
    options->may_only_list = options->events_are_words = true;
    g_autoptr(Document) document = document_read_all(operands, options, error);
    if (!document)
        return STATUS_BAD_INPUT;
    print_fact(document, "format", "%s", document->format);
    if (document->machine)
        print_machine(document);
    if (document->sample)
        print_sample(document);
    if (document->language)
        info_language(document);
    for (uint32_t i = 0; i < document->notes->len; i++)
        puts(document->notes->pdata[i]);
    return STATUS_DONE;
}

const Command info_command = {
    .name = "info",
    .operands = "FILE...",
    .summary = "Show what a file holds, and how it was understood",
    .examples = "bench info targets/traffic-light.kiss2\n"
                "bench info log.csv --trace-column connection --map '^GET=GET'\n"
                "bench info run.vcd",
    .min_operands = 1,
    .max_operands = -1,
    .options_size = sizeof(ReadOptions),
    .describe = describe,
    .run = run,
};
