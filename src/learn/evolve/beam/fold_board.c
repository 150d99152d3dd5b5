#include "learn/evolve/beam/fold_board.h"

#include "learn/merge/fold.h"
#include "learn/meter.h"

#include <string.h>

enum {
    EVIDENCE_UNIT = BIT / 16,
    FRINGE_WINDOW = 256, /* blue nodes among which the busiest is sought */
    WORK_PER_SIEVE = 10,
};

typedef struct {
    Board board;
    Fold *fold;
    uint64_t charged; /* of the fold's work */
    size_t *marks;    /* by decision */
    uint32_t decisions;
    Merge *merges;
    const BitTables *tables;
    uint32_t habit_guess; /* see fold_board_load */
    uint32_t *examples;   /* by state, and then in all */
} FoldBoard;

bool fold_board_suits(const SampleTree *tree)
{
    return !tree->model->noisy && tree->raw_cost / EVIDENCE_UNIT + tree->size <= INT32_MAX;
}

static void catch_up(FoldBoard *self)
{
    self->board.states = self->fold->states;
    self->board.work += (self->fold->work - self->charged) * WORK_PER_FOLDED_PAIR;
    self->charged = self->fold->work;
}

static uint32_t busiest_blue(FoldBoard *self)
{
    const Fold *fold = self->fold;
    uint32_t busiest = fold_first_blue(fold), seen = 0;
    for (uint32_t blue = busiest; blue && seen < FRINGE_WINDOW; blue = fold->blue[blue].later, seen++)
        if (fold_blue_mass(fold, blue) > fold_blue_mass(fold, busiest))
            busiest = blue;
    self->board.work += seen;
    return busiest;
}

/* As `habit_count_examples` does for a finished machine. */
static void count_examples(FoldBoard *self, const Blue *own)
{
    const Fold *fold = self->fold;
    uint32_t inputs = fold->tree->inputs->size, output = fold_output(fold, fold->red[own->state], own->input);
    memset(self->examples, 0, (fold->states + 1) * sizeof *self->examples);
    for (uint32_t i = 0; i < inputs + fold->states; i++) {
        uint32_t state = i < inputs ? own->state : i - inputs, input = i < inputs ? i : own->input;
        uint32_t node = fold_next(fold, fold->red[state], input);
        if (node == NONE || fold->state[node] == NONE || fold_output(fold, fold->red[state], input) != output)
            continue;
        self->examples[fold->state[node] == state ? own->state : fold->state[node]]++;
        self->examples[fold->states]++;
    }
    self->board.work += 4 * (uint64_t)(inputs + fold->states);
}

/* By Pólya's urn: a transition follows one of its examples, or as one more, goes anywhere. */
static Bits habit_evidence(const FoldBoard *self, uint32_t state)
{
    if (!self->habit_guess)
        return 0;
    uint64_t followed = state == PROMOTE ? 0 : self->examples[state];
    return bits_of(self->tables, followed * self->habit_guess + 1) -
           bits_of(self->tables, self->examples[self->fold->states] + 1);
}

static Outlook survey(Board *board, G_GNUC_UNUSED Prior prior, Bits needed)
{
    FoldBoard *self = (FoldBoard *)board;
    Fold *fold = self->fold;
    uint32_t blue = busiest_blue(self);
    Outlook outlook = {blue ? blue : NONE, self->merges};
    if (!blue || (!self->habit_guess && (Bits)fold_blue_mass(fold, blue) * EVIDENCE_UNIT < needed))
        return outlook;
    if (self->habit_guess)
        count_examples(self, &fold->blue[blue]);
    outlook.promotion = habit_evidence(self, PROMOTE);
    board->evaluations += fold->states;
    for (uint32_t first = 0; first < fold->states; first += 64) {
        board->work += WORK_PER_SIEVE;
        for (uint64_t passed = fold_sieve(fold, first, blue); passed; passed &= passed - 1) {
            uint32_t state = first + __builtin_ctzll(passed);
            int32_t evidence = fold_test(fold, state, blue);
            if (evidence != FOLD_CONFLICT)
                self->merges[outlook.merge_count++] =
                    (Merge){state, (Bits)evidence * EVIDENCE_UNIT + habit_evidence(self, state)};
        }
    }
    catch_up(self);
    return outlook;
}

static Bits decide(Board *board, uint32_t blue, uint32_t state)
{
    FoldBoard *self = (FoldBoard *)board;
    self->marks[self->decisions++] = fold_mark(self->fold);
    if (self->habit_guess)
        count_examples(self, &self->fold->blue[blue]);
    Bits habit = habit_evidence(self, state);
    int32_t evidence = 0;
    if (state == PROMOTE)
        fold_promote(self->fold, blue);
    else
        evidence = fold_merge(self->fold, state, blue);
    catch_up(self);
    return evidence == FOLD_CONFLICT ? CONTRADICTION : (Bits)evidence * EVIDENCE_UNIT + habit;
}

static void undo(Board *board)
{
    FoldBoard *self = (FoldBoard *)board;
    fold_undo(self->fold, self->marks[--self->decisions]);
    catch_up(self);
}

static Machine *machine(const Board *board)
{
    return fold_machine(((const FoldBoard *)board)->fold);
}

static void destroy(Board *board)
{
    FoldBoard *self = (FoldBoard *)board;
    fold_free(self->fold);
    g_free(self->marks);
    g_free(self->merges);
    g_free(self->examples);
    g_free(self);
}

Board *fold_board_new(const SampleTree *tree)
{
    static const BoardRules rules = {survey, decide, undo, machine, destroy};
    const PrefixTree *prefixes = tree->prefixes;
    g_autofree uint8_t *evidence = g_new(uint8_t, prefixes->label_count + 1);
    for (uint32_t label = 0; label < prefixes->label_count; label++)
        evidence[label] = CLAMP((tree->model->cost[label] + EVIDENCE_UNIT / 2) / EVIDENCE_UNIT, 1, UINT8_MAX);
    FoldBoard *self = g_new(FoldBoard, 1);
    *self = (FoldBoard){{&rules},
                        fold_new(prefixes, evidence),
                        .marks = g_new(size_t, tree->size),
                        .merges = g_new(Merge, tree->size),
                        .tables = &tree->model->tables,
                        .examples = g_new(uint32_t, tree->size + 1)};
    catch_up(self);
    return &self->board;
}

static void inherit(Fold *fold, const Machine *guide)
{
    g_autofree uint32_t *state_of = g_new(uint32_t, guide->states);
    g_autofree uint32_t *guide_state = g_new(uint32_t, guide->states);
    for (uint32_t state = 0; state < guide->states; state++)
        state_of[state] = NONE;
    state_of[guide->initial] = 0;
    guide_state[0] = guide->initial;
    for (uint32_t blue = 1; blue < fold->blue_end; blue++) {
        const Blue *at = &fold->blue[blue];
        uint32_t target = guide->next[machine_transition(guide, guide_state[at->state], at->input)];
        if (target == NONE)
            continue;
        if (state_of[target] != NONE) {
            fold_merge(fold, state_of[target], blue);
            continue;
        }
        state_of[target] = fold->states;
        guide_state[fold->states] = target;
        fold_promote(fold, blue);
    }
}

void fold_board_load(Board *board, const Machine *guide, uint32_t habit_guess)
{
    FoldBoard *self = (FoldBoard *)board;
    self->habit_guess = habit_guess;
    fold_undo(self->fold, 0);
    if (guide)
        inherit(self->fold, guide);
    catch_up(self);
}
