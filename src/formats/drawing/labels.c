#include "formats/drawing/labels.h"

#include "automata/signals.h"
#include "formats/dot/label.h"

#include <inttypes.h>
#include <string.h>

enum {
    LINE_WIDTH = 28,
    CARD_WIDTH = 22,
    KEY_WIDTH = 60,
    KEY_ROWS = 8,
    KEY_COLUMNS = 3,
    MOST_LINES = 40,
    MAX_SYMBOL_LENGTH = 100
};

#define TABLE "<table border=\"0\" cellspacing=\"0\" cellpadding=\"1\""
#define SINK_FONT "<font color=\"#a33a2c\">"
#define CELL "<td align=\"left\" balign=\"left\" valign=\"top\">"

void label_text(GString *out, const char *text)
{
    g_autofree char *shown = g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), MAX_SYMBOL_LENGTH));
    for (char *at = shown; *at; at++)
        *at = g_ascii_iscntrl(*at) ? ' ' : *at;
    label_escape(out, *shown ? shown : " ", "&<>");
    if (strlen(shown) < strlen(text))
        g_string_append(out, "…");
}

void label_state_name(GString *out, const Machine *machine, uint32_t state)
{
    if (machine->names)
        label_text(out, machine->names[state]);
    else
        g_string_append_printf(out, "s%u", state);
}

void label_output(GString *out, const Diagram *diagram, uint32_t output)
{
    label_text(out, output == NONE ? "?" : diagram->key->outputs[output]);
}

static void append_list(GString *out, char *const *names, uint32_t count, size_t width, const char *line_end)
{
    for (size_t i = 0, lines = 1, used = 0; i < count; i++) {
        size_t length = g_utf8_strlen(names[i], -1);
        bool wraps = i && used + length > width;
        if (i)
            g_string_append(g_string_append_c(out, ','), wraps ? line_end : " ");
        if ((lines += wraps) > MOST_LINES) {
            g_string_append_printf(out, "and %zu more", count - i);
            return;
        }
        used = (wraps ? 0 : used) + length + 2;
        label_text(out, names[i]);
    }
}

static void append_inputs(GString *out, const Diagram *diagram, const DiagramRule *rule, bool uniform,
                          bool on_card)
{
    /* Values of signals have blanks in them, and are clearer one below the other. */
    size_t width = diagram->machine->inputs->signals ? 0 : on_card ? CARD_WIDTH : LINE_WIDTH;
    append_list(out, (char **)rule->inputs->pdata, rule->inputs->len, width, on_card ? "<br/>" : "\\n");
    if (!rule->inputs->len)
        g_string_append(out, uniform ? "any input" : "else");
}

/* A DFA's picture may be that of a log of events, where the counts are much of what there is to see. */
static void append_support(GString *out, const Machine *machine, const DiagramRule *rule)
{
    if (machine->kind == KIND_DFA && rule->support)
        g_string_append_printf(out, " (%" PRIu64 ")", rule->support);
}

void label_arrow(GString *out, const Diagram *diagram, uint32_t from, uint32_t to)
{
    const GArray *rules = diagram->rules[from];
    uint32_t shown = 0;
    for (uint32_t i = 0; i < rules->len; i++) {
        const DiagramRule *rule = diagram_rule(rules, i);
        if (rule->next != (from == to ? DIAGRAM_STAYS : to) || shown++ >= MOST_LINES)
            continue;
        append_inputs(g_string_append(out, shown > 1 ? " \\n " : " "), diagram, rule, diagram->uniform[from],
                      false);
        if (diagram->machine->kind == KIND_MEALY)
            label_output(g_string_append(out, " / "), diagram, rule->output);
        append_support(out, diagram->machine, rule);
    }
    if (shown > MOST_LINES)
        g_string_append_printf(out, "\\nand %u more", shown - MOST_LINES);
    if (shown)
        g_string_append_c(out, ' ');
}

static void append_row(GString *out, const Diagram *diagram, const DiagramRule *rule, bool uniform,
                       const bool *sink)
{
    const Machine *machine = diagram->machine;
    append_inputs(g_string_append(out, "<tr>" CELL), diagram, rule, uniform, true);
    append_support(out, machine, rule);
    g_string_append(out, "</td>" CELL);
    if (machine->kind == KIND_MEALY && rule->next != NONE && rule->next != DIAGRAM_SINKS) {
        label_output(g_string_append(out, "<font color=\"#1b5e8a\"> / "), diagram, rule->output);
        g_string_append(out, "</font>");
    }
    g_string_append(out, "</td>" CELL);
    if (rule->next >= DIAGRAM_STAYS) {
        g_string_append(out, rule->next == NONE ? " undefined" : machine->kind == KIND_MEALY ? "" : " stays");
    } else if (rule->next == DIAGRAM_SINKS) {
        g_string_append(out, SINK_FONT " → sink</font>");
    } else {
        g_string_append(out, sink[rule->next] ? SINK_FONT " → " : "<b> → ");
        label_state_name(out, machine, rule->next);
        g_string_append(out, sink[rule->next] ? "</font>" : "</b>");
    }
    g_string_append(out, "</td></tr>");
}

