#include "learn/exact/branching.h"

#include "base/parallel.h"
#include "learn/exact/branch.h"

enum { BRANCHES = 16 };

struct Branching {
    const PrefixTree *tree;
    uint32_t jobs, bound;
    Fold *folds[BRANCHES]; /* by thread, made on first use */
    Branch branches[BRANCHES];
    atomic_bool spoilt;

    /* This round's. */
    Search *search;
    Branch *busy[BRANCHES];
    BranchTurn turns[BRANCHES];
};

Branching *branching_new(const PrefixTree *tree, uint32_t jobs)
{
    Branching *branching = g_new0(Branching, 1);
    branching->tree = tree;
    branching->jobs = CLAMP(jobs, 1, BRANCHES);
    for (int i = 0; i < BRANCHES; i++)
        branch_init(&branching->branches[i], false);
    return branching;
}

void branching_free(Branching *branching)
{
    for (int i = 0; i < BRANCHES; i++) {
        branch_clear(&branching->branches[i]);
        fold_free(branching->folds[i]);
    }
    g_free(branching);
}

void branching_ask(Branching *branching, uint32_t bound)
{
    branching->bound = bound;
    branching->spoilt = false;
    for (int i = 0; i < BRANCHES; i++) {
        branch_clear(&branching->branches[i]);
        branch_init(&branching->branches[i], i == 0);
    }
}

/* Gives idle branches the shallowest alternatives of the others. At most doubles the number that are busy,
 * so that an easy question is answered before its search is spread thin. */
static void share_work(Branching *branching)
{
    Branch *branches = branching->branches;
    uint32_t splits = 0;
    for (int i = 0; i < BRANCHES; i++)
        splits += !branch_is_done(&branches[i]);
    for (int idle = 0; idle < BRANCHES && splits; idle++) {
        if (!branch_is_done(&branches[idle]))
            continue;
        Branch *richest = branches;
        for (int i = 1; i < BRANCHES; i++)
            if (branch_spare_depth(&branches[i]) < branch_spare_depth(richest))
                richest = &branches[i];
        if (branch_spare_depth(richest) == NONE)
            return;
        branch_split(richest, &branches[idle]);
        splits--;
    }
}

static void take_turn(uint32_t item, uint32_t worker, void *context)
{
    Branching *branching = context;
    if (!branching->folds[worker])
        branching->folds[worker] = fold_new(branching->tree, NULL);
    if (branching->spoilt)
        branching->turns[item].decisions = 0;
    else if (!branch_explore(branching->busy[item], branching->folds[worker], branching->search,
                             &branching->turns[item]))
        branching->spoilt = true;
}

Finding branching_advance(Branching *branching, Search *search)
{
    share_work(branching);
    uint32_t busy = 0;
    for (int i = 0; i < BRANCHES; i++)
        if (!branch_is_done(&branching->branches[i]))
            branching->busy[busy++] = &branching->branches[i];
    uint64_t allowed = search_allowance(search, UINT64_MAX);
    for (uint32_t i = 0; i < busy; i++)
        branching->turns[i] = (BranchTurn){branching->bound, allowed / busy + (i < allowed % busy)};
    branching->search = search;
    parallel_for(branching->jobs, busy, take_turn, branching);

    Finding finding = {.refuted = !branching->spoilt};
    for (uint32_t i = 0; i < busy; i++) {
        const BranchTurn *turn = &branching->turns[i];
        search_spend(search, turn->decisions);
        finding.effort += turn->finding.effort;
        finding.refuted &= branch_is_done(branching->busy[i]) && !turn->finding.machine;
        if (finding.machine)
            machine_free(turn->finding.machine);
        else
            finding.machine = turn->finding.machine;
    }
    return finding;
}
