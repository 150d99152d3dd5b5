#include "learn/restarting/niches.h"

#include "learn/restarting/parsimony.h"

/* How much larger than the best automaton a parent may be. */
enum { SLACK = 2 };

static uint32_t worst_place(const Niche *niche)
{
    uint32_t worst = 0;
    for (uint32_t place = 1; place < niche->count; place++)
        if (niche->residents[place].score.penalty > niche->residents[worst].score.penalty)
            worst = place;
    return worst;
}

uint64_t niches_threshold(const Niches *niches, uint32_t size)
{
    const Niche *niche = &niches->of_size[size];
    return niche->count < NICHE_PLACES ? UINT64_MAX : niche->residents[worst_place(niche)].score.penalty;
}

void niches_admit(Niches *niches, const RestartingAutomaton *automaton, const StageScore *score)
{
    uint32_t size = automaton_size(automaton), place = 0;
    if (score->penalty > niches_threshold(niches, size))
        return;
    Niche *niche = &niches->of_size[size];
    while (place < niche->count && niche->residents[place].score.behaviour != score->behaviour)
        place++;
    if (place == NICHE_PLACES)
        place = worst_place(niche);
    Resident *resident = &niche->residents[place];
    if (place == niche->count) {
        resident->automaton = restarting_copy(automaton);
        niche->count++;
    } else {
        restarting_assign(resident->automaton, automaton);
    }
    resident->score = *score;
}

const Resident *niches_pick(const Niches *niches, uint32_t largest, Random *random)
{
    uint64_t best = UINT64_MAX;
    uint32_t best_size = 0;
    for (uint32_t size = 0; size <= largest; size++)
        for (uint32_t place = 0; place < niches->of_size[size].count; place++)
            if (niches->of_size[size].residents[place].score.penalty < best) {
                best = niches->of_size[size].residents[place].score.penalty;
                best_size = size;
            }
    const Niche *niche = &niches->of_size[random_below(random, MIN(best_size + SLACK, largest) + 1)];
    while (!niche->count)
        niche--;
    const Resident *first = &niche->residents[random_below(random, niche->count)];
    const Resident *second = &niche->residents[random_below(random, niche->count)];
    return first->score.penalty <= second->score.penalty ? first : second;
}

void niches_clear(Niches *niches)
{
    for (Niche *niche = niches->of_size; niche <= niches->of_size + LARGEST_NICHE; niche++)
        while (niche->count)
            restarting_free(niche->residents[--niche->count].automaton);
}
