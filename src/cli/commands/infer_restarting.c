#include "automata/holdout.h"
#include "base/error.h"
#include "cli/command.h"
#include "cli/interrupt.h"
#include "cli/restarting.h"
#include "cli/trust_report.h"
#include "formats/restarting/plain_words.h"
#include "learn/registry.h"

#include <inttypes.h>

static bool check_request(const InferRequest *request, const Document *document, GError **error)
{
    if (document->machine || (document->language && language_is_defined(document->language)))
        return fail_at(error, document->name, 0,
                       "this defines a language, but gives no words to learn from; 'bench generate sample' "
                       "draws some");
    if (request->noise > 0 || request->complete)
        return fail(error, "--noise and --complete do not apply to restarting automata");
    uint32_t states = request->limits.max_states;
    return !states || states > HALTING_STATES ||
           fail(error,
                "--max-states: a restarting automaton has at least 3 states, the two halting ones counted");
}

static bool check_classes(const Requirements *requirements, const char *name, bool force, GError **error)
{
    bool has_positive = requirements->of_kind[REQUIRE_ACCEPT] || requirements->of_kind[REQUIRE_PREFER];
    if (!requirements->alphabet->size || !requirements->count)
        return fail_at(error, name, 0, "there are no labelled words with symbols to learn from");
    if (force ||
        (has_positive && (requirements->of_kind[REQUIRE_REJECT] || !requirements->of_kind[REQUIRE_ACCEPT])))
        return true;
    return fail_at(
        error, name, 0,
        "no word is %s, so an automaton that %s everything would do; add such words, or use --force",
        has_positive ? "rejected" : "accepted", has_positive ? "accepts" : "rejects");
}

/* Only words are held out, never simplifications. */
static bool hold_out(const InferRequest *request, const Requirements *all, Requirements **kept,
                     Requirements **held, GError **error)
{
    g_autoptr(Sample) words = requirements_to_sample(all), kept_words = NULL, held_words = NULL;
    Random random = {random_seed_from_text(request->seed, "holdout")};
    if (!holdout_split(words, request->holdout, &random, &kept_words, &held_words, error))
        return false;
    *held = requirements_from_sample(held_words, NULL, NULL);
    *kept = requirements_from_sample(kept_words, NULL, NULL);
    (*kept)->bounds = all->bounds;
    for (uint32_t i = 0; i < all->count; i++)
        if (is_simplification(requirements_at(all, i).kind))
            requirements_add(*kept, requirements_at(all, i));
    return requirements_sort(*kept, NULL, NULL);
}

static int conclude(const InferRequest *request, const Search *search, const Requirements *held,
                    GError **error)
{
    const SearchResult *result = search_result(search);
    RestartingAutomaton *answer = result->answer;
    if (answer && !document_write(&(Document){.language = &(Language){.automaton = answer}},
                                  request->write.path, request->write.format, error))
        return STATUS_BAD_INPUT;
    if (answer)
        g_printerr("states: %u\nlookahead: %u\ninstructions: %u\nerrors: %" PRIu64 "\n", result->states,
                   answer->lookahead, restarting_instructions(answer), result->errors);
    g_printerr("evaluations: %" PRIu64 "\nseconds: %.3f\n", result->evaluations, search_seconds(search));
    if (infer_stopping_cause(search))
        g_printerr("stopped: %s\n", infer_stopping_cause(search));
    if (answer && held)
        trust_report_print_holdout(held->count, requirements_accuracy(held, answer),
                                   requirements_baseline(held));
    int signal = *search_limits(search)->signal;
    bool found = (answer && !result->errors) ||
                 fail(error, "found no restarting automaton that meets every requirement%s",
                      answer ? "; the best one so far was written" : "");
    return signal ? STATUS_SIGNAL + signal : found ? STATUS_DONE : STATUS_NO;
}

int infer_restarting(const InferRequest *request, Document *document, GError **error)
{
    const Method *method = request->method ? request->method : method_find("restarting", error);
    g_autoptr(Settings) settings = infer_settings(request, method, error);
    if (!settings || !check_request(request, document, error) ||
        !document_turn_into_language(document, error))
        return STATUS_BAD_INPUT;
    Requirements *requirements = document->language->requirements;
    if (!requirements_sort(requirements, document->name, error) ||
        !check_classes(requirements, document->name, request->force, error))
        return STATUS_BAD_INPUT;
    g_autoptr(RestartingAutomaton) stand_in = restarting_new(requirements->alphabet, 0);
    if (!infer_check_destination(&request->write, document,
                                 &(Document){.language = &(Language){.automaton = stand_in}}, error))
        return STATUS_BAD_INPUT;

    g_autoptr(Requirements) kept = NULL, held = NULL;
    if (request->holdout > 0 && !hold_out(request, requirements, &kept, &held, error))
        return STATUS_BAD_INPUT;
    requirements = kept ? kept : requirements;

    SearchLimits limits = request->limits;
    limits.signal = interrupt_catch();
    if (limits.max_states)
        requirements->bounds.states = MIN(limits.max_states, MAX_RESTARTING_STATES);
    Task task = {.requirements = requirements,
                 .settings = settings,
                 .max_states = limits.max_states,
                 .seed = request->seed,
                 .jobs = request->jobs};
    g_autoptr(Search) search = search_new(&limits);
    return method->learn(&task, search, error) ? conclude(request, search, held, error) : STATUS_BAD_INPUT;
}
