#include "compare/severity.h"

int outcome_severity(Outcome outcome) {
    // `left` counts as `ok`, `exit` as `crash`, and `running` as `hang`.
    static const int SEVERITIES[] = {
        [OUTCOME_OK] = SEVERITY_NONE,      [OUTCOME_LEFT] = SEVERITY_NONE,
        [OUTCOME_ERROR] = SEVERITY_ERROR,  [OUTCOME_CRASH] = SEVERITY_DEATH,
        [OUTCOME_EXIT] = SEVERITY_DEATH,   [OUTCOME_HANG] = SEVERITY_HANG,
        [OUTCOME_RUNNING] = SEVERITY_HANG, [OUTCOME_WRONG_DATA] = SEVERITY_WRONG_DATA,
    };
    return SEVERITIES[outcome];
}

const RankOutcome *outcomes_worst(const GPtrArray *outcomes) {
    const RankOutcome *worst = NULL;
    EACH(const RankOutcome, rank, outcomes)
        if (!worst || outcome_severity(rank->outcome) > outcome_severity(worst->outcome) ||
            (worst->outcome == OUTCOME_LEFT && rank->outcome == OUTCOME_OK))
            worst = rank;
    return worst;
}

bool outcomes_alike(const RankOutcome *a, const RankOutcome *b) {
    return a->outcome == b->outcome && a->status == b->status && g_strcmp0(a->call, b->call) == 0 &&
           g_strcmp0(a->code, b->code) == 0 && g_strcmp0(a->signal, b->signal) == 0;
}
