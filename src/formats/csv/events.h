#pragma once

#include "formats/csv/log.h"

/* What an event adds to its trace, in the numbers of a SampleReader's interners. */
typedef struct {
    uint32_t input;  /* NONE if it starts no step */
    uint32_t output; /* a reply, or a word's label; NONE if it has none */
    bool unknown;    /* its step's output is not known, rather than silence */
} Event;

/* Interprets each distinct event of the log. The caller frees the array. */
Event *events_interpret(const Log *log, const Columns *columns, const ReadOptions *options,
                        SampleReader *reader, Interner *replies, GError **error);
