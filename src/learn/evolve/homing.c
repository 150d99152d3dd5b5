#include "learn/evolve/homing.h"

#include "automata/contradiction.h"
#include "learn/evolve/constants.h"
#include "learn/evolve/evolve.h"
#include "learn/evolve/ranking.h"

enum { LONGEST_LANDMARK = 64, QUICK_CHECK_USES = 256, WALKS_OF_THE_TREE = 32 };

/* The steps of a sample just before `after`, in the sequence that covers `first` to `end` - 1. */
typedef struct {
    uint32_t first, after, end;
} Use;

bool homing_suits(const Sample *sample)
{
    return sample->kind != KIND_DFA && sample->steps / MAX(sample->sequences, 1) >= LEAST_MEAN_LENGTH;
}

/* Without `whole`, only the start of each piece. */
static Sample *cut_pieces(const Sample *sample, const Use *uses, uint32_t count, bool whole)
{
    Sample *pieces = sample_new(sample->kind, sample->inputs, sample->outputs);
    for (uint32_t cut = 0, next = 0; cut < count; cut = next) {
        Use use = uses[cut];
        while (next < count && uses[next].end == use.end && uses[next].after < use.after + SHORTEST_PIECE)
            next++;
        uint32_t stop = !whole ? use.after : next < count ? uses[next].after : use.end;
        sample_add_sequence(pieces, sample->kind == KIND_MEALY ? NONE : sample->output[use.after - 1], 0);
        for (uint32_t step = use.after; step < MIN(stop + PIECE_OVERLAP, use.end); step++)
            sample_add_step(pieces, sample->input[step], sample->output[step]);
    }
    return pieces;
}

static bool agree(const Sample *sample, const Use *uses, uint32_t count)
{
    g_autoptr(Sample) starts = cut_pieces(sample, uses, count, false);
    return !contradiction_find(starts, &(Contradiction){0});
}

static bool same_step(const Sample *sample, uint32_t a, uint32_t b)
{
    return sample->input[a] == sample->input[b] && sample->output[a] == sample->output[b];
}

/* The uses of the shortest landmark that ends with step `last` and after which the sample agrees with itself.
 * Returns how many they are, or 0 if that is no more than `to_beat`. */
static uint32_t find_uses(const Sample *sample, uint32_t last, uint32_t to_beat, Use *uses)
{
    uint32_t count = 0;
    for (const uint32_t *start = sample->start; start < sample->start + sample->sequences; start++)
        for (uint32_t step = start[0]; step < start[1]; step++)
            if (same_step(sample, step, last))
                uses[count++] = (Use){start[0], step + 1, start[1]};
    for (uint32_t length = 1; count > to_beat && length <= MIN(LONGEST_LANDMARK, last); length++) {
        if (agree(sample, uses, MIN(count, QUICK_CHECK_USES)) && agree(sample, uses, count))
            return count;
        uint32_t kept = 0;
        for (const Use *use = uses; use < uses + count; use++)
            if (use->after - use->first > length && same_step(sample, use->after - 1 - length, last - length))
                uses[kept++] = *use;
        count = kept;
    }
    return 0;
}

static uint32_t output_of(const SampleTree *tree, uint32_t step)
{
    uint32_t label = tree->steps[step].label;
    return label == NONE ? NONE : tree->prefixes->labels[label].output;
}

/* The outputs of the subtree at `top` that `core` gets wrong, if it is there in `states[top]`. Stops counting
 * past `most`. */
static uint64_t count_errors(const SampleTree *tree, const Machine *core, uint32_t top, uint32_t *states,
                             uint64_t most, uint64_t *work)
{
    uint32_t known = tree->mealy ? NONE : output_of(tree, top);
    uint64_t errors = known != NONE && known != core->output[states[top]];
    ++*work;
    for (uint32_t step = top + 1; step < tree->steps[top].end && errors <= most; step++, ++*work) {
        size_t transition =
            machine_transition(core, states[tree->steps[step].parent], tree->steps[step].input);
        states[step] = core->next[transition];
        if (states[step] == NONE)
            return UINT64_MAX;
        known = output_of(tree, step);
        errors += known != NONE && known != machine_step_output(core, transition);
    }
    return errors;
}

/* Under noise, the first steps cannot be told from errors, so the core merely starts where it does best. */
static Machine *with_best_start(const SampleTree *tree, const Machine *core, uint64_t *work)
{
    g_autofree uint32_t *states = g_new(uint32_t, tree->size);
    Machine *machine = machine_copy(core);
    uint64_t fewest = UINT64_MAX;
    for (states[0] = 0; states[0] < core->states; states[0]++) {
        uint64_t errors = count_errors(tree, core, 0, states, fewest, work);
        machine->initial = errors < fewest ? states[0] : machine->initial;
        fewest = MIN(fewest, errors);
    }
    return machine;
}

