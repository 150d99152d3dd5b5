#include "automata/contradiction.h"
#include "automata/guesses.h"
#include "automata/holdout.h"
#include "automata/relevant_bits.h"
#include "automata/sample_order.h"
#include "base/error.h"
#include "cli/kinds/machine.h"
#include "cli/kinds/mistakes.h"
#include "cli/trust_report.h"
#include "formats/restarting/plain_words.h"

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
                   "words, which it must %s, or use %s--force",
                   seen[ACCEPT] ? "positive" : "negative", seen[ACCEPT] ? "accepts" : "rejects",
                   seen[ACCEPT] ? "negative" : "positive", seen[ACCEPT] ? "reject" : "accept",
                   seen[ACCEPT] ? "the default method, which learns from such words, or " : "");
}

static bool check_sample(const Inference *inference, const Document *document, GError **error)
{
    const Sample *sample = document->sample;
    if (!sample)
        return fail_at(error, document->name, 0,
                       "this is a machine, not a sample; 'bench generate sample' draws one");
    if (!sample_known_outputs(sample))
        return fail_at(
            error, document->name, 0,
            "the sample has inputs, but no outputs or labels to learn from; 'bench info' shows how "
            "it was read");
    bool events = sample_is_positive(sample) && inference->method_is_usual;
    if (events && inference->complete && !inference->force)
        return fail_at(
            error, document->name, 0,
            "all words are positive, so only the missing transitions reject anything; leave out --complete");
    if (sample->kind == KIND_DFA && !events && !inference->force &&
        !check_labels(sample, document->name, error))
        return false;
    g_autoptr(GError) contradiction = NULL;
    return inference->task.noise > 0 || contradiction_check(sample, document->name, &contradiction) ||
           fail(error, "%s; %sif some outputs are wrong, give their share with --noise",
                contradiction->message,
                sample->inputs->signals ? "see that all input wires are named, or " : "");
}

/* Sorted, so that the order of the lines cannot change the answer. A sequence without outputs teaches
 * nothing, and must not count as support. */
static Sample *sorted_and_informative(const Sample *sample)
{
    g_autofree uint32_t *order = sample_order(sample);
    uint32_t count = 0;
    for (uint32_t i = 0; i < sample->sequences; i++)
        if (sample_knows_an_output(sample, order[i]))
            order[count++] = order[i];
    return sample_select(sample, order, count);
}

static void keep_relevant_bits(Inference *inference)
{
    g_autoptr(Sample) narrow = sample_on_relevant_bits(inference->sample, inference->task.noise > 0);
    if (!narrow)
        return;
    sample_free(inference->sample);
    inference->sample = sorted_and_informative(narrow);
    g_autofree char *bits = signals_list_relevant(narrow->inputs->signals, narrow->inputs->names[0]);
    g_printerr("relevant_bits: %s\nnote: the other input bits show no bearing on the outputs; --all-bits "
               "keeps them\n",
               bits);
}

bool prepare_machine(Inference *inference, Document *document, GError **error)
{
    if (!document_reduce_to_words(document, error) || !check_sample(inference, document, error))
        return false;
    inference->sample = sorted_and_informative(document->sample);
    if (inference->holdout > 0) {
        g_autoptr(Sample) whole = g_steal_pointer(&inference->sample);
        Random random = {random_seed_from_text(inference->task.seed, "holdout")};
        inference->held_steps =
            holdout_cut(whole, inference->holdout, &inference->sample, &inference->held_sample);
        HoldoutRepeats repeats = sample_is_positive(whole) ? REPEATS_STAND_ALONE : REPEATS_STAY_TOGETHER;
        if (!inference->held_steps && !holdout_split(whole, repeats, inference->holdout, &random,
                                                     &inference->sample, &inference->held_sample, error))
            return false;
    }
    if (!inference->all_bits)
        keep_relevant_bits(inference);
    inference->answer->machine = simulate_one_state_machine(inference->sample);
    inference->task.sample = inference->sample;
    /* One state fits any positive words, so a bound on states is no reason to stop. */
    if (inference->method_is_usual && sample_is_positive(inference->sample))
        inference->limits.goal_states = 0;
    inference->limits.tolerated_errors = search_tolerance(inference->sample, inference->task.noise);
    return true;
}

/* Where the one trace of a log ends says nothing, so another may end anywhere. Takes over the DFA. */
static Machine *accepting_everywhere(Machine *dfa, const Sample *sample)
{
    for (uint32_t state = 0; state < dfa->states; state++)
        dfa->output[state] = ACCEPT;
    Machine *minimal = machine_without_guesses(dfa, sample);
    machine_free(dfa);
    return minimal;
}

void adopt_machine(Inference *inference, const SearchResult *result)
{
    Machine *machine =
        (inference->complete ? machine_completed : machine_as_learned)(result->answer, inference->sample);
    if (inference->sample->sequences == 1 && sample_is_positive(inference->sample))
        machine = accepting_everywhere(machine, inference->sample);
    inference->answer->machine = machine;
    inference->states = machine->states;
    inference->errors = simulate_errors(machine, inference->sample);
}

void report_machine(const Inference *inference)
{
    if (inference->task.noise > 0)
        mistakes_print(stderr, inference->answer, inference->sample, inference->file, LIST_AS_NOISE);
    trust_report_print(inference);
}
