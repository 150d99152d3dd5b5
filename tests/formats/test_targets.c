/* Each machine in targets/ against its specification: a function from all inputs so far to the last output.
 */
#include "support/test.h"

#include "automata/minimise.h"
#include "base/random.h"
#include "formats/document.h"

#include <string.h>

typedef struct {
    const char *const *input;
    int length;
    const char *text; /* the inputs joined */
} History;

typedef const char *(*Specification)(const History *history);

static const char *bit(bool value)
{
    return value ? "1" : "0";
}

static const char *three_bits(unsigned value)
{
    return (const char *[]){"000", "001", "010", "011", "100", "101", "110", "111"}[value % 8];
}

static bool is(const History *history, int position, const char *input)
{
    return strcmp(history->input[position], input) == 0;
}

static int count(const History *history, const char *input)
{
    int found = 0;
    for (int i = 0; i < history->length; i++)
        found += is(history, i, input);
    return found;
}

/* The number that one wire has carried. */
static uint64_t number(const History *history, int wire, bool lowest_first)
{
    uint64_t value = 0;
    for (int i = 0; i < history->length; i++)
        value |= (uint64_t)(history->input[i][wire] == '1') << (lowest_first ? i : history->length - 1 - i);
    return value;
}

static bool matches(const History *history, const char *pattern)
{
    return g_regex_match_simple(pattern, history->text, 0, 0);
}

static const char *serial_adder(const History *history)
{
    return bit((number(history, 0, true) + number(history, 1, true)) >> (history->length - 1) & 1);
}

static const char *serial_comparator(const History *history)
{
    uint64_t a = number(history, 0, false), b = number(history, 1, false);
    return a > b ? "10" : a < b ? "01" : "00";
}

static const char *decade_counter(const History *history)
{
    int ticks = 0;
    for (int i = 0; i < history->length; i++)
        ticks = history->input[i][0] == '1' ? 0 : ticks + is(history, i, "01");
    return bit(is(history, history->length - 1, "01") && ticks % 10 == 0);
}

static const char *traffic_light(const History *history)
{
    static const char *const lights[] = {"1000", "0100", "0000", "0010", "0001", "0000"};
    int phase = 0;
    for (int i = 0; i < history->length; i++) {
        bool car = history->input[i][0] == '1', tick = history->input[i][1] == '1';
        phase = (phase + (phase == 0 ? car && tick : phase == 3 ? !car || tick : tick)) % 6;
    }
    return lights[phase];
}

static const char *vending_machine(const History *history)
{
    const char *answer = NULL;
    for (int i = 0, paid = 0; i < history->length; i++) {
        paid += 5 * is(history, i, "nickel") + 10 * is(history, i, "dime");
        answer = paid > 25                          ? "drink+change"
                 : paid == 25                       ? "drink"
                 : paid && is(history, i, "cancel") ? "refund"
                                                    : "wait";
        paid = strcmp(answer, "wait") == 0 ? paid : 0;
    }
    return answer;
}

static const char *alternating_bit(const History *history)
{
    const char *answer = NULL;
    for (int i = 0, sent = 0, acknowledged = 0; i < history->length; i++) {
        bool waiting = sent > acknowledged;
        const char *frame = acknowledged % 2 ? "frame1" : "frame0";
        answer = waiting && is(history, i, "timeout") ? frame : "none";
        if (is(history, i, "send")) {
            answer = waiting ? "busy" : frame;
            sent += !waiting;
        } else if (waiting && is(history, i, acknowledged % 2 ? "ack1" : "ack0")) {
            answer = "done";
            acknowledged++;
        }
    }
    return answer;
}

typedef struct {
    bool opened, established, fin_received, fin_sent, fin_acknowledged;
} Connection;

static const char *tcp_step(Connection *connection, char input)
{
    if (!connection->opened) {
        connection->opened = input == 'S';
        return input == 'S' ? "SYN+ACK" : input == 'A' || input == 'F' ? "RST" : "none";
    }
    bool past_handshake = connection->established || connection->fin_sent, had_closed = connection->fin_sent;
    connection->established |= input == 'A';
    connection->fin_acknowledged |= input == 'A' && had_closed;
    connection->fin_received |= input == 'F' && past_handshake;
    connection->fin_sent |= input == 'c';
    if (input == 'R' || (connection->fin_received && connection->fin_acknowledged))
        *connection = (Connection){0};
    if (input == 'S' || input == 'F')
        return past_handshake ? "ACK" : input == 'S' ? "SYN+ACK" : "none";
    return input == 'c' && !had_closed ? "FIN" : "none";
}

static const char *tcp_server(const History *history)
{
    Connection connection = {0};
    const char *answer = NULL;
    for (int i = 0; i < history->length; i++)
        answer = tcp_step(&connection, history->input[i][0]);
    return answer;
}

static const char *gray_counter(const History *history)
{
    unsigned value = (unsigned)(count(history, "up") - count(history, "down")) % 8;
    return three_bits(value ^ value >> 1);
}

#define SPECIFY(name, output)                 \
    static const char *name(const History *h) \
    {                                         \
        return output;                        \
    }

