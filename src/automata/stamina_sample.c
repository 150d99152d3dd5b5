#include "automata/stamina_sample.h"

#include "automata/dfa.h"
#include "automata/run_target.h"
#include "automata/walker.h"
#include "base/error.h"

enum {
    CLASS_WORDS = 10000,
    CLASS_TESTS = 750,
    /* Walks may take very long to find an accepting state, and edits to find a rejected word. */
    MOST_STEPS = 20000000,
};

/* exp(-3), for a Poisson number of edits with mean 3. */
static const double CHANCE_OF_NO_EDIT = 0.049787068367863944;

typedef enum { EDIT_INSERT, EDIT_REPLACE, EDIT_DELETE, EDIT_KINDS } EditKind;

/* In an accepting state, stopping is half as likely as each transition. Returns false when out of steps. */
static bool walk_to_acceptance(const Walker *walker, GArray *word, int64_t *steps_left)
{
    const Machine *dfa = walker->machine;
    g_array_set_size(word, 0);
    for (uint32_t state = dfa->initial; --*steps_left > 0;) {
        uint32_t first = walker->first[state], choices = walker->first[state + 1] - first;
        if (dfa->output[state] == ACCEPT && !random_below(walker->random, 1 + 2 * choices))
            return true;
        if (!choices)
            break;
        uint32_t input = walker->defined[first + random_below(walker->random, choices)];
        g_array_append_val(word, input);
        state = dfa->next[machine_transition(dfa, state, input)];
    }
    return false;
}

static void edit_word(GArray *word, uint32_t inputs, Random *random)
{
    for (double product = 1; (product *= random_fraction(random)) > CHANCE_OF_NO_EDIT;) {
        EditKind kind = word->len ? random_below(random, EDIT_KINDS) : EDIT_INSERT;
        uint32_t place = random_below(random, word->len + (kind == EDIT_INSERT));
        uint32_t input = random_below(random, inputs);
        if (kind != EDIT_INSERT)
            g_array_remove_index(word, place);
        if (kind != EDIT_DELETE)
            g_array_insert_val(word, place, input);
    }
}

static bool accepts(const Machine *dfa, const GArray *word)
{
    uint32_t state = dfa->initial;
    for (guint position = 0; position < word->len && state != NONE; position++)
        state = dfa->next[machine_transition(dfa, state, g_array_index(word, uint32_t, position))];
    return state != NONE && dfa->output[state] == ACCEPT;
}

/* Appends the words of one class to the pool, and gives each the number of its distinct word in `numbers`.
 * Returns how many are distinct, or 0 if the words were not to be found. */
static uint32_t draw_class(const Machine *dfa, uint32_t label, Random *random, Sample *pool,
                           uint32_t *numbers)
{
    g_autoptr(Machine) live = dfa_without_sink(dfa), complete = dfa_with_sink(live, live->inputs);
    g_auto(Walker) walker = walker_begin(live, random);
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) word = word_new();
    int64_t steps_left = MOST_STEPS;
    for (uint32_t drawn = 0; drawn < CLASS_WORDS;) {
        if (!live->inputs->size || !walk_to_acceptance(&walker, word, &steps_left))
            return 0;
        if (label == REJECT) {
            edit_word(word, live->inputs->size, random);
            if (accepts(live, word))
                continue;
        }
        void *key = GSIZE_TO_POINTER(word_hash((uint32_t *)word->data, word->len)), *number;
        if (!g_hash_table_lookup_extended(known, key, NULL, &number))
            g_hash_table_insert(known, key, number = GUINT_TO_POINTER(g_hash_table_size(known)));
        numbers[drawn++] = GPOINTER_TO_UINT(number);
        run_target(complete, word, pool);
    }
    return g_hash_table_size(known);
}

static Sample *select_shuffled(const Sample *pool, GArray *chosen, Random *random)
{
    random_shuffle(random, (uint32_t *)chosen->data, chosen->len);
    return sample_select(pool, (uint32_t *)chosen->data, chosen->len);
}

Sample *stamina_sample(const Machine *dfa, double share, Random *random, Sample **tests, GError **error)
{
    g_autoptr(Sample) pool = sample_new(KIND_DFA, dfa->inputs, dfa->outputs);
    g_autofree uint32_t *numbers = g_new(uint32_t, CLASS_WORDS), *rank = g_new(uint32_t, CLASS_WORDS);
    g_autoptr(GArray) trained = g_array_new(false, false, sizeof(uint32_t));
    g_autoptr(GArray) tested = g_array_new(false, false, sizeof(uint32_t));
    for (uint32_t label = ACCEPT + 1; label--;) {
        uint32_t sequence = pool->sequences, distinct = draw_class(dfa, label, random, pool, numbers);
        if (distinct < 2) {
            fail(error, "STAMINA's walks and edits find too few words that this target %s",
                 label == ACCEPT ? "accepts" : "rejects");
            return NULL;
        }
        for (uint32_t number = 0; number < distinct; number++)
            rank[number] = number;
        random_shuffle(random, rank, distinct);
        uint32_t half = distinct / 2, to_train = MAX(1, (uint32_t)(half * share + 0.5));
        for (uint32_t word = 0, met = 0; word < CLASS_WORDS; word++, sequence++) {
            bool is_first = numbers[word] == met;
            met += is_first;
            if (rank[numbers[word]] < to_train)
                g_array_append_val(trained, sequence);
            else if (is_first && rank[numbers[word]] >= distinct - MIN(half, CLASS_TESTS))
                g_array_append_val(tested, sequence);
        }
    }
    *tests = select_shuffled(pool, tested, random);
    return select_shuffled(pool, trained, random);
}

double stamina_variety(const Machine *dfa, Random *random)
{
    g_autoptr(Sample) pool = sample_new(KIND_DFA, dfa->inputs, dfa->outputs);
    g_autofree uint32_t *numbers = g_new(uint32_t, CLASS_WORDS);
    return (double)draw_class(dfa, ACCEPT, random, pool, numbers) / CLASS_WORDS;
}
