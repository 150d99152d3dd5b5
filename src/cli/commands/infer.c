#include "base/cores.h"
#include "base/error.h"
#include "base/number.h"
#include "cli/command.h"
#include "cli/interrupt.h"
#include "cli/kinds/kind.h"
#include "cli/rescue.h"
#include "cli/search_progress.h"
#include "formats/recall.h"
#include "learn/registry.h"

#include <inttypes.h>
#include <unistd.h>

#define DEFAULT_SECONDS "30"
enum { MOST_JOBS = 1024 };

typedef struct {
    ReadOptions read;
    WriteOptions write;
    char *method, **assignments;
    char *max_states, *evaluations, *time_limit, *seed, *jobs, *noise, *holdout;
    gboolean complete, force, all_bits;
} Options;

static void describe(void *data, GArray *entries)
{
    Options *options = data;
    const GOptionEntry more[] = {
        {"method", 0, 0, G_OPTION_ARG_STRING, &options->method,
         "One of those that 'bench methods' lists (default: evolve)", "NAME"},
        {"set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->assignments,
         "Set a parameter of the method; may be repeated", "KEY=VALUE"},
        {"max-states", 0, 0, G_OPTION_ARG_STRING, &options->max_states,
         "Stop at the first consistent machine with at most N states", "N"},
        {"evaluations", 0, 0, G_OPTION_ARG_STRING, &options->evaluations, "Stop after scoring N candidates",
         "N"},
        {"time-limit", 0, 0, G_OPTION_ARG_STRING, &options->time_limit,
         "Stop after this long; 0 for never (default: " DEFAULT_SECONDS ", or never with --evaluations)",
         "SECONDS"},
        {"seed", 0, 0, G_OPTION_ARG_STRING, &options->seed, "Seed of the random choices (default: 1)", "N"},
        {"jobs", 'j', 0, G_OPTION_ARG_STRING, &options->jobs, "Threads to use (default: all cores)", "N"},
        {"noise", 0, 0, G_OPTION_ARG_STRING, &options->noise,
         "Expect this share of the outputs to be wrong, such as 0.05, and list them", "RATE"},
        {"holdout", 0, 0, G_OPTION_ARG_STRING, &options->holdout,
         "Keep back this share of the sequences, such as 0.2, and test the machine on them", "SHARE"},
        {"complete", 0, 0, G_OPTION_ARG_NONE, &options->complete,
         "Guess the transitions that the sample never takes", NULL},
        {"all-bits", 0, 0, G_OPTION_ARG_NONE, &options->all_bits,
         "Keep even the input bits of a wide circuit that show no bearing on its outputs", NULL},
        {"force", 0, 0, G_OPTION_ARG_NONE, &options->force, "Learn even from words that all have one label",
         NULL},
        {NULL},
    };
    command_add_options(entries, more);
    write_options_describe_for_machines(&options->write, entries);
    read_options_describe(&options->read, entries);
}

/* Both leave `*value` alone when the option was not given. */
static bool integer_option(const char *name, const char *text, int64_t minimum, int64_t maximum,
                           int64_t *value, GError **error)
{
    if (!text || number_parse_integer(text, minimum, maximum, value, error))
        return true;
    g_prefix_error(error, "--%s: ", name);
    return false;
}

static bool real_option(const char *name, const char *text, double maximum, double *value, GError **error)
{
    if (!text || number_parse_real(text, 0, maximum, value, error))
        return true;
    g_prefix_error(error, "--%s: ", name);
    return false;
}

static bool parse_options(const Options *options, Inference *inference, GError **error)
{
    int64_t max_states = 0, evaluations = 0, seed = 1, jobs = cores_usable();
    const char *time_limit =
        options->time_limit || options->evaluations ? options->time_limit : DEFAULT_SECONDS;
    if (!integer_option("max-states", options->max_states, 1, MACHINE_MAX_TRANSITIONS, &max_states, error) ||
        !integer_option("evaluations", options->evaluations, 1, INT64_MAX, &evaluations, error) ||
        !integer_option("seed", options->seed, 0, INT64_MAX, &seed, error) ||
        !integer_option("jobs", options->jobs, 1, MOST_JOBS, &jobs, error) ||
        !real_option("time-limit", time_limit, 1e9, &inference->limits.seconds, error) ||
        !real_option("noise", options->noise, 0.5, &inference->task.noise, error) ||
        !real_option("holdout", options->holdout, 0.9, &inference->holdout, error))
        return false;
    inference->task.max_states = inference->limits.max_states = inference->limits.goal_states = max_states;
    inference->limits.evaluations = evaluations;
    inference->task.seed = seed;
    inference->task.jobs = jobs;
    inference->complete = options->complete;
    inference->force = options->force;
    inference->all_bits = options->all_bits;
    return true;
}

static Settings *resolve_settings(const Method *method, char **assignments, GError **error)
{
    g_autoptr(Settings) settings = method_settings(method);
    for (char **assignment = assignments; assignment && *assignment; assignment++)
        if (!settings_assign(settings, *assignment, error)) {
            g_prefix_error(error, "--set for method '%s': ", method->name);
            return NULL;
        }
    return method_resolve(method, settings, error) ? g_steal_pointer(&settings) : NULL;
}

