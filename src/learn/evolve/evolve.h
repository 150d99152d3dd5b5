#pragma once

#include "learn/method.h"

extern const Method evolve_method;
