#include "support/facts.h"
#include "support/test.h"

#include <stdbool.h>
#include <string.h>

static void check_sample_facts(const Facts *facts)
{
    static const char *const keys[][2] = {
        {"format", "format"},       {"strings", "sequences"},     {"positives", "positives"},
        {"negatives", "negatives"}, {"alphabet", "inputs"},       {"outputs", "outputs"},
        {"empty_strings", "empty"}, {"max_length", "max_length"}, {"distinct_strings", "distinct"},
    };
    g_autoptr(Outcome) info = shell("bench info %s", facts->quoted_path);
    assert_status(info, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        assert_fact(facts, keys[i][0], info->out, keys[i][1]);
    if (!*fact(facts, "outputs"))
        assert_fact(facts, "unlabelled", info->out, "unlabelled");
    bool conflicts = strcmp(fact(facts, "conflicting_strings"), "0") != 0;
    assert_contains(info->out, conflicts ? "consistent: no" : "consistent: yes");

    g_autoptr(Outcome) trip = shell("bench convert %s -o a.traces && bench convert a.traces -o b.csv && "
                                    "bench convert b.csv --to abbadingo | bench convert - --to traces | "
                                    "cmp - a.traces",
                                    facts->quoted_path);
    assert_status(trip, 0);
}

TEST(public_samples_give_their_facts)
{
    assert_true(facts_for_each("samples/", check_sample_facts) >= 45);
}

int main(void)
{
    const struct CMUnitTest tests[] = {scratch_test(public_samples_give_their_facts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
