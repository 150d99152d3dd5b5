#include "learn/evolve/walks/soft_walks.h"

#include "learn/evolve/constants.h"
#include "learn/soft/constants.h"
#include "learn/soft/weights.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    uint32_t state, symbol; /* that it leaves by; the end of a word is one past the inputs */
} Visit;

/* The paths of all words, and their counts. A row is `symbol * states + state`. */
typedef struct {
    size_t states, end;
    GArray *visits;
    float *moves;      /* by row, then target */
    float *departures; /* by row */
    float *arrivals;   /* by state */
    float *forward;    /* scratch, by position in a word, then state */
    Random *random;
    Meter *meter;
} Paths;

/* Returns the visit after the word's last. */
static Visit *count_word(const Paths *paths, Visit *visit, float change)
{
    for (;; visit++) {
        size_t row = visit->symbol * paths->states + visit->state;
        paths->departures[row] += change;
        paths->arrivals[visit->state] += change;
        if (visit->symbol == paths->end)
            return visit + 1;
        paths->moves[row * paths->states + visit[1].state] += change;
    }
}

/* Returns the most visits of one word. */
static size_t lay_paths(Paths *paths, const Walks *walks, const Machine *machine)
{
    const PrefixTree *prefixes = walks->prefixes;
    g_autofree uint32_t *states = g_new(uint32_t, prefixes->nodes);
    size_t longest = 0;
    for (uint32_t node = 0; node < prefixes->nodes; node++) {
        if (!walks->nodes[node].taken)
            continue;
        states[node] = node ? machine->next[machine_transition(machine, states[prefixes->parent[node]],
                                                               prefixes->input[node])]
                            : machine->initial;
        if (!walks->nodes[node].counts.ends)
            continue;
        size_t length = 1;
        for (uint32_t at = node; at; at = prefixes->parent[at])
            length++;
        g_array_set_size(paths->visits, paths->visits->len + length);
        Visit *visit = &g_array_index(paths->visits, Visit, paths->visits->len - 1);
        *visit = (Visit){states[node], paths->end};
        for (uint32_t at = node; at; at = prefixes->parent[at])
            *--visit = (Visit){states[prefixes->parent[at]], prefixes->input[at]};
        count_word(paths, visit, 1);
        longest = MAX(longest, length);
    }
    return longest;
}

/* Leaves the odds of each state at each position, given the word up to there. Those before the end still
 * have to be multiplied by the count of a move. */
static void filter(const Paths *paths, const Visit *visit)
{
    size_t states = paths->states, blocks = states / SOFT_LANES;
    const Floats *arrivals = (const Floats *)paths->arrivals;
    float *odds = memset(paths->forward, 0, states * sizeof *odds);
    for (odds[visit->state] = 1;; visit++, odds += states) {
        const float *departures = paths->departures + visit->symbol * states;
        const Floats *left = (const Floats *)departures;
        Floats *here = (Floats *)odds, *next = here + blocks, total = {0};
        for (size_t block = 0; block < blocks; block++)
            total += here[block] *= (left[block] + SYMBOL_PSEUDOCOUNT) /
                                    (arrivals[block] + (float)(paths->end + 1) * SYMBOL_PSEUDOCOUNT);
        if (visit->symbol == paths->end)
            return;
        float scale = 1 / floats_sum(&total);
        total = (Floats){0};
        for (size_t block = 0; block < blocks; block++)
            total += here[block] *= scale / (left[block] + (float)states * MOVE_PSEUDOCOUNT);
        float slip = floats_sum(&total) * MOVE_PSEUDOCOUNT;
        for (size_t block = 0; block < blocks; block++)
            next[block] = (Floats){0} + slip;
        for (size_t state = 0; state < states; state++) {
            /* A state that adds little more than slips do is not worth following. */
            float weight = odds[state];
            if (4 * weight * departures[state] < slip)
                continue;
            const Floats *moves = (const Floats *)paths->moves + (visit->symbol * states + state) * blocks;
            for (size_t block = 0; block < blocks; block++)
                next[block] += weight * moves[block];
            paths->meter->work += blocks / 4;
        }
    }
}

