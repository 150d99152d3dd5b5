#include "learn/evolve/walks/walk_board.h"

#include "learn/evolve/constants.h"

typedef struct {
    Board board;
    WalkFold *fold;
    GArray *marks; /* by decision */
    Merge *merges;
} WalkBoard;

static void catch_up(WalkBoard *self)
{
    self->board.states = self->fold->states;
    self->board.work += self->fold->work;
    self->fold->work = 0;
}

static Outlook survey(Board *board, Prior prior, G_GNUC_UNUSED Bits needed)
{
    WalkBoard *self = (WalkBoard *)board;
    uint32_t source = 0, edge = walk_fold_busiest(self->fold, &source);
    Outlook outlook = {edge ? edge : NONE, self->merges};
    for (uint32_t state = 0; edge && state < board->states; state++, board->evaluations++) {
        Bits saving = walk_fold_test(self->fold, state, edge, -prior.merge, (Bits)BEAM_SLACK_BITS * BIT);
        if (saving != CONTRADICTION)
            self->merges[outlook.merge_count++] = (Merge){state, saving};
    }
    catch_up(self);
    return outlook;
}

static Bits decide(Board *board, uint32_t edge, uint32_t state)
{
    WalkBoard *self = (WalkBoard *)board;
    g_array_append_val(self->marks, self->fold->trail->len);
    Bits saving = state == PROMOTE ? 0 : walk_fold_merge(self->fold, state, edge);
    if (state == PROMOTE)
        walk_fold_promote(self->fold, edge);
    catch_up(self);
    return saving;
}

static void undo(Board *board)
{
    WalkBoard *self = (WalkBoard *)board;
    walk_fold_undo(self->fold, g_array_index(self->marks, uint32_t, self->marks->len - 1));
    g_array_set_size(self->marks, self->marks->len - 1);
    catch_up(self);
}

static Machine *machine(const Board *board)
{
    return walk_fold_machine(((const WalkBoard *)board)->fold);
}

static void destroy(Board *board)
{
    WalkBoard *self = (WalkBoard *)board;
    walk_fold_free(self->fold);
    g_array_unref(self->marks);
    g_free(self->merges);
    g_free(self);
}

Board *walk_board_new(const Walks *walks)
{
    static const BoardRules rules = {survey, decide, undo, machine, destroy};
    WalkBoard *self = g_new(WalkBoard, 1);
    *self = (WalkBoard){{&rules},
                        walk_fold_new(walks, true),
                        g_array_new(false, false, sizeof(uint32_t)),
                        g_new(Merge, walks->most_states)};
    walk_fold_reset(self->fold, walks->violation_cost);
    catch_up(self);
    return &self->board;
}
