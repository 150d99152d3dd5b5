#pragma once

#include "formats/sample_reader.h"

/* Turns the values of wires over time into traces. A reader finds the probes in its file and gives each its
 * width, calls `sampler_start`, and then for each instant writes the changes to `now` and calls
 * `sampler_settle`. */

typedef enum { PROBE_CLOCK, PROBE_RESET, PROBE_INPUT, PROBE_OUTPUT } ProbeRole;

typedef struct {
    char *name;         /* as the user gave it */
    const char *option; /* that named it */
    ProbeRole role;
    uint32_t width, offset; /* in `now` */
    uint32_t radix;         /* of a table's cells, with the width, if the user gave them as NAME=8d; else 0 */
    bool marked;            /* each cell starts with 0x */
} Probe;

/* For a probe that is all of a bus: the range in "data[7:0]" is no part of the wire's name. */
void probe_drop_range(Probe *probe);

typedef struct {
    Probe *probes;
    uint32_t probe_count;
    char *now; /* each bit is '0', '1' or 'x' */

    SampleReader reader;
    const ReadOptions *options;
    Signals *inputs, *outputs;
    char *before;
    uint32_t size;
    GArray *lines;
    double period, start, time; /* in the file's unit of time */
    uint64_t periods;           /* that have been sampled */
    bool begun, in_trace, was_reset, lost, edge_since_reset;
    uint32_t first_lost_line;
    uint64_t lost_steps, steps_before_reset, steps_in_reset;
    /* Whether the outputs have changed between edges: together with the inputs, and alone. */
    bool unclocked_changes[2], changes_at_reset[2];
} Sampler;

/* Whether the options ask for sampling. */
bool sampler_is_wanted(const ReadOptions *options);

/* Lists the probes. `sampler` starts zeroed. */
bool sampler_plan(Sampler *sampler, const ReadOptions *options, Document *document, GError **error);
void sampler_clear(Sampler *sampler);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sampler, sampler_clear)

/* Whether the file may lack this probe, whose width then stays 0. */
bool sampler_can_do_without(const Sampler *sampler, const Probe *probe);

/* `unit` is the file's unit of time in seconds, or 0 if it names none. With neither a clock nor a period,
 * each instant is a step. */
bool sampler_start(Sampler *sampler, double unit, GError **error);

/* `now` holds from `time` on. Times must not fall. */
bool sampler_settle(Sampler *sampler, double time, uint32_t line, GError **error);

/* Hands the sample to the document. The capture stops just before `end`, unless that is its last instant. */
bool sampler_finish(Sampler *sampler, double end, GError **error);

/* The seconds in a text such as "10 ns", "ms" or "microseconds"; 0 if it is no such thing. */
double duration_parse(const char *text);

/* '0', '1' or 'x' for a level of Verilog or VHDL; else 0. */
static inline char level_of(char spelled)
{
    static const char levels[256] = {
        ['0'] = '0', ['l'] = '0', ['L'] = '0', ['1'] = '1', ['h'] = '1', ['H'] = '1',
        ['x'] = 'x', ['X'] = 'x', ['z'] = 'x', ['Z'] = 'x', ['u'] = 'x', ['U'] = 'x',
        ['w'] = 'x', ['W'] = 'x', ['-'] = 'x', ['?'] = 'x'};
    return levels[(uint8_t)spelled];
}

/* Writes a value of at most `width` levels, widened at its front as Verilog does. False if it is none. */
bool levels_write(char *to, uint32_t width, Field value);
