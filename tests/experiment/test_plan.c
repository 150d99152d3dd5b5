#include "base/random.h"
#include "experiment/identity/identity.h"
#include "experiment/read/plan_read.h"
#include "experiment/read/stored_plan.h"
#include "experiment/run/schedule.h"
#include "support/results.h"

#define TARGETS "targets: [{random: {states: [4, 8], count: 3}}]\n"
#define BUDGET "budget: {evaluations: 100}\n"
#define METHODS "methods: [{use: reference}]\n"

static Plan *plan_of(const char *yaml, const char *const *overrides)
{
    write_file("e.yaml", yaml);
    g_autoptr(GError) error = NULL;
    Plan *plan = plan_read("e.yaml", overrides, &error);
    assert_no_error(error);
    return plan;
}

static void assert_labels(const Plan *plan, const char *expected)
{
    g_autoptr(GString) labels = g_string_new(NULL);
    for (guint c = 0; c < plan->contenders->len; c++)
        g_string_append_printf(labels, "%s;", plan_contender(plan, c)->label);
    assert_string_equal(labels->str, expected);
}

TEST(lists_cross_and_pairs_do_not)
{
    g_autoptr(Plan) plan =
        plan_of("repeats: 5\n" BUDGET "targets:\n"
                "  - random: {states: [4, 8], kind: [mealy, dfa], count: 10}\n"
                "  - random: [{states: 3, inputs: 3}, {states: 5, count: 2}]\n"
                "    samples: [{sequences: 1, length: 9}, {sequences: 9, length: 1}]\n"
                "samples: {sequences: [10, 20, 1e1], length: 30}\n"
                "exclude: [{states: 8, sequences: 10}, {use: rpni}]\n"
                "methods:\n"
                "  - use: [edsm, rpni, Reference]\n"
                "  - use: reference\n"
                "    encoding: [transitions, canonical]\n"
                "    crossover: [none, graph]\n"
                "    exclude: {encoding: canonical, crossover: none}\n"
                "  - {use: ga, name: mine, paired: [{population: 20, elites: 2}, {population: 30}]}\n",
                NULL);
    assert_labels(plan, "edsm;reference;reference transitions none;reference transitions graph;"
                        "reference canonical graph;mine population=20 elites=2;mine population=30;");
    assert_string_equal(plan->reference->label, "reference");
    assert_string_equal(plan->name, "e");
    assert_int_equal(plan->instances, 6 * 10 + 2 * 3);
    assert_int_equal(plan->runs, 66 * 5 * 7);
}

TEST(anchors_and_overrides_apply)
{
    const char *overrides[] = {"budget.seconds=2",        "targets.random.count=7",
                               "methods.b.population=40", "samples.length=[5, 6, 7]",
                               "methods.1.elites=3",      NULL};
    g_autoptr(Plan) plan =
        plan_of("\xef\xbb\xbf" TARGETS BUDGET "methods:\r\n  - &a {use: ga, name: a, population: 30}\r\n"
                "  - {<<: *a, name: b}\r\n",
                overrides);
    assert_true(plan->seconds == 2 && plan->evaluations == 100);
    assert_int_equal(plan->instances, 2 * 7 * 3);
    assert_int_equal(settings_integer(plan_contender(plan, 0)->settings, "population"), 30);
    assert_int_equal(settings_integer(plan_contender(plan, 0)->settings, "elites"), 3);
    assert_int_equal(settings_integer(plan_contender(plan, 1)->settings, "population"), 40);
}

TEST(paths_start_at_the_file_or_where_they_were_typed)
{
    assert_says("mkdir sub; for f in sub/a sub/b c; do echo a/0 > $f.traces; done; echo junk > sub/d.dot", 0,
                "");
    write_file("sub/e.yaml", BUDGET METHODS "targets: [{random: {states: 2}}, {files: .}]\n");
    assert_says("bench run sub/e.yaml -n", 2, "--set targets.except=d.dot");
    g_autoptr(Plan) beside = plan_read("sub/e.yaml", (const char *[]){"targets.except=d.dot", NULL}, NULL);
    g_autoptr(Plan) typed = plan_read("sub/e.yaml", (const char *[]){"targets.files=*.traces", NULL}, NULL);
    assert_int_equal(beside->instances, 3);
    assert_string_equal(plan_cell(typed, 1)->family->name, "c");
}

