#include "support/machine_text.h"
#include "support/sample_text.h"
#include "support/test.h"

#include <string.h>

#define WORDS "# kind: dfa\n"

TEST(traces_as_people_type_them)
{
    const char *clean = "a/0 b/1\nb/1\n";
    assert_sample(clean, NULL, "traces", clean);
    assert_sample("\xef\xbb\xbf# input, output\r\n\r\n  a/0\tb/1#why\r\n \r\nb/1", NULL, "traces", clean);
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

/* Large files are mapped and checked in chunks, whose ends fall inside characters and line ends. */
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
        cmocka_unit_test(abbadingo_headers),
        cmocka_unit_test(abbadingo_pairs),
        cmocka_unit_test(stamina_words),
        scratch_test(large_files_read_like_small_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
