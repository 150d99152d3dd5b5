#pragma once

#include "formats/sample_reader.h"

/* A value of an order column: a number, or a time in seconds. Packed, since each row has one. */
typedef struct __attribute__((packed, aligned(4))) {
    int64_t whole; /* below 2^62 in size */
    uint32_t billionths;
} Moment;

/* Some values can be read in two ways. One column keeps to one of them. */
typedef enum {
    READING_AMERICAN, /* 1,234.5 and month/day/year */
    READING_EUROPEAN, /* 1.234,5 and day/month/year */
    READINGS,
} Reading;

typedef enum { MOMENT_NUMBER, MOMENT_TIME_OF_DAY, MOMENT_DAY_OF_YEAR, MOMENT_DATE } MomentKind;

typedef struct {
    MomentKind kind;
    Moment value[READINGS];
    bool valid[READINGS];
} Moments;

enum { MOMENT_LONGEST = 63 };

/* Remembers the last date, since the next row mostly shares it. Starts zeroed. */
typedef struct {
    char date[MOMENT_LONGEST + 1];
    size_t date_length;
    uint32_t day[READINGS]; /* 0 if invalid */
    bool has_year;
} MomentCache;

/* Reads a number, a time of day, or a date with or without a time and a zone. */
void moment_parse(Field cell, MomentCache *cache, Moments *moments);

static inline int moment_compare(const void *left, const void *right)
{
    const Moment *a = left, *b = right;
    return a->whole != b->whole ? (a->whole > b->whole) - (a->whole < b->whole)
                                : (a->billionths > b->billionths) - (a->billionths < b->billionths);
}
