#include "automata/compare.h"
#include "automata/minimise.h"
#include "automata/simulate.h"
#include "experiment/run/rerun.h"
#include "support/results.h"

#define RUN "bench run e.yaml --no-report --jobs 2 "
#define DB "results/e.db"

static const char PARITY[] = "digraph { __start0 -> e; e -> e [label=\"0/0\"]; e -> o [label=\"1/1\"];\n"
                             "o -> o [label=\"0/1\"]; o -> e [label=\"1/0\"]; }\n";

/* 7 instances x 2 repeats x 3 methods. */
static void write_experiment(void)
{
    write_file("parity.dot", PARITY);
    write_file("e.yaml",
               "repeats: 2\nbudget: {evaluations: 600}\nsamples: {sequences: 8, length: 8}\n"
               "targets: [{random: {states: 5, kind: [mealy, moore, dfa], count: 2}}, {files: '*.dot'}]\n"
               "methods: [{use: [reference, rpni]}, {use: ga, encoding: transitions}]\n");
}

static void assert_same_results(const char *a, const char *b)
{
    g_autofree char *first = repeatable_results(a), *second = repeatable_results(b);
    assert_true(*first);
    assert_string_equal(first, second);
}

TEST(jobs_and_shards_change_no_result)
{
    write_experiment();
    assert_says(RUN, 0, "finished 42 of 42");
    assert_says(RUN "--jobs 1 --db one.db", 0, "finished 42 of 42");
    assert_same_results(DB, "one.db");
    assert_says("for i in 1 2 3; do " RUN
                "--shard $i/3 --db shard$i.db; done; bench merge shard?.db -o all.db",
                0, "runs added: 42");
    assert_same_results(DB, "all.db");
    g_autofree char *before = query("all.db", ".dump");
    assert_says("bench merge shard?.db all.db -o all.db", 0, "runs added: 0");
    assert_query("all.db", ".dump", before);
    assert_says("rm parity.dot e.yaml; bench run shard2.db --no-report", 0, "finished");
    assert_same_results(DB, "shard2.db");
}

TEST(merging_keeps_the_later_row_in_either_order)
{
    write_experiment();
    assert_says(RUN "--db a.db && cp a.db b.db && " RUN "--db b.db --redo --only method=rpni", 0,
                "finished 14");
    assert_says("bench merge a.db b.db -o ab.db && bench merge b.db a.db -o ba.db", 0, "runs added: 42");
    g_autofree char *later = query("b.db", "SELECT * FROM results");
    assert_query("ab.db", "SELECT * FROM results", later);
    assert_query("ba.db", "SELECT * FROM results", later);
    assert_query("ab.db", "SELECT count(*) FROM superseded JOIN detail ON detail.id = detail", "14");
    assert_query("ba.db", "SELECT count(*) FROM detail", "56");
}

TEST(a_change_repeats_what_it_touches_and_says_why)
{
    write_experiment();
    assert_says(RUN, 0, "reusing 0, running 42");
    assert_says("mkdir 'new [place]' && cp -r e.yaml parity.dot results new*/ && cd new*/ && " RUN
                "&& cd .. && bench run new*/e.yaml --no-report",
                0, "reusing 42, running 0");
    assert_says("sed -i 's/$/\\r/; 1i // a comment' parity.dot;" RUN, 0, "reusing 42, running 0");
    assert_says("sed -i 's,0/1,0/2,' parity.dot;" RUN, 0, "6 because the target file parity.dot changed");
    assert_says("echo 0/0 > t.traces;" RUN "-n --set targets.test=t.traces >&2", 0,
                "6 because the target file parity.dot or its test");
    assert_says(RUN "--set methods.ga.elites=3", 0, "14 because the settings of 'ga' changed");
    assert_says(RUN, 0, "reusing 42, running 0");
    assert_says(RUN "--set repeats=3", 0, "21 because there are more repeats");
    assert_says(RUN "--set 'samples.length=[8, 9]'", 0, "42 because their instances are new");
    assert_says(RUN "--set budget.evaluations=9", 0, "42 because the budget changed");
    assert_query(DB, "SELECT count(*), max(evaluations) < 200 FROM results", "42|1");
    assert_query(DB, "SELECT count(*) FROM run", "167");
    assert_query(DB, "SELECT count(DISTINCT plan) FROM plan_results", "6");
}

