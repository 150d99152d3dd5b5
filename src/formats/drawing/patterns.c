#include "formats/drawing/patterns.h"

#include <string.h>

static size_t count_of(const char *name, const char *characters)
{
    size_t count = 0;
    for (; *name; name++)
        count += strchr(characters, *name) != NULL;
    return count;
}

static bool same_places(const Alphabet *alphabet, char mark)
{
    for (uint32_t symbol = 1; symbol < alphabet->size; symbol++)
        for (const char *a = alphabet->names[0], *b = alphabet->names[symbol]; *a || *b; a++, b++)
            if (!*a || !*b || (*a == mark) != (*b == mark))
                return false;
    return true;
}

bool patterns_are_bits(const Alphabet *alphabet)
{
    for (uint32_t symbol = 0; symbol < alphabet->size; symbol++)
        if (alphabet->names[symbol][strspn(alphabet->names[symbol], "01- ")])
            return false;
    return alphabet->size && same_places(alphabet, ' ') &&
           (alphabet->signals || count_of(alphabet->names[0], "01-") > 1);
}

bool patterns_are_all_vectors(const Alphabet *alphabet)
{
    size_t bits = count_of(alphabet->names[0], "01");
    return bits < 32 && alphabet->size == 1U << bits && same_places(alphabet, '-');
}

/* Opens a bit of `pattern` if that covers only given ones. `members` are those that it covers. */
static void try_to_open(char *pattern, size_t bit, GPtrArray *members, GHashTable *given)
{
    uint32_t count = members->len;
    for (uint32_t i = 0; i < count; i++) {
        g_autofree char *neighbour = g_strdup(members->pdata[i]);
        neighbour[bit] = pattern[bit] == '0' ? '1' : '0';
        char *member = g_hash_table_lookup(given, neighbour);
        if (!member) {
            g_ptr_array_set_size(members, (int)count);
            return;
        }
        g_ptr_array_add(members, member);
    }
    pattern[bit] = '-';
}

void patterns_merge(GPtrArray *patterns)
{
    g_autoptr(GPtrArray) originals = g_ptr_array_copy(patterns, (GCopyFunc)(void (*)(void))g_strdup, NULL);
    g_autoptr(GHashTable) given = g_hash_table_new(g_str_hash, g_str_equal),
                          covered = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < originals->len; i++)
        g_hash_table_add(given, originals->pdata[i]);
    g_ptr_array_set_size(patterns, 0);
    for (uint32_t i = 0; i < originals->len; i++) {
        if (g_hash_table_contains(covered, originals->pdata[i]))
            continue;
        char *pattern = g_strdup(originals->pdata[i]);
        g_autoptr(GPtrArray) members = g_ptr_array_new();
        g_ptr_array_add(members, originals->pdata[i]);
        for (size_t bit = strlen(pattern); bit--;)
            if (pattern[bit] == '0' || pattern[bit] == '1')
                try_to_open(pattern, bit, members, given);
        for (uint32_t member = 0; member < members->len; member++)
            g_hash_table_add(covered, members->pdata[member]);
        g_ptr_array_add(patterns, pattern);
    }
}
