#include "formats/verilog_wires.h"

#include "automata/guesses.h"

/* Those of SystemVerilog, which includes Verilog, and the two that Icarus adds. */
static const char KEYWORDS[] =
    " accept_on alias always always_comb always_ff always_latch and assert assign assume automatic before "
    "begin"
    " bind bins binsof bit bool break buf bufif0 bufif1 byte case casex casez cell chandle checker class "
    "clocking"
    " cmos config const constraint context continue cover covergroup coverpoint cross deassign default "
    "defparam"
    " design disable dist do edge else end endcase endchecker endclass endclocking endconfig endfunction"
    " endgenerate endgroup endinterface endmodule endpackage endprimitive endprogram endproperty endsequence"
    " endspecify endtable endtask enum event eventually expect export extends extern final first_match for "
    "force"
    " foreach forever fork forkjoin function generate genvar global highz0 highz1 if iff ifnone ignore_bins"
    " illegal_bins implements implies import incdir include initial inout input inside instance int integer"
    " interconnect interface intersect join join_any join_none large let liblist library local localparam "
    "logic"
    " longint macromodule matches medium modport module nand negedge nettype new nexttime nmos nor"
    " noshowcancelled not notif0 notif1 null or output package packed parameter pmos posedge primitive "
    "priority"
    " program property protected pull0 pull1 pulldown pullup pulsestyle_ondetect pulsestyle_onevent pure rand"
    " randc randcase randsequence rcmos real realtime ref reg reject_on release repeat restrict return rnmos"
    " rpmos rtran rtranif0 rtranif1 s_always s_eventually s_nexttime s_until s_until_with scalared sequence"
    " shortint shortreal showcancelled signed small soft solve specify specparam static string strong strong0"
    " strong1 struct super supply0 supply1 sync_accept_on sync_reject_on table tagged task this throughout "
    "time"
    " timeprecision timeunit tran tranif0 tranif1 tri tri0 tri1 triand trior trireg type typedef union unique"
    " unique0 unsigned until until_with untyped use uwire var vectored virtual void wait wait_order wand weak"
    " weak0 weak1 while wildcard wire with within wor wreal xnor xor ";

