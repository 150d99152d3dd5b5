#include "learn/evolve/sample_tree.h"

/* By node: the sequences that show its output, less those that show another. */
static int32_t *count_leads(const PrefixTree *prefixes, const Sample *sample)
{
    int32_t *leads = g_new0(int32_t, prefixes->nodes);
    for (uint32_t sequence = 0; sequence < sample->sequences; sequence++) {
        uint32_t node = 0;
        for (uint32_t position = 0; position <= sample_length(sample, sequence); position++) {
            if (position)
                node =
                    prefix_tree_child(prefixes, node, sample->input[sample->start[sequence] + position - 1]);
            uint32_t output = *sample_output_at(sample, sequence, position);
            if (output != NONE)
                leads[node] += output == prefix_tree_output(prefixes, node) ? 1 : -1;
        }
    }
    return leads;
}

static void lay_out(SampleTree *tree, const int32_t *leads)
{
    const PrefixTree *prefixes = tree->prefixes;
    g_autofree uint32_t *size = g_new0(uint32_t, tree->size);
    for (uint32_t node = tree->size; node-- > 0;) {
        size[node]++;
        if (node)
            size[prefixes->parent[node]] += size[node];
    }
    g_autofree uint32_t *step_of = g_new0(uint32_t, tree->size);
    for (uint32_t node = 0; node < tree->size; node++) {
        uint32_t step = step_of[node], next = step + 1;
        for (uint32_t child = prefixes->first_child[node]; child < prefixes->first_child[node + 1]; child++) {
            step_of[child] = next;
            next += size[child];
        }
        /* Where the sequences tie, they show nothing. */
        tree->votes[step] = leads ? MAX(leads[node], 0) : prefixes->label[node] != NONE;
        tree->steps[step] = (TreeStep){node ? step_of[prefixes->parent[node]] : NONE, prefixes->input[node],
                                       tree->votes[step] ? prefixes->label[node] : NONE, next};
    }
}

SampleTree *sample_tree_new(const PrefixTree *prefixes, const Sample *sample, double noise)
{
    SampleTree *tree = g_new(SampleTree, 1);
    *tree = (SampleTree){
        .prefixes = prefixes,
        .model = output_model_new(prefixes, noise),
        .inputs = prefixes->inputs->size,
        .size = prefixes->nodes,
        .mealy = prefixes->kind == KIND_MEALY,
        .steps = g_new(TreeStep, prefixes->nodes),
        .votes = g_new(uint32_t, prefixes->nodes),
        .mass = g_new0(uint32_t, prefixes->nodes),
    };
    g_autofree int32_t *leads = noise > 0 ? count_leads(prefixes, sample) : NULL;
    lay_out(tree, leads);
    for (uint32_t step = tree->size; step-- > 0;) {
        uint32_t label = tree->steps[step].label;
        if (label != NONE) {
            tree->mass[step]++;
            tree->raw_cost += tree->model->cost[label];
        }
        if (step)
            tree->mass[tree->steps[step].parent] += tree->mass[step];
    }
    return tree;
}

void sample_tree_free(SampleTree *tree)
{
    output_model_free(tree->model);
    g_free(tree->steps);
    g_free(tree->votes);
    g_free(tree->mass);
    g_free(tree);
}

uint32_t *sample_tree_run(const SampleTree *tree, const Machine *machine)
{
    uint32_t *states = g_new(uint32_t, tree->size);
    states[0] = machine->initial;
    for (uint32_t step = 1; step < tree->size; step++) {
        uint32_t from = states[tree->steps[step].parent];
        states[step] =
            from == NONE ? NONE : machine->next[machine_transition(machine, from, tree->steps[step].input)];
    }
    return states;
}
