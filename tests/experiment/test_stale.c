/* Nothing is shown or stored as what it is not, and no file of the user's is lost. */
#include "support/results.h"

#define RUN "bench run e.yaml --no-report --jobs 1 "
#define DB "results/e.db"
#define ONE_STATE "echo 'digraph { a -> a [label=\"0/0\"] }'"

static void write_experiment(const char *methods)
{
    g_autofree char *yaml =
        g_strconcat(strstr(methods, "command") ? "budget: {seconds: 60}" : "budget: {evaluations: 200}",
                    "\ntargets: [{random: {states: [3, 4, 5], count: 2}}]\n"
                    "plots: []\nmethods: [",
                    methods, "]\n", NULL);
    write_file("e.yaml", yaml);
}

TEST(run_and_report_pick_the_same_slices)
{
    static const char *const CASES[][2] = {
        {"source=random", "12"},     {"'states=[34]'", "8"}, {"states=4.0", "4"},
        {"target=mealy-3x2x2", "4"}, {"'target=*-2'", "6"},  {"'instance=mealy-5x2x2-1 *'", "2"},
        {"repeat=1", "12"},          {"use=rpni", "6"},
    };
    write_experiment("{use: [rpni, edsm]}");
    assert_says(RUN, 0, "finished 12");
    for (size_t c = 0; c < G_N_ELEMENTS(CASES); c++) {
        g_autoptr(Outcome) run = shell(RUN "-n --only %s", CASES[c][0]);
        g_autoptr(Outcome) report = shell("bench report e.yaml --only %s", CASES[c][0]);
        g_autofree char *reused = g_strdup_printf("reusing %s,", CASES[c][1]);
        g_autofree char *shown = g_strdup_printf("\n%s runs:", CASES[c][1]);
        assert_contains(run->out, reused);
        assert_contains(report->out, shown);
    }
    assert_says(RUN "--only source=file", 2, "no run with source=file");
    assert_says("bench report e.yaml --only states=3 --only states=9", 2, "no run with states=9");
}

TEST(a_report_shows_the_plan_of_its_file)
{
    write_experiment("{use: [rpni, edsm]}");
    assert_says(RUN "--set seed=7", 0, "finished");
    assert_says("bench report e.yaml", 2, "the seed changed");
    assert_says("bench plot e.yaml", 2, "'bench report results/e.db' shows the stored plan");
    assert_says(RUN "&& " RUN "--set seed=8 && bench report e.yaml >&2", 0, "Seed 1,");
    assert_says("bench report " DB " >&2", 0, "Seed 8,");
    assert_says("bench report e.yaml --plan previous >&2", 0, "Seed 1,");
    assert_says("mkdir b; sed 's/count: 2/count: 3/' e.yaml > b/e.yaml; bench report b/e.yaml", 2,
                "the seed changed");
    assert_says(RUN "; bench report b/e.yaml", 2, "has 3 instances, not 2");
    assert_says("bench report b/e.yaml --plans >&2", 0, "rpni, edsm");
    write_experiment("{use: rpni}");
    assert_says("bench report e.yaml", 2, "the method 'edsm' is gone");

    /* As if another build had stored it. */
    write_experiment("{use: [rpni, edsm]}");
    assert_says("rm " DB ";" RUN "&& sqlite3 " DB
                " 'UPDATE method SET fingerprint = 1; UPDATE plan SET id = 1; "
                "UPDATE plan_cell SET plan = 1; UPDATE plan_method SET plan = 1' && bench report e.yaml",
                0, "from another build: the code of 'rpni' changed");
}

TEST(no_input_is_written_over)
{
    write_file("t.csv", "trace,input,output\n1,a,0\n");
    write_file("e.yaml", "budget: {evaluations: 9}\ntargets: [{files: t.csv}]\nmethods: [{use: rpni}]\n");
    assert_says(RUN "&& cp e.yaml cactus.gp && ln -s e.yaml link.txt && cksum e.yaml t.csv cactus.gp " DB
                    " > sums",
                0, "");
    static const char *const CASES[][2] = {
        {"report e.yaml -o e.yaml", "e.yaml"},
        {"report e.yaml -o link.txt", "link.txt"},
        {"report e.yaml -o t.csv", "t.csv"},
        {"report e.yaml --plans -f text -o " DB, "this is a database"},
        {"plot cactus.gp --experiment e --db " DB " -o . --set type=cactus --set name=cactus", "cactus.gp"},
        {"run e.yaml --db e.yaml", "e.yaml"},
        {"merge " DB " -o e.yaml", "not a database"},
        {"show " DB " $(sqlite3 " DB " 'SELECT run FROM results') -o " DB, "this is a database"},
        {"show " DB " $(sqlite3 " DB " 'SELECT run FROM results') -o new.xyz", "xyz"},
        {"report e.yaml -o new.pdf", "unknown extension"},
        {"merge " DB " -o new.csv", "unknown extension"},
        {"run e.yaml --db new.html", "unknown extension"},
    };
    for (size_t c = 0; c < G_N_ELEMENTS(CASES); c++) {
        g_autofree char *line = g_strconcat("bench ", CASES[c][0], NULL);
        assert_says(line, 2, CASES[c][1]);
    }
    assert_says("cksum e.yaml t.csv cactus.gp " DB " | cmp - sums && ! ls new.*", 0, "");
    assert_says("bench report e.yaml -f text -o new.log", 0, "");
}

