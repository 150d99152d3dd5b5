#include "automata/restarting/computations.h"

#include "automata/restarting/descendants.h"

/* A search that has visited this many words may never end, so it tries to rule out all the rest at once. */
enum { WORDS_BEFORE_PROOF = 256 };
/* Of rejected words, kept from one search to the next. */
enum { REMEMBERED_BYTES = 1 << 18 };

/* Where a phase ends, on one of the visited words. */
typedef struct {
    uint32_t word, position, state, instruction;
} Ending;

typedef struct {
    Ending *items;
    uint32_t count, capacity;
} Endings;

struct Computations {
    const RestartingAutomaton *automaton;
    const InstructionIndex *index;
    Lexicon visited;
    uint32_t remembered; /* how many of them earlier searches have found to be rejected */
    Endings origins;     /* by visited word, the restart that led to it */
    Endings pending;     /* restarts not yet followed: they are cheaper to keep than their words */
    Ending halt;         /* of the computation to show; on word NONE if there is none */
    int64_t steps_left, copies_left;
    uint32_t *states, *next_states; /* that the head can be in at one position, and at the next */
    uint64_t *entered, clock;       /* by state, when it last joined `next_states` */
    uint32_t state_capacity, words_before_proof;
    GByteArray *reduced;
    GArray *phases;
};

Computations *computations_new(void)
{
    Computations *search = g_new0(Computations, 1);
    search->reduced = g_byte_array_new();
    search->phases = g_array_new(false, false, sizeof(Phase));
    return search;
}

void computations_free(Computations *computations)
{
    lexicon_clear(&computations->visited);
    g_free(computations->origins.items);
    g_free(computations->pending.items);
    g_free(computations->states);
    g_free(computations->next_states);
    g_free(computations->entered);
    g_byte_array_unref(computations->reduced);
    g_array_unref(computations->phases);
    g_free(computations);
}

static void push(Endings *endings, Ending ending)
{
    if (endings->count == endings->capacity) {
        endings->capacity = 2 * endings->capacity + 16;
        endings->items = g_renew(Ending, endings->items, endings->capacity);
    }
    endings->items[endings->count++] = ending;
}

void computations_forget(Computations *computations)
{
    computations->remembered = 0;
}

/* Returns whether the word is new. */
static bool begin(Computations *search, const RestartingAutomaton *automaton, const InstructionIndex *index,
                  Word word)
{
    search->automaton = automaton;
    search->index = index;
    search->steps_left = automaton->step_limit ? (int64_t)automaton->step_limit : SEARCH_STEPS;
    search->copies_left = SEARCH_COPIED_BYTES;
    /* The proof counts no steps. */
    search->words_before_proof = automaton->step_limit ? NONE : search->remembered + WORDS_BEFORE_PROOF;
    search->origins.count = search->remembered;
    search->pending.count = 0;
    search->halt.word = NONE;
    if (automaton->states > search->state_capacity) {
        search->state_capacity = automaton->states;
        search->states = g_renew(uint32_t, search->states, automaton->states);
        search->next_states = g_renew(uint32_t, search->next_states, automaton->states);
        g_free(search->entered);
        search->entered = g_new0(uint64_t, automaton->states);
    }
    if (word.length >= search->reduced->len)
        g_byte_array_set_size(search->reduced, word.length + 1);
    if (search->remembered)
        lexicon_truncate(&search->visited, search->remembered);
    else
        lexicon_reset(&search->visited);
    push(&search->origins, (Ending){.word = NONE});
    return lexicon_add(&search->visited, word);
}

static bool within_memory(const Computations *search)
{
    const size_t per_word = sizeof(Ending) + sizeof(size_t) + 2 * sizeof(uint32_t);
    return search->visited.words.size + search->origins.count * per_word +
               search->pending.count * sizeof(Ending) <=
           SEARCH_MEMORY_BYTES;
}

/* Follows every way through one phase, and leaves its restarts in `pending`. REJECT means only that this
 * phase does not accept; `halt` then receives a way in which it rejects, if it has one. Without `halt`, it
 * goes on past acceptance to find all restarts. */
