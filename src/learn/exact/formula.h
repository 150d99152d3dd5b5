#pragma once

#include "learn/merge/prefix_tree.h"

#include <ccadical.h>

/* Renumbering a machine's states gives the same machine, and a solver must be kept from trying each way. */
typedef enum {
    SYMMETRY_BREADTH_FIRST, /* states are numbered in the order that a breadth-first search meets them */
    SYMMETRY_CLIQUE,        /* the clique's nodes are in states 0, 1, ... */
} Symmetry;

/* Clauses that say: a complete machine with this many states answers as the nodes added so far do. */
typedef struct Formula Formula;

/* `clique` holds at most `states` nodes. */
Formula *formula_new(const PrefixTree *tree, uint32_t states, const GArray *clique, Symmetry symmetry);
void formula_free(Formula *formula);

CCaDiCaL *formula_solver(const Formula *formula);
uint64_t formula_clauses(const Formula *formula);

/* About how many clauses a new formula has, and how many each node adds. */
double formula_base_size(const PrefixTree *tree, uint32_t states);
double formula_node_size(uint32_t states);

bool formula_has_node(const Formula *formula, uint32_t node);
/* Its parent must be there already, as the root always is. */
void formula_add_node(Formula *formula, uint32_t node);

/* Fills in the initial state and the transitions of the solver's model. */
void formula_read_transitions(const Formula *formula, Machine *machine);