TEST(an_edited_program_is_run_again)
{
    write_experiment();
    write_file("learner.sh", "cat \"${0%/*}/parity.dot\"\n");
    const char *line =
        RUN "--only target=parity --set 'methods=[{use: command, run: \"sh learner.sh {evaluations}\"}]'";
    assert_says(line, 0, "finished 2");
    assert_query(DB, "SELECT DISTINCT status, equivalent FROM results", "ok|1");
    write_file("learner.sh", "kill -SEGV $$\n");
    assert_says(line, 1, "2 because the code of 'command' changed");
    assert_query(DB, "SELECT DISTINCT status, solved, accuracy FROM results", "crashed|0|0.0");
}

TEST(only_picks_a_slice_and_redo_repeats_it)
{
    write_experiment();
    assert_says(RUN "--only kind=dfa --only kind=moore --only method=r* --only repeat=2", 0,
                "finished 8 of 8");
    assert_says(RUN "--only target=mealy-5x2x2-2 --only encoding=transitions", 0, "finished 2 of 2");
    assert_says(RUN "--only kind=dfa --redo", 0, "4 because --redo");
    assert_query(DB, "SELECT count(*) FROM results", "18");
    assert_says(RUN "--only method=rpnj", 2, "did you mean 'rpni'");
    assert_says(RUN "--only state=5", 2, "did you mean 'states'");
    assert_says(RUN "--only repeat=3", 2, "no run fits");
    assert_says(RUN "--only method=rpni --only use=ga", 2, "no run fits");
    assert_says(RUN "--shard 0/2", 2, "from 1 to N");
    g_autoptr(Outcome) dry = shell(RUN "--dry-run --db new/x.db --set budget.seconds=10; test ! -e new");
    assert_status(dry, 0);
    assert_contains(dry->out, "42 runs = 7 instances x 2 repeats x 3 methods");
    assert_contains(dry->out, "worst case 4 min on 2 cores");
}

TEST(the_reference_is_timed_again_under_other_conditions)
{
    write_experiment();
    assert_says(RUN "--only method=r*", 0, "finished 28");
    assert_says(RUN "--jobs 1", 0, "14 because the reference was timed on another");
    assert_query(DB, "SELECT DISTINCT method, jobs FROM results ORDER BY 1", "ga|1\nreference|1\nrpni|2");
    assert_query(DB, "SELECT count(*) FROM superseded", "14");
    assert_says(RUN, 0, "running 0");
    /* An edit to the reference alone, run under other conditions than rpni was. */
    const char *edited = RUN "--set 'methods=[{use: reference, elites: 2}, {use: rpni}]'";
    g_autoptr(Outcome) apart = shell("%s --jobs 1", edited);
    assert_contains(apart->err, "reusing 14, running 14");
    assert_says(edited, 0, "14 because the reference was timed on another");
    assert_says(edited, 0, "running 0");
    assert_query(DB, "SELECT DISTINCT jobs FROM results", "2");
}

TEST(an_impossible_sample_stops_everything_before_the_first_run)
{
    static const char *const CASES[][2] = {
        {"{random: {states: 3, count: 200}, samples: {sequences: 1, length: 1, structurally_complete: true}}",
         "too few"},
        {"{files: word.dot, samples: {sequences: 5, length: 4}}", "fewer than 5 distinct words"},
        {"{random: {states: 50000}, samples: {design: characteristic}}", "is limited to"},
        {"{random: {states: 9}, samples: {design: cover, length: 1e8}}", "past the limit"},
        {"{random: {states: 3, kind: dfa, inputs: 1}, samples: {sequences: 1e5}}", "past the limit"},
    };
    write_experiment();
    write_file("word.dot",
               "digraph { __start0 -> a; a -> b [label=x]; b -> c [label=y]; c [shape=doublecircle] }");
    assert_says(RUN "--set targets.except=word.dot && cp " DB " before.db", 0, "finished 42");
    for (size_t c = 0; c < G_N_ELEMENTS(CASES); c++) {
        g_autofree char *yaml = g_strconcat("budget: {evaluations: 9}\nmethods: [{use: rpni}]\ntargets:\n"
                                            "  - random: {states: 2}\n  - ",
                                            CASES[c][0], NULL);
        write_file("e.yaml", yaml);
        assert_says(RUN "--dry-run", 2, "bench: e.yaml:5: cannot draw '");
        assert_says(RUN, 2, CASES[c][1]);
    }
    assert_same_results(DB, "before.db");
}

TEST(equal_settings_share_runs_and_equal_files_do_not)
{
    write_experiment();
    assert_says("mkdir -p t/a t/b; cp parity.dot t/a; cp parity.dot t/b; echo notes > t/README;" RUN
                "--set 'targets=[{files: t}]' --set 'methods=[{use: ga}, {use: ga, name: twin}]'",
                0, "finished 4 of 4");
    assert_query(
        DB, "SELECT count(DISTINCT run), count(DISTINCT seed), group_concat(DISTINCT target) FROM results",
        "8|4|a/parity.dot,b/parity.dot");
}

