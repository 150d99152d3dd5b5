#include "learn/evolve/beam/word_board.h"

#include "learn/evolve/beam/word_survey.h"

enum { MOST_SET_BYTES = 1 << 26, WORK_PER_MOVED_WORD = 6 };

uint32_t word_board_most_states(const WordList *list)
{
    return MOST_SET_BYTES /
           ((size_t)(list->inputs + 1) * list->blocks * list->lengths * 2 * sizeof(WordBlock));
}

/* Enters a pending word in the sets, or takes it out again. `list` is a copy, which the sets cannot alias. */
static inline void flip_pending(const WordBoard *self, const WordList *list, PendingWord entry,
                                WordBlock *sharers)
{
    word_flip(&self->waiting_at[(size_t)entry.place * list->blocks], entry.word);
    word_flip(&self->waiting_with[(size_t)entry.length * list->blocks], entry.word);
    word_flip_sharers(sharers, word_suffix(list, entry.word, entry.length));
}

/* Moves `count` running words to where they arrive. All take a step together, because when each one stops is
 * as good as random, and a branch for it would be dear. */
static void run(WordBoard *self, uint32_t count)
{
    const WordList list = *self->list;
    const WordPlace *places = self->places;
    PendingWord *running = self->running, *arrived = self->arrived;
    for (uint32_t going = 0; count; count = going, going = 0)
        for (uint32_t i = 0; i < count; i++) {
            PendingWord runner = running[i];
            runner.place += word_suffix(&list, runner.word, runner.length)->input;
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
        PendingWord entry = self->arrived[i];
        bool accepted = list.words[entry.word].accepted;
        WordBlock *sharers = word_board_sharers(self, entry.place, entry.length);
        WordBlock *own = sharers + (size_t)accepted * list.blocks;
        if (word_is_in(sharers, entry.word) | word_is_in(sharers + list.blocks, entry.word)) {
            if (!word_is_in(own, entry.word))
                return CONTRADICTION;
            evidence += self->list->evidence[accepted];
            continue;
        }
        WordPlace *place = &self->places[entry.place];
        entry.earlier = place->latest;
        place->latest = self->pending_end++;
        place->mass++;
        self->pending[place->latest] = entry;
        flip_pending(self, &list, entry, own);
    }
    return evidence;
}

static inline void flip_length(WordBoard *self, PendingWord entry)
{
    word_flip(&self->waiting_with[(size_t)entry.length * self->list->blocks], entry.word);
}

static Bits decide(Board *board, uint32_t open, uint32_t state)
{
    WordBoard *self = (WordBoard *)board;
    WordPlace *place = &self->places[open];
    self->moves[self->move_count++] = (WordMove){open, self->pending_end, board->states};
    place->target = state == PROMOTE ? board->states++ : state;
    board->work += (uint64_t)WORK_PER_MOVED_WORD * place->mass;
    uint32_t count = 0, first_place = place->target * (self->list->inputs + 1);
    for (uint32_t i = place->latest; i; i = self->pending[i].earlier) {
        PendingWord entry = self->pending[i];
        flip_length(self, entry);
        self->running[count++] = (PendingWord){entry.word, entry.length, first_place};
    }
    run(self, count);
    return settle(self, count);
}

static void undo(Board *board)
{
    WordBoard *self = (WordBoard *)board;
    const WordList list = *self->list;
    WordMove move = self->moves[--self->move_count];
    for (uint32_t i = self->pending_end; i-- > move.pending;) {
        PendingWord entry = self->pending[i];
        self->places[entry.place].latest = entry.earlier;
        self->places[entry.place].mass--;
        WordBlock *sharers = word_board_sharers(self, entry.place, entry.length);
        flip_pending(self, &list, entry, sharers + (size_t)list.words[entry.word].accepted * list.blocks);
    }
    for (uint32_t i = self->places[move.place].latest; i; i = self->pending[i].earlier)
        flip_length(self, self->pending[i]);
    self->pending_end = move.pending;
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
            made->output[state] = list->words[self->pending[place->latest].word].accepted ? ACCEPT : REJECT;
    }
    return made;
}

static void destroy(Board *board)
{
    WordBoard *self = (WordBoard *)board;
    word_survey_free(self->survey);
    g_free(self->places);
    g_free(self->pending);
    g_free(self->running);
    g_free(self->arrived);
    free(self->waiting_at);
    free(self->waiting_with);
    free(self->sharers);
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
        .pending = g_new(PendingWord, (size_t)list->count * list->lengths + 1),
        .pending_end = 1,
        .running = g_new(PendingWord, list->count),
        .arrived = g_new(PendingWord, list->count),
        .waiting_at = word_sets_new(list, places),
        .waiting_with = word_sets_new(list, list->lengths),
        .sharers = word_sets_new(list, 2 * places * list->lengths),
        .moves = g_new(WordMove, places),
        .survey = word_survey_new(list, states),
    };
    for (size_t place = 0; place < places; place++)
        self->places[place] = (WordPlace){NONE};
    for (uint32_t word = 0; word < list->count; word++)
        self->running[word] = (PendingWord){word, list->words[word].length};
    run(self, list->count);
    settle(self, list->count);
    return &self->board;
}
