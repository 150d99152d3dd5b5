#include "learn/ga/registry.h"

/* One line for each part. The build reads these lines too: a crossover NAME is `crossover_NAME`, defined in
 * crossover/NAME.c. */
/* clang-format off */
#define ENCODINGS(PART) \
    PART(encoding, bits) \
    PART(encoding, transitions) \
    PART(encoding, canonical)

#define CROSSOVERS(PART) \
    PART(crossover, none) \
    PART(crossover, one_point) \
    PART(crossover, two_point) \
    PART(crossover, uniform) \
    PART(crossover, graph)

#define SELECTIONS(PART) \
    PART(selection, roulette) \
    PART(selection, rank) \
    PART(selection, tournament)
/* clang-format on */

#define SYMBOL(kind, name) kind##_##name,
#define ADDRESS(kind, name) &kind##_##name,

#define REGISTRY(Type, kind, LIST)                                     \
    extern const Type LIST(SYMBOL) *const kind##_list[];               \
    const Type *const kind##_list[] = {LIST(ADDRESS) NULL};            \
    const Type *kind##_at(size_t position)                             \
    {                                                                  \
        return kind##_list[position];                                  \
    }                                                                  \
    const char *kind##_name(size_t position)                           \
    {                                                                  \
        return kind##_at(position) ? kind##_at(position)->name : NULL; \
    }

REGISTRY(Encoding, encoding, ENCODINGS)
REGISTRY(Crossover, crossover, CROSSOVERS)
REGISTRY(Selection, selection, SELECTIONS)
