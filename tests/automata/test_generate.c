#include "support/test.h"

#include "automata/draw_sample.h"
#include "automata/minimise.h"
#include "automata/random_machine.h"
#include "automata/run_target.h"
#include "automata/simulate.h"

static uint32_t walk(const Machine *machine, uint32_t state, const uint32_t *word, uint32_t length)
{
    for (uint32_t position = 0; position < length; position++)
        state = machine->next[machine_transition(machine, state, word[position])];
    return state;
}

static const uint32_t *word_of(const Sample *sample, uint32_t sequence)
{
    return sample->input + sample->start[sequence];
}

static void assert_uses_every_transition(Machine *target, const Sample *sample)
{
    assert_int_equal(simulate_errors(target, sample).wrong_outputs, 0);
    simulate_count_support(target, sample);
    for (size_t transition = 0; transition < machine_transitions(target); transition++)
        assert_true(target->support[transition] > 0);
}

TEST(random_machines_are_minimal_and_of_the_size_asked)
{
    Random random = {1};
    for (uint32_t shape = 0; shape < 3 * 3 * 40; shape++) {
        uint32_t states = 1 + shape / 9, inputs = 1 + shape / 3 % 3;
        g_autoptr(Machine) machine = random_machine(shape % 3, states, inputs, 2, &random, NULL);
        g_autoptr(Machine) minimal = machine_minimise(machine);
        assert_true(machine_is_complete(machine));
        assert_int_equal(machine->states, states);
        assert_int_equal(minimal->states, states);
    }
    g_autoptr(Machine) abbadingo = random_machine(KIND_DFA, 64, 2, 2, &random, NULL);
    assert_int_equal(machine_depth(abbadingo), 10);
    assert_null(random_machine(KIND_MEALY, 2, 2, 1, &random, NULL));
    assert_null(random_machine(KIND_MEALY, 1 << 20, 1 << 20, 2, &random, NULL));
}

TEST(words_are_distinct_and_uniform)
{
    Random random = {2};
    g_autoptr(Machine) target = random_machine(KIND_DFA, 4, 2, 2, &random, NULL);
    int drawn[16] = {0};
    for (int round = 0; round < 3000; round++) {
        g_autoptr(Sample) sample =
            draw_sample(target, &(SampleShape){.sequences = 5, .length = 3}, &random, NULL);
        uint32_t present = 0;
        for (uint32_t sequence = 0; sequence < 5; sequence++) {
            uint32_t code = 1;
            for (uint32_t position = 0; position < sample_length(sample, sequence); position++)
                code = 2 * code + word_of(sample, sequence)[position];
            present |= 1U << code;
            drawn[code]++;
        }
        assert_int_equal(__builtin_popcount(present), 5);
        assert_int_equal(sample_known_outputs(sample), 5);
    }
    for (int code = 1; code < 16; code++)
        assert_in_range(drawn[code], 900, 1100);
    g_autoptr(GError) error = NULL;
    assert_null(draw_sample(target, &(SampleShape){.sequences = 16, .length = 3}, &random, &error));
    assert_contains(error->message, "fewer than 16 distinct words");
}

TEST(structurally_complete_words_end_in_every_state)
{
    Random random = {3};
    for (int round = 0; round < 8; round++) {
        g_autoptr(Machine) target = random_machine(KIND_DFA, 16, 2, 2, &random, NULL);
        SampleShape shape = {.sequences = 80, .length = NONE, .structurally_complete = true};
        g_autoptr(Sample) sample = draw_sample(target, &shape, &random, NULL);
        assert_int_equal(sample->sequences, 80);
        assert_uses_every_transition(target, sample);
        uint32_t ends = 0;
        for (uint32_t word = 0; word < sample->sequences; word++)
            ends |= 1U << walk(target, target->initial, word_of(sample, word), sample_length(sample, word));
        assert_int_equal(ends, 0xffff);
    }
}

TEST(covers_use_every_transition)
{
    Random random = {4};
    for (Kind kind = KIND_MEALY; kind <= KIND_DFA; kind++) {
        g_autoptr(Machine) target = random_machine(kind, 30, 3, 2, &random, NULL);
        g_autoptr(Sample) sample =
            draw_sample(target, &(SampleShape){DESIGN_COVER, .length = NONE}, &random, NULL);
        assert_uses_every_transition(target, sample);
    }
}

static bool starts_with(const Sample *sample, uint32_t sequence, const GArray *prefix)
{
    return sample_length(sample, sequence) >= prefix->len &&
           memcmp(word_of(sample, sequence), prefix->data, prefix->len * sizeof(uint32_t)) == 0;
}

