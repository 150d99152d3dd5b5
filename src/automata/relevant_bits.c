/* Each output bit is predicted by a decision tree, from the inputs and outputs of the last few steps. A test
 * is added only where it saves more bits of description than it takes to name, and the input bits that some
 * test reads are the relevant ones. A test is one feature or, where none pays, the parity of two or three,
 * since the terms of an exclusive or show nothing one by one. Where that leaves steps wrong, a second tree
 * predicts when the bit changes. */
#include "automata/relevant_bits.h"

#include "automata/contradiction.h"
#include "automata/interner.h"
#include "base/fixed_log.h"

#include <string.h>

enum {
    FEW_VECTORS = 16,     /* that need no help */
    MANY_VECTORS = 256,   /* that always do */
    STEPS_A_VECTOR = 200, /* between those two, the cover that needs none */
    MOST_BITS = 256,      /* of inputs and outputs together */
    MOST_ROWS = 1 << 16,  /* steps looked at */
    MOST_LAG = 32,        /* steps that a test may look back over */
    MOST_FEATURES = 1024, /* which shortens that for many bits */
    MOST_DEPTH = 32,      /* of a tree */
    MOST_TERMS = 3,       /* of a parity */
    TEST_COST = 3,        /* in bits, besides naming the terms */
    NEW_INPUT_COST = 4,   /* in bits, so that chance seldom lets an input in */
    MOST_PAIRED = 200,    /* the latest features, which are tried in twos */
    MOST_TRIPLED = 80,    /* and in threes */
    MOST_WORK = 1 << 29,  /* in bits and words read */
};

typedef struct {
    uint32_t bit; /* the inputs' bits, then the outputs', then whether there is a step at all */
    uint32_t lag;
} Feature;

typedef struct {
    const Sample *sample;
    uint32_t inputs, bits, rows;
    uint8_t *levels;    /* by bit and row */
    uint32_t *position; /* by row: the steps before it in its sequence */
    GArray *features;   /* the latest first */
    int64_t *n_log_n;
    bool *relevant; /* by input bit */
    uint32_t relevant_count;
    bool unexplained;
    int64_t work_left;
} Forest;

/* The rows at a node of a tree as sets of bits, one for each feature. Those with the output 1 come first. */
typedef struct {
    uint32_t count[2], words[2], width;
    uint64_t *sets;
    int64_t *cost; /* by feature */
} Node;

typedef struct {
    uint32_t terms, feature[MOST_TERMS];
    int64_t saving;
} Split;

static inline bool feature_holds(const Forest *forest, Feature feature, uint32_t row)
{
    return forest->position[row] >= feature.lag &&
           forest->levels[(size_t)feature.bit * forest->rows + row - feature.lag];
}

/* Sets a bit for each of the rows. */
static void gather(const Forest *forest, Feature feature, const uint32_t *rows, uint32_t count, uint64_t *set)
{
    for (uint32_t first = 0; first < count; first += 64) {
        uint64_t word = 0;
        for (uint32_t i = first; i < MIN(first + 64, count); i++)
            word = word * 2 + feature_holds(forest, feature, rows[i]);
        *set++ = word;
    }
}

static int64_t information(const Forest *forest, uint32_t ones, uint32_t zeros)
{
    return forest->n_log_n[ones + zeros] - forest->n_log_n[ones] - forest->n_log_n[zeros];
}

static uint32_t count_differences(const uint64_t *a, const uint64_t *b, uint32_t words)
{
    uint32_t count = 0;
    for (uint32_t word = 0; word < words; word++)
        count += __builtin_popcountll(a[word] ^ b[word]);
    return count;
}

/* Tries each way to add `missing` terms, from the features `first` to `end - 1`, to those whose parity is
 * given. */
static void try_terms(Forest *forest, const Node *node, Split split, const uint64_t *parity, uint32_t missing,
                      uint32_t first, uint32_t end, Split *best)
{
    g_autofree uint64_t *longer = missing > 1 ? g_new(uint64_t, node->width) : NULL;
    for (uint32_t feature = first; feature < end; feature++) {
        const uint64_t *set = node->sets + (size_t)feature * node->width;
        Split tried = split;
        tried.feature[tried.terms++] = feature;
        tried.saving -= node->cost[feature];
        if (tried.saving <= best->saving)
            continue;
        forest->work_left -= node->width;
        if (longer) {
            for (uint32_t word = 0; word < node->width; word++)
                longer[word] = parity[word] ^ set[word];
            try_terms(forest, node, tried, longer, missing - 1, feature + 1, end, best);
            continue;
        }
        uint32_t ones = count_differences(parity, set, node->words[0]);
        uint32_t zeros = count_differences(parity + node->words[0], set + node->words[0], node->words[1]);
        tried.saving -= information(forest, ones, zeros) +
                        information(forest, node->count[0] - ones, node->count[1] - zeros);
        if (tried.saving > best->saving)
            *best = tried;
    }
}