TEST(mistakes_are_placed_and_named)
{
    static const char *const CASES[][2] = {
        {"", "e.yaml:1: not an experiment"},
        {TARGETS BUDGET "methods:\n  - use: ga\n    crosover: graph\n",
         "e.yaml:5:5: unknown key 'crosover' in method 'ga' (did you mean 'crossover'?)"},
        {TARGETS BUDGET METHODS "repeat: 2\n",
         "e.yaml:4:1: unknown key 'repeat' in the experiment (did you mean 'repeats'?)"},
        {TARGETS BUDGET METHODS BUDGET, "e.yaml:4:1: repeated key 'budget' (first on line 2)"},
        {TARGETS BUDGET METHODS "repeats: [1, 2]\n", "e.yaml:4:10: 'repeats' takes a single value"},
        {TARGETS BUDGET METHODS "repeats: many\n", "e.yaml:4:10: "},
        {TARGETS BUDGET METHODS "seed:\n", "'seed' has no value"},
        {TARGETS BUDGET METHODS "max_states: 3m\n", "e.yaml:4:13: max_states: expected 2m-1"},
        {TARGETS BUDGET METHODS "name: ../x\n", "e.yaml:4:7: 'name' becomes a file's name"},
        {TARGETS BUDGET METHODS "reference: referense\n", "(did you mean 'reference'?)"},
        {TARGETS BUDGET METHODS "samples: {length: []}\n", "'length' is an empty list"},
        {TARGETS BUDGET METHODS "plots: [{tipe: axis}]\n", "(did you mean 'type'?)"},
        {TARGETS BUDGET METHODS "exclude: {states: 4, use: reference}\n", "cannot mix their keys"},
        {TARGETS BUDGET METHODS "feedback: counterexamples\n", "there is no feedback for the target"},
        {TARGETS BUDGET METHODS "---\na: b\n", "a second YAML document"},
        {TARGETS BUDGET METHODS "---\n[", "e.yaml:6:"},
        {TARGETS BUDGET METHODS "samples: &x [*x]\n", "or within itself"},
        {TARGETS BUDGET "methods:\n\t- use: ga\n", "not tabs"},
        {TARGETS "seed:\u00a0"
                 "2\n" BUDGET METHODS,
         "no-break space"},
        {BUDGET METHODS "targets:\n  - files: *.dot\n", "starts with * in quotes"},
        {BUDGET METHODS "seed:2\n" TARGETS, "needs a blank after it"},
        {BUDGET METHODS "targets: [{random: {states:4}}]\n", "e.yaml:3:21: the colon in 'states:4'"},
        {"```yaml\n" TARGETS BUDGET METHODS "```\n", "backquotes"},
        {TARGETS METHODS "budget: {seconds: 1,5}\n", "e.yaml:3:21: a comma ends a value"},
        {TARGETS BUDGET "methods: [edsm, rpni]\n", "write 'use: edsm'"},
        {TARGETS BUDGET METHODS "samples:\n", "nothing stands in 'samples'"},
        {TARGETS BUDGET METHODS "samples: {length: 0}\n", "any machine would fit them"},
        {TARGETS BUDGET METHODS "exclude: {stats: 4}\n",
         "e.yaml:4:11: unknown axis 'stats' (did you mean 'states'?)"},
        {TARGETS BUDGET METHODS "plots: [{x: elite}]\n",
         "e.yaml:4:13: unknown axis 'elite' (did you mean 'elites'?)"},
        {TARGETS BUDGET METHODS "plots: [{only: 'states=4, nois=0'}]\n", "(did you mean 'noise'?)"},
        {TARGETS METHODS, "needs 'budget:'"},
        {TARGETS METHODS "budget: {seconds: 0}\n", "'budget' needs 'seconds' or 'evaluations'"},
        {TARGETS BUDGET "methods: [{use: esdm}]\n",
         "e.yaml:3:17: unknown method 'esdm' (did you mean 'edsm'?)"},
        {TARGETS BUDGET "methods: [{use: ga}, {use: ga, elites: 2}]\n", "the label 'ga' is taken"},
        {TARGETS BUDGET "methods: [{use: ga, population: 4, elites: 9}]\n", "e.yaml:3:11: method 'ga': "},
        {TARGETS BUDGET "methods: [{use: ga, elites: [1, 2], exclude: {elites: 3}}]\n",
         "fits no combination"},
        {TARGETS BUDGET "methods: [{use: hoffmann}]\n", "cannot learn the target 'mealy-4x2x2'"},
        {BUDGET METHODS "targets: [{files: no.dot}]\n", "e.yaml:3:19: no such file: 'no.dot'"},
        {BUDGET METHODS "targets: [{file: no.dot}]\n", "(did you mean 'files'?)"},
        {BUDGET METHODS "targets: [{random: {states: 4, outputs: 1}}]\n", "e.yaml:3:20: "},
        {BUDGET METHODS "targets: [{random: {states: 4, kind: dfa}}]\nsamples: {sequences: 99, length: 3}\n",
         "fewer than 99 distinct words"},
        {BUDGET METHODS "targets: [{random: {states: 4, count: 1e9}}]\nrepeats: 1e9\n",
         "1e+18 runs, past the limit"},
    };
    for (size_t c = 0; c < G_N_ELEMENTS(CASES); c++) {
        write_file("e.yaml", CASES[c][0]);
        g_autoptr(GError) error = NULL;
        assert_null(plan_read("e.yaml", NULL, &error));
        assert_contains(error->message, CASES[c][1]);
    }
}