static void append_rows(GString *out, const Diagram *diagram, const GArray *rules, bool uniform,
                        const bool *sink)
{
    for (uint32_t i = 0; i < MIN(rules->len, MOST_LINES); i++)
        append_row(out, diagram, diagram_rule(rules, i), uniform, sink);
    if (rules->len > MOST_LINES)
        g_string_append_printf(out, "<tr>" CELL "and %u more</td></tr>", rules->len - MOST_LINES);
}

static void open_card(GString *out, const char *colour)
{
    g_string_append_printf(
        out,
        "<table border=\"1\" color=\"#8899aa\" bgcolor=\"white\" cellborder=\"0\" cellspacing=\"0\" "
        "cellpadding=\"1\"><tr><td colspan=\"3\" bgcolor=\"%s\"><b>",
        colour);
}

void label_card(GString *out, const Diagram *diagram, uint32_t state, const bool *sink)
{
    const Machine *machine = diagram->machine;
    bool accepts = machine->kind == KIND_DFA && machine->output[state] == ACCEPT;
    open_card(out, accepts ? "#cfe8c8" : sink[state] ? "#f5d9d4" : "#d9e5f2");
    label_state_name(out, machine, state);
    if (machine->kind == KIND_MOORE || (machine->kind == KIND_DFA && machine->output[state] == NONE))
        label_output(g_string_append(out, " / "), diagram, machine->output[state]);
    g_string_append(out, accepts ? " accepts</b></td></tr>" : "</b></td></tr>");
    append_rows(out, diagram, diagram->rules[state], diagram->uniform[state], sink);
    g_string_append(out, "</table>");
}

static void append_signals(GString *out, const char *title, const Signals *signals)
{
    if (!signals || !signals->count)
        return;
    g_autofree char *names = signals_describe(signals);
    g_string_append_printf(out, "<tr>" CELL "%s: <b>", title);
    label_escape(out, names, "&<>");
    g_string_append(out, "</b></td></tr>");
}

static void append_key(GString *out, const GPtrArray *entries)
{
    uint32_t columns = MIN(KEY_COLUMNS, 1 + entries->len / (KEY_ROWS + 1)),
             rows = (entries->len + columns - 1) / columns;
    for (uint32_t i = 0; i < entries->len; i++) {
        char **entry = entries->pdata[i];
        if (i % rows == 0)
            g_string_append(out, CELL TABLE ">");
        label_text(g_string_append(out, "<tr>" CELL "<b>"), entry[0]);
        g_string_append(out, "</b></td>" CELL "= ");
        append_list(out, entry + 1, g_strv_length(entry + 1), KEY_WIDTH, "<br/>");
        g_string_append(out,
                        (i + 1) % rows && i + 1 < entries->len ? "</td></tr>" : "</td></tr></table></td>");
    }
}

void label_legend(GString *out, const Diagram *diagram, const GPtrArray *notes, const bool *sink)
{
    g_autoptr(GString) rows = g_string_new(NULL);
    append_signals(rows, "Inputs", diagram->machine->inputs->signals);
    append_signals(rows, "Outputs", diagram->machine->outputs->signals);
    for (uint32_t i = 0; i < notes->len; i++)
        g_string_append_printf(rows, "<tr>" CELL "%s</td></tr>", (const char *)notes->pdata[i]);
    if (diagram->usual->len || diagram->key->entries->len) {
        g_string_append(
            rows, "<tr><td align=\"left\"><table border=\"0\" cellspacing=\"6\" cellpadding=\"0\"><tr>");
        if (diagram->usual->len) {
            open_card(g_string_append(rows, CELL), "#f3ecd2");
            g_string_append(rows, "usually</b></td></tr>");
            append_rows(rows, diagram, diagram->usual, false, sink);
            g_string_append(rows, "</table></td>");
        }
        append_key(rows, diagram->key->entries);
        g_string_append(rows, "</tr></table></td></tr>");
    }
    if (rows->len)
        g_string_append_printf(out, TABLE ">%s</table>", rows->str);
}
