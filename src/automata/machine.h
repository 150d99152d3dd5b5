#pragma once

#include "automata/alphabet.h"

#include <stdbool.h>

typedef enum { KIND_MEALY, KIND_MOORE, KIND_DFA } Kind;

/* "mealy", "moore", "dfa", then NULL. */
const char *kind_name(size_t kind);
/* The kind of one of those names. */
Kind kind_named(const char *name);

/* A DFA is a Moore machine with these outputs. */
enum { REJECT, ACCEPT };

/* Readers and generators refuse more states x inputs than this. */
enum { MACHINE_MAX_TRANSITIONS = 1 << 28 };

/* A deterministic machine, perhaps partial. Transition number `state * inputs->size + input`. */
typedef struct {
    Kind kind;
    Alphabet *inputs, *outputs;
    uint32_t states, initial;
    uint32_t *next;    /* by transition; NONE where undefined */
    uint32_t *output;  /* by slot: a Mealy machine's transition, else a state; NONE where unknown */
    uint32_t *support; /* by transition, how many sample steps took it; NULL when not recorded */
    char **names;      /* by state, NULL-terminated; NULL stands for s0, s1, ... */
} Machine;

/* Whether a file that states so many transitions may become a table of this size. A table has a cell for
 * every state and input, so one that would be both huge and nearly empty is refused. */
bool machine_check_size(uint32_t states, uint32_t inputs, uint64_t stated, const char *file, GError **error);

/* Starts in state 0, with every transition undefined and every output unknown. */
Machine *machine_new(Kind kind, uint32_t states, const Alphabet *inputs, const Alphabet *outputs);
Machine *machine_copy(const Machine *machine);
void machine_free(Machine *machine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Machine, machine_free)

static inline size_t machine_transitions(const Machine *machine)
{
    return (size_t)machine->states * machine->inputs->size;
}

static inline size_t machine_transition(const Machine *machine, uint32_t state, uint32_t input)
{
    return (size_t)state * machine->inputs->size + input;
}

static inline size_t machine_slots(const Machine *machine)
{
    return machine->kind == KIND_MEALY ? machine_transitions(machine) : machine->states;
}

/* Where the output of a defined transition is kept. */
static inline size_t machine_slot(const Machine *machine, size_t transition)
{
    return machine->kind == KIND_MEALY ? transition : machine->next[transition];
}

/* What the machine answers on taking `transition`, whatever its kind; NONE if undefined or unknown. */
static inline uint32_t machine_step_output(const Machine *machine, size_t transition)
{
    return machine->next[transition] == NONE ? NONE : machine->output[machine_slot(machine, transition)];
}

/* What it answers before any input: NONE for a Mealy machine. */
static inline uint32_t machine_initial_output(const Machine *machine)
{
    return machine->kind == KIND_MEALY ? NONE : machine->output[machine->initial];
}

/* Whether every transition is defined. */
bool machine_is_complete(const Machine *machine);

/* The reachable part, its states numbered breadth first and without their names. */
Machine *machine_reachable(const Machine *machine);

/* The same with the states of each group made one. `group` is by state and below `states`; the states of a
 * group must behave alike. */
Machine *machine_quotient(const Machine *machine, const uint32_t *group);
