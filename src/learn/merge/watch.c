#include "learn/merge/watch.h"

#include <string.h>

/* Past this many watchers, all scores go stale and the lists start again. */
enum { LEAST_CAPACITY = 1 << 16, CAPACITY_PER_NODE = 32, MOST_CAPACITY = 1 << 24 };

typedef struct {
    uint32_t blue, next;
} Watcher;

/* A node is the place of its own tree while it is blue, and of its missing labels once it is red. As many
 * places again are shared by the missing transitions. */
struct Watch {
    Fold *fold;
    void (*make_stale)(uint32_t blue, void *context);
    void *context;
    uint32_t *first; /* by place; 0 ends a list */
    Watcher *watchers;
    uint32_t count, capacity;
};

Watch *watch_new(Fold *fold, void (*make_stale)(uint32_t blue, void *context), void *context)
{
    size_t nodes = fold->tree->nodes;
    uint32_t capacity = MIN(LEAST_CAPACITY + CAPACITY_PER_NODE * nodes, MOST_CAPACITY);
    Watch *watch = g_new(Watch, 1);
    *watch = (Watch){fold, make_stale, context, g_new0(uint32_t, 2 * nodes), g_new(Watcher, capacity),
                     1,    capacity};
    watch->watchers[0] = (Watcher){0};
    return watch;
}

void watch_free(Watch *watch)
{
    if (!watch)
        return;
    g_free(watch->first);
    g_free(watch->watchers);
    g_free(watch);
}

/* Has `blue` watch a place; or, for blue 0, alerts those that do. */
static inline void touch(Watch *watch, uint32_t place, uint32_t blue)
{
    uint32_t *first = &watch->first[place];
    if (!blue) {
        for (; *first; *first = watch->watchers[*first].next)
            watch->make_stale(watch->watchers[*first].blue, watch->context);
    } else if (watch->watchers[*first].blue != blue && watch->count < watch->capacity) {
        watch->watchers[watch->count] = (Watcher){blue, *first};
        *first = watch->count++;
    }
}

/* Touches the places where the last test left the states. */
static inline void touch_exits(Watch *watch, uint32_t blue)
{
    const Fold *fold = watch->fold;
    const FoldLink *links = fold->links;
    uint32_t nodes = fold->tree->nodes;
    bool mealy = fold->tree->kind == KIND_MEALY;
    touch(watch, fold->queue[0].gone, blue);
    for (const FoldPair *pair = fold->queue; pair < fold->queue + fold->tested_pairs; pair++) {
        uint32_t state = fold->state[pair->kept];
        if (state == NONE)
            continue;
        if (!mealy && links[pair->kept].label == NONE)
            touch(watch, pair->kept, blue);
        for (uint32_t link = fold->first_link[pair->gone]; link != NONE; link = links[link].sibling) {
            uint32_t input = links[link].input, twin = fold->link_of[state][input];
            if (twin == NONE) {
                touch(watch, nodes + (state * fold->tree->inputs->size + input) % nodes, blue);
                continue;
            }
            if (fold->state[links[twin].next] == NONE)
                touch(watch, twin, blue);
            if (mealy && links[twin].label == NONE)
                touch(watch, pair->kept, blue);
        }
    }
}

void watch_note_test(Watch *watch, uint32_t blue)
{
    if (watch->count < watch->capacity)
        touch_exits(watch, blue);
}

void watch_note_promotion(Watch *watch, uint32_t blue)
{
    touch(watch, watch->fold->blue[blue].node, 0);
}

void watch_note_merge(Watch *watch, uint32_t state, uint32_t blue)
{
    Fold *fold = watch->fold;
    if (watch->count < watch->capacity) {
        fold_test(fold, state, blue);
        touch_exits(watch, 0);
        return;
    }
    for (uint32_t other = fold_first_blue(fold); other; other = fold->blue[other].later)
        watch->make_stale(other, watch->context);
    memset(watch->first, 0, 2 * sizeof *watch->first * fold->tree->nodes);
    watch->count = 1;
}
