#include "support/machine_text.h"
#include "support/test.h"

#include <string.h>

static void assert_body_reads_with(const char *body, const ReadOptions *options, const char *expected)
{
    g_autofree char *plain = g_strdup_printf("digraph g {\n%s\n}\n", body);
    g_autofree char *nested = g_strdup_printf("digraph g { subgraph {\n%s\n}}\n", body);
    assert_reads_as(plain, options, expected);
    assert_reads_as(nested, options, expected);
}

static void assert_body_reads_as(const char *body, const char *expected)
{
    assert_body_reads_with(body, NULL, expected);
}

TEST(mealy_labels)
{
    assert_body_reads_as("a->b [label=\"x/0\"] b->a [label=\"y/ 1\"]", "mealy >a: x/0>b; b: y/1>a");
    assert_body_reads_as("a->a [label=\"SYN / SYN/ACK\"] a->a [label=\"GET /x / ok\"]",
                         "mealy >a: 'GET /x'/ok>a SYN/SYN/ACK>a");
    assert_body_reads_as("a->a [label=\"x/p / q\"] a->a [label=\"y/r\"]", "mealy >a: x/p / q>a y/r>a");
    assert_body_reads_as("a->a [label=\"ACK(V,0)/RST(Z,1)\"]", "mealy >a: ACK(V,0)/RST(Z,1)>a");
    assert_body_reads_as("a->a [label=\"say \\\"é\\\"/1\"]", "mealy >a: say \"é\"/1>a");
    assert_body_reads_as("a->a [label=\"x/0\"] a->a [label=\"x/0\"]", "mealy >a: x/0>a");
}

TEST(several_transitions_on_an_edge)
{
    assert_body_reads_as("a->a [label=\"x/0\\ny/1\"]", "mealy >a: x/0>a y/1>a");
    assert_body_reads_as("a->a [label=\"x/0, y/1\"]", "mealy >a: x/0>a y/1>a");
    assert_body_reads_as("a->b [label=0] a->a [label=1] b->b [label=\"0, 1\"] b [shape=doublecircle]",
                         "dfa >a=0: 0>b 1>a; b=1: 0>b 1>b");
    assert_body_reads_as("a->a [label=<x | y<br />p / q &amp; r>]", "mealy >a: x/p / q & r>a y/p / q & r>a");
    assert_body_reads_as("a->a [label=<<table><tr><td>x</td><td>/</td><td>p|q</td></tr></table>>]",
                         "mealy >a: x/p|q>a");
}

TEST(start_marks)
{
    static const char *const marks[] = {
        "__start0 -> b", "__start0 -> b [label=\"x/9\"]",        "I -> b", "b [color=red]", "b [style=bold]",
        "\"\" -> b",     "p [shape=point] p -> b [label=reset]",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
        g_autofree char *body = g_strconcat("a->b [label=\"x/0\"] b->a [label=\"x/1\"] ", marks[i], NULL);
        assert_body_reads_as(body, "mealy a: x/0>b; >b: x/1>a");
    }
    assert_refused("digraph { a; b->a [label=\"x/0\"] }", "--initial");
    assert_body_reads_with("a; b->a [label=\"x/0\"]", &(ReadOptions){.initial = "b"}, "mealy a:; >b: x/0>a");
}

TEST(moore_machines_and_dfas)
{
    assert_body_reads_as("a [label=\"A|1\"] b [label=\"{ B | x|y }\"] c [label=\"0 / z\"] a->b [label=i] "
                         "b->c [label=i]",
                         "moore >A=1: i>B; B=x|y: i>0; 0=z:");
    assert_body_reads_as("node [shape=doublecircle] a; node [shape=circle] a->b [label=i]",
                         "dfa >a=1: i>b; b=0:");
    assert_body_reads_as("node [peripheries=2] edge [label=i] rankdir=LR b [peripheries=1] b->a",
                         "dfa >b=0: i>a; a=1:");
    assert_body_reads_as(
        "0 [label=\"0 #5 fin: \n path: 1:5 , \"] 1 [label=\"1 #5 fin: 0:1 , 1:4 , \n path: \"] "
        "I->0 0->1 [label=\"a \"]",
        "dfa >0=?: a>1; 1=1:");
    const char *ambiguous = "a [label=N] b [label=A] a->b [label=i]";
    assert_body_reads_with(ambiguous, &(ReadOptions){.kind = "moore"}, "moore >a=N: i>b; b=A:");
    assert_body_reads_with(ambiguous, &(ReadOptions){.kind = "dfa"}, "dfa >N=0: i>A; A=0:");
    assert_refused("digraph { a [label=N] a->a [label=i] }", "--kind moore or --kind dfa");
    assert_refused("digraph { a [shape=doublecircle] a->a [label=\"GET /\"] }", "--kind mealy or --kind dfa");
}

