#include "learn/ga/kernel/tape.h"

#include "learn/ga/kernel/allocate.h"

#define UNKNOWN UINT32_MAX

/* Leaves output symbols in `seen`. */
static void copy_steps(Tape *tape, const TapeSource *source)
{
    for (uint32_t sequence = 0; sequence < source->sequences; sequence++) {
        uint32_t first = source->start[sequence], length = source->start[sequence + 1] - first;
        uint32_t *seen = tape->seen + tape->steps;
        if (length) {
            memcpy(tape->input + tape->steps, source->input + first, length * sizeof *seen);
            memcpy(seen + source->moore, source->output + first, length * sizeof *seen);
        }
        if (source->moore) {
            seen[0] = source->initial_output[sequence];
            tape->input[tape->steps + length++] = 0;
        }
        while (length && seen[length - 1] == UNKNOWN)
            length--;
        if (length > tape->longest)
            tape->longest = length;
        if (length)
            tape->start[++tape->sequences] = tape->steps += length;
    }
}

static uint32_t column_of(const Tape *tape, uint32_t step)
{
    return tape->moore ? 0 : tape->input[step];
}

/* The steps with known outputs, by a counting sort on them. */
static uint32_t *steps_by_output(Tape *tape, uint32_t outputs)
{
    uint32_t *place = allocate((size_t)outputs + 1, sizeof *place);
    for (uint32_t step = 0; step < tape->steps; step++)
        if (tape->seen[step] != UNKNOWN)
            place[tape->seen[step] + 1]++;
    for (uint32_t output = 0; output < outputs; output++)
        place[output + 1] += place[output];
    tape->known = place[outputs];
    uint32_t *order = allocate(tape->known, sizeof *order);
    for (uint32_t step = 0; step < tape->steps; step++)
        if (tape->seen[step] != UNKNOWN)
            order[place[tape->seen[step]]++] = step;
    free(place);
    return order;
}

/* Only pairs of column and output that occur get a number, since most of them never do in large alphabets. */
static void number_events(Tape *tape, const TapeSource *source)
{
    uint32_t *order = steps_by_output(tape, source->outputs);
    uint32_t *latest = allocate(tape->columns, sizeof *latest);
    for (uint32_t i = 0; i < tape->known; i++) {
        uint32_t column = column_of(tape, order[i]), mark = tape->seen[order[i]] + 1;
        tape->first_event[column + 1] += latest[column] != mark;
        latest[column] = mark;
    }
    for (uint32_t column = 0; column < tape->columns; column++) {
        latest[column] = tape->first_event[column];
        tape->first_event[column + 1] += tape->first_event[column];
    }
    tape->events = tape->first_event[tape->columns];
    tape->event = allocate((size_t)tape->events + 1, sizeof *tape->event);
    for (uint32_t i = 0; i < tape->known; i++) {
        uint32_t column = column_of(tape, order[i]), symbol = tape->seen[order[i]];
        Observation *event = &tape->event[latest[column]];
        if (event->occurrences && event->symbol != symbol)
            event = &tape->event[++latest[column]];
        uint32_t code = source->pattern_bits ? source->pattern[symbol] : symbol;
        *event = (Observation){column, code, symbol, event->occurrences + 1};
        tape->seen[order[i]] = latest[column];
    }
    for (uint32_t step = 0; step < tape->steps; step++)
        if (tape->seen[step] == UNKNOWN)
            tape->seen[step] = tape->events;
    free(latest);
    free(order);
}

Tape *tape_new(const TapeSource *source)
{
    Tape *tape = allocate(1, sizeof *tape);
    tape->moore = source->moore;
    tape->inputs = source->inputs ? source->inputs : 1;
    tape->columns = source->moore ? 1 : tape->inputs;
    tape->pattern_bits = source->pattern_bits;
    tape->codes = source->pattern_bits ? 1U << source->pattern_bits : source->outputs ? source->outputs : 1;

    size_t steps = source->sequences ? (size_t)source->start[source->sequences] + source->sequences : 0;
    tape->start = allocate((size_t)source->sequences + 1, sizeof *tape->start);
    tape->input = allocate(steps, sizeof *tape->input);
    tape->seen = allocate(steps, sizeof *tape->seen);
    tape->first_event = allocate((size_t)tape->columns + 1, sizeof *tape->first_event);
    copy_steps(tape, source);
    number_events(tape, source);
    return tape;
}

void tape_free(Tape *tape)
{
    free(tape->start);
    free(tape->input);
    free(tape->seen);
    free(tape->event);
    free(tape->first_event);
    free(tape);
}
