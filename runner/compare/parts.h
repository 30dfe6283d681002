// The parts of a check that ran before, and that it now skips.
#pragma once

#include "compare/change.h"

// Adds a Change to `changes` for each. Both runs must have a usable attempt.
void parts_compare(Pool *pool, const Change *variant, int old_nccl, GPtrArray *changes);
