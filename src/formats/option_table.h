#pragma once

#include "formats/document.h"

/* Appends a GOptionEntry for each way to say how a file is read. Commands take them as options, and an
 * experiment's entry of files as keys. Each is a string, an array of strings or a flag. */
void read_options_describe(ReadOptions *options, GArray *entries);
