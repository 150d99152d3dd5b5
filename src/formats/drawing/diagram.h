#pragma once

#include "formats/drawing/key.h"

/* What a picture says about a machine, whatever its layout. To find what a state does on an input, look in
 * the state's rules, then in the usual ones, then take the state's `else`. What none of them covers is
 * undefined. */

#define DIAGRAM_STAYS (NONE - 1)
#define DIAGRAM_SINKS (NONE - 2)

typedef struct {
    GPtrArray *inputs; /* as shown: names or bit patterns. None for `else` */
    uint32_t next;     /* a state, DIAGRAM_STAYS, DIAGRAM_SINKS, or NONE for undefined */
    uint32_t output;   /* NONE if unknown, and unless the machine is a Mealy machine */
    uint64_t support;  /* of all its transitions */
} DiagramRule;

typedef enum {
    DETAIL_ALL,    /* every input by name, or in a bit pattern */
    DETAIL_ARROWS, /* with `else` */
    DETAIL_CARDS,  /* also with usual rules, and one name for inputs that every state treats alike */
} Detail;

typedef struct {
    const Machine *machine;
    const bool *folded;
    GArray **rules; /* by state; `else` comes last */
    GArray *usual;
    bool *uniform; /* by state: it treats all inputs alike, so that its `else` overrides the usual rules */
    SymbolKey *key;
} Diagram;

/* Names of over `longest` characters get a key. `folded` is by state, or NULL; all transitions into those
 * states are alike: DIAGRAM_SINKS, with no output. */
Diagram *diagram_new(const Machine *machine, Detail detail, uint32_t longest, const bool *folded);
void diagram_free(Diagram *diagram);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Diagram, diagram_free)

static inline const DiagramRule *diagram_rule(const GArray *rules, uint32_t index)
{
    return &g_array_index(rules, DiagramRule, index);
}
