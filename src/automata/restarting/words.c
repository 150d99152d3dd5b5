#include "automata/restarting/words.h"

enum { FEWEST_SLOTS = 64 };

bool word_advance(uint8_t *letters, uint32_t length, uint32_t alphabet_size)
{
    while (length--) {
        if (++letters[length] < FIRST_LETTER + alphabet_size)
            return true;
        letters[length] = FIRST_LETTER;
    }
    return false;
}

uint32_t words_add(Words *words, Word word)
{
    if (words->count == words->capacity) {
        words->capacity = 2 * words->capacity + 16;
        words->end = g_renew(size_t, words->end, words->capacity);
    }
    if (words->size + word.length >= words->letter_capacity) {
        words->letter_capacity = 2 * (words->size + word.length) + 64;
        words->letters = g_realloc(words->letters, words->letter_capacity);
    }
    if (word.length)
        memcpy(words->letters + words->size, word.letters, word.length);
    words->size += word.length;
    words->end[words->count] = words->size;
    return words->count++;
}

void words_clear(Words *words)
{
    g_free(words->letters);
    g_free(words->end);
    *words = (Words){0};
}

static uint32_t hash_word(Word word)
{
    const uint64_t multiplier = 0x9e3779b97f4a7c15U;
    uint64_t hash = word.length, block = 0;
    uint32_t at = 0;
    for (; at + sizeof block <= word.length; at += sizeof block) {
        memcpy(&block, word.letters + at, sizeof block);
        hash = (hash ^ block) * multiplier;
        hash ^= hash >> 29;
    }
    for (block = 0; at < word.length; at++)
        block = block << 8 | word.letters[at];
    hash = (hash ^ block) * multiplier;
    return (uint32_t)(((hash ^ hash >> 29) * multiplier) >> 32);
}

static uint32_t *slot_of(const Lexicon *set, Word word)
{
    for (uint32_t at = hash_word(word);; at++) {
        uint32_t *slot = &set->slots[at & (set->slot_count - 1)];
        if (*slot == NONE || word_compare(words_at(&set->words, *slot), word) == 0)
            return slot;
    }
}

static void index_words(Lexicon *set, uint32_t slot_count)
{
    if (slot_count != set->slot_count)
        set->slots = g_renew(uint32_t, set->slots, slot_count);
    set->slot_count = slot_count;
    memset(set->slots, 0xff, slot_count * sizeof *set->slots);
    for (uint32_t i = 0; i < set->words.count; i++)
        *slot_of(set, words_at(&set->words, i)) = i;
}

uint32_t lexicon_find(const Lexicon *set, Word word)
{
    return set->slot_count ? *slot_of(set, word) : NONE;
}

bool lexicon_add(Lexicon *set, Word word)
{
    if (2 * set->words.count >= set->slot_count)
        index_words(set, MAX(FEWEST_SLOTS, 2 * set->slot_count));
    uint32_t *slot = slot_of(set, word);
    if (*slot != NONE)
        return false;
    *slot = words_add(&set->words, word);
    return true;
}

/* No earlier word's slot depends on a later one's, so the newest can simply be freed. */
void lexicon_truncate(Lexicon *set, uint32_t count)
{
    for (; set->words.count > count; set->words.count--) {
        Word newest = words_at(&set->words, set->words.count - 1);
        *slot_of(set, newest) = NONE;
        set->words.size -= newest.length;
    }
}

void lexicon_reset(Lexicon *set)
{
    set->words.count = 0;
    set->words.size = 0;
    index_words(set, FEWEST_SLOTS);
}

void lexicon_clear(Lexicon *set)
{
    words_clear(&set->words);
    g_free(set->slots);
    *set = (Lexicon){0};
}
