#include "formats/dot/draw.h"

#include "base/error.h"
#include "formats/dot/label.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_STATES = 500,
    MAX_ARROWS = 1200,
    /* Beyond this, a careful layout takes minutes. */
    MAX_CAREFUL_ARROWS = 200,
    LINE_WIDTH = 28,
    WIDEST_LOOP = 30,
    MAX_LINES = 24,
    MAX_SYMBOL_LENGTH = 100,
    WEAK_SUPPORT = 1,
};

typedef struct {
    uint32_t next, output, input, support;
} Move;

static int compare_moves(const void *left, const void *right)
{
    const Move *a = left, *b = right;
    if (a->next != b->next)
        return a->next < b->next ? -1 : 1;
    if (a->output != b->output)
        return a->output < b->output ? -1 : 1;
    return a->input < b->input ? -1 : a->input > b->input;
}

void dot_draw_text(GString *out, const char *text)
{
    g_autofree char *shown = g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), MAX_SYMBOL_LENGTH));
    for (char *at = shown; *at; at++)
        *at = g_ascii_iscntrl(*at) ? ' ' : *at;
    label_escape(out, shown, "&");
    if (strlen(shown) < strlen(text))
        g_string_append(out, "…");
}

static void append_output(GString *out, const Machine *machine, uint32_t output)
{
    dot_draw_text(out, output == NONE ? "?" : machine->outputs->names[output]);
}

static void draw_state(GString *out, const Machine *machine, uint32_t state)
{
    g_string_append_printf(out, "s%u [label=\"", state);
    if (machine->names)
        dot_draw_text(out, machine->names[state]);
    else
        g_string_append_printf(out, "s%u", state);
    if (machine->kind == KIND_MOORE || (machine->kind == KIND_DFA && machine->output[state] == NONE))
        append_output(g_string_append(out, "\\n"), machine, machine->output[state]);
    bool accepts = machine->kind == KIND_DFA && machine->output[state] == ACCEPT;
    g_string_append(out, accepts ? "\", peripheries=2];\n" : "\"];\n");
}

/* "a, b / x" for each output, on lines of about LINE_WIDTH. */
static void append_moves(GString *out, const Machine *machine, const Move *move, const Move *end)
{
    size_t line_start = out->len;
    for (uint32_t lines = 0; move < end; move++) {
        if (lines == MAX_LINES) {
            g_string_append_printf(out, "and %td more inputs", end - move);
            return;
        }
        dot_draw_text(out, machine->inputs->names[move->input]);
        bool ends_group = move + 1 == end || move[1].output != move->output;
        if (ends_group && machine->kind == KIND_MEALY)
            append_output(g_string_append(out, " / "), machine, move->output);
        if (!ends_group && out->len - line_start < LINE_WIDTH) {
            g_string_append(out, ", ");
        } else if (move + 1 < end) {
            line_start = g_string_append(out, ends_group ? "\\n" : ",\\n")->len;
            lines++;
        }
    }
}

static size_t widest_line(const char *label)
{
    g_auto(GStrv) lines = label_lines(label);
    size_t widest = 0;
    for (char **line = lines; *line; line++)
        widest = MAX(widest, (size_t)g_utf8_strlen(*line, -1));
    return widest;
}

/* Returns how many arrows leave the state. `moves` has room for every input. */
static uint32_t draw_arrows(GString *out, const Machine *machine, uint32_t state, Move *moves,
                            bool *wide_loop)
{
    Move *end = moves;
    for (uint32_t input = 0; input < machine->inputs->size; input++) {
        size_t transition = machine_transition(machine, state, input);
        if (machine->next[transition] != NONE)
            *end++ = (Move){machine->next[transition], machine_step_output(machine, transition), input,
                            machine->support ? machine->support[transition] : NONE};
    }
    qsort(moves, end - moves, sizeof *moves, compare_moves);
    uint32_t arrows = 0;
    for (const Move *first = moves, *last = moves; first < end; first = last, arrows++) {
        bool weak = true;
        for (; last < end && last->next == first->next; last++)
            weak &= last->support <= WEAK_SUPPORT;
        g_string_append_printf(out, "s%u -> s%u [label=\" ", state, first->next);
        size_t label = out->len;
        append_moves(out, machine, first, last);
        *wide_loop |= first->next == state && widest_line(out->str + label) > WIDEST_LOOP;
        g_string_append(out, weak ? " \", style=dashed];\n" : " \"];\n");
    }
    return arrows;
}

void dot_draw_opening(GString *out)
{
    g_string_append(out, "digraph machine {\n"
                         "graph [rankdir=LR, pad=0.2, size=\"80,80\"];\n"
                         "node [fontname=Helvetica, fontsize=12, margin=0.04, width=0.5, style=filled, "
                         "fillcolor=\"#eef3f8\"];\n"
                         "edge [fontname=Helvetica, fontsize=11, arrowsize=0.8, color=\"#555555\"];\n"
                         "start [shape=point, width=0.08, fillcolor=black];\n");
}

bool dot_draw(const Machine *machine, GString *out, GError **error)
{
    if (machine->states > MAX_STATES)
        return fail(error, "a picture can show %d states, and the machine has %u", MAX_STATES,
                    machine->states);
    dot_draw_opening(out);
    g_string_append_printf(out, "start -> s%u;\n", machine->initial);
    g_autofree Move *moves = g_new(Move, machine->inputs->size + 1);
    uint32_t arrows = 0;
    bool wide_loop = false;
    for (uint32_t state = 0; state < machine->states; state++) {
        draw_state(out, machine, state);
        arrows += draw_arrows(out, machine, state, moves, &wide_loop);
        if (arrows > MAX_ARROWS)
            return fail(error, "a picture can show %d arrows, and the machine needs more", MAX_ARROWS);
    }
    /* From left to right, Graphviz makes no room for the width of a loop's label. */
    if (wide_loop)
        g_string_append(out, "graph [rankdir=TB];\n");
    if (arrows > MAX_CAREFUL_ARROWS)
        g_string_append(out, "graph [nslimit=1, nslimit1=1, mclimit=0.2, splines=line];\n");
    g_string_append(out, "}\n");
    return true;
}
