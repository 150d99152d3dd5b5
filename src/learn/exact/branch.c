#include "learn/exact/branch.h"

#include "learn/exact/choose.h"

enum { TURN_EFFORT = 1 << 17 };

typedef struct {
    uint32_t blue, state; /* NONE promotes */
    uint32_t depth;
} Decision;

typedef struct {
    size_t fold, chooser;
} Mark;

typedef struct {
    Branch *branch;
    Fold *fold;
    Chooser *chooser;
    GArray *marks; /* by depth: how things stand before the decision there */
} Explorer;

void branch_init(Branch *branch, bool whole_tree)
{
    *branch = (Branch){
        .path = g_array_new(false, false, sizeof(Decision)),
        .pending = g_array_new(false, false, sizeof(Decision)),
        .unopened = whole_tree,
    };
}

void branch_clear(Branch *branch)
{
    g_array_unref(branch->path);
    g_array_unref(branch->pending);
}

uint32_t branch_spare_depth(const Branch *branch)
{
    return branch->pending->len > 1 ? g_array_index(branch->pending, Decision, 0).depth : NONE;
}

void branch_split(Branch *branch, Branch *idle)
{
    Decision spare = g_array_index(branch->pending, Decision, 0);
    g_array_remove_index(branch->pending, 0);
    g_array_append_val(idle->pending, spare);
    g_array_set_size(idle->path, 0);
    g_array_append_vals(idle->path, branch->path->data, spare.depth);
}

static bool apply(Fold *fold, Decision decision)
{
    if (decision.state != NONE)
        return fold_merge(fold, decision.state, decision.blue) != FOLD_CONFLICT;
    fold_promote(fold, decision.blue);
    return true;
}

static void set_mark(Explorer *explorer, uint32_t depth)
{
    if (depth >= explorer->marks->len)
        g_array_set_size(explorer->marks, 2 * depth + 64);
    g_array_index(explorer->marks, Mark, depth) =
        (Mark){fold_mark(explorer->fold), chooser_mark(explorer->chooser)};
}

/* Stacks the alternatives for one more blue node. Returns false if none is left: the machine is finished. */
static bool open_next(Explorer *explorer, uint32_t depth)
{
    if (!fold_first_blue(explorer->fold))
        return false;
    const Alternatives *alternatives = chooser_choose(explorer->chooser);
    for (uint32_t i = alternatives->count; i--;) {
        Decision decision = {alternatives->blue, alternatives->states[i], depth};
        g_array_append_val(explorer->branch->pending, decision);
    }
    set_mark(explorer, depth);
    return true;
}

/* Tries the alternative on top of the stack. Returns false if that finishes the machine. */
static bool try_next(Explorer *explorer)
{
    GArray *pending = explorer->branch->pending, *path = explorer->branch->path;
    Decision decision = g_array_index(pending, Decision, pending->len - 1);
    g_array_set_size(pending, pending->len - 1);
    Mark mark = g_array_index(explorer->marks, Mark, decision.depth);
    fold_undo(explorer->fold, mark.fold);
    chooser_undo(explorer->chooser, mark.chooser);
    if (!apply(explorer->fold, decision))
        return true;
    g_array_set_size(path, decision.depth + 1);
    g_array_index(path, Decision, decision.depth) = decision;
    return open_next(explorer, decision.depth + 1);
}

bool branch_explore(Branch *branch, Fold *fold, Search *search, BranchTurn *turn)
{
    Meter meter = {.search = search};
    g_autoptr(Chooser) chooser = chooser_new(fold, turn->bound, &meter);
    g_autoptr(GArray) marks = g_array_new(false, false, sizeof(Mark));
    Explorer explorer = {branch, fold, chooser, marks};
    uint64_t start = fold->work;
    for (uint32_t depth = 0; depth < branch->path->len; depth++) {
        set_mark(&explorer, depth);
        apply(fold, g_array_index(branch->path, Decision, depth));
    }
    set_mark(&explorer, branch->path->len);
    /* Coming back here must remain a small part of the turn, however large the sample. */
    uint64_t effort = MAX(TURN_EFFORT, 16 * (fold->work - start)), tried = 0;

    bool unfinished = !branch->unopened || open_next(&explorer, 0);
    branch->unopened = false;
    while (unfinished && branch->pending->len && tried < turn->decisions && turn->finding.effort < effort &&
           meter_admit(&meter, fold->work)) {
        tried++;
        unfinished = try_next(&explorer);
        turn->finding.effort = fold->work - start + chooser_effort(chooser);
    }
    turn->decisions = tried;
    turn->finding.machine = unfinished ? NULL : fold_machine(fold);
    fold_undo(fold, 0);
    return !meter.stopped;
}
