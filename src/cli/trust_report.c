#include "cli/trust_report.h"

#include "automata/evidence.h"
#include "automata/follow.h"
#include "automata/simulate.h"

enum { FEW_USES = 2, LISTED_TRANSITIONS = 10 };

static void print_transition(const Machine *machine, size_t transition, uint32_t uses)
{
    uint32_t inputs = machine->inputs->size;
    g_printerr("weak_transition: s%zu -> s%u on '%s', used %s\n", transition / inputs,
               machine->next[transition], machine->inputs->names[transition % inputs],
               uses == 1 ? "once" : "twice");
}

static void print_transitions(const Machine *machine, const Evidence *evidence)
{
    size_t transitions = machine_transitions(machine), weak = 0, listed = 0;
    for (size_t transition = 0; transition < transitions; transition++)
        weak += evidence->uses[transition] && evidence->uses[transition] <= FEW_USES;
    g_printerr("transitions_seen: %zu\ntransitions_never_seen: %zu\ntransitions_hardly_used: %zu\n",
               evidence->used, transitions - evidence->used, weak);
    for (uint32_t uses = 1; uses <= FEW_USES; uses++)
        for (size_t transition = 0; transition < transitions && listed < LISTED_TRANSITIONS; transition++)
            if (evidence->uses[transition] == uses) {
                print_transition(machine, transition, uses);
                listed++;
            }
    if (listed < weak)
        g_printerr("weak_transition: and %zu more; a DOT file has the support of each\n", weak - listed);
}

static void print_accuracies(const char *unit, uint32_t count, double accuracy, double one_state_accuracy)
{
    g_printerr("holdout_%s: %u\nholdout_accuracy: %.3f\nholdout_one_state_accuracy: %.3f\n", unit, count,
               accuracy, one_state_accuracy);
}

void trust_report_print_holdout(uint32_t sequences, double accuracy, double one_state_accuracy)
{
    print_accuracies("sequences", sequences, accuracy, one_state_accuracy);
}

/* The share of the held outputs that are right or, as events have none, of the steps that are followed. */
static double step_share(const Machine *machine, const Sample *held, uint32_t steps)
{
    FollowCounts counts = follow_sample(&(Following){machine}, held);
    if (held->kind == KIND_DFA)
        return 1 - (double)counts.unseen_steps / steps;
    return (double)counts.right_steps / (double)MAX(sample_known_outputs(held), 1);
}

static void print_holdout(const Machine *machine, const Sample *sample, const Sample *held, uint32_t steps)
{
    g_autoptr(Machine) baseline = simulate_one_state_machine(sample);
    if (steps)
        print_accuracies("steps", steps, step_share(machine, held, steps), step_share(baseline, held, steps));
    else
        trust_report_print_holdout(held->sequences, simulate_accuracy(machine, held),
                                   simulate_accuracy(baseline, held));
}

static void print_warning(const Evidence *evidence, const Inference *inference)
{
    const char *advice =
        inference->held_sample ? "add sequences" : "add sequences, or measure it with --holdout 0.2";
    const char *remedy = inference->method_is_usual ? "search for longer" : "try the default method";
    uint32_t states = inference->states, supported = evidence->supported_states,
             core = states - evidence->rare_states;
    bool open = !inference->search_was_thorough;
    if (evidence_allows_chance_fit(evidence) && open && supported >= MAX(inference->lower_bound, 2))
        g_printerr("warning: the search fell short of a machine that explains the sample, which could "
                   "support one of up "
                   "to %u states (this one takes %.0f bits to describe and explains %.0f, so it may predict "
                   "little); "
                   "%s. If that finds none, the sample is too thin: %s\n",
                   supported, evidence->machine_bits, evidence->sample_bits, remedy, advice);
    else if (evidence_allows_chance_fit(evidence))
        g_printerr("warning: the sample is too thin for this machine, which may fit it by chance and predict "
                   "little (it takes %.0f bits to describe, and explains %.0f); %s\n",
                   evidence->machine_bits, evidence->sample_bits, advice);
    else if (open && evidence_shows_patches(evidence) && inference->lower_bound <= core)
        g_printerr("warning: the search fell short, it seems: %u states do nearly all the work, and the "
                   "other %u may "
                   "only patch their mistakes; %s\n",
                   core, evidence->rare_states, remedy);
    else if (evidence_leaves_gaps(evidence))
        g_printerr("warning: the sample is too thin to show the whole machine (%u of %u sequences take a "
                   "transition that is used only once); %s\n",
                   evidence->lone_witnesses, evidence->sequences, advice);
}

void trust_report_print(const Inference *inference)
{
    const Machine *machine = inference->answer->machine;
    g_autoptr(Evidence) evidence = evidence_weigh(machine, inference->sample);
    print_transitions(machine, evidence);
    if (inference->held_sample)
        print_holdout(machine, inference->sample, inference->held_sample, inference->held_steps);
    print_warning(evidence, inference);
}
