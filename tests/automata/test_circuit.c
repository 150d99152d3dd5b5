/* Work on cubes is checked against tables that are filled in vector by vector. */
#include "support/test.h"

#include "automata/circuit_compare.h"
#include "automata/circuit_table.h"
#include "automata/minimise.h"
#include "base/random.h"

#include <string.h>

enum { BITS = 4, VECTORS = 1 << BITS, STATES = 4, ROUNDS = 3000 };

typedef struct {
    uint32_t next;
    char output[3];
} Move;

static Move plain_step(const Circuit *circuit, uint32_t state, uint64_t vector)
{
    Move move = {NONE, "--"};
    for (uint32_t i = 0; i < circuit->rows->len; i++) {
        const CircuitRow *row = circuit_row(circuit, i);
        if ((row->from != state && row->from != NONE) || row->to == NONE ||
            (vector & row->input.fixed) != row->input.value)
            continue;
        move.next = row->to;
        for (int bit = 0; bit < 2; bit++)
            if (row->output[bit] != '-')
                move.output[bit] = row->output[bit];
    }
    return move;
}

static bool clash(const char *a, const char *b)
{
    return a[0] + b[0] == '0' + '1' || a[1] + b[1] == '0' + '1';
}

static void add_if_consistent(Circuit *circuit, CircuitRow row)
{
    for (uint32_t state = 0; state < STATES; state++)
        for (uint64_t vector = 0; vector < VECTORS; vector++) {
            Move move = plain_step(circuit, state, vector);
            if ((row.from == state || row.from == NONE) && (vector & row.input.fixed) == row.input.value &&
                move.next != NONE && (move.next != row.to || clash(move.output, row.output)))
                return;
        }
    circuit_add_row(circuit, row);
}

/* Rows overlap freely. Few outputs are 1, so that states are often alike. */
static void add_random_rows(Circuit *circuit, int tries, Random *random)
{
    static const char *const outputs[] = {"00", "00", "00", "00", "0-", "-0", "--", "0-", "1-", "01"};
    while (tries--) {
        uint64_t fixed = random_below(random, VECTORS);
        fixed &= random_below(random, VECTORS);
        CircuitRow row = {.input = {fixed, fixed & random_below(random, VECTORS)}, .support = NONE};
        row.from = random_chance(random, 0.05) ? NONE : random_below(random, STATES);
        row.to = random_below(random, STATES);
        row.output = outputs[random_below(random, G_N_ELEMENTS(outputs))];
        add_if_consistent(circuit, row);
    }
    circuit_sort(circuit);
}

static Circuit *empty_circuit(void)
{
    Circuit *circuit = circuit_new("f");
    circuit->input_bits = BITS;
    circuit->output_bits = 2;
    circuit->states = STATES;
    circuit->names = g_strsplit("a b c d", " ", -1);
    return circuit;
}

static Circuit *random_circuit(Random *random)
{
    Circuit *circuit = empty_circuit();
    add_random_rows(circuit, 4 << random_below(random, 6), random);
    return circuit;
}

/* The rows cut in two, with a few halves lost and a few rows added. */
static Circuit *variation(const Circuit *circuit, Random *random)
{
    Circuit *other = empty_circuit();
    for (uint32_t i = 0; i < 2 * circuit->rows->len; i++) {
        CircuitRow row = *circuit_row(circuit, i / 2);
        uint64_t bit = 1U << i / 2 % BITS & ~row.input.fixed;
        row.input = (Cube){row.input.fixed | bit, row.input.value | (i % 2 ? bit : 0)};
        if (!random_chance(random, 0.05))
            circuit_add_row(other, row);
    }
    add_random_rows(other, 4, random);
    return other;
}

static bool moves_differ(Move a, Move b)
{
    return (a.next == NONE) != (b.next == NONE) || clash(a.output, b.output);
}

static uint32_t shortest_difference(const Circuit *a, const Circuit *b)
{
    uint32_t depth[STATES * STATES] = {1};
    for (uint32_t length = 1; length <= STATES * STATES; length++)
        for (uint32_t pair = 0; pair < STATES * STATES; pair++)
            for (uint64_t vector = 0; depth[pair] == length && vector < VECTORS; vector++) {
                Move x = plain_step(a, pair / STATES, vector), y = plain_step(b, pair % STATES, vector);
                if (moves_differ(x, y))
                    return length;
                if (x.next != NONE && !depth[x.next * STATES + y.next])
                    depth[x.next * STATES + y.next] = length + 1;
            }
    return NONE;
}

