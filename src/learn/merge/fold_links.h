#pragma once

#include "learn/merge/fold_trail.h"

/* The fold for any number of inputs. A node lists only the steps that it has, and only states get a table,
 * so neither memory nor a merge grows with the alphabet. The functions are those of fold_rows.h. */

void links_plant(Fold *fold, uint32_t node, uint32_t label);
/* For nodes that are not red. */
void links_summarise(Fold *fold, uint32_t node);
int32_t links_test(Fold *fold, uint32_t state, const Blue *blue);
int32_t links_merge(Fold *fold, uint32_t state, const Blue *blue, size_t *pairs);

/* Fills the table of a new state. */
void links_tabulate(Fold *fold, uint32_t state);

/* The link by which `input` leaves `node`, or NONE. */
static inline uint32_t links_find(const Fold *fold, uint32_t node, uint32_t input)
{
    if (fold->state[node] != NONE)
        return fold->link_of[fold->state[node]][input];
    uint32_t link = fold->first_link[node];
    while (link != NONE && fold->links[link].input != input)
        link = fold->links[link].sibling;
    return link;
}
