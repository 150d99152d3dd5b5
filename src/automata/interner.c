#include "automata/interner.h"

#include <stdbool.h>
#include <string.h>

/* GHashTable needs NUL-terminated keys and follows a pointer for every probe, which doubles the time that
 * traces take to load. Here a short name is its own key. */
typedef struct {
    uint64_t key;
    uint32_t length;
    uint32_t number_plus_one; /* 0 in a free slot */
} Slot;

struct Interner {
    Slot *slots;
    unsigned bits;
    GPtrArray *names;
    GStringChunk *storage;
};

enum { FIRST_BITS = 8, SHORT_NAME = sizeof(uint64_t) };
static const uint64_t GOLDEN_RATIO = 0x9e3779b97f4a7c15;

Interner *interner_new(void)
{
    Interner *interner = g_new(Interner, 1);
    *interner = (Interner){.slots = g_new0(Slot, 1 << FIRST_BITS),
                           .bits = FIRST_BITS,
                           .names = g_ptr_array_new(),
                           .storage = g_string_chunk_new(4096)};
    return interner;
}

void interner_free(Interner *interner)
{
    if (!interner)
        return;
    g_free(interner->slots);
    g_ptr_array_unref(interner->names);
    g_string_chunk_free(interner->storage);
    g_free(interner);
}

static uint64_t load(const char *bytes, size_t size)
{
    uint64_t word = 0;
    memcpy(&word, bytes, size);
    return word;
}

/* Distinct for distinct short names of one length; a hash for longer ones. */
static uint64_t key_of(const char *name, size_t length)
{
    if (length < 4)
        return length ? load(name, 1) ^ load(name + length / 2, 1) << 8 ^ load(name + length - 1, 1) << 16
                      : 0;
    if (length <= SHORT_NAME)
        return load(name, 4) ^ load(name + length - 4, 4) << 32;
    uint64_t key = 0;
    for (size_t at = 0; at + SHORT_NAME < length; at += SHORT_NAME) {
        key = (key ^ load(name + at, SHORT_NAME)) * GOLDEN_RATIO;
        key ^= key >> 32;
    }
    return key ^ load(name + length - SHORT_NAME, SHORT_NAME);
}

static size_t home_of(const Interner *interner, uint64_t key, uint32_t length)
{
    uint64_t mixed = (key + length) * GOLDEN_RATIO;
    return (mixed ^ mixed >> 32) * GOLDEN_RATIO >> (64 - interner->bits);
}

static size_t after(const Interner *interner, size_t slot)
{
    return (slot + 1) & (((size_t)1 << interner->bits) - 1);
}

static void grow(Interner *interner)
{
    g_autofree Slot *old = interner->slots;
    size_t old_size = (size_t)1 << interner->bits++;
    interner->slots = g_new0(Slot, 2 * old_size);
    for (const Slot *slot = old; slot < old + old_size; slot++) {
        if (!slot->number_plus_one)
            continue;
        size_t at = home_of(interner, slot->key, slot->length);
        while (interner->slots[at].number_plus_one)
            at = after(interner, at);
        interner->slots[at] = *slot;
    }
}

uint32_t interner_add(Interner *interner, const char *name, size_t length)
{
    uint64_t key = key_of(name, length);
    size_t at = home_of(interner, key, length);
    for (; interner->slots[at].number_plus_one; at = after(interner, at)) {
        const Slot *slot = &interner->slots[at];
        uint32_t number = slot->number_plus_one - 1;
        if (slot->key == key && slot->length == length &&
            (length <= SHORT_NAME || memcmp(interner_name(interner, number), name, length) == 0))
            return number;
    }
    uint32_t number = interner->names->len;
    g_ptr_array_add(interner->names, g_string_chunk_insert_len(interner->storage, name, (gssize)length));
    interner->slots[at] = (Slot){key, length, number + 1};
    if (interner->names->len > (size_t)1 << (interner->bits - 1))
        grow(interner);
    return number;
}

uint32_t interner_size(const Interner *interner)
{
    return interner->names->len;
}

const char *interner_name(const Interner *interner, uint32_t number)
{
    return interner->names->pdata[number];
}

Alphabet *interner_alphabet(const Interner *interner, uint32_t *symbols, size_t count)
{
    uint32_t size = interner_size(interner);
    g_autofree uint32_t *renumbered = g_new(uint32_t, size + 1);
    Alphabet *alphabet = alphabet_new((const char *const *)interner->names->pdata, size, renumbered);
    for (size_t i = 0; i < count; i++)
        if (symbols[i] != NONE)
            symbols[i] = renumbered[symbols[i]];
    return alphabet;
}
