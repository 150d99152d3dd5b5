#include "learn/exact/sat.h"

enum { SATISFIABLE = 10, UNSATISFIABLE = 20 };

/* CaDiCaL takes about 100 bytes for each. */
enum { MOST_CLAUSES = 6000000 };

enum { FIRST_LABELS = 600, MISTAKES_PER_MODEL = 32, FIRST_CONFLICTS = 1000 };

/* Measured costs, in a finding's units: of adding a clause, and of a conflict for each thousand clauses. */
enum { CLAUSE_EFFORT = 25, CONFLICT_EFFORT = 60 };

struct Sat {
    const PrefixTree *tree;
    const GArray *clique;
    uint32_t bound;
    Symmetry symmetry;
    Formula *formula;
    bool given_up;
    uint64_t conflicts;
};

static double first_size(const Sat *sat)
{
    return formula_base_size(sat->tree, sat->bound) +
           formula_node_size(sat->bound) * MIN(sat->tree->nodes, FIRST_LABELS);
}

Sat *sat_new(const PrefixTree *tree, uint32_t bound, const GArray *clique, Symmetry symmetry)
{
    Sat *sat = g_new(Sat, 1);
    *sat = (Sat){tree, clique, bound, symmetry};
    sat->given_up = first_size(sat) > MOST_CLAUSES;
    return sat;
}

void sat_free(Sat *sat)
{
    if (sat)
        formula_free(sat->formula);
    g_free(sat);
}

bool sat_has_given_up(const Sat *sat)
{
    return sat->given_up;
}

static uint64_t conflicts_per_turn(const Sat *sat)
{
    return FIRST_CONFLICTS + sat->conflicts / 4;
}

static uint64_t effort_of_conflicts(uint64_t conflicts, uint64_t clauses)
{
    return conflicts * CONFLICT_EFFORT * (clauses / 1000 + 10);
}

uint64_t sat_next_effort(const Sat *sat)
{
    if (!sat->formula)
        return CLAUSE_EFFORT * (uint64_t)MIN(first_size(sat), MOST_CLAUSES);
    return effort_of_conflicts(conflicts_per_turn(sat), formula_clauses(sat->formula));
}

/* Adds `node` and the way to it. Returns false if stopped half way. */
static bool add_way_to(Sat *sat, uint32_t node, const Search *search)
{
    g_autoptr(GArray) way = g_array_new(false, false, sizeof(uint32_t));
    for (; !formula_has_node(sat->formula, node); node = sat->tree->parent[node])
        g_array_append_val(way, node);
    if ((double)formula_clauses(sat->formula) + way->len * formula_node_size(sat->bound) > MOST_CLAUSES)
        sat->given_up = true;
    for (uint32_t i = way->len; i-- && !sat->given_up && !search_interrupted(search);)
        formula_add_node(sat->formula, g_array_index(way, uint32_t, i));
    return !sat->given_up && !search_interrupted(search);
}

static bool start_formula(Sat *sat, const Search *search)
{
    const PrefixTree *tree = sat->tree;
    sat->formula = formula_new(tree, sat->bound, sat->clique, sat->symmetry);
    for (uint32_t i = 0; i < sat->clique->len; i++)
        if (!add_way_to(sat, g_array_index(sat->clique, uint32_t, i), search))
            return false;
    for (uint32_t node = 0, labels = 0; node < tree->nodes && labels < FIRST_LABELS; node++) {
        labels += tree->label[node] != NONE;
        if (tree->label[node] != NONE && !add_way_to(sat, node, search))
            return false;
    }
    return true;
}

/* Runs the tree through the model, where the first output to reach a slot takes it. Returns the part of the
 * machine that the sample uses, or NULL after adding some of the nodes that disagree. */
static Machine *check_model(Sat *sat, const Search *search)
{
    const PrefixTree *tree = sat->tree;
    g_autoptr(Machine) model = machine_new(tree->kind, sat->bound, tree->inputs, tree->outputs);
    g_autoptr(Machine) used = machine_copy(model);
    formula_read_transitions(sat->formula, model);
    g_autofree uint32_t *state = g_new0(uint32_t, tree->nodes), *slot = g_new0(uint32_t, tree->nodes);
    state[0] = slot[0] = used->initial = model->initial;
    for (uint32_t node = 1; node < tree->nodes; node++) {
        size_t transition = machine_transition(model, state[tree->parent[node]], tree->input[node]);
        state[node] = used->next[transition] = model->next[transition];
        slot[node] = machine_slot(model, transition);
    }

    /* The formula's nodes agree among themselves, and go first. */
    g_autofree uint32_t *owner = g_new(uint32_t, machine_slots(model));
    uint32_t mistakes[2 * MISTAKES_PER_MODEL], count = 0;
    for (int known = 1; known >= 0; known--)
        for (uint32_t node = 0; node < tree->nodes && count < G_N_ELEMENTS(mistakes); node++) {
            uint32_t output = prefix_tree_output(tree, node);
            if (output == NONE || formula_has_node(sat->formula, node) != known)
                continue;
            if (used->output[slot[node]] == NONE) {
                used->output[slot[node]] = output;
                owner[slot[node]] = node;
            } else if (used->output[slot[node]] != output) {
                mistakes[count++] = owner[slot[node]];
                mistakes[count++] = node;
            }
        }
    for (uint32_t i = 0; i < count; i++)
        if (!add_way_to(sat, mistakes[i], search))
            break;
    return count ? NULL : g_steal_pointer(&used);
}

static int is_interrupted(void *search)
{
    return search_interrupted(search);
}

/* The C interface has no counter of conflicts, but each one learns a clause. */
static void count_conflict(void *conflicts, G_GNUC_UNUSED int *clause)
{
    ++*(uint64_t *)conflicts;
}

Finding sat_advance(Sat *sat, Search *search)
{
    Finding finding = {0};
    uint64_t clauses = sat->formula ? formula_clauses(sat->formula) : 0, before = sat->conflicts;
    if (sat->formula || start_formula(sat, search)) {
        CCaDiCaL *solver = formula_solver(sat->formula);
        uint64_t allowed = search_allowance(search, MIN(conflicts_per_turn(sat), INT_MAX));
        ccadical_set_terminate(solver, search, is_interrupted);
        ccadical_set_learn(solver, &sat->conflicts, INT_MAX, count_conflict);
        ccadical_limit(solver, "conflicts", (int)allowed);
        int result = ccadical_solve(solver);
        finding.refuted = result == UNSATISFIABLE;
        finding.machine = result == SATISFIABLE ? check_model(sat, search) : NULL;
        search_spend(search, MIN(allowed, sat->conflicts - before + 1));
    }
    finding.effort = CLAUSE_EFFORT * (formula_clauses(sat->formula) - clauses) +
                     effort_of_conflicts(sat->conflicts - before + 10, formula_clauses(sat->formula));
    return finding;
}
