#include "learn/evolve/gibbs/blockers.h"

static bool is_listed(const Blockers *blockers, const Quotient *quotient, uint32_t edge)
{
    for (uint32_t i = 0; i < blockers->count; i++)
        if (quotient->place[blockers->steps[i]].edge == edge)
            return true;
    return false;
}

/* Lists the quietest merge between `top` and `clash`, unless one of them is listed already. */
static void blame(Blockers *blockers, const Quotient *quotient, uint32_t top, uint32_t clash, Random *random,
                  uint64_t *work)
{
    const SampleTree *tree = quotient->tree;
    uint64_t least = UINT64_MAX;
    uint32_t quietest = 0;
    /* A Mealy machine's output does not depend on where its own edge leads. */
    for (uint32_t step = tree->mealy ? tree->steps[clash].parent : clash; step != top;
         step = tree->steps[step].parent) {
        const Place *place = &quotient->place[step];
        ++*work;
        if (is_listed(blockers, quotient, place->edge))
            return;
        if (quotient->entries[place->node] < 2)
            continue;
        /* Near equals take turns. */
        uint64_t scale = 64 + random_below(random, 128), traffic = 0;
        uint32_t oldest = 0;
        for (uint32_t other = quotient->first_step[place->edge]; other && traffic < least;
             other = quotient->place[other].later) {
            traffic += scale * tree->mass[other];
            oldest = other;
            ++*work;
        }
        if (traffic < least) {
            least = traffic;
            quietest = oldest;
        }
    }
    if (quietest)
        blockers->steps[blockers->count++] = quietest;
}

void blockers_find(Blockers *blockers, const Quotient *quotient, Random *random, uint64_t *work)
{
    const SampleTree *tree = quotient->tree;
    for (uint32_t i = 0; i < quotient->top_count; i++) {
        uint32_t top = quotient->tops[i];
        for (uint32_t step = top + 1; step < tree->steps[top].end && blockers->count < MOST_BLOCKERS;
             ++*work) {
            const Place *place = &quotient->place[step];
            uint32_t label = tree->steps[step].label;
            bool clashes = label != NONE &&
                           label != tally_label(&quotient->tally, tree->mealy ? place->edge : place->node);
            if (clashes)
                blame(blockers, quotient, top, step, random, work);
            step = clashes ? tree->steps[step].end : step + 1;
        }
    }
}
