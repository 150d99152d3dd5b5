#include "learn/exact/formula.h"

struct Formula {
    const PrefixTree *tree;
    CCaDiCaL *solver;
    int states, inputs, output_bits;
    int variables;
    uint64_t clauses;
    /* The first variable of each block. */
    int transitions;  /* by state, input and next state */
    int outputs;      /* by slot and bit */
    int *node_states; /* by node, or 0 until it is added; then by state */
    uint32_t *pinned; /* by node: the state that it must be in, or NONE */
};

static int new_variables(Formula *formula, int count)
{
    formula->variables += count;
    return formula->variables - count + 1;
}

static void end_clause(Formula *formula)
{
    ccadical_add(formula->solver, 0);
    formula->clauses++;
}

/* Of up to four literals; 0 stands for none. */
static void add_clause(Formula *formula, const int literals[4])
{
    for (int i = 0; i < 4; i++)
        if (literals[i])
            ccadical_add(formula->solver, literals[i]);
    end_clause(formula);
}
#define CLAUSE(formula, ...) add_clause(formula, (const int[4]){__VA_ARGS__})

static void at_least_one(Formula *formula, int first, int count)
{
    for (int i = 0; i < count; i++)
        ccadical_add(formula->solver, first + i);
    end_clause(formula);
}

static int leads(const Formula *formula, int state, int input, int next)
{
    return formula->transitions + (state * formula->inputs + input) * formula->states + next;
}

static void require_deterministic(Formula *formula)
{
    for (int state = 0; state < formula->states; state++)
        for (int input = 0; input < formula->inputs; input++) {
            int first = leads(formula, state, input, 0);
            at_least_one(formula, first, formula->states);
            for (int a = 0; a < formula->states; a++)
                for (int b = 0; b < a; b++)
                    CLAUSE(formula, -(first + a), -(first + b));
        }
}

/* Returns a block by input: whether that input or an earlier one leads from `state` to `next`. */
static int define_reaches(Formula *formula, int state, int next)
{
    int reaches = new_variables(formula, formula->inputs);
    for (int input = 0; input < formula->inputs; input++) {
        int now = reaches + input, before = input ? now - 1 : 0;
        CLAUSE(formula, -leads(formula, state, input, next), now);
        CLAUSE(formula, -now, leads(formula, state, input, next), before);
        if (before)
            CLAUSE(formula, -before, now);
    }
    return reaches;
}

/* A state's parent is the first state that leads to it, and comes before it. Parents never decrease, and the
 * children of one parent are in the order of their first inputs. Any complete machine with fewer states can
 * be given just this many, all reachable, by splitting states, so no solution is lost. */
static void require_breadth_first(Formula *formula)
{
    g_autofree int *reaches = g_new(int, formula->states), *reaches_previous = g_new(int, formula->states);
    for (int state = 1, previous_parents = 0; state < formula->states; state++) {
        int parents = new_variables(formula, state);
        at_least_one(formula, parents, state);
        for (int from = 0; from < state; from++) {
            reaches[from] = define_reaches(formula, from, state);
            CLAUSE(formula, -(parents + from), reaches[from] + formula->inputs - 1);
            for (int earlier = 0; earlier < from; earlier++) {
                CLAUSE(formula, -(parents + from), -(reaches[earlier] + formula->inputs - 1));
                if (from < state - 1)
                    CLAUSE(formula, -(previous_parents + from), -(parents + earlier));
            }
            for (int input = 0; from < state - 1 && input < formula->inputs; input++)
                CLAUSE(formula, -(previous_parents + from), -(parents + from),
                       -leads(formula, from, input, state), input ? reaches_previous[from] + input - 1 : 0);
        }
        previous_parents = parents;
        for (int from = 0; from < state; from++)
            reaches_previous[from] = reaches[from];
    }
}

static void require_output(Formula *formula, int condition, int slot, uint32_t output)
{
    for (int bit = 0; bit < formula->output_bits; bit++) {
        int variable = formula->outputs + slot * formula->output_bits + bit;
        CLAUSE(formula, -condition, output >> bit & 1 ? variable : -variable);
    }
}

