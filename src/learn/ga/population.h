#pragma once

#include "learn/ga/attempt.h"

/* Generations of selection, crossover and mutation, by the settings of the method `ga`. */
Strategy population_strategy(const Settings *settings);
