/* Grafts a connected part of the father's graph onto the mother. States correspond by the inputs that lead
 * to them, so the child does not depend on how the father numbers his. The mother's numbers matter only in
 * which of her unpaired states makes room for one of his. */
#include "learn/ga/layout.h"

#define UNPAIRED UINT32_MAX

typedef struct {
    Shape shape;
    const Gene *mother, *father;
    uint32_t *partner; /* by state of the father: its state in the mother */
    uint32_t *taken;   /* by state of the mother: whether it has a partner */
    uint32_t *queue;
    uint32_t paired;
} Alignment;

static void pair(Alignment *alignment, uint32_t in_father, uint32_t in_mother)
{
    alignment->partner[in_father] = in_mother;
    alignment->taken[in_mother] = true;
    alignment->queue[alignment->paired++] = in_father;
}

/* Walks both parents in step, breadth first, and pairs states that both reach for the first time. */
static void align(Alignment *alignment)
{
    const Shape *shape = &alignment->shape;
    memset(alignment->partner, 0xff, shape->states * sizeof *alignment->partner);
    memset(alignment->taken, 0, shape->states * sizeof *alignment->taken);
    pair(alignment, 0, 0);
    for (uint32_t i = 0; i < alignment->paired; i++) {
        const Gene *fathers = alignment->father + alignment->queue[i] * shape->inputs;
        const Gene *mothers = alignment->mother + alignment->partner[alignment->queue[i]] * shape->inputs;
        for (uint32_t input = 0; input < shape->inputs; input++) {
            uint32_t in_father = gene_next(shape, fathers[input]);
            uint32_t in_mother = gene_next(shape, mothers[input]);
            if (alignment->partner[in_father] == UNPAIRED && !alignment->taken[in_mother])
                pair(alignment, in_father, in_mother);
        }
    }
}

/* A state that has no partner takes the last free place, which in a canonical genome is the first to be
 * unreachable. */
static uint32_t place_of(Alignment *alignment, uint32_t in_father, uint32_t *last_free)
{
    if (alignment->partner[in_father] == UNPAIRED) {
        while (alignment->taken[*last_free])
            --*last_free;
        pair(alignment, in_father, *last_free);
    }
    return alignment->partner[in_father];
}

static void cross(const Layout *layout, const Gene *mother, const Gene *father, Gene *child, Random *random)
{
    const Shape shape = layout->shape;
    uint32_t *scratch = layout->scratch;
    Alignment alignment = {
        shape, mother, father, scratch, scratch + shape.states, scratch + 2 * shape.states};
    uint32_t *graft = scratch + 3 * shape.states, *grafted = scratch + 4 * shape.states;
    align(&alignment);

    genome_copy(layout, mother, child);
    memset(grafted, 0, shape.states * sizeof *grafted);
    graft[0] = alignment.queue[random_below(random, alignment.paired)];
    grafted[graft[0]] = true;
    uint32_t size = 1 + random_below(random, (shape.states + 1) / 2), last_free = shape.states - 1;
    for (uint32_t i = 0, found = 1; i < found; i++) {
        const Gene *from = father + graft[i] * shape.inputs;
        Gene *to = child + alignment.partner[graft[i]] * shape.inputs;
        for (uint32_t input = 0; input < shape.inputs; input++) {
            uint32_t next = gene_next(&shape, from[input]);
            if (!grafted[next] && found < size) {
                grafted[next] = true;
                graft[found++] = next;
                place_of(&alignment, next, &last_free);
            }
            /* An edge that leaves the graft for a state without a partner keeps the mother's target. */
            uint32_t place = alignment.partner[next];
            to[input] = gene_with_next(from[input], place == UNPAIRED ? to[input] % GENE_CODES : place);
        }
    }
}

const Crossover crossover_graph = {"graph", __FILE__, cross};
