#include "cli/command.h"
#include "cli/commands/generate_examples.h"
#include "cli/read_options.h"

#include "automata/circuit.h"
#include "automata/draw_sample.h"
#include "automata/random_machine.h"
#include "base/error.h"
#include "base/number.h"
#include "base/suggest.h"

#include <string.h>

/* Numbers arrive as text, so that 1e6 works as it does everywhere else, and NULL tells what was left out. */
typedef struct {
    WriteOptions write;
    ReadOptions read;
    char *seed, *states, *inputs, *outputs, *generator;
    char *target, *design, *sequences, *length, *noise, *sparsity, *test;
    gboolean structurally_complete, all;
} Options;

enum { DEFAULT_STATES = 8, DEFAULT_SYMBOLS = 2, DEFAULT_SEQUENCES = 20, DEFAULT_SEED = 1 };

static void describe(void *context, GArray *entries)
{
    Options *options = context;
    const GOptionEntry own[] = {
        {"seed", 0, 0, G_OPTION_ARG_STRING, &options->seed,
         "The same seed gives the same result (default: 1)", "N"},
        {"kind", 0, 0, G_OPTION_ARG_STRING, &options->read.kind, "mealy (default), moore or dfa", "KIND"},
        {"states", 0, 0, G_OPTION_ARG_STRING, &options->states, "States of a random machine (default: 8)",
         "N"},
        {"inputs", 0, 0, G_OPTION_ARG_STRING, &options->inputs, "Its input symbols (default: 2)", "N"},
        {"outputs", 0, 0, G_OPTION_ARG_STRING, &options->outputs, "Its output symbols (default: 2)", "N"},
        {"generator", 0, 0, G_OPTION_ARG_STRING, &options->generator,
         "uniform (default), or forest-fire for a DFA as in STAMINA", "NAME"},
        {"target", 0, 0, G_OPTION_ARG_FILENAME, &options->target, "The machine to sample, instead of MACHINE",
         "FILE"},
        {"initial", 0, 0, G_OPTION_ARG_STRING, &options->read.initial, "The state that it starts in",
         "STATE"},
        {"design", 0, 0, G_OPTION_ARG_STRING, &options->design,
         "Of a sample: random (default), cover, characteristic or stamina", "NAME"},
        {"sparsity", 0, 0, G_OPTION_ARG_STRING, &options->sparsity,
         "The percentage of STAMINA's training words that is kept (default: 100)", "PERCENT"},
        {"test", 0, 0, G_OPTION_ARG_FILENAME, &options->test,
         "Also write the words that STAMINA would test on", "FILE"},
        {"sequences", 0, 0, G_OPTION_ARG_STRING, &options->sequences,
         "How many random walks or words (default: 20)", "N"},
        {"length", 0, 0, G_OPTION_ARG_STRING, &options->length,
         "Steps in a walk (default: 30), or the longest word (default: 2 log2(states) + 3)", "N"},
        {"noise", 0, 0, G_OPTION_ARG_STRING, &options->noise,
         "The chance that an output is wrong (default: 0)", "P"},
        {"structurally-complete", 0, 0, G_OPTION_ARG_NONE, &options->structurally_complete,
         "Use every transition, and end a word in every state", NULL},
        {"all", 0, 0, G_OPTION_ARG_NONE, &options->all,
         "From a grammar or restarting automaton: every word up to --length", NULL},
        {NULL},
    };
    write_options_describe_for_machines(&options->write, entries);
    command_add_options(entries, own);
}

static bool blame(const char *option, GError **error)
{
    g_prefix_error(error, "--%s: ", option);
    return false;
}

/* Each leaves the value as it is when the option was not given. */
static bool read_count(const char *option, const char *text, int64_t minimum, uint32_t *count, GError **error)
{
    int64_t value = *count;
    if (text && !number_parse_integer(text, minimum, INT32_MAX, &value, error))
        return blame(option, error);
    *count = value;
    return true;
}

static Machine *generate_machine(const Options *options, uint64_t seed, GError **error)
{
    size_t generator = GENERATOR_UNIFORM;
    if (!name_find(generator_name, "generator", options->generator, &generator, error))
        return NULL;
    size_t kind = generator == GENERATOR_FOREST_FIRE ? KIND_DFA : KIND_MEALY;
    uint32_t states = DEFAULT_STATES, inputs = DEFAULT_SYMBOLS, outputs = DEFAULT_SYMBOLS;
    if (!name_find(kind_name, "kind", options->read.kind, &kind, error) ||
        !read_count("states", options->states, 1, &states, error) ||
        !read_count("inputs", options->inputs, 1, &inputs, error) ||
        !read_count("outputs", options->outputs, 1, &outputs, error))
        return NULL;
    if (kind == KIND_DFA && outputs != 2) {
        fail(error, "a DFA has two outputs; for others use --kind moore");
        return NULL;
    }
    return generator_draw(generator, kind, states, inputs, outputs,
                          &(Random){random_seed_from_text(seed, "machine")}, error);
}

static Language *generate_words(const Options *options, const Language *language, uint64_t seed,
                                GError **error)
{
    uint32_t count = options->all ? NONE : DEFAULT_SEQUENCES, length = NONE;
    if (options->design || options->noise || options->structurally_complete ||
        (options->all && options->sequences)) {
        fail(error, "a language takes --length, --seed, and either --sequences or --all");
        return NULL;
    }
    if (!read_count("sequences", options->sequences, 1, &count, error) ||
        !read_count("length", options->length, 0, &length, error))
        return NULL;
    return generate_examples(language, count, length, random_seed_from_text(seed, "sample"), error);
}

