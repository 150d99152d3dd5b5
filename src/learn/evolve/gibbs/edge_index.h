#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint32_t node, input, chain;
} EdgeKey;

/* Numbers the edges of a changing graph. With few inputs, every node has a number for each. With many, a
 * hash table hands numbers out, so that memory follows the edges that exist. Nodes count from 1, and edge 0
 * is never in use. */
typedef struct {
    uint32_t row;      /* numbers for each node; 0 when hashing */
    size_t capacity;   /* all numbers are below it */
    uint32_t *buckets; /* by hash */
    EdgeKey *keys;     /* by edge */
    uint32_t shift, end, spare;
} EdgeIndex;

void edge_index_init(EdgeIndex *index, size_t nodes, uint32_t inputs, uint32_t edges);
void edge_index_clear(EdgeIndex *index);

static inline uint32_t *edge_index_bucket(const EdgeIndex *index, uint32_t node, uint32_t input)
{
    return &index->buckets[((uint64_t)input << 32 | node) * 0x9e3779b97f4a7c15U >> index->shift];
}

/* For an edge that does not exist, a number that is not in use. */
static inline uint32_t edge_index_find(const EdgeIndex *index, uint32_t node, uint32_t input)
{
    if (index->row)
        return node * index->row + input;
    uint32_t edge = *edge_index_bucket(index, node, input);
    while (edge && (index->keys[edge].node != node || index->keys[edge].input != input))
        edge = index->keys[edge].chain;
    return edge;
}

/* The edge must not exist yet. */
uint32_t edge_index_insert_hashed(EdgeIndex *index, uint32_t node, uint32_t input);
void edge_index_remove_hashed(EdgeIndex *index, uint32_t edge);

static inline uint32_t edge_index_obtain(EdgeIndex *index, uint32_t node, uint32_t input)
{
    uint32_t edge = edge_index_find(index, node, input);
    return edge ? edge : edge_index_insert_hashed(index, node, input);
}

static inline void edge_index_release(EdgeIndex *index, uint32_t edge)
{
    if (!index->row)
        edge_index_remove_hashed(index, edge);
}
