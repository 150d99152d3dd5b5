#include "automata/restarting/instruction_index.h"

/* Most windows match nothing, and an empty bucket is the quickest way to learn that. */
enum { BUCKETS_PER_INSTRUCTION = 16 };

void instruction_index_build(InstructionIndex *index, const RestartingAutomaton *automaton)
{
    uint32_t capacity = 16;
    while (capacity < automaton->count)
        capacity *= 2;
    uint32_t buckets = capacity * BUCKETS_PER_INSTRUCTION;
    if (capacity > index->capacity) {
        index->capacity = capacity;
        index->entries = g_renew(IndexEntry, index->entries, capacity);
        index->buckets = g_renew(uint32_t, index->buckets, buckets);
    }
    index->shift = 64 - (uint32_t)__builtin_ctz(buckets);
    memset(index->buckets, 0xff, buckets * sizeof *index->buckets);
    index->has_choice = false;
    for (uint32_t i = 0; i < automaton->count; i++) {
        const Instruction *instruction = &automaton->instructions[i];
        uint32_t kept = window_length(instruction->replacement);
        IndexEntry *entry = &index->entries[i];
        *entry = (IndexEntry){*instruction, NONE, NONE, kept, window_length(instruction->window) - kept};
        uint32_t first = instruction_index_find(index, instruction->state, instruction->window);
        uint32_t *link = first == NONE
                             ? instruction_index_bucket(index, instruction->state, instruction->window)
                             : &index->entries[first].alternative;
        *(first == NONE ? &entry->collision : &entry->alternative) = *link;
        *link = i;
        index->has_choice |= first != NONE;
    }
}

void instruction_index_clear(InstructionIndex *index)
{
    g_free(index->entries);
    g_free(index->buckets);
    *index = (InstructionIndex){0};
}
