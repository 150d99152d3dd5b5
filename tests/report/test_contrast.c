/* Verdicts and tests on made-up results: the reference and one rival. */
#include "support/test.h"

#include "base/random.h"
#include "report/statistics/contrast.h"
#include "report/statistics/significance.h"

#include <math.h>

typedef struct {
    Plan plan;
    Contender methods[2];
    Results results;
} Study;

static void study_free(Study *study)
{
    g_ptr_array_unref(study->plan.contenders);
    g_array_unref(study->plan.cells);
    g_array_unref(study->results.bouts);
    g_array_unref(study->results.runs);
    g_array_unref(study->results.superseded);
    g_free(study);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Study, study_free)

/* In which both solve everything in a second. */
static Study *study_new(uint32_t targets, uint32_t repeats)
{
    Study *study = g_new0(Study, 1);
    study->plan = (Plan){.reference = study->methods,
                         .repeats = repeats,
                         .seconds = 2,
                         .contenders = g_ptr_array_new(),
                         .cells = g_array_new(false, false, sizeof(Cell))};
    g_array_append_vals(study->plan.cells, &(Cell){.count = targets}, 1);
    Results *results = &study->results;
    *results = (Results){.plan = &study->plan,

                         .bouts = g_array_new(false, false, sizeof(Bout)),
                         .runs = g_array_new(false, false, sizeof(RunResult)),
                         .superseded = g_array_new(false, false, sizeof(RunResult))};

    for (uint32_t i = 0; i < 2; i++) {
        study->methods[i] =
            (Contender){.label = (char *)(i ? "new" : "old"), .plan = &study->plan, .position = i};
        g_ptr_array_add(study->plan.contenders, &study->methods[i]);
    }
    for (uint32_t i = 0; i < targets * repeats; i++) {
        Bout bout = {0, i / repeats + 1, i % repeats + 1, i / repeats, 2 * i, 2};
        RunResult runs[] = {{.seconds = 1, .solved = 1}, {.seconds = 1, .solved = 1, .method = 1}};
        g_array_append_val(results->bouts, bout);
        g_array_append_vals(results->runs, runs, 2);
    }
    return study;
}

static RunResult *run_of(Study *study, uint32_t bout, uint32_t method)
{
    return &g_array_index(study->results.runs, RunResult, 2 * bout + method);
}

static Contrast rival(const Study *study)
{
    g_autoptr(Matching) matching = matching_new(&study->results, &(MatchingChoice){0}, NULL);
    g_autoptr(GPtrArray) groups = groups_by(matching, (const char *[]){NULL});
    g_autofree Contrast *contrasts = contrasts_new(matching, groups, MEASURE_SOLVED);
    return contrasts[1];
}

TEST(on_languages_fitting_an_easier_sample_sooner_is_not_better)
{
    g_autoptr(Study) study = study_new(3, 1);
    study->results.has_languages = true;
    *run_of(study, 0, 0) = (RunResult){.seconds = 2};
    run_of(study, 1, 0)->equivalent = 1;
    assert_int_equal(rival(study).verdict, VERDICT_NOT_BETTER);
    assert_true(rival(study).wins < 0.5);
    run_of(study, 2, 1)->equivalent = 1;
    assert_int_equal(rival(study).verdict, VERDICT_BETTER);
}

TEST(better_needs_as_many_solved_in_less_time)
{
    g_autoptr(Study) study = study_new(3, 1);
    assert_int_equal(rival(study).verdict, VERDICT_NOT_BETTER);
    run_of(study, 0, 1)->seconds = 0.5;
    assert_int_equal(rival(study).verdict, VERDICT_BETTER);
    run_of(study, 1, 1)->solved = 0;
    assert_int_equal(rival(study).verdict, VERDICT_NOT_BETTER);
    run_of(study, 1, 0)->solved = run_of(study, 2, 0)->solved = 0;
    assert_int_equal(rival(study).verdict, VERDICT_BETTER);
    assert_true(rival(study).wins == 2.5 / 3);
    /* The time of a failure counts. */
    run_of(study, 1, 1)->seconds = 2;
    assert_int_equal(rival(study).verdict, VERDICT_NOT_BETTER);
}

TEST(no_verdict_when_nothing_is_solved)
{
    g_autoptr(Study) study = study_new(20, 1);
    for (uint32_t bout = 0; bout < 20; bout++) {
        *run_of(study, bout, 0) = (RunResult){.seconds = 2};
        *run_of(study, bout, 1) = (RunResult){.seconds = 0.1, .method = 1};
    }
    assert_int_equal(rival(study).verdict, VERDICT_NONE_SOLVED);
    assert_true(isnan(rival(study).time_p));
}

TEST(no_verdict_across_budgets)
{
    g_autoptr(Study) study = study_new(3, 1);
    study->methods[1].plan = &(Plan){.seconds = 1};
    assert_int_equal(rival(study).verdict, VERDICT_OTHER_BUDGET);
}

TEST(times_compare_only_under_like_conditions)
{
    g_autoptr(Study) study = study_new(2, 1);
    run_of(study, 1, 0)->conditions = 1;
    run_of(study, 1, 0)->seconds = 100;
    assert_int_equal(rival(study).verdict, VERDICT_UNLIKE_CONDITIONS);
    assert_true(rival(study).speed_up.value == 1);

    RunResult earlier = {.seconds = 0.5, .solved = 1};
    g_array_append_val(study->results.superseded, earlier);
    g_array_index(study->results.bouts, Bout, 1).superseded = 1;
    assert_int_equal(rival(study).verdict, VERDICT_NOT_BETTER);
    assert_true(rival(study).speed_up.value == 0.75);
}