static uint32_t draw_state(const Paths *paths, const float *odds)
{
    Floats total = {0};
    for (size_t block = 0; block < paths->states / SOFT_LANES; block++)
        total += ((const Floats *)odds)[block];
    float left = floats_sum(&total) * (float)random_fraction(paths->random);
    uint32_t state = 0;
    for (; state + 1 < paths->states && left >= odds[state]; state++)
        left -= odds[state];
    return state;
}

/* Given all other paths. Returns the next word. */
static Visit *redraw_word(const Paths *paths, Visit *word)
{
    size_t states = paths->states, length = count_word(paths, word, -1) - word;
    filter(paths, word);
    for (size_t position = length; --position;) {
        float *odds = paths->forward + position * states;
        const float *moves = paths->moves + word[position].symbol * states * states;
        for (size_t state = 0; position + 1 < length && state < states; state++)
            odds[state] *= moves[state * states + word[position + 1].state] + MOVE_PSEUDOCOUNT;
        word[position].state = draw_state(paths, odds);
    }
    paths->meter->work += length * states / 2;
    return count_word(paths, word, 1);
}

static void redraw_words(const Paths *paths, uint64_t most_work)
{
    Visit *first = (Visit *)paths->visits->data, *word = first;
    while (paths->meter->work < most_work && meter_spend(paths->meter, 1)) {
        word = redraw_word(paths, word);
        word = word < first + paths->visits->len ? word : first;
    }
}

#ifdef __x86_64__
__attribute__((target("avx2"), flatten)) static void redraw_words_avx2(const Paths *paths, uint64_t most_work)
{
    redraw_words(paths, most_work);
}
#endif

static void (*choose_sampler(void))(const Paths *, uint64_t)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2"))
        return redraw_words_avx2;
#endif
    return redraw_words;
}

static Machine *harden(const Paths *paths, const Machine *former)
{
    Machine *guide = machine_new(KIND_DFA, paths->states, former->inputs, former->outputs);
    guide->initial = former->initial;
    for (size_t row = 0; row < paths->end * paths->states; row++)
        for (uint32_t target = 0; target < paths->states; target++) {
            float moves = paths->moves[row * paths->states + target];
            if (moves >= FEWEST_AGREEING_WALKS && 2 * moves > paths->departures[row])
                guide->next[machine_transition(guide, row % paths->states, row / paths->states)] = target;
        }
    return guide;
}

Machine *soft_walks_resample(const Walks *walks, const Machine *machine, uint64_t work, Random *random,
                             Meter *meter)
{
    size_t inputs = machine->inputs->size;
    size_t states = ((size_t)machine->states * 3 / 2 / SOFT_LANES + 1) * SOFT_LANES;
    if (states * states * inputs > SOFT_MOST_WEIGHTS)
        return NULL;
    g_autoptr(GArray) visits = g_array_new(false, false, sizeof(Visit));
    Paths paths = {states,
                   inputs,
                   visits,
                   weights_allocate(inputs * states * states),
                   weights_allocate((inputs + 1) * states),
                   weights_allocate(states),
                   NULL,
                   random,
                   meter};
    size_t cells = lay_paths(&paths, walks, machine) * states;
    meter->work += inputs * states * states + 2 * (uint64_t)visits->len;
    /* Floats count exactly up to there, too. */
    paths.forward = MAX(cells, visits->len) <= SOFT_MOST_WEIGHTS ? weights_allocate(cells) : NULL;
    if (paths.forward)
        choose_sampler()(&paths, meter->work + work);
    Machine *guide = paths.forward ? harden(&paths, machine) : NULL;
    free(paths.moves);
    free(paths.departures);
    free(paths.arrivals);
    free(paths.forward);
    return guide;
}
