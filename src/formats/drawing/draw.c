#include "formats/drawing/draw.h"

#include "base/error.h"
#include "formats/dot/label.h"
#include "formats/drawing/arrows.h"
#include "formats/drawing/labels.h"
#include "formats/drawing/layout.h"
#include "formats/drawing/patterns.h"

#include <math.h>

enum {
    MAX_STATES = 500,
    MAX_ARROWS = 1200,
    /* Names get shorter as the rows get more, down to the shortest. */
    TEXT_ON_CARDS = 3400,
    LONGEST_NAME = 44,
    SHORTEST_NAME = 15,
    MOST_LABELLED_ARROWS = 120,
    MOST_ROWS = 80, /* on all cards, before the sinks are folded away */
    /* Graphviz keeps no room for a loop's label. It gets crossed if it is wide, or its state has many arrows.
     */
    WIDEST_LOOP = 22,
    WIDEST_CROWDED_LOOP = 6,
    CROWD = 5,
    /* In characters. A machine with more than both of these on its arrows gets cards. */
    MOST_TEXT = 700,
    MOST_TEXT_PER_STATE = 50,
};
static const double THINNEST = 0.7, THICKEST = 3.5, MOST_SCREENS_FOR_LAYERS = 1.6;

typedef struct {
    const Machine *machine;
    bool show_all, cards, loops_inside;
    GArray *arrows;
    Diagram *diagram;
    bool *sink; /* by state: the arrows that lead there are left out */
} Drawing;

static void drawing_clear(Drawing *drawing)
{
    g_array_unref(drawing->arrows);
    diagram_free(drawing->diagram);
    g_free(drawing->sink);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Drawing, drawing_clear)

static const Arrow *arrow_at(const Drawing *drawing, uint32_t index)
{
    return &g_array_index(drawing->arrows, Arrow, index);
}

static bool is_crowded(const Drawing *drawing, uint32_t state)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < drawing->arrows->len; i++)
        count += (arrow_at(drawing, i)->from == state) != (arrow_at(drawing, i)->to == state);
    return count >= CROWD;
}

/* Returns whether the labels are short enough for arrows, and decides where those of loops go. */
static bool weigh_labels(Drawing *drawing)
{
    size_t text = 0;
    for (uint32_t i = 0; i < drawing->arrows->len; i++) {
        const Arrow *arrow = arrow_at(drawing, i);
        g_autoptr(GString) label = g_string_new(NULL);
        label_arrow(label, drawing->diagram, arrow->from, arrow->to);
        bool cramped = drawing->machine->inputs->signals || is_crowded(drawing, arrow->from);
        long widest = cramped ? WIDEST_CROWDED_LOOP : WIDEST_LOOP;
        g_auto(GStrv) lines = label_lines(label->str);
        for (char **line = lines; *line; line++) {
            text += g_utf8_strlen(*line, -1);
            drawing->loops_inside |= arrow->from == arrow->to && g_utf8_strlen(*line, -1) > widest;
        }
    }
    return text <= MAX(MOST_TEXT, (size_t)MOST_TEXT_PER_STATE * drawing->machine->states);
}

static bool has_else(const Diagram *diagram, uint32_t state)
{
    const GArray *rules = diagram->rules[state];
    return rules->len && !diagram_rule(rules, rules->len - 1)->inputs->len && !diagram->uniform[state];
}

/* Without cards, a missing arrow must leave no doubt: it has one meaning, and no `else` can be taken for it.
 */
static bool can_leave_out(const Drawing *drawing, uint32_t sink)
{
    const Machine *machine = drawing->machine;
    if (machine->kind == KIND_MEALY || !machine_is_complete(machine))
        return false;
    for (uint32_t i = 0; i < drawing->arrows->len; i++) {
        const Arrow *arrow = arrow_at(drawing, i);
        const GArray *rules = drawing->diagram->rules[arrow->from];
        if (arrow->to == sink && arrow->from != sink && has_else(drawing->diagram, arrow->from) &&
            diagram_rule(rules, rules->len - 1)->next != sink)
            return false;
    }
    return true;
}

static void choose_sinks(const Drawing *drawing)
{
    bool room = !drawing->show_all;
    for (uint32_t state = 0; state < drawing->machine->states; state++) {
        drawing->sink[state] =
            drawing->sink[state] && room && (drawing->cards || can_leave_out(drawing, state));
        room &= drawing->cards || !drawing->sink[state];
    }
}