bool formula_has_node(const Formula *formula, uint32_t node)
{
    return formula->node_states[node];
}

void formula_add_node(Formula *formula, uint32_t node)
{
    const PrefixTree *tree = formula->tree;
    int states = formula->states, here = formula->node_states[node] = new_variables(formula, states);
    int above = node ? formula->node_states[tree->parent[node]] : 0, input = (int)tree->input[node];
    uint32_t output = prefix_tree_output(tree, node);
    at_least_one(formula, here, states);
    for (int state = 0; state < states; state++) {
        if (formula->pinned[node] != NONE)
            CLAUSE(formula, formula->pinned[node] == (uint32_t)state ? here + state : -(here + state));
        if (output != NONE && tree->kind == KIND_MEALY)
            require_output(formula, above + state, state * formula->inputs + input, output);
        else if (output != NONE)
            require_output(formula, here + state, state, output);
        for (int next = 0; node && next < states; next++) {
            CLAUSE(formula, -(above + state), -leads(formula, state, input, next), here + next);
            CLAUSE(formula, -(above + state), -(here + next), leads(formula, state, input, next));
        }
    }
}

double formula_base_size(const PrefixTree *tree, uint32_t states)
{
    double squared = (double)states * states;
    return squared * states * (tree->inputs->size + 1) / 2 + 2 * squared * tree->inputs->size;
}

double formula_node_size(uint32_t states)
{
    return 2.0 * states * (states + 2);
}

Formula *formula_new(const PrefixTree *tree, uint32_t states, const GArray *clique, Symmetry symmetry)
{
    Formula *formula = g_new(Formula, 1);
    *formula = (Formula){
        .tree = tree,
        .solver = ccadical_init(),
        .states = (int)states,
        .inputs = (int)tree->inputs->size,
        .output_bits = (int)g_bit_storage(MAX(tree->outputs->size, 1) - 1),
        .node_states = g_new0(int, tree->nodes),
        .pinned = g_new(uint32_t, tree->nodes),
    };
    for (uint32_t node = 0; node < tree->nodes; node++)
        formula->pinned[node] = node == 0 && symmetry == SYMMETRY_BREADTH_FIRST ? 0 : NONE;
    for (uint32_t i = 0; symmetry == SYMMETRY_CLIQUE && i < clique->len; i++)
        formula->pinned[g_array_index(clique, uint32_t, i)] = i;

    ccadical_set_option(formula->solver, "quiet", 1);
    /* From version 3 on, the solver would make variables of its own among ours. Older ones ignore this. */
    ccadical_set_option(formula->solver, "factor", 0);
    int transitions = formula->states * formula->inputs;
    formula->transitions = new_variables(formula, transitions * formula->states);
    formula->outputs = new_variables(formula, MAX(transitions, formula->states) * formula->output_bits);
    require_deterministic(formula);
    if (symmetry == SYMMETRY_BREADTH_FIRST)
        require_breadth_first(formula);
    formula_add_node(formula, 0);
    return formula;
}

void formula_free(Formula *formula)
{
    if (!formula)
        return;
    ccadical_release(formula->solver);
    g_free(formula->node_states);
    g_free(formula->pinned);
    g_free(formula);
}

CCaDiCaL *formula_solver(const Formula *formula)
{
    return formula->solver;
}

uint64_t formula_clauses(const Formula *formula)
{
    return formula->clauses;
}

void formula_read_transitions(const Formula *formula, Machine *machine)
{
    for (int state = 0; state < formula->states; state++)
        if (ccadical_val(formula->solver, formula->node_states[0] + state) > 0)
            machine->initial = state;
    for (int state = 0; state < formula->states; state++)
        for (int input = 0; input < formula->inputs; input++)
            for (int next = 0; next < formula->states; next++)
                if (ccadical_val(formula->solver, leads(formula, state, input, next)) > 0)
                    machine->next[machine_transition(machine, state, input)] = next;
}
