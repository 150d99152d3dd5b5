#pragma once

#include "experiment/problem.h"

/* The kind that claims a target file, or that of random targets for NULL. Returns NULL if none does. */
const ProblemKind *problem_kind_for(const Document *document);
