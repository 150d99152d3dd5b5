#include "support/test.h"

#include "automata/circuit.h"
#include "automata/contradiction.h"
#include "automata/interner.h"
#include "automata/relevant_bits.h"
#include "base/random.h"

enum { BITS = 14 };

/* Returns the output, and moves the state on. */
typedef uint32_t (*Design)(uint32_t *state, uint32_t input);

static Signals *one_signal(const char *name, uint32_t width)
{
    Signals *signals = signals_new();
    signals_add(signals, name, width);
    return signals;
}

static Sample *capture(Design design, uint32_t sequences, uint32_t length)
{
    Random random = {1};
    Sample *sample = sample_new(KIND_MEALY, NULL, NULL);
    g_autoptr(Interner) vectors = interner_new();
    for (uint32_t sequence = 0; sequence < sequences; sequence++) {
        sample_add_sequence(sample, NONE, 0);
        for (uint32_t state = 0, step = 0; step < length; step++) {
            uint32_t input = random_below(&random, 1 << BITS);
            g_autofree char *bits = bits_format(input, BITS);
            sample_add_step(sample, interner_add(vectors, bits, BITS), design(&state, input));
        }
    }
    sample->inputs = interner_alphabet(vectors, sample->input, sample->steps);
    sample->inputs->signals = one_signal("x", BITS);
    sample->outputs = alphabet_numbered(2);
    sample->outputs->signals = one_signal("y", 1);
    return sample;
}

static void expect_bits(Design design, uint32_t sequences, uint32_t length, const char *expected)
{
    g_autoptr(Sample) sample = capture(design, sequences, length),
                      narrow = sample_on_relevant_bits(sample, false);
    g_autofree char *bits = signals_list_relevant(narrow->inputs->signals, narrow->inputs->names[0]);
    assert_string_equal(bits, expected);
    assert_false(contradiction_find(narrow, &(Contradiction){0}));
    for (uint32_t step = 0; step < sample->steps; step++)
        assert_int_equal(alphabet_find(narrow->inputs, sample->inputs->names[sample->input[step]]),
                         narrow->input[step]);
}

static uint32_t running_parity(uint32_t *state, uint32_t input)
{
    return *state ^= __builtin_parity(input & 0x409);
}

static uint32_t timer(uint32_t *state, uint32_t input)
{
    *state = *state ? (*state + 1) % 12 : input >> 5 & 1;
    return *state == 11;
}

static uint32_t divider(uint32_t *state, G_GNUC_UNUSED uint32_t input)
{
    return ++*state % 3 == 0;
}

static uint32_t rare_exception(G_GNUC_UNUSED uint32_t *state, uint32_t input)
{
    return input & 1 || (input & 0x3e) == 0x3e;
}

TEST(bits_are_found_through_parity_and_delay)
{
    expect_bits(running_parity, 1, 1000, "x[10] x[3] x[0]");
    expect_bits(timer, 4, 500, "x[5]");
    expect_bits(divider, 1, 300, "none");
}

TEST(a_contradiction_brings_in_bits_that_seldom_matter)
{
    g_autoptr(Sample) sample = capture(rare_exception, 150, 1);
    g_autoptr(Sample) consistent = sample_on_relevant_bits(sample, false),
                      noisy = sample_on_relevant_bits(sample, true);
    assert_true(contradiction_find(noisy, &(Contradiction){0}));
    assert_false(contradiction_find(consistent, &(Contradiction){0}));
}

TEST(a_short_sample_keeps_all_bits)
{
    g_autoptr(Sample) sample = capture(running_parity, 1, 18);
    assert_null(sample_on_relevant_bits(sample, false));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bits_are_found_through_parity_and_delay),
        cmocka_unit_test(a_contradiction_brings_in_bits_that_seldom_matter),
        cmocka_unit_test(a_short_sample_keeps_all_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
