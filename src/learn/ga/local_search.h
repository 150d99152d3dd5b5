#pragma once

#include "learn/method.h"

extern const Method anneal_method;
