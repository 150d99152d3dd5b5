#include "automata/draw_sample.h"
#include "automata/follow.h"
#include "automata/holdout.h"
#include "automata/random_machine.h"
#include "automata/simulate.h"
#include "support/awkward_machine.h"
#include "support/test.h"

enum { FAR = 1 << 20 };

static void note_finding(const FollowFinding *finding, void *notes)
{
    g_string_append_printf(notes, "%u:%u%c ", finding->sequence, finding->position,
                           finding->kind == FINDING_WRONG ? 'w' : 'u');
}

/* A doubt for every state of a Mealy machine, with no list and no shortcut. Returns 'w', 'u' or 0. */
static char plain_step(const Machine *machine, uint32_t *doubt, uint32_t input, uint32_t output)
{
    uint32_t after[64], least = FAR;
    bool all_contradict = true;
    for (uint32_t to = 0; to < machine->states; to++) {
        after[to] = FAR;
        for (uint32_t from = 0; from < machine->states; from++) {
            size_t transition = machine_transition(machine, from, input);
            bool seen = machine->next[transition] != NONE,
                 fits = seen && machine->output[transition] == output;
            if (doubt[from] > FOLLOW_MARGIN)
                continue;
            all_contradict &= seen && !fits;
            if (!seen || machine->next[transition] == to)
                after[to] = MIN(after[to], doubt[from] + !fits);
        }
        least = MIN(least, after[to]);
    }
    for (uint32_t state = 0; state < machine->states; state++)
        doubt[state] = after[state] - least;
    return (char)(!least ? 0 : all_contradict ? 'w' : 'u');
}

static void plain_follow(const Machine *machine, const Sample *sample, bool mid_run, GString *notes)
{
    for (uint32_t sequence = 0; sequence < sample->sequences; sequence++) {
        uint32_t doubt[64], first = sample->start[sequence];
        for (uint32_t state = 0; state < machine->states; state++)
            doubt[state] = mid_run || state == machine->initial ? 0 : FAR;
        for (uint32_t step = first; step < sample->start[sequence + 1]; step++) {
            char finding = plain_step(machine, doubt, sample->input[step], sample->output[step]);
            if (finding)
                g_string_append_printf(notes, "%u:%u%c ", sequence, step - first + 1, finding);
        }
    }
}

static Machine *with_gaps(const Machine *target, uint32_t gaps, Random *random)
{
    Machine *machine = machine_copy(target);
    while (gaps--)
        machine->next[random_below64(random, machine_transitions(machine))] = NONE;
    return machine;
}

TEST(findings_are_those_of_a_plain_follower)
{
    for (uint32_t seed = 0; seed < 200; seed++) {
        Random random = {seed};
        g_autoptr(Machine) target = random_machine(KIND_MEALY, 2 + seed % 12, 3, 3, &random, NULL);
        g_autoptr(Machine) machine = with_gaps(target, seed % 7, &random);
        g_autoptr(Sample) sample =
            draw_sample(target, &(SampleShape){.sequences = 2, .length = 100, .noise = 0.05}, &random, NULL);
        g_autoptr(GString) ours = g_string_new(NULL), plain = g_string_new(NULL);
        follow_sample(&(Following){machine, NULL, seed % 2, note_finding, ours}, sample);
        plain_follow(machine, sample, seed % 2, plain);
        assert_string_equal(ours->str, plain->str);
    }
}

TEST(the_same_sequences_are_wrong_as_in_the_simulator)
{
    for (uint32_t seed = 0; seed < 2000; seed++) {
        Random random = {seed};
        g_autoptr(Machine) machine = awkward_machine(&random);
        if (!machine->inputs->size || !machine->outputs->size)
            continue;
        g_autoptr(Sample) sample = sample_new(machine->kind, machine->inputs, machine->outputs);
        for (uint32_t sequence = 0; sequence < 8; sequence++) {
            sample_add_sequence(sample, NONE, 0);
            for (uint32_t step = 0; step < sequence; step++)
                sample_add_step(sample, random_below(&random, machine->inputs->size), NONE);
            for (uint32_t position = machine->kind == KIND_MEALY; position <= sequence; position++)
                if (random_chance(&random, 0.3))
                    *sample_output_at(sample, sequence, position) =
                        random_below(&random, machine->outputs->size);
        }
        FollowCounts counts = follow_sample(&(Following){machine}, sample);
        Errors errors = simulate_errors(machine, sample);
        assert_int_equal(counts.contradicted + counts.never_seen, errors.wrong_sequences);
        if (!counts.unseen_steps)
            assert_int_equal(counts.wrong_steps, errors.wrong_outputs);
    }
}

