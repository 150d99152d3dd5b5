#include "learn/evolve/consensus/consensus.h"

#include "learn/evolve/consensus/rewiring.h"
#include "learn/evolve/consensus/voters.h"

enum { PROBE_STEPS = 1 << 17, LONGEST_PROBE = 64 };

/* Random inputs, asked for their outputs where one of the sample's sequences knows its own. */
typedef struct {
    uint32_t first_input, length;
    uint64_t asked;  /* a bit for each step */
    uint64_t answer; /* a hash of the majority's outputs */
    int32_t lead;    /* by how many votes, at least */
} Probe;

typedef struct {
    const SampleTree *tree;
    Random *random;
    Meter *meter;
    const Voter *voters;
    uint32_t voter_count;
    GArray *probes, *inputs;
} Consensus;

static uint64_t ask(const Consensus *consensus, const Machine *machine, const Probe *probe)
{
    const uint32_t *input = &g_array_index(consensus->inputs, uint32_t, probe->first_input);
    uint64_t hash = 0;
    uint32_t state = machine->initial;
    for (uint32_t step = 0; step < probe->length; step++) {
        size_t transition = machine_transition(machine, state, input[step]);
        state = machine->next[transition];
        if (state == NONE)
            return 0;
        if (probe->asked >> step & 1)
            hash = hash * 0x9e3779b97f4a7c15U + machine->output[machine_slot(machine, transition)];
    }
    return hash;
}

/* Draws probes of about `steps` steps in all, and finds the majority answer to each. */
static void hold_vote(Consensus *consensus, const Sample *sample, uint64_t steps)
{
    for (uint64_t drawn = 0; drawn < steps && meter_spend(consensus->meter, 0); drawn++) {
        uint32_t sequence = random_below(consensus->random, sample->sequences);
        Probe probe = {consensus->inputs->len, MIN(sample_length(sample, sequence), LONGEST_PROBE)};
        for (uint32_t step = 0; step < probe.length; step++, drawn++) {
            uint32_t input = sample->input[random_below(consensus->random, sample->steps)];
            g_array_append_val(consensus->inputs, input);
            bool asked = step + 1 == LONGEST_PROBE || *sample_output_at(sample, sequence, step + 1) != NONE;
            probe.asked |= (uint64_t)asked << step;
        }
        /* Boyer and Moore's vote. With two answers, what is left of the lead is the margin. */
        for (uint32_t i = 0; i < consensus->voter_count; i++) {
            const Voter *voter = &consensus->voters[i];
            uint64_t answer = ask(consensus, voter->machine, &probe);
            probe.lead += answer == probe.answer ? voter->votes : -voter->votes;
            if (probe.lead < 0) {
                probe.lead = -probe.lead;
                probe.answer = answer;
            }
        }
        g_array_append_val(consensus->probes, probe);
        consensus->meter->work += (probe.length + 1) * (uint64_t)consensus->voter_count;
    }
}

static int64_t agreement(const Consensus *consensus, const Machine *machine)
{
    int64_t total = 0;
    for (uint32_t i = 0; i < consensus->probes->len; i++) {
        const Probe *probe = &g_array_index(consensus->probes, Probe, i);
        total += ask(consensus, machine, probe) == probe->answer ? probe->lead : 0;
    }
    consensus->meter->work += consensus->inputs->len;
    return total;
}

/* Of the smallest. */
static const Machine *most_central_voter(const Consensus *consensus)
{
    const Machine *central = consensus->voters[0].machine;
    int64_t best = -1;
    for (uint32_t i = 0; i < consensus->voter_count && meter_spend(consensus->meter, 0); i++) {
        const Machine *machine = consensus->voters[i].machine;
        if (machine->states > central->states)
            continue;
        int64_t score = agreement(consensus, machine);
        if (score > best || machine->states < central->states) {
            best = score;
            central = machine;
        }
    }
    return central;
}

/* Gives each doubtful transition the target that agrees best with the vote, until none changes. */
static Machine *climb(Consensus *consensus, const Machine *start, uint64_t quota)
{
    Meter *meter = consensus->meter;
    g_autoptr(Rewiring) rewiring = rewiring_new(consensus->tree, start);
    g_autofree Rewire *options = g_new(Rewire, start->states);
    int64_t best = agreement(consensus, start);
    for (size_t i = 0, idle = 0; idle++ < machine_transitions(start); i++) {
        uint32_t transition = i % machine_transitions(start);
        if (!rewiring_is_doubtful(rewiring, transition))
            continue;
        if (!rewiring_admit(rewiring, meter, quota))
            break;
        const Rewire *end = options + rewiring_options(rewiring, transition, options);
        uint32_t present = rewiring->machine->next[transition], chosen = present;
        for (const Rewire *option = options; option < end && meter->work < quota && meter_spend(meter, 0);
             option++) {
            if (option->target == present)
                continue;
            rewiring_set(rewiring, transition, option->target);
            int64_t score = agreement(consensus, rewiring->machine);
            if (score > best) {
                best = score;
                chosen = option->target;
                idle = 0;
            }
        }
        rewiring_set(rewiring, transition, chosen);
    }
    return machine_copy(rewiring->machine);
}

Machine *consensus_find(const SampleTree *tree, const Sample *sample, const ConsensusPlan *plan,
                        Random *random, Meter *meter)
{
    /* A third of the work goes to each of walking, voting and climbing. */
    uint64_t third = plan->quota / 3;
    g_autoptr(GArray) voters = voters_gather(tree, plan->peers, plan->peer_count, third, random, meter);
    if (!voters->len || meter->stopped)
        return NULL;
    g_autoptr(GArray) probes = g_array_new(false, false, sizeof(Probe));
    g_autoptr(GArray) inputs = g_array_new(false, false, sizeof(uint32_t));
    Consensus consensus = {tree, random, meter, (const Voter *)voters->data, voters->len, probes, inputs};
    hold_vote(&consensus, sample, MIN(PROBE_STEPS, third / 2 / voters->len + 1));
    return climb(&consensus, most_central_voter(&consensus), plan->quota);
}
