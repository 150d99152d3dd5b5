#include "learn/ga/kernel/lanes.h"

#include "learn/ga/kernel/allocate.h"

uint32_t lanes_estimate_rows(const Tape *tape, bool cut)
{
    uint32_t even = (tape->steps + LANES - 1) / LANES;
    return cut || even > tape->longest ? even : tape->longest;
}

bool lanes_gain_from_cuts(const Tape *tape)
{
    enum { ROWS_TO_PREPARE = 32 }; /* about what finding the lanes' first states costs besides */
    return tape->longest > 2 * (uint64_t)lanes_estimate_rows(tape, true) + ROWS_TO_PREPARE;
}

/* The sequences follow one another, and go on at the top of the next lane. Returns as `assign_lanes` does. */
static size_t *fill_lanes(const Tape *tape, uint32_t *rows)
{
    size_t *first = allocate(tape->sequences, sizeof *first);
    *rows = lanes_estimate_rows(tape, true);
    for (uint32_t sequence = 0; sequence < tape->sequences; sequence++)
        first[sequence] = (size_t)(tape->start[sequence] % *rows) * LANES + tape->start[sequence] / *rows;
    return first;
}

/* Gives each sequence, the longer ones first, to the lane that is shortest so far. Returns, by sequence,
 * `row * LANES + lane` of its first step. */
static size_t *assign_lanes(const Tape *tape, uint32_t *rows)
{
    size_t *first = allocate(tape->sequences, sizeof *first);
    uint32_t filled[LANES] = {0};
    for (uint64_t above = (uint64_t)tape->longest + 1; above > 1; above /= 2)
        for (uint32_t sequence = 0; sequence < tape->sequences; sequence++) {
            uint32_t length = tape->start[sequence + 1] - tape->start[sequence], lane = 0;
            if (length >= above || length < above / 2)
                continue;
            for (uint32_t other = 1; other < LANES; other++)
                lane = filled[other] < filled[lane] ? other : lane;
            first[sequence] = (size_t)filled[lane] * LANES + lane;
            filled[lane] += length;
            *rows = filled[lane] > *rows ? filled[lane] : *rows;
        }
    return first;
}

/* A counting sort of one chunk. `tally` is all 0 before and after. Returns the end of its runs. */
static Run *sort_chunk(const uint32_t *seen, size_t steps, uint32_t unknown, uint32_t *tally, uint16_t *place,
                       Run *run)
{
    uint32_t present[CHUNK_STEPS], kinds = 0, placed = 0;
    for (size_t step = 0; step < steps; step++)
        if (seen[step] != unknown && !tally[seen[step]]++)
            present[kinds++] = seen[step];
    for (uint32_t i = 0; i < kinds; i++) {
        uint32_t length = tally[present[i]];
        for (uint32_t done = 0; done < length; done += MAX_RUN)
            *run++ = (Run){present[i], length - done < MAX_RUN ? length - done : MAX_RUN};
        tally[present[i]] = placed;
        placed += length;
    }
    for (size_t step = 0; step < steps; step++)
        place[step] = (uint16_t)(seen[step] == unknown ? placed : tally[seen[step]]++);
    for (uint32_t i = 0; i < kinds; i++)
        tally[present[i]] = 0;
    *run++ = (Run){0};
    return run;
}

static void sort_chunks(Lanes *lanes, const Tape *tape, const uint32_t *seen)
{
    size_t steps = (size_t)lanes->rows * LANES, chunks = steps / CHUNK_STEPS + 1;
    size_t first_runs = chunks * tape->events < tape->known ? chunks * tape->events : tape->known;
    uint32_t *tally = allocate(tape->events, sizeof *tally);
    lanes->place = allocate(steps, sizeof *lanes->place);
    Run *run = lanes->runs = allocate(first_runs + tape->known / MAX_RUN + chunks, sizeof *lanes->runs);
    for (size_t first = 0; first < steps; first += CHUNK_STEPS)
        run = sort_chunk(seen + first, steps - first < CHUNK_STEPS ? steps - first : CHUNK_STEPS,
                         tape->events, tally, lanes->place + first, run);
    free(tally);
}

Lanes *lanes_new(const Tape *tape, bool counting, bool cut)
{
    Lanes *lanes = allocate(1, sizeof *lanes);
    size_t *first = (cut ? fill_lanes : assign_lanes)(tape, &lanes->rows),
           sorted_steps = counting ? (size_t)lanes->rows * LANES : 0;
    uint32_t *seen = allocate(sorted_steps, sizeof *seen);
    for (size_t step = 0; step < sorted_steps; step++)
        seen[step] = tape->events;
    lanes->row = allocate(lanes->rows, sizeof *lanes->row);
    for (uint32_t sequence = 0; sequence < tape->sequences; sequence++) {
        size_t at = first[sequence], end = (size_t)lanes->rows * LANES;
        for (uint32_t step = tape->start[sequence]; step < tape->start[sequence + 1]; step++, at += LANES) {
            at = at < end ? at : at - end + 1;
            size_t lane = at % LANES;
            LaneRow *row = &lanes->row[at / LANES];
            row->input[lane] = (uint8_t)tape->input[step];
            row->continues[lane] = step == tape->start[sequence] ? 0 : 0xff;
            row->known[lane] = tape->seen[step] == tape->events ? 0 : 0xff;
            row->expected[lane] = (uint8_t)tape->event[tape->seen[step]].code;
            if (counting)
                seen[at] = tape->seen[step];
        }
    }
    if (counting)
        sort_chunks(lanes, tape, seen);
    if (cut)
        lanes->approach = approach_new(tape, lanes->rows);
    free(seen);
    free(first);
    return lanes;
}

void lanes_free(Lanes *lanes)
{
    free(lanes->row);
    free(lanes->place);
    free(lanes->runs);
    free(lanes->approach);
    free(lanes);
}
