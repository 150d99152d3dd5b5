#include "automata/restarting/members.h"

#include "base/error.h"

/* An automaton has no derivations to draw from, so its words come from a stock. */
enum { STOCK_PER_LENGTH = 500, GROWTH_ATTEMPTS = 200000, LONGEST_PUMPED_FACTOR = 16 };
/* Where a search of its computations grows costly, the stock stops short of LONGEST_WORD. */
enum { AFFORDABLE_STEPS = 20000 };

struct Members {
    const Language *language;
    uint32_t listed_length, longest;
    uint64_t *listed;
    Derivations *derivations;
    Simulator *simulator;
    Lexicon stock[LONGEST_WORD + 1];
};

uint32_t members_longest(const Members *members)
{
    return members->longest;
}

const Alphabet *members_alphabet(const Members *members)
{
    return members->language->requirements->alphabet;
}

void members_visit_listed(const Members *members, bool (*visit)(const Requirement *labelled, void *context),
                          void *context)
{
    const uint32_t size = members_alphabet(members)->size;
    uint8_t letters[LONGEST_WORD];
    memset(letters, FIRST_LETTER, sizeof letters);
    uint64_t number = 0;
    for (uint32_t length = 0; length <= members->listed_length; length++)
        do {
            Requirement labelled = {bit_is_set(members->listed, number++), {letters, length}};
            if (!visit(&labelled, context))
                return;
        } while (word_advance(letters, length, size));
}

typedef struct {
    Members *members;
    uint64_t number, accepted[LONGEST_WORD + 1];
    uint32_t undecided_length;
    Random random;
} Listing;

/* Keeps a member with a chance that falls as more arrive, so that the stock is not just the first ones. */
static bool list_word(const Requirement *labelled, void *context)
{
    Listing *listing = context;
    Word word = labelled->word;
    Verdict verdict = simulator_judge(listing->members->simulator, word);
    if (verdict == VERDICT_ACCEPT) {
        set_bit(listing->members->listed, listing->number);
        if (random_below64(&listing->random, ++listing->accepted[word.length]) < STOCK_PER_LENGTH)
            lexicon_add(&listing->members->stock[word.length], word);
    }
    listing->number++;
    listing->undecided_length = verdict == VERDICT_UNDECIDED ? word.length : NONE;
    return verdict != VERDICT_UNDECIDED;
}

/* Undoes a restart at the first place, from a random one on, where its replacement stands. */
static Word unreduce(Word word, const Instruction *restart, Random *random, uint8_t *out)
{
    uint32_t kept = window_length(restart->replacement), offset = random_below(random, word.length + 2);
    for (uint32_t i = 0; i < word.length + 2; i++) {
        uint32_t position = (offset + i) % (word.length + 2);
        if (!kept || window_on(word, position, kept - 1) == restart->replacement)
            return window_replace(word, position, restart->replacement, restart->window, out);
    }
    return word;
}

/* Inserts a piece of the word, or random letters. */
static Word pump(Word word, uint32_t alphabet_size, Random *random, uint8_t *out)
{
    uint32_t at = random_below(random, word.length + 1),
             length = 1 + random_below(random, LONGEST_PUMPED_FACTOR);
    bool repeats = at + length <= word.length && random_below(random, 4);
    memcpy(out, word.letters, at);
    for (uint32_t i = at; i < at + length; i++)
        out[i] = repeats ? word.letters[i] : FIRST_LETTER + random_below(random, alphabet_size);
    memcpy(out + at + length, word.letters + at, word.length - at);
    return (Word){out, word.length + length};
}

static void grow_stock(Members *members, Random *random)
{
    g_autoptr(RestartingAutomaton) automaton = restarting_copy(members->language->automaton);
    automaton->step_limit = MIN(automaton->step_limit ?: AFFORDABLE_STEPS, AFFORDABLE_STEPS);
    g_autoptr(Simulator) simulator = simulator_new();
    simulator_load(simulator, automaton);
    uint8_t drawn[LONGEST_WORD], grown[LONGEST_WORD + LONGEST_PUMPED_FACTOR];
    for (uint32_t attempt = 0; attempt < GROWTH_ATTEMPTS; attempt++) {
        Word word = members_draw(members, 0, LONGEST_WORD, random, drawn);
        if (word.length == NONE)
            word.length = 0;
        uint32_t choice = random_below(random, automaton->count + 1);
        word = choice < automaton->count && automaton->instructions[choice].action == ACTION_RESTART
                   ? unreduce(word, &automaton->instructions[choice], random, grown)
                   : pump(word, automaton->alphabet->size, random, grown);
        if (word.length > members->longest)
            continue;
        Lexicon *stock = &members->stock[word.length];
        if (stock->words.count >= STOCK_PER_LENGTH || lexicon_find(stock, word) != NONE)
            continue;
        Verdict verdict = simulator_judge(simulator, word);
        if (verdict == VERDICT_ACCEPT)
            lexicon_add(stock, word);
        else if (verdict == VERDICT_UNDECIDED)
            members->longest = MAX(word.length - 1, members->listed_length);
    }
}

Members *members_new(const Language *language, uint32_t listed_length, GError **error)
{
    uint64_t count = words_up_to(language->requirements->alphabet->size, listed_length);
    if (listed_length > LONGEST_WORD || count > MAX_LISTED_WORDS) {
        fail(error, "the words up to length %u pass the limits of %d words and %d symbols in a word",
             listed_length, MAX_LISTED_WORDS, LONGEST_WORD);
        return NULL;
    }
    g_autoptr(Members) members = g_new0(Members, 1);
    members->language = language;
    members->listed_length = listed_length;
    members->longest = LONGEST_WORD;
    if (language->grammar) {
        members->derivations = derivations_new(language->grammar);
        members->listed = derivations_list(members->derivations, listed_length);
        return g_steal_pointer(&members);
    }
    members->simulator = simulator_new();
    simulator_load(members->simulator, language->automaton);
    members->listed = g_new0(uint64_t, count / 64 + 1);
    Listing listing = {members};
    members_visit_listed(members, list_word, &listing);
    if (listing.undecided_length != NONE) {
        fail(error,
             "the automaton defines no language: its limit on steps leaves a word of length %u undecided",
             listing.undecided_length);
        return NULL;
    }
    grow_stock(members, &listing.random);
    return g_steal_pointer(&members);
}

void members_free(Members *members)
{
    if (!members)
        return;
    g_free(members->listed);
    derivations_free(members->derivations);
    simulator_free(members->simulator);
    for (size_t length = 0; length <= LONGEST_WORD; length++)
        lexicon_clear(&members->stock[length]);
    g_free(members);
}

Verdict members_judge(Members *members, Word word)
{
    if (members->simulator)
        return simulator_judge(members->simulator, word);
    return derivations_recognise(members->derivations, word) ? VERDICT_ACCEPT : VERDICT_REJECT;
}

Word members_draw(const Members *members, uint32_t shortest, uint32_t longest, Random *random,
                  uint8_t *letters)
{
    uint32_t lengths[LONGEST_WORD + 1], count = 0;
    for (uint32_t length = shortest; length <= MIN(longest, members->longest); length++)
        if (members->derivations ? derivations_exist(members->derivations, length)
                                 : members->stock[length].words.count > 0)
            lengths[count++] = length;
    if (!count)
        return (Word){letters, NONE};
    uint32_t length = lengths[random_below(random, count)];
    const Words *stock = &members->stock[length].words;
    if (members->derivations)
        derivations_draw(members->derivations, length, random, letters);
    else
        memcpy(letters, words_at(stock, random_below(random, stock->count)).letters, length);
    return (Word){letters, length};
}
