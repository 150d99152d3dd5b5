#include "learn/evolve/word_board.h"

#include "learn/evolve/word_survey.h"

enum { MOST_ECHO_BYTES = 1 << 26, WORK_PER_MOVED_WORD = 6 };

uint32_t word_board_most_states(const WordList *list)
{
    return MOST_ECHO_BYTES /
           ((size_t)(list->inputs + 1) * list->blocks * list->lengths * 2 * sizeof(WordBlock));
}

/* Enters a waiter in the sets, or takes it out again. `list` is a copy, which the sets cannot alias. */
static inline void flip_waiter(const WordBoard *self, const WordList *list, Waiter waiter, WordBlock *echoes)
{
    word_flip(&self->waiting_at[(size_t)waiter.place * list->blocks], waiter.word);
    word_flip(&self->waiting_with[(size_t)waiter.length * list->blocks], waiter.word);
    word_flip_sharers(echoes, word_ending(list, waiter.word, waiter.length));
}

/* Moves `count` running words to where they arrive. All take a step together, because when each one stops is
 * as good as random, and a branch for it would be dear. */
static void run(WordBoard *self, uint32_t count)
{
    const WordList list = *self->list;
    const WordPlace *places = self->places;
    Waiter *running = self->running, *arrived = self->arrived;
    for (uint32_t going = 0; count; count = going, going = 0)
        for (uint32_t i = 0; i < count; i++) {
            Waiter runner = running[i];
            runner.place += word_ending(&list, runner.word, runner.length)->input;
            runner.length -= runner.length > 0;
            uint32_t target = places[runner.place].target;
            *arrived = runner;
            arrived += target == NONE;
            runner.place = target * (list.inputs + 1);
            running[going] = runner;
            going += target != NONE;
        }
}

/* Makes `count` arrived words wait. Returns the evidence, or CONTRADICTION. */
static Bits settle(WordBoard *self, uint32_t count)
{
    const WordList list = *self->list;
    Bits evidence = 0;
    for (uint32_t i = 0; i < count; i++) {
        Waiter waiter = self->arrived[i];
        bool accepted = list.words[waiter.word].accepted;
        WordBlock *echoes = word_board_echoes(self, waiter.place, waiter.length);
        WordBlock *own = echoes + (size_t)accepted * list.blocks;
        if (word_is_in(echoes, waiter.word) | word_is_in(echoes + list.blocks, waiter.word)) {
            if (!word_is_in(own, waiter.word))
                return CONTRADICTION;
            evidence += self->list->evidence[accepted];
            continue;
        }
        WordPlace *place = &self->places[waiter.place];
        waiter.earlier = place->latest;
        place->latest = self->waiter_end++;
        place->mass++;
        self->waiters[place->latest] = waiter;
        flip_waiter(self, &list, waiter, own);
    }
    return evidence;
}

static inline void flip_length(WordBoard *self, Waiter waiter)
{
    word_flip(&self->waiting_with[(size_t)waiter.length * self->list->blocks], waiter.word);
}

static Bits decide(Board *board, uint32_t open, uint32_t state)
{
    WordBoard *self = (WordBoard *)board;
    WordPlace *place = &self->places[open];
    self->moves[self->move_count++] = (WordMove){open, self->waiter_end, board->states};
    place->target = state == PROMOTE ? board->states++ : state;
    board->work += (uint64_t)WORK_PER_MOVED_WORD * place->mass;
    uint32_t count = 0, first_place = place->target * (self->list->inputs + 1);
    for (uint32_t i = place->latest; i; i = self->waiters[i].earlier) {
        Waiter waiter = self->waiters[i];
        flip_length(self, waiter);
        self->running[count++] = (Waiter){waiter.word, waiter.length, first_place};
    }
    run(self, count);
    return settle(self, count);
}

static void undo(Board *board)
{
    WordBoard *self = (WordBoard *)board;
    const WordList list = *self->list;
    WordMove move = self->moves[--self->move_count];
    for (uint32_t i = self->waiter_end; i-- > move.waiters;) {
        Waiter waiter = self->waiters[i];
        self->places[waiter.place].latest = waiter.earlier;
        self->places[waiter.place].mass--;
        WordBlock *echoes = word_board_echoes(self, waiter.place, waiter.length);
        flip_waiter(self, &list, waiter, echoes + (size_t)list.words[waiter.word].accepted * list.blocks);
    }
    for (uint32_t i = self->places[move.place].latest; i; i = self->waiters[i].earlier)
        flip_length(self, self->waiters[i]);
    self->waiter_end = move.waiters;
    self->places[move.place].target = NONE;
    board->states = move.states;
}

static Outlook survey(Board *board, Prior prior, G_GNUC_UNUSED Bits needed)
{
    return word_survey((WordBoard *)board, prior);
}

static Machine *machine(const Board *board)
{
    const WordBoard *self = (const WordBoard *)board;
    const WordList *list = self->list;
    Machine *made = machine_new(KIND_DFA, board->states, list->prefixes->inputs, list->prefixes->outputs);
    const WordPlace *place = self->places;
    for (uint32_t state = 0; state < board->states; state++, place++) {
        for (uint32_t input = 0; input < list->inputs; input++, place++)
            made->next[machine_transition(made, state, input)] = place->target;
        if (place->latest)
            made->output[state] = list->words[self->waiters[place->latest].word].accepted ? ACCEPT : REJECT;
    }
    return made;
}

static void destroy(Board *board)
{
    WordBoard *self = (WordBoard *)board;
    word_survey_free(self->survey);
    g_free(self->places);
    g_free(self->waiters);
    g_free(self->running);
    g_free(self->arrived);
    free(self->waiting_at);
    free(self->waiting_with);
    free(self->echoes);
    g_free(self->moves);
    g_free(self);
}

Board *word_board_new(const WordList *list, const BitTables *tables, uint32_t states)
{
    static const BoardRules rules = {survey, decide, undo, machine, destroy};
    size_t places = (size_t)states * (list->inputs + 1);
    WordBoard *self = g_new(WordBoard, 1);
    *self = (WordBoard){
        .board = {&rules, 1},
        .list = list,
        .tables = tables,
        .places = g_new(WordPlace, places),
        .waiters = g_new(Waiter, (size_t)list->count * list->lengths + 1),
        .waiter_end = 1,
        .running = g_new(Waiter, list->count),
        .arrived = g_new(Waiter, list->count),
        .waiting_at = word_sets_new(list, places),
        .waiting_with = word_sets_new(list, list->lengths),
        .echoes = word_sets_new(list, 2 * places * list->lengths),
        .moves = g_new(WordMove, places),
        .survey = word_survey_new(list, states),
    };
    for (size_t place = 0; place < places; place++)
        self->places[place] = (WordPlace){NONE};
    for (uint32_t word = 0; word < list->count; word++)
        self->running[word] = (Waiter){word, list->words[word].length};
    run(self, list->count);
    settle(self, list->count);
    return &self->board;
}