TEST(a_moore_state_has_a_label_for_aalpy_and_one_for_automatalib)
{
    const char *text = "digraph { a [label=\"A|on\"] b [label=\"B|x/y\"] a->b [label=i] }";
    g_autoptr(Document) document = document_parse("f", text, strlen(text), NULL, NULL);
    g_autoptr(GString) written = document_render(document, "dot", NULL);
    assert_contains(written->str, "s0 [label=\"A|on\", label=\"A / on\",");
    assert_contains(written->str, "s1 [label=\"B|x/y\", label=\"B / x&#47;y\",");
    assert_reads_as(written->str, NULL, "moore >A=on: i>B; B=x/y:");
}

TEST(strict_graphs_keep_parallel_edges)
{
    assert_reads_as("/* c */ STRICT digraph { a->a [label=\"x/0\"]; a->a [label=\"y/1\"] }", NULL,
                    "mealy >a: x/0>a y/1>a");
}

TEST(refusals_name_the_cause)
{
    assert_refused("digraph {\na->a [label=\"x/0\"]\na->b [label=\"x/0\"]\n}",
                   "f: not deterministic: state 'a' has two different transitions on input 'x'");
    assert_refused("digraph { a->a [label=\"x/0\"] a->a [label=\"x/1\"] }", "state 'a'");
    assert_refused("digraph { __start0->a __start1->b }", "both 'a' and 'b'");
    assert_refused("digraph { a->b [label=x] b->a }", "from 'b' to 'a' has no input");
    assert_refused("digraph { a->a [label=\"x/0\"] a->a [label=y] }", "no output for input 'y'");
    assert_refused("digraph { a->b [label=x];\u00a0b->a [label=x] }", "no-break space");
    assert_refused("digraph { }", "no states");
    assert_refused("graph { a -- b }", "undirected");
}

TEST(a_graph_cannot_outgrow_its_text)
{
    g_autoptr(GString) nodes = g_string_new(NULL), chain = g_string_new("digraph {");
    for (int i = 0; i < 500; i++) {
        g_string_append_printf(nodes, " s%d", i);
        g_string_append_printf(chain, " s%d -> s%d [label=x, a%d=1]", i, i + 1, i);
    }
    g_autofree char *product = g_strdup_printf("digraph { {%s} -> {%s} [label=x] }", nodes->str, nodes->str);
    assert_refused(product, "far more edges");
    assert_refused(g_string_append(chain, "}")->str, "too many different attributes");
    assert_body_reads_as("{a b} -> a [label=\"x/0\"] I -> b", "mealy a: x/0>a; >b: x/0>a");
}

TEST(a_bad_file_does_not_affect_the_next)
{
    static const char *const files[][2] = {
        {"digraph {\n\na -> -> b }", "f:3: DOT syntax error near '->'"},
        {"digraph { a } digraph { b } digraph { c }", "f:1: a second graph"},
        {"digraph { a [label=\"}\"] }\n/* } */\nstrict digraph{b}", "f:3: a second graph"},
        {"digraph { a }digraph{b}", "f:1: a second graph"},
        {"digraph { a [label=\"open }", "f:1: DOT syntax error"},
        {"digraph { a [label=<<open> }", "f:1: DOT syntax error"},
        {"digraph { a /* open", "f:1: DOT syntax error"},
        {"digraph { a } /* open", "text after the graph"},
        {"digraph { a } \"open", "text after the graph"},
        {"digraph { a } <<<open", "text after the graph"},
        {"digraph { a }\n} b", "f:2: DOT syntax error"},
        {"digraph { ] \"open", "f:1: DOT syntax error near ']'"},
        {"digraph { a ", "f:1: DOT syntax error"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        assert_refused(files[i][0], files[i][1]);
        assert_body_reads_as("z->z [label=\"x/0\"]", "mealy >z: x/0>z");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mealy_labels),
        cmocka_unit_test(several_transitions_on_an_edge),
        cmocka_unit_test(start_marks),
        cmocka_unit_test(moore_machines_and_dfas),
        cmocka_unit_test(a_moore_state_has_a_label_for_aalpy_and_one_for_automatalib),
        cmocka_unit_test(strict_graphs_keep_parallel_edges),
        cmocka_unit_test(refusals_name_the_cause),
        cmocka_unit_test(a_graph_cannot_outgrow_its_text),
        cmocka_unit_test(a_bad_file_does_not_affect_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
