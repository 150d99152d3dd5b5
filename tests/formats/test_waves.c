#include "support/test.h"

#include "base/random.h"
#include "formats/document.h"

#define HEADER                                                                                    \
    "$timescale 10 ns $end $scope module tb $end $var wire 1 ! clk $end $var wire 1 r rst $end\n" \
    "$var wire 3 # d [2:0] $end $var wire 1 $ q $end $var real 64 % level $end\n"                 \
    "$scope module dut $end $var wire 1 ! clk $end $var reg 1 qq q $end $upscope $end\n"          \
    "$upscope $end $enddefinitions $end\n"

static const ReadOptions CLOCKED = {
    .clock = "clk", .reset = "rst", .input_signals = "d", .output_signals = "tb.q"};

/* The sample as traces followed by the notes, or the error. */
static char *outcome_of(const char *text, const ReadOptions *options)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Document) document = document_parse("w", text, strlen(text), options, &error);
    if (!document)
        return g_strdup(error->message);
    GString *out = document_render(document, "traces", NULL);
    for (guint i = 0; i < document->notes->len; i++)
        g_string_append(out, document->notes->pdata[i]);
    return g_string_free(out, false);
}

static void expect(const char *text, const ReadOptions *options, const char *expected)
{
    g_autofree char *outcome = outcome_of(text, options);
    assert_string_equal(outcome, expected);
}

static void expect_part(const char *text, const ReadOptions *options, const char *part)
{
    g_autofree char *outcome = outcome_of(text, options);
    assert_contains(outcome, part);
}

TEST(values_are_taken_just_before_the_edge)
{
    expect(HEADER "#0 $dumpvars 1! 1r bx # x$ r0.5 % $end #1 0! 0r b1 #\n"
                  "#2 b110 # 1$ 1! #3 0! $comment 1! $end #4 1! z$ #5 0! 1! 0! #6 1! b0\n#\n#7 0! 0$ #8 1!\n",
           &CLOCKED, "001/? 110/1 110/? 000/0\n");
}

TEST(the_state_is_known_only_from_a_reset_to_an_unknown_input)
{
    expect(HEADER "#0 0! 0r b1 # 0$ #1 1! #2 0! 1r #3 0r b10 # #4 1! #5 0! bz1 #\n#6 1! #7 0! b11 # #8 1!\n"
                  "#9 0! 1r #10 1! #11 0! 0r #12 1!\n",
           &CLOCKED,
           "010/0\n011/0\nnote: the steps before the first reset are left out (1)"
           "note: 2 steps are left out, the first on line 6: after an unknown input, clock or reset, only a "
           "reset "
           "tells the state again");
    expect_part(
        HEADER
        "#0 0! 1r b1 # 0$ #1 0r #2 1! #3 $dumpoff x! xr bx # x$ $end #9 $dumpon 0! 0r b0 # 1$ $end #10 1!\n",
        &CLOCKED, "001/0\nnote: 1 steps are left out");
}

TEST(a_short_name_must_mean_one_signal)
{
    ReadOptions options = {.clock = "clk", .input_signals = "d[2:0]", .output_signals = "q"};
    expect(HEADER "#0 0! b1 # 1$ 1qq #1 1!\n", &options, "001/1\n");
    ReadOptions mid_run = CLOCKED;
    mid_run.mid_run = true;
    expect(HEADER "#0 0! 0r b1 # 0$ #1 1! #2 0! 1r #3 0r b10 # #4 1!\n", &mid_run, "001/0\n010/0\n");
    expect_part(HEADER "#0 0! b1 # 1$ 0qq #1 1!\n", &options, "'q' may be tb.q or tb.dut.q");
    options.output_signals = "dut.q";
    expect(HEADER "#0 0! b1 # 1$ 0qq #1 1!\n", &options, "001/0\n");
}