static void draw_state(GString *out, const Drawing *drawing, uint32_t state)
{
    const Machine *machine = drawing->machine;
    if (drawing->diagram->folded && drawing->sink[state])
        return;
    if (drawing->cards) {
        g_string_append_printf(out, "s%u [label=<", state);
        label_card(out, drawing->diagram, state, drawing->sink);
        g_string_append(out, ">];\n");
        return;
    }
    g_string_append_printf(out, "s%u [label=\"", state);
    label_state_name(out, machine, state);
    if (machine->kind == KIND_MOORE || (machine->kind == KIND_DFA && machine->output[state] == NONE))
        label_output(g_string_append(out, "\\n"), drawing->diagram, machine->output[state]);
    g_autoptr(GString) loop = g_string_new(NULL);
    label_arrow(loop, drawing->diagram, state, state);
    if (drawing->loops_inside && loop->len)
        g_string_append_printf(out, "\\n↻%s", loop->str);
    g_string_append(out, drawing->sink[state] ? "\", fillcolor=\"#f5d9d4\"" : "\"");
    bool accepts = machine->kind == KIND_DFA && machine->output[state] == ACCEPT;
    g_string_append(out, accepts ? ", peripheries=2];\n" : "];\n");
}

static void leave_out_arrows(const Drawing *drawing)
{
    for (uint32_t i = drawing->arrows->len; i--;) {
        const Arrow *arrow = arrow_at(drawing, i);
        if (arrow->from == arrow->to ? drawing->cards || drawing->loops_inside : drawing->sink[arrow->to])
            g_array_remove_index(drawing->arrows, i);
    }
}

/* Between cards, an arrow and the one back are one line with two heads, unless they differ in weight. */
static bool is_two_way(const Drawing *drawing, const Arrow *arrow)
{
    for (uint32_t i = 0; drawing->cards && !drawing->machine->support && i < drawing->arrows->len; i++)
        if (arrow_at(drawing, i)->from == arrow->to && arrow_at(drawing, i)->to == arrow->from)
            return true;
    return false;
}

static void draw_arrows(GString *out, const Drawing *drawing)
{
    uint64_t busiest = 0;
    for (uint32_t i = 0; i < drawing->arrows->len; i++)
        busiest = MAX(busiest, arrow_at(drawing, i)->support);
    for (uint32_t i = 0; i < drawing->arrows->len; i++) {
        const Arrow *arrow = arrow_at(drawing, i);
        bool two_way = is_two_way(drawing, arrow);
        if (two_way && arrow->from > arrow->to)
            continue;
        g_string_append_printf(out, "s%u -> s%u [%s", arrow->from, arrow->to, two_way ? "dir=both " : "");
        if (!drawing->cards) {
            label_arrow(g_string_append(out, "label=\""), drawing->diagram, arrow->from, arrow->to);
            g_string_append(out, "\" ");
        }
        if (busiest > 1) {
            /* A few steps are too few to make an arrow look busy. */
            double share = sqrt((double)arrow->support / (double)MAX(busiest, 30));
            char width[G_ASCII_DTOSTR_BUF_SIZE];
            g_ascii_formatd(width, sizeof width, "%.2f", THINNEST + (THICKEST - THINNEST) * share);
            g_string_append_printf(out, "penwidth=%s ", width);
        }
        g_string_append(out, arrow->weak ? "style=dashed];\n" : "];\n");
    }
}

static void add_notes(const Drawing *drawing, GPtrArray *notes)
{
    const Diagram *diagram = drawing->diagram;
    g_autoptr(GString) sinks = g_string_new(NULL);
    bool any_else = false;
    for (uint32_t state = 0; state < drawing->machine->states; state++) {
        any_else |= has_else(diagram, state);
        if (drawing->sink[state])
            label_state_name(g_string_append(sinks, sinks->len ? ", " : ""), drawing->machine, state);
    }
    if (drawing->cards && drawing->machine->kind == KIND_MEALY)
        g_ptr_array_add(
            notes, g_strdup("Each row is: inputs / output → next state. Without a next state, it stays."));
    if (drawing->loops_inside)
        g_ptr_array_add(notes, g_strdup("↻: on these inputs the state stays."));
    if (diagram->usual->len)
        g_ptr_array_add(notes,
                        g_strdup("An input that a state does not list does what it usually does, if that is "
                                 "given below. Only the remaining inputs come under else."));
    else if (any_else)
        g_ptr_array_add(notes, g_strdup("else: any input that the state does not list."));
    if (sinks->len && diagram->folded)
        g_ptr_array_add(notes, g_strdup_printf("Left out: the sink (%s), which is never left, and the "
                                               "outputs on the way into it. --show-all draws them.",
                                               sinks->str));
    else if (sinks->len)
        g_ptr_array_add(notes, g_strdup_printf(drawing->cards ? "The arrows into %s are left out."
                                                              : "Every input without an arrow leads to %s.",
                                               sinks->str));
}

