#include "learn/evolve/walks/habits.h"

#include "learn/evolve/constants.h"

#include <string.h>

/* The kinds before these are the distances in the tree, from a loop on. */
enum { FAR = 4, PARALLEL, NEW, KINDS };

typedef struct {
    uint32_t source, target, kind;
    uint32_t earlier; /* the note before it on the same source, or NONE */
} Note;

typedef struct {
    uint32_t parent, weight, last_note;
    uint32_t kind; /* as a target of the surveyed source */
} Place;

struct Habits {
    const BitTables *tables;
    uint32_t states, source;
    Place *places; /* by state */
    GArray *notes;
    uint32_t uses[KINDS];
    uint32_t weight[KINDS], open_uses; /* of the kinds that the source can reach */
};

Habits *habits_new(const BitTables *tables, uint32_t most_states)
{
    Habits *habits = g_new(Habits, 1);
    *habits = (Habits){tables, .places = g_new(Place, most_states + 1),
                       .notes = g_array_new(false, false, sizeof(Note))};
    habits_reset(habits);
    return habits;
}

void habits_free(Habits *habits)
{
    g_free(habits->places);
    g_array_unref(habits->notes);
    g_free(habits);
}

void habits_reset(Habits *habits)
{
    habits->states = 1;
    habits->places[0] = (Place){0, 1, NONE};
    g_array_set_size(habits->notes, 0);
    for (uint32_t kind = 0; kind < KINDS; kind++)
        habits->uses[kind] = 1;
}

void habits_survey(Habits *habits, uint32_t source)
{
    Place *places = habits->places;
    habits->source = source;
    for (uint32_t state = 0; state < habits->states; state++)
        places[state].kind = FAR;
    for (uint32_t steps = 0, state = source; steps < FAR; steps++, state = places[state].parent)
        places[state].kind = MIN(places[state].kind, steps);
    for (uint32_t state = 1; state < habits->states; state++)
        places[state].kind = MIN(places[state].kind, places[places[state].parent].kind + 1);
    const Note *notes = (Note *)habits->notes->data;
    for (uint32_t note = places[source].last_note; note != NONE; note = notes[note].earlier)
        places[notes[note].target].kind = PARALLEL;
    places[habits->states] = (Place){source, 1, NONE, NEW};
    memset(habits->weight, 0, sizeof habits->weight);
    for (uint32_t state = 0; state <= habits->states; state++)
        habits->weight[places[state].kind] += places[state].weight;
    habits->open_uses = 0;
    for (uint32_t kind = 0; kind < NEW; kind++)
        habits->open_uses += habits->weight[kind] ? habits->uses[kind] : 0;
}

Bits habits_cost(const Habits *habits, uint32_t target)
{
    const Place *place = &habits->places[target];
    if (place->kind == NEW)
        return (Bits)NEW_STATE_BITS * BIT;
    return BIT + bits_of(habits->tables, (uint64_t)habits->open_uses * habits->weight[place->kind]) -
           bits_of(habits->tables, (uint64_t)habits->uses[place->kind] * place->weight);
}

static bool draws_from_urn(uint32_t kind)
{
    return kind > 0 && kind <= FAR;
}

Bits habits_note(Habits *habits, uint32_t target)
{
    Bits cost = habits_cost(habits, target);
    Place *source = &habits->places[habits->source];
    Note note = {habits->source, target, habits->places[target].kind, source->last_note};
    source->last_note = habits->notes->len;
    g_array_append_val(habits->notes, note);
    habits->uses[note.kind]++;
    habits->states += note.kind == NEW;
    habits->places[target].weight += draws_from_urn(note.kind);
    return cost;
}

void habits_undo(Habits *habits)
{
    Note note = g_array_index(habits->notes, Note, habits->notes->len - 1);
    g_array_set_size(habits->notes, habits->notes->len - 1);
    habits->places[note.source].last_note = note.earlier;
    habits->uses[note.kind]--;
    habits->states -= note.kind == NEW;
    habits->places[note.target].weight -= draws_from_urn(note.kind);
}

Bits habits_of_machine(Habits *habits, const Machine *machine)
{
    habits_reset(habits);
    Bits cost = 0;
    for (size_t transition = 0; transition < machine_transitions(machine); transition++) {
        if (machine->next[transition] == NONE)
            continue;
        habits_survey(habits, transition / machine->inputs->size);
        cost += habits_note(habits, machine->next[transition]);
    }
    return cost;
}