/* Leads the tree into `core` as early as it fits, with a new state for each step before that. */
static Machine *lead_into(const SampleTree *tree, const Machine *core)
{
    g_autofree uint32_t *states = g_new(uint32_t, tree->size);
    uint32_t count = core->states;
    uint64_t work = 0;
    for (uint32_t step = 0; step < tree->size;) {
        for (states[step] = 0; states[step] < core->states; states[step]++)
            if (!count_errors(tree, core, step, states, 0, &work) ||
                work > WALKS_OF_THE_TREE * (uint64_t)tree->size)
                break;
        if (work > WALKS_OF_THE_TREE * (uint64_t)tree->size ||
            (uint64_t)count * tree->inputs > WALKS_OF_THE_TREE * (uint64_t)tree->size)
            return NULL;
        if (states[step] < core->states)
            step = tree->steps[step].end;
        else
            states[step++] = count++;
    }
    g_autoptr(Machine) machine = machine_new(core->kind, count, core->inputs, core->outputs);
    machine->initial = states[0];
    if (!tree->mealy)
        machine->output[states[0]] = output_of(tree, 0);
    for (uint32_t step = 1; step < tree->size; step++) {
        size_t transition =
            machine_transition(machine, states[tree->steps[step].parent], tree->steps[step].input);
        machine->next[transition] = states[step];
        if (output_of(tree, step) != NONE)
            machine->output[machine_slot(machine, transition)] = output_of(tree, step);
    }
    return machine_reachable(machine);
}

void homing_lead_into(Turn *turn, const Machine *core)
{
    const SampleTree *tree = turn->space->tree;
    g_autoptr(Machine) guide = tree->model->noisy ? with_best_start(tree, core, &turn->meter.work) : NULL;
    if (guide)
        turn_remerge(turn, guide, guide->states, 0);
    else
        turn_judge(turn, lead_into(tree, core));
}

bool homing_has_succeeded(const Space *space, const Individual *fittest)
{
    return fittest && fittest->errors <= space->tolerated_errors && fittest->cost < space->tree->raw_cost / 2;
}

/* Returns false if the pieces contradict each other. */
static bool learn_pieces(Turn *turn, const Use *uses, uint32_t count)
{
    const SampleTree *tree = turn->space->tree;
    Task errand = *turn->space->task;
    g_autoptr(Sample) pieces = cut_pieces(errand.sample, uses, count, true);
    turn->meter.work += 8 * (uint64_t)pieces->steps;
    if (!tree->model->noisy && contradiction_find(pieces, &(Contradiction){0}))
        return false;
    errand.sample = pieces;
    errand.seed = random_next(&turn->random);
    errand.jobs = 1;
    Meter *meter = &turn->meter;
    uint64_t most_work = meter->most_work;
    meter->most_work = meter->work + MAX(turn->quota, ERRAND_PER_STEP * (uint64_t)tree->size);
    g_autoptr(Search) own = evolve_errand(&errand, meter, 0, true);
    meter->most_work = most_work;
    meter->stopped = false;
    const SearchResult *result = search_result(own);
    if (result->answer && (tree->model->noisy || !result->errors))
        homing_lead_into(turn, result->answer);
    return true;
}

void homing_by_context(Turn *turn)
{
    const Sample *sample = turn->space->task->sample;
    g_autofree Use *uses = g_new(Use, sample->steps);
    g_autofree Use *best = NULL;
    uint32_t most = FEWEST_CUTS - 1;
    for (int tried = 0; tried < LANDMARKS_TRIED && meter_spend(&turn->meter, 1); tried++) {
        uint32_t count = find_uses(sample, random_below(&turn->random, sample->steps), most, uses);
        turn->meter.work += 8 * (uint64_t)sample->steps;
        if (count) {
            most = count;
            g_free(best);
            best = g_memdup2(uses, count * sizeof *uses);
        }
    }
    if (best)
        learn_pieces(turn, best, most);
}

void homing_by_states(Turn *turn, const uint32_t *sure_states, uint32_t states)
{
    const Sample *sample = turn->space->task->sample;
    const PrefixTree *prefixes = turn->space->tree->prefixes;
    g_autofree Ranked *ranks = g_new(Ranked, states);
    for (uint32_t state = 0; state < states; state++)
        ranks[state] = (Ranked){0, state};
    for (uint32_t node = 1; node < prefixes->nodes; node++)
        if (sure_states[node] != NONE)
            ranks[sure_states[node]].key++;
    ranking_sort(ranks, states);
    g_autofree Use *uses = g_new(Use, sample->steps);
    for (uint32_t tried = 0; tried < MIN(states, LANDMARKS_TRIED) && ranks[tried].key >= FEWEST_CUTS;
         tried++) {
        uint32_t count = 0;
        for (const uint32_t *start = sample->start; start < sample->start + sample->sequences; start++)
            for (uint32_t step = start[0], node = 0; step < start[1]; step++)
                if (sure_states[node = prefix_tree_child(prefixes, node, sample->input[step])] ==
                    ranks[tried].item)
                    uses[count++] = (Use){start[0], step + 1, start[1]};
        if (learn_pieces(turn, uses, count))
            return;
    }
}