TEST(designs_noise_and_sample_files_are_graded)
{
    write_file("a.traces", "x/0 x/1 x/0\n");
    write_file("a.test", "x/0 x/1 x/0 x/1\nx/1\n");
    write_file("b.traces", "x/0\nx/0\nx/0\nx/1\n");
    write_file("e.yaml", "budget: {evaluations: 20000}\nmethods: [{use: rpni}]\ntargets:\n"
                         "  - random: {states: 6, kind: [mealy, moore, dfa], count: 2}\n"
                         "    samples: {design: [characteristic, cover]}\n"
                         "  - {files: a.traces, test: '{name}.test'}\n");
    assert_says(RUN, 0, "finished 13");
    assert_query(DB,
                 "SELECT count(*), min(equivalent), min(compact) FROM results WHERE instance LIKE '%charac%'",
                 "6|1|1");
    assert_query(DB, "SELECT sequences FROM results WHERE instance = 'mealy-6x2x2-1 design=cover'", "12");
    assert_query(
        DB,
        "SELECT target_states, solved, compact, equivalent, accuracy, states FROM results WHERE target = 'a'",
        "|1|||0.5|2");
    assert_says(RUN "--set 'targets=[{files: b.traces}]'", 2, "b.traces:4");
    assert_says(RUN "--set methods.use=hill-climb --set 'targets=[{files: b.traces, samples: {noise: 0.2}}, "
                    "{random: {states: 2}, samples: {sequences: 100, noise: 0.05}}]' --set max_states=2",
                0, "finished 2");
    assert_query(DB, "SELECT solved, equivalent, accuracy, wrong_outputs > 0 FROM results ORDER BY 2 DESC",
                 "1|1|1.0|1\n1|||1");
}

/* Grades each stored answer anew from its text, and repeats its run. */
TEST(stored_runs_replay_and_deserve_their_grades)
{
    write_experiment();
    assert_says(RUN "--set max_states=none --set samples.sequences=[3,20] && rm parity.dot e.yaml", 0,
                "finished 84");
    g_autoptr(Store) store = store_open(DB, STORE_READ, NULL);
    g_autoptr(sqlite3_stmt) rows = store_prepare(store,
                                                 "SELECT plan, cell_position, method_position, number, "
                                                 "repeat, machine, states, solved, compact, equivalent, "
                                                 "target_states, evaluations FROM plan_results",
                                                 NULL);
    int seen[4] = {0};
    while (store_step(store, rows, NULL)) {
        int value[12];
        for (int column = 1; column < 12; column++)
            value[column] = column == 5 ? 0 : sqlite3_column_int(rows, column);
        g_autoptr(Rerun) rerun = rerun_new(store, sqlite3_column_int64(rows, 0),
                                           &(Job){value[1], value[2], value[3], value[4]}, &(GError *){NULL});
        assert_false(rerun->code_changed);
        const char *text = (const char *)sqlite3_column_text(rows, 5);
        g_autoptr(Document) answer = document_parse("answer", text, strlen(text), NULL, NULL);
        g_autoptr(Machine) minimal = machine_minimise(answer->machine);
        const Machine *target = rerun->view.target.machine;
        g_autoptr(Sample) difference = machine_distinguish(target, minimal);
        bool consistent = !simulate_errors(minimal, rerun->view.sample.sample).wrong_sequences;
        assert_int_equal(value[6], minimal->states);
        assert_int_equal(value[7], consistent && minimal->states < 2 * target->states);
        assert_int_equal(value[8], consistent && minimal->states <= target->states);
        assert_int_equal(value[9], !difference);
        assert_int_equal(value[10], target->states);
        seen[value[7] + value[8] + value[9]]++;
        const RunRecord *again = rerun_do(rerun, NULL, NULL);
        assert_string_equal(again->machine, text);
        assert_int_equal(again->measures.evaluations, value[11]);
    }
    assert_true(seen[0] && seen[1] && seen[2] && seen[3]);
}

