#include "learn/evolve/beam/endings.h"

#include "learn/evolve/constants.h"

/* A labelled word, read backwards as far as `node`. */
typedef struct {
    uint32_t node;
    Tail tail;
} PlacedTail;

static void weigh_nodes(Endings *endings)
{
    const PrefixTree *prefixes = endings->prefixes;
    for (uint32_t node = prefixes->nodes; node--;) {
        endings->mass[node] += prefixes->label[node] != NONE;
        if (node)
            endings->mass[prefixes->parent[node]] += endings->mass[node];
    }
}

static void lay_out(Endings *endings)
{
    uint64_t room = CLAMP((uint64_t)endings->mass[0] * TAILS_PER_WORD, FEWEST_TAILS, MOST_TAILS);
    for (Tail span = 2; endings->lengths < MOST_ENDING_LENGTHS; span *= endings->inputs) {
        /* No copy of a span may straddle two limbs, unless it fills them. */
        Tail limbs = (span + LIMB_BITS - 1) / LIMB_BITS,
             end = endings->start[endings->lengths] + limbs * LIMB_BITS;
        if (end > room)
            break;
        span = span < LIMB_BITS ? 1U << g_bit_storage(span - 1) : limbs * LIMB_BITS;
        endings->span[endings->lengths++] = span;
        endings->start[endings->lengths] = end;
    }
}

/* Reads all words backwards, a symbol at a time. */
static GArray *place_tails(const Endings *endings)
{
    const PrefixTree *prefixes = endings->prefixes;
    GArray *placed = g_array_new(false, false, sizeof(PlacedTail));
    for (uint32_t node = 0; node < prefixes->nodes; node++)
        if (prefixes->label[node] != NONE)
            g_array_append_val(placed, ((PlacedTail){node, prefix_tree_output(prefixes, node) == ACCEPT}));
    for (uint32_t length = 0, done = 0; length + 1 < endings->lengths; length++)
        for (uint32_t end = placed->len; done < end; done++) {
            PlacedTail at = g_array_index(placed, PlacedTail, done);
            if (!at.node)
                continue;
            Tail longer = at.tail - endings->start[length] + endings->start[length + 1] +
                          prefixes->input[at.node] * endings->span[length];
            g_array_append_val(placed, ((PlacedTail){prefixes->parent[at.node], longer}));
        }
    return placed;
}

static void sort_by_node(Endings *endings, const GArray *placed)
{
    for (uint32_t i = 0; i < placed->len; i++)
        endings->first[g_array_index(placed, PlacedTail, i).node]++;
    for (uint32_t node = 1; node <= endings->prefixes->nodes; node++)
        endings->first[node] += endings->first[node - 1];
    endings->tails = g_new(Tail, placed->len);
    for (uint32_t i = placed->len; i--;) {
        PlacedTail at = g_array_index(placed, PlacedTail, i);
        endings->tails[--endings->first[at.node]] = at.tail;
    }
}

/* Words with the same ending often end in the same state anyway, so agreeing on the label that is usual for
 * it says little. Its chance is that of the ending one shorter, moved by its own words against as many
 * made-up ones as the target has states: each symbol joins two runs once in that many times. */
static void weigh_meetings(Endings *endings, const BitTables *tables, const GArray *placed, uint32_t states)
{
    size_t tails = endings->start[endings->lengths];
    g_autofree uint64_t *words = g_new0(uint64_t, tails), *chance = g_new0(uint64_t, tails);
    for (uint32_t i = 0; i < placed->len; i++)
        words[g_array_index(placed, PlacedTail, i).tail]++;
    for (Tail tail = 0; tail < 2; tail++)
        chance[tail] = CERTAINTY * words[tail] / endings->mass[0];
    for (uint32_t length = 0; length + 1 < endings->lengths; length++)
        for (Tail place = 0; place < endings->inputs * endings->span[length]; place++) {
            Tail tail = endings->start[length + 1] + place;
            uint64_t all = words[tail] + words[tail ^ 1];
            uint64_t shorter = chance[endings->start[length] + place % endings->span[length]];
            chance[tail] = all < FEWEST_SHARERS
                               ? shorter
                               : (CERTAINTY * words[tail] + states * shorter) / (all + states);
        }
    endings->evidence = g_new(uint8_t, tails);
    for (Tail tail = 0; tail < tails; tail++) {
        uint64_t agreeing = (chance[tail] * states + CERTAINTY * UNSEEN_JOINS) / (states + UNSEEN_JOINS);
        endings->evidence[tail] =
            CLAMP((bits_of_chance(tables, agreeing) * PAIR_BIT + BIT / 2) / BIT, 1, SUREST_PAIR);
    }
}

bool endings_suit(const SampleTree *tree)
{
    return tree->prefixes->kind == KIND_DFA && !tree->model->noisy && tree->prefixes->label_count == 2 &&
           tree->inputs <= MOST_CORE_INPUTS;
}

Endings *endings_new(const SampleTree *tree, uint32_t states)
{
    const PrefixTree *prefixes = tree->prefixes;
    Endings *endings = g_new(Endings, 1);
    *endings = (Endings){
        .prefixes = prefixes,
        .inputs = tree->inputs,
        .mass = g_new0(uint32_t, prefixes->nodes),
        .first = g_new0(size_t, prefixes->nodes + 1),
    };
    weigh_nodes(endings);
    lay_out(endings);
    g_autoptr(GArray) placed = place_tails(endings);
    sort_by_node(endings, placed);
    weigh_meetings(endings, &tree->model->tables, placed, states);
    return endings;
}

void endings_free(Endings *endings)
{
    if (!endings)
        return;
    g_free(endings->mass);
    g_free(endings->first);
    g_free(endings->tails);
    g_free(endings->evidence);
    g_free(endings);
}
