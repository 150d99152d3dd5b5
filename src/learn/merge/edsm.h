#pragma once

#include "learn/method.h"

extern const Method edsm_method;
