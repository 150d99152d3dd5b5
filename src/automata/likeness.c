#include "automata/likeness.h"

enum { MOST_EXAMPLES = 24 }; /* of states, and of inputs */

/* In place of a target. */
#define STAYS (NONE - 1)

typedef struct {
    uint32_t target, output;
} Move;

/* The rows or the columns of the table. Evenly spaced ones serve as examples. */
typedef struct {
    const Move *moves;
    size_t count, spacing; /* of its lines, and from one to the next */
    size_t length, stride; /* of a line, and from one of its cells to the next */
} Axis;

static size_t examples_of(const Axis *axis)
{
    return MIN(axis->count, MOST_EXAMPLES);
}

static Move example_at(const Axis *axis, size_t example, size_t cell)
{
    return axis->moves[example * axis->count / examples_of(axis) * axis->spacing + cell * axis->stride];
}

/* How strongly each example votes on a line: the fourth power of how far the two agree. */
static void weigh_examples(const Axis *axis, size_t line, float *weights)
{
    for (size_t example = 0; example < examples_of(axis); example++) {
        float agreement = 1, compared = 2;
        for (size_t cell = 0; cell < axis->length; cell += 1 + axis->length / (4 * (size_t)MOST_EXAMPLES)) {
            Move own = axis->moves[line * axis->spacing + cell * axis->stride];
            Move other = own.target == NONE ? own : example_at(axis, example, cell);
            if (other.target == NONE)
                continue;
            compared++;
            agreement += own.output != other.output ? 0 : own.target == other.target ? 1 : 0.7F;
        }
        float share = agreement / compared;
        weights[example] = share * share * share * share;
    }
}

typedef struct {
    Move move;
    float weight;
} Vote;

static size_t cast_votes(const Axis *axis, size_t cell, const float *weights, Vote *votes, size_t count)
{
    for (size_t example = 0; example < examples_of(axis); example++) {
        Move move = example_at(axis, example, cell);
        if (move.target == NONE)
            continue;
        size_t i = 0;
        while (i < count && (votes[i].move.target != move.target || votes[i].move.output != move.output))
            i++;
        if (i == count)
            votes[count++] = (Vote){move, 0};
        votes[i].weight += weights[example];
    }
    return count;
}

/* The output comes first, since a wrong one is sure to show. */
static Move elect(const Vote *votes, size_t count)
{
    Vote best = {{STAYS, NONE}, 0};
    float most = 0;
    for (const Vote *vote = votes; vote < votes + count; vote++) {
        float for_output = 0;
        for (const Vote *other = votes; other < votes + count; other++)
            for_output += other->move.output == vote->move.output ? other->weight : 0;
        if (for_output > most || (for_output == most && vote->weight > best.weight)) {
            most = for_output;
            best = *vote;
        }
    }
    return best.move;
}

void likeness_fill(const Machine *known, Machine *copy)
{
    size_t inputs = known->inputs->size;
    g_autofree Move *moves = g_new0(Move, machine_transitions(known));
    for (size_t transition = 0; transition < machine_transitions(known); transition++)
        moves[transition] =
            (Move){known->next[transition] == transition / inputs ? STAYS : known->next[transition],
                   machine_step_output(known, transition)};
    Axis rows = {moves, known->states, inputs, inputs, 1},
         columns = {moves, inputs, 1, known->states, inputs};
    g_autofree float *by_input = g_new0(float, inputs *examples_of(&columns));
    for (size_t input = 0; input < inputs; input++)
        weigh_examples(&columns, input, by_input + input * examples_of(&columns));
    for (uint32_t state = 0; state < known->states; state++) {
        float by_state[MOST_EXAMPLES];
        bool weighed = false;
        for (size_t input = 0, transition = state * inputs; input < inputs; input++, transition++) {
            if (moves[transition].target != NONE)
                continue;
            if (!weighed)
                weigh_examples(&rows, state, by_state);
            weighed = true;
            Vote votes[2 * MOST_EXAMPLES];
            size_t count = cast_votes(&rows, input, by_state, votes, 0);
            Move move = elect(
                votes, cast_votes(&columns, state, by_input + input * examples_of(&columns), votes, count));
            copy->next[transition] = move.target == STAYS ? state : move.target;
            if (known->kind == KIND_MEALY)
                copy->output[transition] = move.output;
        }
    }
}
