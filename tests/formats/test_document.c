#include "support/machine_text.h"
#include "support/test.h"

TEST(text_as_editors_save_it)
{
    const char *expected = "mealy >a: 0/1>a";
    assert_reads_as("\xef\xbb\xbf.i 1\r\n.o 1\r\n0 a a 1\r\n", NULL, expected);
    assert_reads_as(".i 1\r.o 1\r0 a a 1", NULL, expected);
    assert_reads_as("\xef\xbb\xbf// title\r\ndigraph {\r\na -> a [label=\"0/1\"]\r\n}\r\n", NULL, expected);
    assert_reads_as("My circuit\n\n.i 1\n0 a a 1\n", NULL, expected);
    assert_reads_as("graph of my circuit\ndigraph g\n{ a -> a [label=\"0/1\"] }", NULL, expected);
    assert_refused(".i 1\n0 caf\xe9 a 1\n", "f:2: this is not UTF-8");
    assert_refused(" \n\n", "empty");
}

TEST(standard_streams_are_files)
{
    g_autoptr(Outcome) run = shell("bench generate machine --states 3000 --to kiss2 | bench convert - -o - | "
                                   "bench info -");
    assert_status(run, 0);
    assert_contains(run->out, "format: dot\nkind: mealy\nstates: 3000\n");
}

TEST(other_encodings_are_named)
{
    g_autoptr(Outcome) run =
        shell("printf 'caf\\351/1\\r\\n' | bench convert - --encoding windows-1252\n"
              "printf '\\377\\376\\351\\0/\\0002\\0' | bench convert - --encoding utf-16");
    assert_status(run, 0);
    assert_string_equal(run->out, "café/1\né/2\n");
    assert_string_equal(run->err, "");
}

TEST(gzip_files_are_unpacked)
{
    g_autoptr(Outcome) run =
        shell("set -e; echo a/x | gzip > a.gz; echo b/y | gzip | cat a.gz - > both.gz\n"
              "bench convert both.gz; cat both.gz | bench convert -\n"
              "printf 'caf\\351/1' | gzip | bench convert - --encoding windows-1252\n"
              "seq 200000 | sed 's,$,/x,' > long; gzip -k long; bench convert long.gz | cmp - long\n"
              "head -c 400000 long.gz > cut.gz; bench info cut.gz");
    assert_string_equal(run->out, "a/x\nb/y\na/x\nb/y\ncafé/1\n");
    assert_status(run, 2);
    assert_contains(run->err, "cut.gz: the gzip file is damaged or cut short");

    g_autofree char *bytes = NULL;
    size_t length;
    assert_true(g_file_get_contents("both.gz", &bytes, &length, NULL));
    g_autoptr(Document) document = document_parse("f", bytes, length, NULL, NULL);
    assert_int_equal(document->sample->sequences, 2);
}

TEST(the_size_limit_holds_after_unpacking)
{
    g_autoptr(Outcome) run =
        shell("head -c 16M /dev/zero | gzip > part; for i in $(seq 129); do cat part; done > big.gz\n"
              "bench info big.gz");
    assert_status(run, 2);
    assert_contains(run->err, "once unpacked, is larger than the limit");
}

/* Each file is several blocks long, and the quoted cells run over their ends. */
TEST(blocks_leave_no_seams)
{
    g_autoptr(Outcome) run = shell(
        "set -e; bench generate sample --kind dfa --states 9 --sequences 30000 --length 20 -o words.stamina\n"
        "for to in stamina abbadingo traces csv; do bench convert words.stamina --to $to > lf\n"
        "  sed 's/$/\\r/' lf | bench convert - --to stamina | cmp - words.stamina\n"
        "  tr '\\n' '\\r' < lf > cr; bench convert cr --to stamina | cmp - words.stamina; done\n"
        "(echo trace,input,output; seq 60000 | sed 's/$/,\"é\\n\\n\\n\\nb\",x/') > quoted.csv\n"
        "bench convert quoted.csv | uniq -c\n"
        "(echo 100001 1; yes '1 0' | head -n 100000; echo 1 1 a/x) | bench info - | grep kind\n"
        "printf '1,\\377,x\\n' >> quoted.csv; bench info quoted.csv");
    assert_string_equal(run->out, "  60000 \"é\\n\\n\\n\\nb\"/x\nkind: mealy\n");
    assert_status(run, 2);
    assert_contains(run->err, "quoted.csv:300002: this is not UTF-8");
}

