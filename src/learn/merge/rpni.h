#pragma once

#include "learn/method.h"

extern const Method rpni_method;
