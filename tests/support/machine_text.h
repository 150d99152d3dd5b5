#pragma once

#include "formats/document.h"

/* Fails unless `text` reads as the machine that `expected` spells out: its kind, then each state in order,
 * with '>' before the initial one, as in "mealy >a: x/1>b y/0>a; b:" or "moore >a=1: x>a". */
void assert_reads_as(const char *text, const ReadOptions *options, const char *expected);

/* Fails unless reading `text`, as the file "f", is refused with a message that contains `part`. */
void assert_refused(const char *text, const char *part);
