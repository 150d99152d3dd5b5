#include "support/test.h"

#include "automata/compare.h"
#include "automata/minimise.h"
#include "automata/simulate.h"
#include "base/random.h"

enum { MOST_STATES = 7, INPUTS = 2, ROUNDS = 6000, CORRIDOR = 36 };

/* Skewed outputs make equivalent states and late differences common. */
static Machine *sloppy_machine(Kind kind, double gaps, Random *random)
{
    g_autoptr(Alphabet) symbols = alphabet_numbered(INPUTS);
    Machine *machine = machine_new(kind, 1 + random_below(random, MOST_STATES), symbols, symbols);
    machine->initial = random_below(random, machine->states);
    for (size_t transition = 0; transition < machine_transitions(machine); transition++)
        machine->next[transition] =
            random_chance(random, gaps) ? NONE : random_below(random, machine->states);
    for (size_t slot = 0; slot < machine_slots(machine); slot++)
        machine->output[slot] = random_chance(random, gaps / 2) ? NONE : random_chance(random, 0.15);
    return machine;
}

/* The table-filling algorithm. */
static uint32_t count_behaviours(const Machine *machine)
{
    bool differ[MOST_STATES + CORRIDOR][MOST_STATES + CORRIDOR] = {{false}};
    for (uint32_t round = 0; round <= machine->states; round++) {
        for (uint32_t pair = 0; pair < machine->states * machine->states; pair++) {
            uint32_t p = pair / machine->states, q = pair % machine->states;
            differ[p][q] |= machine->kind != KIND_MEALY && machine->output[p] != machine->output[q];
            for (uint32_t input = 0; input < INPUTS; input++) {
                uint32_t a = p * INPUTS + input, b = q * INPUTS + input;
                uint32_t x = machine->next[a], y = machine->next[b];
                differ[p][q] |= machine_step_output(machine, a) != machine_step_output(machine, b) ||
                                (x == NONE || y == NONE ? x != y : differ[x][y]);
            }
        }
    }
    uint32_t count = 0;
    for (uint32_t p = 0; p < machine->states; p++) {
        uint32_t first_alike = 0;
        while (differ[p][first_alike])
            first_alike++;
        count += first_alike == p;
    }
    return count;
}

static bool contradicts(const Machine *other, uint32_t expected, uint32_t answer)
{
    return expected != NONE && expected != (answer == NONE && other->kind == KIND_DFA ? REJECT : answer);
}

/* The sets of pairs that each length reaches, with MOST_STATES for a lost `other`. Returns NONE if alike. */
static uint32_t shortest_difference(const Machine *target, const Machine *other)
{
    if (contradicts(other, machine_initial_output(target), machine_initial_output(other)))
        return 0;
    uint64_t pairs = 1ULL << (target->initial * 8 + other->initial);
    for (uint32_t length = 1; length <= 64; length++) {
        uint64_t next_pairs = pairs;
        for (uint32_t move = 0; move < 64 * INPUTS; move++) {
            uint32_t pair = move / INPUTS, a = pair / 8 * INPUTS + move % INPUTS;
            uint32_t b = pair % 8 * INPUTS + move % INPUTS;
            if (!(pairs >> pair & 1) || target->next[a] == NONE)
                continue;
            bool lost = pair % 8 == MOST_STATES || other->next[b] == NONE;
            if (contradicts(other, machine_step_output(target, a),
                            lost ? NONE : machine_step_output(other, b)))
                return length;
            next_pairs |= 1ULL << (target->next[a] * 8 + (lost ? MOST_STATES : other->next[b]));
        }
        pairs = next_pairs;
    }
    return NONE;
}

TEST(minimising_agrees_with_table_filling)
{
    Random random = {1};
    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(Machine) machine = sloppy_machine(round % 3, round % 2 * 0.15, &random);
        g_autoptr(Machine) reachable = machine_reachable(machine);
        g_autoptr(Machine) minimal = machine_minimise(machine);
        assert_int_equal(minimal->states, count_behaviours(reachable));
        assert_int_equal(shortest_difference(machine, minimal), NONE);
        assert_int_equal(shortest_difference(minimal, machine), NONE);
    }
}

/* The same machine behind a row of states that look alike for a long while. */
static Machine *behind_corridor(const Machine *room)
{
    Machine *machine = machine_new(room->kind, room->states + CORRIDOR, room->inputs, room->outputs);
    memcpy(machine->next, room->next, machine_transitions(room) * sizeof *room->next);
    memcpy(machine->output, room->output, machine_slots(room) * sizeof *room->output);
    for (uint32_t state = room->states; state < machine->states; state++)
        machine->next[machine_transition(machine, state, 0)] =
            state == room->states ? room->initial : state - 1;
    machine->initial = machine->states - 1;
    return machine;
}

TEST(late_differences_are_found)
{
    Random random = {4};
    for (int round = 0; round < ROUNDS / 20; round++) {
        g_autoptr(Machine) room = sloppy_machine(round % 3, round % 2 * 0.15, &random);
        g_autoptr(Machine) machine = behind_corridor(room), reachable = machine_reachable(machine);
        g_autoptr(Machine) minimal = machine_minimise(machine);
        assert_int_equal(minimal->states, count_behaviours(reachable));
        assert_null(machine_distinguish(machine, minimal));
    }
}

