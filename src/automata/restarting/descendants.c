/* Restarts that only delete leave a subsequence of the tape, which is a path through the tape's cells. So we
 * keep a graph of which cells can become neighbours, run the automaton along all its paths, and add the edges
 * that restarts make, until there are no new ones. Every descendant is then a path, and if no path is
 * accepted, neither is the word. */
#include "automata/restarting/descendants.h"

enum { MOST_CELLS = 128, MOST_VISITS = 200000 };

/* As in a Window, a byte for each cell in sight: its position + 1. Both fields are wide, so that the bytes of
 * a Place can serve as its key. */
typedef struct {
    uint64_t cells, state;
} Place;

typedef struct {
    const RestartingAutomaton *automaton;
    const InstructionIndex *index;
    uint8_t tape[MOST_CELLS];
    Positions next[MOST_CELLS], previous[MOST_CELLS];
    Lexicon places; /* reached in this pass, and its queue */
    uint32_t visits;
    bool grew;
} Graph;

static Positions only(uint32_t cell)
{
    return (Positions)1 << cell;
}

static void join(Graph *graph, Positions from, Positions to)
{
    for (Positions rest = from; rest; rest &= rest - 1) {
        graph->grew |= (to & ~graph->next[first_position(rest)]) != 0;
        graph->next[first_position(rest)] |= to;
    }
    for (Positions rest = to; rest; rest &= rest - 1)
        graph->previous[first_position(rest)] |= from;
}

/* Reaches each place whose window starts with these cells, or with one of `onward` if there are none. */
static void reach(Graph *graph, Place place, Positions onward)
{
    uint32_t length = window_length(place.cells);
    if (++graph->visits > MOST_VISITS)
        return;
    if (!onward || length > graph->automaton->lookahead) {
        lexicon_add(&graph->places, (Word){(const uint8_t *)&place, sizeof place});
        return;
    }
    for (; onward; onward &= onward - 1) {
        uint64_t cell = first_position(onward);
        reach(graph, (Place){place.cells | (cell + 1) << 8 * length, place.state}, graph->next[cell]);
    }
}

/* Returns false if the restart does more than delete. */
static bool restart(Graph *graph, Place place, Window replacement)
{
    Positions left = graph->previous[window_at(place.cells, 0) - 1];
    for (uint64_t cells = place.cells; cells; cells >>= 8) {
        uint32_t cell = window_at(cells, 0) - 1;
        if (graph->tape[cell] == window_at(replacement, 0)) {
            join(graph, left, only(cell));
            left = only(cell);
            replacement >>= 8;
        }
    }
    join(graph, left, graph->next[window_last(place.cells) - 1]);
    return !replacement;
}

/* Returns false if an instruction that applies here might lead to acceptance. */
static bool visit(Graph *graph, Place place)
{
    Window window = 0;
    for (uint32_t i = window_length(place.cells); i--;)
        window = window << 8 | graph->tape[window_at(place.cells, i) - 1];
    const IndexEntry *entries = graph->index->entries;
    uint32_t at = instruction_index_find(graph->index, place.state, window);
    do {
        uint32_t action =
            at == NONE ? graph->automaton->defaults[place.state] : entries[at].instruction.action;
        if (action == ACTION_ACCEPT ||
            (action == ACTION_RESTART && !restart(graph, place, entries[at].instruction.replacement)))
            return false;
        if (action < ACTION_ACCEPT && window != RIGHT_END)
            reach(graph, (Place){place.cells >> 8, action}, graph->next[window_last(place.cells) - 1]);
    } while (at != NONE && (at = entries[at].alternative) != NONE);
    return true;
}

bool descendants_all_rejected(const RestartingAutomaton *automaton, const InstructionIndex *index, Word word)
{
    if (word.length > MOST_CELLS - 2)
        return false;
    Graph graph = {automaton, index};
    for (uint32_t cell = 0; cell <= word.length; cell++) {
        graph.tape[cell] = cell ? word.letters[cell - 1] : LEFT_END;
        join(&graph, only(cell), only(cell + 1));
    }
    graph.tape[word.length + 1] = RIGHT_END;
    bool rejected = true;
    while (rejected && graph.grew) {
        graph.grew = false;
        lexicon_reset(&graph.places);
        reach(&graph, (Place){0}, only(0));
        for (uint32_t i = 0; rejected && i < graph.places.words.count; i++) {
            Place place;
            memcpy(&place, words_at(&graph.places.words, i).letters, sizeof place);
            rejected = visit(&graph, place);
        }
        rejected &= graph.visits <= MOST_VISITS;
    }
    lexicon_clear(&graph.places);
    return rejected;
}
