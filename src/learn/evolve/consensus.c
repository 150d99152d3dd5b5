#include "learn/evolve/consensus.h"

#include "learn/evolve/habit.h"
#include "learn/evolve/rewiring.h"

#include <string.h>

enum {
    MOST_VOTERS = 256,
    MOST_VOTING_TRANSITIONS = 1 << 24,
    SWEEPS_PER_WALK = 12,
    DOUBTFUL_TRAFFIC = 100, /* a busier transition hardly ever has a second option */
    PROBE_STEPS = 1 << 17,
    LONGEST_PROBE = 64,
};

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
    Effort *effort;
    bool habitual;
    uint32_t *targets, *examples; /* room for one of each state */
    GPtrArray *voters;            /* of Machine */
    GArray *probes, *inputs;
} Consensus;

static bool is_within(Consensus *consensus, uint64_t quota)
{
    return consensus->effort->work < quota && effort_admit(consensus->effort, 0);
}

static bool admit(Consensus *consensus, Rewiring *rewiring, uint64_t quota)
{
    consensus->effort->work += rewiring->work;
    rewiring->work = 0;
    return is_within(consensus, quota) && effort_admit(consensus->effort, rewiring->machine->states);
}

static GArray *doubtful_transitions(const Individual *individual, Random *random)
{
    GArray *doubtful = g_array_new(false, false, sizeof(uint32_t));
    for (uint32_t transition = 0; transition < machine_transitions(individual->machine); transition++)
        if (individual->traffic[transition] && individual->traffic[transition] <= DOUBTFUL_TRAFFIC)
            g_array_append_val(doubtful, transition);
    random_shuffle(random, (uint32_t *)doubtful->data, doubtful->len);
    return doubtful;
}

/* All options are alike, unless the machine has habits. */
static uint32_t draw_target(Consensus *consensus, const Machine *machine, uint32_t transition,
                            uint32_t options)
{
    if (!consensus->habitual)
        return consensus->targets[random_below(consensus->random, options)];
    memset(consensus->examples, 0, machine->states * sizeof *consensus->examples);
    habit_count_examples(machine, transition, consensus->examples);
    consensus->effort->work += 2 * (uint64_t)(machine->states + machine->inputs->size);
    uint64_t total = 0;
    uint32_t drawn = NONE;
    for (uint32_t i = 0; i < options; i++) {
        uint64_t weight = 1 + (uint64_t)consensus->examples[consensus->targets[i]] * machine->states;
        total += weight;
        if (random_below64(consensus->random, total) < weight)
            drawn = consensus->targets[i];
    }
    return drawn;
}

/* Adds a voter after each sweep over the doubtful transitions. Returns whether any had a second option. */
static bool walk_from(Consensus *consensus, const Individual *peer, uint64_t quota)
{
    g_autoptr(GArray) doubtful = doubtful_transitions(peer, consensus->random);
    if (!doubtful->len)
        return false;
    g_autoptr(Machine) start = habit_complete(peer->machine);
    g_autoptr(Rewiring) rewiring = rewiring_new(consensus->tree, start);
    bool open = false, going = true;
    for (int sweep = 0; sweep < SWEEPS_PER_WALK && going; sweep++) {
        for (uint32_t i = 0; i < doubtful->len && (going = admit(consensus, rewiring, quota)); i++) {
            uint32_t transition = g_array_index(doubtful, uint32_t, i);
            uint32_t options = rewiring_options(rewiring, transition, consensus->targets);
            open |= options > 1;
            rewiring_set(rewiring, transition,
                         draw_target(consensus, rewiring->machine, transition, options));
        }
        g_ptr_array_add(consensus->voters, machine_copy(rewiring->machine));
        consensus->effort->work += machine_transitions(start);
    }
    return open;
}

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
    const GPtrArray *voters = consensus->voters;
    for (uint64_t drawn = 0; drawn < steps && effort_admit(consensus->effort, 0); drawn++) {
        uint32_t sequence = random_below(consensus->random, sample->sequences);
        Probe probe = {consensus->inputs->len, MIN(sample_length(sample, sequence), LONGEST_PROBE)};
        for (uint32_t step = 0; step < probe.length; step++, drawn++) {
            uint32_t input = sample->input[random_below(consensus->random, sample->steps)];
            g_array_append_val(consensus->inputs, input);
            bool asked = step + 1 == LONGEST_PROBE || *sample_output_at(sample, sequence, step + 1) != NONE;
            probe.asked |= (uint64_t)asked << step;
        }
        /* Boyer and Moore's vote. With two answers, what is left of the lead is the margin. */
        for (uint32_t voter = 0; voter < voters->len; voter++) {
            uint64_t answer = ask(consensus, voters->pdata[voter], &probe);
            if (!probe.lead)
                probe.answer = answer;
            probe.lead += answer == probe.answer ? 1 : -1;
        }
        g_array_append_val(consensus->probes, probe);
        consensus->effort->work += (probe.length + 1) * (uint64_t)voters->len;
    }
}

