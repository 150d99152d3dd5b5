#include "support/machine_text.h"
#include "support/sample_text.h"
#include "support/test.h"

#include <string.h>

#define WORDS "# kind: dfa\n"

TEST(traces_as_people_type_them)
{
    const char *clean = "a/0 b/1\nb/1\n";
    assert_sample(clean, NULL, "traces", clean);
    assert_sample("\xef\xbb\xbf# input, output\r\n\r\n  a/0\tb/1 #why\r\n \r\nb/1", NULL, "traces", clean);
    assert_sample("\"a\"/\"0\" b/1 # \"\nb/1\n", NULL, "traces", clean);
    assert_sample("SYN/SYN/ACK a,b/c,d\nx,y/z,w\n", NULL, "traces", "SYN/SYN/ACK a,b/c,d\nx,y/z,w\n");
    assert_sample("\"a/b c\"/\"say \"\"#\\\"\" \"c:\\d\"/\"\"\n", NULL, "traces",
                  "\"a/b c\"/\"say \\\"#\\\"\" c:\\d/\"\"\n");
}

TEST(traces_with_unknown_and_initial_outputs)
{
    assert_sample("a b\nb\n", NULL, "traces", "a/? b/?\nb/?\n");
    assert_sample("a\tb\nb\ta\n", NULL, "traces", "a/? b/?\nb/? a/?\n");
    assert_sample("0 1\n1 1 0\n1 1 1 0\n0\n", NULL, "traces", "0/? 1/?\n1/? 1/? 0/?\n1/? 1/? 1/? 0/?\n0/?\n");
    assert_sample("2 0 1\n", NULL, "traces", "2/? 0/? 1/?\n");
    assert_sample("2 0\n1 2 0\n", NULL, "traces", "2/? 0/?\n1/? 2/? 0/?\n");
    assert_sample("a/? a/\"?\"\n/\n", NULL, "traces", "a/? a/\"?\"\n/\n");
    assert_sample("/x a/y\na/y\n/x\n", NULL, "traces", "/x a/y\n/? a/y\n/x\n");
    assert_sample("a/y\n", &(ReadOptions){.kind = "moore"}, "traces", "/? a/y\n");
    assert_sample("a/? b/1\n/0\n", &(ReadOptions){.kind = "dfa"}, "traces", WORDS "a/? b/1\n/0\n");
}

TEST(broken_traces_name_their_line)
{
    assert_refused("a/0\nClient Hello/ok\n", "f:2: a step has no /output");
    assert_refused("My traces\na/0\n", "f:1: a step has no /output");
    assert_refused("a/0\n\na/0 b/ 1\n", "f:3: step 2, 'b/', has nothing after its slash");
    assert_refused("a/0\u00a0b/1\n", "no-break space");
    assert_refused("a / 0\n", "f:1: step 2, '/', has no input");
    assert_refused("a/\"0\nb/1\"\n", "f:1: a quote is not closed");
    assert_refused("a/5\" b/1\n", "stray quote");
    assert_refused(WORDS "a/1 a/0\n", "f:2: a word has one output");
    assert_refused(WORDS "a/yes\n", "not 'yes'");
}

TEST(a_hash_drops_no_step)
{
    assert_refused("1/beep #/ok 2/beep\n", "f:1: step 2, '#/ok', has a #");
    assert_refused("1/beep\n #/ok 2/beep\n", "f:2: step 1, '#/ok', has a #");
    assert_refused("a/x #1/ok\n", "'#1/ok', has a #");
    assert_refused("a/x b/C#\n", "'b/C#', has a #");
    assert_refused("a/x key#1/ok\n", "'key#1/ok', has a #");
    assert_sample("#a/x b/y\n\"#\"/\"C#\"#why\na/x # b/y\n", NULL, "traces", "\"#\"/\"C#\"\na/x\n");
    write_file("pad.dot", "digraph { a->a [label=\"1/x\"] a->a [label=\"#/y\"] }");
    g_autoptr(Outcome) run = shell("echo '1 # 1' | bench predict pad.dot -");
    assert_status(run, 2);
    assert_contains(run->err, "starts a comment");
}