TEST(a_reset_is_asynchronous_only_on_evidence)
{
    static const struct {
        const char *changes;
        bool asynchronous;
    } cases[] = {
        {"#4 1r #5 1! 1$ #6 0! 0r", false},
        {"#4 1r #5 0r", true},
        {"#4 1r 1$ #5 1!", true},
        {"#4 1r 1$ b1 # #5 1!", true},
        {"#4 1$ b1 # #5 1r 0$ b0 # #6 1!", false},                /* the outputs follow the inputs */
        {"#4 1! #5 1$ #6 0! #7 1! #8 1r 0$ #9 0! #10 1!", false}, /* they lag behind the clock */
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text =
            g_strconcat(HEADER "#0 0! 1r b0 # 0$ #1 0r #2 1! #3 0! ", cases[i].changes, "\n", NULL);
        g_autoptr(Document) document = document_parse("w", text, strlen(text), &CLOCKED, NULL);
        assert_int_equal(document->sample->inputs->signals->reset_asynchronous, cases[i].asynchronous);
    }
}

TEST(a_part_of_a_bus_can_be_sampled)
{
    const char *dump = "$var wire 1 ! clk $end $var wire 4 # up [1:4] $end $var wire 4 # down [5:2] $end\n"
                       "$enddefinitions $end #0 0! b1 # #1 1! #2 0! b1010 # #3 1! #4 0! bx1 # #5 1!\n";
    ReadOptions options = {.clock = "clk", .input_signals = "up[4]", .output_signals = "down[5:3]"};
    expect(dump, &options, "1/000 0/101 1/?\n");
    options.output_signals = "up[2:3],down[2]";
    expect(dump, &options, "1/001 0/010 1/?\n");
    const char *const outside[] = {"down[6]", "down[1]", "down[3:5]", "up[0]", "up[]", "up[x]"};
    for (size_t i = 0; i < G_N_ELEMENTS(outside); i++) {
        options.output_signals = outside[i];
        expect_part(dump, &options, "is no part of");
    }
}

TEST(a_table_may_hold_buses_as_numbers)
{
    const char *table = "d,h,q\n10,a,0x1F\n-3,0xF,0x02\n0,1,\n";
    expect(table, &(ReadOptions){.input_signals = "d=5d,h=4h", .output_signals = "q"},
           "010101010/00011111 111011111/00000010 000000001/?\n");
    const char *const refused[][2] = {{"d=3d", "d,q\n8,0\n"},
                                      {"d=3d", "d,q\n-5,0\n"},
                                      {"d=8d", "d,q\n0x1,0\n"},
                                      {"d", "d,q\n0x1,0\n001,0\n"},
                                      {"d", "d,q\n0x1,0\n0x10,0\n"}};
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++)
        expect_part(refused[i][1], &(ReadOptions){.input_signals = refused[i][0], .output_signals = "q"},
                    "as in d=8d");
}

TEST(single_bits_make_a_bus)
{
    const char *table = "d[0],d[1],e[0],q[1:0]\n0,1,0,01\n";
    ReadOptions options = {.input_signals = "d[1],d[0],e[0]", .output_signals = "q[1:0]"};
    g_autoptr(Document) document = document_parse("w", table, strlen(table), &options, NULL);
    g_autofree char *inputs = signals_describe(document->sample->inputs->signals);
    assert_string_equal(inputs, "d[1:0] e[0]");
    assert_string_equal(document->sample->outputs->signals->list[0].name, "q");
}

TEST(periods_take_units)
{
    ReadOptions options = {.period = "0.02us", .input_signals = "none", .output_signals = "d"};
    expect(HEADER "#0 b1 # #3 b10 # #4 b11 # #8\n", &options, "tick/001 tick/001 tick/011 tick/011\n");
    options = (ReadOptions){.period = "100ms", .input_signals = "A", .output_signals = "B"};
    expect("Time [s],A,B\n0.1,0,0\n0.3,1,0\n0.4,1,1\n", &options, "0/0 0/0 1/0 1/1\n");
    expect("Time,A,B\nms,-,-\n100,0,0\n300,1,0\n400,1,1\n", &options, "0/0 0/0 1/0 1/1\n");
    expect("Time [s];A;B\n0,1;0;0\n0,3;1;0\n0,4;1;1\n", &options, "0/0 0/0 1/0 1/1\n");
    expect("Time [s],A,B\n0.1,0.0,\n0.2,1.0,1.0\n", &options, "0/? 1/1\n");
    expect("; Channels (2/8): A, B\n; Samplerate: 20 Hz\nlogic,logic\n0,0\n0,1\n1,1\n", &options,
           "0/0 1/1\n");
    expect_part("Time,A,B\n1,0,0\n", &options, "names no unit of time");
    expect_part("Time [s],A,B\n0,0,0\n1e12,1,1\n", &options, "more than the limit");
}

