#include "learn/evolve/beam/word_survey.h"

#include "learn/evolve/ranking.h"

enum {
    QUIETEST = 8, /* a transition with under one in so many of the busiest one's pending words is not tried */
    MOST_TRIED = 32,
};

/* Pairs of sets are for rejected pending words, then for accepted ones. */
struct WordSurvey {
    /* Pairs by state, for one length and the next: the words whose suffix of that length leads from the state
     * to a pending word. */
    WordBlock *reached[2];
    /* Pairs by state: the pending words that, run on from there, meet another. In the end the pair is sorted
     * by whether their labels differ or agree. */
    WordBlock *met;
    const WordBlock **sources; /* by input */
    Ranked *open;
    Merge *merges[2];
};

WordSurvey *word_survey_new(const WordList *list, uint32_t states)
{
    WordSurvey *survey = g_new(WordSurvey, 1);
    *survey = (WordSurvey){
        {word_sets_new(list, 2 * (size_t)states), word_sets_new(list, 2 * (size_t)states)},
        word_sets_new(list, 2 * (size_t)states),
        g_new(const WordBlock *, list->inputs),
        g_new(Ranked, (size_t)states * list->inputs + 1),
        {g_new(Merge, states), g_new(Merge, states)},
    };
    return survey;
}

void word_survey_free(WordSurvey *survey)
{
    for (int i = 0; i < 2; i++) {
        free(survey->reached[i]);
        g_free(survey->merges[i]);
    }
    free(survey->met);
    g_free(survey->sources);
    g_free(survey->open);
    g_free(survey);
}

static inline __attribute__((always_inline)) bool is_empty(const WordBlock *block)
{
    return !((*block)[0] | (*block)[1] | (*block)[2] | (*block)[3]);
}

static inline __attribute__((always_inline)) uint32_t waiting_lengths(const WordBoard *board)
{
    size_t end = (size_t)board->list->lengths * board->list->blocks;
    while (is_empty(&board->waiting_with[end - 1]))
        end--;
    return (end - 1) / board->list->blocks + 1;
}

/* What a suffix leads to from a state is what the next shorter one leads to from the state's successor. */
static inline __attribute__((always_inline)) void lengthen(const WordBoard *board, size_t inputs,
                                                           size_t length, const WordBlock **sources)
{
    size_t blocks = board->list->blocks, states = board->board.states, pair = 2 * blocks;
    size_t sharer_stride = pair * board->list->lengths;
    const WordBlock *shorter = board->survey->reached[(length - 1) % 2];
    const WordBlock *sharers = word_board_sharers(board, 0, length - 1);
    const WordBlock *begin_on = &board->list->begin_on[length * inputs * blocks];
    const WordBlock *waiting = &board->waiting_with[length * blocks];
    WordBlock *reached = board->survey->reached[length % 2], *met = board->survey->met;
    const WordPlace *places = board->places;
    for (size_t state = 0; state < states; state++, reached += pair, met += pair) {
        for (size_t input = 0, place = state * (inputs + 1); input < inputs; input++, place++)
            sources[input] = places[place].target == NONE ? &sharers[place * sharer_stride]
                                                          : &shorter[places[place].target * pair];
        for (size_t block = 0; block < blocks; block++) {
            WordBlock rejected = {0}, accepted = {0}, pending = waiting[block];
            for (size_t input = 0; input < inputs; input++) {
                rejected |= sources[input][block] & begin_on[input * blocks + block];
                accepted |= sources[input][blocks + block] & begin_on[input * blocks + block];
            }
            reached[block] = rejected;
            reached[blocks + block] = accepted;
            met[block] |= rejected & pending;
            met[blocks + block] |= accepted & pending;
        }
    }
}

static inline __attribute__((always_inline)) void find_meetings(WordBoard *board)
{
    const WordList *list = board->list;
    WordSurvey *survey = board->survey;
    size_t blocks = list->blocks, states = board->board.states, lengths = waiting_lengths(board);
    for (size_t state = 0; state < states; state++) {
        const WordBlock *ended = word_board_sharers(board, state * (list->inputs + 1) + list->inputs, 0);
        for (size_t label = 0, at = 2 * blocks * state; label < 2; label++)
            for (size_t block = 0; block < blocks; block++, at++, ended++) {
                survey->reached[0][at] = *ended;
                survey->met[at] = *ended & board->waiting_with[block];
            }
    }
    for (size_t length = 1; length < lengths; length++) {
        if (list->inputs == 2)
            lengthen(board, 2, length, (const WordBlock *[2]){NULL});
        else
            lengthen(board, list->inputs, length, survey->sources);
    }
    for (WordBlock *met = survey->met; met < survey->met + 2 * blocks * states; met += 2 * blocks)
        for (size_t block = 0; block < blocks; block++) {
            WordBlock swapped = (met[block] ^ met[blocks + block]) & ~list->accepted[block];
            met[block] ^= swapped;
            met[blocks + block] ^= swapped;
        }
    board->board.work += states * lengths * blocks * (list->inputs + 1) / 6;
}

