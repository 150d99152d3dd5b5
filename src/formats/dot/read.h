#pragma once

#include "formats/dot/graph.h"

/* Gives the document the machine that the graph draws, in whichever dialect. */
bool dot_read_machine(const DotGraph *graph, const ReadOptions *options, Document *document, GError **error);