TEST(bad_captures_are_refused_with_their_cause)
{
    static const char *const cases[][2] = {
        {HEADER "#5\n#4\n", "w:6: '#4' is earlier"},
        {HEADER "#0 b1111 #\n", "whose width is 3"},
        {HEADER "#0 1?\n", "no signal is defined with the code '?'"},
        {HEADER "#0 hello\n", "no signal is defined"},
        {HEADER "#0 0! 1r b0 # #1 1!\n", "give --reset rst=0"},
        {HEADER "#0 0! 1r #1 0r b0 # 0$ #20 1!\n#2", "000/0\nnote: the last line is cut short"},
        {"$var wire 1 ! clk $end\n", "ends before"},
        {"$var wire 1 ! clock $end $enddefinitions $end\n", "there is no signal 'clk'"},
        {"t,clk,rst,d,tb.q\n2,0,0,0,0\n1,1,0,0,0\n", "w:3: '1' in the column 't' is earlier"},
        {HEADER "#0 0! 1r b0 # #1 1! #2 0! #3 1! #4 0! 0r #5 1!\n", "most steps are left out as resets"},
        {"clk,rst,d,tb.q\n", "the table has no rows"},
        {"clk,rst,d,tb.q\n0,0,2,0\n", "w:2: '2' in the column 'd' is not a 1-bit value in base 2"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        expect_part(cases[i][0], &CLOCKED, cases[i][1]);
    expect_part(HEADER, NULL, "--clock NAME or --period T");
}

/* Random levels, long enough to cross blocks of text, against a plain loop over the instants. */
TEST(a_dump_and_a_table_give_what_the_wires_did)
{
    Random random = {1};
    g_autoptr(GString) dump = g_string_new(HEADER "#0 0! 1r b0 # 0$\n"), expected = g_string_new(NULL);
    g_autoptr(GString) table = g_string_new("time,clk,rst,d,tb.q\n0,0,1,000,0\n");
    const char *const vectors[] = {"000", "001", "010", "111"};
    uint32_t clock = 0, reset = 1, d = 0, q = 0, steps = 0;
    for (uint32_t time = 1; time < 30000; time++) {
        uint32_t next_clock = random_below(&random, 2);
        if (next_clock > clock && !reset)
            g_string_append_printf(expected, "%s%s/%c", steps++ ? " " : "", vectors[d], "01?"[q]);
        clock = next_clock;
        reset = !random_below(&random, 40);
        d = random_below(&random, 4);
        q = random_below(&random, 3);
        if (steps && (reset || time == 29999)) {
            g_string_append_c(expected, '\n');
            steps = 0;
        }
        g_string_append_printf(dump, "#%u\n%u!\n%ur\nb%s #\n%c$\n", time, clock, reset,
                               vectors[d] + MIN(strspn(vectors[d], "0"), 2), "01x"[q]);
        g_string_append_printf(table, "%u,%u,%u,%s,%c\n", time, clock, reset, vectors[d], "01Z"[q]);
    }
    expect(dump->str, &CLOCKED, expected->str);
    expect(table->str, &CLOCKED, expected->str);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_taken_just_before_the_edge),
        cmocka_unit_test(the_state_is_known_only_from_a_reset_to_an_unknown_input),
        cmocka_unit_test(a_short_name_must_mean_one_signal),
        cmocka_unit_test(a_reset_is_asynchronous_only_on_evidence),
        cmocka_unit_test(a_part_of_a_bus_can_be_sampled),
        cmocka_unit_test(a_table_may_hold_buses_as_numbers),
        cmocka_unit_test(single_bits_make_a_bus),
        cmocka_unit_test(periods_take_units),
        cmocka_unit_test(bad_captures_are_refused_with_their_cause),
        cmocka_unit_test(a_dump_and_a_table_give_what_the_wires_did),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
