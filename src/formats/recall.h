#pragma once

#include "formats/document.h"
#include "formats/text.h"

/* A machine remembers how its sample was read, so that further files of that sort need no options. */

/* The options that hold for such files too, as NAME=VALUE; NULL if there are none. The caller frees them. */
char **recall_record(const ReadOptions *options);

typedef struct {
    ReadOptions options;
    GString *recalled; /* the options that were added, as on a command line */
    GPtrArray *lists;
} Recall;

/* The given options, and those of `given->remembered` that they leave open. Columns and signals are recalled
 * only for a text that has them. */
Recall recall_options(const Text *text, const ReadOptions *given);
void recall_clear(Recall *recall);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Recall, recall_clear)