char *verilog_identifier(const char *name)
{
    g_autofree char *plain = g_strcanon(g_strdup(name), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_$", '_');
    g_autofree char *word = g_strdup_printf(" %s ", plain);
    if (strstr(KEYWORDS, word))
        return g_strdup_printf("\\%s ", plain);
    return g_strconcat(g_ascii_isalpha(*plain) || *plain == '_' ? "" : "_", plain, NULL);
}

typedef struct {
    const Machine *machine;
    const Signals *inputs, *outputs;
    GHashTable *names; /* that are taken */
    const char *clock, *reset, *state, *next, *step, *from, *vector;
    GString *input_wires, *output_wires; /* between commas */
    uint32_t state_bits;
    GString *out;
} Module;

static const char *claim_name(Module *module, const char *wanted)
{
    char *name = verilog_identifier(wanted);
    for (uint32_t number = 2; g_hash_table_contains(module->names, name); number++) {
        g_autofree char *numbered = g_strdup_printf("%s_%u", wanted, number);
        g_free(name);
        name = verilog_identifier(numbered);
    }
    g_hash_table_add(module->names, name);
    return name;
}

static void declare_ports(Module *module, const char *direction, const Signals *signals, GString *wires,
                          GString *ports)
{
    for (const Signal *signal = signals->list; signal < signals->list + signals->count; signal++) {
        const char *name = claim_name(module, signal->name);
        g_string_append_printf(ports, ",\n    %s wire ", direction);
        if (signal->width > 1)
            g_string_append_printf(ports, "[%u:0] ", signal->width - 1);
        g_string_append(ports, name);
        g_string_append_printf(wires, ", %s", name);
    }
}

/* The capture's names come first, and the module's own give way to them. */
static void append_ports(Module *module, const char *name)
{
    const Signals *inputs = module->inputs;
    g_autoptr(GString) ports = g_string_new(NULL);
    module->clock = inputs->clock ? claim_name(module, inputs->clock) : NULL;
    module->reset = inputs->reset ? claim_name(module, inputs->reset) : NULL;
    declare_ports(module, "input", inputs, module->input_wires, ports);
    declare_ports(module, "output", module->outputs, module->output_wires, ports);
    if (!module->clock) {
        module->clock = claim_name(module, "clk");
        module->reset = module->reset ?: claim_name(module, "reset");
    }
    module->state = claim_name(module, "state");
    module->next = claim_name(module, "next");
    module->step = claim_name(module, "step");
    module->from = claim_name(module, "from");
    module->vector = claim_name(module, "inputs");
    g_string_append_printf(module->out, "module %s (\n    input wire %s%s%s%s\n);\n", name, module->clock,
                           module->reset ? ",\n    input wire " : "", module->reset ?: "", ports->str);
}

static void append_register(const Module *module)
{
    const Signals *inputs = module->inputs;
    uint32_t bits = module->state_bits, initial = module->machine->initial;
    GString *out = module->out;
    g_string_append_printf(out, "    reg [%u:0] %s = %u'd%u;\n    wire [%u:0] %s;\n\n    always @(%sedge %s",
                           bits - 1, module->state, bits, initial, bits - 1, module->next,
                           inputs->falling_edge ? "neg" : "pos", module->clock);
    if (module->reset && inputs->reset_asynchronous)
        g_string_append_printf(out, " or %sedge %s", inputs->reset_low ? "neg" : "pos", module->reset);
    g_string_append(out, ")\n        ");
    if (module->reset)
        g_string_append_printf(out, "if (%s%s) %s <= %u'd%u;\n        else ", inputs->reset_low ? "!" : "",
                               module->reset, module->state, bits, initial);
    g_string_append_printf(out, "%s <= %s;\n\n", module->state, module->next);
}

static void append_move(const Module *module, uint32_t next, uint32_t output, bool guessed)
{
    g_autofree char *bits =
        output == NONE ? g_strdup("0") : signals_bits(module->machine->outputs->names[output]);
    g_string_append_printf(module->out, ": %s = {%u'd%u, %u'b%s};%s\n", module->step, module->state_bits,
                           next, module->outputs->bits, bits, guessed ? " // guessed" : "");
}

/* The output that the state gives on most inputs, if one does. */
static uint32_t usual_output(const Machine *machine, uint32_t state)
{
    if (machine->kind != KIND_MEALY)
        return machine->output[state];
    uint32_t leader = NONE, lead = 0;
    for (uint32_t input = 0; input < machine->inputs->size; input++) {
        uint32_t output = machine_step_output(machine, machine_transition(machine, state, input));
        if (output == NONE)
            continue;
        leader = lead ? leader : output;
        lead = leader == output ? lead + 1 : lead - 1;
    }
    return leader;
}

static void append_state(const Module *module, const Machine *guessed, uint32_t state)
{
    const Machine *machine = module->machine;
    uint32_t usual = usual_output(machine, state);
    g_string_append_printf(module->out, "        %u'd%u: casez (%s)\n", module->state_bits, state,
                           module->vector);
    for (uint32_t input = 0; input < machine->inputs->size; input++) {
        size_t transition = machine_transition(machine, state, input);
        if (guessed->next[transition] == NONE)
            continue;
        g_autofree char *bits =
            module->inputs->bits ? signals_bits(machine->inputs->names[input]) : g_strdup("-");
        g_string_append_printf(module->out, "            %zu'b%s", strlen(bits),
                               g_strdelimit(bits, "-", '?'));
        uint32_t output = machine->kind == KIND_MEALY ? guessed->output[transition] : usual;
        append_move(module, guessed->next[transition], output == NONE ? usual : output,
                    machine->next[transition] == NONE || output == NONE);
    }
    g_string_append(module->out, "            default");
    append_move(module, state, usual, false);
    g_string_append(module->out, "        endcase\n");
}

/* A function, since `always @*` leaves the outputs unknown until something changes. */
static void append_logic(const Module *module)
{
    GString *out = module->out;
    g_string_append_printf(out, "    assign {%s%s} = %s(%s, {%s});\n\n", module->next,
                           module->output_wires->str, module->step, module->state,
                           module->inputs->bits ? module->input_wires->str + strlen(", ") : "1'b0");
    g_string_append_printf(
        out, "    function [%u:0] %s(input [%u:0] %s, input [%u:0] %s);\n        case (%s)\n",
        module->state_bits + module->outputs->bits - 1, module->step, module->state_bits - 1, module->from,
        MAX(module->inputs->bits, 1) - 1, module->vector, module->from);
    g_autoptr(Machine) guessed = machine_with_guesses(module->machine);
    for (uint32_t state = 0; state < guessed->states; state++)
        append_state(module, guessed, state);
    g_string_append(out, "        default");
    append_move(module, module->machine->initial, NONE, false);
    g_string_append(out, "        endcase\n    endfunction\n");
}

void verilog_write_with_wires(const Machine *machine, const char *name, GString *out)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) input_wires = g_string_new(NULL), output_wires = g_string_new(NULL);
    Module module = {machine,
                     machine->inputs->signals,
                     machine->outputs->signals,
                     names,
                     .input_wires = input_wires,
                     .output_wires = output_wires,
                     .state_bits = g_bit_storage(machine->states - 1),
                     .out = out};
    g_string_append(
        out, "// Each row gives the next state and the outputs. Those marked as guessed were never seen,\n"
             "// and neither were the inputs that have no row, on which the state stays.\n");
    append_ports(&module, name);
    append_register(&module);
    append_logic(&module);
    g_string_append(out, "endmodule\n");
}
