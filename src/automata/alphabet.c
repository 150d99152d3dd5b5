#include "automata/alphabet.h"

#include <stdbool.h>
#include <stdlib.h>

int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void clear_alphabet(void *alphabet)
{
    g_strfreev(((Alphabet *)alphabet)->names);
    signals_free(((Alphabet *)alphabet)->signals);
}

/* Takes over the NULL-terminated names. */
static Alphabet *adopt_names(char **names, uint32_t count)
{
    Alphabet *alphabet = g_atomic_rc_box_new(Alphabet);
    qsort(names, count, sizeof *names, compare_names);
    *alphabet = (Alphabet){.size = count, .names = names};
    return alphabet;
}

Alphabet *alphabet_new(const char *const *names, uint32_t count, uint32_t *renumbered)
{
    char **copies = g_new0(char *, (size_t)count + 1);
    for (uint32_t i = 0; i < count; i++)
        copies[i] = g_strdup(names[i]);
    Alphabet *alphabet = adopt_names(copies, count);
    for (uint32_t i = 0; renumbered && i < count; i++)
        renumbered[i] = alphabet_find(alphabet, names[i]);
    return alphabet;
}

Alphabet *alphabet_numbered(uint32_t size)
{
    char **names = g_new0(char *, (size_t)size + 1);
    for (uint32_t i = 0; i < size; i++)
        names[i] = g_strdup_printf("%u", i);
    return adopt_names(names, size);
}

Alphabet *alphabet_ref(const Alphabet *alphabet)
{
    return alphabet ? g_atomic_rc_box_acquire((Alphabet *)alphabet) : NULL;
}

void alphabet_unref(Alphabet *alphabet)
{
    if (alphabet)
        g_atomic_rc_box_release_full(alphabet, clear_alphabet);
}

static uint32_t find_exactly(const Alphabet *alphabet, const char *name)
{
    char **found = bsearch(&name, alphabet->names, alphabet->size, sizeof name, compare_names);
    return found ? (uint32_t)(found - alphabet->names) : NONE;
}

uint32_t alphabet_find(const Alphabet *alphabet, const char *name)
{
    if (!alphabet->signals || !alphabet->size)
        return find_exactly(alphabet, name);
    g_autofree char *spelled = signals_respell(name, alphabet->names[0]);
    return find_exactly(alphabet, spelled ?: name);
}

uint32_t *alphabet_map(const Alphabet *from, const Alphabet *to)
{
    uint32_t *map = g_new(uint32_t, (size_t)from->size + 1);
    for (uint32_t symbol = 0; symbol < from->size; symbol++)
        map[symbol] = from == to ? symbol : alphabet_find(to, from->names[symbol]);
    return map;
}

uint32_t alphabet_bit_width(const Alphabet *alphabet)
{
    size_t width = alphabet->size ? strlen(alphabet->names[0]) : 0;
    for (uint32_t symbol = 0; symbol < alphabet->size; symbol++) {
        const char *name = alphabet->names[symbol];
        if (strspn(name, "01") != width || name[width])
            return 0;
    }
    return (uint32_t)width;
}

uint32_t *new_nones(size_t count)
{
    uint32_t *values = g_new(uint32_t, count + 1);
    return memset(values, 0xff, count * sizeof *values);
}

uint64_t words_up_to(uint32_t alphabet_size, uint32_t length)
{
    if (alphabet_size <= 1)
        return 1 + (uint64_t)alphabet_size * length;
    uint64_t count = 1;
    while (length--) {
        if (count >> 32)
            return UINT64_MAX;
        count = count * alphabet_size + 1;
    }
    return count;
}
