#pragma once

#include "formats/document.h"

/* A sample without any output is what a system was seen to do. Makes each of its traces an accepted word,
 * if the options allow it. Other documents stay as they are. */
void events_alone_accept(Document *document, const ReadOptions *options);
