#pragma once

#include "learn/ga/kernel/kernel.h"

/* For tables of up to 128 transitions. A byte shuffle steps one genome through 16 sequences at once, and a
 * vector holds several genomes. vector.c is compiled once for each of these that the architecture has. */
extern const Kernel kernel_avx2, kernel_avx512, kernel_neon;
