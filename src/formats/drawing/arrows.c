#include "formats/drawing/arrows.h"

enum { WEAK_SUPPORT = 1, FEWEST_INTO_SINK = 5 };

GArray *arrows_of(const Machine *machine)
{
    GArray *arrows = g_array_new(false, false, sizeof(Arrow));
    g_autofree uint32_t *latest = new_nones(machine->states);
    for (size_t transition = 0; transition < machine_transitions(machine); transition++) {
        uint32_t from = transition / machine->inputs->size, to = machine->next[transition];
        if (to == NONE)
            continue;
        if (latest[to] == NONE || g_array_index(arrows, Arrow, latest[to]).from != from) {
            latest[to] = arrows->len;
            g_array_append_vals(arrows, &(Arrow){from, to, .weak = machine->support}, 1);
        }
        Arrow *arrow = &g_array_index(arrows, Arrow, latest[to]);
        uint32_t support = machine->support ? machine->support[transition] : 0;
        arrow->support += support;
        arrow->weak &= support <= WEAK_SUPPORT;
    }
    return arrows;
}

/* Whether it stays on three quarters of the inputs, and on over half of them with one output. */
static bool is_idle(const Machine *machine, uint32_t state)
{
    if (state == machine->initial || (machine->kind == KIND_DFA && machine->output[state] != REJECT))
        return false;
    g_autofree uint32_t *loops = g_new0(uint32_t, machine->outputs->size + 1);
    uint32_t staying = 0, most = 0;
    for (uint32_t input = 0; input < machine->inputs->size; input++) {
        size_t transition = machine_transition(machine, state, input);
        uint32_t output = machine_step_output(machine, transition);
        if (machine->next[transition] == state && output != NONE) {
            staying++;
            loops[output]++;
            most = MAX(most, loops[output]);
        }
    }
    return staying >= 0.75 * machine->inputs->size && most > machine->inputs->size / 2;
}

bool *arrows_find_sinks(const Machine *machine, const GArray *arrows)
{
    const Arrow *first = (const Arrow *)arrows->data;
    g_autofree bool *idle = g_new(bool, machine->states);
    g_autofree uint32_t *entering = g_new0(uint32_t, machine->states);
    for (uint32_t state = 0; state < machine->states; state++)
        idle[state] = is_idle(machine, state);
    for (uint32_t round = 0; round < machine->states; round++)
        for (uint32_t i = 0; i < arrows->len; i++)
            idle[first[i].from] &= idle[first[i].to];
    for (uint32_t i = 0; i < arrows->len; i++)
        entering[first[i].to] += !idle[first[i].from];
    bool *sink = g_new(bool, machine->states);
    for (uint32_t state = 0; state < machine->states; state++)
        sink[state] = idle[state] && entering[state] >= FEWEST_INTO_SINK;
    for (uint32_t round = 0; round < machine->states; round++)
        for (uint32_t i = 0; i < arrows->len; i++)
            sink[first[i].to] |= sink[first[i].from];
    return sink;
}
