/* Verdicts and tests on made-up results: the reference and its rivals. */
#include "support/test.h"

#include "base/random.h"
#include "plan/keys.h"
#include "report/statistics/contrast.h"
#include "report/statistics/ranking.h"
#include "report/statistics/significance.h"

#include <math.h>

enum { MOST_METHODS = 5 };

typedef struct {
    Plan plan;
    Family family;
    Sampling sampling;
    Contender methods[MOST_METHODS];
    Results results;
} Study;

static void study_free(Study *study)
{
    g_ptr_array_unref(study->plan.contenders);
    g_array_unref(study->plan.cells);
    g_array_unref(study->results.bouts);
    g_array_unref(study->results.runs);
    g_array_unref(study->results.superseded);
    settings_free(study->sampling.settings);
    g_free(study);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Study, study_free)

typedef struct {
    uint32_t targets, samples, repeats, methods;
} StudyShape;

/* In which all solve everything in a second. */
static Study *study_of(StudyShape shape)
{
    Study *study = g_new0(Study, 1);
    study->family.source.facts = (TargetFacts){"mealy", 4};
    study->sampling.settings = settings_new(sample_parameters());
    study->plan = (Plan){.reference = study->methods,
                         .repeats = shape.repeats,
                         .seconds = 2,
                         .contenders = g_ptr_array_new(),
                         .cells = g_array_new(false, false, sizeof(Cell))};
    for (uint32_t i = 0; i < shape.samples; i++)
        g_array_append_vals(study->plan.cells, &(Cell){0, &study->family, &study->sampling, shape.targets},
                            1);
    Results *results = &study->results;
    *results = (Results){.plan = &study->plan,
                         .bouts = g_array_new(false, false, sizeof(Bout)),
                         .runs = g_array_new(false, false, sizeof(RunResult)),
                         .superseded = g_array_new(false, false, sizeof(RunResult))};
    for (uint32_t i = 0; i < shape.methods; i++) {
        study->methods[i] = (Contender){.label = (char *)"any", .plan = &study->plan, .position = i};
        g_ptr_array_add(study->plan.contenders, &study->methods[i]);
    }
    for (uint32_t i = 0; i < shape.targets * shape.samples * shape.repeats; i++) {
        uint32_t instance = i / shape.repeats, target = instance / shape.samples;
        Bout bout = {instance % shape.samples, target + 1,   i % shape.repeats + 1, target,
                     shape.methods * i,        shape.methods};
        g_array_append_val(results->bouts, bout);
        for (uint32_t method = 0; method < shape.methods; method++)
            g_array_append_vals(results->runs, &(RunResult){.seconds = 1, .solved = 1, .method = method}, 1);
    }
    return study;
}

static Study *study_new(uint32_t targets, uint32_t repeats)
{
    return study_of((StudyShape){targets, 1, repeats, 2});
}

static RunResult *run_of(Study *study, uint32_t bout, uint32_t method)
{
    return &g_array_index(study->results.runs, RunResult, study->plan.contenders->len * bout + method);
}

/* Each run ends as soon as it is solved. */
static void end_runs(GArray *runs)
{
    for (RunResult *run = (RunResult *)runs->data; run && run < (RunResult *)runs->data + runs->len; run++) {
        run->succeeded = run->solved;
        run->solved_at.seconds = run->cost.seconds = run->seconds;
    }
}

static Matching *matching_of(Study *study)
{
    end_runs(study->results.runs);
    end_runs(study->results.superseded);
    return matching_new(&study->results, &(MatchingChoice){0}, NULL);
}

static Contrast rival(Study *study)
{
    g_autoptr(Matching) matching = matching_of(study);
    g_autoptr(GPtrArray) groups = groups_by(matching, (const char *[]){NULL});
    g_autoptr(GArray) contrasts = contrasts_with_reference(groups, MEASURE_SOLVED);
    return g_array_index(contrasts, Contrast, 1);
}

/* The method solves the first `solved` of 20 targets, and takes `seconds` on each. */
static void play(Study *study, uint32_t method, uint32_t solved, double seconds)
{
    for (uint32_t bout = 0; bout < 20; bout++)
        *run_of(study, bout, method) =
            (RunResult){.seconds = seconds, .solved = bout < solved ? 1 : 0, .method = method};
}

