#include "learn/exact/branching.h"
#include "learn/exact/sat.h"
#include "learn/exact/scout.h"
#include "learn/merge/blue_fringe.h"
#include "learn/merge/clique.h"
#include "learn/merge/merging.h"
#include "learn/merge/rpni.h"

typedef enum { ENGINE_BOTH, ENGINE_BRANCH, ENGINE_SAT } Engine;

static const char *engine_name(size_t engine)
{
    return (const char *[]){"both", "branch", "sat", NULL}[engine];
}

typedef enum { HEURISTIC_EVOLVE, HEURISTIC_EDSM, HEURISTIC_NONE } Heuristic;

static const char *heuristic_name(size_t heuristic)
{
    return (const char *[]){"evolve", "edsm", "none", NULL}[heuristic];
}

static const char *symmetry_name(size_t symmetry)
{
    return (const char *[]){"breadth-first", "clique", NULL}[symmetry];
}

static const Parameter parameters[] = {
    {"engine", PARAMETER_CHOICE, "both", "Branch and bound on the fold, a SAT solver, or both in turn",
     .choice = engine_name},
    {"symmetry", PARAMETER_CHOICE, "auto", "What fixes the numbering of states for the SAT solver",
     .choice = symmetry_name},
    {"upper_bound", PARAMETER_CHOICE, "evolve", "Where it comes from: edsm and then evolve, edsm, or nowhere",
     .choice = heuristic_name},
    {NULL},
};

enum { LONG_SEQUENCE = 400, MOST_GREEDY_STATES_ON_LONG_SEQUENCES = 1024 };

/* The minimum lies between `lower` and `upper`. */
typedef struct {
    const Task *task;
    Search *search;
    const PrefixTree *tree;
    Engine engine;
    GArray *clique;
    Branching *branching;
    bool scouts;
    Scout scout;
    uint32_t lower, upper;
    uint64_t effort; /* of both engines, on all bounds */
} Proof;

static void raise_lower(Proof *proof, uint32_t states)
{
    proof->lower = states;
    /* Under noise a smaller machine may be acceptable, and about that nothing has been proved. */
    if (proof->task->noise <= 0)
        search_prove_lower_bound(proof->search, states);
}

static Symmetry choose_symmetry(const Proof *proof, uint32_t bound)
{
    if (!settings_is_auto(proof->task->settings, "symmetry"))
        return settings_choice(proof->task->settings, "symmetry");
    return bound - proof->clique->len <= 2 ? SYMMETRY_CLIQUE : SYMMETRY_BREADTH_FIRST;
}

/* Blue nodes then carry one sequence each, which is too little evidence for the fold to decide by. */
static bool has_long_sequences(const PrefixTree *tree)
{
    return tree->nodes > (uint64_t)LONG_SEQUENCE * tree->visits[0];
}

/* With two inputs and many sequences, branching wins by orders of magnitude, and the solver gets a small
 * share as insurance. With more inputs many decisions are independent, and only the solver learns not to
 * retry them. */
static bool is_turn_of_sat(const Proof *proof, const Sat *sat, uint64_t sat_effort, uint64_t branch_effort)
{
    if (proof->engine == ENGINE_BRANCH || sat_has_given_up(sat))
        return false;
    if (proof->engine == ENGINE_SAT)
        return true;
    sat_effort += sat_next_effort(sat);
    bool suits_branching = proof->tree->inputs->size <= 2 && !has_long_sequences(proof->tree);
    return suits_branching ? 32 * sat_effort < branch_effort : sat_effort < 4 * branch_effort;
}

/* Finds out whether `bound` states are enough. Nothing is settled if the search must end, or if the upper
 * bound comes down that far meanwhile. */
static Finding decide(Proof *proof, uint32_t bound)
{
    g_autoptr(Sat) sat = sat_new(proof->tree, bound, proof->clique, choose_symmetry(proof, bound));
    branching_ask(proof->branching, bound);
    Finding finding = {0};
    uint64_t branch_effort = 0, sat_effort = 0;
    while (!finding_is_settled(&finding) && bound < proof->upper && search_spend(proof->search, 0)) {
        if (proof->scouts && scout_is_due(&proof->scout, proof->task, proof->effort)) {
            uint32_t states =
                scout_run(&proof->scout, proof->task, proof->search, proof->lower, proof->effort);
            proof->upper = MIN(proof->upper, states);
            continue;
        }
        bool by_sat = is_turn_of_sat(proof, sat, sat_effort, branch_effort);
        finding =
            by_sat ? sat_advance(sat, proof->search) : branching_advance(proof->branching, proof->search);
        *(by_sat ? &sat_effort : &branch_effort) += finding.effort;
        proof->effort += finding.effort;
    }
    finding.effort = branch_effort + sat_effort;
    return finding;
}