static void assert_refused(const GString *yaml, const char *part)
{
    write_file("e.yaml", yaml->str);
#ifdef __SANITIZE_ADDRESS__
    assert_says("bench run e.yaml", 2, part);
#else
    assert_says("ulimit -v 1000000; bench run e.yaml", 2, part);
#endif
    assert_false(g_file_test("results", G_FILE_TEST_EXISTS));
}

TEST(input_past_the_limits_is_refused_in_little_memory)
{
    g_autoptr(GString) yaml = g_string_new("a: ");
    for (int level = 0; level < 100000; level++)
        g_string_append_c(yaml, '[');
    assert_refused(yaml, "nested deeper");

    g_string_assign(yaml, "a0: &a0 [x, x, x, x, x, x, x, x]\n");
    for (int level = 1; level < 20; level++)
        g_string_append_printf(yaml, "a%d: &a%d [*a%d, *a%d, *a%d, *a%d]\n", level, level, level - 1,
                               level - 1, level - 1, level - 1);
    assert_refused(yaml, "aliases expanded");

    g_string_assign(yaml, "");
    for (int anchor = 0; anchor < 100000; anchor++)
        g_string_append_printf(yaml, "- &a%d x\n", anchor);
    assert_refused(yaml, "limit of 1000 anchors");

    g_string_assign(yaml, BUDGET METHODS "targets:\n  - random:\n      states: &n [2");
    for (int value = 3; value < 2000; value++)
        g_string_append_printf(yaml, ", %d", value);
    g_string_append(yaml, "]\n      inputs: *n\n      outputs: *n\n");
    assert_refused(yaml, "past the limit of 1000000");
}

