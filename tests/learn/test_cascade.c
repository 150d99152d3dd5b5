#include "support/test.h"

#include "automata/draw_sample.h"
#include "automata/minimise.h"
#include "automata/simulate.h"
#include "learn/evolve/cascade/cascade.h"
#include "support/learning.h"

enum { INPUTS = 5 };

static Cascade random_cascade(uint32_t size, Random *random)
{
    Cascade cascade = {.size = size};
    for (uint32_t flag = 0; flag < size; flag++) {
        for (int moves = 0; moves < 12; moves++)
            flag_mutate(&cascade.flags[flag], INPUTS, flag, random);
        cascade.flags[flag].rules[flag % INPUTS] = (Rule){ACTION_TOGGLE};
    }
    return cascade;
}

static bool holds(uint8_t guard, uint32_t state)
{
    for (uint32_t flag = 0; flag < MOST_FLAGS; flag++)
        if (guard == guard_on(flag, !(state >> flag & 1)))
            return false;
    return true;
}

/* The oracle: one rule at a time, on a bit for each flag. */
static uint32_t step(const Cascade *cascade, uint32_t state, uint32_t input)
{
    uint32_t next = state;
    for (uint32_t flag = 0; flag < cascade->size; flag++) {
        Rule rule = cascade->flags[flag].rules[input];
        uint32_t bit = holds(rule.guards[0], state) && holds(rule.guards[1], state) ? 1U << flag : 0;
        const uint32_t outcomes[ACTIONS] = {[ACTION_KEEP] = next,
                                            [ACTION_CLEAR] = next & ~bit,
                                            [ACTION_TOGGLE] = next ^ bit,
                                            [ACTION_SET] = next | bit};
        next = outcomes[rule.action];
    }
    return next;
}

/* An input shows the flags of its mask; a Moore machine always shows those of the first. */
static Machine *machine_of(const Cascade *cascade, Kind kind, const uint32_t *masks)
{
    uint32_t states = 1U << cascade->size;
    g_autoptr(Alphabet) inputs = alphabet_numbered(INPUTS), outputs = alphabet_numbered(states);
    g_autoptr(Machine) machine = machine_new(kind, states, inputs, outputs);
    for (size_t transition = 0; transition < machine_transitions(machine); transition++)
        machine->next[transition] = step(cascade, transition / INPUTS, transition % INPUTS);
    for (size_t slot = 0; slot < machine_slots(machine); slot++)
        machine->output[slot] = kind == KIND_MEALY ? slot / INPUTS & masks[slot % INPUTS] : slot & masks[0];
    return machine_minimise(machine);
}

TEST(a_cascade_is_replayed_as_its_rules_say_and_explains_its_own_outputs)
{
    for (uint64_t seed = 0; seed < 60; seed++) {
        Random random = {seed};
        Cascade cascade = random_cascade(1 + seed % MOST_FLAGS, &random);
        uint32_t masks[INPUTS];
        for (int input = 0; input < INPUTS; input++)
            masks[input] = 1U << random_below(&random, cascade.size);
        Kind kind = seed % 3 ? KIND_MEALY : KIND_MOORE;
        g_autoptr(Machine) target = machine_of(&cascade, kind, masks);
        SampleShape shape = {DESIGN_RANDOM, seed % 2 ? 3 : 90, seed % 2 ? 300 : 11};
        g_autoptr(Sample) sample = draw_sample(target, &shape, &random, NULL);
        g_autoptr(PrefixTree) prefixes = prefix_tree_new(sample, NULL);
        g_autoptr(SampleTree) tree = sample_tree_new(prefixes, sample, 0);
        uint32_t order[90];
        for (uint32_t i = 0; i < sample->sequences; i++)
            order[i] = i;
        g_autoptr(MomentSets) moments = moments_new(tree, sample, order);
        uint64_t work = 0;
        g_auto(FlagReplay) replay = flag_replay_new(moments, UINT32_MAX, &work);
        cascade_judge(&cascade, &replay, INT64_MAX);

        for (uint32_t sequence = 0, moment = 0; sequence < sample->sequences; sequence++)
            for (uint32_t at = 0, state = 0; at < shape.length + (kind == KIND_MOORE); at++, moment++) {
                for (uint8_t guard = 0; guard < guard_on(cascade.size, false); guard++)
                    assert_int_equal(replay.holds[guard * moments->limbs + moment / 64] >> moment % 64 & 1,
                                     holds(guard, state));
                if (at < shape.length)
                    state = step(&cascade, state, sample->input[sample->start[sequence] + at]);
            }
        assert_true(cascade.consistent);
        g_autoptr(Machine) machine = cascade_machine(&cascade, &replay);
        assert_int_equal(simulate_errors(machine, sample).wrong_outputs, 0);
    }
}

