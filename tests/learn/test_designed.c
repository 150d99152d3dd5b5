#include "support/test.h"

#include "automata/draw_sample.h"
#include "automata/simulate.h"
#include "support/learning.h"

/* Input s takes state s one step on, and only the steps past `silent` answer. Any other input is ignored, or
 * leads to the last state, which is a sink. */
static Machine *handshake(uint32_t states, uint32_t inputs, uint32_t silent, bool strict)
{
    g_autoptr(Alphabet) symbols = alphabet_numbered(inputs), answers = alphabet_numbered(states + 1);
    Machine *machine = machine_new(KIND_MEALY, states, symbols, answers);
    for (uint32_t state = 0, sink = states - 1; state < states; state++)
        for (uint32_t input = 0; input < inputs; input++) {
            size_t transition = machine_transition(machine, state, input);
            bool proceeds = state < sink && input == state;
            machine->next[transition] = proceeds ? state + 1 : strict || input + 1 == inputs ? sink : state;
            machine->output[transition] = proceeds && state >= silent ? 1 + state : 0;
        }
    return machine;
}

static double accuracy_by(const char *settings, const Machine *target, const Sample *sample, uint32_t *proven)
{
    g_autoptr(Sample) fresh =
        draw_sample(target, &(SampleShape){DESIGN_RANDOM, 2000, 20}, &(Random){99}, NULL);
    g_autoptr(Search) search =
        run_method("evolve", settings, (Task){sample}, (SearchLimits){.evaluations = 60000});
    const SearchResult *result = search_result(search);
    assert_int_equal(simulate_errors(result->answer, sample).wrong_outputs, 0);
    *proven += result->lower_bound == result->states;
    return simulate_accuracy(result->answer, fresh);
}

/* Over ten samples: how many times fewer errors the default makes than these settings. */
static double gain_over(const char *settings, const Machine *target, uint32_t sequences, uint32_t *proven)
{
    double with = 0, without = 0;
    for (uint64_t seed = 0; seed < 10; seed++) {
        g_autoptr(Sample) sample =
            draw_sample(target, &(SampleShape){DESIGN_RANDOM, sequences, 20}, &(Random){seed}, NULL);
        with += 1 - accuracy_by(NULL, target, sample, proven);
        without += 1 - accuracy_by(settings, target, sample, &(uint32_t){0});
    }
    return without / with;
}

TEST(a_machine_that_is_proven_minimal_still_goes_to_the_vote)
{
    g_autoptr(Machine) target = handshake(4, 7, 0, true);
    uint32_t proven = 0;
    assert_true(gain_over("consensus=false", target, 60, &proven) > 1.25);
    assert_true(proven >= 8);
}

TEST(habits_find_the_states_behind_silent_steps)
{
    g_autoptr(Machine) target = handshake(6, 10, 2, false);
    assert_true(gain_over("habits=false", target, 80, &(uint32_t){0}) > 1.25);
}

TEST(without_habits_and_cascades_the_answer_is_the_smallest)
{
    g_autoptr(Machine) target = handshake(6, 10, 2, false);
    g_autoptr(Sample) sample = draw_sample(target, &(SampleShape){DESIGN_RANDOM, 40, 20}, &(Random){6}, NULL);
    SearchLimits limits = {.evaluations = 200000};
    g_autoptr(Search) exact = run_method("exact", NULL, (Task){sample}, (SearchLimits){0});
    g_autoptr(Search) plain = run_method("evolve", "habits=false cascade=false", (Task){sample}, limits);
    g_autoptr(Search) usual = run_method("evolve", NULL, (Task){sample}, limits);
    assert_int_equal(search_result(plain)->states, search_result(exact)->states);
    assert_true(search_result(usual)->states > search_result(exact)->states);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_machine_that_is_proven_minimal_still_goes_to_the_vote),
        cmocka_unit_test(habits_find_the_states_behind_silent_steps),
        cmocka_unit_test(without_habits_and_cascades_the_answer_is_the_smallest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
