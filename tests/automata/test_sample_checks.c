#include "automata/contradiction.h"
#include "automata/guesses.h"
#include "automata/holdout.h"
#include "automata/sample_order.h"
#include "automata/simulate.h"
#include "support/awkward_machine.h"
#include "support/test.h"

#include <string.h>

enum { ROUNDS = 1500 };

/* Nearly every input and output is 0, so sequences share prefixes longer than a sort key. */
static Sample *draw_similar_sequences(Random *random)
{
    g_autoptr(Alphabet) inputs = alphabet_numbered(1 + random_below(random, 9)),
                        outputs = alphabet_numbered(3);
    Sample *sample = sample_new(KIND_MOORE, inputs, outputs);
    uint32_t longest = random_chance(random, 0.5) ? 4 : 80;
    /* Large samples are sorted in another way. */
    uint32_t count = random_chance(random, 0.01) ? 200 : random_below(random, 12);
    for (uint32_t sequence = 0; sequence < count; sequence++) {
        uint32_t length = random_below(random, longest);
        sample_add_sequence(sample, NONE, 0);
        for (uint32_t step = 0; step < length; step++)
            sample_add_step(sample, random_below(random, longest) ? 0 : random_below(random, inputs->size),
                            NONE);
        for (uint32_t position = 0; position <= length; position++)
            if (random_chance(random, 0.7))
                *sample_output_at(sample, sequence, position) =
                    random_below(random, 3 * longest) ? 0 : random_below(random, 3);
    }
    return sample;
}

static bool disagree(const Sample *sample, uint32_t a, uint32_t b, uint32_t position)
{
    if (position > sample_common_prefix(sample, a, b))
        return false;
    uint32_t x = *sample_output_at(sample, a, position), y = *sample_output_at(sample, b, position);
    return x != y && x != NONE && y != NONE;
}

static uint32_t first_to_contradict(const Sample *sample)
{
    for (uint32_t later = 0; later < sample->sequences; later++)
        for (uint32_t earlier = 0; earlier < later; earlier++)
            for (uint32_t position = 0; position <= sample_length(sample, later); position++)
                if (disagree(sample, earlier, later, position))
                    return later;
    return NONE;
}

static Sample *sample_sorted(const Sample *sample)
{
    g_autofree uint32_t *order = sample_order(sample);
    return sample_select(sample, order, sample->sequences);
}

TEST(contradictions_are_those_of_all_pairs)
{
    Random random = {1};
    int contradictory = 0;
    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(Sample) sample = draw_similar_sequences(&random);
        Contradiction found;
        bool any = contradiction_find(sample, &found);
        assert_int_equal(any ? found.later : NONE, first_to_contradict(sample));
        assert_true(!any || (found.earlier < found.later &&
                             disagree(sample, found.earlier, found.later, found.position)));
        contradictory += any;
    }
    assert_in_range(contradictory, ROUNDS / 5, ROUNDS * 4 / 5);
}

static bool same_values(const uint32_t *a, const uint32_t *b, uint32_t count)
{
    return !count || memcmp(a, b, count * sizeof *a) == 0;
}

TEST(sorting_undoes_any_shuffle)
{
    Random random = {2};
    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(Sample) sample = draw_similar_sequences(&random);
        g_autofree uint32_t *shared = NULL, *order = sample_order_with_prefixes(sample, &shared);
        for (uint32_t i = 1; i < sample->sequences; i++) {
            uint32_t a = order[i - 1], b = order[i], common = sample_common_prefix(sample, a, b);
            assert_int_equal(shared[i], common);
            assert_true(common == sample_length(sample, a) ||
                        (common < sample_length(sample, b) && sample->input[sample->start[a] + common] <
                                                                  sample->input[sample->start[b] + common]));
        }
        random_shuffle(&random, order, sample->sequences);
        g_autoptr(Sample) shuffled = sample_select(sample, order, sample->sequences);
        g_autoptr(Sample) a = sample_sorted(sample), b = sample_sorted(shuffled);
        assert_true(same_values(a->start, b->start, a->sequences) &&
                    same_values(a->input, b->input, a->steps));
        assert_true(same_values(a->output, b->output, a->steps) &&
                    same_values(a->initial_output, b->initial_output, a->sequences));
    }
}

TEST(holdout_keeps_identical_sequences_together)
{
    g_autoptr(Alphabet) symbols = alphabet_numbered(10);
    g_autoptr(Sample) sample = sample_new(KIND_MEALY, symbols, symbols);
    for (uint32_t sequence = 0; sequence < 30; sequence++) {
        sample_add_sequence(sample, NONE, 0);
        sample_add_step(sample, sequence / 3, 0);
    }
    uint32_t ever_held = 0;
    for (uint64_t seed = 0; seed < 50; seed++) {
        g_autoptr(Sample) kept = NULL, held = NULL;
        assert_true(holdout_split(sample, REPEATS_COUNT_ONCE, 0.2, &(Random){seed}, &kept, &held, NULL));
        assert_int_equal(held->sequences, 6);
        assert_int_equal(kept->sequences, 24);
        uint32_t inputs = 0;
        for (uint32_t step = 0; step < held->steps; step++)
            inputs |= 1U << held->input[step];
        for (uint32_t step = 0; step < kept->steps; step++)
            assert_false(inputs >> kept->input[step] & 1);
        ever_held |= inputs;
    }
    assert_int_equal(ever_held, 0x3ff);
}

/* Random inputs with the machine's answers. A DFA's words that it cannot follow are negative. */
static Sample *draw_answers(const Machine *machine, Random *random)
{
    g_autoptr(Sample) inputs = sample_new(machine->kind, machine->inputs, machine->outputs);
    for (uint32_t sequence = 0; sequence < 4; sequence++) {
        sample_add_sequence(inputs, NONE, 0);
        for (uint32_t steps = random_below(random, 4); steps-- && machine->inputs->size;)
            sample_add_step(inputs, random_below(random, machine->inputs->size), NONE);
    }
    Sample *answers = simulate_predict(machine, inputs);
    for (uint32_t word = 0; machine->kind == KIND_DFA && word < answers->sequences; word++)
        if (sample_label(answers, word) == NONE)
            *sample_output_at(answers, word, sample_length(answers, word)) = REJECT;
    return answers;
}

TEST(guesses_come_and_go_without_changing_the_answers)
{
    Random random = {3};
    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(Machine) answer = awkward_machine(&random);
        g_autoptr(Sample) sample = draw_answers(answer, &random);
        g_autoptr(Machine) seen = machine_without_guesses(answer, sample);
        g_autoptr(Machine) complete = machine_completed(answer, sample);
        assert_int_equal(simulate_errors(seen, sample).wrong_outputs, 0);
        assert_int_equal(simulate_errors(complete, sample).wrong_outputs, 0);
        assert_true(machine_is_complete(complete));
        assert_true(seen->states <= answer->states);
        assert_true(complete->states <= answer->states + (answer->kind == KIND_DFA));
        for (size_t transition = 0; transition < machine_transitions(seen); transition++)
            assert_int_equal(seen->next[transition] != NONE, seen->support[transition] > 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(contradictions_are_those_of_all_pairs),
        cmocka_unit_test(sorting_undoes_any_shuffle),
        cmocka_unit_test(holdout_keeps_identical_sequences_together),
        cmocka_unit_test(guesses_come_and_go_without_changing_the_answers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
