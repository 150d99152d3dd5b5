#pragma once

#include "formats/document.h"

/* Fails unless `text` is recognised as `format` and holds the sample that the .traces text `expected` does.
 */
void assert_sample(const char *text, const ReadOptions *options, const char *format, const char *expected);
