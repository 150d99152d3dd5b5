/* The expected values are from SciPy 1.10, by the functions that the comments name. */
#include "support/test.h"

#include "base/random.h"
#include "report/sections/correctness.h"
#include "report/sections/wording.h"
#include "report/statistics/significance.h"
#include "tuning/race.h"

#include <math.h>

#define assert_near(value, expected, tolerance) assert_true(fabs((value) - (expected)) <= (tolerance))

static void assert_estimate(Estimate estimate, double value, double low, double high)
{
    assert_near(estimate.value, value, 1e-6);
    assert_near(estimate.low, low, 1e-6);
    assert_near(estimate.high, high, 1e-6);
}

/* t.ppf */
TEST(student_t)
{
    const double known[][2] = {{1, 12.7062047}, {2, 4.3026527},  {5, 2.5705818},  {10, 2.2281389},
                               {11, 2.2009852}, {12, 2.1788128}, {30, 2.0422725}, {1000, 1.9623391}};
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
        assert_near(interval_student_t((size_t)known[i][0]), known[i][1], 1e-5);
}

TEST(intervals)
{
    /* The roots of Wilson's score equation by brentq, with sem for the effective number of trials. */
    const Cluster shares[] = {{5, 5}, {4, 5}, {0, 5}, {1, 5}, {0, 0}, {5, 5}, {3, 5}, {2, 5}, {5, 5}};
    assert_estimate(interval_of_ratio(shares, 9, SCALE_COUNTS), 0.625, 0.2899344, 0.8718431);

    /* binomtest(0, 12).proportion_ci(method="wilson"): repeats add nothing. */
    Cluster none[12];
    for (size_t i = 0; i < 12; i++)
        none[i] = (Cluster){0, 50};
    assert_estimate(interval_of_ratio(none, 12, SCALE_COUNTS), 0, 0, 0.2424940);

    /* ttest_1samp(...).confidence_interval() */
    const Cluster gains[] = {{2, 5}, {-1, 5}, {0, 5}, {3, 5}, {1, 5}, {1, 5}, {4, 5}, {0, 5}};
    assert_estimate(interval_of_ratio(gains, 8, SCALE_SIGNED), 0.25, -0.0290715, 0.5290715);

    /* t.interval around the logarithm, with the jackknife's standard error. */
    const Cluster times[] = {{1.2, .5}, {3.4, 2.9}, {.7, .2}, {2.2, 1}, {5.1, 1.7}, {.9, .8}};
    assert_estimate(interval_of_ratio(times, 6, SCALE_POSITIVE), 1.9014085, 0.9064021, 3.9886868);
}

TEST(no_interval_without_grounds)
{
    assert_true(isnan(interval_of_ratio(NULL, 0, SCALE_COUNTS).value));
    assert_true(isnan(interval_of_ratio((Cluster[]){{3, 9}}, 1, SCALE_COUNTS).low));
    assert_true(isnan(interval_of_ratio((Cluster[]){{0, 9}, {0, 9}}, 2, SCALE_SIGNED).low));
    assert_true(isnan(interval_of_ratio((Cluster[]){{3, 1}, {4, 0}}, 2, SCALE_POSITIVE).high));
    assert_true(isinf(interval_of_ratio((Cluster[]){{3, 0}, {4, 0}}, 2, SCALE_POSITIVE).value));
}

static double uniform(Random *random)
{
    return (double)(random_next(random) >> 11) * 0x1p-53;
}

/* Targets differ widely, so an interval that took runs as independent would cover far less often. */
TEST(intervals_of_shares_cover)
{
    enum { TRIALS = 4000, TARGETS = 12, REPEATS = 20 };
    Random random = {5};
    for (int power = 1; power <= 9; power += 4) {
        int covered = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            Cluster clusters[TARGETS] = {0};
            for (int target = 0; target < TARGETS; target++) {
                double chance = pow(uniform(&random), power);
                for (int repeat = 0; repeat < REPEATS; repeat++)
                    cluster_add(&clusters[target], (Cluster){random_chance(&random, chance), 1});
            }
            Estimate estimate = interval_of_ratio(clusters, TARGETS, SCALE_COUNTS);
            covered += estimate.low <= 1.0 / (power + 1) && 1.0 / (power + 1) <= estimate.high;
        }
        print_message("a share of %.2f is covered in %.1f%%\n", 1.0 / (power + 1), 100.0 * covered / TRIALS);
        assert_in_range(covered, TRIALS * 0.93, TRIALS * 0.99);
    }
}

static double sign_test(size_t positives, size_t count)
{
    g_autofree double *signs = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        signs[i] = i < positives ? 1 : -1;
    return significance_of_differences(signs, count);
}

TEST(permutation_test)
{
    /* permutation_test(permutation_type="samples"), over all permutations */
    assert_near(significance_of_differences((double[]){3, 1, 0, -2, 4, 2, 2, -1, 5, 1}, 10), 0.08203125,
                1e-12);
    const double reals[] = {.31, -.12, .54, .08, .77, -.29, .43, .66, .19, -.05, .38, .91};
    assert_near(significance_of_differences(reals, 12), 0.01513672, 0.001);
    assert_true(significance_of_differences((double[]){0, 0}, 2) == 1);
    /* binomtest: counted, then in the normal limit */
    assert_near(sign_test(190, 330), 0.00689924038596, 1e-12);
    assert_near(sign_test(540, 1000), 0.01244415, 1e-4);
}

