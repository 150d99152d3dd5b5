#pragma once

#include "cli/read_options.h"

/* Writes the sequences of `inputs` with the machine's outputs or labels. */
bool predict_machine(const Machine *machine, const Document *inputs, const WriteOptions *write,
                     GError **error);

/* The writing alone, for answers that come from elsewhere. */
bool predict_write(Sample *answers, const Document *inputs, const WriteOptions *write, GError **error);
