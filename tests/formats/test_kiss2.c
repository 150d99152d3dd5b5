#include "support/machine_text.h"
#include "support/test.h"

#include "automata/minimise.h"
#include "base/random.h"

TEST(cubes_stars_and_dont_cares)
{
    assert_reads_as(".i 2\n.o 2\n1- * a 0-\n00 b a 11\n01 * * --\n", NULL,
                    "mealy >a: 10/00>a 11/00>a; b: 00/11>a 10/00>a 11/00>a");
    assert_reads_as(".i 1\n.o 2\n- a a 1-\n1 a a -1\n", NULL, "mealy >a: 0/10>a 1/11>a");
}

TEST(headers_as_people_write_them)
{
    const char *expected = "mealy a: 0/1>b; >b: 1/0>a";
    assert_reads_as("# c\n\n.I 1 \n.O 1\n.p 7\n.s 9\n.R b\n 0\ta  b 1 # c\n\n1 b a 0", NULL, expected);
    assert_reads_as(".model m\n.start_kiss\n.r b\n0 a b 1\n1 b a 0\n.end_kiss\n.names x\n1 1\n", NULL,
                    expected);
    assert_reads_as(".i 1\n0 a b 1\n1 b a 0\n.e\n", &(ReadOptions){.initial = "b"}, expected);
}

TEST(the_dialects_of_sis_and_yosys)
{
    assert_reads_as(".i 1\n1 ANY a 0\n0 a b 1\n0 b ANY 0\n", NULL, "mealy >a: 0/1>b 1/0>a; b: 1/0>a");
    assert_reads_as(".i 0\n.o 2\n a b 1x\n b a 01\n", NULL, "mealy >a: 0/10>b 1/10>b; b: 0/01>a 1/01>a");
    assert_reads_as(".i 1\n.o 0\n1 a a \n", NULL, "mealy >a: 1/0>a");
    assert_reads_as(".i 0\n.o 0\n a a \n", NULL, "mealy >a: 0/0>a 1/0>a");
    const char *no_reset = ".i 1\n.r s-1\n1 s0 s1 0\n";
    assert_reads_as(no_reset, &(ReadOptions){.initial = "s1"}, "mealy s0: 1/0>s1; >s1:");
    assert_refused(no_reset, "f:2: the circuit has no reset state; name the start with --initial");
}

TEST(refusals_name_the_cause)
{
    assert_refused(".i 2\n1- a a 0\n-1 a b 0\n",
                   "f:3: not deterministic: state 'a' has another next state for input '11' in line 2");
    assert_refused(".i 1\n- * a 1-\n1 a a -1\n1 a a -0\n",
                   "f:4: not deterministic: state 'a' has another output");
    assert_refused(".i 14\n1------------- a a 0\n-------------1 a a 1\n", "input '10000000000001' in line 2");
    assert_refused(".i 2\n1 a a 0\n", "f:2: expected 2 input bits");
    assert_refused(".i 1\n.o 1\n1 a a 2\n", "f:3: expected 1 output bit");
    assert_refused(".i 1\n1 a 0\n", "f:2: expected these fields: inputs, state, next state, outputs");
    assert_refused(".i 1\n.r z\n1 a a 0\n", "f:2: there is no state 'z'");
    assert_refused(".i 1\n1 a a 0\n.i 2\n", "f:3: 2 input bits, but 1 before");
    assert_refused("# bench: input 0 \"x\"\n.i 2\n11 a a 1\n", "no vector of 2 bits");
    assert_refused(".i 65\n", "f:1: input bits");
    assert_refused(".i 1\n.o 1\n", "no rows");
    assert_refused("# bench: moore 0\n.i 1\n1 a a 1\n", "state 'a' has two outputs");
}

TEST(tables_past_the_limit_are_refused_before_they_are_built)
{
    g_autoptr(GString) text = g_string_new(".i 12\n");
    for (int state = 0; state < 33000; state++)
        g_string_append_printf(text, "------------ a%d b%d 0\n", state, state);
    assert_refused(text->str, "66000 states with 4096 inputs are past the limit");
}

enum { BITS = 6, STATES = 5 };

/* Splits the cube at random into rows. Each goes into `wide` too, behind bits that nothing depends on. */
static void add_rows(GString *narrow, GString *wide, char *cube, uint32_t state, Random *random)
{
    uint32_t bit = random_below(random, BITS);
    if (cube[bit] == '-' && random_chance(random, 0.6)) {
        for (cube[bit] = '0'; cube[bit] <= '1'; cube[bit]++)
            add_rows(narrow, wide, cube, state, random);
        cube[bit] = '-';
        return;
    }
    size_t start = narrow->len;
    uint32_t next = random_below(random, STATES);
    g_string_append_printf(narrow, "%s q%u q%u %d\n", cube, state, next, random_chance(random, 0.2));
    g_string_append_printf(wide, "--------------------%s", narrow->str + start);
}

static uint32_t minimal_states(const GString *text)
{
    g_autoptr(Document) document = document_parse("f", text->str, text->len, NULL, NULL);
    assert_non_null(document);
    assert_true(machine_is_complete(document->machine));
    g_autoptr(Machine) minimal = machine_minimise(document->machine);
    return minimal->states;
}

TEST(a_wide_circuit_keeps_its_states_apart)
{
    Random random = {1};
    for (int round = 0; round < 500; round++) {
        g_autoptr(GString) narrow = g_string_new(".o 1\n"), wide = g_string_new(".o 1\n");
        for (uint32_t state = 0; state < STATES; state++)
            add_rows(narrow, wide, (char[]){"------"}, state, &random);
        assert_int_equal(minimal_states(wide), minimal_states(narrow));
    }
}

TEST(a_wide_circuit_fires_every_row)
{
    enum { ROWS = 2000, WIDTH = 40 };
    g_autoptr(GString) text = g_string_new(".o 1\n");
    Random random = {2};
    for (uint32_t row = 0; row < ROWS; row++) {
        for (int bit = 0; bit < WIDTH; bit++)
            g_string_append_c(text, "01------"[random_below(&random, 8)]);
        g_string_append_printf(text, " q%u q%u 0\n", row, row + 1);
    }
    g_autoptr(Document) document = document_parse("f", text->str, text->len, NULL, NULL);
    g_autoptr(Machine) reachable = machine_reachable(document->machine);
    assert_int_equal(reachable->states, ROWS + 1);
    assert_true(reachable->inputs->size < ROWS / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cubes_stars_and_dont_cares),
        cmocka_unit_test(headers_as_people_write_them),
        cmocka_unit_test(the_dialects_of_sis_and_yosys),
        cmocka_unit_test(refusals_name_the_cause),
        cmocka_unit_test(tables_past_the_limit_are_refused_before_they_are_built),
        cmocka_unit_test(a_wide_circuit_keeps_its_states_apart),
        cmocka_unit_test(a_wide_circuit_fires_every_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
