#include "automata/restarting/derivations.h"

struct Derivations {
    const Grammar *grammar;
    const NormalRule *rules;
    double (*counts)[LONGEST_DERIVED_WORD + 1]; /* of derivations, by variable and length */
    Positions *ends; /* by start and variable: where a piece of the word that the variable derives can end */
};

/* Counts are capped where they are multiplied, so that a very ambiguous grammar cannot overflow them. */
static double split_weight(const Derivations *derivations, NormalRule rule, uint32_t split, uint32_t length)
{
    const double cap = 1e150;
    return MIN(derivations->counts[rule.first][split], cap) *
           MIN(derivations->counts[rule.second][length - split], cap);
}

Derivations *derivations_new(const Grammar *grammar)
{
    Derivations *derivations = g_new0(Derivations, 1);
    derivations->grammar = grammar;
    derivations->rules = (const NormalRule *)grammar->normal_rules->data;
    derivations->counts = g_malloc0_n(grammar->normal_variables, sizeof *derivations->counts);
    derivations->ends = g_new(Positions, (size_t)(LONGEST_DERIVED_WORD + 1) * grammar->normal_variables);
    for (uint32_t length = 1; length <= LONGEST_DERIVED_WORD; length++)
        for (uint32_t r = 0; r < grammar->normal_rules->len; r++) {
            NormalRule rule = derivations->rules[r];
            double *count = &derivations->counts[rule.variable][length];
            *count += rule.second == NONE && length == 1;
            for (uint32_t split = 1; rule.second != NONE && split < length; split++)
                *count += split_weight(derivations, rule, split, length);
        }
    return derivations;
}

void derivations_free(Derivations *derivations)
{
    if (!derivations)
        return;
    g_free(derivations->counts);
    g_free(derivations->ends);
    g_free(derivations);
}

/* Cocke, Younger and Kasami's algorithm from right to left, visiting only pieces that something derives. */
bool derivations_recognise(Derivations *derivations, Word word)
{
    g_assert(word.length <= LONGEST_DERIVED_WORD);
    if (!derivations_exist(derivations, word.length) || !word.length)
        return derivations_exist(derivations, word.length);
    const size_t variables = derivations->grammar->normal_variables;
    const NormalRule *first = derivations->rules, *last = first + derivations->grammar->normal_rules->len;
    memset(derivations->ends, 0, (word.length + 1) * variables * sizeof(Positions));
    for (uint32_t start = word.length; start--;) {
        Positions *ends = derivations->ends + start * variables, pending = (Positions)2 << start;
        for (const NormalRule *rule = first; rule < last; rule++)
            if (rule->second == NONE && rule->first == word.letters[start])
                ends[rule->variable] = pending;
        for (; pending; pending &= pending - 1) {
            uint32_t middle = first_position(pending);
            const Positions *onward = derivations->ends + middle * variables, bit = pending & -pending;
            for (const NormalRule *rule = first; rule < last; rule++)
                if (rule->second != NONE && (ends[rule->first] & bit)) {
                    ends[rule->variable] |= onward[rule->second];
                    pending |= onward[rule->second];
                }
        }
    }
    return derivations->ends[0] >> word.length & 1;
}

bool derivations_exist(const Derivations *derivations, uint32_t length)
{
    return length ? derivations->counts[0][length] > 0 : derivations->grammar->derives_empty_word;
}

static void derive(const Derivations *derivations, uint32_t variable, uint32_t length, Random *random,
                   uint8_t *letters)
{
    const uint32_t *first_rule = &derivations->grammar->first_rule[variable];
    double left = random_fraction(random) * derivations->counts[variable][length];
    NormalRule chosen = {0};
    uint32_t chosen_split = 0;
    for (uint32_t r = first_rule[0]; r < first_rule[1] && left >= 0; r++) {
        NormalRule rule = derivations->rules[r];
        if (rule.second == NONE && length == 1) {
            *letters = rule.first;
            left--;
        }
        for (uint32_t split = 1; rule.second != NONE && split < length && left >= 0; split++) {
            double weight = split_weight(derivations, rule, split, length);
            if (weight > 0) {
                chosen = rule;
                chosen_split = split;
                left -= weight;
            }
        }
    }
    if (chosen_split) {
        derive(derivations, chosen.first, chosen_split, random, letters);
        derive(derivations, chosen.second, length - chosen_split, random, letters + chosen_split);
    }
}

void derivations_draw(const Derivations *derivations, uint32_t length, Random *random, uint8_t *letters)
{
    if (length)
        derive(derivations, 0, length, random, letters);
}

/* The first set bit in [from, end), or `end`. */
static uint64_t next_bit(const uint64_t *bits, uint64_t from, uint64_t end)
{
    for (; from < end; from += 64 - from % 64)
        if (bits[from / 64] >> from % 64)
            return MIN(end, from + __builtin_ctzll(bits[from / 64] >> from % 64));
    return end;
}

/* Adds to `whole` each word of `heads` with `split` letters, followed by each of `tails` with the rest. */
static void concatenate(uint64_t *whole, const uint64_t *heads, const uint64_t *tails, const uint64_t *start,
                        uint32_t split, uint32_t length)
{
    uint64_t head = start[split], heads_end = start[split + 1];
    uint64_t first_tail = start[length - split], tails_end = start[length - split + 1];
    for (; (head = next_bit(heads, head, heads_end)) < heads_end; head++) {
        uint64_t base = start[length] + (head - start[split]) * (tails_end - first_tail);
        for (uint64_t tail = first_tail; (tail = next_bit(tails, tail, tails_end)) < tails_end; tail++)
            set_bit(whole, base + tail - first_tail);
    }
}

uint64_t *derivations_list(const Derivations *derivations, uint32_t longest)
{
    const Grammar *grammar = derivations->grammar;
    uint64_t start[LONGEST_DERIVED_WORD + 2] = {0}; /* by length, the number of its first word */
    for (uint32_t length = 0; length <= longest; length++)
        start[length + 1] = words_up_to(grammar->alphabet->size, length);
    g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func(g_free);
    for (uint32_t variable = 0; variable < grammar->normal_variables; variable++)
        g_ptr_array_add(lists, g_new0(uint64_t, start[longest + 1] / 64 + 1));
    uint64_t **words = (uint64_t **)lists->pdata;
    for (uint32_t length = 1; length <= longest; length++)
        for (uint32_t r = 0; r < grammar->normal_rules->len; r++) {
            NormalRule rule = derivations->rules[r];
            if (rule.second == NONE && length == 1)
                set_bit(words[rule.variable], 1 + rule.first - FIRST_LETTER);
            for (uint32_t split = 1; rule.second != NONE && split < length; split++)
                if (split_weight(derivations, rule, split, length) > 0)
                    concatenate(words[rule.variable], words[rule.first], words[rule.second], start, split,
                                length);
        }
    words[0][0] |= grammar->derives_empty_word;
    return g_steal_pointer(&words[0]);
}