static void assert_flipped(const FollowFinding *finding, void *flipped)
{
    assert_true(finding->kind != FINDING_WRONG || ((const bool *)flipped)[finding->position - 1]);
}

TEST(only_flipped_outputs_are_called_wrong_and_most_are_found)
{
    enum { LENGTH = 3000 };
    uint64_t flips = 0, found = 0;
    for (uint32_t seed = 0; seed < 40; seed++) {
        Random random = {seed};
        g_autoptr(Machine) target = random_machine(KIND_MEALY, 20, 8, 4, &random, NULL);
        g_autoptr(Machine) machine = with_gaps(target, 1, &random);
        g_autoptr(Machine) sparse = with_gaps(target, 80, &random);
        target->initial = random_below(&random, target->states);
        g_autoptr(Sample) sample =
            draw_sample(target, &(SampleShape){.sequences = 1, .length = LENGTH}, &random, NULL);
        assert_int_equal(follow_sample(&(Following){sparse, NULL, true}, sample).wrong_steps, 0);
        bool flipped[LENGTH];
        for (uint32_t step = 0; step < LENGTH; step++) {
            flips += flipped[step] = random_chance(&random, 0.01);
            sample->output[step] ^= flipped[step];
        }
        found +=
            follow_sample(&(Following){machine, NULL, true, assert_flipped, flipped}, sample).wrong_steps;
    }
    assert_true(found > flips * 8 / 10);
}

TEST(the_end_of_one_long_trace_is_held_out)
{
    Random random = {1};
    g_autoptr(Machine) target = random_machine(KIND_MOORE, 5, 2, 2, &random, NULL);
    g_autoptr(Sample) sample =
        draw_sample(target, &(SampleShape){.sequences = 1, .length = 100}, &random, NULL);
    g_autoptr(Sample) kept = NULL, held = NULL;
    assert_int_equal(holdout_cut(sample, 0.2, &kept, &held), 20);
    assert_int_equal(kept->steps, 80);
    assert_memory_equal(kept->output, sample->output, 80 * sizeof(uint32_t));
    assert_int_equal(sample_known_outputs(held), 20);
    assert_int_equal(follow_sample(&(Following){target}, held).right_steps, 20);
}

TEST(about_the_share_is_held_out_of_few_traces_and_of_repeated_ones)
{
    Random random = {1};
    g_autoptr(Machine) target = random_machine(KIND_MEALY, 5, 2, 2, &random, NULL);
    for (uint32_t traces = 2; traces <= 5; traces++) {
        g_autoptr(Sample) few =
            draw_sample(target, &(SampleShape){.sequences = traces, .length = 100}, &random, NULL);
        g_autoptr(Sample) kept = NULL, held = NULL;
        assert_int_equal(holdout_cut(few, 0.2, &kept, &held), traces < 4 ? 20 * traces : 0);
        assert_true(!kept || (kept->steps == 80 * traces && sample_known_outputs(held) == 20 * traces));
    }
    /* The word of n letters comes 300 / n times. */
    g_autoptr(Sample) log = sample_new(KIND_MEALY, target->inputs, target->outputs);
    for (uint32_t length = 1; length <= 40; length++)
        for (uint32_t copy = 0; copy < 300 / length; copy++) {
            sample_add_sequence(log, NONE, 0);
            for (uint32_t step = 0; step < length; step++)
                sample_add_step(log, 0, 0);
        }
    for (int draw = 0; draw < 20; draw++) {
        g_autoptr(Sample) kept = NULL, held = NULL;
        assert_true(holdout_split(log, REPEATS_STAY_TOGETHER, 0.2, &random, &kept, &held, NULL));
        assert_in_range(100 * held->sequences / log->sequences, 15, 30);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(findings_are_those_of_a_plain_follower),
        cmocka_unit_test(the_same_sequences_are_wrong_as_in_the_simulator),
        cmocka_unit_test(only_flipped_outputs_are_called_wrong_and_most_are_found),
        cmocka_unit_test(the_end_of_one_long_trace_is_held_out),
        cmocka_unit_test(about_the_share_is_held_out_of_few_traces_and_of_repeated_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
