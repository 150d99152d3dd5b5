#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Readers refuse more bits than this on a machine's inputs, or on its outputs. */
enum { SIGNALS_MAX_BITS = 4096 };

typedef struct {
    char *name;
    uint32_t width;
} Signal;

/* The wires that an alphabet's symbols are values of. A symbol lists their bits in order, each signal's
 * highest first. Blanks between the bits mean nothing, and '-' stands for an input bit that does not matter.
 * All symbols have those two in the same places. */
typedef struct {
    Signal *list;
    uint32_t count, bits;

    /* Of the inputs only. The names are NULL where the capture had no such wire. */
    char *clock, *reset;
    bool falling_edge, reset_low, reset_asynchronous;
} Signals;

Signals *signals_new(void);
Signals *signals_copy(const Signals *signals);
void signals_free(Signals *signals);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Signals, signals_free)

/* Single bits that come as d[2], d[1], d[0] become the bus d. */
void signals_add(Signals *signals, const char *name, uint32_t width);

/* As in "start data[7:0]". The caller frees the text. */
char *signals_describe(const Signals *signals);

/* The bits that a symbol has no '-' for, as in "start data[3]", or "none". The caller frees the text. */
char *signals_list_relevant(const Signals *signals, const char *symbol);

/* Whether the NULL-terminated symbols are such values. */
bool signals_fit(const Signals *signals, char *const *symbols);

/* The symbol without its blanks. The caller frees it. */
char *signals_bits(const char *symbol);

/* The bits of `symbol`, with the blanks and dashes of `model`; NULL if they do not fit. The caller frees it.
 */
char *signals_respell(const char *symbol, const char *model);
