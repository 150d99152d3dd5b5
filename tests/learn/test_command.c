#include "support/test.h"

#include "formats/document.h"
#include "learn/registry.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static const char TRACES[] = "a/0 a/1 a/0\n";
static const char TOGGLE[] =
    "digraph { __start0 -> s0; s0 -> s1 [label=\"a/0\"]; s1 -> s0 [label=\"a/1\"]; }";

typedef struct {
    uint32_t states;
    int code; /* a MethodError, or -1 */
    char message[2048];
} Verdict;

static Verdict run_on(const char *sample, const char *template, const char *setting, double seconds)
{
    const Method *method = method_find("command", NULL);
    g_autoptr(Settings) settings = method_settings(method);
    assert_true(settings_set(settings, "run", template, NULL) && settings_assign(settings, setting, NULL));
    g_autoptr(Document) traces = document_parse("traces", sample, strlen(sample), NULL, NULL);
    g_autoptr(Search) search = search_new(&(SearchLimits){.seconds = seconds});
    g_autoptr(GError) error = NULL;
    Task task = {.sample = traces->sample, .settings = settings, .max_states = 3, .seed = 7};
    bool succeeded = method->learn(&task, search, &error);
    assert_int_equal(succeeded, !error);
    Verdict verdict = {search_result(search)->states,
                       error && error->domain == METHOD_ERROR ? error->code : -1};
    g_strlcpy(verdict.message, error ? error->message : "", sizeof verdict.message);
    return verdict;
}

static Verdict run_program(const char *template, const char *setting, double seconds)
{
    return run_on(TRACES, template, setting, seconds);
}

TEST(awkward_symbols_travel_as_numbers)
{
    const char *sample = "SYN(V,0)/\"no way\" SYN(V,0)/ACK+RST x/ACK+RST\n", *echo = "sh -c 'cat >&2'";
    assert_contains(run_on(sample, echo, "format=abbadingo", 0).message, " 3 0/1 0/0 1/0");
    assert_contains(run_on(sample, echo, "plain_symbols=false", 0).message,
                    "cannot hold the symbol 'no way'");
    write_file("right.dot", "digraph { __start0 -> b; a -> b [label=\"0/0\"]; b -> a [label=\"0/1\"]; "
                            "b -> b [label=\"1/0\"]; a -> a [label=\"00/7\"]; }");
    Verdict right = run_on(sample, "cat right.dot", "answer=auto", 0);
    assert_string_equal(right.message, "");
    assert_int_equal(right.states, 2);
    write_file("wrong.dot", "digraph { __start0 -> a; a -> a [label=\"0/7\"]; a -> a [label=\"1/0\"]; }");
    assert_contains(run_on(sample, "cat wrong.dot", "answer=auto", 0).message, "2 outputs wrong");
}

TEST(the_answer_comes_from_a_file_or_standard_output)
{
    write_file("my toggle.dot", TOGGLE);
    assert_int_equal(run_program("cat 'my toggle.dot'", "answer=auto", 0).states, 2);
    assert_int_equal(run_program("cp '{here}/my toggle.dot' {answer}", "answer=auto", 0).states, 2);
    assert_int_equal(run_program("cp 'my toggle.dot' out.final", "answer=out.final", 0).states, 2);
}

TEST(no_shell_reads_the_template)
{
    Verdict verdict =
        run_program("echo $HOME {max_states} {seed} {kind} {{x} ; touch {here}/made", "answer=a", 0);
    assert_int_equal(verdict.code, METHOD_ERROR_UNREADABLE);
    assert_contains(verdict.message, "$HOME 3 7 mealy {x} ; touch");
    assert_false(g_file_test("made", G_FILE_TEST_EXISTS));
}

TEST(the_sample_comes_in_the_format_asked_for)
{
    assert_contains(run_program("sh -c 'cat >&2'", "format=traces", 0).message, "a/0 a/1 a/0");
    assert_contains(run_program("sh -c 'cat $0 >&2' {sample}", "format=abbadingo", 0).message,
                    " 3 a/0 a/1 a/0");
}

TEST(each_failure_is_what_it_is)
{
    write_file("wrong.dot", "digraph { __start0 -> s0; s0 -> s0 [label=\"a/0\"]; }");
    const struct {
        const char *template, *message;
        int code;
    } cases[] = {
        {"sh -c 'seq 100000 >&2; exit 3'", "99999\n100000", METHOD_ERROR_CRASHED},
        {"sh -c 'kill -SEGV $$'", "signal 11", METHOD_ERROR_CRASHED},
        {"cat wrong.dot", "1 outputs wrong", METHOD_ERROR_WRONG},
        {"echo nonsense", "no machine", METHOD_ERROR_UNREADABLE},
        {"true", "left nothing in standard output", METHOD_ERROR_UNREADABLE},
        {"sh -c 'head -c 400M /dev/zero | sort >/dev/null'", "limit of 30 MB", METHOD_ERROR_MEMORY},
        {"no-such-learner", "not on PATH", -1},
        {"cat {smaple}", "did you mean 'sample'", -1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Verdict verdict = run_program(cases[i].template, "memory=30", 0);
        assert_contains(verdict.message, cases[i].message);
        assert_int_equal(verdict.code, cases[i].code);
    }
}

static const char LINGERS[] =
    "sh -c 'setsid sleep 600 & echo $! $PWD > $0.new; mv $0.new $0; wait' {here}/left";

static bool anything_is_left(void)
{
    g_autofree char *line = g_strstrip(read_file("left"));
    char *folder = NULL;
    return kill((pid_t)strtol(line, &folder, 10), 0) == 0 || g_file_test(folder + 1, G_FILE_TEST_EXISTS);
}

TEST(a_time_out_ends_its_children)
{
    assert_int_equal(run_program(LINGERS, "answer=auto", 1).code, METHOD_ERROR_TIMEOUT);
    assert_false(anything_is_left());
}

TEST(the_death_of_the_harness_ends_them_too)
{
    pid_t harness = fork();
    if (harness == 0)
        _exit(run_program(LINGERS, "answer=auto", 0).code);
    for (int wait = 0; wait < 12000 && !g_file_test("left", G_FILE_TEST_EXISTS); wait++)
        g_usleep(10000);
    assert_true(anything_is_left());
    kill(harness, SIGKILL);
    waitpid(harness, NULL, 0);
    for (int wait = 0; wait < 12000 && anything_is_left(); wait++)
        g_usleep(10000);
    assert_false(anything_is_left());
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(the_answer_comes_from_a_file_or_standard_output),
        scratch_test(awkward_symbols_travel_as_numbers),
        scratch_test(no_shell_reads_the_template),
        scratch_test(the_sample_comes_in_the_format_asked_for),
        scratch_test(each_failure_is_what_it_is),
        scratch_test(a_time_out_ends_its_children),
        scratch_test(the_death_of_the_harness_ends_them_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
