#pragma once

#include "experiment/problems/problem.h"

/* The kind that claims a target file, or that of random targets for NULL. Returns NULL if none does. */
const ProblemKind *problem_kind_for(const Document *document);

/* Turns labelled words or a DFA into what the kinds for restarting automata claim. It is reached through the
 * registry so that their code stays out of other runs' fingerprints. */
bool problem_pose_as_language(Document *document, GError **error);