static inline __attribute__((always_inline)) uint32_t list_merges(WordBoard *board, uint32_t place,
                                                                  Merge *merges)
{
    const WordList *list = board->list;
    size_t blocks = list->blocks;
    const WordBlock *waiting = &board->waiting_at[place * blocks];
    uint32_t count = 0;
    for (uint32_t state = 0; state < board->board.states; state++) {
        WordBlock conflicts = {0};
        for (size_t block = 0; block < blocks; block++)
            conflicts |= waiting[block] & board->survey->met[2 * blocks * state + block];
        merges[count].state = state;
        count += is_empty(&conflicts);
    }
    const uint64_t *own = (const uint64_t *)waiting, *labels = (const uint64_t *)list->accepted;
    for (Merge *merge = merges; merge < merges + count; merge++) {
        const uint64_t *agreeing = (const uint64_t *)&board->survey->met[(2 * merge->state + 1) * blocks];
        int all = 0, accepted = 0;
        for (size_t limb = 0; limb < (list->count + 63) / 64; limb++) {
            all += __builtin_popcountll(own[limb] & agreeing[limb]);
            accepted += __builtin_popcountll(own[limb] & agreeing[limb] & labels[limb]);
        }
        merge->evidence = (all - accepted) * list->evidence[false] + accepted * list->evidence[true];
    }
    board->board.work += (board->board.states + 4 * count) * (blocks + 1) / 3;
    board->board.evaluations += board->board.states;
    return count;
}

/* Of all the ways to decide one transition. */
typedef struct {
    Bits total, entropy;
} Posterior;

static Posterior weigh(const BitTables *tables, Prior prior, const Merge *merges, uint32_t count)
{
    Bits best = prior.promote;
    for (uint32_t i = 0; i < count; i++)
        best = MAX(best, prior.merge + merges[i].evidence);
    uint64_t total = chance_of_bits(tables, best - prior.promote), surprise = total * (best - prior.promote);
    for (uint32_t i = 0; i < count; i++) {
        Bits behind = best - prior.merge - merges[i].evidence;
        uint64_t chance = chance_of_bits(tables, behind);
        total += chance;
        surprise += chance * behind;
    }
    Bits beyond_best = -bits_of_chance(tables, total);
    return (Posterior){best + beyond_best, (Bits)(surprise / MAX(total, 1)) + beyond_best};
}

static uint32_t list_busy_places(const WordBoard *board)
{
    Ranked *open = board->survey->open;
    uint32_t count = 0, most = 0, busy = 0;
    for (uint32_t state = 0, place = 0; state < board->board.states; state++, place++)
        for (uint32_t input = 0; input < board->list->inputs; input++, place++) {
            uint32_t mass = board->places[place].target == NONE ? board->places[place].mass : 0;
            open[count] = (Ranked){mass, place};
            count += mass > 0;
            most = MAX(most, mass);
        }
    for (uint32_t i = 0; i < count; i++) {
        open[busy] = open[i];
        busy += open[i].key * QUIETEST >= most;
    }
    return busy > MOST_TRIED ? ranking_select(open, busy, MOST_TRIED) : busy;
}

static inline __attribute__((always_inline)) Outlook survey_board(WordBoard *board, Prior prior)
{
    WordSurvey *survey = board->survey;
    uint32_t count = list_busy_places(board);
    find_meetings(board);
    Outlook outlook = {NONE};
    Bits best_merit = INT64_MIN, all = 0, chosen = 0;
    for (const Ranked *open = survey->open; open < survey->open + count; open++) {
        Merge *merges = survey->merges[outlook.merges == survey->merges[0]];
        uint32_t merge_count = list_merges(board, open->item, merges);
        Posterior posterior = weigh(board->tables, prior, merges, merge_count);
        /* Deciding a busy transition brings more words together, and a sure one needs a narrower beam. */
        Bits merit = 3 * bits_of(board->tables, open->key) - 2 * posterior.entropy;
        all += posterior.total;
        if (merit > best_merit) {
            best_merit = merit;
            chosen = posterior.total;
            outlook = (Outlook){open->item, merges, merge_count};
        }
    }
    outlook.promise = all - chosen;
    return outlook;
}

Outlook word_survey_plain(WordBoard *board, Prior prior)
{
    return survey_board(board, prior);
}

#ifdef __x86_64__
__attribute__((target("avx2,popcnt"))) static Outlook survey_avx2(WordBoard *board, Prior prior)
{
    return survey_board(board, prior);
}
#endif

Outlook word_survey(WordBoard *board, Prior prior)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2"))
        return survey_avx2(board, prior);
#endif
    return word_survey_plain(board, prior);
}
