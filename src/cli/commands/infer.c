#include "cli/commands/infer.h"

#include "base/cores.h"
#include "base/error.h"
#include "base/number.h"
#include "cli/command.h"
#include "cli/restarting.h"
#include "formats/restarting/plain_words.h"
#include "learn/registry.h"

#define DEFAULT_SECONDS "30"
enum { MOST_JOBS = 1024 };

typedef struct {
    ReadOptions read;
    WriteOptions write;
    char *method, **assignments;
    char *max_states, *evaluations, *time_limit, *seed, *jobs, *noise, *holdout;
    gboolean complete, force;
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
        {"force", 0, 0, G_OPTION_ARG_NONE, &options->force, "Learn even from words that all have one label",
         NULL},
        {NULL},
    };
    command_add_options(entries, more);
    write_options_describe(&options->write, entries);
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

static bool parse_request(const Options *options, InferRequest *request, GError **error)
{
    int64_t max_states = 0, evaluations = 0, seed = 1, jobs = cores_usable();
    const char *time_limit =
        options->time_limit || options->evaluations ? options->time_limit : DEFAULT_SECONDS;
    if (!integer_option("max-states", options->max_states, 1, MACHINE_MAX_TRANSITIONS, &max_states, error) ||
        !integer_option("evaluations", options->evaluations, 1, INT64_MAX, &evaluations, error) ||
        !integer_option("seed", options->seed, 0, INT64_MAX, &seed, error) ||
        !integer_option("jobs", options->jobs, 1, MOST_JOBS, &jobs, error) ||
        !real_option("time-limit", time_limit, 1e9, &request->limits.seconds, error) ||
        !real_option("noise", options->noise, 0.5, &request->noise, error) ||
        !real_option("holdout", options->holdout, 0.9, &request->holdout, error))
        return false;
    request->limits.max_states = request->limits.goal_states = max_states;
    request->limits.evaluations = evaluations;
    request->seed = seed;
    request->jobs = jobs;
    request->assignments = options->assignments;
    request->complete = options->complete;
    request->force = options->force;
    request->write = options->write;
    if (options->method)
        request->method = method_find(options->method, error);
    return request->method || !options->method;
}

Settings *infer_settings(const InferRequest *request, const Method *method, GError **error)
{
    g_autoptr(Settings) settings = method_settings(method);
    for (char **assignment = request->assignments; assignment && *assignment; assignment++)
        if (!settings_assign(settings, *assignment, error)) {
            g_prefix_error(error, "--set for method '%s': ", method->name);
            return NULL;
        }
    return method_resolve(method, settings, error) ? g_steal_pointer(&settings) : NULL;
}

static int run(void *data, char **operands, GError **error)
{
    const Options *options = data;
    InferRequest request = {0};
    if (!parse_request(options, &request, error) ||
        !document_check_destination(options->write.path, options->write.format, error))
        return STATUS_BAD_INPUT;
    g_autoptr(Document) document = document_read(operands[0], &options->read, error);
    if (!document)
        return STATUS_BAD_INPUT;
    print_assumptions(document);
    if (request.method ? request.method->learns_restarting : document->language != NULL)
        return infer_restarting(&request, document, error);
    if (!document_reduce_to_words(document, error))
        return STATUS_BAD_INPUT;
    if (document->sample)
        return infer_machine(&request, document, error);
    fail_at(error, document->name, 0, "this is a machine, not a sample; 'bench generate sample' draws one");
    return STATUS_BAD_INPUT;
}

const Command infer_command = {
    .name = "infer",
    .operands = "SAMPLE",
    .summary = "Infer a small machine from a sample, and say how far to trust it",
    .examples = "bench infer door.traces -o door.dot\n"
                "bench infer log.csv --holdout 0.2 -o protocol.svg\n"
                "bench infer words.train --method exact --time-limit 600\n"
                "bench infer words.train --method restarting -o words.restarting\n"
                "bench infer measured.traces --noise 0.02",
    .min_operands = 1,
    .max_operands = 1,
    .options_size = sizeof(Options),
    .describe = describe,
    .run = run,
};