static Verdict scan(Computations *search, uint32_t number, Ending *halt)
{
    const RestartingAutomaton *automaton = search->automaton;
    const IndexEntry *entries = search->index->entries;
    Word word = words_at(&search->visited.words, number);
    Window window = window_on(word, 0, automaton->lookahead);
    uint32_t *states = search->states, *next_states = search->next_states, count = 1;
    states[0] = 0;
    for (uint32_t position = 0; count; position++) {
        uint32_t next_count = 0;
        search->clock++;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t at = instruction_index_find(search->index, states[i], window);
            do {
                if (--search->steps_left < 0)
                    return VERDICT_UNDECIDED;
                uint32_t action =
                    at == NONE ? automaton->defaults[states[i]] : entries[at].instruction.action;
                Ending here = {number, position, states[i], at};
                if (action == ACTION_RESTART) {
                    push(&search->pending, here);
                    if (!within_memory(search))
                        return VERDICT_UNDECIDED;
                } else if (action >= ACTION_ACCEPT || position > word.length) {
                    if (!halt)
                        continue;
                    *halt = here;
                    if (action == ACTION_ACCEPT)
                        return VERDICT_ACCEPT;
                } else if (search->entered[action] != search->clock) {
                    search->entered[action] = search->clock;
                    next_states[next_count++] = action;
                }
            } while (at != NONE && (at = entries[at].alternative) != NONE);
        }
        uint32_t *spare = states, arriving = position + automaton->lookahead;
        states = next_states;
        next_states = spare;
        count = next_count;
        Window symbol = arriving < word.length    ? word.letters[arriving]
                        : arriving == word.length ? RIGHT_END
                                                  : 0;
        window = window >> 8 | symbol << 8 * automaton->lookahead;
    }
    return VERDICT_REJECT;
}

static Word reduce(Computations *search, Ending restart)
{
    const Instruction *instruction = &search->index->entries[restart.instruction].instruction;
    Word word = words_at(&search->visited.words, restart.word);
    search->copies_left -= word.length;
    return window_replace(word, restart.position, instruction->window, instruction->replacement,
                          search->reduced->data);
}

static Verdict explore(Computations *search)
{
    for (;;) {
        Ending halt = {.word = NONE};
        Verdict verdict = scan(search, search->origins.count - 1, &halt);
        if (verdict == VERDICT_ACCEPT || search->halt.word == NONE)
            search->halt = halt;
        if (verdict != VERDICT_REJECT)
            return verdict;
        if (search->origins.count >= search->words_before_proof &&
            (search->remembered || search->halt.word != NONE)) {
            search->words_before_proof = NONE;
            if (descendants_all_rejected(search->automaton, search->index,
                                         words_at(&search->visited.words, search->remembered)))
                return VERDICT_REJECT;
        }
        Ending restart;
        do {
            if (!search->pending.count)
                return VERDICT_REJECT;
            if (search->copies_left < 0 || !within_memory(search))
                return VERDICT_UNDECIDED;
            restart = search->pending.items[--search->pending.count];
        } while (!lexicon_add(&search->visited, reduce(search, restart)));
        push(&search->origins, restart);
    }
}

Verdict computations_search(Computations *computations, const RestartingAutomaton *automaton,
                            const InstructionIndex *index, Word word)
{
    if (!begin(computations, automaton, index, word))
        return VERDICT_REJECT;
    Verdict verdict = explore(computations);
    /* Whatever a rejected word reduces to is rejected. A limit on steps must see each word's whole cost. */
    if (verdict == VERDICT_REJECT && !automaton->step_limit)
        computations->remembered =
            computations->visited.words.size <= REMEMBERED_BYTES ? computations->visited.words.count : 0;
    if (verdict == VERDICT_UNDECIDED)
        computations->halt.word = NONE;
    return verdict;
}

const GArray *computations_phases(Computations *computations)
{
    const Ending *origins = computations->origins.items;
    uint32_t count = 0;
    for (Ending at = computations->halt; at.word != NONE; at = origins[at.word])
        count++;
    g_array_set_size(computations->phases, count);
    for (Ending at = computations->halt; at.word != NONE; at = origins[at.word])
        g_array_index(computations->phases, Phase, --count) =
            (Phase){words_at(&computations->visited.words, at.word), at.position, at.state, at.instruction};
    return computations->phases;
}

Verdict computations_reduce(Computations *computations, const RestartingAutomaton *automaton,
                            const InstructionIndex *index, Word word, Word result)
{
    computations_forget(computations);
    begin(computations, automaton, index, word);
    Verdict verdict = scan(computations, 0, NULL);
    for (uint32_t i = 0; i < computations->pending.count; i++) {
        if (computations->copies_left < 0)
            return VERDICT_UNDECIDED;
        if (word_compare(reduce(computations, computations->pending.items[i]), result) == 0)
            return VERDICT_ACCEPT;
    }
    return verdict;
}
