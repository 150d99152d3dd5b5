#include "automata/contradiction.h"
#include "automata/guesses.h"
#include "automata/holdout.h"
#include "automata/sample_order.h"
#include "automata/simulate.h"
#include "base/error.h"
#include "cli/command.h"
#include "cli/commands/infer.h"
#include "cli/interrupt.h"
#include "cli/mistakes.h"
#include "cli/trust_report.h"
#include "formats/output.h"
#include "learn/registry.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static bool check_labels(const Sample *sample, const char *name, GError **error)
{
    bool seen[2] = {false, false};
    for (uint32_t word = 0; word < sample->sequences; word++)
        if (sample_label(sample, word) != NONE)
            seen[sample_label(sample, word)] = true;
    if (seen[ACCEPT] && seen[REJECT])
        return true;
    return fail_at(error, name, 0,
                   "all words are %s, so the smallest consistent DFA is one state that %s everything; add %s "
                   "words, which it must %s, or use --force",
                   seen[ACCEPT] ? "positive" : "negative", seen[ACCEPT] ? "accepts" : "rejects",
                   seen[ACCEPT] ? "negative" : "positive", seen[ACCEPT] ? "reject" : "accept");
}

static bool check_sample(const InferRequest *request, const Document *document, GError **error)
{
    const Sample *sample = document->sample;
    if (!sample_known_outputs(sample))
        return fail_at(
            error, document->name, 0,
            "the sample has inputs, but no outputs or labels to learn from; 'bench info' shows how "
            "it was read");
    if (sample->kind == KIND_DFA && !request->force && !check_labels(sample, document->name, error))
        return false;
    g_autoptr(GError) contradiction = NULL;
    return request->noise > 0 || contradiction_check(sample, document->name, &contradiction) ||
           fail(error, "%s; if some outputs are wrong, give their share with --noise",
                contradiction->message);
}

bool infer_check_destination(const WriteOptions *write, G_GNUC_UNUSED const Document *document,
                             const Document *stand_in, GError **error)
{
    return document_check_writing(stand_in, write->path, write->format, error);
}

static bool check_destination(const WriteOptions *write, const Document *document, GError **error)
{
    g_autoptr(Machine) stand_in = simulate_one_state_machine(document->sample);
    return infer_check_destination(write, document, &(Document){.machine = stand_in}, error);
}

/* Sorted, so that the order of the lines cannot change the answer. A sequence without outputs teaches
 * nothing, and must not count as support. */
static Sample *prepare(const Sample *sample)
{
    g_autofree uint32_t *order = sample_order(sample);
    uint32_t count = 0;
    for (uint32_t i = 0; i < sample->sequences; i++)
        if (sample_knows_an_output(sample, order[i]))
            order[count++] = order[i];
    return sample_select(sample, order, count);
}

static void print_figures(const SearchResult *result, double seconds, const Machine *machine, Errors errors)
{
    if (machine)
        g_printerr("states: %u\nerrors: %" PRIu64 "\n", machine->states, errors.wrong_sequences);
    g_printerr("evaluations: %" PRIu64 "\nseconds: %.3f\n", result->evaluations, seconds);
    /* The bound is on consistent machines, so a machine with errors may lie below it. */
    if (result->lower_bound && (!machine || result->lower_bound <= machine->states))
        g_printerr("lower_bound: %u\n", result->lower_bound);
}

const char *infer_stopping_cause(const Search *search)
{
    const SearchLimits *limits = search_limits(search);
    if (*limits->signal)
        return "interrupted";
    if (limits->evaluations && search_result(search)->evaluations >= limits->evaluations)
        return "out of evaluations (see --evaluations)";
    return search_interrupted(search) ? "out of time (see --time-limit)" : NULL;
}

/* Fails when the answer is not what was asked for. */
static bool judge(const Search *search, const Machine *machine, Errors errors, GError **error)
{
    const SearchLimits *limits = search_limits(search);
    uint32_t bound = limits->max_states, lower_bound = search_result(search)->lower_bound;
    if (machine && errors.wrong_outputs <= limits->tolerated_errors && (!bound || machine->states <= bound))
        return true;
    const char *written = machine ? "; the best one so far was written" : "";
    if (bound && lower_bound > bound)
        return fail(error, "no consistent machine has at most %u states: it takes at least %u%s", bound,
                    lower_bound, written);
    g_autofree char *size = bound ? g_strdup_printf(" with at most %u states", bound) : g_strdup("");
    return fail(error, "found no machine%s that is consistent with the sample%s%s", size,
                limits->tolerated_errors ? " up to the stated noise" : "", written);
}

static int conclude(const InferRequest *request, const Search *search, const char *name, const Sample *sample,
                    const Sample *held, GError **error)
{
    double seconds = search_seconds(search);
    const char *cause = infer_stopping_cause(search);
    const Machine *answer = search_result(search)->answer;
    g_autoptr(Machine) machine = NULL;
    if (answer)
        machine = (request->complete ? machine_completed : machine_without_guesses)(answer, sample);
    if (machine &&
        !document_write(&(Document){.machine = machine}, request->write.path, request->write.format, error))
        return STATUS_BAD_INPUT;
    Errors errors = machine ? simulate_errors(machine, sample) : (Errors){0};
    print_figures(search_result(search), seconds, machine, errors);
    if (cause)
        g_printerr("stopped: %s\n", cause);
    if (machine && request->noise > 0)
        mistakes_print(stderr, machine, sample, name, LIST_AS_NOISE);
    if (machine)
        trust_report_print(machine, sample, held);
    int signal = *search_limits(search)->signal;
    bool found = judge(search, machine, errors, error);
    return signal ? STATUS_SIGNAL + signal : found ? STATUS_DONE : STATUS_NO;
}

int infer_machine(const InferRequest *request, const Document *document, GError **error)
{
    const Method *method = request->method ? request->method : method_find("evolve", error);
    g_autoptr(Settings) settings = method ? infer_settings(request, method, error) : NULL;
    if (!settings || !check_sample(request, document, error) ||
        !check_destination(&request->write, document, error))
        return STATUS_BAD_INPUT;

    g_autoptr(Sample) sample = prepare(document->sample);
    g_autoptr(Sample) held = NULL;
    if (request->holdout > 0) {
        g_autoptr(Sample) whole = g_steal_pointer(&sample);
        Random random = {random_seed_from_text(request->seed, "holdout")};
        if (!holdout_split(whole, request->holdout, &random, &sample, &held, error))
            return STATUS_BAD_INPUT;
    }

    SearchLimits limits = request->limits;
    limits.tolerated_errors = search_tolerance(sample, request->noise);
    limits.signal = interrupt_catch();
    if (isatty(STDERR_FILENO))
        g_printerr("method: %s (Ctrl-C stops it and keeps its best machine)\n", method->name);
    Task task = {sample, settings, limits.max_states, request->noise, request->seed, request->jobs};
    g_autoptr(Search) search = search_new(&limits);
    if (!method->learn(&task, search, error))
        return *limits.signal ? STATUS_SIGNAL + *limits.signal : STATUS_BAD_INPUT;
    return conclude(request, search, document->name, sample, held, error);
}