static int64_t agreement(const Consensus *consensus, const Machine *machine)
{
    int64_t total = 0;
    for (uint32_t i = 0; i < consensus->probes->len; i++) {
        const Probe *probe = &g_array_index(consensus->probes, Probe, i);
        total += ask(consensus, machine, probe) == probe->answer ? probe->lead : 0;
    }
    consensus->effort->work += consensus->inputs->len;
    return total;
}

static const Machine *most_central_voter(const Consensus *consensus)
{
    const Machine *central = consensus->voters->pdata[0];
    int64_t best = -1;
    for (uint32_t voter = 0; voter < consensus->voters->len && effort_admit(consensus->effort, 0); voter++) {
        int64_t score = agreement(consensus, consensus->voters->pdata[voter]);
        if (score > best) {
            best = score;
            central = consensus->voters->pdata[voter];
        }
    }
    return central;
}

/* Gives each doubtful transition the target that agrees best with the vote, until none changes. */
static Machine *climb(Consensus *consensus, const Machine *start, uint64_t quota)
{
    g_autoptr(Individual) individual = individual_new(consensus->tree, machine_copy(start));
    g_autoptr(GArray) doubtful = doubtful_transitions(individual, consensus->random);
    g_autoptr(Rewiring) rewiring = rewiring_new(consensus->tree, start);
    int64_t best = agreement(consensus, start);
    for (uint32_t i = 0, idle = 0; idle++ < doubtful->len && admit(consensus, rewiring, quota); i++) {
        uint32_t transition = g_array_index(doubtful, uint32_t, i % doubtful->len);
        uint32_t options = rewiring_options(rewiring, transition, consensus->targets);
        uint32_t present = rewiring->machine->next[transition], chosen = present;
        for (uint32_t option = 0; option < options && is_within(consensus, quota); option++) {
            if (consensus->targets[option] == present)
                continue;
            rewiring_set(rewiring, transition, consensus->targets[option]);
            int64_t score = agreement(consensus, rewiring->machine);
            if (score > best) {
                best = score;
                chosen = consensus->targets[option];
                idle = 0;
            }
        }
        rewiring_set(rewiring, transition, chosen);
    }
    return machine_copy(rewiring->machine);
}

Machine *consensus_find(const SampleTree *tree, const Sample *sample, const ConsensusPlan *plan,
                        Random *random, Effort *effort)
{
    const Machine *first = plan->peers[0]->machine;
    g_autofree uint32_t *targets = g_new(uint32_t, first->states), *examples = g_new(uint32_t, first->states);
    g_autoptr(GPtrArray) voters = g_ptr_array_new_with_free_func((GDestroyNotify)machine_free);
    g_autoptr(GArray) probes = g_array_new(false, false, sizeof(Probe));
    g_autoptr(GArray) inputs = g_array_new(false, false, sizeof(uint32_t));
    Consensus consensus = {tree,   random, effort, habit_is_strong(first), targets, examples,
                           voters, probes, inputs};

    /* A third of the work goes to each of walking, voting and climbing. */
    uint64_t third = plan->quota / 3,
             most_voters = MIN(MOST_VOTERS, MOST_VOTING_TRANSITIONS / (machine_transitions(first) + 1));
    bool open = false;
    for (uint32_t walk = 0; voters->len < most_voters && effort->work < third && !effort->stopped; walk++) {
        open |= walk_from(&consensus, plan->peers[walk % plan->peer_count], third);
        if (!open && walk + 1 >= plan->peer_count)
            break;
    }
    if (!open || effort->stopped)
        return NULL;
    hold_vote(&consensus, sample, MIN(PROBE_STEPS, third / 2 / voters->len + 1));
    return climb(&consensus, most_central_voter(&consensus), plan->quota);
}
