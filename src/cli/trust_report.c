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

static void print_warning(const Evidence *evidence, bool held_out)
{
    const char *advice = held_out ? "add sequences" : "add sequences, or measure it with --holdout 0.2";
    if (evidence_allows_chance_fit(evidence))
        g_printerr("warning: the sample is too thin for this machine, which may fit it by chance and predict "
                   "little (it takes %.0f bits to describe, and explains %.0f); %s\n",
                   evidence->machine_bits, evidence->sample_bits, advice);
    else if (evidence_leaves_gaps(evidence))
        g_printerr("warning: the sample is too thin to show the whole machine (%u of %u sequences take a "
                   "transition that is used only once); %s\n",
                   evidence->lone_witnesses, evidence->sequences, advice);
}

void trust_report_print(const Machine *machine, const Sample *sorted, const Sample *held, uint32_t held_steps)
{
    g_autoptr(Evidence) evidence = evidence_weigh(machine, sorted);
    print_transitions(machine, evidence);
    if (held)
        print_holdout(machine, sorted, held, held_steps);
    print_warning(evidence, held);
}
