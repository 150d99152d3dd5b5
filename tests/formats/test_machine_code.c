/* Machines written as Verilog and C are run, and must answer as their tables say. */
#include "support/awkward_machine.h"
#include "support/test.h"

#include "formats/bit_codes.h"
#include "formats/document.h"

enum { WALKS = 12, STEPS = 10 };

static void write_machine(Machine *machine, const char *path)
{
    g_autoptr(GError) error = NULL;
    document_write(&(Document){.machine = machine}, path, NULL, &error);
    assert_no_error(error);
}

static uint32_t step(const Machine *machine, uint32_t *state, uint32_t input)
{
    if (*state == NONE)
        return NONE;
    size_t transition = machine_transition(machine, *state, input);
    *state = machine->next[transition];
    return machine_step_output(machine, transition);
}

static void expect_signal(GString *bench, GString *expected, const BitCodes *outputs, uint32_t output)
{
    g_string_append(bench, "#1 if (known) $display(\"%b\", out); else $display(\"?%b\", known);\n");
    g_string_append_printf(expected, "%s\n", output == NONE ? "?0" : outputs->codes[output]);
}

static void simulate_verilog(Machine *machine, Random *random)
{
    g_autoptr(BitCodes) inputs = bit_codes_new(machine->inputs, UINT32_MAX);
    g_autoptr(BitCodes) outputs = bit_codes_new(machine->outputs, UINT32_MAX);
    g_autoptr(GString) bench = g_string_new(NULL), expected = g_string_new(NULL);
    g_string_printf(bench,
                    "module bench; reg clk = 0, reset; reg [%u:0] in; wire [%u:0] out; wire known;\n"
                    "machine tested(clk, reset, in, out, known);\ninitial begin\n",
                    inputs->width - 1, outputs->width - 1);
    for (int walk = 0; walk < WALKS; walk++) {
        g_string_append(bench, "reset = 1; #1 clk = 1; #1 clk = 0; reset = 0;\n");
        if (machine->kind != KIND_MEALY)
            expect_signal(bench, expected, outputs, machine_initial_output(machine));
        for (uint32_t state = machine->initial, steps = 0; steps < STEPS; steps++) {
            uint32_t input = random_below(random, machine->inputs->size),
                     output = step(machine, &state, input);
            g_string_append_printf(bench, "in = %u'b%s;\n", inputs->width, inputs->codes[input]);
            if (machine->kind == KIND_MEALY)
                expect_signal(bench, expected, outputs, output);
            g_string_append(bench, "#1 clk = 1; #1 clk = 0;\n");
            if (machine->kind != KIND_MEALY)
                expect_signal(bench, expected, outputs, output);
        }
    }
    write_file("bench.v", g_string_append(bench, "end\nendmodule\n")->str);
    write_machine(machine, "machine.v");
    g_autoptr(Outcome) run = shell("iverilog -g2001 -Wall -o run bench.v machine.v && vvp run");
    assert_status(run, 0);
    assert_string_equal(run->err, "");
    assert_string_equal(run->out, expected->str);
}

TEST(verilog_simulates_as_the_machine)
{
    Random random = {1};
    for (int round = 0; round < 40; round++) {
        g_autoptr(Machine) machine = awkward_machine(&random);
        simulate_verilog(machine, &random);
    }
}

TEST(codes_keep_bits_and_numbers)
{
    static const struct {
        const char *names[2], *codes[2];
    } cases[] = {{{"001", "110"}, {"001", "110"}}, {{"10", "2"}, {"1010", "0010"}}, {{"7", "x"}, {"0", "1"}}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Alphabet) alphabet = alphabet_new(cases[i].names, 2, NULL);
        g_autoptr(BitCodes) codes = bit_codes_new(alphabet, 64);
        assert_string_equal(codes->codes[0], cases[i].codes[0]);
        assert_string_equal(codes->codes[1], cases[i].codes[1]);
        assert_int_equal(codes->renamed, i > 0);
    }
}

static void run_c(Machine *machine, Random *random)
{
    g_autoptr(GString) driver = g_string_new("#include \"machine.c\"\n#include <stdio.h>\n"
                                             "int main(void) {\nlong state, output;\n");
    g_autoptr(GString) expected = g_string_new(NULL);
    for (int walk = 0; walk < WALKS; walk++) {
        g_string_append(driver, "state = MACHINE_INITIAL;\n");
        for (uint32_t state = machine->initial, steps = 0; steps < STEPS; steps++) {
            uint32_t input = random_below(random, machine->inputs->size),
                     output = step(machine, &state, input);
            g_string_append(driver, "output = machine_step(&state, machine_input(\"");
            for (const char *byte = machine->inputs->names[input]; *byte; byte++)
                g_string_append_printf(driver, "\\%03o", (unsigned char)*byte);
            g_string_append(driver, "\"));\nputs(output < 0 ? \"none\" : machine_outputs[output]);\n");
            g_string_append_printf(expected, "%s\n",
                                   output == NONE ? "none" : machine->outputs->names[output]);
        }
    }
    write_file("driver.c", g_string_append(driver, "}\n")->str);
    write_machine(machine, "machine.c");
    g_autoptr(Outcome) run = shell("cc -std=c99 -pedantic -Wall -Wextra -Werror -o run driver.c && ./run");
    assert_status(run, 0);
    assert_string_equal(run->out, expected->str);
}

TEST(c_runs_as_the_machine)
{
    Random random = {2};
    for (int round = 0; round < 16; round++) {
        g_autoptr(Machine) machine = awkward_machine(&random);
        run_c(machine, &random);
    }
}

TEST(c_is_a_program_on_request)
{
    g_autoptr(Outcome) run =
        shell("bench convert \"$FSMBENCH_SOURCE/targets/vending-machine.dot\" -o m.c && "
              "cc -DMACHINE_MAIN m.c && printf 'dime\\ndime\\nnickel\\nkick\\ndime\\n' | ./a.out");
    assert_status(run, 0);
    assert_string_equal(run->out, "wait\nwait\ndrink\n?\n?\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(verilog_simulates_as_the_machine),
        scratch_test(codes_keep_bits_and_numbers),
        scratch_test(c_runs_as_the_machine),
        scratch_test(c_is_a_program_on_request),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
