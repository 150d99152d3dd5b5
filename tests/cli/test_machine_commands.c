#include "support/test.h"

#include <stdlib.h>
#include <string.h>

#define TARGETS "\"$FSMBENCH_SOURCE\"/targets"

static void assert_prints(const char *command, const char *part)
{
    g_autoptr(Outcome) run = shell("%s", command);
    assert_status(run, 0);
    assert_contains(run->out, part);
}

TEST(info_on_machines)
{
    write_file("m.kiss2", ".i 1\n.o 2\n- a b 1-\n- b a 10\n0 c a 00\n");
    assert_prints("bench info m.kiss2", "kind: mealy\nstates: 3\nreachable: 2\nminimal: 1\ninputs: 2\n");
    assert_prints("bench info m.kiss2",
                  "note: don't-care output bits match anything, and are 0 where a value is needed\n");
    assert_prints("bench convert m.kiss2 --minimise | bench info -", "\nstates: 1\n");
    assert_prints("bench info " TARGETS "/tomita/tomita4.dot",
                  "accepting: 3\ntransitions: 8\ncomplete: yes\n");
    write_file("wide.kiss2", ".i 13\n0------------ a a 1\n");
    assert_prints("bench info wide.kiss2", "\ninputs: 8192\n");
    assert_prints("bench info wide.kiss2", "\ncomplete: no\n");
}

TEST(info_on_samples)
{
    write_file("words", "5 2\n1 0\n0 1 1\n0 1 1\n1 2 1 0\n-1 1 0\n");
    assert_prints("bench info words", "kind: dfa\nsequences: 5\npositives: 2\nnegatives: 2\nunlabelled: 1\n"
                                      "distinct: 4\nempty: 1\nsteps: 5\nmax_length: 2\n");
    assert_prints("printf 'a/x\\na/y\\n' | bench info -", "consistent: no\ncontradiction: standard input:2:");
}

TEST(generate_follows_its_options_and_seed)
{
    assert_prints("bench generate machine --kind moore --states 1e1 --inputs 3 --outputs 4 | bench info -",
                  "kind: moore\nstates: 10\nreachable: 10\nminimal: 10\ninputs: 3\noutputs: 4\n");
    assert_prints(
        "set -e; bench generate machine --states 6 --seed 5 -o a.dot\n"
        "bench generate machine --states 6 --seed 6 -o b.dot; if cmp -s a.dot b.dot; then exit 1; fi\n"
        "bench generate sample a.dot --seed 5 --sequences 7 --length 9 -o a.traces\n"
        "bench generate sample --states 6 --seed 5 --sequences 7 --length 9 | cmp - a.traces\n"
        "bench check a.dot a.traces; bench info a.traces",
        "sequences: 7\ndistinct: 7\nempty: 0\nsteps: 63\n");
    assert_prints("bench generate sample --target a.dot --design cover | bench info -", "sequences: 12\n");
    assert_prints("bench generate sample a.dot --noise 0.3 | bench info -", "consistent: no\n");
}

TEST(generate_refuses_what_it_would_ignore)
{
    static const char *const cases[][2] = {
        {"machines", "expected machine or sample"},
        {"machine --length 3", "bench generate sample"},
        {"machine --states 0", "--states: "},
        {"machine --kind dfa --outputs 3", "--kind moore"},
        {"sample", "--states"},
        {"sample m.dot --states 3", "a file is given"},
        {"sample --states 3 --design covers", "did you mean 'cover'"},
        {"sample --states 3 --noise 2", "--noise: "},
        {"sample --states 3 -o s.dot", "bench infer"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Outcome) run = shell("bench generate %s", cases[i][0]);
        assert_status(run, 2);
        assert_contains(run->err, cases[i][1]);
    }
}

TEST(pictures)
{
    write_file("m.dot", "digraph { a -> a [label=\"<b> &amp;lt; \\\\N/\\\"é\\\"\", support=1] }");
    assert_prints("bench convert m.dot --to svg", "&lt;b&gt; &amp;lt; \\N / &quot;é&quot;");
    write_file("m.dot", "digraph { a -> b [label=\"x/y\", support=1] }");
    assert_prints("bench convert m.dot --to svg", "stroke-dasharray");
    assert_prints("bench convert " TARGETS "/tcp-server.dot --to svg", "ACK, FIN / RST");
    assert_prints("bench convert m.dot -o m.pdf && head -c 4 m.pdf", "%PDF");
    assert_prints("bench convert m.dot -o m.PNG && head -c 4 m.PNG", "PNG");
    assert_prints("bench generate machine --states 501 -o m.svg 2>&1 || true", "can show 500 states");
    assert_prints("PATH=/nowhere $FSMBENCH_BENCH convert m.dot -o m.svg 2>&1 || true", "package graphviz");
}

static const char *cell(char **header, char **row, const char *column)
{
    while (strcmp(*header++, column) != 0)
        row++;
    return *row;
}

static void check_facts(const char *folder, char **header, char **row)
{
    static const char *const keys[] = {"format",      "kind",     "states",  "initial",          "reachable",
                                       "input_bits",  "inputs",   "outputs", "output_bits",      "accepting",
                                       "transitions", "complete", "minimal", "output_dont_cares"};
    g_autofree char *path = g_build_filename(folder, row[0], NULL), *quoted = g_shell_quote(path);
    g_autoptr(Outcome) info = shell("echo; bench info %s", quoted);
    if (strcmp(cell(header, row, "deterministic"), "yes") != 0 || !*cell(header, row, "kind")) {
        assert_status(info, 2);
        assert_contains(info->err, strcmp(cell(header, row, "deterministic"), "no") ? " --" : "on input '");
        return;
    }
    assert_status(info, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        const char *value = cell(header, row, keys[i]);
        g_autofree char *line = g_strdup_printf("\n%s: %s\n", keys[i], value);
        if (*value && !strstr(info->out, line))
            fail_msg("%s: expected%sin%s", row[0], line, info->out);
    }
    /* The widest circuits have too many transitions for DOT. */
    const char *last = strtol(cell(header, row, "input_bits"), NULL, 10) > 12 ? "n.kiss2" : "m.dot";
    g_autoptr(Outcome) trip =
        shell("bench convert %s -o m.kiss2 && bench convert m.kiss2 --minimise -o %s && "
              "bench check %s %s && bench check %s %s",
              quoted, last, quoted, last, last, quoted);
    assert_status(trip, 0);
}

TEST(public_machines_give_their_facts)
{
    g_autofree char *table = data_path("FACTS.tsv"), *folder = g_path_get_dirname(table);
    g_autofree char *text = read_file(table);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1), header = g_strsplit(lines[0], "\t", -1);
    int machines = 0;
    for (char **line = lines + 1; *line; line++)
        if (g_str_has_prefix(*line, "dot/") || g_str_has_prefix(*line, "kiss2/")) {
            g_auto(GStrv) row = g_strsplit(*line, "\t", -1);
            check_facts(folder, header, row);
            machines++;
        }
    assert_true(machines > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(info_on_machines),
        scratch_test(info_on_samples),
        scratch_test(generate_follows_its_options_and_seed),
        scratch_test(generate_refuses_what_it_would_ignore),
        scratch_test(pictures),
        scratch_test(public_machines_give_their_facts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
