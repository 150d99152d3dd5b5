#include "experiment/problems/feedback.h"

enum { COUNTEREXAMPLES_PER_ROUND = 10 };

static void language_answer_free(void *pointer)
{
    LanguageAnswer *answer = pointer;
    restarting_free(answer->automaton);
    requirements_free(answer->requirements);
    g_free(answer);
}

/* Replaces the search's automaton by a LanguageAnswer, which takes over the requirements. */
static void wrap_answer(Search *search, Requirements *requirements)
{
    const SearchResult *result = search_result(search);
    LanguageAnswer answer = {restarting_copy(result->answer), requirements};
    search_keep(search, g_memdup2(&answer, sizeof answer), language_answer_free, result->states,
                result->errors);
}

static SearchLimits what_is_left(const Search *whole)
{
    SearchLimits limits = *search_limits(whole);
    limits.evaluations = search_allowance(whole, limits.evaluations);
    if (limits.seconds > 0)
        limits.seconds = MAX(limits.seconds - search_seconds(whole), 1e-6);
    return limits;
}

static bool is_interrupted(const void *search)
{
    return search_interrupted(search);
}

/* Returns whether there are counterexamples, and budget left to learn from them. */
static bool extend(Requirements *requirements, const LanguageTest *test, const RestartingAutomaton *answer,
                   const Search *whole)
{
    g_autoptr(Requirements) found = requirements_new(requirements->alphabet);
    if (!language_test_counterexamples(test, answer, COUNTEREXAMPLES_PER_ROUND,
                                       (Deadline){is_interrupted, whole}, found) ||
        search_interrupted(whole))
        return false;
    for (uint32_t i = 0; i < found->count; i++)
        requirements_add(requirements, requirements_at(found, i));
    return true;
}

bool feedback_learn(const LanguageTest *test, const Requirements *initial, Bounds bounds, const Trial *trial,
                    Attempt *attempt, GError **error)
{
    /* The method keeps to the bounds, and knows when it is done. */
    SearchLimits limits = trial->limits;
    limits.max_states = limits.goal_states = 0;
    limits.firm_deadline = false; /* `wrap_answer` must never be refused */
    g_autoptr(Search) whole = search_new(&limits);
    g_autoptr(Requirements) requirements = requirements_translate(initial, initial->alphabet);
    requirements->bounds = bounds;
    for (uint32_t round = 0;; round++) {
        attempt->rounds += trial->feedback;
        attempt->earlier_evaluations = search_result(whole)->evaluations;
        attempt->earlier_seconds = search_seconds(whole);
        limits = what_is_left(whole);
        search_free(attempt->search);
        attempt->search = search_new(&limits);
        Task task = {.requirements = requirements,
                     .settings = trial->settings,
                     .seed = random_seed_from_number(trial->seed, round),
                     .jobs = 1};
        if (!requirements_sort(requirements, "the requirements", error) ||
            !trial->method->learn(&task, attempt->search, error))
            return false;
        const SearchResult *result = search_result(attempt->search);
        if (!result->answer)
            return true;
        if (!trial->feedback || result->errors || !search_spend(whole, result->evaluations) ||
            !extend(requirements, test, result->answer, whole)) {
            wrap_answer(attempt->search, g_steal_pointer(&requirements));
            return true;
        }
    }
}