TEST(a_wrong_count_of_words_is_said_aloud)
{
    g_autoptr(Outcome) run =
        shell("for n in 1000 1 2; do printf \"$n 2\\n1 2 a b\\n0 1 a\\n\" > w; bench convert w; done");
    assert_status(run, 0);
    assert_string_equal(
        run->err,
        "note: w: the header announces 1000 words, but 998 of them are missing; the file may be cut short\n"
        "note: w: the header announces 1 words, but there are 2; all were read\n");
}

TEST(other_formats_are_refused_by_name)
{
    const char *cases[][2] = {
        {"<?xml version=\"1.0\"?>\n<log xes.version=\"1.0\">\n<trace/>\n</log>\n", "XES"},
        {"<structure><type>fa</type></structure>\n", "XML"},
        {"{\"trace\":1,\"input\":\"a\",\"output\":\"x\"}\n{\"trace\":1,\"input\":\"b\",\"output\":\"y\"}\n",
         "JSON"},
        {"\xef\xbb\xbf[\r\n [\"a/x\", \"b/y\"]\r\n]\r\n", "JSON"},
        {"2 3\n3 0 1 2\n2 0 2\n", "PAutomaC"},
        {"20000 4\n0\n1 0\n2 3 1\n", "PAutomaC"},
        {"types\nopen\nclose\ntrace\nopen\nclose\n", "MINT"},
        {"GHDLwave\n", "FST or GHW"},
        {"% data\n@RELATION r\n@data\n", "ARFF"},
        {"1 -1 2 3 -1 -2\n", "SPMF"},
        {"des (0, 1, 2)\n(0, \"a/x\", 1)\n", "Aldebaran"},
        {"HOA: v1\nStates: 2\n", "HOA"},
        {"@startuml\n[*] --> a\n", "PlantUML"},
        {"---\ntraces:\n- a\n", "YAML"},
        {"p cnf 1 1\n1 0\n", "DIMACS"},
        {"\xd4\xc3\xb2\xa1\x02", "pcap"},
        {"\n\r\r\n\xb4\1\1\1M<+\x1a", "pcap"},
        {"PK\x03\x04\xff", "a workbook"},
        {"\xfd"
         "7zXZ",
         "xz"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *message =
            g_strconcat("f: unrecognised format, which looks like ", cases[i][1], NULL);
        assert_refused(cases[i][0], message);
        assert_refused(cases[i][0], "abbadingo, csv, traces");
    }
    const char *nameless[] = {"Mar 5 09:58:00 host sshd[7]: closed\n", "[door]\nstates=2\n", "0.25\n0.75\n",
                              "// door\nint main(void) { return 0; }\n", "This is a sentence.\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(nameless); i++)
        assert_refused(nameless[i], "f: unrecognised format; the formats");
    assert_sample("<a>/x {b}/$y\n", NULL, "traces", "<a>/x {b}/$y\n");
    assert_sample("2 3\n1 0\n1 1 2\n2 0 2\n", &(ReadOptions){.format = "traces"}, "traces",
                  "2/? 3/?\n1/? 0/?\n1/? 1/? 2/?\n2/? 0/? 2/?\n");
}

TEST(punctuated_inputs_need_a_sign_that_they_are_traces)
{
    write_file("m.dot", "digraph { a->a [label=\"S(V,0)/x\"] a->a [label=\"k=1/y\"] }");
    g_autoptr(Outcome) run = shell("set -e; printf 'S(V,0) k=1\\nS(V,0)\\n' | bench predict m.dot -\n"
                                   "echo k=1 > in.traces; bench convert in.traces");
    assert_status(run, 0);
    assert_string_equal(run->out, "S(V,0)/x k=1/y\nS(V,0)/x\nk=1/?\n");
}

TEST(abbadingo_headers)
{
    const char *expected = WORDS "a/? b/1\n/0\nb/?\n";
    const char *headers[] = {"3 2\n",   "3 2 10\n",          "3 2:0\n",    "1 2\n",
                             "300 2\n", "My words\n\n3 2\n", "# c\n3 2\n", ""};
    for (size_t i = 0; i < G_N_ELEMENTS(headers); i++) {
        g_autofree char *text = g_strconcat(headers[i], "1 2  a b \n0 0\n\n-1 1 b", NULL);
        assert_sample(text, NULL, "abbadingo", expected);
    }
    assert_refused("1 0\n0 1 a\n1 2 a a\n", "f:1: this is either a word or a header");
    assert_refused("2 2\n1 1 a\n0 3 a b\n", "f:3: the length is given as 3, but 2 symbols follow");
    assert_refused("2 2\n1 1 a\n7 1 b\n", "f:3: the label '7'");
    assert_sample("2 2\n1 1 a\n7 1 b\n", &(ReadOptions){.kind = "moore"}, "abbadingo", "/? a/1\n/? b/7\n");
}

TEST(abbadingo_pairs)
{
    const char *pairs = "3 2\n1 0\n1 2 a/x b/y/z\n0 1 a/?\n";
    assert_sample(pairs, NULL, "abbadingo", "/\na/x b/y/z\na/?\n");
    assert_sample(pairs, &(ReadOptions){.kind = "dfa"}, "abbadingo",
                  WORDS "/1\n\"a/x\"/? \"b/y/z\"/1\n\"a/?\"/0\n");
    assert_refused("2 2\n1 1 a/x\n1 1 b\n", "f:3: 'b' is not an input/output pair");
}

TEST(stamina_words)
{
    assert_sample("+\n- a/b #\n\n? + 1\n", NULL, "stamina", WORDS "/1\n\"a/b\"/? \"#\"/0\n+/? 1/?\n");
    assert_refused("+ a\n- b\n+a\n", "f:3: a word starts with +, - or ?");
}

/* Large files are read in blocks, whose ends fall inside characters and line ends. */
TEST(large_files_read_like_small_ones)
{
    const char *lines[] = {"é/€ b/1\n", "é/€ b/1\r\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        uint32_t count = 0;
        for (; text->len < 5 << 20; count++)
            g_string_append(text, lines[count < 200000 ? 0 : i]);
        while (text->len % (1 << 16) != (1 << 16) - 3)
            g_string_append_c(text, ' ');
        write_file("large", g_string_append(text, "b/1")->str);
        g_autoptr(GError) error = NULL;
        g_autoptr(Document) document = document_read("large", NULL, &error);
        assert_no_error(error);
        assert_int_equal(document->sample->steps, 2 * count + 1);
        assert_int_equal(document->sample->line[count], count + 1);
        assert_int_equal(document->sample->inputs->size + document->sample->outputs->size, 4);

        write_file("large", g_string_append(text, "\xff")->str);
        assert_null(document_read("large", NULL, &error));
        g_autofree char *place = g_strdup_printf("large:%u: this is not UTF-8", count + 1);
        assert_contains(error->message, place);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(traces_as_people_type_them),
        cmocka_unit_test(traces_with_unknown_and_initial_outputs),
        cmocka_unit_test(broken_traces_name_their_line),
        scratch_test(a_hash_drops_no_step),
        scratch_test(a_wrong_count_of_words_is_said_aloud),
        cmocka_unit_test(other_formats_are_refused_by_name),
        scratch_test(punctuated_inputs_need_a_sign_that_they_are_traces),
        cmocka_unit_test(abbadingo_headers),
        cmocka_unit_test(abbadingo_pairs),
        cmocka_unit_test(stamina_words),
        scratch_test(large_files_read_like_small_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
