#include "learn/evolve/walks/walk_board.h"

#include "learn/evolve/constants.h"

/* Candidates of one level have not all reaped the same sure merges yet, so one that lags far behind may still
 * be right. The beam keeps it because its scores are divided by this. */
enum { DAMPING = 2 };

typedef struct {
    Board board;
    WalkFold *fold;
} WalkBoard;

static void catch_up(WalkBoard *self)
{
    self->board.states = self->fold->states;
    self->board.work += self->fold->work;
    self->fold->work = 0;
}

static Outlook survey(Board *board, G_GNUC_UNUSED Prior prior, G_GNUC_UNUSED Bits needed)
{
    WalkBoard *self = (WalkBoard *)board;
    uint32_t source = 0, edge = walk_fold_busiest(self->fold, &source);
    Outlook outlook = {NONE};
    if (edge && self->fold->nodes[edge].taken > self->fold->walks->quiet) {
        outlook = walk_fold_survey(self->fold, source, edge);
        board->evaluations += board->states;
    }
    for (Merge *merge = outlook.merges; merge < outlook.merges + outlook.merge_count; merge++)
        merge->evidence /= DAMPING;
    catch_up(self);
    return outlook;
}

static Bits decide(Board *board, uint32_t transition, uint32_t state)
{
    WalkFold *fold = ((WalkBoard *)board)->fold;
    Bits saving =
        walk_fold_decide(fold, transition / fold->walks->model->inputs, fold->edge_of[transition], state);
    catch_up((WalkBoard *)board);
    return saving / DAMPING;
}

static void undo(Board *board)
{
    walk_fold_undo(((WalkBoard *)board)->fold);
    catch_up((WalkBoard *)board);
}

static Machine *machine(const Board *board)
{
    return walk_fold_machine(((const WalkBoard *)board)->fold);
}

static void destroy(Board *board)
{
    WalkBoard *self = (WalkBoard *)board;
    walk_fold_free(self->fold);
    g_free(self);
}

Board *walk_board_new(const Walks *walks)
{
    static const BoardRules rules = {survey, decide, undo, machine, destroy};
    WalkBoard *self = g_new(WalkBoard, 1);
    *self = (WalkBoard){{&rules}, walk_fold_new(walks, true)};
    walk_fold_reset(self->fold, walks->violation_cost);
    catch_up(self);
    return &self->board;
}