TEST(distinguishing_inputs_are_shortest)
{
    Random random = {2};
    int alike = 0, long_ones = 0;
    for (int round = 0; round < 4 * ROUNDS; round++) {
        g_autoptr(Machine) target = sloppy_machine(round % 3, round % 2 * 0.15, &random);
        g_autoptr(Machine) other = round % 5 ? machine_copy(target) : sloppy_machine(round % 3, 0.1, &random);
        for (int change = 0; change < 2; change++)
            other->next[random_below(&random, other->states * INPUTS)] =
                random_chance(&random, 0.2) ? NONE : random_below(&random, other->states);
        uint32_t expected = shortest_difference(target, other);
        g_autoptr(Sample) found = machine_distinguish(target, other);
        assert_int_equal(found ? found->steps : NONE, expected);
        alike += !found;
        if (found) {
            long_ones += found->steps > 3;
            assert_int_equal(simulate_errors(target, found).wrong_outputs, 0);
            assert_int_equal(simulate_errors(other, found).wrong_outputs, 1);
        }
    }
    assert_true(alike > 1000 && long_ones > 200);
}

static Machine *counter(uint32_t states, uint32_t period)
{
    g_autoptr(Alphabet) tick = alphabet_numbered(1), bits = alphabet_numbered(2);
    Machine *machine = machine_new(KIND_MEALY, states, tick, bits);
    for (uint32_t state = 0; state < states; state++) {
        machine->next[state] = (state + 1) % states;
        machine->output[state] = state % period == period - 1;
    }
    return machine;
}

/* Quadratic algorithms would not finish these. */
TEST(long_cycles_minimise_and_compare)
{
    g_autoptr(Machine) twice = counter(200000, 100000);
    g_autoptr(Machine) minimal = machine_minimise(twice);
    assert_int_equal(minimal->states, 100000);
    g_autoptr(Machine) a = counter(2 * 50021, 2), b = counter(2 * 50023, 2);
    assert_null(machine_distinguish(a, b));
}

TEST(symbols_match_by_name)
{
    g_autoptr(Alphabet) inputs = alphabet_new((const char *[]){"b", "a"}, 2, NULL);
    g_autoptr(Alphabet) more = alphabet_new((const char *[]){"b", "a", "A"}, 3, NULL);
    g_autoptr(Alphabet) labels = alphabet_numbered(2);
    g_autoptr(Machine) only_a = machine_new(KIND_DFA, 1, inputs, labels);
    only_a->next[alphabet_find(inputs, "a")] = 0;
    only_a->output[0] = ACCEPT;
    g_autoptr(Sample) words = sample_new(KIND_DFA, more, labels);
    for (uint32_t symbol = 0; symbol < 3; symbol++) {
        sample_add_sequence(words, NONE, 0);
        sample_add_step(words, symbol, g_str_equal(more->names[symbol], "a"));
    }
    /* "b" is rejected by convention, but "A" is no symbol of the machine. */
    assert_int_equal(simulate_errors(only_a, words).wrong_sequences, 1);
    assert_float_equal(simulate_accuracy(only_a, words), 2.0 / 3, 1e-6);
    g_autoptr(Sample) predicted = simulate_predict(only_a, words);
    assert_memory_equal(predicted->output, ((uint32_t[]){NONE, ACCEPT, NONE}), 3 * sizeof(uint32_t));
    simulate_count_support(only_a, words);
    assert_memory_equal(only_a->support, ((uint32_t[]){1, 0}), 2 * sizeof(uint32_t));
    g_autoptr(Machine) baseline = simulate_one_state_machine(words);
    assert_int_equal(baseline->output[0], REJECT);
}

/* With gaps, unknown outputs, and symbols that the machine lacks. */
TEST(long_samples_are_counted_as_step_by_step)
{
    Random random = {5};
    g_autoptr(Alphabet) symbols = alphabet_numbered(INPUTS + 1);
    for (uint32_t round = 0; round < 300; round++) {
        g_autoptr(Machine) machine = sloppy_machine(round % 3, 0.1, &random);
        g_autoptr(Sample) sample = sample_new(machine->kind, symbols, symbols);
        while (sample->steps < 400) {
            sample_add_sequence(sample, random_chance(&random, 0.5) ? NONE : random_below(&random, 2), 0);
            while (random_chance(&random, 0.8))
                sample_add_step(sample, random_chance(&random, 0.05) ? INPUTS : random_below(&random, INPUTS),
                                random_chance(&random, 0.5) ? NONE : random_below(&random, INPUTS + 1));
        }
        /* One sequence is too short for the table. */
        Errors fast = simulate_errors(machine, sample), plain = {0};
        for (uint32_t sequence = 0; sequence < sample->sequences; sequence++) {
            g_autoptr(Sample) one = sample_select(sample, &sequence, 1);
            Errors errors = simulate_errors(machine, one);
            plain.wrong_sequences += errors.wrong_sequences;
            plain.wrong_outputs += errors.wrong_outputs;
            plain.wrong_positives += errors.wrong_positives;
        }
        assert_memory_equal(&fast, &plain, sizeof fast);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(minimising_agrees_with_table_filling),
        cmocka_unit_test(late_differences_are_found),
        cmocka_unit_test(distinguishing_inputs_are_shortest),
        cmocka_unit_test(long_cycles_minimise_and_compare),
        cmocka_unit_test(symbols_match_by_name),
        cmocka_unit_test(long_samples_are_counted_as_step_by_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