/* Whether the sample shows different outputs after one continuation of `a` and of `b`. */
static bool tells_apart(const Sample *sample, const GArray *a, const GArray *b)
{
    for (uint32_t s = 0; s < sample->sequences; s++) {
        for (uint32_t t = 0; t < sample->sequences && starts_with(sample, s, a); t++) {
            if (!starts_with(sample, t, b))
                continue;
            for (uint32_t i = a->len, j = b->len;; i++, j++) {
                uint32_t x = *sample_output_at(sample, s, i), y = *sample_output_at(sample, t, j);
                if (x != NONE && y != NONE && x != y && (i > a->len || sample->kind != KIND_MEALY))
                    return true;
                if (i == sample_length(sample, s) || j == sample_length(sample, t) ||
                    word_of(sample, s)[i] != word_of(sample, t)[j])
                    break;
            }
        }
    }
    return false;
}

TEST(characteristic_samples_forbid_every_wrong_merge)
{
    Random random = {5};
    g_autoptr(GArray) through = word_new(), to = word_new();
    for (int round = 0; round < 60; round++) {
        g_autoptr(Machine) target = random_machine(round % 3, 1 + round / 5, 2, 2, &random, NULL);
        g_autoptr(Sample) sample = draw_sample(target, &(SampleShape){DESIGN_CHARACTERISTIC}, &random, NULL);
        assert_uses_every_transition(target, sample);
        g_autofree uint32_t *tree = access_tree(target);
        for (size_t transition = 0; transition < machine_transitions(target); transition++) {
            transition_word(target, tree, transition, through);
            for (uint32_t state = 0; state < target->states; state++) {
                access_word(target, tree, state, to);
                assert_int_equal(tells_apart(sample, through, to), state != target->next[transition]);
            }
        }
    }
}

TEST(samples_keep_to_defined_transitions)
{
    Random random = {6};
    for (int round = 0; round < 90; round++) {
        g_autoptr(Machine) target = random_machine(round % 3, 12, 3, 3, &random, NULL);
        for (int gap = 0; gap < 8; gap++)
            target->next[3 + random_below(&random, 33)] = NONE;
        g_autoptr(Sample) sample = draw_sample(target, &(SampleShape){round / 3 % 3, 4, 9}, &random, NULL);
        g_autoptr(Sample) predicted = simulate_predict(target, sample);
        assert_int_equal(simulate_errors(target, sample).wrong_outputs, 0);
        for (uint32_t step = 0; step < predicted->steps; step++)
            assert_int_not_equal(predicted->output[step], NONE);
    }
}

TEST(noise_has_the_stated_rate)
{
    Random random = {7};
    g_autoptr(Machine) target = random_machine(KIND_MEALY, 5, 2, 3, &random, NULL);
    SampleShape shape = {.sequences = 100, .length = 100, .noise = 0.1};
    g_autoptr(Sample) sample = draw_sample(target, &shape, &random, NULL);
    assert_in_range(simulate_errors(target, sample).wrong_outputs, 900, 1100);
}

TEST(test_words_are_unseen)
{
    Random random = {8};
    g_autoptr(Machine) target = random_machine(KIND_DFA, 32, 2, 2, &random, NULL);
    g_autoptr(Sample) test_set = draw_test_set(target, &random);
    g_autoptr(Sample) sample =
        draw_sample(target, &(SampleShape){.sequences = 5000, .length = NONE}, &random, NULL);
    g_autoptr(Sample) unseen = test_set_unseen(test_set, sample);
    assert_int_equal(unseen->sequences, 1800);
    g_autoptr(GHashTable) words = word_set_new();
    for (uint32_t word = 0; word < sample->sequences; word++)
        word_set_add(words, word_of(sample, word), sample_length(sample, word));
    for (uint32_t word = 0; word < unseen->sequences; word++)
        assert_true(word_set_add(words, word_of(unseen, word), sample_length(unseen, word)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_machines_are_minimal_and_of_the_size_asked),
        cmocka_unit_test(words_are_distinct_and_uniform),
        cmocka_unit_test(structurally_complete_words_end_in_every_state),
        cmocka_unit_test(covers_use_every_transition),
        cmocka_unit_test(characteristic_samples_forbid_every_wrong_merge),
        cmocka_unit_test(samples_keep_to_defined_transitions),
        cmocka_unit_test(noise_has_the_stated_rate),
        cmocka_unit_test(test_words_are_unseen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
