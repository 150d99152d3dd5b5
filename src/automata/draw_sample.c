#include "automata/draw_sample.h"

#include "automata/characteristic.h"
#include "automata/random_machine.h"
#include "automata/run_target.h"
#include "automata/simulate.h"
#include "automata/stamina_sample.h"
#include "automata/walker.h"
#include "base/error.h"
#include "base/memory.h"

enum {
    DEFAULT_WALK = 30,
    /* A sample is redrawn this often, within this much work, before what it lacks is put in by force. */
    MOST_REDRAWS = 1000,
    MOST_REDRAWN_STEPS = 20000000,
    TEST_WALKS = 1000,
    LONGEST_TEST_SEQUENCE = 1000,
    TEST_WORDS = 1800,
    /* Spare words make up for those that a sample holds. */
    TEST_WORD_POOL = 2 * TEST_WORDS,
};

const char *design_name(size_t design)
{
    const char *const names[] = {"random", "cover", "characteristic", "stamina"};
    return design < G_N_ELEMENTS(names) ? names[design] : NULL;
}

/* Abbadingo's length, raised until there are `words` words to draw from. */
static uint32_t default_word_length(const Machine *target, uint64_t words)
{
    uint32_t length = abbadingo_depth(target->states) + 5, inputs = target->inputs->size;
    if (inputs < 2)
        return (uint32_t)MAX(length, words);
    while (words_up_to(inputs, length) < words)
        length++;
    return length;
}

/* Starts with the `forced` words. A DFA's words are distinct, so there may be too few. */
static Sample *draw_random(const Walker *walker, const GPtrArray *forced, uint32_t sequences, uint32_t length)
{
    const Machine *target = walker->machine;
    Sample *sample = sample_new(target->kind, target->inputs, target->outputs);
    g_autoptr(GHashTable) seen = target->kind == KIND_DFA ? word_set_new() : NULL;
    g_autoptr(GArray) word = word_new();
    uint64_t repeats_left = 30 * (uint64_t)sequences + 1000;
    for (uint64_t draw = 0; sample->sequences < sequences && repeats_left; draw++) {
        const GArray *given = forced && draw < forced->len ? forced->pdata[draw] : NULL;
        g_array_set_size(word, 0);
        if (given)
            g_array_append_vals(word, given->data, given->len);
        walker_extend(walker, word, !seen ? length : given ? 0 : walker_word_length(walker, length));
        if (!seen || word_set_add(seen, (uint32_t *)word->data, word->len))
            run_target(target, word, sample);
        else
            repeats_left--;
    }
    return sample;
}

/* Shortest words for what the sample lacks: unused transitions, and a DFA's states where no word ends. */
static GPtrArray *find_gaps(Machine *target, const uint32_t *tree, const Sample *sample)
{
    GPtrArray *gaps = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    simulate_count_support(target, sample);
    g_autofree int64_t *endings = g_new0(int64_t, target->states);
    endings[target->initial] = sample->sequences;
    for (size_t transition = 0; transition < machine_transitions(target); transition++) {
        if (target->next[transition] == NONE)
            continue;
        endings[target->next[transition]] += target->support[transition];
        endings[transition / target->inputs->size] -= target->support[transition];
        if (!target->support[transition]) {
            g_ptr_array_add(gaps, word_new());
            transition_word(target, tree, transition, gaps->pdata[gaps->len - 1]);
        }
    }
    for (uint32_t state = 0; state < target->states && target->kind == KIND_DFA; state++) {
        if (!endings[state]) {
            g_ptr_array_add(gaps, word_new());
            access_word(target, tree, state, gaps->pdata[gaps->len - 1]);
        }
    }
    return gaps;
}

static Sample *draw_structurally_complete(Machine *target, const Walker *walker, uint32_t sequences,
                                          uint32_t length, GError **error)
{
    g_autofree uint32_t *tree = access_tree(target);
    g_autoptr(GPtrArray) forced = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (uint64_t draws = 1, work = 0; forced->len <= sequences; draws++) {
        g_autoptr(Sample) sample = draw_random(walker, forced, sequences, length);
        g_autoptr(GPtrArray) gaps = find_gaps(target, tree, sample);
        if (!gaps->len)
            return g_steal_pointer(&sample);
        work += sample->steps + machine_transitions(target);
        if (draws >= MOST_REDRAWS || work >= MOST_REDRAWN_STEPS)
            g_ptr_array_extend_and_steal(forced, g_steal_pointer(&gaps));
    }
    fail(error, "%u sequences are too few for a structurally complete sample of this target", sequences);
    return NULL;
}

static bool check_size(uint64_t sequences, uint64_t length, GError **error)
{
    enum { BYTES_A_STEP = 24, BYTES_A_SEQUENCE = 48 }; /* to hold it, and to write it out */
    if (sequences * MAX(length, 1) > SAMPLE_MAX_STEPS)
        return fail(error,
                    "%" G_GUINT64_FORMAT " sequences of %" G_GUINT64_FORMAT " are past the limit of %d steps",
                    sequences, length, SAMPLE_MAX_STEPS);
    return memory_check(sequences * (BYTES_A_SEQUENCE + length * BYTES_A_STEP), "such a sample", error);
}

static bool fail_too_few_words(uint32_t sequences, uint32_t length, GError **error)
{
    return fail(error, "the target has fewer than %u distinct words of up to %u symbols", sequences, length);
}

