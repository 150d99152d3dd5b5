#pragma once

#include "learn/ga/attempt.h"
#include "learn/ga/registry.h"

/* The rows that every search over tables has in its parameter table. */
#define ENCODING_PARAMETER                                                                          \
    {                                                                                               \
        "encoding", PARAMETER_CHOICE, "transitions", "What a genome holds", .choice = encoding_name \
    }
#define FITNESS_PARAMETER                                                                    \
    {                                                                                        \
        "fitness", PARAMETER_CHOICE, "auto", "What is maximised; auto follows the encoding", \
            .choice = fitness_name                                                           \
    }

/* For a Method whose table has those rows. */
bool table_search_resolve(Settings *settings, GError **error);
void table_search_add_sources(const Settings *settings, GPtrArray *sources);

/* Makes attempts until the search ends. Without a bound it tries growing sizes; after each acceptable machine
 * it goes on with fewer states. */
bool table_search(const Strategy *strategy, const Task *task, Search *search, GError **error);
