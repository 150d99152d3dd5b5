#include "learn/evolve/beam/word_list.h"

enum {
    /* A survey takes every input at every length, and past this many pairs the fold is the quicker. */
    MOST_LETTERS = 128,
    MOST_WORDS = 1 << 11, /* with more, the search for a core does better */
    /* Words with the same suffix often end in the same state of a target anyway, so their agreeing says less
     * than the labels' frequencies suggest. */
    TRUSTED_PERCENT = 75,
};

WordBlock *word_sets_new(const WordList *list, size_t count)
{
    size_t bytes = MAX(count * list->blocks, 1) * sizeof(WordBlock);
    WordBlock *sets = aligned_alloc(sizeof(WordBlock), bytes);
    if (!sets)
        g_error("no memory for %zu bytes", bytes);
    return memset(sets, 0, bytes);
}

static int compare_backwards(gconstpointer first, gconstpointer second, gpointer steps_data)
{
    const TreeStep *steps = steps_data;
    uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    for (; a && b; a = steps[a].parent, b = steps[b].parent)
        if (steps[a].input != steps[b].input)
            return steps[a].input < steps[b].input ? -1 : 1;
    return (a != 0) - (b != 0);
}

static uint32_t tree_depth(const PrefixTree *prefixes)
{
    uint32_t depth = 0;
    for (uint32_t node = prefixes->nodes - 1; node; node = prefixes->parent[node])
        depth++;
    return depth;
}

static void spell(WordList *list, const SampleTree *tree, uint32_t word, uint32_t step)
{
    uint32_t label = tree->steps[step].label, length = 0;
    bool accepted = tree->prefixes->labels[label].output == ACCEPT;
    list->evidence[accepted] = MAX(tree->model->cost[label] * TRUSTED_PERCENT / 100, 1);
    if (accepted)
        word_flip(list->accepted, word);
    Suffix *suffixes = &list->suffixes[(size_t)word * list->lengths];
    suffixes[0] = (Suffix){list->inputs, 0, list->count - 1};
    bool shared = word > 0;
    for (; step; step = tree->steps[step].parent) {
        uint32_t input = tree->steps[step].input;
        length++;
        shared = shared && list->words[word - 1].length >= length &&
                 word_suffix(list, word - 1, length)->input == input;
        suffixes[length] = (Suffix){input, shared ? word_suffix(list, word - 1, length)->first : word, word};
        word_flip(&list->begin_on[((size_t)length * list->inputs + input) * list->blocks], word);
    }
    list->words[word] = (LabelledWord){length, accepted};
}

static void find_last_sharers(WordList *list)
{
    for (uint32_t word = list->count - 1; word > 0; word--) {
        Suffix *suffixes = &list->suffixes[(size_t)word * list->lengths], *before = suffixes - list->lengths;
        for (uint32_t length = 1; length <= list->words[word].length && suffixes[length].first < word;
             length++)
            before[length].last = suffixes[length].last;
    }
}

static bool suits(const SampleTree *tree, uint32_t lengths)
{
    if (tree->prefixes->kind != KIND_DFA || tree->model->noisy || tree->mass[0] > MOST_WORDS ||
        (uint64_t)lengths * tree->inputs > MOST_LETTERS)
        return false;
    /* An individual has to follow the unlabelled words too. */
    for (uint32_t step = 0; step < tree->size; step++)
        if (!tree->mass[step])
            return false;
    return true;
}

WordList *word_list_new(const SampleTree *tree)
{
    uint32_t count = tree->mass[0], lengths = tree_depth(tree->prefixes) + 1;
    if (!suits(tree, lengths))
        return NULL;
    uint32_t blocks = (count + WORDS_PER_BLOCK - 1) / WORDS_PER_BLOCK;
    WordList *list = g_new(WordList, 1);
    *list = (WordList){
        .prefixes = tree->prefixes,
        .count = count,
        .blocks = blocks,
        .inputs = tree->inputs,
        .lengths = lengths,
        .words = g_new(LabelledWord, count),
        .suffixes = g_new(Suffix, (size_t)count * lengths),
    };
    list->accepted = word_sets_new(list, 1);
    list->begin_on = word_sets_new(list, (size_t)lengths * tree->inputs);
    g_autoptr(GArray) ends = g_array_new(false, false, sizeof(uint32_t));
    for (uint32_t step = 0; step < tree->size; step++)
        if (tree->steps[step].label != NONE)
            g_array_append_val(ends, step);
    g_array_sort_with_data(ends, compare_backwards, tree->steps);
    for (uint32_t word = 0; word < count; word++)
        spell(list, tree, word, g_array_index(ends, uint32_t, word));
    find_last_sharers(list);
    return list;
}

void word_list_free(WordList *list)
{
    if (!list)
        return;
    g_free(list->words);
    g_free(list->suffixes);
    free(list->accepted);
    free(list->begin_on);
    g_free(list);
}
