#include "learn/ga/kernel/approach.h"

#include "learn/ga/kernel/allocate.h"

enum { STEPS_PER_TABLE = 32 }; /* more tables than this cost more than they save */

Approach *approach_new(const Tape *tape, uint32_t rows)
{
    Approach *approach = allocate(1, sizeof *approach + tape->steps + 2 * (size_t)LANES);
    uint32_t words = tape->steps / STEPS_PER_TABLE + tape->inputs + 1;
    approach->words = words = words < MAX_WORDS ? words : MAX_WORDS;
    for (uint32_t lane = 0, sequence = 0, step = 0, length = 0; lane < LANES; lane++) {
        uint32_t first = lane * rows < tape->steps ? lane * rows : step;
        while (tape->start[sequence + 1] <= first)
            sequence++;
        if (step < tape->start[sequence]) {
            step = tape->start[sequence];
            approach->word[length++] = (uint8_t)words;
        }
        while (step < first) {
            uint32_t word = 0;
            while (step < first && word * tape->inputs + tape->input[step] + 1 < words)
                word = word * tape->inputs + tape->input[step++] + 1;
            approach->word[length++] = (uint8_t)word;
        }
        length += length % 2;
        approach->end[lane] = length;
    }
    return approach;
}
