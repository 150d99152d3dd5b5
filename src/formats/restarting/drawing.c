#include "formats/restarting/drawing.h"

#include "base/error.h"
#include "formats/drawing/draw.h"
#include "formats/drawing/labels.h"
#include "formats/restarting/automaton_text.h"

enum { MOST_STATES = 100, MOST_INSTRUCTIONS = 400 };

static void draw_node(GString *out, const RestartingAutomaton *automaton, uint32_t action)
{
    static const char *const endings[] = {
        "accept\", peripheries=2, fillcolor=\"#e3f1df",
        "reject\", shape=octagon, fillcolor=\"#f8e6e3",
        "restart\", shape=box, style=\"rounded,filled\", fillcolor=\"#fcf3d9",
    };
    g_autoptr(GString) name = g_string_new(NULL);
    g_string_append_printf(out, "n%u [label=\"", action);
    if (action >= ACTION_ACCEPT)
        g_string_append(out, endings[action - ACTION_ACCEPT]);
    else
        append_state(name, automaton, action);
    if (name->len)
        label_text(out, name->str);
    g_string_append(out, "\"];\n");
}

/* Returns whether any instruction or default leads from the state to the action. */
static bool draw_arrows(GString *out, const RestartingAutomaton *automaton, const Spelling *spelling,
                        uint32_t state, uint32_t action)
{
    g_autoptr(GString) label = g_string_new(NULL), line = g_string_new(NULL);
    for (const Instruction *i = automaton->instructions; i < automaton->instructions + automaton->count;
         i++) {
        if (i->state != state || i->action != action)
            continue;
        spelling_write_window(spelling, i->window, g_string_truncate(line, 0));
        if (action == ACTION_RESTART && i->replacement)
            spelling_write_window(spelling, i->replacement, g_string_append(line, " → "));
        else if (action == ACTION_RESTART)
            g_string_append(line, " → ε");
        label_text(g_string_append(label, label->len ? " \\n " : " "), line->str);
    }
    if (label->len)
        g_string_append_printf(out, "n%u -> n%u [label=\"%s \"];\n", state, action, label->str);
    if (automaton->defaults[state] == action)
        g_string_append_printf(out, "n%u -> n%u [label=\" else \", style=dashed];\n", state, action);
    return label->len || automaton->defaults[state] == action;
}

bool restarting_draw(const RestartingAutomaton *automaton, GString *out, GError **error)
{
    if (automaton->states > MOST_STATES || automaton->count > MOST_INSTRUCTIONS)
        return fail(error, "a picture can show a restarting automaton of %d states and %d instructions",
                    MOST_STATES, MOST_INSTRUCTIONS);
    Spelling spelling = spelling_of(automaton->alphabet);
    draw_opening(g_string_append(out, RESTARTING_DRAWING_MARK));
    g_string_append_printf(out,
                           "graph [fontname=Helvetica, fontsize=10, label=\"\\nLookahead %u. A move past $ "
                           "rejects.\"];\nstart -> n0;\n",
                           automaton->lookahead);
    for (uint32_t action = 0; action <= ACTION_RESTART;
         action = action + 1 == automaton->states ? ACTION_ACCEPT : action + 1) {
        bool used = action < ACTION_ACCEPT;
        for (uint32_t state = 0; state < automaton->states; state++)
            used |= draw_arrows(out, automaton, &spelling, state, action);
        if (used)
            draw_node(out, automaton, action);
    }
    g_string_append(out, "}\n");
    return true;
}