TEST(repeated_sequences_take_no_room)
{
    g_autoptr(Alphabet) symbols = alphabet_numbered(INPUTS);
    g_autoptr(Sample) sample = sample_new(KIND_MEALY, symbols, symbols);
    g_autofree uint32_t *order = g_new(uint32_t, MOST_MOMENTS + 1);
    for (uint32_t i = 0; i <= MOST_MOMENTS; i++) {
        sample_add_sequence(sample, NONE, 0);
        sample_add_step(sample, i == MOST_MOMENTS, 0);
        order[i] = i;
    }
    g_autoptr(PrefixTree) prefixes = prefix_tree_new(sample, NULL);
    g_autoptr(SampleTree) tree = sample_tree_new(prefixes, sample, 0);
    g_autoptr(MomentSets) moments = moments_new(tree, sample, order);
    assert_int_equal(moments->inputs[0], 1);
    assert_int_equal(moments->inputs[moments->limbs], 2);
}

TEST(a_flag_that_goes_takes_the_rules_that_test_it_along)
{
    Flag flag = {{{ACTION_SET, {guard_on(2, true), guard_on(0, false)}},
                  {ACTION_CLEAR, {guard_on(2, false), guard_on(1, true)}},
                  {ACTION_TOGGLE}}};
    Flag expected = {{{ACTION_SET, {guard_on(1, true), guard_on(0, false)}}, {ACTION_KEEP}, {ACTION_TOGGLE}}};
    Flag rest = flag_without(&flag, 1);
    assert_memory_equal(&rest, &expected, sizeof rest);
}

TEST(flags_predict_a_thin_sample_better_than_the_smallest_machine)
{
    /* Power, a mode, an armed alarm that no output shows, and its bell. */
    uint8_t powered = guard_on(0, true), armed = guard_on(2, true);
    Cascade alarm = {{{{{ACTION_TOGGLE}}},
                      {{[1] = {ACTION_TOGGLE}}},
                      {{[1] = {ACTION_CLEAR}, [2] = {ACTION_SET, {powered}}}},
                      {{[3] = {ACTION_SET, {armed}}, [4] = {ACTION_CLEAR, {powered}}}}},
                     4};
    g_autoptr(Machine) target = machine_of(&alarm, KIND_MEALY, (uint32_t[]){1, 2, 1, 2, 8});
    g_autoptr(Sample) fresh = draw_test_set(target, &(Random){1});
    g_autoptr(Sample) sample = draw_sample(target, &(SampleShape){DESIGN_RANDOM, 25, 30}, &(Random){0}, NULL);
    SearchLimits limits = {.evaluations = 1000000};
    g_autoptr(Search) with = run_method("evolve", NULL, (Task){sample, .seed = 1, .jobs = 1}, limits);
    g_autoptr(Search) threaded = run_method("evolve", NULL, (Task){sample, .seed = 1, .jobs = 3}, limits);
    g_autoptr(Search) without = run_method("evolve", "cascade=false", (Task){sample, .seed = 1}, limits);
    g_autoptr(Search) merged = run_method("edsm", NULL, (Task){sample}, limits);
    const SearchResult *result = search_result(with);
    assert_same_tables(result->answer, search_result(threaded)->answer);
    assert_int_equal(result->errors, 0);
    assert_true(result->states <= search_result(merged)->states);
    assert_true(simulate_accuracy(result->answer, fresh) > 0.95);
    assert_true(simulate_accuracy(search_result(without)->answer, fresh) < 0.8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cascade_is_replayed_as_its_rules_say_and_explains_its_own_outputs),
        cmocka_unit_test(repeated_sequences_take_no_room),
        cmocka_unit_test(a_flag_that_goes_takes_the_rules_that_test_it_along),
        cmocka_unit_test(flags_predict_a_thin_sample_better_than_the_smallest_machine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
