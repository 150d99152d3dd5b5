#include "learn/merge/chart.h"

#include "learn/merge/sketch.h"

enum { PLACES_PER_NODE = 8, MOST_PLACES = 1 << 26 };

struct Chart {
    uint32_t *place; /* of the first `nodes` nodes, numbered as in a sketch */
    uint32_t nodes;
    Sketch *words; /* each holds 64 places */
    uint32_t word_count;
};

Chart *chart_new(const PrefixTree *tree)
{
    uint32_t places = 64;
    while (places < MOST_PLACES && places < (uint64_t)PLACES_PER_NODE * tree->nodes)
        places *= 2;
    Chart *chart = g_new(Chart, 1);
    *chart = (Chart){g_new(uint32_t, tree->nodes), 1, g_new0(Sketch, places / 64), places / 64};
    chart->place[0] = 1;
    uint32_t node = 1;
    for (; node < tree->nodes; node++) {
        uint32_t place = 2 * chart->place[tree->parent[node]] + tree->input[node];
        if (place >= places)
            break;
        chart->place[node] = place;
        uint32_t output = prefix_tree_output(tree, node);
        chart->words[place / 64] |= sketch_label((int)(place % 64), output != NONE, output & 1);
    }
    chart->nodes = node;
    return chart;
}

void chart_free(Chart *chart)
{
    if (!chart)
        return;
    g_free(chart->place);
    g_free(chart->words);
    g_free(chart);
}

bool chart_tells_apart(const Chart *chart, uint32_t a, uint32_t b)
{
    if (MAX(a, b) >= chart->nodes)
        return false;
    /* The places six steps below place p fill word p, and each further step doubles start and length. */
    a = chart->place[a];
    b = chart->place[b];
    for (uint32_t length = 1; MAX(a, b) < chart->word_count; a *= 2, b *= 2, length *= 2)
        for (uint32_t i = 0; i < length; i++) {
            Sketch left = chart->words[a + i], right = chart->words[b + i];
            if ((left[0] & right[1]) | (left[1] & right[0]))
                return true;
        }
    return false;
}