/* A stand-in for sbatch runs each job at once, but loses task 2 of the first array. */
TEST(slurm_scripts_run_what_is_missing)
{
    write_experiment();
    write_file("sbatch", "#!/bin/sh\necho \"$@\" >> calls\nfor last; do case $last in --array=1-*) "
                         "n=${last#*1-};; esac; done\n"
                         "for i in $(seq ${n:-1}); do\n"
                         "  if [ $i = 2 ] && mkdir lost; then continue; fi\n"
                         "  SLURM_ARRAY_TASK_ID=$i \"$last\" >> log 2>&1\ndone\necho '17;cluster'\n");
    write_file("squeue", "#!/bin/sh\n. ./queue\n");
    const char *line =
        "chmod +x sbatch squeue; PATH=$PWD:$PATH bench run e.yaml --slurm --tasks 3 --partition short "
        "--set slurm.account=lab --set 'plots=[]' --db \"it's 100%.db\"";
    assert_says(line, 0, "running 42");
    g_autofree char *calls = read_file("calls");
    assert_contains(calls, "--partition=short --account=lab --array=1-3");
    assert_contains(calls, "--dependency=afterany:17 ");
    write_file("queue", "echo 17\n");
    assert_says(line, 2, "still queued");
    write_file("queue", "echo 'Socket timed out' >&2; exit 1\n");
    assert_says(line, 2, "cannot tell whether the last submission has ended");
    assert_says("test -s it*.slurm/task-1.db", 0, "");
    write_file("queue", "echo 'slurm_load_jobs error: Invalid job id specified' >&2; exit 1\n");
    assert_says(line, 0, "because they are not done yet");
    write_file("queue", "");
    assert_says(line, 0, "reusing 42, running 0");
    assert_says("cp it*.db slurm.db;" RUN, 0, "finished");
    assert_same_results(DB, "slurm.db");
    assert_query("slurm.db", "SELECT count(*) FROM superseded", "0");
}

/* The stand-in for sbatch runs only the first task. That for squeue shows the jobs only if it is asked well.
 */
TEST(slurm_loses_no_task_database)
{
    write_experiment();
    write_file("sbatch",
               "#!/bin/sh\necho \"$@\" >> calls\nfor last; do :; done\n"
               "case $last in *task.sh) SLURM_ARRAY_TASK_ID=1 \"$last\" 2>> log;; esac\necho '17;far'\n");
    write_file("squeue", "#!/bin/sh\necho 'CLUSTER: far'\n"
                         "case \"$SQUEUE_STATES$*\" in --*--clusters=far*) cat queue;; esac\n");
#define SUBMIT "chmod +x sbatch squeue; PATH=$PWD:$PATH SQUEUE_STATES=F " RUN "--slurm --tasks 2 "
#define TASK "results/e.db.slurm/task-1.db"
    assert_says(SUBMIT "--set slurm.options=--arr=1-9", 2, "would replace bench's own --array");
    assert_says(SUBMIT "--set 'slurm.options=-M far --dependency=afterok:5'", 0, "running 42");
    g_autofree char *calls = read_file("calls");
    assert_contains(calls, "--dependency=afterok:5 --array=1-2 /");
    assert_contains(calls, "--dependency=afterok:5 --dependency=afterany:17 --clusters=far /");
    write_file("queue", "17\n");
    assert_says(SUBMIT, 2, "scancel --clusters=far 17,17");

    write_file("queue", "");
    Store *task = store_open(TASK, STORE_WRITE, NULL);
    assert_says(SUBMIT, 2, "may still be running");
    store_close(task);
    assert_says("cp " TASK " sound.db; truncate -s 100000 " TASK ";" SUBMIT, 2,
                "task-1.db: the database is damaged");
    assert_says("test -s " TASK " && cp sound.db " TASK " && " RUN, 0, "finished");
    assert_says(SUBMIT "&& test ! -e " TASK, 0, "reusing 42, running 0");
    assert_says(SUBMIT "--redo", 0, "reusing 0, running 42");
    assert_says(SUBMIT "--redo", 0, "runs left; carrying on");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(jobs_and_shards_change_no_result),
        scratch_test(merging_keeps_the_later_row_in_either_order),
        scratch_test(a_change_repeats_what_it_touches_and_says_why),
        scratch_test(an_edited_program_is_run_again),
        scratch_test(only_picks_a_slice_and_redo_repeats_it),
        scratch_test(the_reference_is_timed_again_under_other_conditions),
        scratch_test(an_impossible_sample_stops_everything_before_the_first_run),
        scratch_test(equal_settings_share_runs_and_equal_files_do_not),
        scratch_test(designs_noise_and_sample_files_are_graded),
        scratch_test(stored_runs_replay_and_deserve_their_grades),
        scratch_test(slurm_scripts_run_what_is_missing),
        scratch_test(slurm_loses_no_task_database),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