TEST(a_verdict_needs_the_rule_and_evidence)
{
    /* The reference takes a second. */
    const struct {
        uint32_t reference, solved;
        double seconds;
        Ruling verdict;
        bool meets_rule;
    } cases[] = {
        {20, 20, 1, VERDICT_UNCLEAR, false},    {20, 20, 0.5, VERDICT_BETTER, true},
        {20, 20, 2, VERDICT_WORSE, false},      {20, 19, 0.5, VERDICT_UNCLEAR, false},
        {19, 20, 2, VERDICT_UNCLEAR, false},    {5, 20, 0.5, VERDICT_BETTER, true},
        {5, 20, 2, VERDICT_SOLVES_MORE, false}, {20, 5, 0.1, VERDICT_WORSE, false},
        {2, 2, 0.1, VERDICT_UNCLEAR, true}, /* it only gives up sooner */
        {2, 2, 2, VERDICT_UNCLEAR, false},
    };
    g_autoptr(Study) study = study_new(20, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        play(study, 0, cases[i].reference, 1);
        play(study, 1, cases[i].solved, cases[i].seconds);
        assert_int_equal(rival(study).verdict, cases[i].verdict);
        assert_int_equal(rival(study).meets_rule, cases[i].meets_rule);
    }
}

TEST(the_rule_alone_is_no_verdict)
{
    g_autoptr(Study) study = study_new(3, 1);
    run_of(study, 0, 1)->seconds = 0.5;
    run_of(study, 1, 0)->solved = run_of(study, 1, 1)->solved = run_of(study, 2, 0)->solved = 0;
    assert_true(rival(study).meets_rule);
    assert_int_equal(rival(study).verdict, VERDICT_UNCLEAR);
    assert_true(rival(study).wins == 2.5 / 3);
    /* The time of a failure counts. */
    run_of(study, 1, 1)->seconds = 2;
    assert_false(rival(study).meets_rule);
}

TEST(no_verdict_when_nothing_is_solved)
{
    g_autoptr(Study) study = study_new(20, 1);
    for (uint32_t bout = 0; bout < 20; bout++) {
        *run_of(study, bout, 0) = (RunResult){.seconds = 2};
        *run_of(study, bout, 1) = (RunResult){.seconds = 0.1, .method = 1};
    }
    assert_int_equal(rival(study).verdict, VERDICT_NONE_SOLVED);
    assert_true(isnan(rival(study).time.p));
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
    assert_true(rival(study).time.estimate.value == 1);

    RunResult earlier = {.seconds = 0.5, .solved = 1};
    g_array_append_val(study->results.superseded, earlier);
    g_array_index(study->results.bouts, Bout, 1).superseded = 1;
    assert_int_equal(rival(study).verdict, VERDICT_UNCLEAR);
    assert_true(rival(study).time.estimate.value == 0.75);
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

static void assert_evidence(Study *study, const char *expected)
{
    Contrast contrast = rival(study);
    g_autofree char *evidence = contrast_evidence(&contrast);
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
    assert_true(rival(study).time.p <= SIGNIFICANCE_LEVEL && rival(study).time.estimate.low < 1);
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

TEST(samples_count_only_for_a_single_target)
{
    const struct {
        uint32_t targets;
        const char *design;
        Ruling verdict;
    } cases[] = {{1, "random", VERDICT_BETTER},
                 {1, "characteristic", VERDICT_UNCLEAR},
                 {2, "random", VERDICT_UNCLEAR}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Study) study = study_of((StudyShape){cases[i].targets, 20 / cases[i].targets, 1, 2});
        assert_true(settings_set(study->sampling.settings, "design", cases[i].design, NULL));
        play(study, 0, 0, 2);
        assert_int_equal(rival(study).verdict, cases[i].verdict);
    }
}

static double uniform(Random *random)
{
    return (random_below(random, 1000000) + 1) / 1000001.0;
}

/* Each method finds each target and sample easy or hard in its own way, but none is better on the whole.
 * Times are skewed over orders of magnitude, and `ease` sets how few reach the budget of 2. */
static void play_equals(Study *study, StudyShape shape, double ease, Random *random)
{
    for (uint32_t target = 0; target < shape.targets; target++) {
        double hardness = exp(4 * uniform(random) - ease);
        for (uint32_t method = 0; method < shape.methods; method++) {
            double own = hardness * (shape.targets > 1 ? exp(2 * uniform(random)) : 2), mean = 0;
            for (uint32_t i = 0; i < shape.samples * shape.repeats; i++) {
                mean = i % shape.repeats ? mean : own * exp(2 * uniform(random) - 1);
                double needed = -mean * log(uniform(random));
                *run_of(study, target * shape.samples * shape.repeats + i, method) =
                    (RunResult){.seconds = fmin(needed, 2), .solved = needed < 2 ? 1 : 0, .method = method};
            }
        }
    }
}

static bool calls_any_different(const GArray *contrasts)
{
    for (guint i = 0; i < contrasts->len; i++)
        if (g_array_index(contrasts, Contrast, i).verdict <= VERDICT_WORSE)
            return true;
    return false;
}

TEST(equal_methods_are_called_different_at_most_one_time_in_twenty)
{
    const struct {
        StudyShape shape;
        double ease;
        int trials;
    } cases[] = {{{12, 2, 5, 2}, 2, 1500},
                 {{30, 1, 3, 2}, 5, 1000},
                 {{1, 20, 4, 2}, 3, 1000},
                 {{600, 1, 1, 2}, 5, 1000},
                 {{16, 1, 2, 5}, 4, 500}};
    Random random = {2002};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        StudyShape shape = cases[i].shape;
        g_autoptr(Study) study = study_of(shape);
        int trials = cases[i].trials, called = 0, in_pairs = 0, ranked = 0, by_rule = 0, covered = 0;
        for (int trial = 0; trial < trials; trial++) {
            play_equals(study, shape, cases[i].ease, &random);
            g_autoptr(Matching) matching = matching_of(study);
            g_autoptr(GPtrArray) groups = groups_by(matching, (const char *[]){NULL});
            g_autoptr(GArray) contrasts = contrasts_with_reference(groups, MEASURE_SOLVED);
            const Contrast *first = &g_array_index(contrasts, Contrast, 1);
            called += calls_any_different(contrasts);
            by_rule += first->meets_rule;
            covered += first->time.estimate.low <= 1 && 1 <= first->time.estimate.high;
            if (shape.methods > 2) {
                g_autoptr(GArray) pairs = contrasts_of_all_pairs(groups, MEASURE_SOLVED);
                g_autoptr(GPtrArray) rankings = rankings_new(groups, MEASURE_TIME);
                in_pairs += calls_any_different(pairs);
                ranked += ((const Ranking *)rankings->pdata[0])->p <= SIGNIFICANCE_LEVEL;
            }
        }
        print_message(
            "%u targets, %u samples, %u repeats, %u methods: different in %.1f%% (all pairs %.1f%%, "
            "Friedman %.1f%%), by the rule in %.1f%%, speed-up covered in %.1f%%\n",
            shape.targets, shape.samples, shape.repeats, shape.methods, 100.0 * called / trials,
            100.0 * in_pairs / trials, 100.0 * ranked / trials, 100.0 * by_rule / trials,
            100.0 * covered / trials);
        assert_in_range(called, trials * 0.005, trials * 0.05);
        assert_in_range(in_pairs, 0, trials * 0.05);
        assert_in_range(ranked, 0, trials * 0.07);
        assert_in_range(by_rule, trials * 0.25, trials * 0.55);
        assert_in_range(covered, trials * 0.92, trials * 0.98);
    }
}