/* clang-format off */
SPECIFY(parity, bit(count(h, "1") % 2))
SPECIFY(detector_0101, bit(g_str_has_suffix(h->text, "0101")))
SPECIFY(detector_1010, bit(g_str_has_suffix(h->text, "1010")))
SPECIFY(frequency_divider, bit((count(h, "1") - is(h, h->length - 1, "1")) % 8 >= 4))
SPECIFY(modulo_5_counter, bit(is(h, h->length - 1, "1") && count(h, "1") % 5 == 0))
SPECIFY(reversible_counter, three_bits(count(h, "1") - count(h, "0")))
SPECIFY(shift_register, bit(h->length > 4 && is(h, h->length - 5, "1")))
SPECIFY(divisible_by_7, bit(number(h, 0, false) % 7 == 0))
SPECIFY(debouncer, bit(matches(h, "111(?!.*000)")))
SPECIFY(tomita1, bit(!count(h, "0")))
SPECIFY(tomita2, bit(matches(h, "^(10)*$")))
SPECIFY(tomita3, bit(!matches(h, "(?<!1)1(11)*(?!1).*(?<!0)0(00)*(?!0)")))
SPECIFY(tomita4, bit(!strstr(h->text, "000")))
SPECIFY(tomita5, bit(count(h, "0") % 2 == 0 && count(h, "1") % 2 == 0))
SPECIFY(tomita6, bit((count(h, "0") - count(h, "1")) % 3 == 0))
SPECIFY(tomita7, bit(matches(h, "^0*1*0*1*$")))

static const struct {
    const char *file;
    Specification answer;
} targets[] = {
    {"alternating-bit.dot", alternating_bit},
    {"decade-counter.kiss2", decade_counter},
    {"detector-0101.kiss2", detector_0101},
    {"detector-1010.kiss2", detector_1010},
    {"divisible-by-7.kiss2", divisible_by_7},
    {"frequency-divider.kiss2", frequency_divider},
    {"modulo-5-counter.kiss2", modulo_5_counter},
    {"parity.kiss2", parity},
    {"reversible-counter.kiss2", reversible_counter},
    {"serial-adder.kiss2", serial_adder},
    {"serial-comparator.kiss2", serial_comparator},
    {"shift-register.kiss2", shift_register},
    {"tcp-server.dot", tcp_server},
    {"traffic-light.kiss2", traffic_light},
    {"vending-machine.dot", vending_machine},
    {"moore/debouncer.dot", debouncer},
    {"moore/gray-counter.dot", gray_counter},
    {"tomita/tomita1.dot", tomita1},
    {"tomita/tomita2.dot", tomita2},
    {"tomita/tomita3.dot", tomita3},
    {"tomita/tomita4.dot", tomita4},
    {"tomita/tomita5.dot", tomita5},
    {"tomita/tomita6.dot", tomita6},
    {"tomita/tomita7.dot", tomita7},
};
/* clang-format on */

enum { WALKS = 1500, LENGTH = 30 };

/* Each walk favours one input, or it would never count far between two resets. */
static void check_walk(const Machine *machine, size_t target, bool *taken, Random *random)
{
    const char *inputs[LENGTH];
    g_autoptr(GString) text = g_string_new(NULL);
    uint32_t favourite = random_below(random, machine->inputs->size), state = machine->initial;
    double bias = random_below(random, 10) / 10.0;
    if (machine->kind != KIND_MEALY)
        assert_string_equal(machine->outputs->names[machine_initial_output(machine)],
                            targets[target].answer(&(History){inputs, 0, ""}));
    for (int step = 0; step < LENGTH; step++) {
        uint32_t input =
            random_chance(random, bias) ? favourite : random_below(random, machine->inputs->size);
        size_t transition = machine_transition(machine, state, input);
        inputs[step] = machine->inputs->names[input];
        g_string_append(text, inputs[step]);
        const char *expected = targets[target].answer(&(History){inputs, step + 1, text->str});
        if (strcmp(machine->outputs->names[machine_step_output(machine, transition)], expected) != 0)
            fail_msg("%s should answer %s to %s", targets[target].file, expected, text->str);
        taken[transition] = true;
        state = machine->next[transition];
    }
}

TEST(each_is_minimal_and_meets_its_specification)
{
    g_autofree char *folder = source_path("targets");
    for (size_t target = 0; target < G_N_ELEMENTS(targets); target++) {
        g_autofree char *path = g_build_filename(folder, targets[target].file, NULL);
        g_autoptr(GError) error = NULL;
        g_autoptr(Document) document = document_read(path, NULL, &error);
        assert_no_error(error);
        const Machine *machine = document->machine;
        assert_true(machine_is_complete(machine));
        g_autoptr(Machine) minimal = machine_minimise(machine);
        assert_int_equal(minimal->states, machine->states);

        g_autofree bool *taken = g_new0(bool, machine_transitions(machine));
        Random random = {target};
        for (int walk = 0; walk < WALKS; walk++)
            check_walk(machine, target, taken, &random);
        assert_null(memchr(taken, false, machine_transitions(machine)));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_is_minimal_and_meets_its_specification),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
