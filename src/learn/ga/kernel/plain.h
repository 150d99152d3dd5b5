#pragma once

#include "learn/ga/kernel/kernel.h"

/* One genome and one step at a time: the oracle for the other kernels. It takes any shape. */
extern const Kernel kernel_plain;

/* Adds to counts[event][state]. */
void plain_count(const Objective *objective, const Gene *genome, uint32_t *counts);
