#pragma once

#include "formats/dot/graph.h"

/* How the edge labels of a file are to be read. */
typedef struct {
    bool mealy;
    bool literal; /* we wrote the file: one transition to a label, split at the first slash */
    bool spaced;  /* every label has " / ", so other slashes belong to symbols */
} LabelStyle;

typedef struct {
    uint32_t input, output; /* the output is NONE where the label has none */
} Step;

/* The transitions that each distinct label stands for: steps `first[label]` to `first[label + 1] - 1`. */
typedef struct {
    Interner *inputs, *outputs;
    GArray *steps;
    uint32_t *first;
} EdgeLabels;

/* Reads the labels for which `used` is set. */
EdgeLabels *edge_labels_read(const Interner *labels, const bool *used, LabelStyle style);
void edge_labels_free(EdgeLabels *labels);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EdgeLabels, edge_labels_free)

/* Whether the label has an output. */
bool edge_label_is_pair(const char *label);
