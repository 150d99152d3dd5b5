#include "support/test.h"

#include "base/cgroup.h"
#include "base/cores.h"
#include "base/fixed_log.h"
#include "base/number.h"
#include "base/random.h"
#include "base/settings.h"

#include <math.h>
#include <sched.h>

static const char *colour_name(size_t colour)
{
    const char *const names[] = {"crimson", "green", NULL};
    return names[colour];
}

static const Parameter TABLE[] = {
    {"count", PARAMETER_INTEGER, "3", "", 1, 1e9},
    {"rate", PARAMETER_REAL, "auto", "", 0, 1},
    {"loud", PARAMETER_BOOLEAN, "false", ""},
    {"colour", PARAMETER_CHOICE, "green", "", .choice = colour_name},
    {0},
};

TEST(each_value_has_one_spelling)
{
    const char *const cases[][3] = {
        {"count", "2e5", "200000"}, {"count", "200_000", "200000"},   {"count", "010", "10"},
        {"rate", "1e-1", "0.1"},    {"rate", ".50", "0.5"},           {"rate", "AUTO", "auto"},
        {"loud", "Yes", "true"},    {"colour", "CRIMSON", "crimson"},
    };
    g_autoptr(Settings) settings = settings_new(TABLE);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_true(settings_set(settings, cases[i][0], cases[i][1], NULL));
        assert_string_equal(settings_text(settings, cases[i][0]), cases[i][2]);
    }
    g_autoptr(Settings) copy = settings_copy(settings);
    assert_int_equal(settings_integer(copy, "count"), 10);
    assert_int_equal(settings_choice(copy, "colour"), 0);
    assert_true(settings_boolean(copy, "loud") && settings_is_auto(copy, "rate"));
}

TEST(bad_values_name_their_cause_and_change_nothing)
{
    const char *const cases[][2] = {
        {"cuont=1", "did you mean 'count'?"},
        {"count=1.5", "not a whole number"},
        {"count=0", "between 1 and 1000000000"},
        {"count=1e30", "between"},
        {"count=auto", "not a whole number"},
        {"count=", "not a whole number"},
        {"rate=nan", "not a number"},
        {"colour=x", "expected crimson or green"},
        {"loud=2", "true or false"},
        {"count", "KEY=VALUE"},
    };
    g_autoptr(Settings) settings = settings_new(TABLE);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        assert_false(settings_assign(settings, cases[i][0], &error));
        assert_contains(error->message, cases[i][1]);
    }
    assert_int_equal(settings_integer(settings, "count"), 3);
}

TEST(large_integers_keep_their_last_digit)
{
    int64_t value = 0;
    assert_true(number_parse_integer("9223372036854775807", 0, INT64_MAX, &value, NULL));
    assert_true(value == INT64_MAX);
    assert_false(number_parse_integer("9223372036854775808", 0, INT64_MAX, &value, NULL));
}

TEST(fixed_logarithms_agree_with_libm)
{
    Random random = {1};
    for (int i = 0; i < 10000; i++) {
        uint64_t value = random_next(&random) >> (i % 64) | 1;
        assert_true(fabs(fixed_log2(value) - log2((double)value) * FIXED_LOG_ONE) < 1.01);
    }
    assert_int_equal(fixed_log2(1024), 10 * FIXED_LOG_ONE);
}

TEST(the_stream_is_splitmix64)
{
    Random random = {1234567};
    assert_true(random_next(&random) == 6457827717110365317U);
    assert_true(random_next(&random) == 3203168211198807973U);
}

TEST(shuffles_are_uniform)
{
    Random random = {2};
    int seen[9] = {0};
    for (int i = 0; i < 6000; i++) {
        uint32_t values[] = {0, 1, 2};
        random_shuffle(&random, values, 3);
        seen[values[0] * 3 + values[1]]++;
    }
    for (int pair = 0; pair < 9; pair++)
        assert_in_range(seen[pair], pair % 4 ? 880 : 0, pair % 4 ? 1120 : 0);
}

static void write_limit(const char *folder, const char *name, const char *text)
{
    g_mkdir_with_parents(folder, 0777);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    write_file(path, text);
}

TEST(the_lowest_limit_of_a_group_and_its_ancestors_counts)
{
    write_limit("v 2/job", "cpu.max", "350000 100000\n");
    write_limit("v 2/job/step", "cpu.max", "max 100000\n");
    write_limit("v 2/job/step/half", "cpu.max", "50000 100000\n");
    write_limit("v 2/job/step/wide", "cpu.max", "800000 100000\n");
    write_limit("v1", "cpu.cfs_quota_us", "100000\n");
    write_limit("v1", "cpu.cfs_period_us", "20000\n");
    write_limit("v1/inner", "cpu.cfs_quota_us", "-1\n");
    write_limit("v1/inner", "cpu.cfs_period_us", "100000\n");
    write_limit("v 2/job", "memory.max", "8000000000\n");
    write_limit("v 2/job/step", "memory.max", "max\n");
    write_limit("v 2/job/step/half", "memory.max", "4096\n");
    write_limit("v1", "memory.limit_in_bytes", "8192\n");
    write_limit("v1/inner", "memory.limit_in_bytes", "9223372036854771712\n");
    const char *mounts = "1 0 0:1 / v\\0402 rw shared:4 - cgroup2 cgroup2 rw\n"
                         "2 0 0:2 /docker/a v1 rw - cgroup cgroup rw,cpu,cpuacct\n"
                         "3 0 0:3 / v1 rw - cgroup cgroup rw,cpuset\n"
                         "4 0 0:4 / v1 rw - cgroup cgroup rw,memory\n";
    const struct {
        const char *groups;
        CgroupLimits limits;
    } cases[] = {
        {"0::/job/step\n", {3, 8000000000}},
        {"0::/job/step/wide\n", {3, 8000000000}},
        {"0::/job/step/half\n", {1, 4096}},
        {"0::/\n", {UINT64_MAX, UINT64_MAX}},
        {"2:cpu,cpuacct:/docker/a\n0::/\n", {5, UINT64_MAX}},
        {"2:cpu,cpuacct:/docker/a/inner\n4:memory:/inner\n", {5, 8192}},
        {"2:cpu,cpuacct:/docker/ab\n", {UINT64_MAX, UINT64_MAX}},
        {"3:cpuset:/docker/a\n", {UINT64_MAX, UINT64_MAX}},
        {"", {UINT64_MAX, UINT64_MAX}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        CgroupLimits limits = cgroup_limits(cases[i].groups, mounts);
        assert_int_equal(limits.cores, cases[i].limits.cores);
        assert_int_equal(limits.memory_bytes, cases[i].limits.memory_bytes);
    }
}

TEST(affinity_limits_the_cores)
{
    cpu_set_t before, one = {0};
    assert_int_equal(sched_getaffinity(0, sizeof before, &before), 0);
    CPU_SET(sched_getcpu(), &one);
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    assert_int_equal(cores_usable(), 1);
    assert_int_equal(sched_setaffinity(0, sizeof before, &before), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_value_has_one_spelling),
        cmocka_unit_test(bad_values_name_their_cause_and_change_nothing),
        cmocka_unit_test(large_integers_keep_their_last_digit),
        cmocka_unit_test(fixed_logarithms_agree_with_libm),
        cmocka_unit_test(the_stream_is_splitmix64),
        cmocka_unit_test(shuffles_are_uniform),
        scratch_test(the_lowest_limit_of_a_group_and_its_ancestors_counts),
        cmocka_unit_test(affinity_limits_the_cores),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