static Split best_split(Forest *forest, const uint32_t *rows, uint32_t ones, uint32_t zeros)
{
    uint32_t features = forest->features->len;
    Node node = {{ones, zeros}, {(ones + 63) / 64, (zeros + 63) / 64}};
    node.width = node.words[0] + node.words[1];
    g_autofree uint64_t *sets = node.sets = g_new0(uint64_t, ((size_t)features + 1) * node.width);
    g_autofree int64_t *cost = node.cost = g_new(int64_t, features);
    int64_t old_cost = fixed_log2(forest->bits - forest->inputs + forest->relevant_count);
    int64_t new_cost = fixed_log2((uint64_t)forest->bits << NEW_INPUT_COST);
    for (uint32_t feature = 0; feature < features; feature++) {
        Feature read = g_array_index(forest->features, Feature, feature);
        /* The shares 1/(1*2), 1/(2*3), ... add up to 1, and favour the latest steps. */
        cost[feature] = fixed_log2((uint64_t)(read.lag + 1) * (read.lag + 2)) +
                        (read.bit >= forest->inputs || forest->relevant[read.bit] ? old_cost : new_cost);
        uint64_t *set = sets + (size_t)feature * node.width;
        gather(forest, read, rows, ones, set);
        gather(forest, read, rows + ones, zeros, set + node.words[0]);
    }
    forest->work_left -= (int64_t)features * (ones + zeros);
    const uint32_t tried[MOST_TERMS] = {features, MIN(features, MOST_PAIRED), MIN(features, MOST_TRIPLED)};
    Split none = {.saving = information(forest, ones, zeros) - (int64_t)TEST_COST * FIXED_LOG_ONE},
          best = {0};
    for (uint32_t terms = 1; terms <= MOST_TERMS && !best.terms; terms++)
        try_terms(forest, &node, none, sets + (size_t)features * node.width, terms, 0, tried[terms - 1],
                  &best);
    return best;
}

static void mark_relevant(Forest *forest, uint32_t bit)
{
    if (bit < forest->inputs && !forest->relevant[bit]) {
        forest->relevant[bit] = true;
        forest->relevant_count++;
    }
}

static bool passes(const Forest *forest, const Split *split, uint32_t row)
{
    bool parity = false;
    for (uint32_t term = 0; term < split->terms; term++)
        parity ^= feature_holds(forest, g_array_index(forest->features, Feature, split->feature[term]), row);
    return parity;
}

/* `rows` has `ones` rows with the output 1, and then `zeros` with 0. */
static void grow(Forest *forest, const uint32_t *rows, uint32_t ones, uint32_t zeros, uint32_t depth)
{
    if (!ones || !zeros)
        return;
    Split split =
        depth < MOST_DEPTH && forest->work_left > 0 ? best_split(forest, rows, ones, zeros) : (Split){0};
    forest->unexplained |= !split.terms;
    for (uint32_t term = 0; term < split.terms; term++)
        mark_relevant(forest, g_array_index(forest->features, Feature, split.feature[term]).bit);
    g_autofree uint32_t *branch = g_new(uint32_t, ones + zeros);
    for (int side = 0; side < 2 && split.terms; side++) {
        uint32_t count = 0, branch_ones = 0;
        for (uint32_t i = 0; i < ones + zeros; i++)
            if (passes(forest, &split, rows[i]) == side) {
                branch[count++] = rows[i];
                branch_ones += i < ones;
            }
        grow(forest, branch, branch_ones, count - branch_ones, depth + 1);
    }
}

/* Predicts an output bit, or with `of_change` whether it differs from the step before. Returns whether the
 * tree gets every step right. */
static bool grow_tree(Forest *forest, uint32_t bit, bool of_change)
{
    const uint8_t *levels = forest->levels + (size_t)bit * forest->rows;
    const uint32_t *output = forest->sample->output;
    g_autofree uint32_t *rows = g_new(uint32_t, forest->rows);
    uint32_t count = 0, ones = 0;
    for (int level = 1; level >= 0; level--) {
        ones = count;
        for (uint32_t row = 0; row < forest->rows; row++) {
            bool known =
                output[row] != NONE && (!of_change || (forest->position[row] && output[row - 1] != NONE));
            if (known && (levels[row] ^ (of_change ? levels[row - 1] : 0)) == level)
                rows[count++] = row;
        }
    }
    forest->unexplained = false;
    forest->work_left += MOST_WORK / forest->sample->outputs->signals->bits;
    grow(forest, rows, ones, count - ones, 0);
    return !forest->unexplained;
}

static void set_levels(Forest *forest, uint32_t row, uint32_t bit, const char *symbol)
{
    for (; *symbol; symbol++)
        if (*symbol != ' ')
            forest->levels[(size_t)bit++ * forest->rows + row] = *symbol == '1';
}

