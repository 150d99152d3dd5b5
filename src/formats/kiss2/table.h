#pragma once

#include "automata/circuit.h"
#include "automata/interner.h"
#include "formats/format.h"

/* Comments that start so carry what KISS2 itself cannot: symbols' names, support, the kind of machine. */
#define KISS2_ANNOTATION "# bench:"

/* A KISS2 file as it is written. */
typedef struct {
    Circuit *circuit;
    uint32_t reset;             /* the start by the file, where the user may have chosen another */
    bool no_inputs, no_outputs; /* the circuit has one idle bit instead */
    /* From annotations. */
    Kind kind;
    GHashTable *input_names, *output_names; /* by code; an output's NULL name means unknown */
    char *initial_output;
} Kiss2Table;

/* `initial`, unless NULL, names the start, whatever the file says. */
Kiss2Table *kiss2_parse(Text *text, const char *initial, const char *file, GError **error);
void kiss2_table_free(Kiss2Table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Kiss2Table, kiss2_table_free)

bool kiss2_means_any_state(const char *name);
