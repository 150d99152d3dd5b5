#include "support/test.h"

#include "automata/interner.h"
#include "base/random.h"

TEST(agrees_with_a_hash_table)
{
    g_autoptr(Interner) interner = interner_new();
    g_autoptr(GHashTable) expected = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Random random = {1};
    for (int round = 0; round < 50000; round++) {
        char bytes[24];
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = random_chance(&random, 0.15) ? '\xe9' : 'a';
        size_t length = random_below(&random, sizeof bytes);
        g_autofree char *name = g_strndup(bytes, length);
        if (!g_hash_table_contains(expected, name))
            g_hash_table_insert(expected, g_strdup(name), GUINT_TO_POINTER(g_hash_table_size(expected)));
        uint32_t number = interner_add(interner, bytes, length);
        assert_int_equal(number, GPOINTER_TO_UINT(g_hash_table_lookup(expected, name)));
        assert_string_equal(interner_name(interner, number), name);
    }
    assert_int_equal(interner_size(interner), g_hash_table_size(expected));
}

TEST(renumbers_into_sorted_order)
{
    g_autoptr(Interner) interner = interner_new();
    uint32_t symbols[] = {0, NONE, 1, 2};
    interner_add(interner, "c", 1);
    interner_add(interner, "a", 1);
    interner_add(interner, "b", 1);
    g_autoptr(Alphabet) alphabet = interner_alphabet(interner, symbols, 4);
    assert_memory_equal(symbols, ((uint32_t[]){2, NONE, 0, 1}), sizeof symbols);
    assert_string_equal(alphabet->names[2], "c");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_a_hash_table),
        cmocka_unit_test(renumbers_into_sorted_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
