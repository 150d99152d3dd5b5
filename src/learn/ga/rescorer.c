#include "learn/ga/rescorer.h"

#include "learn/ga/kernel/plain.h"

#include <glib.h>
#include <string.h>

/* A step's neighbours in the ring of steps that take its transition. */
typedef struct {
    uint32_t previous, next;
} Link;

typedef struct {
    uint32_t step, old_state;
} Move;

typedef struct {
    uint64_t *place, old_value;
} Overwrite;

struct Rescorer {
    const Objective *objective;
    Gene *genome;
    uint64_t loss, kept_loss;
    uint32_t *state; /* by step */
    bool *is_last;   /* by step: it ends its sequence */
    Link *links;     /* by step, then the head of each gene's ring */
    uint32_t *counts;
    uint64_t *slot_value;    /* by the slot's gene: its loss, or for FITNESS_PREFIX its output */
    uint64_t *sequence_loss; /* for FITNESS_PREFIX */

    uint64_t *marks;                         /* a bit for each step that is yet to be visited */
    uint32_t *is_stale, *stale, stale_count; /* slots, by their genes */
    Move *moves;
    Overwrite *overwrites;
    size_t move_count, overwrite_count;
};

Rescorer *rescorer_new(const Objective *objective)
{
    const Tape *tape = objective->tape;
    size_t genes = objective->shape.genes,
           sequences = objective->fitness == FITNESS_PREFIX ? tape->sequences : 0;
    Rescorer *rescorer = g_new0(Rescorer, 1);
    rescorer->objective = objective;
    rescorer->genome = g_new(Gene, objective->shape.stride);
    rescorer->state = g_new(uint32_t, tape->steps);
    rescorer->is_last = g_new0(bool, tape->steps);
    for (uint32_t sequence = 0; sequence < tape->sequences; sequence++)
        rescorer->is_last[tape->start[sequence + 1] - 1] = true;
    rescorer->links = g_new(Link, tape->steps + genes);
    rescorer->counts = g_new(uint32_t, objective_counts(objective));
    rescorer->slot_value = g_new0(uint64_t, genes);
    rescorer->sequence_loss = g_new0(uint64_t, sequences);
    rescorer->marks = g_new0(uint64_t, tape->steps / 64 + 1);
    rescorer->is_stale = g_new0(uint32_t, genes);
    rescorer->stale = g_new(uint32_t, genes + 1);
    rescorer->moves = g_new(Move, tape->steps);
    rescorer->overwrites = g_new(Overwrite, genes + sequences);
    return rescorer;
}

void rescorer_free(Rescorer *rescorer)
{
    void *arrays[] = {rescorer->genome,
                      rescorer->state,
                      rescorer->is_last,
                      rescorer->links,
                      rescorer->counts,
                      rescorer->slot_value,
                      rescorer->sequence_loss,
                      rescorer->marks,
                      rescorer->is_stale,
                      rescorer->stale,
                      rescorer->moves,
                      rescorer->overwrites,
                      rescorer};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_free(arrays[i]);
}

const Gene *rescorer_genome(const Rescorer *rescorer)
{
    return rescorer->genome;
}

size_t rescorer_moves(const Rescorer *rescorer)
{
    return rescorer->move_count;
}

static void link_step(Rescorer *rescorer, uint32_t step)
{
    const Tape *tape = rescorer->objective->tape;
    uint32_t head = tape->steps + rescorer->state[step] * tape->inputs + tape->input[step];
    Link *links = rescorer->links;
    links[step] = (Link){head, links[head].next};
    links[links[head].next].previous = step;
    links[head].next = step;
}

static void mark(Rescorer *rescorer, uint32_t step)
{
    rescorer->marks[step / 64] |= (uint64_t)1 << step % 64;
}

static void mark_users(Rescorer *rescorer, uint32_t gene)
{
    uint32_t head = rescorer->objective->tape->steps + gene;
    for (uint32_t step = rescorer->links[head].next; step != head; step = rescorer->links[step].next)
        mark(rescorer, step);
}

/* Calls `visit` for the marked steps in order, and clears the marks. A visit returns the first step that it
 * has not dealt with. */
