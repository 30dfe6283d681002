// From verdicts to the exit status.
#pragma once

#include "verdict/judge.h"

enum { REQUIRE_GPU = 1, REQUIRE_NAMESPACES = 2, REQUIRE_EXPECTED = 4 };

// From the values of --require, each a list with commas. `lists` may be NULL.
bool requirements_parse(char **lists, unsigned *required, GError **error);

// A sentence for each requirement that the run did not meet.
GPtrArray *requirements_unmet(Pool *pool, const Judgement *judgement, unsigned required);

ExitStatus judgement_status(const Judgement *judgement, unsigned required);

// Of two statuses, the one that docs/running.md lists first.
ExitStatus status_first_of(ExitStatus a, ExitStatus b);
