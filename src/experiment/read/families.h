#pragma once

#include "plan/plan.h"

/* Finds a family's kind of problem. For a file, it parses the contents and fills in the facts. */
bool family_open(const Plan *plan, Family *family, GError **error);

/* Gives the Families that come from files distinct names and ids, which their order does not change. */
void name_file_families(const GPtrArray *families);
