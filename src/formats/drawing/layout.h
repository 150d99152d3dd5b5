#pragma once

#include "formats/drawing/arrows.h"

/* Both take DOT text without its closing brace, and append the attributes that fit it to a screen. */

/* In layers from left to right, unless that needs more than a screen and downwards needs less. `needed`
 * receives how many screens wide or high it is. */
bool layout_in_layers(GString *dot_text, double *needed, GError **error);

/* Puts the nodes s0, s1, ... of those `states` that have one in rows and columns, so that the `arrows` are
 * short. Layers would leave most of the page empty when nodes are large. */
bool layout_in_grid(GString *dot_text, uint32_t states, uint32_t initial, const GArray *arrows,
                    GError **error);