/* The next number of states to ask about. Each costs a few times the one before, so the last but one is
 * skipped when the upper bound looks tight. */
static uint32_t next_bound(const Proof *proof, uint32_t stride)
{
    uint32_t bound = MIN(proof->lower + stride, proof->upper) - 1;
    if (proof->scout.settled && bound + 2 == proof->upper)
        bound++;
    return proof->task->max_states ? MIN(bound, proof->task->max_states) : bound;
}

static void close_gap(Proof *proof)
{
    uint32_t most = proof->task->max_states ? proof->task->max_states : UINT32_MAX, stride = 1;
    uint64_t last_effort = 0;
    while (proof->lower < proof->upper && proof->lower <= most && search_spend(proof->search, 0)) {
        uint32_t bound = next_bound(proof, stride);
        Finding finding = decide(proof, bound);
        g_autoptr(Machine) machine = finding.machine;
        if (machine) {
            proof->upper = machine->states;
            search_offer(proof->search, machine, proof->task->sample);
            stride = 1;
        } else if (finding.refuted) {
            raise_lower(proof, bound + 1);
            /* Strides lengthen while one more state makes little difference. */
            stride = finding.effort < last_effort + last_effort / 4 ? 2 * stride : stride / 2;
            stride = CLAMP(stride, 1, 1 + bound / 16);
            last_effort = finding.effort;
        }
    }
}

/* Takes a greedy method's machine, or the tree itself, as an answer. Returns whether to go on. */
static bool merge_greedily(Proof *proof, bool by_evidence)
{
    g_autoptr(Fold) fold = fold_new(proof->tree, NULL);
    Meter meter = {.search = proof->search, .charges = true};
    /* On long sequences they mostly go astray, and would take quadratic time to finish. */
    uint32_t most = has_long_sequences(proof->tree) ? MOST_GREEDY_STATES_ON_LONG_SEQUENCES : UINT32_MAX;
    bool merges = settings_choice(proof->task->settings, "upper_bound") != HEURISTIC_NONE;
    if (merges && by_evidence)
        blue_fringe_run(fold, &(FringeRules){most}, &meter);
    else if (merges)
        rpni_run(fold, most, &meter);
    meter_settle(&meter);
    proof->upper = MIN(proof->upper, fold_first_blue(fold) ? proof->tree->nodes : fold->states);
    return merging_offer(fold, proof->task, proof->search);
}

/* A tree that is too wide to stand as an answer also takes EDSM seconds, so RPNI goes first. */
static bool start_upper_bound(Proof *proof)
{
    const PrefixTree *tree = proof->tree;
    bool is_wide = (uint64_t)tree->nodes * tree->inputs->size > FOLD_MAX_UNFINISHED_TRANSITIONS;
    return (!is_wide || merge_greedily(proof, false)) && merge_greedily(proof, true);
}

static void start_lower_bound(Proof *proof)
{
    g_autoptr(Fold) fold = fold_new(proof->tree, NULL);
    Meter meter = {.search = proof->search, .charges = true};
    proof->clique = clique_find(fold, proof->upper, &meter);
    meter_settle(&meter);
    raise_lower(proof, proof->clique->len);
}

static bool learn(const Task *task, Search *search, GError **error)
{
    g_autoptr(PrefixTree) tree = prefix_tree_new(task->sample, error);
    if (!tree)
        return false;
    g_autoptr(Branching) branching = branching_new(tree, task->jobs);
    Proof proof = {
        .task = task,
        .search = search,
        .tree = tree,
        .engine = settings_choice(task->settings, "engine"),
        .branching = branching,
        .upper = tree->nodes,
        .scouts = settings_choice(task->settings, "upper_bound") == HEURISTIC_EVOLVE && !tree->outvoted,
    };
    raise_lower(&proof, 1);
    if (start_upper_bound(&proof)) {
        start_lower_bound(&proof);
        close_gap(&proof);
        g_array_unref(proof.clique);
    }
    return true;
}

const Method exact_method = {
    .name = "exact",
    .summary = "the smallest consistent machine, with proof",
    .parameters = parameters,
    .proves_minimum = true,
    .learn = learn,
    .source = __FILE__,
};