TEST(witnesses_are_true_and_shortest)
{
    Random random = {1};
    int alike = 0, long_ones = 0;
    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(Circuit) a = random_circuit(&random), b = variation(a, &random);
        g_autoptr(Sample) witness = NULL;
        assert_true(circuit_distinguish(a, b, &witness, NULL));
        assert_int_equal(witness ? witness->steps : NONE, shortest_difference(a, b));
        alike += !witness;
        long_ones += witness && witness->steps > 1;
        Move x = {0}, y = {0};
        for (uint32_t step = 0; witness && step < witness->steps; step++) {
            uint64_t vector = g_ascii_strtoull(witness->inputs->names[witness->input[step]], NULL, 2);
            x = plain_step(a, x.next, vector);
            y = plain_step(b, y.next, vector);
            assert_int_equal(moves_differ(x, y), step + 1 == witness->steps);
        }
    }
    assert_true(alike > ROUNDS / 10 && long_ones > ROUNDS / 10);
}

TEST(tables_steps_and_completeness_follow_the_rows)
{
    Random random = {2};
    int complete_ones = 0;
    g_autoptr(GString) output = g_string_new(NULL);
    for (int round = 0; round < ROUNDS / 4; round++) {
        g_autoptr(Circuit) circuit = random_circuit(&random);
        g_autoptr(Machine) table = circuit_expand(circuit, NULL);
        bool all_defined = true, complete;
        for (uint32_t cell = 0; cell < STATES * VECTORS; cell++) {
            Move move = plain_step(circuit, cell / VECTORS, cell % VECTORS);
            g_autofree char *name = bits_format(cell % VECTORS, BITS);
            assert_int_equal(circuit_step(circuit, cell / VECTORS, name, output), move.next);
            all_defined &= move.next != NONE;
            if (move.next == NONE)
                continue;
            assert_string_equal(output->str, move.output);
            size_t transition = machine_transition(table, cell / VECTORS, alphabet_find(table->inputs, name));
            assert_int_equal(table->next[transition], move.next);
            assert_string_equal(table->outputs->names[table->output[transition]],
                                g_strdelimit(move.output, "-", '0'));
        }
        assert_true(circuit_is_complete(circuit, &complete, NULL));
        assert_int_equal(complete, all_defined);
        complete_ones += complete;
    }
    assert_in_range(complete_ones, ROUNDS / 40, ROUNDS / 5);
}

TEST(minimising_needs_no_hint_of_the_vectors)
{
    Random random = {3};
    int merged = 0;
    g_autoptr(Alphabet) no_vectors = alphabet_numbered(0);
    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(Circuit) circuit = random_circuit(&random);
        g_autoptr(Circuit) minimal = circuit_minimise(circuit, no_vectors, NULL);
        g_autoptr(Machine) table = circuit_expand(circuit, NULL), expected = machine_minimise(table);
        g_autoptr(Machine) reachable = machine_reachable(table);
        assert_int_equal(minimal->states, expected->states);
        assert_int_equal(shortest_difference(circuit, minimal), NONE);
        assert_true(circuit_check_overlaps(minimal, NULL));
        merged += minimal->states < reachable->states;
    }
    assert_true(merged > ROUNDS / 50);
}

/* Listing the pieces that these rows cut the inputs into would take 2^32 steps. */
TEST(a_sum_of_products_on_64_bits_is_no_burden)
{
    g_autoptr(Circuit) circuit = empty_circuit();
    circuit->input_bits = 64;
    for (int pair = 0; pair < 32; pair++)
        circuit_add_row(circuit, (CircuitRow){{3ULL << 2 * pair, 3ULL << 2 * pair}, 0, 0, "1-", NONE, 0});
    g_autoptr(Sample) witness = NULL;
    bool complete;
    assert_true(circuit_distinguish(circuit, circuit, &witness, NULL) && !witness);
    assert_true(circuit_is_complete(circuit, &complete, NULL) && !complete);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(witnesses_are_true_and_shortest),
        cmocka_unit_test(tables_steps_and_completeness_follow_the_rows),
        cmocka_unit_test(minimising_needs_no_hint_of_the_vectors),
        cmocka_unit_test(a_sum_of_products_on_64_bits_is_no_burden),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
