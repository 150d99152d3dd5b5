#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { STATUS_DONE, STATUS_NO, STATUS_BAD_INPUT, STATUS_SIGNAL = 128 } Status;

/* A command's options live in a zeroed struct of `options_size` bytes, which the entries point into. Help,
 * the man page and completion are all made from this description. */
typedef struct {
    const char *name, *operands, *summary;
    const char *examples;           /* one command a line */
    int min_operands, max_operands; /* -1 for any number */
    size_t options_size;
    /* Optional. Calls `command_add_options` for each group of options. The strings and string arrays
     * that they receive are freed after `run`. */
    void (*describe)(void *options, GArray *entries);
    /* `operands` ends with NULL. An error is printed, and makes STATUS_DONE into STATUS_BAD_INPUT. */
    int (*run)(void *options, char **operands, GError **error);
} Command;

/* Appends the entries before the one with a NULL name. */
void command_add_options(GArray *entries, const GOptionEntry *more);

/* The command's GOptionEntry rows, pointing into `options`. */
GArray *command_options(const Command *command, void *options);

/* Parses `arguments`, which start with the command's name, and runs it. Returns the exit status. */
int command_execute(const Command *command, char **arguments, GError **error);