TEST(writing_keeps_links_pipes_and_permissions)
{
    g_autoptr(Outcome) run =
        shell("set -e; touch real.dot; chmod 600 real.dot; ln -s real.dot link.dot\n"
              "bench generate machine -o link.dot; test -L link.dot; stat -c %%a real.dot\n"
              "mkfifo pipe; timeout 60 cat pipe > piped & bench generate machine -o pipe; wait\n"
              "test -p pipe; test -s piped; cmp piped real.dot");
    assert_status(run, 0);
    assert_string_equal(run->out, "600\n");
}

TEST(writing_spares_what_is_not_its_own)
{
    g_autoptr(Outcome) run = shell(
        "set -e; umask 022; ln -s new.dot link.dot; bench generate machine -o link.dot; test -L link.dot\n"
        "chmod 664 new.dot; bench generate machine -o new.dot; stat -c %%a new.dot\n"
        "echo first > log; bench convert new.dot -o /dev/fd/1 >> log\n"
        "bench convert new.dot -o /dev/stderr 2>> log; echo first | cat - new.dot new.dot | cmp - log\n"
        "printf 'trace,input,output,remark\\n1,0,1,kept\\n' > log.csv\n"
        "bench convert log.csv -o log.csv || bench predict new.dot log.csv -o ./log.csv || grep -c kept "
        "log.csv");
    assert_status(run, 0);
    assert_string_equal(run->out, "664\n1\n");
}

TEST(binary_inputs_are_not_taken_for_abbadingo)
{
    write_file("echo.dot", "digraph { a->a [label=\"0/x\"] a->a [label=\"1/y\"] }");
    g_autoptr(Outcome) run = shell("for text in '1 0\\n0 0' '0 1 1\\n1 1 0' '1 2\\n-1 1 0'; do\n"
                                   "printf \"$text\" | bench predict echo.dot -; done");
    assert_string_equal(run->out, "1/y 0/x\n0/x 0/x\n0/x 1/y 1/y\n1/y 1/y 0/x\n0/x\n");
}

TEST(a_failure_leaves_the_old_file)
{
    write_file("old.traces", "a/0\n");
    g_autoptr(Outcome) run = shell("bench generate machine -o old.traces");
    assert_status(run, 2);
    g_autofree char *kept = read_file("old.traces");
    assert_string_equal(kept, "a/0\n");
}

TEST(bad_paths_are_explained)
{
    static const char *const cases[][2] = {
        {"bench info missing.dot", "missing.dot: No such file"},
        {"bench info .", "Is a directory"},
        {"truncate -s 3G huge; bench info huge", "larger than the limit"},
        {"echo x | bench info - --encoding klingon", "klingon"},
        {"echo x | bench info - --from svg", "written, but not read"},
        {"echo x | bench info - --kind mealey", "did you mean 'mealy'"},
        {"bench generate machine -o m.kis2", "did you mean 'kiss2'"},
        {"bench generate machine -o no/m.dot", "no folder 'no'"},
        {"bench generate machine > /dev/full", "No space left"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Outcome) run = shell("%s", cases[i][0]);
        assert_status(run, 2);
        assert_contains(run->err, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(text_as_editors_save_it),
        scratch_test(standard_streams_are_files),
        scratch_test(other_encodings_are_named),
        scratch_test(gzip_files_are_unpacked),
        scratch_test(the_size_limit_holds_after_unpacking),
        scratch_test(blocks_leave_no_seams),
        scratch_test(writing_keeps_links_pipes_and_permissions),
        scratch_test(writing_spares_what_is_not_its_own),
        scratch_test(binary_inputs_are_not_taken_for_abbadingo),
        scratch_test(a_failure_leaves_the_old_file),
        scratch_test(bad_paths_are_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
