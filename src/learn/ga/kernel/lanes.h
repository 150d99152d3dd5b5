#pragma once

#include "learn/ga/kernel/approach.h"

enum {
    CHUNK_ROWS = 256,
    CHUNK_STEPS = CHUNK_ROWS * LANES,
    MAX_RUN = 255, /* what a byte can count */
};

/* One step of each lane. Masks are 0xff for yes. */
typedef struct {
    uint8_t input[LANES];
    uint8_t continues[LANES]; /* mask: not the first step of a sequence */
    uint8_t known[LANES];     /* mask */
    uint8_t expected[LANES];  /* the output's code */
} LaneRow;

/* Steps of a chunk that observe one event. A length of 0 ends the chunk's runs. */
typedef struct {
    uint32_t event, length;
} Run;

/* A tape's sequences laid end to end in 16 lanes of nearly equal length, for inputs that fit a byte. */
typedef struct {
    uint32_t rows;
    LaneRow *row;
    /* Only for counting: how the steps of each chunk of rows are sorted by event. */
    uint16_t *place; /* by row and lane; steps that observe nothing share the place after the last run */
    Run *runs;
    Approach *approach; /* NULL unless sequences are cut, so that lanes begin in the middle of them */
} Lanes;

/* Whether whole sequences would leave most of the lanes empty. */
bool lanes_gain_from_cuts(const Tape *tape);

/* About how many rows `lanes_new` will give. */
uint32_t lanes_estimate_rows(const Tape *tape, bool cut);

Lanes *lanes_new(const Tape *tape, bool counting, bool cut);
void lanes_free(Lanes *lanes);
