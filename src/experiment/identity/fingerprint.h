#pragma once

#include "learn/method.h"

/* Source files are named as __FILE__ gives them, or from src/ down; "folder/" stands for all below it. A file
 * leads to all that it includes and a header to its namesake .c file, but never to a registry. */

/* The names, from src/ down, of these files and all that they lead to. Aborts on a file that the build lacks.
 */
GPtrArray *fingerprint_files(const GPtrArray *sources);

/* A hash of those files' contents. */
uint64_t fingerprint_of(const GPtrArray *sources);

/* The sources that a method names for these settings. */
GPtrArray *method_sources(const Method *method, const Settings *settings);