TEST(unpaired_runs_are_left_out_and_counted)
{
    g_autoptr(Study) study = study_new(3, 2);
    g_array_index(study->plan.cells, Cell, 0).count = 4;
    for (uint32_t bout = 0; bout < 3; bout++)
        g_array_index(study->results.bouts, Bout, bout).runs = 1;
    g_autoptr(Matching) matching = matching_new(&study->results, &(MatchingChoice){0}, NULL);
    assert_int_equal(matching->rows, 3);
    assert_int_equal(matching->instances_left_out, 2);
    assert_int_equal(matching->instances_in_part, 1);
    assert_int_equal(matching->runs_left_out, 3);
}

static void assert_evidence(const Study *study, const char *expected)
{
    Contrast contrast = rival(study);
    g_autofree char *evidence = contrast_evidence(&contrast, MEASURE_SOLVED);
    assert_string_equal(evidence, expected);
}

TEST(giving_up_early_is_not_faster)
{
    g_autoptr(Study) study = study_new(20, 1);
    for (uint32_t bout = 0; bout < 15; bout++)
        *run_of(study, bout, 1) = (RunResult){.seconds = 0.1, .method = 1};
    assert_evidence(study, "fewer solved, fails sooner");
    assert_true(rival(study).wins == 2.5 / 20);
    for (uint32_t bout = 0; bout < 15; bout++) {
        *run_of(study, bout, 0) = (RunResult){.seconds = 0.1};
        run_of(study, bout, 1)->seconds = 2;
    }
    assert_evidence(study, "fails later");
    for (uint32_t bout = 0; bout < 15; bout++)
        run_of(study, bout, 0)->solved = 1;
    assert_evidence(study, "fewer solved, slower");
}

TEST(a_claim_needs_both_test_and_interval)
{
    g_autoptr(Study) study = study_new(8, 1);
    for (uint32_t bout = 0; bout < 8; bout++)
        run_of(study, bout, 0)->seconds = 1.1;
    assert_evidence(study, "faster");
    run_of(study, 0, 0)->seconds = 100;
    assert_true(rival(study).time_p <= SIGNIFICANCE_LEVEL && rival(study).speed_up.low < 1);
    assert_evidence(study, "no clear difference");
}

static void assert_evidence_of_a_sweep(uint32_t targets, uint32_t repeats, const char *expected)
{
    g_autoptr(Study) study = study_new(targets, repeats);
    for (uint32_t bout = 0; bout < targets * repeats; bout++)
        *run_of(study, bout, 0) = (RunResult){.seconds = 2};
    assert_evidence(study, expected);
}

TEST(repeats_do_not_stand_in_for_targets)
{
    assert_evidence_of_a_sweep(1, 500, "too few runs to tell");
    assert_evidence_of_a_sweep(6, 100, "too few runs to tell");
    assert_evidence_of_a_sweep(7, 1, "more solved, faster");
}

/* Each method finds each target easy or hard in its own way, but neither is better on the whole. */
static void play_equals(Study *study, uint32_t targets, uint32_t repeats, Random *random)
{
    for (uint32_t target = 0; target < targets; target++) {
        double hardness = exp(random_below(random, 400) / 100.0 - 2);
        for (uint32_t method = 0; method < 2; method++) {
            double mean = hardness * exp(random_below(random, 200) / 100.0);
            for (uint32_t repeat = 0; repeat < repeats; repeat++) {
                double needed = -mean * log((random_below(random, 1000000) + 1) / 1000001.0);
                *run_of(study, target * repeats + repeat, method) =
                    (RunResult){.seconds = fmin(needed, 2), .solved = needed < 2 ? 1 : 0, .method = method};
            }
        }
    }
}

TEST(equal_methods_are_called_different_about_one_time_in_twenty)
{
    enum { TRIALS = 2000 };
    const uint32_t shapes[][2] = {{12, 20}, {30, 5}, {600, 1}};
    Random random = {2002};
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        g_autoptr(Study) study = study_new(shapes[i][0], shapes[i][1]);
        int called = 0, covered = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            play_equals(study, shapes[i][0], shapes[i][1], &random);
            Contrast contrast = rival(study);
            called += fmin(contrast.gain_p, contrast.time_p) <= SIGNIFICANCE_LEVEL;
            covered += contrast.speed_up.low <= 1 && 1 <= contrast.speed_up.high;
        }
        print_message("%u targets, %u repeats: called different in %.1f%%, speed-up covered in %.1f%%\n",
                      shapes[i][0], shapes[i][1], 100.0 * called / TRIALS, 100.0 * covered / TRIALS);
        assert_in_range(called, TRIALS * 0.02, TRIALS * 0.06);
        assert_in_range(covered, TRIALS * 0.93, TRIALS * 0.97);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(better_needs_as_many_solved_in_less_time),
        cmocka_unit_test(on_languages_fitting_an_easier_sample_sooner_is_not_better),
        cmocka_unit_test(no_verdict_when_nothing_is_solved),
        cmocka_unit_test(no_verdict_across_budgets),
        cmocka_unit_test(times_compare_only_under_like_conditions),
        cmocka_unit_test(unpaired_runs_are_left_out_and_counted),
        cmocka_unit_test(giving_up_early_is_not_faster),
        cmocka_unit_test(a_claim_needs_both_test_and_interval),
        cmocka_unit_test(repeats_do_not_stand_in_for_targets),
        cmocka_unit_test(equal_methods_are_called_different_about_one_time_in_twenty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
