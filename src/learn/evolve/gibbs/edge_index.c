#include "learn/evolve/gibbs/edge_index.h"

#include <glib.h>

enum { LONGEST_ROW = 16 };

void edge_index_init(EdgeIndex *index, size_t nodes, uint32_t inputs, uint32_t edges)
{
    if (inputs <= LONGEST_ROW && nodes * inputs <= UINT32_MAX) {
        *index = (EdgeIndex){.row = MAX(inputs, 1), .capacity = nodes * MAX(inputs, 1)};
        return;
    }
    uint32_t width = g_bit_storage(edges) + 1;
    *index = (EdgeIndex){
        .capacity = (size_t)edges + 1,
        .buckets = g_new0(uint32_t, (size_t)1 << width),
        .keys = g_new0(EdgeKey, (size_t)edges + 1),
        .shift = 64 - width,
    };
}

void edge_index_clear(EdgeIndex *index)
{
    g_free(index->buckets);
    g_free(index->keys);
}

uint32_t edge_index_insert_hashed(EdgeIndex *index, uint32_t node, uint32_t input)
{
    uint32_t edge = index->spare ? index->spare : ++index->end;
    if (index->spare)
        index->spare = index->keys[edge].chain;
    uint32_t *bucket = edge_index_bucket(index, node, input);
    index->keys[edge] = (EdgeKey){node, input, *bucket};
    *bucket = edge;
    return edge;
}

void edge_index_remove_hashed(EdgeIndex *index, uint32_t edge)
{
    EdgeKey *key = &index->keys[edge];
    uint32_t *link = edge_index_bucket(index, key->node, key->input);
    while (*link != edge)
        link = &index->keys[*link].chain;
    *link = key->chain;
    key->chain = index->spare;
    index->spare = edge;
}