bool draw_sample_check(Kind kind, uint32_t inputs, const SampleShape *shape, GError **error)
{
    uint32_t sequences = shape->sequences, length = shape->length;
    if (shape->design == DESIGN_STAMINA && kind != KIND_DFA)
        return fail(error, "the design 'stamina' is for DFAs, not machines of kind %s", kind_name(kind));
    if (shape->design == DESIGN_STAMINA && shape->structurally_complete)
        return fail(error, "the design 'stamina' cannot be made structurally complete");
    if (shape->design != DESIGN_RANDOM || (length == NONE && kind == KIND_DFA))
        return true;
    return check_size(sequences, length == NONE ? DEFAULT_WALK : length, error) &&
           (kind != KIND_DFA || words_up_to(inputs, length) >= sequences ||
            fail_too_few_words(sequences, length, error));
}

static Sample *draw_walks(Machine *target, const Walker *walker, const SampleShape *shape, GError **error)
{
    uint32_t length = shape->length, sequences = shape->sequences;
    if (length == NONE)
        length =
            target->kind == KIND_DFA ? default_word_length(target, 2 * (uint64_t)sequences) : DEFAULT_WALK;
    if (!check_size(sequences, length, error))
        return NULL;
    if (target->kind != KIND_DFA || words_up_to(target->inputs->size, length) >= sequences) {
        g_autoptr(Sample) sample = shape->structurally_complete
                                       ? draw_structurally_complete(target, walker, sequences, length, error)
                                       : draw_random(walker, NULL, sequences, length);
        if (!sample || sample->sequences == sequences)
            return g_steal_pointer(&sample);
    }
    fail_too_few_words(sequences, length, error);
    return NULL;
}

static Sample *draw_cover(const Walker *walker, uint32_t tail, GError **error)
{
    const Machine *target = walker->machine;
    if (!check_size(walker->first[target->states], (uint64_t)machine_depth(target) + 1 + tail, error))
        return NULL;
    Sample *sample = sample_new(target->kind, target->inputs, target->outputs);
    g_autofree uint32_t *tree = access_tree(target);
    g_autoptr(GArray) word = word_new();
    if (target->kind == KIND_DFA)
        run_target(target, word, sample);
    for (size_t transition = 0; transition < machine_transitions(target); transition++) {
        if (target->next[transition] == NONE)
            continue;
        transition_word(target, tree, transition, word);
        walker_extend(walker, word, word->len + tail);
        run_target(target, word, sample);
    }
    return sample;
}

static void add_noise(Sample *sample, double noise, Random *random)
{
    uint32_t outputs = sample->outputs->size;
    for (uint32_t sequence = 0; sequence < sample->sequences && outputs > 1; sequence++) {
        for (uint32_t position = 0; position <= sample_length(sample, sequence); position++) {
            uint32_t *output = sample_output_at(sample, sequence, position);
            if (*output != NONE && random_chance(random, noise))
                *output = (*output + 1 + random_below(random, outputs - 1)) % outputs;
        }
    }
}

Sample *draw_sample_with_tests(const Machine *target, const SampleShape *shape, Random *random,
                               Sample **tests, GError **error)
{
    g_autoptr(Machine) reachable = machine_reachable(target);
    g_auto(Walker) walker = walker_begin(reachable, random);
    Sample *sample = NULL;
    if (shape->design == DESIGN_RANDOM)
        sample = draw_walks(reachable, &walker, shape, error);
    else if (shape->design == DESIGN_COVER)
        sample = draw_cover(&walker, shape->length == NONE ? 0 : shape->length, error);
    else if (shape->design == DESIGN_CHARACTERISTIC)
        sample = characteristic_sample(reachable, error);
    else if (draw_sample_check(target->kind, target->inputs->size, shape, error))
        sample = stamina_sample(reachable, shape->sparsity / 100, random, tests, error);
    if (sample && shape->noise > 0)
        add_noise(sample, shape->noise, random);
    return sample;
}

Sample *draw_sample(const Machine *target, const SampleShape *shape, Random *random, GError **error)
{
    g_autoptr(Sample) tests = NULL;
    return draw_sample_with_tests(target, shape, random, &tests, error);
}

Sample *draw_test_set(const Machine *target, Random *random)
{
    g_auto(Walker) walker = walker_begin(target, random);
    bool words = target->kind == KIND_DFA;
    uint32_t usual = words ? default_word_length(target, 4 * TEST_WORD_POOL) : DEFAULT_WALK;
    uint32_t length = MIN(MAX(usual, machine_depth(target) + 5), LONGEST_TEST_SEQUENCE);
    return draw_random(&walker, NULL, words ? TEST_WORD_POOL : TEST_WALKS, length);
}

static bool add_sequence_to_set(GHashTable *set, const Sample *sample, uint32_t sequence)
{
    uint32_t length = sample_length(sample, sequence);
    return word_set_add(set, length ? &sample->input[sample->start[sequence]] : NULL, length);
}

Sample *test_set_unseen(const Sample *test_set, const Sample *sample)
{
    bool words = test_set->kind == KIND_DFA;
    g_autoptr(GHashTable) seen = word_set_new();
    for (uint32_t sequence = 0; words && sequence < sample->sequences; sequence++)
        add_sequence_to_set(seen, sample, sequence);
    g_autofree uint32_t *chosen = g_new(uint32_t, test_set->sequences + 1);
    uint32_t count = 0;
    for (uint32_t sequence = 0; sequence < test_set->sequences; sequence++)
        if (!words || (count < TEST_WORDS && add_sequence_to_set(seen, test_set, sequence)))
            chosen[count++] = sequence;
    return sample_select(test_set, chosen, count);
}