static Sample *generate_sample(const Options *options, const Machine *target, uint64_t seed, GError **error)
{
    SampleShape shape = {.sequences = DEFAULT_SEQUENCES,
                         .length = NONE,
                         .structurally_complete = options->structurally_complete,
                         .sparsity = 100};
    size_t design = DESIGN_RANDOM;
    if (!name_find(design_name, "design", options->design, &design, error) ||
        !read_count("sequences", options->sequences, 1, &shape.sequences, error) ||
        !read_count("length", options->length, 0, &shape.length, error))
        return NULL;
    if (options->noise && !number_parse_real(options->noise, 0, 1, &shape.noise, error)) {
        blame("noise", error);
        return NULL;
    }
    if (options->sparsity && !number_parse_real(options->sparsity, 0.001, 100, &shape.sparsity, error)) {
        blame("sparsity", error);
        return NULL;
    }
    shape.design = design;
    shape.sparsity = sparsity_percent(shape.sparsity);
    g_autoptr(Sample) tests = NULL;
    g_autoptr(Sample) sample = draw_sample_with_tests(
        target, &shape, &(Random){random_seed_from_text(seed, "sample")}, &tests, error);
    if (sample && options->test &&
        !document_write(&(Document){.sample = tests}, options->test, options->write.format, error))
        return NULL;
    return g_steal_pointer(&sample);
}

/* Draws from the file at `path`, or without one from a random machine. */
static void draw_into(Document *drawn, const Options *options, const char *path, uint64_t seed,
                      GError **error)
{
    g_autoptr(Document) target = path ? document_read(path, &options->read, error) : g_new0(Document, 1);
    if (!target || (!path && !(target->machine = generate_machine(options, seed, error))))
        return;
    if (path)
        print_assumptions(target);
    if (circuit_is_wide(target->circuit))
        g_printerr("note: with over %d input bits, the sample draws on %u vectors that fire every row\n",
                   CIRCUIT_NARROW_BITS, target->machine->inputs->size);
    if (target->language && language_is_defined(target->language))
        drawn->language = generate_words(options, target->language, seed, error);
    else if (options->all)
        fail(error, "--all needs a grammar or a restarting automaton");
    else if (target->machine)
        drawn->sample = generate_sample(options, target->machine, seed, error);
    else
        fail_at(error, target->name, 0, "expected a machine or a grammar to draw from");
}

static bool check_usage(const Options *options, char **operands, GError **error)
{
    bool has_target = operands[1] || options->target;
    if ((options->sparsity || options->test) && g_strcmp0(options->design, "stamina"))
        return fail(error, "--sparsity and --test need --design stamina");
    g_autofree char *test = g_canonicalize_filename(options->test ?: "", NULL),
                    *output = g_canonicalize_filename(options->write.path ?: "", NULL);
    if (options->test && g_str_equal(test, output))
        return fail(error, "--test and --output name the same file");
    if (strcmp(operands[0], "machine") == 0) {
        if (has_target || options->design || options->sequences || options->length || options->noise ||
            options->structurally_complete || options->all || options->read.initial)
            return fail(error,
                        "a machine takes --kind, --states, --inputs, --outputs, --generator and --seed only; "
                        "the rest is for 'bench generate sample'");
        return true;
    }
    if (strcmp(operands[0], "sample") != 0)
        return fail(error, "cannot generate '%s' (expected machine or sample)", operands[0]);
    if (operands[1] && options->target)
        return fail(error, "name the machine once, with or without --target");
    if (has_target && (options->states || options->inputs || options->outputs || options->generator))
        return fail(
            error,
            "--states, --inputs, --outputs and --generator describe a random machine, but a file is given");
    return has_target || options->states ||
           fail(error, "name the machine to sample, or give --states for a random one");
}

static int run(void *context, char **operands, GError **error)
{
    const Options *options = context;
    int64_t seed = DEFAULT_SEED;
    if (options->seed && !number_parse_integer(options->seed, 0, INT64_MAX, &seed, error)) {
        blame("seed", error);
        return STATUS_BAD_INPUT;
    }
    if (!check_usage(options, operands, error) ||
        !document_check_destination(options->write.path, options->write.format, error))
        return STATUS_BAD_INPUT;
    g_autoptr(Document) document = g_new0(Document, 1);
    if (strcmp(operands[0], "machine") == 0)
        document->machine = generate_machine(options, seed, error);
    else
        draw_into(document, options, operands[1] ? operands[1] : options->target, seed, error);
    bool written = (document->machine || document->sample || document->language) &&
                   write_document(document, &options->write, error);
    return written ? STATUS_DONE : STATUS_BAD_INPUT;
}

const Command generate_command = {
    .name = "generate",
    .operands = "machine | sample [MACHINE]",
    .summary = "Make a random minimal machine, or draw a sample from a machine\n\n"
               "Without MACHINE, a sample comes from the machine that the same options and seed generate.",
    .examples = "bench generate machine --states 16 --inputs 3 --seed 7 -o target.dot\n"
                "bench generate sample target.dot --sequences 40 --length 30 -o train.traces\n"
                "bench generate sample targets/languages/L4.grammar --all --length 10\n"
                "bench generate sample --generator forest-fire --states 50 --inputs 10 --design stamina "
                "--sparsity 25\n"
                "bench generate sample targets/tomita/tomita3.dot --design characteristic",
    .min_operands = 1,
    .max_operands = 2,
    .options_size = sizeof(Options),
    .describe = describe,
    .run = run,
};