static inline void visit_marked(Rescorer *rescorer, const Gene *genome,
                                uint32_t (*visit)(Rescorer *rescorer, const Gene *genome, uint32_t step))
{
    for (uint32_t word = 0, resume = 0, words = rescorer->objective->tape->steps / 64 + 1; word < words;
         word++) {
        for (uint64_t bits = rescorer->marks[word]; bits; bits &= bits - 1) {
            uint32_t step = word * 64 + (uint32_t)__builtin_ctzll(bits);
            if (step >= resume)
                resume = visit(rescorer, genome, step);
        }
        rescorer->marks[word] = 0;
    }
}

/* Returns the new length of the list. */
static inline uint32_t add_stale(uint32_t *stale, uint32_t count, uint32_t *is_stale, uint32_t gene)
{
    stale[count] = gene;
    count += !is_stale[gene];
    is_stale[gene] = true;
    return count;
}

static inline uint32_t follow_new_path(Rescorer *rescorer, const Gene *genome, uint32_t step)
{
    /* Local copies, which the stores below cannot be suspected of changing. */
    const Rescorer own = *rescorer;
    const Tape tape = *own.objective->tape;
    const Shape shape = own.objective->shape;
    uint32_t stale_count = own.stale_count;
    Move *move = own.moves + own.move_count;
    for (uint32_t state = own.state[step]; !own.is_last[step++];) {
        state = gene_next(&shape, genome[state * shape.inputs + tape.input[step - 1]]);
        uint32_t old_state = own.state[step], event = tape.seen[step];
        if (state == old_state)
            break;
        *move++ = (Move){step, old_state};
        own.state[step] = state;
        if (event == tape.events)
            continue;
        own.counts[(size_t)event * shape.states + old_state]--;
        own.counts[(size_t)event * shape.states + state]++;
        uint32_t column = tape.event[event].column;
        stale_count = add_stale(own.stale, stale_count, own.is_stale, old_state * shape.inputs + column);
        stale_count = add_stale(own.stale, stale_count, own.is_stale, state * shape.inputs + column);
    }
    rescorer->stale_count = stale_count;
    rescorer->move_count = (size_t)(move - own.moves);
    return step;
}

/* Returns by how much the value grew, modulo 2^64. */
static uint64_t overwrite(Rescorer *rescorer, uint64_t *place, uint64_t value)
{
    uint64_t old_value = *place;
    rescorer->overwrites[rescorer->overwrite_count++] = (Overwrite){place, old_value};
    *place = value;
    return value - old_value;
}

static void refresh_slot(Rescorer *rescorer, const Gene *genome, uint32_t gene)
{
    const Objective *objective = rescorer->objective;
    const Tape *tape = objective->tape;
    uint32_t column = gene % tape->inputs, states = objective->shape.states;
    const uint32_t *counts = rescorer->counts + gene / tape->inputs;
    uint32_t code = gene_output(&objective->shape, genome[gene]);
    if (objective->counts_outputs && !objective_ignores_outputs(objective))
        code = tape->event[slot_majority(tape, column, counts, states)].code;
    uint64_t *value = &rescorer->slot_value[gene];
    if (objective->fitness != FITNESS_PREFIX)
        rescorer->loss += overwrite(rescorer, value, slot_loss(objective, column, code, counts, states));
    else if (overwrite(rescorer, value, code))
        for (uint32_t user = gene; user < gene + tape->inputs / tape->columns; user++)
            mark_users(rescorer, user);
}

static uint32_t refresh_sequence(Rescorer *rescorer, G_GNUC_UNUSED const Gene *genome, uint32_t member)
{
    const Tape *tape = rescorer->objective->tape;
    uint32_t sequence = 0;
    for (uint32_t span = tape->sequences; span > 1; span -= span / 2)
        sequence += tape->start[sequence + span / 2] <= member ? span / 2 : 0;
    uint64_t loss = 0;
    for (uint32_t step = tape->start[sequence]; step < tape->start[sequence + 1]; step++) {
        const Observation *event = &tape->event[tape->seen[step]];
        if (tape->seen[step] != tape->events)
            loss += loss ||
                    rescorer->slot_value[rescorer->state[step] * tape->inputs + event->column] != event->code;
    }
    rescorer->loss += overwrite(rescorer, &rescorer->sequence_loss[sequence], loss);
    return tape->start[sequence + 1];
}