TEST(holm)
{
    double p_values[] = {0.04, NAN, 0.01, 0.03, 0.005, 0.6};
    significance_holm(p_values, 6);
    const double expected[] = {0.09, NAN, 0.04, 0.09, 0.025, 0.6};
    for (size_t i = 0; i < 6; i++)
        assert_true(isnan(expected[i]) ? isnan(p_values[i]) : fabs(p_values[i] - expected[i]) < 1e-12);
    assert_false(significance_is_attainable(6, 2));
    assert_true(significance_is_attainable(7, 2));
}

TEST(friedman_and_nemenyi)
{
    /* chi2.sf */
    assert_near(significance_of_chi_square(3.2, 1), 0.0736382701, 1e-9);
    assert_near(significance_of_chi_square(9.5, 4), 0.0497472474, 1e-9);
    assert_near(significance_of_chi_square(130, 99), 0.0199880301, 1e-9);
    /* studentized_range.ppf(0.95, count, inf) */
    assert_near(significance_critical_range(2), 2.771808, 1e-5);
    assert_near(significance_critical_range(7), 4.169554, 1e-5);
    assert_near(significance_critical_range(100), 6.084638, 1e-5);
}

TEST(quantiles)
{
    /* numpy.quantile */
    assert_near(quantile((double[]){7, 1, 4, 4, 9, 2.5}, 6, 0.25), 2.875, 1e-12);
    assert_near(quantile((double[]){7, 1, 4, 4, 9, 2.5}, 6, 0.75), 6.25, 1e-12);
    Random random = {1};
    for (uint32_t count = 1; count < 100; count++) {
        uint32_t order[100];
        double values[100];
        for (uint32_t i = 0; i < count; i++)
            order[i] = i;
        random_shuffle(&random, order, count);
        for (uint32_t i = 0; i < count; i++)
            values[i] = order[i];
        assert_true(quantile(values, count, 0.5) == (count - 1) / 2.0);
    }
}

static void assert_thresholds(const double *shares, size_t count, ptrdiff_t lower_bound, ptrdiff_t saturation)
{
    Thresholds thresholds = correctness_thresholds(shares, count);
    assert_int_equal(thresholds.lower_bound, lower_bound);
    assert_int_equal(thresholds.saturation, saturation);
}

TEST(lower_bound_and_saturation)
{
    assert_thresholds((double[]){0, 0, 0.2, 0.58, 0.6, 0.55}, 6, 2, 3);
    assert_thresholds((double[]){NAN, 0, 0.2, 0.6, NAN}, 5, 2, -1);
    assert_thresholds((double[]){0, 0.5, 1}, 3, 1, 2);
    assert_thresholds((double[]){0, 0, NAN}, 3, -1, -1);
}

TEST(race_keeps_the_best_and_drops_the_worst)
{
    const double chances[] = {0.1, 0.7, 0.5, 0.7};
    Random random = {3};
    int right = 0;
    for (int trial = 0; trial < 50; trial++) {
        g_autoptr(Race) race = race_new(4);
        for (uint64_t block = 0; block < 200; block++) {
            for (uint32_t i = 0; i < 4; i++)
                if (!race_standing(race, i)->dropped)
                    race_record(race, block, i, (Score){random_chance(&random, chances[i]), 0.5});
            if (block % 10 == 9)
                race_eliminate(race);
        }
        assert_in_range(race_standing(race, 0)->blocks, 10, 70);
        assert_true(race_standing(race, 0)->leaders_grade > race_standing(race, 0)->total.grade);
        assert_true(race_standing(race, 0)->leaders_grade <= (double)race_standing(race, 0)->blocks);
        right += race_leader(race) % 2;
    }
    assert_in_range(right, 49, 50);
}

static void assert_worded(char *text, const char *expected)
{
    assert_string_equal(text, expected);
    g_free(text);
}

TEST(wording)
{
    assert_worded(word_percent(0.99999), "99.9%");
    assert_worded(word_percent(0.00001), "0.1%");
    assert_worded(word_count(1234567), "1,234,567");
    assert_worded(word_amount(999999), "1.00M");
    assert_worded(word_seconds(0.99999), "1.00 s");
    assert_worded(word_estimate((Estimate){0.5, 0.25, 1}, word_percent), "50.0% [25.0, 100]");
    assert_worded(word_estimate((Estimate){0.9, 0.5, 1.5}, word_seconds), "900 ms [500 ms, 1.50 s]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(student_t),
        cmocka_unit_test(intervals),
        cmocka_unit_test(no_interval_without_grounds),
        cmocka_unit_test(intervals_of_shares_cover),
        cmocka_unit_test(permutation_test),
        cmocka_unit_test(holm),
        cmocka_unit_test(friedman_and_nemenyi),
        cmocka_unit_test(quantiles),
        cmocka_unit_test(lower_bound_and_saturation),
        cmocka_unit_test(race_keeps_the_best_and_drops_the_worst),
        cmocka_unit_test(wording),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
