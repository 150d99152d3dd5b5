#pragma once

#include "learn/ga/kernel/kernel.h"

/* Runs eight genomes side by side in ordinary registers, so that one's wait for its next state hides the
 * others'. It needs no particular instructions, and suits large machines and single long sequences. */
extern const Kernel kernel_baseline;
