#pragma once

#include <glib.h>

/* Gives the Families that come from files distinct names and ids, which their order does not change. */
void name_file_families(const GPtrArray *families);
