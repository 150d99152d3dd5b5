#include "learn/evolve/homing.h"

#include "automata/contradiction.h"
#include "learn/evolve/evolve.h"

enum {
    LEAST_MEAN_LENGTH = 100,
    LANDMARKS_TRIED = 16,
    LONGEST_LANDMARK = 64,
    FEWEST_USES = 4,
    QUICK_CHECK_USES = 256,
    /* A piece runs this far past the next cut, which shows that the cut is in the state of its start. */
    OVERLAP = 16,
    /* Uses closer than this to the last cut are passed over, so that the pieces stay near the sample's size.
     */
    SHORTEST_GAP = 8,
    WALKS_OF_THE_TREE = 32,
};

/* The steps of a sample just before `after`, in the sequence that covers `first` to `end` - 1. */
typedef struct {
    uint32_t first, after, end;
} Use;

bool homing_suits(const Task *task)
{
    const Sample *sample = task->sample;
    return sample->kind != KIND_DFA && task->noise <= 0 &&
           sample->steps / MAX(sample->sequences, 1) >= LEAST_MEAN_LENGTH;
}

/* Without `whole`, only the start of each piece. */
static Sample *cut_pieces(const Sample *sample, const Use *uses, uint32_t count, bool whole)
{
    Sample *pieces = sample_new(sample->kind, sample->inputs, sample->outputs);
    for (uint32_t cut = 0, next = 0; cut < count; cut = next) {
        Use use = uses[cut];
        while (next < count && uses[next].end == use.end && uses[next].after < use.after + SHORTEST_GAP)
            next++;
        uint32_t stop = !whole ? use.after : next < count ? uses[next].after : use.end;
        sample_add_sequence(pieces, sample->kind == KIND_MEALY ? NONE : sample->output[use.after - 1], 0);
        for (uint32_t step = use.after; step < MIN(stop + OVERLAP, use.end); step++)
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

static Sample *cut_at_best_landmark(const Sample *sample, const Search *search, Random *random)
{
    g_autofree Use *uses = g_new(Use, sample->steps);
    g_autofree Use *best = NULL;
    uint32_t most = FEWEST_USES - 1;
    for (int tried = 0; tried < LANDMARKS_TRIED && !search_interrupted(search); tried++) {
        uint32_t count = find_uses(sample, random_below(random, sample->steps), most, uses);
        if (count) {
            most = count;
            g_free(best);
            best = g_memdup2(uses, count * sizeof *uses);
        }
    }
    g_autoptr(Sample) pieces = best ? cut_pieces(sample, best, most, true) : NULL;
    return pieces && !contradiction_find(pieces, &(Contradiction){0}) ? g_steal_pointer(&pieces) : NULL;
}

static uint32_t output_of(const SampleTree *tree, uint32_t step)
{
    uint32_t label = tree->steps[step].label;
    return label == NONE ? NONE : tree->prefixes->labels[label].output;
}

/* Whether `core` gives the outputs of the subtree at `top`, if it is there in `states[top]`. */
static bool follows(const SampleTree *tree, const Machine *core, uint32_t top, uint32_t *states,
                    uint64_t *work)
{
    uint32_t known = tree->mealy ? NONE : output_of(tree, top);
    ++*work;
    if (known != NONE && known != core->output[states[top]])
        return false;
    for (uint32_t step = top + 1; step < tree->steps[top].end; step++, ++*work) {
        size_t transition =
            machine_transition(core, states[tree->steps[step].parent], tree->steps[step].input);
        states[step] = core->next[transition];
        known = output_of(tree, step);
        if (states[step] == NONE || (known != NONE && known != machine_step_output(core, transition)))
            return false;
    }
    return true;
}

/* Leads the tree into `core` as early as it fits, with a new state for each step before that. */
static Machine *lead_into(const SampleTree *tree, const Machine *core)
{
    g_autofree uint32_t *states = g_new(uint32_t, tree->size);
    uint32_t count = core->states;
    uint64_t work = 0;
    for (uint32_t step = 0; step < tree->size;) {
        for (states[step] = 0; states[step] < core->states; states[step]++)
            if (follows(tree, core, step, states, &work) || work > WALKS_OF_THE_TREE * (uint64_t)tree->size)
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

Individual *homing_try(const SampleTree *tree, const Task *task, Search *search, uint64_t evaluations,
                       Random *random)
{
    g_autoptr(Sample) pieces = cut_at_best_landmark(task->sample, search, random);
    if (!pieces)
        return NULL;
    Task errand = *task;
    errand.sample = pieces;
    errand.seed = random_next(random);
    g_autoptr(Search) own = evolve_errand(&errand, search, evaluations, 0, false);
    const SearchResult *result = search_result(own);
    Machine *machine = result->answer && !result->errors ? lead_into(tree, result->answer) : NULL;
    return machine ? individual_new(tree, machine) : NULL;
}