static void inference_clear(Inference *inference)
{
    g_clear_pointer(&inference->sample, sample_free);
    g_clear_pointer(&inference->held_sample, sample_free);
    g_clear_pointer(&inference->requirements, requirements_free);
    g_clear_pointer(&inference->held_requirements, requirements_free);
    g_clear_pointer(&inference->answer, document_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Inference, inference_clear)

/* Why the search was cut short, or NULL. */
static const char *stopping_cause(const Search *search)
{
    const SearchLimits *limits = search_limits(search);
    if (*limits->signal)
        return "interrupted";
    if (limits->evaluations && search_result(search)->evaluations >= limits->evaluations)
        return "out of evaluations (see --evaluations)";
    return search_interrupted(search) ? "out of time (see --time-limit)" : NULL;
}

static void print_figures(const AnswerKind *kind, const Inference *inference, const SearchResult *result,
                          double seconds)
{
    if (result->answer) {
        g_printerr("states: %u\n", inference->states);
        if (kind->print_size)
            kind->print_size(inference);
        g_printerr("errors: %" PRIu64 "\n", inference->errors.wrong_sequences);
    }
    g_printerr("evaluations: %" PRIu64 "\nseconds: %.3f\n", result->evaluations, seconds);
    /* The bound is on consistent machines, so a machine with errors may lie below it. */
    if (result->lower_bound && (!result->answer || result->lower_bound <= inference->states))
        g_printerr("lower_bound: %u\n", result->lower_bound);
}

/* Fails when the answer is not what was asked for. */
static bool judge(const AnswerKind *kind, const Inference *inference, const SearchResult *result,
                  GError **error)
{
    uint32_t bound = inference->limits.max_states;
    uint64_t tolerated = inference->limits.tolerated_errors;
    if (result->answer && inference->errors.wrong_outputs <= tolerated &&
        (!bound || inference->states <= bound))
        return true;
    const char *written = result->answer ? "; the best one so far was written" : "";
    if (bound && result->lower_bound > bound)
        return fail(error, "no consistent %s has at most %u states: it takes at least %u%s", kind->noun,
                    bound, result->lower_bound, written);
    g_autofree char *size = bound ? g_strdup_printf(" with at most %u states", bound) : g_strdup("");
    return fail(error, "found no %s%s that %s%s%s", kind->noun, size, kind->goal,
                tolerated ? " up to the stated noise" : "", written);
}

static int conclude(const AnswerKind *kind, Inference *inference, const Search *search,
                    const Options *options, GError **error)
{
    const SearchResult *result = search_result(search);
    double seconds = search_seconds(search);
    const char *cause = stopping_cause(search);
    inference->lower_bound = result->lower_bound;
    inference->search_was_thorough = !cause && inference->method_is_usual;
    document_free(inference->answer);
    inference->answer = g_new0(Document, 1);
    inference->answer->reading = recall_record(&options->read);
    if (result->answer)
        kind->adopt(inference, result);
    bool written = !result->answer || write_or_rescue(inference->answer, &options->write, error);
    print_figures(kind, inference, result, seconds);
    if (cause)
        g_printerr("stopped: %s\n", cause);
    if (result->answer)
        kind->report(inference);
    return !written ? STATUS_BAD_INPUT : judge(kind, inference, result, error) ? STATUS_DONE : STATUS_NO;
}

static int run(void *data, char **operands, GError **error)
{
    Options *options = data;
    options->read.events_are_words = true;
    const WriteOptions *write = &options->write;
    const Method *method = NULL;
    g_auto(Inference) inference = {.answer = g_new0(Document, 1)};
    if (!parse_options(options, &inference, error) ||
        (options->method && !(method = method_find(options->method, error))) ||
        !document_check_destination(write->path, write->format, error))
        return STATUS_BAD_INPUT;
    g_autoptr(Document) document = document_read_all(operands, &options->read, error);
    if (!document)
        return STATUS_BAD_INPUT;
    print_assumptions(document);
    inference.file = document->name;

    const AnswerKind *kind = answer_kind_to_learn(method, document);
    method = method ?: method_find(kind->usual_method, NULL);
    inference.method_is_usual = g_str_equal(method->name, kind->usual_method);
    g_autoptr(Settings) settings = resolve_settings(method, options->assignments, error);
    inference.task.settings = settings;
    if (!settings || !kind->prepare(&inference, document, error) ||
        !document_check_writing(inference.answer, write->path, write->format, error))
        return STATUS_BAD_INPUT;

    const atomic_int *signal = inference.limits.signal = interrupt_catch();
    if (isatty(STDERR_FILENO))
        g_printerr("method: %s (Ctrl-C stops it and keeps its best %s)\n", method->name, kind->noun);
    SearchProgress progress = {0};
    inference.limits.size = &progress.states;
    g_autoptr(Search) search = search_new(&inference.limits);
    search_progress_begin(&progress);
    bool learned = method->learn(&inference.task, search, error);
    search_progress_end(&progress);
    int status = learned ? conclude(kind, &inference, search, options, error) : STATUS_BAD_INPUT;
    return *signal ? STATUS_SIGNAL + *signal : status;
}

const Command infer_command = {
    .name = "infer",
    .operands = "SAMPLE...",
    .summary = "Infer a small machine from a sample, and say how far to trust it",
    .examples =
        "bench infer door.traces -o door.dot\n"
        "bench infer log.csv --holdout 0.2 -o protocol.svg\n"
        "bench infer run.vcd --clock clk --reset rst_n=0 --input-signals a,b --output-signals y -o copy.v\n"
        "bench infer words.train --method exact --time-limit 600\n"
        "bench infer words.train --method restarting -o words.restarting\n"
        "bench infer measured.traces --noise 0.02",
    .min_operands = 1,
    .max_operands = -1,
    .options_size = sizeof(Options),
    .describe = describe,
    .run = run,
};