static void forget_change(Rescorer *rescorer)
{
    rescorer->move_count = rescorer->overwrite_count = 0;
    rescorer->kept_loss = rescorer->loss;
}

uint64_t rescorer_start(Rescorer *rescorer, const Gene *genome)
{
    const Objective *objective = rescorer->objective;
    const Tape *tape = objective->tape;
    const Shape *shape = &objective->shape;
    memcpy(rescorer->genome, genome, shape->stride * sizeof *genome);
    memset(rescorer->counts, 0, objective_counts(objective) * sizeof *rescorer->counts);
    plain_count(objective, genome, rescorer->counts);
    for (uint32_t head = tape->steps; head < tape->steps + shape->genes; head++)
        rescorer->links[head] = (Link){head, head};
    for (uint32_t step = 0, state = 0; step < tape->steps; step++) {
        rescorer->state[step] = state;
        link_step(rescorer, step);
        state =
            rescorer->is_last[step] ? 0 : gene_next(shape, genome[state * shape->inputs + tape->input[step]]);
    }
    for (uint32_t state = 0; state < shape->states; state++)
        for (uint32_t column = 0; column < shape->columns; column++)
            refresh_slot(rescorer, genome, state * shape->inputs + column);
    if (objective->fitness == FITNESS_PREFIX) {
        for (uint32_t sequence = 0; sequence < tape->sequences; sequence++)
            mark(rescorer, tape->start[sequence]);
        visit_marked(rescorer, genome, refresh_sequence);
    }
    forget_change(rescorer);
    return rescorer->loss;
}

uint64_t rescorer_try(Rescorer *rescorer, const Gene *genome, uint32_t gene)
{
    const Shape *shape = &rescorer->objective->shape;
    if (gene_next(shape, genome[gene]) != gene_next(shape, rescorer->genome[gene])) {
        mark_users(rescorer, gene);
        visit_marked(rescorer, genome, follow_new_path);
    }
    if (gene_output(shape, genome[gene]) != gene_output(shape, rescorer->genome[gene]))
        rescorer->stale_count = add_stale(rescorer->stale, rescorer->stale_count, rescorer->is_stale, gene);
    while (rescorer->stale_count) {
        uint32_t stale = rescorer->stale[--rescorer->stale_count];
        rescorer->is_stale[stale] = false;
        refresh_slot(rescorer, genome, stale);
    }
    if (rescorer->objective->fitness == FITNESS_PREFIX) {
        for (size_t i = 0; i < rescorer->move_count; i++)
            mark(rescorer, rescorer->moves[i].step);
        visit_marked(rescorer, genome, refresh_sequence);
    }
    return rescorer->loss;
}

void rescorer_keep(Rescorer *rescorer, const Gene *genome, uint32_t gene)
{
    Link *links = rescorer->links;
    for (size_t i = 0; i < rescorer->move_count; i++) {
        uint32_t step = rescorer->moves[i].step;
        links[links[step].previous].next = links[step].next;
        links[links[step].next].previous = links[step].previous;
        link_step(rescorer, step);
    }
    rescorer->genome[gene] = genome[gene];
    forget_change(rescorer);
}

void rescorer_undo(Rescorer *rescorer)
{
    const Rescorer own = *rescorer;
    const uint32_t *seen = own.objective->tape->seen;
    size_t states = own.objective->shape.states;
    /* The row of counts for steps that observe nothing is never read, so it may go wrong. */
    for (const Move *move = own.moves; move < own.moves + own.move_count; move++) {
        uint32_t *counts = own.counts + seen[move->step] * states;
        counts[own.state[move->step]]--;
        counts[move->old_state]++;
        own.state[move->step] = move->old_state;
    }
    for (size_t i = 0; i < own.overwrite_count; i++)
        *own.overwrites[i].place = own.overwrites[i].old_value;
    rescorer->loss = own.kept_loss;
    forget_change(rescorer);
}
