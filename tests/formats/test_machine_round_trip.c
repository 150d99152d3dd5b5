#include "support/awkward_machine.h"
#include "support/test.h"

#include "formats/document.h"

static Document *read_back(const GString *text)
{
    g_autoptr(GError) error = NULL;
    Document *document = document_parse("f", text->str, text->len, NULL, &error);
    if (error)
        fail_msg("%s\n%s", error->message, text->str);
    return document;
}

static const char *output_name(const Machine *machine, size_t slot)
{
    return machine->output[slot] == NONE ? "unknown" : machine->outputs->names[machine->output[slot]];
}

static void assert_same_alphabet(const Alphabet *a, const Alphabet *b)
{
    assert_int_equal(a->size, b->size);
    for (uint32_t symbol = 0; symbol < a->size; symbol++)
        assert_string_equal(a->names[symbol], b->names[symbol]);
}

static void assert_same_tables(const Machine *a, const Machine *b)
{
    assert_int_equal(a->kind, b->kind);
    assert_int_equal(a->states, b->states);
    assert_int_equal(a->initial, b->initial);
    assert_same_alphabet(a->inputs, b->inputs);
    for (size_t transition = 0; transition < machine_transitions(a); transition++) {
        assert_int_equal(a->next[transition], b->next[transition]);
        if (a->next[transition] != NONE)
            assert_int_equal(a->support ? a->support[transition] : NONE,
                             b->support ? b->support[transition] : NONE);
    }
    for (size_t slot = 0; slot < machine_slots(a); slot++)
        assert_string_equal(output_name(a, slot), output_name(b, slot));
}

static void assert_survives_dot(Machine *machine)
{
    g_autoptr(GString) text = document_render(&(Document){.machine = machine}, "dot", NULL);
    for (int pass = 0; pass < 2; pass++) {
        g_autoptr(Document) again = read_back(text);
        assert_same_tables(machine, again->machine);
        assert_same_alphabet(machine->outputs, again->machine->outputs);
        for (uint32_t state = 0; machine->names && state < machine->states; state++)
            if (*machine->names[state])
                assert_string_equal(machine->names[state], again->machine->names[state]);
        g_string_append(text, "/**/"); /* the scanner leaves such a file to libcgraph */
    }
}

TEST(dot_keeps_everything)
{
    Random random = {1};
    for (int round = 0; round < 2000; round++) {
        g_autoptr(Machine) machine = awkward_machine(&random);
        assert_survives_dot(machine);
    }
}

TEST(dot_has_a_first_label_for_readers_without_escapes)
{
    const char *cases[][2] = {{"a/x", "[label=\"a/x\"]"},
                              {"a\\\\n/ x&#32;", "[label=\"a\\n/x \", label=\"a\\\\n/x&#32;\"]"},
                              {"{a/x}", "[label=\"{{a/x}}\", label=\"{a/x}\"]"},
                              {"a/x\\\\", "[label=\"{a/x\\}\", label=\"a/x\\\\\"]"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) source = g_string_new(NULL);
        g_string_printf(source, "digraph { __start0 [kind=mealy] s -> s [label=\"%s\"] }", cases[i][0]);
        g_autoptr(Document) document = read_back(source);
        g_autoptr(GString) text = document_render(document, "dot", NULL);
        assert_contains(text->str, cases[i][1]);
    }
}

TEST(dot_keeps_a_large_unused_alphabet)
{
    g_autoptr(Alphabet) symbols = alphabet_numbered(10000);
    g_autoptr(Machine) machine = machine_new(KIND_MEALY, 1, symbols, symbols);
    assert_survives_dot(machine);
}

/* KISS2 numbers states as they appear, and has no place for the output of a state that nothing enters. */
TEST(kiss2_keeps_the_reachable_part)
{
    Random random = {2};
    for (int round = 0; round < 2000; round++) {
        g_autoptr(Machine) machine = awkward_machine(&random);
        g_autoptr(GString) text = document_render(&(Document){.machine = machine}, "kiss2", NULL);
        g_autoptr(Document) again = read_back(text);
        assert_int_equal(again->machine->states, machine->states);
        g_autoptr(Machine) before = machine_reachable(machine), after = machine_reachable(again->machine);
        assert_same_tables(before, after);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dot_keeps_everything),
        cmocka_unit_test(dot_has_a_first_label_for_readers_without_escapes),
        cmocka_unit_test(dot_keeps_a_large_unused_alphabet),
        cmocka_unit_test(kiss2_keeps_the_reachable_part),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
