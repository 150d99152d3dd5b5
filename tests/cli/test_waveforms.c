/* A design is simulated, and the module inferred from its waveform must then behave as it does. */
#include "support/test.h"

typedef struct {
    const char *design;
    const char *wires, *inputs, *outputs; /* declared and listed for the test bench */
    const char *reset;                    /* its name and active level, as for --reset */
} Design;

/* Stimuli change between rising edges, with a reset now and then. Outputs are printed in every cycle. */
static void write_bench(const Design *design)
{
    g_auto(GStrv) reset = g_strsplit(design->reset, "=", 2);
    g_autofree char *bench =
        g_strdup_printf("module tb; reg ck = 0, %1$s = %2$s; %3$s integer seed, i;\n"
                        "  unit dut(ck, %1$s, %4$s, %5$s);\n"
                        "  initial begin\n"
                        "    i = $value$plusargs(\"seed=%%d\", seed); $dumpfile(\"run.vcd\"); $dumpvars;\n"
                        "    for (i = 0; i < 3000; i = i + 1) begin\n"
                        "      {%4$s} = $random(seed) >> 4; %1$s = (i %% 100 == 0) == %2$s;\n"
                        "      #5 if (i) $display(\"%%b\", {%5$s});\n"
                        "      ck = 1; #5 ck = 0;\n"
                        "    end\n"
                        "  end\n"
                        "endmodule\n",
                        reset[0], reset[1], design->wires, design->inputs, design->outputs);
    write_file("tb.v", bench);
    write_file("design.v", design->design);
}

/* Returns the report of `infer`. */
static char *mimic(const Design *design, const char *options)
{
    write_bench(design);
    g_autoptr(Outcome) inferred = shell(
        "iverilog -o original tb.v design.v && vvp original +seed=1 >log && bench infer run.vcd --clock ck "
        "--reset %s --input-signals %s --output-signals %s %s --evaluations 20000 -j1 -o unit.dot",
        design->reset, design->inputs, design->outputs, options);
    assert_status(inferred, 0);
    g_autoptr(Outcome) copy = shell("bench convert unit.dot --module unit -o copy.v && "
                                    "iverilog -g2001 -Wall -o copy tb.v copy.v && vvp copy +seed=2");
    assert_status(copy, 0);
    assert_string_equal(copy->err, "");
    g_autoptr(Outcome) original = shell("vvp original +seed=2");
    assert_true(g_str_equal(copy->out, original->out));
    g_autoptr(Outcome) checked = shell("bench check unit.dot run.vcd");
    assert_status(checked, 0);
    assert_contains(checked->out, "sequences: 30\nerrors: 0\n");
    g_autoptr(Outcome) blind =
        shell("bench infer run.vcd --clock ck --reset %s --input-signals none --output-signals %s",
              design->reset, design->outputs);
    assert_contains(blind->err, "see that all input wires are named");
    return g_strdup(inferred->err);
}

TEST(a_mealy_design)
{
    const Design detector = {
        "module unit(input ck, rst, en, state, output hit, busy); reg [2:0] seen;\n"
        "  assign hit = en && {seen, state} == 4'b1011, busy = seen[0] ^ en;\n"
        "  always @(posedge ck) if (rst) seen <= 0; else if (en) seen <= {seen, state};\n"
        "endmodule\n",
        "reg en, state; wire hit, busy;", "en,state", "hit,busy", "rst=1"};
    g_autofree char *report = mimic(&detector, "");
    assert_contains(report, "states: 4\n");
}

TEST(a_moore_design_with_an_asynchronous_reset)
{
    const Design counter = {
        "module unit(input ck, rst_n, input [1:0] op, output reg [2:0] count, output zero);\n"
        "  assign zero = !count;\n"
        "  always @(posedge ck, negedge rst_n) if (!rst_n) count <= 0;\n"
        "    else count <= (count + (op == 3 ? 4 : op)) % 5;\n"
        "endmodule\n",
        "reg [1:0] op; wire [2:0] count; wire zero;", "op", "count,zero", "rst_n=0"};
    g_autofree char *as_mealy = mimic(&counter, ""), *as_moore = mimic(&counter, "--kind moore");
    assert_contains(as_mealy, "states: 5\n");
    assert_contains(as_moore, "states: 5\n");
}

TEST(a_wide_design_of_which_few_bits_matter)
{
    const Design adder = {"module unit(input ck, rst, go, input [19:0] bus, output sum); reg carry;\n"
                          "  assign sum = bus[3] ^ bus[17] ^ carry;\n"
                          "  always @(posedge ck) if (rst) carry <= 0;\n"
                          "    else if (go) carry <= bus[3] & bus[17] | carry & (bus[3] | bus[17]);\n"
                          "endmodule\n",
                          "reg go; reg [19:0] bus; wire sum;", "go,bus", "sum", "rst=1"};
    g_autofree char *report = mimic(&adder, "");
    assert_contains(report, "relevant_bits: go bus[17] bus[3]\n");
    assert_contains(report, "states: 2\n");

    /* Every other use of the machine takes whole vectors too. */
    g_autoptr(Outcome) used =
        shell("printf '%%s\\n' 100100000000000001111 011000000000000000000 > in; "
              "xargs < in | bench predict unit.dot - && bench convert unit.dot -o unit.kiss2 && "
              "xargs < in | bench predict unit.kiss2 - && bench convert unit.dot -o unit.c && "
              "cc -DMACHINE_MAIN unit.c && ./a.out < in");
    assert_string_equal(used->out, "100100000000000001111/0 011000000000000000000/1\n"
                                   "100100000000000001111/0 011000000000000000000/1\n0\n1\n");
}

TEST(columns_of_bits_become_ports)
{
    write_file("light.csv",
               "time,reset,red,Channel 1,wire\n1,0,1,0,00\n2,1,1,0,00\n3,0,0,1,10\n4,1,0,1,10\n5,0,1,0,00\n");
    write_file(
        "tb.v",
        "module tb; reg clk = 0, go = 1; wire r, c; wire [1:0] w;\n"
        "machine m(.clk(clk), .reset_2(1'b0), .reset(go), .red(r), .Channel_1(c), .\\wire (w));\n"
        "initial repeat (3) begin #1 $display(\"%b\", {r, c, w}); clk = 1; #1 clk = 0; end endmodule\n");
    g_autoptr(Outcome) run =
        shell("bench infer light.csv --input-column reset --output-column 'red,Channel 1,wire' "
              "--method exact -o m.v && iverilog -o run tb.v m.v && vvp run");
    assert_status(run, 0);
    assert_string_equal(run->out, "1000\n0110\n1000\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_mealy_design),
        scratch_test(a_moore_design_with_an_asynchronous_reset),
        scratch_test(a_wide_design_of_which_few_bits_matter),
        scratch_test(columns_of_bits_become_ports),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
