#include "learn/evolve/ranking.h"

#include <stdlib.h>

size_t ranking_select(Ranked *entries, size_t count, size_t wanted)
{
    if (wanted > count)
        wanted = count;
    ptrdiff_t goal = (ptrdiff_t)wanted - 1, low = 0, high = (ptrdiff_t)count - 1;
    while (low < high && low <= goal && goal <= high) {
        int64_t pivot = entries[low + (high - low) / 2].key;
        ptrdiff_t left = low, right = high;
        while (left <= right) {
            while (entries[left].key > pivot)
                left++;
            while (entries[right].key < pivot)
                right--;
            if (left <= right) {
                Ranked swapped = entries[left];
                entries[left++] = entries[right];
                entries[right--] = swapped;
            }
        }
        if (goal <= right)
            high = right;
        else
            low = left;
    }
    return wanted;
}

static int compare(const void *first, const void *second)
{
    const Ranked *a = first, *b = second;
    if (a->key != b->key)
        return a->key > b->key ? -1 : 1;
    if (a->item != b->item)
        return a->item < b->item ? -1 : 1;
    return (a->detail > b->detail) - (a->detail < b->detail);
}

void ranking_sort(Ranked *entries, size_t count)
{
    if (count > 1)
        qsort(entries, count, sizeof *entries, compare);
}
