#pragma once

#include "learn/search.h"

#include <stdio.h>

/* Takes the machines that an outside program hands in, at its end or as it goes. For the latter it appends
 * lines to a progress file: its evaluations so far, and optionally the name of a file with a better answer.
 */
typedef struct {
    Search *search;
    const Sample *sample, *shown; /* as in `symbols_restore` */
    const char *folder;           /* where the program runs */
    FILE *progress;               /* open for reading, or NULL */
    bool reported;                /* it has counted its own evaluations */
    bool overspent;               /* it has reported more than the budget */
    GError *fault;                /* what was wrong with a report */
} Answers;

void answers_clear(Answers *answers);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Answers, answers_clear)

/* Offers the machine in a file to the search. Messages call the file `name`. */
bool answers_offer(const Answers *answers, const char *file, const char *name, GError **error);

/* Follows the new whole lines of the progress file. Returns whether the program should go on. */
bool answers_follow(Answers *answers);
