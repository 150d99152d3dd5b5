#include "automata/holdout.h"
#include "base/error.h"
#include "cli/kinds/restarting.h"
#include "cli/trust_report.h"
#include "formats/restarting/plain_words.h"

static bool check_request(const Inference *inference, const Document *document, GError **error)
{
    if (document->machine || (document->language && language_is_defined(document->language)))
        return fail_at(error, document->name, 0,
                       "this defines a language, but gives no words to learn from; 'bench generate sample' "
                       "draws some");
    if (inference->task.noise > 0 || inference->complete)
        return fail(error, "--noise and --complete do not apply to restarting automata");
    uint32_t states = inference->limits.max_states;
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
static bool hold_out(Inference *inference, GError **error)
{
    g_autoptr(Requirements) all = g_steal_pointer(&inference->requirements);
    g_autoptr(Sample) words = requirements_to_sample(all), kept_words = NULL, held_words = NULL;
    Random random = {random_seed_from_text(inference->task.seed, "holdout")};
    if (!holdout_split(words, REPEATS_COUNT_ONCE, inference->holdout, &random, &kept_words, &held_words,
                       error))
        return false;
    inference->held_requirements = requirements_from_sample(held_words, NULL, NULL);
    Requirements *kept = inference->requirements = requirements_from_sample(kept_words, NULL, NULL);
    kept->bounds = all->bounds;
    for (uint32_t i = 0; i < all->count; i++)
        if (is_simplification(requirements_at(all, i).kind))
            requirements_add(kept, requirements_at(all, i));
    return requirements_sort(kept, NULL, NULL);
}

static void set_answer(Inference *inference, RestartingAutomaton *automaton)
{
    inference->answer->language = g_new0(Language, 1);
    inference->answer->language->automaton = automaton;
}

bool prepare_restarting(Inference *inference, Document *document, GError **error)
{
    if (!check_request(inference, document, error) || !document_turn_into_language(document, error))
        return false;
    inference->requirements = g_steal_pointer(&document->language->requirements);
    if (!requirements_sort(inference->requirements, document->name, error) ||
        !check_classes(inference->requirements, document->name, inference->force, error) ||
        (inference->holdout > 0 && !hold_out(inference, error)))
        return false;
    if (inference->limits.max_states)
        inference->requirements->bounds.states = MIN(inference->limits.max_states, MAX_RESTARTING_STATES);
    inference->task.requirements = inference->requirements;
    set_answer(inference, restarting_new(inference->requirements->alphabet, 0));
    return true;
}

void adopt_restarting(Inference *inference, const SearchResult *result)
{
    set_answer(inference, restarting_copy(result->answer));
    inference->states = result->states;
    inference->errors = (Errors){result->errors, result->errors};
}

void print_restarting_size(const Inference *inference)
{
    const RestartingAutomaton *answer = inference->answer->language->automaton;
    g_printerr("lookahead: %u\ninstructions: %u\n", answer->lookahead, restarting_instructions(answer));
}

void report_restarting(const Inference *inference)
{
    const RestartingAutomaton *answer = inference->answer->language->automaton;
    const Requirements *held = inference->held_requirements;
    if (held)
        trust_report_print_holdout(held->count, requirements_accuracy(held, answer),
                                   requirements_baseline(held));
}
