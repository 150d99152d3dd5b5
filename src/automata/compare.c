#include "automata/compare.h"

#include "automata/replay.h"
#include "automata/run_target.h"

/* A breadth-first search over pairs of states. While both machines define the same things, agreement is an
 * equivalence, so Hopcroft and Karp's union-find skips all but a linear number of pairs. Once the target
 * leaves open something that the other machine defines, only pairs that were really seen may be skipped. */

typedef struct {
    uint32_t target, other;
    uint32_t parent, input;
} Pair;

typedef struct {
    const Machine *target;
    Replay other;
    GArray *pairs;
    uint32_t *leader; /* the union-find over the states of both, NONE at roots; or else `seen` */
    GHashTable *seen;
} Comparison;

typedef enum { AGREE, DIFFER, LEFT_OPEN } Finding;

static uint32_t find_leader(uint32_t *leader, uint32_t state)
{
    while (leader[state] != NONE) {
        if (leader[leader[state]] != NONE)
            leader[state] = leader[leader[state]];
        state = leader[state];
    }
    return state;
}

static bool is_new(Comparison *comparison, const Pair *pair)
{
    /* Adding 2 wraps the two places off the table round to 0 and 1. */
    uint32_t other = pair->other + 2;
    if (comparison->seen) {
        size_t key = (size_t)other * comparison->target->states + pair->target;
        return g_hash_table_add(comparison->seen, GSIZE_TO_POINTER(key));
    }
    uint32_t a = find_leader(comparison->leader, pair->target);
    uint32_t b = find_leader(comparison->leader, comparison->target->states + other);
    if (a != b)
        comparison->leader[b] = a;
    return a != b;
}

/* A pair that differs is left last in the list. */
static Finding visit(Comparison *comparison, Pair pair, uint32_t expected, uint32_t answer)
{
    bool differs = expected != NONE && !replay_is_right(&comparison->other, pair.other, answer, expected);
    bool other_answers = answer != NONE || comparison->other.machine->kind == KIND_DFA;
    bool left_open =
        expected == NONE && (other_answers || (pair.target == NONE && pair.other < REPLAY_FOREIGN));
    if (left_open && !comparison->seen)
        return LEFT_OPEN;
    if (differs || (pair.target != NONE && is_new(comparison, &pair)))
        g_array_append_val(comparison->pairs, pair);
    return differs ? DIFFER : AGREE;
}

static Finding search_pairs(Comparison *comparison)
{
    const Machine *target = comparison->target, *other = comparison->other.machine;
    g_array_set_size(comparison->pairs, 0);
    Finding finding = visit(comparison, (Pair){target->initial, other->initial, NONE, NONE},
                            machine_initial_output(target), machine_initial_output(other));
    for (uint32_t head = 0; head < comparison->pairs->len && finding == AGREE; head++) {
        Pair from = g_array_index(comparison->pairs, Pair, head);
        for (uint32_t input = 0; input < target->inputs->size && finding == AGREE; input++) {
            size_t transition = machine_transition(target, from.target, input);
            Pair pair = {target->next[transition], from.other, head, input};
            uint32_t answer = replay_step(&comparison->other, &pair.other, input);
            finding = visit(comparison, pair, machine_step_output(target, transition), answer);
        }
    }
    return finding;
}

static Sample *way_to_last_pair(const Comparison *comparison)
{
    const Pair *pairs = (const Pair *)comparison->pairs->data;
    uint32_t last = comparison->pairs->len - 1, length = 0;
    for (uint32_t at = last; at; at = pairs[at].parent)
        length++;
    g_autoptr(GArray) word = word_new();
    g_array_set_size(word, length);
    for (uint32_t at = last; at; at = pairs[at].parent)
        g_array_index(word, uint32_t, --length) = pairs[at].input;
    const Machine *target = comparison->target;
    Sample *sample = sample_new(target->kind, target->inputs, target->outputs);
    run_target(target, word, sample);
    return sample;
}

Sample *machine_distinguish(const Machine *target, const Machine *other)
{
    g_auto(Replay) replay = replay_begin(other, target->inputs, target->outputs);
    g_autoptr(GArray) pairs = g_array_sized_new(false, false, sizeof(Pair), 64);
    g_autofree uint32_t *leader = new_nones((size_t)target->states + other->states + 2);
    Comparison comparison = {.target = target, .other = replay, .pairs = pairs, .leader = leader};
    Finding finding = search_pairs(&comparison);
    if (finding == LEFT_OPEN) {
        g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
        comparison.seen = seen;
        finding = search_pairs(&comparison);
    }
    return finding == DIFFER ? way_to_last_pair(&comparison) : NULL;
}