TEST(seeds_follow_content_and_ids_cover_the_rest)
{
    g_autoptr(Plan) first = plan_of(TARGETS BUDGET METHODS, NULL);
    g_autoptr(Plan) moved =
        plan_of("name: other\nbudget: {seconds: 1}\ntargets: [{random: {states: [2, 8, 4], count: 9}}]\n"
                "methods: [{use: edsm}, {use: reference, name: renamed}]\n",
                NULL);
    Job here = {0, 0, 2, 1}, there = {2, 1, 2, 1};
    assert_int_equal(target_seed(first, &here), target_seed(moved, &there));
    assert_int_equal(run_seed(first, &here), run_seed(moved, &there));
    assert_int_equal(run_key(first, &here).cell, run_key(moved, &there).cell);
    assert_int_not_equal(run_key(first, &here).method, run_key(moved, &there).method);

    const char *changes[] = {"seed=2", "samples.length=9", "stop=compact", "max_states=m",
                             "methods.elites=2"};
    for (size_t c = 0; c < G_N_ELEMENTS(changes); c++) {
        g_autoptr(Plan) changed = plan_of(TARGETS BUDGET METHODS, (const char *[]){changes[c], NULL});
        RunKey before = run_key(first, &here), after = run_key(changed, &here);
        assert_true(before.cell != after.cell || before.method != after.method);
        assert_int_equal(target_seed(first, &here) == target_seed(changed, &here), c > 0);
    }
}

static uint64_t seed_on(const char *targets, const char *name)
{
    g_autofree char *yaml = g_strconcat(BUDGET METHODS "targets: ", targets, NULL);
    g_autoptr(Plan) plan = plan_of(yaml, NULL);
    uint32_t cell = 0;
    while (!g_str_equal(plan_cell(plan, cell)->family->name, name))
        assert_true(++cell < plan->cells->len);
    return run_seed(plan, &(Job){cell, 0, 1, 1});
}

TEST(seeds_ignore_spelled_out_defaults_test_files_and_the_order_of_equal_files)
{
    static const char *const ALIKE[][3] = {
        {"a", "{files: a.dot}", "{files: a.dot, test: t.traces}"},
        {"a", "{files: a.dot}", "{files: a.dot, samples: {sequences: [20, 40], length: 30}}"},
        {"a", "{files: a.dot, samples: {design: cover}}",
         "{files: a.dot, samples: {design: cover, length: 0}}"},
        {"a", "{files: [a.dot, b.dot]}", "{files: [b.dot, a.dot]}"},
        {"t", "{files: t.traces}", "{files: t.traces, test: t.traces}"},
        {"dfa-4x2x2", "{random: {kind: dfa, states: 4}}",
         "{random: {kind: dfa, states: 4}, samples: {sequences: 20}}"},
    };
    assert_says("bench generate machine --states 3 -o a.dot && cp a.dot b.dot && echo 0/1 > t.traces", 0, "");
    for (size_t c = 0; c < G_N_ELEMENTS(ALIKE); c++)
        assert_int_equal(seed_on(ALIKE[c][1], ALIKE[c][0]), seed_on(ALIKE[c][2], ALIKE[c][0]));
}

