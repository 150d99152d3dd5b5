#include "automata/sample_order.h"

#include <stdlib.h>
#include <string.h>

enum { FEWEST_FOR_RADIX_SORT = 128 };

/* Sequences are compared by keys that pack as many inputs as fit, so most comparisons touch no steps. */
typedef struct __attribute__((packed, aligned(4))) {
    uint64_t key;
    uint32_t sequence;
} Entry;

/* Entries that agree on their first `depth` inputs. */
typedef struct {
    uint32_t first, count, depth;
} Range;

static int compare_keys(const void *left, const void *right)
{
    const Entry *a = left, *b = right;
    return (a->key > b->key) - (a->key < b->key);
}

/* A radix sort is ten times as fast as qsort here. */
static void sort_by_keys(Entry *entries, uint32_t count)
{
    if (count < FEWEST_FOR_RADIX_SORT) {
        qsort(entries, count, sizeof *entries, compare_keys);
        return;
    }
    uint64_t varying = 0;
    for (uint32_t i = 0; i < count; i++)
        varying |= entries[i].key ^ entries->key;
    g_autofree Entry *spare = g_new(Entry, count);
    Entry *from = entries, *to = spare;
    for (int shift = 0; shift < 64; shift += 8) {
        if (!(uint8_t)(varying >> shift))
            continue;
        uint32_t next[256 + 1] = {0};
        for (uint32_t i = 0; i < count; i++)
            next[(uint8_t)(from[i].key >> shift) + 1]++;
        for (int byte = 1; byte < 256; byte++)
            next[byte] += next[byte - 1];
        for (uint32_t i = 0; i < count; i++)
            to[next[(uint8_t)(from[i].key >> shift)]++] = from[i];
        Entry *sorted = to;
        to = from;
        from = sorted;
    }
    memmove(entries, from, count * sizeof *entries);
}

static int compare_outputs(const void *left, const void *right, void *context)
{
    const Sample *sample = context;
    uint32_t a = ((const Entry *)left)->sequence, b = ((const Entry *)right)->sequence;
    for (uint32_t position = 0; position <= sample_length(sample, a); position++) {
        uint32_t x = *sample_output_at(sample, a, position), y = *sample_output_at(sample, b, position);
        if (x != y)
            return x < y ? -1 : 1;
    }
    return (a > b) - (a < b);
}

/* Zero stands for the end, so a prefix sorts before its extensions. */
static uint64_t pack_inputs(const Sample *sample, uint32_t sequence, uint32_t depth, uint32_t bits)
{
    uint32_t length = sample_length(sample, sequence);
    const uint32_t *input = sample->input;
    size_t step = (size_t)sample->start[sequence] + depth;
    uint64_t key = 0;
    for (uint32_t shift = 64; shift >= bits && depth < length; depth++) {
        shift -= bits;
        key |= (uint64_t)(input[step++] + 1) << shift;
    }
    return key;
}

static void sort_range(const Sample *sample, Entry *all, Range range, uint32_t *shared, GArray *pending)
{
    uint32_t bits = g_bit_storage(sample->inputs->size);
    Entry *entries = all + range.first;
    for (uint32_t i = 0; i < range.count; i++)
        entries[i].key = pack_inputs(sample, entries[i].sequence, range.depth, bits);
    sort_by_keys(entries, range.count);

    uint32_t depth = range.depth + 64 / bits;
    for (uint32_t first = 0, end; first < range.count; first = end) {
        for (end = first + 1; end < range.count && entries[end].key == entries[first].key;)
            end++;
        if (first)
            shared[range.first + first] =
                range.depth + __builtin_clzll(entries[first - 1].key ^ entries[first].key) / bits;
        if (end - first == 1)
            continue;
        Range tied = {range.first + first, end - first, depth};
        uint32_t length = sample_length(sample, entries[first].sequence);
        if (length >= depth) {
            g_array_append_val(pending, tied);
            continue;
        }
        qsort_r(entries + first, tied.count, sizeof *entries, compare_outputs, (void *)sample);
        for (uint32_t i = 1; i < tied.count; i++)
            shared[tied.first + i] = length;
    }
}

uint32_t *sample_order_with_prefixes(const Sample *sample, uint32_t **shared)
{
    *shared = g_new0(uint32_t, sample->sequences + 1);
    g_autofree Entry *entries = g_new(Entry, sample->sequences + 1);
    for (uint32_t sequence = 0; sequence < sample->sequences; sequence++)
        entries[sequence].sequence = sequence;

    g_autoptr(GArray) pending = g_array_new(false, false, sizeof(Range));
    sort_range(sample, entries, (Range){0, sample->sequences, 0}, *shared, pending);
    while (pending->len) {
        Range range = g_array_index(pending, Range, pending->len - 1);
        g_array_set_size(pending, pending->len - 1);
        sort_range(sample, entries, range, *shared, pending);
    }

    uint32_t *order = g_new(uint32_t, sample->sequences + 1);
    for (uint32_t i = 0; i < sample->sequences; i++)
        order[i] = entries[i].sequence;
    return order;
}

uint32_t *sample_order(const Sample *sample)
{
    g_autofree uint32_t *shared = NULL;
    return sample_order_with_prefixes(sample, &shared);
}

uint32_t sample_common_prefix(const Sample *sample, uint32_t a, uint32_t b)
{
    uint32_t limit = MIN(sample_length(sample, a), sample_length(sample, b)), shared = 0;
    while (shared < limit &&
           sample->input[sample->start[a] + shared] == sample->input[sample->start[b] + shared])
        shared++;
    return shared;
}

bool sample_repeats_inputs(const Sample *sample, uint32_t sequence)
{
    uint32_t length = sample_length(sample, sequence);
    return sequence > 0 && sample_length(sample, sequence - 1) == length &&
           sample_common_prefix(sample, sequence - 1, sequence) == length;
}