TEST(an_answer_stays_in_the_scratch_folder)
{
    write_file("out.dot", "mine\n");
    write_file("tool.sh", ONE_STATE " > \"$2\"\n");
    write_experiment("{use: command, run: sh tool.sh -o ./out.dot, answer: out.dot}");
    assert_says(RUN "&& grep -x mine out.dot && echo edit >> out.dot && " RUN, 0, "reusing 6, running 0");
    assert_query(DB, "SELECT DISTINCT states FROM results", "1");
    assert_says(RUN "--set methods.answer=a/../../out.dot", 2, "not inside the scratch folder");
}

TEST(files_inside_words_belong_to_the_identity)
{
    static const char *const WORDS[] = {"--config={here}/l.conf", "-c{here}/l.conf",
                                        "{here}/tool.sh:{here}/l.conf", "'cat {here}/l.conf >> {here}/log'"};
    write_file("tool.sh", ONE_STATE "\n");
    for (size_t w = 0; w < G_N_ELEMENTS(WORDS); w++) {
        g_autofree char *method = g_strdup_printf("{use: command, run: \"sh tool.sh %s\"}", WORDS[w]);
        write_experiment(method);
        assert_says("echo a >> l.conf; echo a >> log;" RUN "&& echo b >> log && " RUN, 0,
                    "reusing 6, running 0");
        assert_says("echo b >> l.conf; bench report e.yaml", 2, "the code of 'command' changed");
        assert_says(RUN, 0, "6 because the code of 'command' changed");
    }
}

TEST(a_missing_script_is_refused)
{
    static const char *const COMMANDS[] = {"sh learner",
                                           "env A=1 sh -e learner.sh",
                                           "sh {here}/learner.sh",
                                           "sh -e -u learner",
                                           "env A=1 python3 -uB learner",
                                           "timeout 9 perl -w learner",
                                           "./learner",
                                           "sh -c : --config={here}/learner.conf"};
    for (size_t c = 0; c < G_N_ELEMENTS(COMMANDS); c++) {
        g_autofree char *method = g_strdup_printf("{use: rpni}, {use: command, run: \"%s\"}", COMMANDS[c]);
        write_experiment(method);
        assert_says(RUN, 2, "is missing");
        assert_says("touch learner learner.sh learner.conf; chmod +x learner;" RUN
                    "--only use=rpni && rm learner*",
                    0, "");
        assert_says("bench run " DB, 2, "is missing");
        assert_query(DB, "SELECT DISTINCT method FROM results", "rpni");
    }
    write_experiment(
        "{use: command, run: ['python3 -u -m learner', 'sh -ec learner', 'true -l python fast']}");
    assert_says(RUN "-n", 0, "");
}

TEST(a_wide_circuit_is_never_called_equivalent)
{
    assert_says("mkdir models; printf '.i 13\\n.o 1\\n0------------ a a 0\\n1------------ a a 1\\n' "
                ">models/wide.kiss2;"
                "printf '.i 1\\n.o 1\\n0 a a 0\\n1 a a -\\n' | gzip >models/packed.kiss2.gz",
                0, "");
    write_file("e.yaml", "{targets: [{files: models}], budget: {seconds: 60}, plots: [],\n"
                         " methods: [{use: rpni}, {use: command, run: 'false'}]}");
    assert_says(RUN "--only use=rpni", 0, "wide.kiss2: with over 12 input bits");
    g_autoptr(Outcome) failing = shell(RUN);
    assert_query(DB,
                 "SELECT group_concat(grades) FROM (SELECT target || ' ' || solved || ifnull(equivalent, "
                 "'-') AS grades FROM results ORDER BY 1)",
                 "packed 00,packed 11,wide 0-,wide 1-");
}

TEST(a_script_that_changes_stores_no_more_runs)
{
    write_file(
        "tool.sh",
        "cd \"${0%/*}\"; echo >> calls; [ $(wc -l < calls) = 3 ] && echo '# new' >> tool.sh\n" ONE_STATE
        "\n");
    write_experiment("{use: command, run: sh tool.sh}");
    assert_says(RUN, 2, "tool.sh: changed while 'command' was running");
    assert_query(DB, "SELECT count(*) <= 2 FROM run", "1");
    assert_says(RUN, 0, "reusing 0, running 6");
}

TEST(an_interrupted_redo_carries_on)
{
    /* Its tenth call, the fourth of the redo, interrupts bench and waits to be ended. */
    write_file("tool.sh",
               "cd \"${0%/*}\"; sleep 0.05; echo >> calls\n"
               "[ $(wc -l < calls) = 10 ] && sleep 0.5 && kill -TERM $(cat pid) && sleep 600\n" ONE_STATE
               "\n");
    write_experiment("{use: command, run: sh tool.sh}");
    assert_says(RUN "; " RUN "--redo & echo $! > pid; wait $!", 143, "the same command carries on");
    assert_says(RUN, 0, "an interrupted --redo has 3 runs left");
    assert_says(RUN "--redo -n --only states=3 >&2", 0, "reusing 0, running 2");
    assert_says(RUN "--redo", 0, "reusing 3, running 3");
    assert_query(DB,
                 "SELECT count(*), (SELECT count(*) FROM sqlite_schema WHERE name = 'redo') FROM superseded",
                 "6|0");
    assert_says(RUN "--redo", 0, "reusing 0, running 6");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(run_and_report_pick_the_same_slices),
        scratch_test(a_report_shows_the_plan_of_its_file),
        scratch_test(no_input_is_written_over),
        scratch_test(an_answer_stays_in_the_scratch_folder),
        scratch_test(files_inside_words_belong_to_the_identity),
        scratch_test(a_missing_script_is_refused),
        scratch_test(a_wide_circuit_is_never_called_equivalent),
        scratch_test(a_script_that_changes_stores_no_more_runs),
        scratch_test(an_interrupted_redo_carries_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