static void draw_legend(GString *out, const Drawing *drawing)
{
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) legend = g_string_new(NULL);
    add_notes(drawing, notes);
    label_legend(legend, drawing->diagram, notes, drawing->sink);
    if (legend->len)
        g_string_append_printf(
            out, "graph [fontname=Helvetica, fontsize=%d, labelloc=%c, labeljust=l, label=<%s>];\n",
            drawing->cards ? 9 : 11, drawing->machine->inputs->signals ? 't' : 'b', legend->str);
}

void draw_opening(GString *out)
{
    g_string_append(out, "digraph machine {\n"
                         "graph [rankdir=LR, pad=0.2, size=\"80,80\", outputorder=edgesfirst];\n"
                         "node [fontname=Helvetica, fontsize=12, margin=0.04, width=0.5, style=filled, "
                         "fillcolor=\"#eef3f8\"];\n"
                         "edge [fontname=Helvetica, fontsize=11, arrowsize=0.8, color=\"#555555\"];\n"
                         "start [shape=point, width=0.08, fillcolor=black];\n");
}

static void reduce_cards(Drawing *drawing)
{
    const Machine *machine = drawing->machine;
    diagram_free(drawing->diagram);
    drawing->diagram = diagram_new(machine, DETAIL_CARDS, NONE, NULL);
    uint32_t rows = 0;
    for (uint32_t state = 0; state < machine->states; state++)
        rows += drawing->diagram->rules[state]->len;
    uint32_t room = TEXT_ON_CARDS / (1 + rows * (machine->kind == KIND_MEALY ? 2 : 1));
    diagram_free(drawing->diagram);
    drawing->diagram = diagram_new(machine, DETAIL_CARDS, CLAMP(room, SHORTEST_NAME, LONGEST_NAME),
                                   rows > MOST_ROWS ? drawing->sink : NULL);
}

/* All but the layout and the closing brace. */
static void draw_content(GString *out, Drawing *drawing)
{
    choose_sinks(drawing);
    if (drawing->cards && !drawing->show_all)
        reduce_cards(drawing);
    leave_out_arrows(drawing);
    draw_opening(out);
    if (drawing->cards)
        g_string_append(out, "node [shape=box, style=\"\", color=transparent, margin=0, width=0, height=0, "
                             "fontsize=9];\nedge [arrowsize=0.6];\n");
    if (drawing->loops_inside)
        g_string_append(out, "node [shape=box, style=\"rounded,filled\", margin=0.06, fontsize=11];\n");
    /* Dashes must be countable. */
    if (patterns_are_bits(drawing->machine->inputs))
        g_string_append(out, "node [fontname=monospace];\nedge [fontname=monospace];\n");
    g_string_append_printf(out, "start -> s%u;\n", drawing->machine->initial);
    for (uint32_t state = 0; state < drawing->machine->states; state++)
        draw_state(out, drawing, state);
    draw_arrows(out, drawing);
    draw_legend(out, drawing);
}

static Drawing drawing_begin(const Machine *machine, bool show_all, bool cards)
{
    GArray *arrows = arrows_of(machine);
    return (Drawing){
        machine,
        show_all,
        cards,
        false,
        arrows,
        diagram_new(machine, show_all ? DETAIL_ALL : DETAIL_ARROWS, show_all ? NONE : LONGEST_NAME, NULL),
        arrows_find_sinks(machine, arrows)};
}

bool draw_machine(const Machine *machine, bool show_all, GString *out, GError **error)
{
    if (machine->states > MAX_STATES)
        return fail(error, "a picture can show %d states, and the machine has %u", MAX_STATES,
                    machine->states);
    g_autoptr(GArray) arrows = arrows_of(machine);
    if (arrows->len > MAX_ARROWS)
        return fail(error, "a picture can show %d arrows, and the machine needs more", MAX_ARROWS);
    double screens = INFINITY;
    g_auto(Drawing) plain = drawing_begin(machine, show_all, false);
    if (arrows->len <= MOST_LABELLED_ARROWS && weigh_labels(&plain)) {
        draw_content(out, &plain);
        if (!layout_in_layers(out, &screens, error))
            return false;
    }
    if (screens > MOST_SCREENS_FOR_LAYERS) {
        g_auto(Drawing) cards = drawing_begin(machine, show_all, true);
        draw_content(g_string_truncate(out, 0), &cards);
        if (!layout_in_grid(out, machine->states, machine->initial, cards.arrows, error))
            return false;
    }
    g_string_append(out, "}\n");
    return true;
}