static void tabulate(Forest *forest)
{
    const Sample *sample = forest->sample;
    for (uint32_t row = 0, sequence = 0; row < forest->rows; row++) {
        while (row == sample->start[sequence + 1])
            sequence++;
        forest->position[row] = row - sample->start[sequence];
        set_levels(forest, row, 0, sample->inputs->names[sample->input[row]]);
        if (sample->output[row] != NONE)
            set_levels(forest, row, forest->inputs, sample->outputs->names[sample->output[row]]);
        set_levels(forest, row, forest->bits - 1, "1");
        forest->n_log_n[row + 1] = (int64_t)(row + 1) * fixed_log2(row + 1);
    }
    for (uint32_t lag = 0; lag <= MOST_LAG && forest->features->len + forest->bits <= MOST_FEATURES; lag++)
        for (uint32_t bit = lag ? forest->bits : forest->inputs; bit--;)
            g_array_append_vals(forest->features, &(Feature){bit, lag}, 1);
}

/* Sets `relevant`, and returns whether that says anything: no bit is found also where the sample is too
 * short. */
static bool find_relevant(const Sample *sample, bool *relevant)
{
    uint32_t inputs = sample->inputs->signals->bits, outputs = sample->outputs->signals->bits;
    Forest forest = {sample, inputs, inputs + outputs + 1, MIN(sample->steps, MOST_ROWS),
                     .relevant = relevant};
    g_autofree uint8_t *levels = forest.levels = g_new0(uint8_t, (size_t)forest.bits * forest.rows);
    g_autofree uint32_t *position = forest.position = g_new(uint32_t, forest.rows);
    g_autofree int64_t *n_log_n = forest.n_log_n = g_new0(int64_t, forest.rows + 1);
    g_autoptr(GArray) features = forest.features = g_array_new(false, false, sizeof(Feature));
    tabulate(&forest);
    bool explained = true;
    for (uint32_t bit = inputs; bit < inputs + outputs; bit++)
        explained &= grow_tree(&forest, bit, false) || grow_tree(&forest, bit, true);
    return forest.relevant_count || explained;
}

static Sample *project(const Sample *sample, const bool *relevant)
{
    g_autofree char *model = g_strdup(sample->inputs->names[0]);
    for (char *at = model; *at; at++)
        if (*at != ' ' && !*relevant++)
            *at = '-';
    g_autofree uint32_t *all = g_new(uint32_t, sample->sequences), *number = new_nones(sample->inputs->size);
    for (uint32_t sequence = 0; sequence < sample->sequences; sequence++)
        all[sequence] = sequence;
    Sample *narrow = sample_select(sample, all, sample->sequences);
    g_autoptr(Interner) patterns = interner_new();
    for (uint32_t *input = narrow->input; input < narrow->input + narrow->steps; input++) {
        if (number[*input] == NONE) {
            g_autofree char *pattern = signals_respell(sample->inputs->names[*input], model);
            number[*input] = interner_add(patterns, pattern, strlen(pattern));
        }
        *input = number[*input];
    }
    alphabet_unref(narrow->inputs);
    narrow->inputs = interner_alphabet(patterns, narrow->input, narrow->steps);
    narrow->inputs->signals = signals_copy(sample->inputs->signals);
    return narrow;
}

/* The bit that, added to the relevant ones, lets most sequences pass before one contradicts another. */
static uint32_t bit_that_resolves(const Sample *sample, bool *relevant)
{
    uint32_t best = NONE, most_passed = 0;
    for (uint32_t bit = 0; bit < sample->inputs->signals->bits; bit++) {
        if (relevant[bit])
            continue;
        relevant[bit] = true;
        g_autoptr(Sample) narrow = project(sample, relevant);
        relevant[bit] = false;
        Contradiction found;
        uint32_t passed = contradiction_find(narrow, &found) ? found.later : sample->sequences;
        if (passed > most_passed) {
            best = bit;
            most_passed = passed;
        }
    }
    return best;
}

Sample *sample_on_relevant_bits(const Sample *sample, bool noisy)
{
    const Alphabet *vectors = sample->inputs;
    if (!vectors->signals || !sample->outputs->signals || vectors->size <= FEW_VECTORS ||
        vectors->signals->bits + sample->outputs->signals->bits > MOST_BITS ||
        (vectors->size <= MANY_VECTORS && sample->steps >= vectors->size * STEPS_A_VECTOR))
        return NULL;
    g_autofree bool *relevant = g_new0(bool, vectors->signals->bits);
    if (!find_relevant(sample, relevant))
        return NULL;
    /* A contradiction proves that a bit is missing, however seldom it matters. */
    for (;;) {
        g_autoptr(Sample) narrow = project(sample, relevant);
        Contradiction found;
        if (!memchr(relevant, false, vectors->signals->bits))
            return NULL;
        if (noisy || !contradiction_find(narrow, &found))
            return g_steal_pointer(&narrow);
        relevant[bit_that_resolves(sample, relevant)] = true;
    }
}
