/* Logs as they come: with parameters in their messages, without outputs, and in several files. */
#include "support/test.h"

static void expect_output(const char *command, const char *expected)
{
    g_autoptr(Outcome) run = shell("%s", command);
    assert_status(run, 0);
    assert_string_equal(run->out, expected);
}

static void expect_refusal(const char *command, const char *cause)
{
    g_autoptr(Outcome) run = shell("%s", command);
    assert_status(run, 2);
    assert_contains(run->err, cause);
}

#define RULES " --drop '^PING' --map '^(GET|DATA) =\\1' --map 'id=\\d+/\"=LOGIN'"

static const char LOG[] =
    "peer,dir,text\na,request,\"id=7/\"\"\"\na,reply,OK\na,request,GET 1\na,request,PING 5\n"
    "a,reply,DATA 1\na,reply,DATA 2\nb,request,GET 3\nb,reply,NO\n";

TEST(messages_become_symbols_before_replies_join)
{
    write_file("log.csv", LOG);
    expect_output("bench convert log.csv --trace-column peer --symbol-column text" RULES,
                  "LOGIN/OK GET/DATA;DATA\nGET/NO\n");
    expect_output("echo 'PING/x \"GET 1\"/\"DATA 1\" a/PING b/?' | bench convert -" RULES,
                  "GET/DATA a/(silence) b/?\n");
    expect_output("printf '+ a PING\\n- PING\\n' | bench convert - --to stamina" RULES, "+ a\n-\n");
    expect_output("bench info log.csv --trace-column peer --symbol-column text | grep -c -e --map", "2\n");
    expect_output("bench info log.csv --trace-column peer --symbol-column text --drop NONE" RULES
                  " | grep ^unused",
                  "unused_rule: --drop 'NONE'\n");
    expect_refusal("echo a/b | bench info - --map '(=x'", "--map '(=x': ");
    expect_refusal("echo a/b | bench info - --map a", "expected REGEX=SYMBOL");
}

TEST(a_machine_remembers_how_its_sample_was_read)
{
    write_file("log.csv", LOG);
    expect_output(
        "bench infer log.csv --trace-column peer --symbol-column text --method edsm" RULES
        " | bench convert - --minimise -o m.dot && sed s/1/9/ log.csv | bench check m.dot - | grep ^errors",
        "errors: 0\n");
    expect_output("echo '\"GET 77\" PING' | bench predict m.dot -", "GET/NO\n");
    /* A table with other columns is read in its own way, and given options win. */
    expect_output("printf 'input,output\\nGET 5,NO\\n' | bench check m.dot - | grep ^errors", "errors: 0\n");
    expect_output("bench check m.dot log.csv --trace-column none | grep ^sequences", "sequences: 1\n");
    expect_output("bench check m.dot log.csv --initial s0 | grep ^errors", "errors: 0\n");
    expect_output("bench check - m.dot --initial s0 < m.dot", "equivalent: yes\n");
}

TEST(a_trace_may_be_named_inside_the_message)
{
    write_file("blocks.csv", "text,level\nopen b_1,i\nopen b_22,i\nidle,i\nb_1 closed,i\n");
#define BLOCKS "bench convert blocks.csv --trace-column text --symbol-column text --map '[a-z]{4,}=\\0'"
    expect_output(BLOCKS " --trace-pattern 'b_\\d+'", "open/? closed/?\nopen/?\n");
    expect_output(BLOCKS " --trace-pattern '(b)_\\d+'", "open/? open/? closed/?\n");
    expect_refusal(BLOCKS " --trace-pattern c_", "is found in no row");
    expect_refusal(BLOCKS " --trace-pattern '('", "--trace-pattern '(': ");
}

TEST(several_files_make_one_sample)
{
    write_file("a.traces", "b/y c/x\n");
    write_file("b.csv", "trace,input,output\n1,a,z\n2,b,y\n2,c,y\n");
    expect_output("bench info a.traces b.csv | grep -E '^(sequences|inputs|contradiction)'",
                  "sequences: 3\ninputs: 3\n"
                  "contradiction: b.csv:4: step 2 answers 'y' to 'c', but a.traces:1 answers 'x' after the "
                  "same inputs\n");
    expect_output(
        "echo a/z | bench infer a.traces - --method edsm -o m.dot && bench check m.dot a.traces b.csv | "
        "grep -o '^.*: step .'",
        "b.csv:4: step 2\n");
    expect_refusal("echo + a | bench infer a.traces -", "of kind dfa, but a.traces is of kind mealy");
    expect_refusal("bench info a.traces m.dot", "only samples");
}

TEST(events_alone_give_a_dfa_of_what_was_seen)
{
    g_autoptr(GString) log = g_string_new("case,activity\n");
    for (int trace = 0; trace < 40; trace++) {
        g_string_append_printf(log, "%d,open\n", trace);
        for (int read = 0; read < trace % 8; read++)
            g_string_append_printf(log, "%d,read\n", trace);
        g_string_append_printf(log, "%d,close\n", trace);
    }
    write_file("log.csv", log->str);
    expect_output(
        "bench infer log.csv --evaluations 20000 -o m.dot && grep -o 'label=\"[ocr].*' m.dot",
        "label=\"open\", support=40];\nlabel=\"close\", support=40];\nlabel=\"read\", support=140];\n");
    expect_output("printf 'open close\\nopen close read\\nopen read\\n' | bench check m.dot - | grep -o "
                  "'[0-9]: step .'",
                  "2: step 3\n3: step 2\n");
    expect_output("bench infer log.csv --evaluations 20000 2>&1 >/dev/null | grep -E '^(warning|states)'",
                  "states: 3\n");
    expect_output(
        "bench infer log.csv --evaluations 20000 --holdout 0.1 2>&1 >/dev/null | grep -E '^holdout_[sa]'",
        "holdout_sequences: 4\nholdout_accuracy: 1.000\n");
    expect_refusal("bench infer log.csv --complete", "leave out --complete");
    expect_refusal("bench infer log.csv --method edsm", "the default method");
}

TEST(a_log_of_one_trace_may_end_anywhere)
{
    expect_output("for i in $(seq 30); do printf 'lock\\nuse\\nunlock\\n'; done > bare && (echo Activity; "
                  "cat bare) > log && "
                  "bench infer log --evaluations 20000 -o m.dot && head -5 bare | bench check m.dot - | grep "
                  "^errors && "
                  "bench info m.dot | grep -E '^(accepting|transitions)'",
                  "errors: 0\naccepting: 3\ntransitions: 3\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(messages_become_symbols_before_replies_join),
        scratch_test(a_machine_remembers_how_its_sample_was_read),
        scratch_test(a_trace_may_be_named_inside_the_message),
        scratch_test(several_files_make_one_sample),
        scratch_test(events_alone_give_a_dfa_of_what_was_seen),
        scratch_test(a_log_of_one_trace_may_end_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
