#include "compare/defects.h"

#include "compare/phrases.h"
#include "compare/severity.h"

static const Defect *record_met(const Side *side) {
    const Defect *defect = result_defect(side->result);
    return defect && defect->id ? defect : NULL;
}

static int in_order(gconstpointer a, gconstpointer b) {
    const MovedDefect *left = *(MovedDefect *const *)a;
    const MovedDefect *right = *(MovedDefect *const *)b;
    return left->move != right->move ? (int)left->move - (int)right->move
                                     : defects_by_harm(&left->defect, &right->defect);
}

static void note(Pool *pool, GPtrArray *moved, const Change *change, const Defect *defect,
                 DefectMove move) {
    MovedDefect *found = NULL;
    EACH(MovedDefect, known, moved)
        found = known->defect == defect ? known : found;
    if (!found) {
        found = pool_clone(pool, &(MovedDefect){defect, move, pool_list(pool)}, sizeof *found);
        g_ptr_array_add(moved, found);
        g_ptr_array_sort(moved, in_order);
    }
    g_ptr_array_add(found->variants, (char *)entry_name(pool, change->entry));
}

static void tell(Pool *pool, Change *change, const char *what, const Defect *defect) {
    char *line =
        pool_printf(pool, "%s the %s %s", what,
                    defect->harm == HARM_CHANGE ? "intended change" : "known defect", defect->id);
    if (change->clauses->len)
        g_ptr_array_insert(change->details, 0, line);
    else
        g_ptr_array_add(change->clauses, line);
}

static int severity_now(const Change *change) {
    return outcome_severity(outcomes_worst(change->after.shown->ranks)->outcome);
}

// A fix may turn success into a refusal. One that leaves a hang where there was a crash is still
// a fix, but the variant is no better for it.
static void weigh_fix(Change *change) {
    if (change->direction != DIRECTION_WORSE || severity_now(change) <= SEVERITY_ERROR) {
        change->direction = DIRECTION_BETTER;
        change->gravity = 0;
    }
}

static bool lacked_the_api(const Side *side, int nccl) {
    const Result *result = side->result;
    return result && result->verdict == VERDICT_SKIPPED && result->variant &&
           !variant_runs_on(result->variant, nccl);
}

void defects_compare(Pool *pool, Change *change, int old_nccl, int new_nccl, GPtrArray *moved) {
    const Defect *had = record_met(&change->before);
    const Defect *has = record_met(&change->after);
    bool compared = change->direction != DIRECTION_NOT_COMPARED;
    if (had && compared && change->after.result->verdict == VERDICT_PASS &&
        defect_move(had, old_nccl, new_nccl) == MOVE_FIXED) {
        note(pool, moved, change, had, MOVE_FIXED);
        tell(pool, change, "it no longer shows", had);
        weigh_fix(change);
    }
    if (!has)
        return;
    // An old run that found no library cannot say that the defect is new.
    DefectMove move =
        old_nccl == VERSION_UNKNOWN ? MOVE_KEPT : defect_move(has, old_nccl, new_nccl);
    note(pool, moved, change, has, move);
    if (has != had)
        tell(pool, change, change->before.usable->len ? "it now shows" : "it shows", has);
    if (move == MOVE_INTRODUCED && (compared || lacked_the_api(&change->before, old_nccl))) {
        if (!compared) { // the outcome comes first, and then why the old run has none
            g_ptr_array_add(change->details, change->clauses->pdata[0]);
            change->clauses->pdata[0] = (char *)worst_rank_text(pool, change->after.shown);
        }
        change->direction = DIRECTION_WORSE;
        change->gravity = severity_now(change);
    }
}