/* A method that repeats itself exactly, and whose chance on a sample depends on the target. */
TEST(intervals_cover_when_repeats_are_identical)
{
    enum { TRIALS = 1000 };
    const StudyShape shapes[] = {{1, 30, 5, 1}, {10, 6, 3, 1}};
    Random random = {7};
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        StudyShape shape = shapes[i];
        g_autoptr(Study) study = study_of(shape);
        int covered = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            double chance = 1 / 3.0;
            for (uint32_t bout = 0, solved = 0; bout < study->results.bouts->len; bout++) {
                if (shape.targets > 1 && bout % (shape.samples * shape.repeats) == 0)
                    chance = pow(uniform(&random), 2);
                solved = bout % shape.repeats ? solved : random_chance(&random, chance);
                run_of(study, bout, 0)->solved = (int8_t)solved;
            }
            g_autoptr(Matching) matching = matching_of(study);
            g_autoptr(GPtrArray) groups = groups_by(matching, (const char *[]){NULL});
            Estimate share = measure_estimate(groups->pdata[0], 0, MEASURE_SOLVED);
            covered += share.low <= 1 / 3.0 && 1 / 3.0 <= share.high;
        }
        print_message("%u targets, %u samples: covered in %.1f%%\n", shape.targets, shape.samples,
                      100.0 * covered / TRIALS);
        assert_in_range(covered, TRIALS * 0.93, TRIALS * 0.99);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_verdict_needs_the_rule_and_evidence),
        cmocka_unit_test(the_rule_alone_is_no_verdict),
        cmocka_unit_test(no_verdict_when_nothing_is_solved),
        cmocka_unit_test(no_verdict_across_budgets),
        cmocka_unit_test(times_compare_only_under_like_conditions),
        cmocka_unit_test(unpaired_runs_are_left_out_and_counted),
        cmocka_unit_test(giving_up_early_is_not_faster),
        cmocka_unit_test(a_claim_needs_both_test_and_interval),
        cmocka_unit_test(repeats_do_not_stand_in_for_targets),
        cmocka_unit_test(samples_count_only_for_a_single_target),
        cmocka_unit_test(equal_methods_are_called_different_at_most_one_time_in_twenty),
        cmocka_unit_test(intervals_cover_when_repeats_are_identical),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