TEST(a_stored_plan_loads_as_itself)
{
    write_file("s.traces", "a/0 b/1\nb/0\n");
    g_autoptr(Plan) plan =
        plan_of("budget: {seconds: 0.30000000000000004}\nreference: \"it's \\\"x\\\"\"\n"
                "targets: [{random: {states: 3}}, {files: s.traces, test: s.traces}]\n"
                "samples: {noise: [0, 1e-5]}\n"
                "methods: [{use: ga, stop: [compact]}, {use: edsm, name: \"it's \\\"x\\\"\"}]\n",
                NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(Store) store = store_open(NULL, STORE_WRITE, NULL);
    assert_true(store_put_plan(store, plan, NULL));
    g_autoptr(Plan) loaded = store_get_plan(store, plan->id, &error);
    assert_no_error(error);
    plan_make_runnable(loaded, store, &error);
    assert_no_error(error);
    assert_int_equal(loaded->id, plan->id);
    assert_int_equal(loaded->runs, 6);
}

TEST(shards_split_whole_instances_evenly)
{
    enum { SHARDS = 7, COUNT = 50, RUNS_OF_AN_INSTANCE = 2 * 3 };
    g_autoptr(Plan) plan = plan_of("repeats: 2\ntargets: [{random: {states: [4, 8], count: 50}}]\n" BUDGET
                                   "methods: [{use: [ga, rpni, edsm]}]\n",
                                   NULL);
    uint32_t owner[2][COUNT + 1] = {0}, runs[2][COUNT + 1] = {0}, openers[3] = {0};
    for (uint32_t shard = 1; shard <= SHARDS; shard++) {
        g_autoptr(Schedule) schedule =
            schedule_new(plan, NULL, &(RunSelection){.shard = shard, .shards = SHARDS}, 0, NULL);
        uint32_t of_cell[2] = {0}, turn = 0;
        Job job;
        for (Need need; schedule_next(schedule, &job, &need, NULL); turn++) {
            assert_true(!owner[job.cell][job.number] || owner[job.cell][job.number] == shard);
            owner[job.cell][job.number] = shard;
            runs[job.cell][job.number]++;
            of_cell[job.cell]++;
            openers[job.contender] += turn % 3 == 0;
        }
        assert_in_range(turn / RUNS_OF_AN_INSTANCE, 14, 15);
        assert_in_range(of_cell[0] / RUNS_OF_AN_INSTANCE, 7, 8);
    }
    for (uint32_t number = 1; number <= COUNT; number++)
        assert_true(runs[0][number] == RUNS_OF_AN_INSTANCE && runs[1][number] == RUNS_OF_AN_INSTANCE);
    for (int contender = 0; contender < 3; contender++)
        assert_in_range(openers[contender], 66, 68);
}

TEST(stored_values_are_json_and_come_back)
{
    Random random = {5};
    g_autoptr(Store) store = store_open(NULL, STORE_WRITE, NULL);
    for (int trial = 0; trial < 500; trial++) {
        static const char *const PIECES[] = {"\"",   "\\",       "u00", "1f", "\n", "\x1f",
                                             "\x7f", "\xc2\x85", "}",   ",",  ":",  "é"};
        g_autoptr(GString) text = g_string_new(NULL);
        for (uint32_t n = random_below(&random, 8); n; n--)
            g_string_append(text, PIECES[random_below(&random, G_N_ELEMENTS(PIECES))]);
        g_autoptr(Values) values = values_new();
        values_add(values, "text", text->str, false);
        values_add(values, "rate", "1e-05", true);
        g_autofree char *json = values_format(values);
        const char *rest = json;
        g_autoptr(Values) parsed = values_parse(&rest);
        assert_string_equal(rest, "");
        assert_string_equal(values_text(parsed, "text"), text->str);
        assert_true(values_find(parsed, "rate")->is_literal);
        /* SQLite is the oracle, where it has been built with JSON. */
        int64_t same = 1;
        store_number(store, "SELECT json_extract(?, '$.text') = ?",
                     (SqlValue[]){SQL_TEXT(json), SQL_TEXT(text->str)}, &same, NULL);
        assert_true(same);
        json[random_below(&random, strlen(json))] = '\0';
        assert_null(values_parse(&(const char *){json}));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(lists_cross_and_pairs_do_not),
        scratch_test(anchors_and_overrides_apply),
        scratch_test(stored_values_are_json_and_come_back),
        scratch_test(paths_start_at_the_file_or_where_they_were_typed),
        scratch_test(mistakes_are_placed_and_named),
        scratch_test(input_past_the_limits_is_refused_in_little_memory),
        scratch_test(seeds_follow_content_and_ids_cover_the_rest),
        scratch_test(seeds_ignore_spelled_out_defaults_test_files_and_the_order_of_equal_files),
        scratch_test(a_stored_plan_loads_as_itself),
        scratch_test(shards_split_whole_instances_evenly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
