// Whether a measure moved by more than two runs of one library would move it.
#pragma once

#include "compare/change.h"

// For `host`, where a run lacks the control timing.
#define NO_CONTROL 0.0

// Worse, better or same. Both must have the same unit. `host` is how many times longer the control
// timing took in the new run.
Direction measure_direction(const Measure *before, const Measure *after, double host);

// How many times worse it became: below 1 if it is better, and infinite if it grew from nothing.
double measure_factor(const Measure *before, const Measure *after);

// Whether it is a bandwidth that is worse or better, but by no more than the host's speed explains.
bool measure_may_follow_host(const Measure *before, const Measure *after, double host);

// Whether it counts what is lost with each communicator, call or the like.
bool measure_is_leak(const Measure *measure);

// Whether it is a bandwidth so scattered in either run that a slowdown of 1.5 times could hide.
bool measure_is_too_noisy(const Measure *before, const Measure *after, double host);
